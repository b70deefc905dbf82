//! The winning moves on one heap of a sum, in the order that every method keeps.

use std::iter;

use perfectplay_core::Meter;

use crate::closed::lasker;
use crate::moves::{Lazy, Move, Remains};
use crate::rule::{Cut, Kind, Rule};
use crate::table::{Period, Values};
use crate::{Error, Position};

/// Winning moves, any of which may take a search that fails.
pub(crate) type Moves<'a> = Lazy<'a, Result<Move, Error>>;

/// An item for each option that is tried, or for a few of them: the option if it wins.
type Tries<'a> = Lazy<'a, Option<Remains>>;

/// One heap of a sum.
#[derive(Clone, Copy)]
pub(crate) struct Heap<'a> {
    pub(crate) index: usize,
    pub(crate) size: u64,
    pub(crate) rule: &'a Rule,
}

impl Position {
    /// The heaps of a sum. Other games have none.
    pub(crate) fn summands(&self) -> impl Iterator<Item = Heap<'_>> {
        let heaps = iter::zip(self.rules().unwrap_or_default(), self.heaps()).enumerate();
        heaps.map(|(index, (rule, &size))| Heap { index, size, rule })
    }

    /// The heaps of a sum that have a move.
    pub(crate) fn live_heaps(&self) -> impl Iterator<Item = Heap<'_>> {
        (self.summands()).filter(|heap| heap.rule.options(heap.size).next().is_some())
    }
}

impl<'a> Heap<'a> {
    /// The moves that leave a value of `target`.
    pub(crate) fn moves_worth(self, target: u64, values: Values<'a>, meter: Meter) -> Moves<'a> {
        let tries: Tries = match values {
            Values::Range(range) => {
                let options = range.options_worth(self.size, target);
                Box::new(options.map(|left| Some(Remains::new([left]))))
            }
            Values::Lasker => Box::new(lasker::options_worth(self.size, target).map(Some)),
            Values::Table(table) => {
                let worth = |parts: &[u64]| parts.iter().fold(0, |sum, &it| sum ^ table.get(it));
                let wins = move |parts: &[u64]| u64::from(worth(parts)) == target;
                let is_hopeless = move |total| table.rules_out_split(total, target);
                self.tries(wins, values.period(), is_hopeless)
            }
        };
        self.hits(tries, values.get(0) == target, meter)
    }

    /// Tries each option by the heaps that it leaves. Splits are tried only as far as a `period`
    /// makes them differ, and not at all for a total that `is_hopeless`.
    pub(crate) fn tries(
        self,
        wins: impl Fn(&[u64]) -> bool + Copy + 'a,
        period: Option<Period>,
        is_hopeless: impl Fn(u64) -> bool + 'a,
    ) -> Tries<'a> {
        let check = move |remains: Remains| wins(remains.heaps()).then_some(remains);
        let Kind::Octal(octal) = self.rule.kind() else {
            return Box::new(self.rule.options(self.size).map(check));
        };
        Box::new(octal.cuts(self.size).flat_map(move |cut| -> Tries {
            match cut {
                Cut::Leave(left) => Box::new(iter::once(check(Remains::new([left])))),
                Cut::Split { total, .. } if is_hopeless(total) => Box::new(iter::empty()),
                Cut::Split { total, last } => Box::new(splits(total, last, period, wins)),
            }
        }))
    }

    /// The moves that `tries` finds, after the one that empties the heap if `empty_wins`.
    pub(crate) fn hits(self, tries: Tries<'a>, empty_wins: bool, meter: Meter) -> Moves<'a> {
        const TRIES_BETWEEN_CHECKS: u64 = 1024;
        let others = (1..).zip(tries).filter_map(move |(count, hit): (u64, _)| {
            if count % TRIES_BETWEEN_CHECKS == 0
                && let Err(exhausted) = meter.spend(TRIES_BETWEEN_CHECKS)
            {
                return Some(Err(exhausted.into()));
            }
            hit.filter(|remains| !remains.heaps().is_empty()).map(Ok)
        });
        let emptying = empty_wins.then(|| self.emptying()).flatten();
        let options = emptying.map(Ok).into_iter().chain(others);
        Box::new(options.map(move |remains| remains.map(|it| Move::new(self.index, it))))
    }

    /// The option that leaves nothing, if it is legal.
    pub(crate) fn emptying(self) -> Option<Remains> {
        Some(Remains::default()).filter(|nothing| self.rule.allows(self.size, nothing))
    }
}

/// Tries the splits of `total` with a smaller part up to `last`, until a whole period has missed.
fn splits(
    total: u64,
    last: u64,
    period: Option<Period>,
    wins: impl Fn(&[u64]) -> bool,
) -> impl Iterator<Item = Option<Remains>> {
    const MISSES_PER_ITEM: usize = 8;
    let (start, period) = period.map_or((0, u64::MAX), |it| (it.preperiod(), it.length()));
    let mut give_up_after = period.saturating_add(start);
    let mut part = 0;
    iter::from_fn(move || {
        for _ in 0..MISSES_PER_ITEM {
            part += 1;
            if part > last.min(give_up_after) {
                return None;
            }
            if wins(&[part, total - part]) {
                give_up_after = give_up_after.max(period.saturating_add(part));
                return Some(Some(Remains::new([part, total - part])));
            }
        }
        Some(None)
    })
}
