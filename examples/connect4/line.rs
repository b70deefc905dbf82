//! Finding the moves on a line of a position file, which may hold other fields too.

use anyhow::{Result, ensure};
use perfectplay_connect4::Connect4;

const COMMAS: [char; 3] = [',', ';', '|'];

pub fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || COMMAS.contains(&symbol)
}

/// Whether a line starts with a word, and not with mistyped moves.
pub fn is_title(line: &str) -> bool {
    let first_word = line.split(is_separator).find(|word| !word.is_empty());
    let letters = |text: &str| text.matches(char::is_alphabetic).count();
    let is_prose = |word: &str| letters(word) >= 3 || !word.contains(char::is_numeric);
    letters(line) > 0 && first_word.is_some_and(|word| word != "-" && is_prose(word))
}

/// Whether a line could be a title although it starts like a short game, as `4 in a row` does.
pub fn may_be_title(line: &str) -> bool {
    !is_run_of_moves(leading(line.trim()))
        && line.contains(char::is_alphabetic)
        && !line.contains('"')
}

pub fn ends_in_score(line: &str) -> bool {
    let last_word = line.rsplit(is_separator).find(|word| !word.is_empty());
    last_word.is_some_and(|word| word.parse::<i8>().is_ok())
}

fn leading(text: &str) -> &str {
    text.split(is_separator).next().unwrap_or_default()
}

/// No column or score on a board that the solver takes has three digits.
fn is_run_of_moves(word: &str) -> bool {
    word.len() >= 3 && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The moves on a line. A space ends them, unless it is quoted or next to a comma or a semicolon.
pub fn first_field(line: &str, rules: Connect4) -> Result<String> {
    let line = line.trim();
    let quoted = line.strip_prefix('"').and_then(|rest| rest.split_once('"'));
    if let Some((field, _)) = quoted.filter(|(field, _)| !field.trim().is_empty()) {
        return Ok(field
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(",")
            .replace(",,", ","));
    }
    let start = leading(line);
    ensure!(
        !start.is_empty(),
        "the first field is empty: write - for the empty board"
    );
    if start == "-" || is_run_of_moves(start) {
        return Ok(start.into());
    }
    let mut words = line.split_whitespace().peekable();
    let mut field = words.next().unwrap_or_default().to_owned();
    while let Some(word) = words.next_if(|word| field.ends_with(COMMAS) || word.starts_with(COMMAS))
    {
        field += word;
    }
    // One number after the moves is taken for a score; a column and another number are not.
    let is_column = |word: &str| rules.board().parse_move(word).is_ok();
    let is_node_count = |word: &str| word == "0" || is_run_of_moves(word);
    let is_spaced_list = match words.take(4).collect::<Vec<_>>()[..] {
        [next, ..] if is_run_of_moves(leading(next)) => true,
        [_score, nodes, _micros] if is_node_count(nodes) => false,
        [next, third, ..] => {
            is_column(&field) && is_column(next) && leading(third).parse::<i64>().is_ok()
        }
        _ => false,
    };
    ensure!(
        !is_spaced_list,
        "a space ends the moves: put commas between the columns"
    );
    Ok(field)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_fields_are_left_out() {
        for (line, moves) in [
            ("4455,18", "4455"),
            (" 445 ; -2 ;", "445"),
            ("4455\t18", "4455"),
            ("-,1", "-"),
            ("\"44\",1", "44"),
            ("\"4, 4 5\",1", "4,4,5"),
            ("4,4,5", "4,4,5"),
            ("12,3", "12,3"),
            ("4 -1 1 3", "4"),
            ("44 1 1 3", "44"),
            ("1 2 0 33", "1"),
            ("2 1 98765 4321", "2"),
        ] {
            assert_eq!(first_field(line, Connect4::STANDARD).unwrap(), moves);
        }
        for line in ["4 455;18", "4 4 5 5 18", "4\t4\t-2", "4 4 5 9", ",3"] {
            assert!(first_field(line, Connect4::STANDARD).is_err(), "{line}");
        }
    }
}
