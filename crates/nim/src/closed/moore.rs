//! Moore's Nim, and misère Nim as its case of one heap a move.
//!
//! With up to k heaps a move, a position is lost if each binary column adds up to a multiple of
//! k + 1. In misère play, heaps that are all 0 or 1 are lost if they add up to one more than that.

use std::iter;
use std::rc::Rc;

use crate::moves::{Lazy, Move};

/// Every winning move. No choice is a dead end, so each costs only a pass over the columns.
pub(crate) fn winning_moves(heaps: &[u64], most: usize, misere: bool) -> Lazy<'_, Move> {
    let columns = Columns {
        most: most.min(heaps.len()),
        misere,
    };
    let start = Draft {
        heaps: heaps.to_vec(),
        reduced: Vec::new(),
    };
    let largest = heaps.iter().max().unwrap_or(&0);
    let drafts = columns.complete(start, largest.checked_ilog2().unwrap_or(0));
    let moves = drafts.filter(|draft| !draft.reduced.is_empty());
    Box::new(moves.map(|draft| Move::between(heaps, &draft.heaps)))
}

/// A move whose higher columns are settled.
#[derive(Clone)]
struct Draft {
    heaps: Vec<u64>,
    /// The heaps that have lost a higher bit. Their lower bits are clear, and free to be set.
    reduced: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Columns {
    most: usize,
    misere: bool,
}

impl Columns {
    /// Every way to settle this column and the lower ones.
    fn complete(self, draft: Draft, column: u32) -> Lazy<'static, Draft> {
        let settled = self.settle(draft, 1 << column);
        match column.checked_sub(1) {
            Some(lower) => Box::new(settled.flat_map(move |draft| self.complete(draft, lower))),
            None => Box::new(settled),
        }
    }

    /// Every way to give a column its sum: clear the bit in heaps that are not yet reduced, and
    /// set it in heaps that are.
    fn settle(self, draft: Draft, bit: u64) -> impl Iterator<Item = Draft> {
        let holders = (0..draft.heaps.len()).filter(|&index| draft.heaps[index] & bit != 0);
        let holders: Vec<_> = holders.collect();
        let endgame = self.misere && bit == 1 && draft.heaps.iter().all(|&heap| heap <= 1);
        let (modulus, held, free) = (self.most + 1, holders.len(), draft.reduced.len());
        let counts = (0..=held.min(self.most - free)).filter_map(move |cleared| {
            let set = (usize::from(endgame) + modulus - (held - cleared) % modulus) % modulus;
            (set <= free).then_some((cleared, set))
        });
        let choices = counts.flat_map(move |(cleared, set)| {
            subsets(held, cleared).flat_map(move |cleared| {
                let cleared = Rc::new(cleared);
                subsets(free, set).map(move |set| (Rc::clone(&cleared), set))
            })
        });
        choices.map(move |(cleared, set)| {
            let mut next = draft.clone();
            for slot in set {
                next.heaps[draft.reduced[slot]] |= bit;
            }
            for &slot in cleared.iter() {
                next.heaps[holders[slot]] &= !(bit | (bit - 1));
                next.reduced.push(holders[slot]);
            }
            next
        })
    }
}

/// The subsets of `0..count` of one size, in lexicographic order.
fn subsets(count: usize, size: usize) -> impl Iterator<Item = Vec<usize>> {
    iter::successors(Some((0..size).collect()), move |subset: &Vec<_>| {
        let slot = (0..size).rfind(|&slot| subset[slot] + size - slot < count)?;
        let kept = subset[..slot].iter().copied();
        Some(kept.chain(subset[slot] + 1..).take(size).collect())
    })
}
