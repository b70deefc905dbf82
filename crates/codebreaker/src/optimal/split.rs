//! Splits a set by one guess.

use smallvec::SmallVec;

use super::floor::{Bound, IMPOSSIBLE, Reach, Total};
use super::node::Node;
use super::table::{Guess, Secret, Table};

/// The parts of a set under one guess, without the guess itself.
#[derive(Default)]
pub(super) struct Split {
    members: Vec<Secret>,
    pub parts: Vec<Part>,
}

#[derive(Clone, Copy)]
pub(super) struct Part {
    start: u16,
    pub size: u16,
    pub bound: Bound,
}

/// Scratch space whose counts are zero between calls.
pub(super) struct Splitter {
    counts: [u16; 256],
    /// Each member's key, and the distinct keys.
    keys: Vec<u8>,
    seen: [u8; 256],
}

impl Splitter {
    pub fn new() -> Self {
        Self {
            counts: [0; 256],
            keys: Vec::new(),
            seen: [0; 256],
        }
    }

    /// Counts the members by key, and returns the number of parts.
    #[inline]
    fn count(&mut self, table: &Table, set: &[Secret], guess: Guess) -> usize {
        self.keys.clear();
        self.keys
            .extend(set.iter().map(|&secret| table.answer(guess, secret)));
        let mut parts = 0_u8;
        for &key in &self.keys {
            let count = &mut self.counts[usize::from(key)];
            self.seen[usize::from(parts)] = key;
            parts += u8::from(*count == 0);
            *count += 1;
        }
        parts.into()
    }

    /// The sizes of all the parts, the winning one included.
    pub fn sizes(&mut self, table: &Table, set: &[Secret], guess: Guess) -> SmallVec<[u16; 32]> {
        let parts = self.count(table, set, guess);
        let take = |&key: &u8| std::mem::take(&mut self.counts[usize::from(key)]);
        self.seen[..parts].iter().map(take).collect()
    }

    /// Fills `split`, and bounds each part by its size.
    pub fn split(
        &mut self,
        table: &Table,
        node: Node,
        guess: Guess,
        reach: Reach,
        split: &mut Split,
    ) {
        let set = node.set;
        let parts = self.count(table, set, guess);
        split.parts.clear();
        let mut start = 0;
        for &key in &self.seen[..parts] {
            let size = std::mem::replace(&mut self.counts[usize::from(key)], start);
            let bound = Bound {
                total: reach.floor(size.into(), node.guesses - 1),
                is_exact: size <= 2,
            };
            split.parts.push(Part { start, size, bound });
            start += size;
        }
        split.members.resize(set.len(), 0);
        for (&secret, &key) in set.iter().zip(&self.keys) {
            let next = &mut self.counts[usize::from(key)];
            split.members[usize::from(*next)] = secret;
            *next += 1;
        }
        for &key in &self.seen[..parts] {
            self.counts[usize::from(key)] = 0;
        }
        let members = &split.members;
        split
            .parts
            .retain(|part| usize::from(members[usize::from(part.start)]) != guess);
    }
}

impl Split {
    pub fn members(&self, part: Part) -> &[Secret] {
        &self.members[part.start.into()..][..part.size.into()]
    }

    /// The guess's own cost, with the bounds of its parts. A guess that tells nothing is ruled out.
    pub fn total(&self) -> Total {
        if matches!(self.parts[..], [only] if usize::from(only.size) == self.members.len()) {
            return IMPOSSIBLE;
        }
        let totals = self.parts.iter().map(|part| part.bound.total);
        totals.fold(self.members.len() as Total, Total::saturating_add)
    }

    /// Drops the parts whose totals are exact, puts the rest smallest first and counts their members.
    pub fn keep_open_parts(&mut self) -> usize {
        self.parts.retain(|part| !part.bound.is_exact);
        self.parts.sort_unstable_by_key(|part| part.size);
        self.parts.iter().map(|part| usize::from(part.size)).sum()
    }
}
