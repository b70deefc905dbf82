//! What can be wrong with the text of a move list.

/// Why a line of a move list cannot be understood.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// A word or a sign that is no part of a move.
    #[error("{0:?} is not a peg (begin a remark with #)")]
    NotAPeg(String),
    /// A line or a bracket has a peg too many or too few.
    #[error("a move is incomplete: each needs exactly two pegs, from and to")]
    IncompleteMove,
    /// Some pegs are letters and some are numbers.
    #[error("the pegs are named by both letters and numbers")]
    MixedNames,
    /// An arrow or a heading puts the target first.
    #[error("the moves are written backwards: give the peg that a disc leaves first")]
    Backwards,
    /// A row of a table has more or fewer values than its heading has columns.
    #[error("the row does not fit the heading: keep only the step, disk, from and to columns")]
    UnlikeHeading,
    /// The input failed, with this message.
    #[error("cannot read it: {0}")]
    Unreadable(String),
}
