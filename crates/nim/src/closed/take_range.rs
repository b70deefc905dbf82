//! Subtraction games whose takes are all of `least..=most`. Nim is one.

/// The Grundy values rise by one every `least` heaps, and start again after `least + most`.
///
/// In misère play, the lost heaps are those of value 1.
#[derive(Clone, Copy)]
pub(crate) struct TakeRange {
    pub(crate) least: u64,
    pub(crate) most: u64,
}

impl TakeRange {
    /// The period, unless it is longer than any heap.
    pub(crate) fn period(self) -> Option<u64> {
        self.least.checked_add(self.most)
    }

    pub(crate) fn nimber(self, heap: u64) -> u64 {
        self.phase(heap) / self.least
    }

    /// The heaps of value `target` that a move can leave, largest first.
    pub(crate) fn options_worth(self, heap: u64, target: u64) -> impl Iterator<Item = u64> {
        let [heap, target, least, most] = [heap, target, self.least, self.most].map(u128::from);
        let period = least + most;
        let reach = heap.saturating_sub(most)..(heap + 1).saturating_sub(least);
        let run = (target * least).min(period)..(target * least + least).min(period);
        // The moves span less than a period, so they end in the heap's cycle or the one before.
        let cycle = heap - u128::from(self.phase(heap as u64));
        let cycles = [Some(cycle), cycle.checked_sub(period)].into_iter();
        cycles.flatten().flat_map(move |cycle| {
            let left = reach.start.max(cycle + run.start)..reach.end.min(cycle + run.end);
            left.rev().map(|left| left as u64)
        })
    }

    fn phase(self, heap: u64) -> u64 {
        self.period().map_or(heap, |period| heap % period)
    }
}
