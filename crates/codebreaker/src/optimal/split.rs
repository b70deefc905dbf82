//! Splits a set by one guess.

use smallvec::SmallVec;

use super::answers::{AnswerTable, Guess, Secret};
use super::floor::{Bound, MaxBranching, Total};
use super::node::Node;
use crate::rules::{Digits, Key};

/// The parts of a set under one guess, without the guess itself.
#[derive(Default)]
pub(super) struct Split {
    pub guess: Digits,
    members: Vec<Secret>,
    pub parts: Vec<Part>,
}

#[derive(Clone, Copy)]
pub(super) struct Part {
    pub key: Key,
    start: u16,
    pub size: u16,
    pub bound: Bound,
}

/// Scratch space, indexed by key.
pub(super) struct Splitter<'a> {
    table: &'a AnswerTable,
    /// Zero between calls.
    counts: Vec<u16>,
    /// The last round in which each key came up.
    rounds: Vec<u64>,
    round: u64,
    /// Each member's key, and the distinct keys.
    keys: Vec<Key>,
    seen: Vec<Key>,
}

impl<'a> Splitter<'a> {
    pub fn new(table: &'a AnswerTable) -> Self {
        Self {
            table,
            counts: vec![0; table.keys],
            rounds: vec![0; table.keys],
            round: 0,
            keys: Vec::new(),
            seen: vec![0; table.keys + 1],
        }
    }

    /// When the guess is a member of the set, the fewest members that repeat an earlier member's
    /// answer. Two stands for any more.
    pub fn fewest_collisions(&mut self, set: &[Secret]) -> u32 {
        let mut fewest = 2;
        if set.len() > self.rounds.len() {
            return fewest;
        }
        for &guess in set {
            self.round += 1;
            let (round, rounds) = (self.round, &mut self.rounds[..]);
            let (answer, mut collisions) = (self.table.answers_to(guess.into()), 0);
            for &secret in set {
                let last = &mut rounds[usize::from(answer(secret))];
                collisions += u32::from(std::mem::replace(last, round) == round);
                if collisions == fewest {
                    break;
                }
            }
            fewest = collisions;
            if fewest == 0 {
                break;
            }
        }
        fewest
    }

    /// Counts the members by key, and returns the number of parts.
    #[inline]
    fn count(&mut self, set: &[Secret], guess: Guess) -> usize {
        let answer = self.table.answers_to(guess);
        self.keys.clear();
        (self.keys).extend(set.iter().map(move |&secret| answer(secret)));
        let (counts, seen, mut parts) = (&mut self.counts[..], &mut self.seen[..], 0);
        for &key in &self.keys {
            let count = &mut counts[usize::from(key)];
            seen[parts] = key;
            parts += usize::from(*count == 0);
            *count += 1;
        }
        parts
    }

    /// The sizes of all the parts, the winning one included.
    pub fn sizes(&mut self, set: &[Secret], guess: Guess) -> SmallVec<[u16; 32]> {
        let parts = self.count(set, guess);
        let take = |&key: &Key| std::mem::take(&mut self.counts[usize::from(key)]);
        self.seen[..parts].iter().map(take).collect()
    }

    /// Fills `split`, and bounds each part by its size.
    pub fn split(&mut self, node: Node, branching: MaxBranching, guess: Guess, split: &mut Split) {
        let set = node.set;
        let parts = self.count(set, guess);
        split.guess = self.table.codes[guess];
        split.parts.clear();
        let mut start = 0;
        for &key in &self.seen[..parts] {
            let size = std::mem::replace(&mut self.counts[usize::from(key)], start);
            let bound = Bound::new(branching.floor(size.into(), node.guesses - 1), size <= 2);
            split.parts.push(Part {
                key,
                start,
                size,
                bound,
            });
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
        let first = |part: &Part| Guess::from(split.members[usize::from(part.start)]);
        split.parts.retain(|part| first(part) != guess);
    }
}

impl Split {
    /// The position of one part, given the one that was split.
    #[inline]
    pub fn child<'a>(&'a self, parent: Node<'a>, part: Part) -> Node<'a> {
        let members = &self.members[part.start.into()..][..part.size.into()];
        parent.child(&self.guess, part.key, members)
    }

    /// Raises each part's bound to what is `known` of its position.
    pub fn raise(&mut self, parent: Node, known: &mut dyn FnMut(Node) -> Total) {
        for at in 0..self.parts.len() {
            let part = self.parts[at];
            self.parts[at].bound.total = part.bound.total.max(known(self.child(parent, part)));
        }
    }

    /// The guess's own cost, with the bounds of its parts.
    pub fn sum(&self) -> Total {
        let totals = self.parts.iter().map(|part| part.bound.total);
        totals.fold(self.members.len() as Total, Total::saturating_add)
    }

    pub fn tells_nothing(&self) -> bool {
        matches!(self.parts[..], [only] if usize::from(only.size) == self.members.len())
    }

    /// Drops the parts whose totals are exact, puts the rest smallest first and counts their members.
    pub fn keep_open_parts(&mut self) -> usize {
        self.parts.retain(|part| !part.bound.is_exact);
        self.parts.sort_unstable_by_key(|part| part.size);
        self.parts.iter().map(|part| usize::from(part.size)).sum()
    }
}
