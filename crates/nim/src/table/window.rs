//! Filling a table for long ranges of takes, at one step a range whatever its length.

use perfectplay_core::Ticker;

use super::plain::HEAP_NODES;
use super::{Content, mex};
use crate::Error;
use crate::rule::Takes;

/// The nodes charged for a range.
const RANGE_NODES: usize = 16;

/// The values of the next heap's options. From heap to heap, one changes at each end of each range.
pub(crate) struct Window {
    takes: Vec<(u64, u64)>,
    content: Content,
    /// How many options have each value.
    counts: Vec<u32>,
    /// A bit for each value that some option has.
    present: Vec<u64>,
}

impl Window {
    /// `None` if the ranges are so short that looking at every move is as quick.
    pub(crate) fn new(takes: &Takes, content: Content) -> Option<Self> {
        const LEAST_MEAN_LENGTH: u64 = 16;
        let ranges = takes.ranges();
        let count: u64 = ranges.iter().map(|&(first, last)| last - first + 1).sum();
        (count / LEAST_MEAN_LENGTH >= ranges.len() as u64).then(|| Self {
            takes: ranges.to_vec(),
            content,
            counts: Vec::new(),
            present: Vec::new(),
        })
    }

    pub(crate) fn fill(
        &mut self,
        values: &mut Vec<u16>,
        len: usize,
        ticker: &mut Ticker,
    ) -> Result<(), Error> {
        for heap in values.len()..len {
            let least = self.least_missing();
            let value = match self.content {
                Content::Nimbers => mex::within_limit(heap, least)?,
                Content::Wins { misere } => {
                    u16::from(least > 0 || (misere && self.counts.is_empty()))
                }
            };
            values.push(value);
            let ranges = self.slide(values);
            ticker.add((HEAP_NODES + ranges * RANGE_NODES + least / 64) as u64)?;
        }
        Ok(())
    }

    /// Moves on to the heap after `values`, and returns how many ranges reach it.
    fn slide(&mut self, values: &[u16]) -> usize {
        let heap = values.len() as u64;
        let reached = self.takes.partition_point(|&(first, _)| first <= heap);
        for &(first, last) in &self.takes[..reached] {
            let entering = usize::from(values[(heap - first) as usize]);
            if entering >= self.counts.len() {
                self.counts.resize(entering + 1, 0);
                self.present.resize(entering / 64 + 1, 0);
            }
            self.counts[entering] += 1;
            self.present[entering / 64] |= 1 << (entering % 64);
            if heap > last {
                let leaving = usize::from(values[(heap - last - 1) as usize]);
                self.counts[leaving] -= 1;
                self.present[leaving / 64] ^=
                    u64::from(self.counts[leaving] == 0) << (leaving % 64);
            }
        }
        reached
    }

    fn least_missing(&self) -> usize {
        let open = self.present.iter().position(|&word| word != u64::MAX);
        let lowest_in = |at: usize| 64 * at + self.present[at].trailing_ones() as usize;
        open.map_or(64 * self.present.len(), lowest_in)
    }
}

#[cfg(test)]
mod tests {
    use perfectplay_core::Budget;
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::rule::Rule;
    use crate::table::plain::Plain;

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 100,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_window_agrees_with_every_move_however_it_is_stopped(
            (first, length) in (1..20_u64, 64..200_u64),
            others in vec((1..600_u64, 0..30_u64), 0..4),
            misere: Option<bool>,
        ) {
            let ranges = others.into_iter().chain([(first, length)]);
            let ranges = ranges.map(|(first, length)| first..=first + length);
            let content = misere.map_or(Content::Nimbers, |misere| Content::Wins { misere });
            let (mut plain, mut quick) = (Vec::new(), Vec::new());
            let (rule, meter) = (Rule::subtraction_ranges(ranges.clone())?, Budget::new().start());
            Plain::new(&rule, content).fill(&mut plain, 4000, &mut meter.ticker())?;

            let mut window = Window::new(&Takes::new(ranges)?, content).unwrap();
            let spent = Budget::new().with_nodes(0).start();
            while window.fill(&mut quick, 4000, &mut spent.ticker()).is_err() {}
            prop_assert_eq!(quick, plain);
        }
    }
}
