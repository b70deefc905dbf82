//! A tree in one list, which a stopped search can free at once.

use crate::rules::{Digits, Key};

/// The guesses of a tree, depth first and in order of key.
pub(crate) type Outline = Vec<Entry>;

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    /// The guesses before this one.
    pub depth: u32,
    /// The answer that leads here.
    pub key: Key,
    pub guess: Digits,
    pub can_win: bool,
    pub branches: u16,
}

impl Entry {
    /// What a secret costs in an outline, in the finished strategy and in the lists that lead to both.
    pub const BYTES_PER_SECRET: usize = 192;
}
