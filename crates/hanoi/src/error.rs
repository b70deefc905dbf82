//! What can go wrong.

use perfectplay_core::{Exhausted, Unreadable};
use perfectplay_support::error_enum;

use crate::{MAX_ANIMATED_MOVES, MAX_DISCS, MAX_PEGS, Violation};

error_enum! {
    /// Why a puzzle could not be built, solved, checked or drawn.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Error {
        /// Fewer than three pegs, or more than [`MAX_PEGS`].
        PegCount(count: usize) =>
            "the number of pegs must be from 3 to the limit of {MAX_PEGS}, not {count}",
        /// A state puts a disc on this peg, which is past [`MAX_PEGS`].
        PegTooHigh(peg: u8) => "peg {peg} is past the limit of {MAX_PEGS} pegs, which count from 0",
        /// More than [`MAX_DISCS`] discs.
        TooManyDiscs(discs: usize) => "{discs} discs are more than the limit of {MAX_DISCS}",
        /// A state or an arc names a peg that is not there.
        NoSuchPeg {
            /// The peg that was named.
            peg: u8,
            /// How many pegs there are.
            pegs: usize,
        } => ("there is no peg {peg}: the pegs are 0 to {}", pegs - 1),
        /// An arc leads from this peg to itself.
        Loop(peg: u8) => "an arc cannot lead from peg {peg} to itself",
        /// The start and the goal do not have the same discs.
        DiscsDiffer {
            /// The discs of the start.
            start: usize,
            /// The discs of the goal.
            goal: usize,
        } => "the start has {start} discs but the goal has {goal}",
        /// The text of a state, a move or a list cannot be read.
        Unreadable(cause: Unreadable) => cause,
        /// A list breaks off, or an ellipsis stands for some of its moves.
        CutShort {
            /// The line, from 1.
            line: u64,
        } => "line {line}: the list is cut short here",
        /// A move breaks a rule.
        IllegalMove(violation: Violation) => violation,
        /// No sequence of legal moves leads from the start to the goal.
        Unreachable => "the goal is unreachable: no legal moves lead to it from the start",
        /// The shortest solution has more than `u128::MAX` moves.
        Overflow => "the number of moves overflows the limit of 2^128 - 1",
        /// A search would have more than [`MAX_SEARCH_STATES`](crate::MAX_SEARCH_STATES) states.
        TooManyStates {
            /// The discs that have to be searched.
            discs: usize,
            /// How many pegs there are.
            pegs: usize,
        } => "{discs} discs on {pegs} pegs are more than a search's limit of 2^64 states",
        /// An animation would have more than [`MAX_ANIMATED_MOVES`] moves.
        TooLongToAnimate =>
            "there are more moves than an animation's limit of {MAX_ANIMATED_MOVES}",
        /// The budget ran out.
        Exhausted(cause: Exhausted) => cause,
    }
}

impl Error {
    /// What ran out, if that is the error.
    pub fn exhausted(&self) -> Option<Exhausted> {
        match self {
            Self::Exhausted(cause) => Some(*cause),
            _ => None,
        }
    }
}
