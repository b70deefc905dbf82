//! Enlarging a candidate until it can put a wrong sum right.
//!
//! An element takes the outcome of its first sum. So the wrong sum must come first in its element,
//! and while an earlier sum shares that, the monoid also counts the largest heap in which the two
//! differ. If 5+5+2 is wrong and shares its element with 3, say, the heaps of 5 are counted as
//! 0, 1, 2, 1, 2, ... and each element becomes a pair of an old one and such a count.

use std::iter;

use perfectplay_core::{Exhausted, Ticker};
use perfectplay_support::memory::filled;

use super::candidate::{Candidate, Id, Step, Sum, first_sum, generators};
use super::charge;
use crate::{Error, Rule};

/// Counts the heaps of one size from 0 to `states - 1`, and then repeats the last `period` counts.
struct Counter {
    heap: u32,
    states: u32,
    period: u32,
}

impl Counter {
    /// A counter that just reaches `copies`. Sums with one copy more are then taken to play like
    /// sums with fewer, which are right already. A longer counter would give them outcomes of
    /// their own, and correcting those can go on for ever.
    fn up_to(heap: u32, copies: u32) -> Self {
        // Powers nearly always repeat with period 1 or 2. When that keeps failing, 12 also allows
        // for 3, 4 and 6.
        let period = if copies < 12 { 2 } else { 12 };
        let states = copies + 1;
        Self {
            heap,
            states,
            period,
        }
    }
}

/// An element of the candidate, and the counters' states as the digits of a number.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Pair {
    element: Id,
    counts: u32,
}

/// The monoid of the pairs that sums of the first `heaps` heaps have.
pub(super) struct Expansion<'a> {
    candidate: &'a Candidate,
    heaps: u32,
    counters: Vec<Counter>,
    /// In the order of their first sums.
    pairs: Vec<Pair>,
    pub(super) steps: Vec<Step>,
    /// Where each possible pair stands in that order.
    indexes: Vec<u32>,
}

const ABSENT: u32 = u32::MAX;

impl<'a> Expansion<'a> {
    /// The part of the candidate that its first `heaps` heaps generate.
    pub(super) fn new(
        candidate: &'a Candidate,
        heaps: u32,
        ticker: &mut Ticker,
    ) -> Result<Self, Exhausted> {
        let mut expansion = Self {
            candidate,
            heaps,
            counters: Vec::new(),
            pairs: Vec::new(),
            steps: Vec::new(),
            indexes: Vec::new(),
        };
        expansion.list_pairs(ticker)?;
        Ok(expansion)
    }

    /// Adds counters until this sum is the first of its element, and returns that element.
    pub(super) fn single_out(
        &mut self,
        sum: &Sum,
        ticker: &mut Ticker,
    ) -> Result<usize, Exhausted> {
        loop {
            let index = self.index(self.pair_of(sum.iter().copied()));
            let earlier = first_sum(&self.steps, index);
            let shared = iter::zip(sum, &earlier).take_while(|(a, b)| a == b).count();
            let Some(&heap) = sum.get(shared) else {
                return Ok(index);
            };
            let copies = sum.iter().filter(|&&other| other == heap).count() as u32;
            self.counters.push(Counter::up_to(heap, copies));
            self.list_pairs(ticker)?;
        }
    }

    /// Whether each element is losing. Those before `first_wrong` keep the candidate's outcome, and
    /// each later one is losing unless its first sum has a move to a losing element.
    pub(super) fn outcomes(
        &self,
        rule: &Rule,
        first_wrong: usize,
        ticker: &mut Ticker,
    ) -> Result<Vec<bool>, Error> {
        let mut is_losing = filled(false, self.pairs.len(), ticker.meter())?;
        for (losing, pair) in iter::zip(&mut is_losing, &self.pairs).take(first_wrong) {
            *losing = self.candidate.is_losing(pair.element);
        }
        if first_wrong >= self.pairs.len() {
            return Ok(is_losing);
        }
        let generators: Vec<_> = generators(&self.steps).collect();
        let of_heap = |&heap| self.options(rule, heap, ticker);
        let options: Vec<_> = generators.iter().map(of_heap).collect::<Result<_, _>>()?;
        for index in first_wrong..self.pairs.len() {
            ticker.tick()?;
            let (mut rest, mut larger, mut wins) = (index, Pair::default(), false);
            while rest != 0 && !wins {
                let heap = self.steps[rest].heap;
                rest = self.steps[rest].rest as usize;
                // Of equal heaps, only the last is tried.
                if self.steps[rest].heap != heap {
                    let others = self.product(larger, self.pairs[rest]);
                    let options = &options[generators.partition_point(|&other| other < heap)];
                    let after = |&option| self.index(self.product(others, option));
                    wins = options.iter().any(|option| is_losing[after(option)]);
                }
                larger = self.product(larger, self.pair(heap));
            }
            is_losing[index] = !wins;
        }
        Ok(is_losing)
    }

