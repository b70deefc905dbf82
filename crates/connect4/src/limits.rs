//! The sizes past which the crate refuses.

/// The greatest width, height and line length.
pub const MAX_SIDE: usize = 128;

/// The most that width × (height + 1) may be for the exact [`Solver`](crate::Solver).
pub const MAX_SOLVER_BITS: usize = 128;

/// The most threads that a search uses.
pub const MAX_THREADS: usize = 256;

/// The most positions that a [`Book`](crate::Book) holds.
pub const MAX_BOOK_POSITIONS: usize = 1 << 30;
