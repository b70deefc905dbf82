//! Grundy values of splitting games, by the sparse-space method.
//!
//! A [`Colouring`] makes a few heaps rare and the rest common, so that some values can come only
//! from a split that has a rare part. The rare heaps are [`Probes`], along with a sample of the
//! others. Vector code tries each probe against a block of heaps at once, which yields a [`Row`]
//! of values for each total that can be split. A value missing from the rows is then either
//! known to be out of reach, or is searched for among the remaining splits.

mod colouring;
mod lanes;
mod probes;

use fearless_simd::{Level, Simd, dispatch};
use perfectplay_core::Ticker;

use self::colouring::Colouring;
use self::lanes::{LANES, MAX_WIDTH, Plane};
use self::probes::Probes;
use super::mex::Mex;
use super::period::Period;
use crate::Error;
use crate::rule::Octal;

/// The nodes charged for a heap besides its splits.
const HEAP_NODES: usize = 64;

/// The values that the probes reach by splitting one total.
#[derive(Clone)]
struct Row {
    /// A bit for each value below `width`.
    reached: [u8; MAX_WIDTH.next_multiple_of(64) / 8],
    width: usize,
    colouring: Colouring,
}

impl Row {
    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        let word = self.reached.as_chunks().0.get(index);
        word.map_or(0, |&bytes| u64::from_le_bytes(bytes))
    }

    /// Whether the probes have tried all splits that could give this value, but for those with a
    /// part of at most [`LANES`].
    #[inline(always)]
    fn decides(&self, total: usize, value: u16) -> bool {
        usize::from(value) < self.width && self.colouring.needs_rare_part(total, value)
    }
}

pub(crate) struct Sparse {
    rule: Octal,
    /// The takes that may leave no heap, one heap and two heaps.
    emptying: Vec<usize>,
    leaving: Vec<usize>,
    splitting: Vec<usize>,
    probes: Probes,
    planes: Vec<Plane>,
    /// The rows of the latest totals, in a ring whose length is a power of two.
    rows: Vec<Row>,
    pub(super) mex: Mex,
    level: Level,
}

impl Sparse {
    pub(crate) fn new(rule: &Octal) -> Self {
        let blank = Row {
            reached: [0; _],
            width: 0,
            colouring: Colouring::NONE,
        };
        Self {
            rule: rule.clone(),
            emptying: rule.takes_leaving(0),
            leaving: rule.takes_leaving(1),
            splitting: rule.takes_leaving(2),
            probes: Probes::new(&rule.takes_leaving(2)),
            planes: Vec::new(),
            rows: vec![blank; (rule.largest_take() + LANES).next_power_of_two()],
            mex: Mex::new(),
            level: Level::new(),
        }
    }

    pub(crate) fn fill(
        &mut self,
        values: &mut Vec<u16>,
        len: usize,
        ticker: &mut Ticker,
    ) -> Result<(), Error> {
        dispatch!(self.level, simd => self.fill_with(simd, values, len, ticker))
    }

    /// A few heaps, one of which is a part of every split of `total` that is worth `value`.
    /// `None` if the colouring does not narrow the splits down.
    pub(crate) fn required_parts(
        &self,
        total: u64,
        value: u16,
        period: Period,
    ) -> Option<impl Iterator<Item = u64>> {
        let colouring = self.probes.colouring;
        let decided = colouring.needs_rare_part((total % 2) as usize, value);
        let probes = self.probes.list.iter().map(|probe| probe.heap as u64);
        (decided && self.probes.has_every_rare_heap(period))
            .then(|| (1..LANES as u64).chain(probes))
    }

    #[inline(always)]
    fn fill_with<S: Simd>(
        &mut self,
        simd: S,
        values: &mut Vec<u16>,
        len: usize,
        ticker: &mut Ticker,
    ) -> Result<(), Error> {
        for heap in values.len()..len {
            if heap % LANES == 0 && self.has_rows() {
                self.probes.update(values, ticker)?;
                self.fill_rows(simd, values, ticker)?;
            }
            let mut nodes = HEAP_NODES;
            let quick = if self.has_rows() && heap > self.rule.largest_take() {
                self.mex_by_rows(simd, values, &mut nodes)
            } else {
                None
            };
            let value = match quick {
                Some(value) => value,
                None => self.mex_by_all_moves(values, &mut nodes)?,
            };
            self.mex.note(value);
            values.push(value);
            ticker.add(nodes as u64)?;
        }
        Ok(())
    }

