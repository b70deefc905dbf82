//! What can go wrong.

use std::ops::RangeInclusive;

use perfectplay_core::{Exhausted, Unreadable};
use perfectplay_support::error_enum;

use crate::{BadCells, BookFault, Connect4, MAX_SIDE, Score};

error_enum! {
    /// Input that was refused, or a search that did not finish.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Error {
        /// The budget ran out in a count or a book's build, or the system has no room for a table.
        Exhausted(cause: Exhausted) => cause,
        /// The budget ran out in a [`Solver`](crate::Solver)'s search.
        #[non_exhaustive]
        Unfinished {
            /// What ran out.
            cause: Exhausted,
            /// What had been proved of the position's score.
            bounds: RangeInclusive<Score>,
        } => ("{cause}; the score is from {} to {}", bounds.start(), bounds.end()),
        /// A board, a book or a checkpoint is for other rules than the ones in use.
        WrongBoard {
            /// The rules in use.
            expected: Connect4,
            /// The other rules.
            found: Connect4,
        } => "wrong board: expected {expected}, but found {found}",
        /// A book or a checkpoint cannot be read.
        Book(fault: BookFault) => fault,
        /// A size or a setting is past its limit.
        OutOfRange {
            /// What the number stands for.
            name: &'static str,
            /// The number that was given.
            value: usize,
            /// The numbers that are allowed.
            limits: RangeInclusive<usize>,
        } => ("the {name} {value} is outside the limits of {} to {}", limits.start(), limits.end()),
        /// [`Board::try_play`](crate::Board::try_play) refused a column.
        IllegalMove {
            /// The column, from 0.
            column: usize,
            /// Why it cannot be played.
            cause: Obstacle,
        } => "cannot play the column of index {column}: {cause}",
        /// A move in a text cannot be played.
        IllegalTextMove {
            /// The move's place in the game, from 1.
            number: usize,
            /// The column as it was written.
            column: usize,
            /// Why it cannot be played.
            cause: Obstacle,
        } => ("move {number}: cannot play column {column}: {cause}{}", separator_hint(*column)),
        /// A text fits none of the forms that are read.
        Unreadable(cause: Unreadable) => cause,
        /// No game leads to some cells.
        BadCells(cause: BadCells) => cause,
        /// A text gives cells, and [`Notation::with_to_move`](crate::Notation::with_to_move) must say
        /// whose turn it is.
        UnknownTurn => "both colours have as many discs, so nothing tells who is to move",
        /// A board from cells has no moves to review.
        NoHistory => "a review needs the moves, and cells do not tell their order",
        /// A count does not fit its type.
        CountOverflow => ("the count is past the limit of {}", u64::MAX),
    }
}

impl Error {
    /// What ran out, for [`Exhausted`](Self::Exhausted) and [`Unfinished`](Self::Unfinished).
    pub fn exhausted(&self) -> Option<Exhausted> {
        match *self {
            Self::Exhausted(cause) | Self::Unfinished { cause, .. } => Some(cause),
            _ => None,
        }
    }

    pub(crate) fn expected(text: &str, expected: &str) -> Self {
        Unreadable::expected(text, expected).into()
    }

    pub(crate) fn check_board(expected: Connect4, found: Connect4) -> Result<(), Self> {
        if expected != found {
            return Err(Self::WrongBoard { expected, found });
        }
        Ok(())
    }

    pub(crate) fn check_range(
        name: &'static str,
        value: usize,
        limits: RangeInclusive<usize>,
    ) -> Result<(), Self> {
        if limits.contains(&value) {
            return Ok(());
        }
        Err(Self::OutOfRange {
            name,
            value,
            limits,
        })
    }
}

/// A number too large for any board is most likely several moves with no separator.
fn separator_hint(column: usize) -> &'static str {
    let hint = " (put a separator between all the columns, or between none)";
    if column > MAX_SIDE { hint } else { "" }
}

error_enum! {
    /// Why a column cannot be played.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Obstacle {
        /// The board has no such column.
        OffBoard {
            /// The board's width.
            width: usize,
        } => "it is off the board, whose width is {width}",
        /// The column has no room.
        Full => "it is full",
        /// The game has been won or drawn.
        GameOver => "the game is over",
    }
}
