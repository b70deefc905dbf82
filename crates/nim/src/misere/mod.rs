//! Exact search of misère sums, which Grundy values do not decide.

mod forms;

use std::fmt::{self, Debug};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use perfectplay_core::{Budget, CancelFlag, Exhausted, Meter, Misere, Outcome};
use perfectplay_search::AlphaBeta;

use self::forms::{Forms, Sum};
use crate::error::Error;
use crate::limits::{MAX_MISERE_NODES, SURE_MISERE_MATCHES, is_bounded};
use crate::moves::{Move, Remains};
use crate::rule::Rule;

/// A search with its cache, which serves every position that its forms cover.
pub(crate) struct Search(AlphaBeta<Misere<Forms>>);

impl Search {
    pub(crate) fn new() -> Self {
        Self(AlphaBeta::new(Misere(Forms::default())))
    }

    /// The winning moves, heap by heap. One that empties its heap comes first.
    pub(crate) fn winning_moves<'a>(
        &'a mut self,
        rules: &'a [Rule],
        heaps: &'a [u64],
        meter: Arc<Meter>,
        budget: &Budget,
    ) -> Result<impl Iterator<Item = Result<Move, Error>> + use<'a>, Error> {
        let memory = budget.memory();
        let matches = heaps.iter().copied().fold(0, u64::saturating_add);
        let effort = if is_bounded(budget) || matches <= SURE_MISERE_MATCHES {
            u64::MAX
        } else {
            MAX_MISERE_NODES
        };
        if !self.forms().covers(rules, heaps) || meter.reserve(self.forms().bytes()).is_err() {
            self.0
                .set_game(Misere(Forms::new(rules, heaps, effort, &meter)?));
        }
        let whole = self.forms().sum(rules, heaps);
        let options = (0..heaps.len()).flat_map(|index| {
            let (rule, heap, nothing) = (&rules[index], heaps[index], Remains::default());
            let emptying = rule.allows(heap, &nothing).then_some(nothing);
            let others = rule.options(heap).filter(|remains| !remains.is_empty());
            let options = emptying.into_iter().chain(others);
            options.map(move |remains| (index, remains))
        });
        Ok(options.filter_map(move |(index, remains)| {
            let after = self
                .forms()
                .after(&whole, &rules[index], heaps[index], &remains);
            let outcome = self.outcome(&after, &meter, memory, effort);
            let wins = |outcome| (outcome == Outcome::Loss).then(|| Move::new(index, remains));
            outcome.map(wins).transpose()
        }))
    }

    /// Searches one state on what is left of a budget that several searches share.
    fn outcome(
        &mut self,
        sum: &Sum,
        meter: &Arc<Meter>,
        memory: usize,
        effort: u64,
    ) -> Result<Outcome, Error> {
        let spent = meter.progress();
        let stop = CancelFlag::new();
        let share = Budget::new()
            .with_nodes(effort.saturating_sub(spent.nodes()))
            .with_memory(memory - spent.memory())
            .with_cancel(&stop);
        let relayed = Arc::new(AtomicU64::new(0));
        let share = share.with_progress({
            let (meter, relayed) = (Arc::clone(meter), Arc::clone(&relayed));
            move |at| {
                if meter
                    .spend(at.nodes() - relayed.swap(at.nodes(), Relaxed))
                    .is_err()
                {
                    stop.cancel();
                }
            }
        });
        let outcome = self.0.outcome(sum, &share);
        meter.spend(self.0.nodes() - relayed.load(Relaxed))?;
        outcome.map_err(|error| match error {
            perfectplay_search::Error::Exhausted(Exhausted::Nodes(_)) => Error::MisereSearchTooLong,
            // The meter is content and forms have no cycles, which leaves only this.
            _ => Exhausted::Memory(memory).into(),
        })
    }

    fn forms(&self) -> &Forms {
        &self.0.game().0
    }
}

impl Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").finish_non_exhaustive()
    }
}
