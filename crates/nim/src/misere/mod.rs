//! Misère sums, which Grundy values do not decide.
//!
//! There are two exact methods. The cost of a [quotient](crate::quotient) depends only on the rule
//! and the largest heap, and may be infinite. That of a [search] grows quickly with the whole sum.
//! Neither cost can be foreseen, so they take turns, each turn four times as long as the last,
//! until one has the answer. Both keep their work from turn to turn and list moves in one order.

mod forms;
mod search;

use perfectplay_core::{Exhausted, Meter};
use rustc_hash::FxHashMap;

use self::search::Search;
use crate::limits::{MAX_MISERE_NODES, MAX_QUOTIENT_NODES, SURE_MISERE_MATCHES, unless_bounded};
use crate::quotient::{Builder, Quotient};
use crate::sum::{Heap, Moves};
use crate::{Error, Position, Rule};

/// The nodes of the search's first turn. Its fifth has [`MAX_MISERE_NODES`].
const FIRST_TURN: u64 = MAX_MISERE_NODES.div_ceil(4_u64.pow(4));
/// While the search may still finish, quotients hold at most one part in this many of the memory.
const MEMORY_PARTS: usize = 8;

/// What a solver has worked out about misère sums.
#[derive(Default)]
pub(crate) struct MisereSums {
    quotients: FxHashMap<Rule, Builder>,
    search: Option<Search>,
}

enum Method {
    Quotient,
    Search,
}

impl MisereSums {
    pub(crate) fn winning_moves<'a>(
        &'a mut self,
        sum: &'a Position,
        meter: Meter,
    ) -> Result<Moves<'a>, Error> {
        if let Some(largest) = largest_under_one_rule(sum)
            && let Method::Quotient = self.choose(sum, largest, &meter)?
        {
            return Ok(self.quotients[largest.rule].winning_moves(sum, meter));
        }
        self.search_moves(sum, search_limit(sum, &meter), &meter)
    }

    pub(crate) fn quotient(
        &mut self,
        rule: &Rule,
        heap: u64,
        meter: &Meter,
    ) -> Result<Quotient, Error> {
        self.extend(rule, heap, unless_bounded(MAX_QUOTIENT_NODES, meter), meter)?;
        meter.reserve(self.bytes())?;
        self.quotients[rule].quotient(heap, meter)
    }

    pub(crate) fn reach(&self, rule: &Rule) -> u64 {
        self.quotients.get(rule).map_or(0, Builder::reach)
    }

    /// Runs the methods in turn until one has decided the sum.
    fn choose(&mut self, sum: &Position, largest: Heap, meter: &Meter) -> Result<Method, Error> {
        let Heap { rule, size, .. } = largest;
        if self.reach(rule) >= size {
            return Ok(Method::Quotient);
        }
        let quotient_limit = unless_bounded(MAX_QUOTIENT_NODES, meter);
        let (mut turn, search_limit) = (FIRST_TURN, search_limit(sum, meter));
        let refusal = loop {
            let share = meter.stage(100);
            let memory = share.memory() / MEMORY_PARTS;
            let nodes = quotient_share(largest, turn).min(quotient_limit);
            match self.extend(rule, size, nodes, &share.with_memory(memory).start()) {
                Ok(()) => return Ok(Method::Quotient),
                Err(error @ Error::HeapNotReduced { .. }) => return Err(error),
                Err(_) => meter.check()?,
            }
            let moves = self.search_moves(sum, turn, meter);
            match moves.and_then(|mut moves| moves.next().transpose()) {
                Ok(_) => return Ok(Method::Search),
                Err(Error::MisereSearchTooLong) if turn < search_limit => {
                    turn = turn.saturating_mul(4);
                }
                Err(refusal) => break refusal,
            }
        };
        // The search has failed, so the quotient gets the rest of the budget.
        meter.check()?;
        self.search = None;
        match self.extend(rule, size, quotient_limit, meter) {
            Ok(()) => Ok(Method::Quotient),
            Err(Error::QuotientNotFound(_) | Error::PeriodUnprovable) => Err(refusal),
            // A quotient that outgrows the memory of a whole search is unlikely to end in more.
            Err(Error::Exhausted(Exhausted::Memory(_)))
                if refusal == Error::MisereSearchTooLong =>
            {
                Err(refusal)
            }
            Err(error) => Err(error),
        }
    }

    /// Extends a rule's quotient. Once the quotients take half of the memory, it drops the others.
    /// If the rest does not fit, it starts again.
    fn extend(&mut self, rule: &Rule, heap: u64, nodes: u64, meter: &Meter) -> Result<(), Error> {
        if self.bytes() > meter.budget().memory() / 2 {
            self.quotients.retain(|other, _| other == rule);
        }
        if self.bytes() > meter.budget().memory() {
            self.quotients.clear();
        }
        let others = self.quotients.iter().filter(|&(other, _)| other != rule);
        let stage = meter.stage(100).start();
        stage.reserve(others.map(|(_, builder)| builder.bytes()).sum())?;
        let entry = self.quotients.entry(rule.clone());
        let builder = entry.or_insert_with(|| Builder::new(rule));
        builder.extend(heap, nodes, &stage)
    }

    fn search_moves<'a>(
        &'a mut self,
        sum: &'a Position,
        node_limit: u64,
        meter: &Meter,
    ) -> Result<Moves<'a>, Error> {
        let meter = meter.stage(100).start();
        if self.bytes() > meter.budget().memory() / MEMORY_PARTS {
            self.quotients.clear();
        }
        meter.reserve(self.bytes())?;
        let search = self.search.get_or_insert_with(Search::new);
        search.winning_moves(sum, node_limit, meter)
    }

    fn bytes(&self) -> usize {
        self.quotients.values().map(Builder::bytes).sum()
    }
}

/// The largest of the heaps that have a move, if they share their rule.
fn largest_under_one_rule(sum: &Position) -> Option<Heap<'_>> {
    let largest = sum.live_heaps().max_by_key(|heap| heap.size);
    largest.filter(|largest| sum.live_heaps().all(|heap| heap.rule == largest.rule))
}

/// The nodes that a quotient may have cost in all, before the search has a turn of this length.
fn quotient_share(largest: Heap, turn: u64) -> u64 {
    /// A heap of this size can be split up in billions of ways, which leaves a search little hope.
    const HOPELESS_HEAP: u64 = 128;
    if largest.size >= HOPELESS_HEAP && largest.rule.is_known_to_split() {
        turn.saturating_mul(4)
    } else {
        turn / 16
    }
}

fn search_limit(sum: &Position, meter: &Meter) -> u64 {
    match sum.heaps().iter().copied().fold(0, u64::saturating_add) {
        ..=SURE_MISERE_MATCHES => u64::MAX,
        _ => unless_bounded(MAX_MISERE_NODES, meter),
    }
}
