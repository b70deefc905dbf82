//! Winning moves from a quotient.

use perfectplay_core::Meter;

use super::Builder;
use super::candidate::Id;
use crate::Position;
use crate::sum::{Heap, Moves};

impl Builder {
    /// The winning moves of a sum whose heaps it reaches, but for those that have no move.
    pub(crate) fn winning_moves<'a>(&'a self, sum: &'a Position, meter: Meter) -> Moves<'a> {
        let quotient = &self.candidate;
        let times = |element, heap: &Heap| quotient.product(element, quotient.element(heap.size));
        // Elements have no inverses, so a heap's context is what stands before it times what
        // stands after.
        let mut contexts: Vec<(Heap, Id)> = sum.live_heaps().map(|heap| (heap, 0)).collect();
        let (mut before, mut after) = (0, 0);
        for (heap, context) in &mut contexts {
            (*context, before) = (before, times(before, heap));
        }
        for (heap, context) in contexts.iter_mut().rev() {
            (*context, after) = (quotient.product(*context, after), times(after, heap));
        }
        if quotient.is_losing(after) {
            contexts.clear();
        }
        Box::new(contexts.into_iter().flat_map(move |(heap, context)| {
            let wins = move |parts: &[u64]| {
                quotient.is_losing(quotient.product(context, quotient.element_of(parts)))
            };
            let tries = heap.tries(wins, quotient.period, |_| false);
            heap.hits(tries, wins(&[]), meter.clone())
        }))
    }
}
