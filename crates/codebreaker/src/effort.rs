//! Passes work to the budget in batches.

use perfectplay_core::{Exhausted, Meter};

/// Scores between two looks at the budget: a few milliseconds at the slowest.
const BATCH: usize = 1 << 19;

/// One thread's count of guesses scored against secrets.
pub(crate) struct Effort<'a> {
    meter: &'a Meter,
    unspent: usize,
}

impl<'a> Effort<'a> {
    pub fn new(meter: &'a Meter) -> Self {
        Self { meter, unspent: 0 }
    }

    #[inline]
    pub fn add(&mut self, scores: usize) -> Result<(), Exhausted> {
        self.unspent += scores;
        if self.unspent < BATCH {
            Ok(())
        } else {
            self.settle()
        }
    }

    #[cold]
    pub fn settle(&mut self) -> Result<(), Exhausted> {
        self.meter.spend(std::mem::take(&mut self.unspent) as u64)
    }
}
