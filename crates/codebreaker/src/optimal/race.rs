//! Compares the first guesses, and reports the progress.
//!
//! Most are ruled out too quickly to be shared, so each thread takes guesses of its own.

use std::sync::Mutex;

use perfectplay_core::{Exhausted, Meter};
use perfectplay_support::lock;

use super::context::{Search, Work};
use super::floor::{IMPOSSIBLE, Total};

/// Finding the lower bound takes a pass over the guesses, so it is reported this often at most.
const REPORTS: usize = 256;

pub(super) struct Race {
    /// A lower bound for each guess, which is [`IMPOSSIBLE`] once it has been compared.
    pub floors: Vec<Total>,
    /// The least total so far.
    pub best: Total,
    pub compared: usize,
}

impl Race {
    /// Gives `compare` the place of each guess. It returns the guess's total, or if that is too high
    /// to matter, anything that is no less than the best.
    pub fn run(&mut self, search: &Search, compare: Work<Total>) -> Result<(), Exhausted> {
        let (count, meter) = (self.floors.len(), search.problem.task.meter);
        let race = Mutex::new(self);
        search.share(count, &|search, place| {
            let total = compare(search, place)?;
            let mut race = lock(&race);
            race.floors[place] = IMPOSSIBLE;
            race.compared += 1;
            meter.report_steps(race.compared as u64, count as u64);
            let is_due = (count - race.compared).is_multiple_of(count.div_ceil(REPORTS));
            if total < race.best || is_due {
                race.best = race.best.min(total);
                race.report_bounds(meter);
            }
            Ok(())
        })
    }

    /// A total that no guess beats.
    pub fn floor(&self) -> Total {
        self.floors.iter().copied().fold(self.best, Total::min)
    }

    pub fn report_bounds(&self, meter: &Meter) {
        if self.best < IMPOSSIBLE {
            meter.report_bounds(self.floor().into()..=self.best.into());
        }
    }
}