    /// Rows are given up for good once the values outgrow them.
    #[inline(always)]
    fn has_rows(&self) -> bool {
        self.probes.width <= MAX_WIDTH && !self.splitting.is_empty()
    }

    #[inline(always)]
    fn row(&self, total: usize) -> &Row {
        &self.rows[total & (self.rows.len() - 1)]
    }

    /// Fills the rows of the next [`LANES`] totals.
    #[inline(always)]
    fn fill_rows<S: Simd>(
        &mut self,
        simd: S,
        values: &[u16],
        ticker: &mut Ticker,
    ) -> Result<(), Error> {
        const PROBES_BETWEEN_CHECKS: usize = 1 << 12;
        let width = self.probes.width.min(MAX_WIDTH);
        self.planes.clear();
        self.planes.resize(width / 8, [0; LANES]);
        for probes in self.probes.list.chunks(PROBES_BETWEEN_CHECKS) {
            ticker.add((probes.len() * lanes::probe_nodes(width)) as u64)?;
            lanes::mark_splits(simd, values, probes, &mut self.planes);
        }
        let first = values.len() & (self.rows.len() - 1);
        for (lane, row) in self.rows[first..first + LANES].iter_mut().enumerate() {
            for (byte, plane) in row.reached.iter_mut().zip(&self.planes) {
                *byte = plane[lane];
            }
            row.width = width;
            row.colouring = self.probes.colouring;
            if !self.rule.has_equal_parts && lane % 2 == 0 {
                // A probe may have split the total into halves, which this rule forbids. Clearing
                // the value 0 is safe: an even total's splits are always searched for it.
                row.reached[0] &= !1;
            }
        }
        Ok(())
    }

    /// The next value, unless searching for what the rows lack costs more than trying all moves.
    #[inline(always)]
    fn mex_by_rows<S: Simd>(&self, simd: S, values: &[u16], nodes: &mut usize) -> Option<u16> {
        let heap = values.len();
        let node_limit = HEAP_NODES + heap * self.splitting.len() / 2;
        for index in 0..=MAX_WIDTH / 64 {
            let mut missing = u64::MAX;
            for take in &self.splitting {
                missing &= !self.row(heap - take).word(index);
            }
            while missing != 0 && *nodes < node_limit {
                let value = index as u16 * 64 + missing.trailing_zeros() as u16;
                if !self.reaches(simd, values, value, nodes) {
                    return Some(value);
                }
                missing &= missing - 1;
            }
            if missing != 0 {
                break;
            }
        }
        None
    }

    /// Whether a move that the rows have not tried reaches `value` from the next heap.
    #[inline(always)]
    fn reaches<S: Simd>(&self, simd: S, values: &[u16], value: u16, nodes: &mut usize) -> bool {
        let heap = values.len();
        if self.leaving.iter().any(|take| values[heap - take] == value) {
            return true;
        }
        for take in &self.splitting {
            let total = heap - take;
            let mut last = self.rule.last_part(total as u64) as usize;
            if self.row(total).decides(total, value) {
                last = last.min(LANES);
            }
            if lanes::has_split(simd, &values[..total], last, value, nodes) {
                return true;
            }
        }
        false
    }

    fn mex_by_all_moves(&mut self, values: &[u16], nodes: &mut usize) -> Result<u16, Error> {
        let heap = values.len();
        *nodes += self.leaving.len() + heap * self.splitting.len() / 2;
        let totals = |takes: &'_ [usize]| -> Vec<_> {
            let takes = takes.iter().take_while(|&&take| take < heap);
            takes.map(|take| heap - take).collect()
        };
        let emptied = self.emptying.contains(&heap).then_some(0);
        let left = totals(&self.leaving).into_iter().map(|total| values[total]);
        let split = totals(&self.splitting).into_iter().flat_map(|total| {
            let smaller = &values[1..=self.rule.last_part(total as u64) as usize];
            let larger = values[..total].iter().rev();
            smaller.iter().zip(larger).map(|(a, b)| a ^ b)
        });
        self.mex
            .of(heap, emptied.into_iter().chain(left).chain(split))
    }
}

#[cfg(test)]
mod tests;
