//! The heading of a table, such as `step,disk,from,to`, which says what each column holds.

use std::mem;

use super::Flaw;
use super::lexer::Token;

/// A line of more words than this is prose.
const MAX_COLUMNS: usize = 6;

pub(super) struct Heading {
    columns: Vec<Token>,
    rows_read: u32,
}

impl Heading {
    /// The heading that a line is, if it has only words, with `from` and `to` side by side.
    pub fn of(line: &[Token]) -> Result<Option<Self>, Flaw> {
        use Token::{Disc, From, Step, To, Unknown};
        let is_word = |token: &Token| matches!(token, From | To | Disc | Step | Unknown(_));
        let ends = line.iter().filter(|word| matches!(word, From | To));
        if line.len() > MAX_COLUMNS || !line.iter().all(is_word) || ends.count() != 2 {
            return Ok(None);
        }
        if line.array_windows().any(|pair| *pair == [To, From]) {
            return Err(Flaw::Backwards);
        }
        let is_heading = line.array_windows().any(|pair| *pair == [From, To]);
        Ok(is_heading.then(|| Self {
            columns: line.to_vec(),
            rows_read: 0,
        }))
    }

    /// Spells out a row that has a value for each column, as in `disk 1 from 0 to 2`. The row's
    /// number may come first, without a heading of its own. A line that is no row is left alone.
    pub fn label(&mut self, line: &mut Vec<Token>) -> Result<(), Flaw> {
        let is_value = |token: &Token| {
            matches!(
                token,
                Token::Number {
                    is_punctuated: false,
                    ..
                } | Token::Letter(_)
            )
        };
        let cells = &line[..line.len() - 1];
        let counts_rows = |number: u32| number.wrapping_sub(self.rows_read) <= 1;
        let has_numbers = |column: &Token| matches!(column, Token::Step | Token::Disc);
        let skipped = match cells {
            _ if cells.len() <= 2 || !cells.iter().all(is_value) => return Ok(()),
            _ if cells.len() == self.columns.len() => 0,
            [Token::Number { value, .. }, rest @ ..]
                if rest.len() == self.columns.len() && counts_rows(*value) =>
            {
                1
            }
            _ if self.columns.iter().any(has_numbers) => return Err(Flaw::UnlikeHeading),
            _ => return Ok(()),
        };
        self.rows_read = self.rows_read.wrapping_add(1);
        let mut row = mem::take(line).into_iter().skip(skipped);
        for (column, value) in self.columns.iter().zip(&mut row) {
            if matches!(column, Token::From | Token::To | Token::Disc) {
                line.extend([column.clone(), value]);
            }
        }
        line.extend(row);
        Ok(())
    }
}
