//! Files with a position on each line: plain, as a table, or as JSON.

mod reading;

use perfectplay_connect4::{Board, Connect4, Error, Id, Line, Notation, PositionFile, Reading};
use reading::{read_file, standard};

fn games(text: &str) -> Vec<String> {
    let game = |it: Result<Reading, Error>| {
        it.map_or("refused".into(), |it| it.board().move_list().unwrap())
    };
    read_file(standard(), text).into_iter().map(game).collect()
}

#[test]
fn a_line_gives_its_first_field() {
    for (line, moves) in [
        ("4455,18", "4455"),
        (" 445 ; -2 ;", "445"),
        ("4455\tseen", "4455"),
        ("4455 win", "4455"),
        ("-,1", "-"),
        ("\"44\",1", "44"),
        ("\"4, 4 5\",1", "445"),
        ("4, 4, 5 18", "445"),
        ("[4 4 5] 18", "445"),
        ("[]", "-"),
        ("moves: 445 # so far", "445"),
        ("4 -1 1 3", "4"),
        ("44 1 1 3", "44"),
        ("d1 d2 e1", "445"),
        ("\"d1 d2 e1\",-2", "445"),
        ("\"-\",1", "-"),
        ("- 0 0 0 0", "-"),
        ("\"4455\",x", "4455"),
        ("4,4,5\u{a0}1", "445"),
        ("4, 4, 5 1", "445"),
        ("4 , 4 , 5\t1", "445"),
        ("ddee,18", "4455"),
        ("d\td\te", "445"),
        ("-,1.0", "-"),
        ("[4,4],[1,2]", "44"),
        ("1) 3 2) 3", "33"),
    ] {
        assert_eq!(games(line), [moves], "{line}");
    }
    for line in [
        "4 455;18",
        "4 4 5 5 18",
        "4\t4\t-2",
        "44 55 33",
        ",3",
        "\"\",3",
        "n/a,18",
        "12,3",
        "112,4455",
        "4 in a row",
        "12 games",
        "1. 4455",
        "#N/A,0",
        "d1 d2 e1 2",
        "-,-,X,O,-,-,-",
        "abc,ddee,1",
        "d d e 1",
    ] {
        assert_eq!(games(line), ["refused"], "{line}");
    }
    assert_eq!(games(&format!("4{}4 18", ", ".repeat(400_000))), ["44"]);
    let dashes = read_file(standard(), &("-,".repeat(41) + "X"));
    assert_eq!(dashes[0].as_ref().map(Reading::board), "7".parse().as_ref());
    assert!(games("\n ;;\n# 4455\n-,-\n---|---").is_empty());
}

#[test]
fn a_table_is_read_by_name_and_a_title_only_at_the_top() {
    assert_eq!(
        games("Openings\nid,Moves,n\n1,\"4,4\",2\n,,\n2,2,1\n3,,1"),
        ["44", "2", "refused"]
    );
    assert_eq!(games("| n | moves |\n|---|---|\n| 1 | - |"), ["-"]);
    let flagged = games("moves,Zero based\n33,TRUE\n33,false\n33,maybe");
    assert_eq!(flagged, ["44", "33", "refused"]);
    assert_eq!(games(",moves\n0,44"), ["44"]);
    assert_eq!(games("Moves,,\n4,4,5\nmore"), ["445", "refused"]);
    assert_eq!(games("position,score\n4455,18\n2,1"), ["4455", "refused"]);

    let mut file = PositionFile::new(standard());
    assert_eq!(file.read_line("inarow\tid\tmoves"), Line::Heading);
    let Line::Position(id, Ok(reading)) = file.read_line("3\t007\t44") else {
        panic!("the row is good");
    };
    assert_eq!(
        (id, reading.board().rules().connect()),
        (Some(Id::Cell("007".into())), 3)
    );
    file.read_line("3\t\"open\t44");
    assert!(file.finish().is_err());
}

