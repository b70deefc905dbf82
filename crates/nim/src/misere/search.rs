//! Exact search of misère sums.

use perfectplay_core::{Meter, Misere, Outcome};
use perfectplay_search::AlphaBeta;

use super::forms::{Forms, Sum};
use crate::limits::within;
use crate::sum::Moves;
use crate::{Error, Move, Position};

/// A search with its cache, which serves every position that its forms cover.
pub(super) struct Search(AlphaBeta<Misere<Forms>>);

impl Search {
    pub(super) fn new() -> Self {
        Self(AlphaBeta::new(Misere(Forms::default())).with_listed_order())
    }

    /// The winning moves, for which it may spend `node_limit` nodes of `meter` in all.
    pub(super) fn winning_moves<'a>(
        &'a mut self,
        position: &'a Position,
        node_limit: u64,
        meter: Meter,
    ) -> Result<Moves<'a>, Error> {
        if self.forms().sum(position).is_none() || meter.reserve(self.forms().bytes).is_err() {
            let forms = within(node_limit, &meter, |budget| Forms::new(position, budget))?;
            let forms = forms.ok_or(Error::MisereSearchTooLong)?;
            meter.reserve(forms.bytes)?;
            self.0.set_game(Misere(forms));
        }
        let whole = self.forms().sum(position).expect("the forms cover it now");
        let options = position.live_heaps().flat_map(|heap| {
            let options = heap.rule.options(heap.size);
            let others = options.filter(|remains| !remains.heaps().is_empty());
            let options = heap.emptying().into_iter().chain(others);
            options.map(move |remains| (heap, remains))
        });
        Ok(Box::new(options.filter_map(move |(heap, remains)| {
            let after = self.forms().after(&whole, heap, &remains);
            let outcome = self.outcome(&after, node_limit, &meter);
            let wins = |outcome| (outcome == Outcome::Loss).then(|| Move::new(heap.index, remains));
            outcome.map(wins).transpose()
        })))
    }

    fn outcome(&mut self, sum: &Sum, node_limit: u64, meter: &Meter) -> Result<Outcome, Error> {
        let outcome = within(node_limit.saturating_sub(meter.nodes()), meter, |budget| {
            let outcome = self.0.outcome(sum, budget);
            Ok(outcome.map_err(|it| it.exhausted().expect("heaps shrink, so play ends"))?)
        });
        outcome?.ok_or(Error::MisereSearchTooLong)
    }

    fn forms(&self) -> &Forms {
        &self.0.game().0
    }
}
