//! Moore's Nim, and misère Nim as its case of one heap a move.
//!
//! With up to k heaps a move, a position is lost if each binary column adds up to a multiple of
//! k + 1. In misère play, heaps that are all 0 or 1 are lost if they add up to one more than that.

use std::collections::BTreeMap;
use std::iter;

use crate::moves::{Lazy, Move, Remains};

/// Every winning move. No choice is a dead end, so each costs only a pass over the columns.
pub(crate) fn winning_moves(heaps: &[u64], most: usize, misere: bool) -> Lazy<'_, Move> {
    let columns = Columns {
        heaps,
        most: most.min(heaps.len()),
        misere,
    };
    let largest = heaps.iter().max().unwrap_or(&0);
    let drafts = columns.complete(Draft::new(), largest.checked_ilog2().unwrap_or(0));
    Box::new(drafts.filter(|draft| !draft.is_empty()).map(|draft| {
        let change = |(index, left)| (index, Remains::new([left]));
        draft.into_iter().map(change).collect()
    }))
}

/// A move whose higher columns are settled: the heaps that have lost a bit there, by index.
/// Their lower bits are clear, and free to be set.
type Draft = BTreeMap<usize, u64>;

#[derive(Clone, Copy)]
struct Columns<'a> {
    heaps: &'a [u64],
    most: usize,
    misere: bool,
}

impl<'a> Columns<'a> {
    /// Every way to settle this column and the lower ones.
    fn complete(self, draft: Draft, column: u32) -> Lazy<'a, Draft> {
        let settled = self.settle(draft, 1 << column);
        match column.checked_sub(1) {
            Some(lower) => Box::new(settled.flat_map(move |draft| self.complete(draft, lower))),
            None => Box::new(settled),
        }
    }

    /// Every way to give a column its sum: clear the bit in heaps that are not yet reduced, and
    /// set it in heaps that are.
    fn settle(self, draft: Draft, bit: u64) -> impl Iterator<Item = Draft> {
        let size = |index| *draft.get(&index).unwrap_or(&self.heaps[index]);
        let endgame = self.misere && bit == 1 && (0..self.heaps.len()).all(|at| size(at) <= 1);
        let (held, free) = (self.holders(&draft, bit).count(), draft.len());
        let modulus = self.most + 1;
        let counts = (0..=held.min(self.most - free)).filter_map(move |cleared| {
            let set = (usize::from(endgame) + modulus - (held - cleared) % modulus) % modulus;
            (set <= free).then_some((cleared, set))
        });
        let choices = counts.flat_map(move |(cleared, set)| {
            subsets(held, cleared)
                .flat_map(move |cleared| subsets(free, set).map(move |set| (cleared.clone(), set)))
        });
        choices.map(move |(cleared, set)| {
            let mut next = draft.clone();
            pick(next.values_mut(), &set).for_each(|left| *left |= bit);
            for index in pick(self.holders(&draft, bit), &cleared) {
                next.insert(index, self.heaps[index] & !(bit | (bit - 1)));
            }
            next
        })
    }

    /// The heaps that have the bit and are not yet reduced.
    fn holders(self, draft: &Draft, bit: u64) -> impl Iterator<Item = usize> {
        let holds =
            move |index: &usize| self.heaps[*index] & bit != 0 && !draft.contains_key(index);
        (0..self.heaps.len()).filter(holds)
    }
}

/// The items at these ascending places.
fn pick<T>(mut items: impl Iterator<Item = T>, places: &[usize]) -> impl Iterator<Item = T> {
    let mut passed = 0;
    places.iter().filter_map(move |&place| {
        let skip = place - passed;
        passed = place + 1;
        items.nth(skip)
    })
}

/// The subsets of `0..count` of one size, in lexicographic order.
fn subsets(count: usize, size: usize) -> impl Iterator<Item = Vec<usize>> {
    iter::successors(Some((0..size).collect()), move |subset: &Vec<_>| {
        let slot = (0..size).rfind(|&slot| subset[slot] + size - slot < count)?;
        let kept = subset[..slot].iter().copied();
        Some(kept.chain(subset[slot] + 1..).take(size).collect())
    })
}
