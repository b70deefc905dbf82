//! Sets of elements, as bits.

use std::iter;

use perfectplay_core::{Exhausted, Meter};
use perfectplay_support::memory::filled;

#[inline]
pub(super) fn contains(set: &[u64], member: usize) -> bool {
    set[member / 64] >> (member % 64) & 1 == 1
}

#[inline]
pub(super) fn insert(set: &mut [u64], member: usize) {
    set[member / 64] |= 1 << (member % 64);
}

/// The least member that two sets share.
pub(super) fn first_shared(a: &[u64], b: &[u64]) -> Option<usize> {
    let mut shared = iter::zip(a, b).map(|(a, b)| a & b).enumerate();
    let (index, word) = shared.find(|&(_, word)| word != 0)?;
    Some(64 * index + word.trailing_zeros() as usize)
}

/// A set of elements for each element.
#[derive(Clone, Default)]
pub(super) struct BitMatrix {
    words: Vec<u64>,
    row_len: usize,
}

impl BitMatrix {
    pub(super) fn of_one_element() -> Self {
        let (words, row_len) = (vec![0], 1);
        Self { words, row_len }
    }

    pub(super) fn new(order: usize, meter: &Meter) -> Result<Self, Exhausted> {
        let row_len = order.div_ceil(64);
        let words = filled(0, order * row_len, meter)?;
        Ok(Self { words, row_len })
    }

    #[inline]
    pub(super) fn row(&self, index: usize) -> &[u64] {
        &self.words[index * self.row_len..][..self.row_len]
    }

    #[inline]
    pub(super) fn row_mut(&mut self, index: usize) -> &mut [u64] {
        &mut self.words[index * self.row_len..][..self.row_len]
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.words)
    }
}
