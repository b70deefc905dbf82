//! A strategy while it is being improved.

use super::{Entry, Outline};
use crate::rules::{Digits, Key};

#[derive(Clone, Debug)]
pub(crate) struct Tree {
    pub guess: Digits,
    pub can_win: bool,
    /// What follows each answer but the winning one, in order of key.
    pub branches: Vec<(Key, Tree)>,
}

impl Tree {
    /// The first tree of an outline, and the entries after it.
    pub fn from_outline(outline: &[Entry]) -> (Self, &[Entry]) {
        let (root, mut rest) = (outline[0], &outline[1..]);
        let mut branches = Vec::with_capacity(root.branches.into());
        for _ in 0..root.branches {
            let (tree, after) = Self::from_outline(rest);
            branches.push((rest[0].key, tree));
            rest = after;
        }
        let tree = Self {
            guess: root.guess,
            can_win: root.can_win,
            branches,
        };
        (tree, rest)
    }

    pub fn outline(&self) -> Outline {
        let (mut outline, mut pending) = (Vec::new(), vec![(0, 0, self)]);
        while let Some((depth, key, tree)) = pending.pop() {
            outline.push(Entry {
                depth,
                key,
                guess: tree.guess,
                can_win: tree.can_win,
                branches: tree.branches.len() as u16,
            });
            pending.extend((tree.branches.iter().rev()).map(|(key, tree)| (depth + 1, *key, tree)));
        }
        outline
    }

    pub fn leaf(secret: Digits) -> Self {
        Self {
            guess: secret,
            can_win: true,
            branches: Vec::new(),
        }
    }

    pub fn total(&self) -> u64 {
        self.total_from(1)
    }

    fn total_from(&self, depth: u64) -> u64 {
        let below = self
            .branches
            .iter()
            .map(|(_, tree)| tree.total_from(depth + 1));
        depth * u64::from(self.can_win) + below.sum::<u64>()
    }

    pub fn worst(&self) -> u32 {
        1 + self
            .branches
            .iter()
            .map(|(_, tree)| tree.worst())
            .max()
            .unwrap_or(0)
    }
}
