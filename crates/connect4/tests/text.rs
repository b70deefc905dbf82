//! Move lists and grids.

mod games;

use std::collections::HashSet;

use games::{boards, seeded};
use perfectplay_connect4::{Board, Connect4, Error, GridFault, Rules};
use proptest::prelude::*;

fn complaint(rules: Connect4, text: &str) -> String {
    rules.parse(text).unwrap_err().to_string()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn what_prints_parses_back(board in boards(1..=13)) {
        let rules = board.rules();
        prop_assert_eq!(&rules.parse(&board.move_list().unwrap())?, &board);
        let from_grid = rules.parse(&board.to_string())?;
        prop_assert_eq!(&from_grid, &board);
        prop_assert_eq!(from_grid.outcome(), board.outcome());
        if rules.width() <= 7 && rules.height() <= 6 {
            prop_assert_eq!(rules.parse(&from_grid.move_list().unwrap())?, board);
        }
    }

    #[test]
    fn damaged_text_is_refused_or_reads_as_a_sound_board(
        board in boards(1..=10),
        as_grid: bool,
        edits in prop::collection::vec((any::<prop::sample::Index>(), "[XO.0-9, \n-]?|\\PC"), 1..4),
    ) {
        let text = if as_grid { board.to_string() } else { board.move_list().unwrap() };
        let mut pieces = text.chars().map(String::from).collect::<Vec<_>>();
        for (at, piece) in edits {
            *at.get_mut(&mut pieces) = piece;
        }
        if let Ok(read) = board.rules().parse(&pieces.concat()) {
            prop_assert_eq!(board.rules().parse(&read.to_string())?, read);
        }
    }
}

#[test]
fn a_grid_is_accepted_exactly_if_a_game_reaches_it() {
    let rules = Connect4::new(3, 3, 3).unwrap();
    let (mut reached, mut pending) = (HashSet::new(), vec![rules.board()]);
    while let Some(board) = pending.pop() {
        if reached.insert(board.to_string()) {
            pending.extend(
                rules
                    .moves(&board)
                    .map(|column| rules.apply(&board, &column)),
            );
        }
    }
    for code in 0..3_usize.pow(9) {
        let cell = |at| [".", "X", "O"][code / 3_usize.pow(at) % 3];
        let rows = [0, 3, 6].map(|at| [at, at + 1, at + 2].map(cell).join(" "));
        let grid = rows.join("\n") + "\n1 2 3";
        assert_eq!(
            rules.parse(&grid).is_ok(),
            reached.contains(&grid),
            "{grid}"
        );
    }
}

#[test]
fn a_refused_grid_names_its_cause() {
    let rules = Connect4::new(4, 3, 3).unwrap();
    for (grid, fault) in [
        (
            "....\n.O..\nX...",
            GridFault::Floating { line: 2, column: 2 },
        ),
        (
            "....\n....\nXX..",
            GridFault::Counts {
                first: 2,
                second: 0,
            },
        ),
        ("....\nOO..\nXXXO", GridFault::PlayAfterWin),
        ("....\nX...\nO...", GridFault::Unreachable),
        (
            "....\nXO..",
            GridFault::Height {
                found: 2,
                height: 3,
            },
        ),
        (
            "....\n....\nXR..",
            GridFault::Symbol {
                line: 3,
                symbol: 'R',
            },
        ),
    ] {
        assert_eq!(rules.parse(grid), Err(Error::Grid(fault)));
    }
    assert!(complaint(rules, "....\n...\nXO..").starts_with("line 2 has 3 cells"));
}

#[test]
fn a_large_grid_that_defeats_the_search_is_read_without_a_history() {
    // Every column starts with an O, which shows only once all the discs above are lifted.
    let rules = Connect4::new(32, 8, 40).unwrap();
    let grid = ["XO", "OX", "XO", "OX", "XO", "OX", "XX", "OO"].map(|pair| pair.repeat(16));
    let mut board = rules.parse(&grid.join("\n")).unwrap();
    assert_eq!(
        (board.ply(), board.move_list(), board.undo()),
        (256, None, None)
    );
}

#[test]
fn text_may_be_written_in_many_ways() {
    let clean: Board = "4453".parse().unwrap();
    let framed = "My game\r\n 1 2 3 4 5 6 7\r\n".to_owned()
        + &"|-|-|-|-|-|-|-|\r\n".repeat(4)
        + "|-|-|-|o|-|-|-|\r\n|-|-|o|x|x|-|-|\r\n+-------------+\r\n";
    for text in [
        "\u{feff} 4453\r\n",
        "4,4,5,3",
        "Moves so far\n4453",
        "[4, 4, 5, 3]",
        "4 4\n5;3;",
        &framed,
    ] {
        assert_eq!(text.parse().as_ref(), Ok(&clean), "{text}");
    }
}

#[test]
fn a_refused_move_list_counts_from_one() {
    let rules = Connect4::STANDARD;
    assert_eq!(
        complaint(rules, "4444444"),
        "move 7: cannot play column 4: it is full"
    );
    assert!(complaint(rules, "40").starts_with("move 2: cannot play column 0"));
    assert!(complaint(rules, "11,4").contains("column 11"));
    assert!(complaint(rules, "43434341").ends_with("over"));
    assert_eq!(
        complaint(rules, "44x"),
        "move 3: \"x\" is not a column number"
    );
}

#[test]
fn titles_labels_and_floors_are_passed_over() {
    let rules = Connect4::new(4, 2, 3).unwrap();
    for text in [
        "Connect 4 game\n231",
        "Game 1, 2024-01-05\r\nMoves: 2 3 1",
        "moves: 231",
        "Moves: red v yellow\n231",
        "____\n....\nXXO.\n----",
        "Game 1\n----\nXXO-",
    ] {
        assert_eq!(rules.parse(text), rules.parse("231"), "{text}");
    }
    for moves_above in [
        "Game 1: 2 3\n1",
        "Game 231\n1",
        "moves: 23\n1",
        "2x\n1",
        "moves = [2, 3,\n1]",
        "Opening: 23\n1",
        "columns [2,\n3,\n1]",
        "Game \"231\"\n1",
    ] {
        assert!(rules.parse(moves_above).is_err(), "{moves_above}");
    }
    assert!(complaint(rules, "2314\n12").contains("separator"));
}
