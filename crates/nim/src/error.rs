//! Why there is no answer.

use perfectplay_core::{Exhausted, Unreadable};
use perfectplay_support::error_enum;

use crate::{MAX_LISTED_TAKES, MAX_MISERE_HEAP, MAX_MISERE_NODES, MAX_NIMBER, MAX_OCTAL_DIGITS};

error_enum! {
    /// Why input was rejected or a question has no answer.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Error {
        /// The budget ran out.
        Exhausted(cause: Exhausted) => cause,
        /// Text does not have the form that was expected.
        Unreadable(cause: Unreadable) => cause,
        /// A subtraction game was given no takes.
        NoTakes => "a subtraction game needs at least one take",
        /// A subtraction game was given a take of 0.
        ZeroTake => "a take must be at least 1",
        /// A subtraction game was given more than [`MAX_LISTED_TAKES`] takes or ranges.
        TooManyTakes =>
            "the list of takes is past the limit of {MAX_LISTED_TAKES}: give long runs as ranges",
        /// An octal code has this many digits, which is above [`MAX_OCTAL_DIGITS`].
        CodeTooLong(digits: usize) =>
            "an octal code of {digits} digits is past the limit of {MAX_OCTAL_DIGITS}",
        /// A game was given the wrong number of heaps.
        HeapCount {
            /// The heaps that the game has, in words.
            expected: &'static str,
            /// The number given.
            found: usize,
        } => "this game is played on {expected}, not {found}",
        /// A move is not legal, for this reason.
        IllegalMove(reason: String) => "{reason}",
        /// Grundy values were asked of a game whose moves are not confined to one heap.
        NotASum => "Grundy values are given only for games in which each heap is played on its own",
        /// No period is proved for a heap's rule, and a table up to it would not fit the budget.
        HeapTooLarge {
            /// The heap's size. A table takes a little over two bytes for each size.
            heap: u64,
            /// The budget's bytes.
            memory: usize,
        } =>
            ("no period is proved for the rule, and a table up to a heap of {heap} is past the \
              memory limit of {} MiB", memory >> 20),
        /// The search for a period reached its limit after this many heaps.
        PeriodNotFound(heaps: u64) =>
            "no period is proved within the limit of the search, which reached {heaps} heaps",
        /// There is no way to prove a period for the rule, or its takes are too large for one.
        ///
        /// [`Solver::suggested_period`](crate::Solver::suggested_period) works for every rule.
        PeriodUnprovable =>
            "no proof of a period is available for this rule: there is one only for octal games, \
             and for subtraction games with takes below 2^31",
        /// This heap's Grundy value is above [`MAX_NIMBER`].
        NimberTooLarge(heap: u64) =>
            "the Grundy value of a heap of {heap} is past the limit of {MAX_NIMBER}",
        /// This heap is above [`MAX_MISERE_HEAP`], in a misère position that has to be searched.
        MisereHeapTooLarge(heap: u64) =>
            "this misère position has to be searched, and a heap of {heap} is past the limit of \
             {MAX_MISERE_HEAP}",
        /// A misère search needs more than [`MAX_MISERE_NODES`].
        MisereSearchTooLong =>
            "this misère position has to be searched, which needs more than the limit of \
             {MAX_MISERE_NODES} nodes",
        /// A [`HeapRule`](crate::HeapRule) left a heap that is not smaller, so play might never end.
        HeapNotReduced {
            /// The heap before the move.
            heap: u64,
            /// A heap that the move left.
            left: u64,
        } => "the rule turns a heap of {heap} into one of {left}, which is not smaller",
        /// A sum's Grundy value needs 65 bits, for it has a heap of `u64::MAX` in Lasker's Nim. Its
        /// outcome and its moves can still be asked for.
        NimberOverflow => ("the Grundy value is past the limit of {}", u64::MAX),
        /// The misère quotient was proved only up to this heap within
        /// [`MAX_QUOTIENT_NODES`](crate::MAX_QUOTIENT_NODES), 2^26 heaps and 65,535
        /// elements. It may be infinite.
        QuotientNotFound(heap: u64) =>
            "the misère quotient is proved only up to a heap of {heap} within the limit of the \
             search, and may be infinite",
    }
}

impl Error {
    /// The part of the budget that ran out, if that is the cause.
    pub fn exhausted(&self) -> Option<Exhausted> {
        match *self {
            Self::Exhausted(cause) => Some(cause),
            Self::HeapTooLarge { memory, .. } => Some(Exhausted::Memory(memory)),
            _ => None,
        }
    }

    pub(crate) fn unreadable(text: &str, expected: &'static str) -> Self {
        Unreadable::expected(text, expected).into()
    }
}