    /// The element of each heap.
    pub(super) fn heap_elements(&self) -> impl ExactSizeIterator<Item = usize> {
        (0..self.heaps).map(|heap| self.index(self.pair(heap)))
    }

    /// The product of a heap's element with any other.
    pub(super) fn times(&self, heap: u32) -> impl Fn(usize) -> usize {
        let pair = self.pair(heap);
        move |index| self.index(self.product(self.pairs[index], pair))
    }

    /// Lists the pairs by their first sums: for each heap in turn, it adds that heap to every sum
    /// so far, and again to those that were new.
    fn list_pairs(&mut self, ticker: &mut Ticker) -> Result<(), Exhausted> {
        let meter = ticker.meter();
        let mut states = self.counters.iter().map(|counter| counter.states);
        let possible = states.try_fold(self.candidate.order() as u32, u32::checked_mul);
        let possible = possible.ok_or(Exhausted::Memory(meter.budget().memory()))? as usize;
        self.indexes.clear();
        meter.grow(&mut self.indexes, possible)?;
        self.indexes.resize(possible, ABSENT);
        self.pairs.clear();
        self.steps.clear();
        self.add_if_new(Pair::default(), Step::default(), ticker)?;
        for heap in 0..self.heaps {
            let pair = self.pair(heap);
            if self.indexes[self.slot(pair)] != ABSENT {
                continue;
            }
            let mut rest = 0;
            while let Some(&smaller) = self.pairs.get(rest as usize) {
                ticker.add((rest % 32 == 0).into())?;
                self.add_if_new(self.product(smaller, pair), Step { heap, rest }, ticker)?;
                rest += 1;
            }
        }
        charge(ticker, self.heaps as usize + possible / 8)
    }

    #[inline]
    fn add_if_new(&mut self, pair: Pair, step: Step, ticker: &Ticker) -> Result<(), Exhausted> {
        let slot = self.slot(pair);
        if self.indexes[slot] == ABSENT {
            ticker.meter().grow(&mut self.pairs, 1)?;
            ticker.meter().grow(&mut self.steps, 1)?;
            self.indexes[slot] = self.pairs.len() as u32;
            self.pairs.push(pair);
            self.steps.push(step);
        }
        Ok(())
    }

    /// The distinct pairs of a heap's options.
    fn options(&self, rule: &Rule, heap: u32, ticker: &mut Ticker) -> Result<Vec<Pair>, Error> {
        let mut options = Vec::new();
        for remains in rule.checked_options(heap.into()) {
            ticker.add((options.len() % 8 == 0).into())?;
            ticker.meter().grow(&mut options, 1)?;
            options.push(self.pair_of(remains?.heaps().iter().map(|&part| part as u32)));
        }
        options.sort_unstable();
        options.dedup();
        Ok(options)
    }

    #[inline]
    fn pair(&self, heap: u32) -> Pair {
        let digits = self.counters.iter().rev();
        Pair {
            element: self.candidate.elements[heap as usize],
            counts: digits.fold(0, |counts, counter| {
                counts * counter.states + u32::from(counter.heap == heap)
            }),
        }
    }

    fn pair_of(&self, heaps: impl Iterator<Item = u32>) -> Pair {
        let pairs = heaps.map(|heap| self.pair(heap));
        pairs.fold(Pair::default(), |sum, pair| self.product(sum, pair))
    }

    /// It is quickest when `b` is the same from call to call, and counts nothing.
    #[inline]
    fn product(&self, a: Pair, b: Pair) -> Pair {
        Pair {
            element: self.candidate.product(b.element, a.element),
            counts: match b.counts {
                0 => a.counts,
                _ => self.add_counts(a.counts, b.counts),
            },
        }
    }

    fn add_counts(&self, mut a: u32, mut b: u32) -> u32 {
        let (mut counts, mut place) = (0, 1);
        for &Counter { states, period, .. } in &self.counters {
            let count = a % states + b % states;
            let excess = (count + 1).saturating_sub(states).next_multiple_of(period);
            counts += (count - excess) * place;
            (a, b, place) = (a / states, b / states, place * states);
        }
        counts
    }

    #[inline]
    fn slot(&self, pair: Pair) -> usize {
        pair.counts as usize * self.candidate.order() + usize::from(pair.element)
    }

    #[inline]
    fn index(&self, pair: Pair) -> usize {
        self.indexes[self.slot(pair)] as usize
    }
}
