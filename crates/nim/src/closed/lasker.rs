//! Lasker's Nim: take any number of matches from a heap, or split it in two.
//!
//! The Grundy values are the heaps' sizes, with each 4k + 3 and 4k + 4 swapped:
//!
//! ```text
//! heap   0  1  2  3  4  5  6  7  8
//! value  0  1  2  4  3  5  6  8  7
//! ```

use std::iter;

use crate::Remains;

/// The value of a heap, and so also the heap of a value. That of `u64::MAX` is 2^64.
pub(crate) fn nimber(heap: u128) -> u128 {
    match heap % 4 {
        3 => heap + 1,
        0 => heap.saturating_sub(1),
        _ => heap,
    }
}

/// The splits, smallest part first, and then the takes, fewest first.
pub(crate) fn options(heap: u64) -> impl Iterator<Item = Remains> {
    let splits = (1..=heap / 2).map(move |part| Remains::new([part, heap - part]));
    splits.chain((0..heap).rev().map(|left| Remains::new([left])))
}

pub(crate) fn allows(heap: u64, remains: &Remains) -> bool {
    match *remains.heaps() {
        [small, large] => small.checked_add(large) == Some(heap),
        _ => remains.unsplit().is_some_and(|left| left < heap),
    }
}

/// The options of value `target`, in the order of [`options`].
pub(crate) fn options_worth(heap: u64, target: u64) -> impl Iterator<Item = Remains> {
    let mut classes = [1, 2, 3, 4].map(|first| parts_worth(heap, target, first).peekable());
    let parts = iter::from_fn(move || {
        let heads = (0..).zip(&mut classes);
        let heads = heads.filter_map(|(class, parts)| Some((*parts.peek()?, class)));
        let (_, class): (_, usize) = heads.min()?;
        classes[class].next()
    });
    let left = nimber(target.into());
    let take = (left < u128::from(heap)).then(|| Remains::new([left as u64]));
    let splits = parts.map(move |part| Remains::new([part, heap - part]));
    splits.chain(take)
}

/// The smaller parts of the splits worth `target`, ascending, that are `first` plus a multiple of 4.
///
/// Within such a class the parts' values x and y have a fixed sum, and x + y = (x ^ y) + 2(x & y).
/// So the bits that they share are known, and x has those and any subset of the target's.
fn parts_worth(heap: u64, target: u64, first: u64) -> impl Iterator<Item = u64> {
    let [heap, target, first] = [heap, target, first].map(u128::from);
    let low_bits = nimber(first) & 3;
    let shared = (first < heap)
        .then(|| nimber(first) + nimber(heap - first))
        .and_then(|sum| sum.checked_sub(target))
        .filter(|twice| twice % 2 == 0)
        .map(|twice| twice / 2)
        .filter(|shared| shared & target == 0 && shared & 3 == low_bits & !target);
    let free = target & !3;
    let next_subset = move |&subset: &u128| (subset < free).then(|| ((subset | !free) + 1) & free);
    let values = shared.into_iter().flat_map(move |shared| {
        iter::successors(Some(0), next_subset).map(move |subset| shared | subset | low_bits)
    });
    let parts = values.map(nimber).filter(|&part| part > 0);
    parts.map_while(move |part| (part <= heap / 2).then_some(part as u64))
}
