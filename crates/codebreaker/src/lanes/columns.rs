//! Codes laid out for vector lanes.

use perfectplay_core::{Exhausted, Meter};
use perfectplay_support::memory;

use super::{LANES, Lanes};
use crate::rules::{Digits, MAX_LENGTH};

/// A list of codes, in blocks of [`LANES`] with one column for each position.
#[derive(Debug)]
pub(crate) struct Columns {
    length: usize,
    count: usize,
    lanes: Vec<Lanes>,
}

impl Columns {
    pub fn new(length: usize, codes: impl IntoIterator<Item = Digits>) -> Self {
        let mut list = Self {
            length,
            count: 0,
            lanes: Vec::new(),
        };
        codes.into_iter().for_each(|code| list.push(&code));
        list
    }

    /// The same for a list that may be long.
    pub fn try_new(length: usize, codes: &[Digits]) -> Result<Self, Exhausted> {
        let mut list = Self::new(length, []);
        list.reserve(codes.len())?;
        for code in codes {
            list.push(code);
        }
        Ok(list)
    }

    /// Spare lanes repeat the first code of their block, so every lane holds a code of the list.
    #[inline]
    pub fn push(&mut self, code: &Digits) {
        let lane = self.count % LANES;
        if lane == 0 {
            self.lanes.extend(&Lanes::repeat(code)[..self.length]);
        }
        let block = self.lanes.len() - self.length;
        for (column, &digit) in self.lanes[block..].iter_mut().zip(code) {
            column.0[lane] = digit;
        }
        self.count += 1;
    }

    /// Replaces the list with those of `codes` at these indices.
    pub fn gather(&mut self, codes: &[Digits], indices: &[usize]) -> Result<(), Exhausted> {
        self.lanes.clear();
        self.reserve(indices.len())?;
        self.count = indices.len();
        for indices in indices.chunks(LANES) {
            let mut block = Lanes::repeat(&codes[indices[0]]);
            for (lane, &index) in (0..LANES).zip(indices) {
                for (column, &digit) in block[..self.length].iter_mut().zip(&codes[index]) {
                    column.0[lane] = digit;
                }
            }
            self.lanes.extend(&block[..self.length]);
        }
        Ok(())
    }

    /// Puts the codes at these indices in the first lanes of `block`.
    #[inline]
    pub fn gather_block(&self, indices: &[usize], block: &mut [Lanes]) {
        for (lane, &index) in (0..LANES).zip(indices) {
            for (column, source) in block.iter_mut().zip(self.block(index / LANES)) {
                column.0[lane] = source.0[index % LANES];
            }
        }
    }

    /// Makes room for `additional` more codes, which the caller has charged for.
    pub fn reserve(&mut self, additional: usize) -> Result<(), Exhausted> {
        memory::reserve(&mut self.lanes, additional.div_ceil(LANES) * self.length)
    }

    /// Makes room for one more code, and charges for it.
    pub fn grow(&mut self, meter: &Meter) -> Result<(), Exhausted> {
        let held = self.lanes.len();
        if !self.count.is_multiple_of(LANES) || held + self.length <= self.lanes.capacity() {
            return Ok(());
        }
        // An aligned list is copied whenever it grows, so it doubles.
        meter.grow(&mut self.lanes, held.max(self.length))
    }

    pub fn count(&self) -> usize {
        self.count
    }

    #[inline]
    pub fn blocks(&self) -> std::slice::ChunksExact<'_, Lanes> {
        self.lanes.chunks_exact(self.length)
    }

    #[inline]
    pub fn block(&self, index: usize) -> &[Lanes] {
        &self.lanes[index * self.length..][..self.length]
    }

    /// The lanes of a block that are not spare.
    #[inline]
    pub fn filled(&self, block: usize) -> u64 {
        u64::MAX >> LANES.saturating_sub(self.count - block * LANES)
    }

    pub fn codes(&self) -> impl Iterator<Item = Digits> {
        (0..self.count).map(|index| self.code(index))
    }

    pub fn code(&self, index: usize) -> Digits {
        let mut code = [0; MAX_LENGTH];
        for (digit, column) in code.iter_mut().zip(self.block(index / LANES)) {
            *digit = column.0[index % LANES];
        }
        code
    }
}
