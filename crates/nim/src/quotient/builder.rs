//! Growing one rule's quotient, heap by heap, until its period is proved.

use std::mem;

use perfectplay_core::{Budget, Exhausted, Meter, Ticker};

use super::candidate::{Candidate, Sum};
use super::expand::Expansion;
use super::reduce::reduce;
use super::verify::Verifier;
use super::{Quotient, charge};
use crate::limits::{MAX_QUOTIENT_HEAP, within};
use crate::table::Proof;
use crate::{Error, Rule};

/// The work on a rule's quotient so far. After an error, a later call carries on.
pub(crate) struct Builder {
    rule: Rule,
    /// It is right for sums of the first `proved` heaps, and may list one heap more.
    pub(super) candidate: Candidate,
    proved: u32,
    verifier: Verifier,
    proof: Option<Proof>,
    /// The number of proved heaps at which to look for a period again.
    next_check: usize,
    /// What all calls so far have been charged.
    nodes: u64,
}

impl Builder {
    pub(crate) fn new(rule: &Rule) -> Self {
        let proof = Proof::of(rule);
        Self {
            rule: rule.clone(),
            candidate: Candidate::trivial(),
            proved: 1,
            verifier: Verifier::default(),
            proof,
            next_check: proof.map_or(usize::MAX, Proof::first_check),
            nodes: 0,
        }
    }

    /// The largest heap of the sums that it decides.
    pub(crate) fn reach(&self) -> u64 {
        match self.candidate.period {
            Some(_) => u64::MAX,
            None => (self.proved - 1).into(),
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.candidate.bytes() + self.verifier.bytes()
    }

    /// Works until it reaches this heap, or until all calls together have cost `node_limit`.
    /// Its memory is charged only during the call.
    pub(crate) fn extend(
        &mut self,
        heap: u64,
        node_limit: u64,
        meter: &Meter,
    ) -> Result<(), Error> {
        if heap <= self.reach() {
            return Ok(());
        }
        if heap > MAX_QUOTIENT_HEAP && self.proof.is_none() {
            return Err(Error::PeriodUnprovable);
        }
        let (left, before) = (node_limit.saturating_sub(self.nodes), meter.nodes());
        let work = |budget: &Budget| self.work(heap, &mut budget.start().ticker());
        let done = within(left, meter, work);
        self.nodes += meter.nodes() - before;
        done?.ok_or(self.too_hard())
    }

    /// The quotient of the heaps up to one that it reaches.
    pub(crate) fn quotient(&self, heap: u64, meter: &Meter) -> Result<Quotient, Error> {
        let heaps = heap.min((self.proved - 1).into()) as u32 + 1;
        let ticker = &mut meter.ticker();
        let part = Expansion::new(&self.candidate, heaps, ticker)?;
        let is_losing = part.outcomes(&self.rule, usize::MAX, ticker)?;
        let mut proved = reduce(&part, &is_losing, ticker)?.ok_or(self.too_hard())?;
        proved.period = self.candidate.period.filter(|_| heaps == self.proved);
        Ok(Quotient { proved })
    }

    fn work(&mut self, heap: u64, ticker: &mut Ticker) -> Result<(), Error> {
        ticker.meter().reserve(self.bytes())?;
        while self.reach() < heap {
            if self.reach() == MAX_QUOTIENT_HEAP {
                return Err(self.too_hard());
            }
            self.verify_next_heap(ticker)?;
            if let Some(proof) = self.proof
                && self.proved as usize == self.next_check
            {
                self.look_for_period(proof, ticker)?;
            }
        }
        Ok(())
    }

    /// Gives the verifier one more heap. After a new candidate, it starts again from heap 0.
    fn verify_next_heap(&mut self, ticker: &mut Ticker) -> Result<(), Error> {
        let (heap, meter) = (self.verifier.heaps, ticker.meter());
        let candidate = &mut self.candidate;
        let winning = candidate.winning_contexts(&self.rule, heap, ticker)?;
        if heap as usize == candidate.elements.len() {
            let element = winning.as_ref().map_or(0, |it| candidate.guess(it));
            meter.grow(&mut candidate.elements, 1)?;
            candidate.elements.push(element);
        }
        self.verifier
            .add_heap(candidate, winning.as_deref(), meter)?;
        if heap < self.proved {
            return Ok(());
        }
        let mut verifier = mem::take(&mut self.verifier);
        if let Some(wrong) = verifier.first_failure(candidate, ticker)? {
            drop(verifier);
            self.recharge(meter)?;
            self.candidate = self.corrected(&wrong, ticker)?;
            self.recharge(meter)?;
        } else {
            self.verifier = verifier;
            self.proved += 1;
        }
        Ok(())
    }

    /// A candidate that is right up to and including the first sum that this one gets wrong.
    fn corrected(&self, wrong: &Sum, ticker: &mut Ticker) -> Result<Candidate, Error> {
        let mut expansion = Expansion::new(&self.candidate, self.proved + 1, ticker)?;
        let first_wrong = expansion.single_out(wrong, ticker)?;
        let is_losing = expansion.outcomes(&self.rule, first_wrong, ticker)?;
        reduce(&expansion, &is_losing, ticker)?.ok_or(self.too_hard())
    }

    /// Plambeck and Siegel's periodicity theorem asks for the same run of equal elements as normal
    /// play does of nimbers, and for the same reason: each later heap then has the same options,
    /// as elements, as the heap one period before it.
    fn look_for_period(&mut self, proof: Proof, ticker: &mut Ticker) -> Result<(), Exhausted> {
        // The check is quick, and must not be interrupted, so it is charged afterwards.
        let (elements, unlimited) = (&self.candidate.elements, Budget::new().start());
        (self.candidate.period, self.next_check) =
            proof.check(elements, &mut unlimited.ticker())?;
        if self.candidate.period.is_some() {
            self.verifier = Verifier::default();
        }
        charge(ticker, 4 * self.proved as usize)
    }

    /// Gives back what was charged for lists that are gone.
    fn recharge(&self, meter: &Meter) -> Result<(), Exhausted> {
        meter.release(meter.memory());
        meter.reserve(self.bytes())
    }

    fn too_hard(&self) -> Error {
        Error::QuotientNotFound(self.reach())
    }
}
