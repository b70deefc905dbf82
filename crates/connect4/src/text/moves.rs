//! Move lists: `4453`, or `10,4,12`.

use super::is_blank;
use crate::{Board, Connect4, Error};

/// The widest board whose columns are all single digits.
const WIDEST_UNSEPARATED: usize = 9;

fn is_separator(symbol: char) -> bool {
    is_blank(symbol) || matches!(symbol, ',' | ';')
}

/// Whether a line starts with a word, and has nothing that could be the start of a list of moves.
fn is_title(line: &str) -> bool {
    let is_boundary = |symbol| is_separator(symbol) || ":=[]()\"'".contains(symbol);
    let words = || line.split(is_boundary).filter(|word| !word.is_empty());
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let labels_numbers = line.rsplit_once([':', '=', '[']).is_some_and(|(_, rest)| {
        rest.contains(char::is_numeric) && !rest.contains(char::is_alphabetic)
    });
    let has_moves = labels_numbers
        || words().any(|word| is_number(word) && word.len() >= 3)
        || (words().zip(words().skip(1))).any(|(one, next)| is_number(one) && is_number(next));
    let starts_in_prose = words()
        .next()
        .is_some_and(|word| !word.contains(char::is_numeric));
    line.contains(char::is_alphabetic) && starts_in_prose && !has_moves
}

/// Drops a title, if more follows, and the label in `moves: 4453`.
fn without_title(text: &str) -> &str {
    let text = text.trim_matches(is_blank);
    let unlabelled = |text| {
        let (label, rest) = str::split_once(text, ':')?;
        let is_label = label.trim().eq_ignore_ascii_case("moves");
        (is_label && !rest.contains(char::is_alphabetic)).then_some(rest)
    };
    unlabelled(text).unwrap_or_else(|| match text.split_once(['\n', '\r']) {
        Some((first, rest)) if is_title(first) => unlabelled(rest).unwrap_or(rest),
        _ => text,
    })
}

impl Connect4 {
    /// Plays a list of columns, counted from 1, on the empty board.
    ///
    /// Commas, semicolons or spaces separate the columns, which may be run together (`4453`) on
    /// boards up to 9 wide. Brackets or quotes may surround the list. A title line, or the label
    /// `moves:`, may come first. `-` is the empty board.
    ///
    /// # Errors
    /// The first move that is not a number or cannot be played.
    pub fn parse_moves(self, text: &str) -> Result<Board, Error> {
        let list = without_title(text)
            .trim_matches(|symbol| is_blank(symbol) || "[]()\"'".contains(symbol));
        let mut board = self.board();
        let play = |word| board.parse_move(word).map(|column| board.play(column));
        match list {
            "-" => {}
            _ if list.contains(is_separator) || self.width() > WIDEST_UNSEPARATED => {
                let words = list.split(is_separator);
                words.filter(|word| !word.is_empty()).try_for_each(play)?;
            }
            _ => list.split_inclusive(|_| true).try_for_each(play)?,
        }
        Ok(board)
    }
}

impl Board {
    /// Reads one move, counted from 1, and returns its column, counted from 0.
    ///
    /// # Errors
    /// If it is not a number or cannot be played here.
    pub fn parse_move(&self, text: &str) -> Result<usize, Error> {
        const QUOTED_CHARS: usize = 24;
        let (number, text) = (self.ply() + 1, text.trim_matches(is_blank));
        let column: usize = text.parse().map_err(|_| Error::NotAColumn {
            number,
            text: text.chars().take(QUOTED_CHARS).collect(),
        })?;
        let index = column.wrapping_sub(1);
        match self.obstacle(index) {
            None => Ok(index),
            Some(cause) => Err(Error::IllegalTextMove {
                number,
                column,
                cause,
            }),
        }
    }

    /// The game so far, in the form that [`Connect4::parse_moves`] reads.
    ///
    /// It is `None` only for a large [grid](Connect4::parse_grid) whose order of moves is unknown.
    pub fn move_list(&self) -> Option<String> {
        let is_wide = self.rules().width() > WIDEST_UNSEPARATED;
        let columns = self
            .history()
            .map(|column| (column + 1).to_string())
            .collect::<Vec<_>>();
        match self.ply() {
            0 => Some("-".into()),
            ply => (ply == columns.len()).then(|| columns.join(if is_wide { "," } else { "" })),
        }
    }
}
