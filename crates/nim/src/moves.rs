//! Moves, told by what they leave.

use smallvec::{SmallVec, smallvec};

/// What a move leaves of one heap: nothing, a smaller heap, or several.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Remains(SmallVec<[u64; 2]>);

impl Remains {
    /// These heaps, in any order. Empty ones do not count.
    #[inline]
    pub fn new(heaps: impl IntoIterator<Item = u64>) -> Self {
        // Nearly every move leaves at most two heaps, which need neither a loop nor a sort.
        let mut heaps = heaps.into_iter().fuse();
        let (first, second) = (heaps.next().unwrap_or(0), heaps.next().unwrap_or(0));
        if let Some(third) = heaps.next() {
            return Self::of_many([first, second, third].into_iter().chain(heaps));
        }
        let (pair, len) = match (first.min(second), first.max(second)) {
            (0, large) => ([large, 0], usize::from(large > 0)),
            (small, large) => ([small, large], 2),
        };
        Self(SmallVec::from_buf_and_len(pair, len))
    }

    fn of_many(heaps: impl Iterator<Item = u64>) -> Self {
        let mut heaps: SmallVec<_> = heaps.filter(|&heap| heap > 0).collect();
        heaps.sort_unstable();
        Self(heaps)
    }

    /// The heaps that are left, smallest first. None is empty.
    #[inline]
    pub fn heaps(&self) -> &[u64] {
        &self.0
    }

    /// The size that is left, unless the heap was split.
    pub(crate) fn unsplit(&self) -> Option<u64> {
        match *self.heaps() {
            [] => Some(0),
            [left] => Some(left),
            _ => None,
        }
    }
}

/// What is left of each heap that a move changes. Heaps are indexed from 0.
///
/// Collect `(index, remains)` pairs for a move that changes several.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Move(SmallVec<[(usize, Remains); 1]>);

impl Move {
    /// The move that leaves `remains` of the heap at `index`.
    pub fn new(index: usize, remains: Remains) -> Self {
        Self(smallvec![(index, remains)])
    }

    /// The index of each heap that changes, ascending, with what is left of it.
    pub fn changes(&self) -> &[(usize, Remains)] {
        &self.0
    }

    /// The move that turns one list of heaps into another of the same length.
    pub(crate) fn between(before: &[u64], after: &[u64]) -> Self {
        let changed = (0..before.len()).filter(|&index| before[index] != after[index]);
        let change = |index| (index, Remains::new([after[index]]));
        changed.map(change).collect()
    }
}

impl FromIterator<(usize, Remains)> for Move {
    fn from_iter<I: IntoIterator<Item = (usize, Remains)>>(changes: I) -> Self {
        let mut changes: SmallVec<_> = changes.into_iter().collect();
        changes.sort_by_key(|&(index, _)| index);
        Self(changes)
    }
}

/// A lazy list whose source depends on the game.
pub(crate) type Lazy<'a, T> = Box<dyn Iterator<Item = T> + 'a>;
