//! Positions as text, in which columns count from 1.

mod grid;
mod move_order;
mod moves;

use std::str::FromStr;

use crate::{Board, Connect4, Error};

impl Connect4 {
    /// Reads a [grid](Self::parse_grid) if a line of the text is a row of cells, and
    /// otherwise a [move list](Self::parse_moves).
    ///
    /// # Errors
    /// If the text is malformed, or no game leads to the position.
    pub fn parse(self, text: &str) -> Result<Board, Error> {
        if grid::is_grid(text) {
            self.parse_grid(text)
        } else {
            self.parse_moves(text)
        }
    }
}

/// Reads a position of the standard game, as [`Connect4::parse`] does.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Connect4::STANDARD.parse(text)
    }
}

fn is_blank(symbol: char) -> bool {
    symbol.is_whitespace() || symbol == '\u{feff}'
}
