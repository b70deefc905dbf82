//! Every form of one position as text.

mod games;
mod reading;

use games::{boards, seeded};
use perfectplay_connect4::{
    BadCells, Board, Colour, Connect4, Error, Notation, Reading, Score, Side,
};
use proptest::prelude::*;
use reading::{read_file, standard};

fn complaint(rules: Connect4, text: &str) -> String {
    rules.parse(text).unwrap_err().to_string()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn what_prints_parses_back(board in boards(1..=13), is_zero_based: bool) {
        let notation = Notation::new(board.rules()).with_zero_based(is_zero_based);
        let text = notation.move_list(&board).unwrap();
        prop_assert!(notation.read(&text)?.board().history().eq(board.history()));
        prop_assert_eq!(notation.read(&board.to_string())?.into_board(), board);
    }

    #[test]
    fn every_form_of_cells_gives_the_same_board(board in boards(1..=9)) {
        for (text, colours) in forms(&board) {
            let notation = Notation::new(board.rules()).with_to_move(colours[board.ply() % 2]);
            let reading = notation.read(&text);
            prop_assert_eq!(reading.as_ref().map(Reading::board), Ok(&board), "{}", text);
            prop_assert_eq!(reading.clone()?.colour(Side::First), colours[0]);
            if !text.contains('\n') && board.rules().height() > 1 {
                prop_assert_eq!(read_file(notation, &text), [reading]);
            }
        }
    }
}