#[test]
#[cfg(feature = "json")]
fn json_is_read_by_name_and_its_rules_and_turn_are_obeyed() {
    let small = Connect4::new(4, 2, 3).unwrap();
    let object = |fields| format!(r#"{{"rows": 2, "columns": 4, "inarow": 3, {fields}}}"#);
    for (fields, moves) in [
        (r#""moves": "231", "score": 1"#, "231"),
        (r#""moves": [1, 2], "zero_based": true"#, "23"),
        (r#""board": "XO..\n....", "bottom_first": true"#, "12"),
        (r#""moves": [2, "3", 1], "player": 0"#, "231"),
        (r#""moves": [1, 2], "rules": {}, "zero_based": false"#, "12"),
        (r#""board": [0, 0, 0, 0, 1.0, 2, 0, 0], "mark": 2"#, "12"),
        (
            r#""board": [0, 0, 0, 0, 1, 2, 0, 0], "currentPlayer": 2"#,
            "21",
        ),
        (
            r#""board": [["", "", "", ""], ["red", "yellow", null, " "]], "turn": "yellow""#,
            "21",
        ),
        (r#""board": "....\nXO..", "moves": null"#, "12"),
        (r#""board": [0, -0.0, 0, 0, "\ud83d\udd34", 0, 0, 0]"#, "1"),
    ] {
        assert_eq!(object(fields).parse(), small.parse(moves), "{fields}");
    }
    for fields in [
        r#""board": [0, 0, 0, 0, 1, 2, 0, 0], "turn": 2"#,
        r#""board": [0, 0, 0, 0, 1, 0, 0, 0], "to_move": 1"#,
        r#""board": [0, 0, 0, 0, 1, 2, 0, 0], "first_player": 2"#,
        r#""board": [1, 2]"#,
        r#""moves": [1], "start": "....\nXO..""#,
        r#""moves": "1", "connect": "four""#,
        r#""game": "1""#,
        r#""moves": [1], "rules": {"rows": 2}"#,
        r#""moves": [12]"#,
        r#""moves": [1, null]"#,
    ] {
        assert!(object(fields).parse::<Board>().is_err(), "{fields}");
    }
    let nested = r#"{"moves": 12, "configuration": {"rows": 2, "columns": 4, "inarow": 3}}"#;
    assert_eq!(nested.parse(), small.parse("12"));
    assert!(Connect4::STANDARD.parse(nested).is_err());
    for board in [small.parse("231"), small.parse("....\nXO..")] {
        assert_eq!(
            serde_json::to_string(board.as_ref().unwrap())
                .unwrap()
                .parse(),
            board
        );
    }
    let line =
        PositionFile::new(standard()).read_line(r#"{"id": 123456789012345678901, "moves": 9}"#);
    assert!(matches!(line, Line::Position(Some(Id::Json(id)), Err(_)) if id.ends_with("901")));
}

#[test]
fn no_line_of_pretty_printed_json_is_a_game() {
    for json in ["[\n  4,\n  2\n]", "{\n\t\"moves\": [\n\t\t4\n\t]\n}"] {
        let read = games(&format!("{json}\n44\n 45"));
        let (refused, rest) = read.split_at(json.lines().count());
        assert!(refused.iter().all(|game| game == "refused"), "{json}");
        assert_eq!(rest, ["44", "45"]);
    }
}

#[test]
fn empty_cells_after_the_moves_are_not_repeated() {
    let reading = read_file(standard(), "44,,").remove(0).unwrap();
    assert_eq!(reading.moves(), Some("44"));
}

#[test]
fn a_file_forks_only_once_its_lines_stand_alone() {
    let mut file = PositionFile::new(Notation::new(Connect4::STANDARD));
    file.read_line("move,column");
    assert!(file.fork().is_none());
    file.read_line("4455");
    for line in ["1,4", "4453 0", "words", "id,moves"] {
        assert_eq!(file.fork().unwrap().read_line(line), file.read_line(line));
    }
    let mut table = PositionFile::new(Notation::new(Connect4::STANDARD));
    table.read_line("id,moves");
    table.read_line("1,4455");
    assert!(table.fork().is_none());
}
