//! A strategy while it is being built or improved.

use crate::rules::{Digits, Key};

/// Unlike a finished [`Strategy`](super::Strategy), it can have any branch replaced.
#[derive(Clone, Debug)]
pub(crate) struct Tree {
    pub guess: Digits,
    pub can_win: bool,
    /// What follows each answer but the winning one, in order of key.
    pub branches: Box<[(Key, Tree)]>,
}

impl Tree {
    /// What a secret costs in a tree, in the finished strategy and in the lists that lead to both.
    pub const BYTES_PER_SECRET: usize = 88;

    pub fn new(guess: Digits, can_win: bool, branches: Vec<(Key, Self)>) -> Self {
        Self {
            guess,
            can_win,
            branches: branches.into(),
        }
    }

    pub fn leaf(secret: Digits) -> Self {
        Self::new(secret, true, Vec::new())
    }

    pub fn total(&self) -> u64 {
        self.total_from(1)
    }

    fn total_from(&self, depth: u64) -> u64 {
        let below = self.subtrees().map(|tree| tree.total_from(depth + 1));
        depth * u64::from(self.can_win) + below.sum::<u64>()
    }

    pub fn worst(&self) -> u32 {
        1 + self.subtrees().map(Self::worst).max().unwrap_or(0)
    }

    /// The guesses in the tree that come after `depth` others or more.
    pub fn guesses_after(&self, depth: u32) -> u64 {
        let below = |tree: &Self| tree.guesses_after(depth.saturating_sub(1));
        u64::from(depth == 0) + self.subtrees().map(below).sum::<u64>()
    }

    fn subtrees(&self) -> impl Iterator<Item = &Self> {
        self.branches.iter().map(|(_, tree)| tree)
    }
}