const PIECES: &str = r#"[XORYbd.0-9,;|:#()' \t\n\r"{}\[\]-]?|moves|board|-1|1\. |\PC"#;

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn damaged_text_is_refused_or_reads_as_a_sound_board(
        board in boards(1..=7),
        form: prop::sample::Index,
        is_zero_based: bool,
        edits in prop::collection::vec((any::<prop::sample::Index>(), PIECES), 1..4),
    ) {
        let (moves, cells) = (board.move_list().unwrap(), forms(&board).pop().unwrap().0);
        let mut texts: Vec<_> = forms(&board).into_iter().map(|(text, _)| text).collect();
        texts.extend([
            board.to_string(),
            format!("Title\nid,moves,width\n1,\"{moves}\",7"),
            format!(r#"{{"id": 1, "moves": "{moves}", "inarow": 4}}"#),
            format!(r#"{{"board": {cells}, "to_move": 1}}"#),
            "1. d1 d2 2. e1".into(),
            moves,
        ]);
        let mut pieces: Vec<_> = form.get(&texts).chars().map(String::from).collect();
        for (at, piece) in edits {
            *at.get_mut(&mut pieces) = piece;
        }
        assert_sound(Notation::new(board.rules()).with_zero_based(is_zero_based), &pieces.concat());
    }

    #[test]
    fn any_text_is_refused_or_reads_as_a_sound_board(
        board in boards(1..=5),
        pieces in prop::collection::vec(PIECES, 0..12),
        flags: [bool; 2],
    ) {
        let notation = Notation::new(board.rules()).with_bottom_first(flags[0]);
        assert_sound(notation.with_top_rows_optional(flags[1]), &pieces.concat());
    }
}

fn assert_sound(notation: Notation, text: &str) {
    for reading in read_file(notation, text)
        .into_iter()
        .chain([notation.read(text)])
        .flatten()
    {
        let board = reading.into_board();
        assert_eq!(board.rules().parse(&board.to_string()), Ok(board));
    }
}

/// A board as other programs write it, with its colours.
fn forms(board: &Board) -> Vec<(String, [Colour; 2])> {
    let (width, height) = (board.rules().width(), board.rules().height());
    let symbol = |symbols: [&'static str; 3], column, row| {
        symbols[board.cell(column, row).map_or(0, |side| side as usize + 1)]
    };
    let grid = |symbols, between_cells: &str, between_rows: &str| {
        let row = |row| {
            (0..width)
                .map(|at| symbol(symbols, at, row))
                .collect::<Vec<_>>()
        };
        let rows = (0..height).rev().map(|at| row(at).join(between_cells));
        rows.collect::<Vec<_>>().join(between_rows)
    };
    let (letters, colours) = ([Colour::X, Colour::O], [Colour::Red, Colour::Yellow]);
    let mut forms = vec![
        (
            grid([".", "Y", "R"], " ", "\n"),
            [Colour::Yellow, Colour::Red],
        ),
        (grid(["⚪\u{fe0f}", "🔴", "🟡"], "", "\r\n"), colours),
        (
            "My game\n".to_owned() + &grid(["\".\"", "\"X\"", "\"O\""], ",", "\n"),
            letters,
        ),
    ];
    if height > 1 && width > 3 && board.ply() < width * height {
        let by_columns =
            (0..width * height).map(|at| symbol(["b", "x", "o"], at / height, at % height));
        let cells = by_columns.collect::<Vec<_>>();
        forms.push((cells.join(",") + ",loss", letters));
        forms.push((format!("\"{}\",\"win\"", cells.join("\",\"")), letters));
    }
    if width > 3 {
        let (digits, floats) = (["0", "1", "2"], ["0.", "1.", "2."]);
        let signed = format!(
            "array([[{}]], dtype=int8)",
            grid(["0", "1", "-1"], ", ", "],\n [")
        );
        forms.extend((height > 1).then_some((signed, [Colour::One, Colour::MinusOne])));
        let texts = [
            grid(digits, " ", "\n"),
            grid(digits, "", ""),
            grid(digits, " ", " "),
            format!("[[{}]]", grid(floats, " ", "]\n [")),
            format!("[{}]", grid(digits, ", ", ", ")),
        ];
        forms.extend(texts.map(|text| (text, [Colour::One, Colour::Two])));
    }
    forms
}

#[test]
fn a_refused_grid_names_its_cause() {
    let rules = Connect4::new(4, 3, 3).unwrap();
    for grid in [
        "....\nXO..",
        "....\n...\nXO...",
        "[0,0,0,0,0,0,0,0,1,2,0]",
        "0,0,0,0,0,0,0,0,0,1,2,0,0",
    ] {
        assert_eq!(
            rules.parse(grid),
            Err(BadCells::Size { rules }.into()),
            "{grid}"
        );
    }
    for (grid, cause) in [
        ("....\n....\nXX..", "wrong disc counts"),
        ("....\n....\nXQ..", "'Q' is not a cell"),
        ("....\n....\nXR..", "one pair of colours"),
        ("....\n....\nXO0.", "two symbols"),
        ("⚪⚪⚪⚪\n⚪⚪⚪⚪\n🔴⚫⚪⚪", "two symbols"),
    ] {
        assert!(complaint(rules, grid).contains(cause), "{grid}");
    }
}

#[test]
fn the_turn_is_told_by_the_counts_by_convention_or_by_the_caller() {
    let rules = Connect4::new(4, 2, 3).unwrap();
    let notation = Notation::new(rules);
    for text in [
        "....\nYRY.",
        "....\nRYR.",
        "....\nOXO.",
        "[0,0,0,0,2,1,2,0]",
    ] {
        assert_eq!(rules.parse(text), rules.parse("123"), "{text}");
    }
    assert_eq!(rules.parse("....\nOX.."), rules.parse("21"));
    assert_eq!(rules.parse("....\nYR.."), Err(Error::UnknownTurn));
    let read = |colour, text| {
        notation
            .with_to_move(colour)
            .read(text)
            .map(Reading::into_board)
    };
    assert_eq!(read(Colour::Yellow, "....\nYR.."), rules.parse("12"));
    assert_eq!(read(Colour::O, "....\nOX.."), rules.parse("12"));
    assert!(read(Colour::Red, "....\nOX..").is_err() && read(Colour::Red, "....\nRYR.").is_err());
}

#[test]
fn rows_may_start_at_the_bottom_or_lack_the_top_if_the_caller_says_so() {
    let (expected, short) = ("443".parse::<Board>(), "...O...\n..XX...");
    let read = |notation: Notation, text: &str| notation.read(text).map(Reading::into_board);
    let upward = "..XX...\n...O...".to_owned() + &"\n.......".repeat(4);
    assert!(read(standard(), &upward).is_err() && read(standard(), short).is_err());
    assert_eq!(read(standard().with_bottom_first(true), &upward), expected);
    assert_eq!(
        read(standard().with_top_rows_optional(true), short),
        expected
    );
}

#[test]
fn text_may_be_written_in_many_ways() {
    let clean: Board = "4453".parse().unwrap();
    let framed = "My game\r\n A B C D E F G\r\n".to_owned()
        + &"|-|-|-|-|-|-|-|\r\n".repeat(4)
        + "|-|-|-|o|-|-|-|\r\n|-|-|o|x|x|-|-|\r\n+-------------+\r\n";
    for text in [
        "\u{feff} 4453\r\n",
        "4,4,5,3",
        "4 4 5 3",
        "\"4453\",,",
        "Moves so far\n4453",
        "[4, 4,\n 5, 3]",
        "(4, 4, 5, 3)",
        "4\n4\n5;\n3;",
        "\"4\",\"4\",\"5\",\"3\"",
        "# 1 2\n4453 # so far",
        "Club night\n,,\nGame 12:\n\nmoves 4453",
        "Moves:\n4,4,5,3",
        "moves: ddec",
        "```text\n4453\n```",
        "D1 D2 E1 C1",
        "1. d1 d2\n2. e1 c1",
        "1) 4 2) 4 3)5 4)3",
        &framed,
    ] {
        assert_eq!(text.parse().as_ref(), Ok(&clean), "{text}");
    }
    assert_eq!(standard().read("Game 1:\n44").unwrap().title(), "Game 1:");
}

#[test]
fn what_could_be_misread_is_refused_with_its_cause() {
    for (text, cause) in [
        ("4444444", "move 7: cannot play column 4: it is full"),
        ("40", "move 2: cannot play column 0"),
        ("43434341", "over"),
        ("4455,18", "separator"),
        ("44x", "'44x' is not a list of moves"),
        ("d1 d3", "row 2, not in row 3"),
        ("1. 4 4 3. 5", "must count"),
        ("1) 4 2) 4 4", "must count"),
        ("4.3E+22", "'4.3E+22' is not a list of moves"),
        ("1.3 2.3", "'1.3' is not a column"),
        ("1,4\n2,4", "on one line"),
        (",,,2,,,\n,,,1,,,", "on one line"),
        ("move,column\n1,4", "`moves`"),
        ("ply,moves\n1,4", "a table"),
        ("#,moves\n1,4", "a table"),
        ("[12]", "column 12"),
        ("Opening 44\n53", "colon"),
        ("4 in a row", "not a list of moves"),
        ("Feb", "not a position"),
        ("# 4453", "not a position"),
        (&"4".repeat(2 << 20), "limit"),
    ] {
        let complaint = complaint(Connect4::STANDARD, text);
        assert!(complaint.contains(cause), "{complaint}");
    }
}

#[test]
fn values_parse_back() {
    let rules = Connect4::new(12, 9, 5).unwrap();
    assert_eq!(rules.to_string().parse(), Ok(rules));
    assert_eq!(" 7 × 6 ".parse(), Ok(Connect4::STANDARD));
    assert_eq!(Side::Second.to_string().parse(), Ok(Side::Second));
    assert_eq!("-18".parse().map(Score::get), Ok(-18));
    assert!("7".parse::<Connect4>().is_err() && "99999".parse::<Score>().is_err());
}
