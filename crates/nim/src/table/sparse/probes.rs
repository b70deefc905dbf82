//! The heaps that are tried as one part of every split.

use perfectplay_core::{Exhausted, Ticker};

use super::colouring::Colouring;
use super::lanes::{self, LANES, Probe};
use crate::table::period::Period;

/// The common heaps of each value that are probes. Spread evenly over the values, they reach the
/// unlikely sums far sooner than heaps taken in order do.
const SAMPLES: usize = 4;

/// All rare heaps and a sample of the common ones, but none below [`LANES`].
pub(super) struct Probes {
    pub(super) list: Vec<Probe>,
    pub(super) colouring: Colouring,
    split_parity: Option<usize>,
    /// The heaps below `counted` in each class.
    census: Vec<usize>,
    counted: usize,
    /// A multiple of 8 above the values counted. It never shrinks.
    pub(super) width: usize,
    /// The number of values at which to choose the colouring again.
    next_review: usize,
}

impl Probes {
    pub(super) fn new(splitting_takes: &[usize]) -> Self {
        let parity = splitting_takes.first().map(|take| take % 2);
        let is_shared = |&parity: &usize| splitting_takes.iter().all(|take| take % 2 == parity);
        Self {
            list: Vec::new(),
            colouring: Colouring::NONE,
            split_parity: parity.filter(is_shared),
            census: Vec::new(),
            counted: LANES,
            width: 0,
            next_review: 4 * LANES,
        }
    }

    /// Whether no heap is rare from the preperiod on, so that no rare heap is yet to come.
    pub(super) fn has_every_rare_heap(&self, period: Period) -> bool {
        let (start, length) = (period.preperiod() as usize, period.length() as usize);
        let latest_first = self.list.iter().rev();
        let mut periodic = latest_first.take_while(|probe| probe.heap >= start);
        // Two periods, because a colour may depend on the parity of the heap.
        start >= LANES
            && self.counted >= start + 2 * length
            && periodic.all(|probe| !self.colouring.is_rare(probe.heap, probe.value))
    }

    /// Takes in the new values. After an error, a later call carries on.
    pub(super) fn update(&mut self, values: &[u16], ticker: &mut Ticker) -> Result<(), Exhausted> {
        self.count(values, ticker)?;
        if values.len() >= self.next_review {
            self.next_review = values.len() + values.len() / 4;
            self.review();
            self.count(values, ticker)?;
        }
        Ok(())
    }

    fn count(&mut self, values: &[u16], ticker: &mut Ticker) -> Result<(), Exhausted> {
        while let Some(&value) = values.get(self.counted) {
            ticker.tick()?;
            let heap = self.counted;
            if usize::from(value) >= self.width {
                self.width = (usize::from(value) + 1).next_multiple_of(8);
                self.census.resize(2 * self.width, 0);
            }
            let class = Colouring::class(heap, value);
            let alike = self.census[class] + self.census[class ^ 1];
            if alike < SAMPLES || self.colouring.is_rare(heap, value) {
                ticker.meter().grow(&mut self.list, 1)?;
                self.list.push(Probe { heap, value });
            }
            self.census[class] += 1;
            self.counted += 1;
        }
        Ok(())
    }

    /// Chooses the best colouring, or none if its rare heaps cost more than a search of all splits.
    fn review(&mut self) {
        let (sparsest, rare) = Colouring::sparsest(&self.census, self.split_parity);
        let most_rare = (4 * self.counted / lanes::probe_nodes(self.width)).min(self.counted / 8);
        let pays = rare <= most_rare;
        let best = if pays { sparsest } else { Colouring::NONE };
        if best != self.colouring {
            self.colouring = best;
            self.list.clear();
            self.census.fill(0);
            self.counted = LANES;
        }
    }
}
