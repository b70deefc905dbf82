//! Charging a budget for steps of uneven cost.

use perfectplay_core::{Exhausted, Meter};

/// Counts nodes and passes them to a [`Meter`] in batches.
pub(crate) struct Tally<'a> {
    meter: &'a Meter,
    pending: usize,
}

impl<'a> Tally<'a> {
    const BATCH: usize = 1 << 16;

    pub(crate) fn new(meter: &'a Meter) -> Self {
        Self { meter, pending: 0 }
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, nodes: usize) -> Result<(), Exhausted> {
        self.pending += nodes;
        if self.pending >= Self::BATCH {
            self.settle()?;
        }
        Ok(())
    }

    pub(crate) fn settle(&mut self) -> Result<(), Exhausted> {
        self.meter.spend(std::mem::take(&mut self.pending) as u64)
    }

    /// Makes room for `len` items. Growing by an eighth keeps both copying and slack small.
    pub(crate) fn make_room<T>(&self, list: &mut Vec<T>, len: usize) -> Result<(), Exhausted> {
        let held = list.capacity();
        if len > held {
            let capacity = len.max(held + held / 8);
            self.meter.reserve((capacity - held) * size_of::<T>())?;
            list.reserve_exact(capacity - list.len());
        }
        Ok(())
    }
}
