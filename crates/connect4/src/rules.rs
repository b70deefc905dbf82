//! The board's size and the length of a winning line.

use std::str::FromStr;

use perfectplay_core::{IllegalMove, Outcome, Rules, TwoPlayer};

use crate::limits::MAX_SIDE;
use crate::{Board, Error, segments};

/// The rules of one game of the Connect 4 family.
///
/// As [`Rules`] it lists the columns from the centre outward, the left one of a pair first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Connect4 {
    width: u8,
    height: u8,
    connect: u8,
}

impl Connect4 {
    /// Seven columns, six rows and four in a line.
    pub const STANDARD: Self = Self {
        width: 7,
        height: 6,
        connect: 4,
    };

    /// The game on `width` columns of `height` cells that `connect` discs in a line win.
    ///
    /// ```
    /// use perfectplay_connect4::Connect4;
    ///
    /// let five_in_a_row = Connect4::new(9, 6, 5)?;
    /// assert_eq!(five_in_a_row.to_string(), "9x6, connect 5");
    /// # Ok::<(), perfectplay_connect4::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a side is 0, the line is shorter than 2, or any is above [`MAX_SIDE`].
    pub fn new(width: usize, height: usize, connect: usize) -> Result<Self, Error> {
        Error::check_range("width", width, 1..=MAX_SIDE)?;
        Error::check_range("height", height, 1..=MAX_SIDE)?;
        Error::check_range("line length", connect, 2..=MAX_SIDE)?;
        Ok(Self {
            width: width as u8,
            height: height as u8,
            connect: connect as u8,
        })
    }

    /// The number of columns.
    #[inline]
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// The number of rows.
    #[inline]
    pub const fn height(self) -> usize {
        self.height as usize
    }

    /// The discs in a winning line.
    #[inline]
    pub const fn connect(self) -> usize {
        self.connect as usize
    }

    /// The number of cells, and so of moves in a drawn game.
    #[inline]
    pub const fn cells(self) -> usize {
        self.width() * self.height()
    }

    /// The number of places for a winning line: 69 on the standard board.
    pub fn segments(self) -> usize {
        segments::all(self).count()
    }

    /// The same board with another length of line, which is not checked.
    #[inline(always)]
    pub(crate) const fn with_lines_of(self, connect: u8) -> Self {
        Self { connect, ..self }
    }

    /// The columns from the centre outward, the left one of a pair first.
    #[inline]
    pub(crate) fn centre_first(self) -> impl DoubleEndedIterator<Item = usize> {
        centre_first(self.width())
    }
}

#[inline]
pub(crate) fn centre_first(width: usize) -> impl DoubleEndedIterator<Item = usize> {
    (0..width).rev().map(move |from_last| match from_last % 2 {
        0 => width - 1 - from_last / 2,
        _ => from_last / 2,
    })
}

impl Default for Connect4 {
    fn default() -> Self {
        Self::STANDARD
    }
}

/// Such as `7x6, connect 4`.
impl std::fmt::Display for Connect4 {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (width, height, connect) = (self.width, self.height, self.connect);
        write!(f, "{width}x{height}, connect {connect}")
    }
}

/// Reads what it prints, or just `7x6` for a line of four.
impl FromStr for Connect4 {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let malformed = || Error::expected(text, "a board's size, such as 7x6, connect 4");
        let number = |digits: &str| {
            let digits = digits.trim().trim_end_matches(',').trim_end();
            digits.parse().map_err(|_| malformed())
        };
        let lowercase = text.to_ascii_lowercase();
        let (size, connect) = lowercase.split_once("connect").unwrap_or((&lowercase, "4"));
        let (width, height) = size.split_once(['x', '×']).ok_or_else(malformed)?;
        Self::new(number(width)?, number(height)?, number(connect)?)
    }
}

impl Rules for Connect4 {
    type State = Board;
    type Move = usize;

    fn moves(&self, board: &Board) -> impl Iterator<Item = usize> {
        self.centre_first().filter(|&column| board.can_play(column))
    }

    fn apply(&self, board: &Board, column: &usize) -> Board {
        let mut next = board.clone();
        next.play(*column);
        next
    }

    fn try_apply(&self, board: &Board, column: &usize) -> Result<Board, IllegalMove<usize>> {
        let next = board.can_play(*column).then(|| self.apply(board, column));
        next.ok_or(IllegalMove::new(*column))
    }
}

impl TwoPlayer for Connect4 {
    #[inline]
    fn outcome(&self, board: &Board) -> Option<Outcome> {
        board.outcome()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_go_from_the_centre_outward() {
        let order = |width| {
            Connect4::new(width, 1, 2)
                .unwrap()
                .centre_first()
                .collect::<Vec<_>>()
        };
        assert_eq!(order(7), [3, 2, 4, 1, 5, 0, 6]);
        assert_eq!(order(4), [1, 2, 0, 3]);
        assert_eq!(order(1), [0]);
    }
}
