//! A policy's best guesses in one position, found quickly whatever the size of the game.

use fastrand::Rng;
use perfectplay_core::{Exhausted, Meter};
use perfectplay_support::memory;

use super::scan::Scan;
use super::{Advice, Planner, Policy, Shortlist, sample};
use crate::allowed::Allowed;
use crate::lanes::Columns;
use crate::rules::Digits;
use crate::{Error, Scoring, Sieve, Solver};

/// The most candidates, and the most guesses, that are listed for a full scan.
const MOST_LISTED: u64 = 1 << 20;

/// One call for the best guesses of a position that has candidates.
pub(crate) struct BestGuesses<'a> {
    pub solver: &'a Solver,
    pub sieve: &'a Sieve,
    pub count: usize,
    pub meter: &'a Meter,
}

impl BestGuesses<'_> {
    pub fn find(&self) -> Result<Vec<Advice>, Error> {
        let (sieve, game, meter) = (self.sieve, self.sieve.game(), self.meter);
        let policy = self.solver.policy(game);
        Shortlist::charge(game, self.count, meter)?;
        if matches!(policy, Policy::First) {
            let count = sieve.count().min(self.count as u64);
            return self.figures(&sieve.select(0..count, meter)?, None, false);
        }
        if sieve.count() <= MOST_LISTED {
            match self.among_listed(policy) {
                // A sample needs far less memory.
                Err(Error::Exhausted(Exhausted::Memory(_))) if sieve.count() > sample::SIZE => {}
                found => return found,
            }
        }
        let planner = Planner::new(game, policy, sample::SIZE as usize, meter)?;
        self.figures(&self.best_of_sample(&planner)?, None, true)
    }

    /// The best guesses, with every candidate held in memory.
    fn among_listed(&self, policy: &Policy) -> Result<Vec<Advice>, Error> {
        let (sieve, game, meter) = (self.sieve, self.sieve.game(), self.meter);
        let planner = Planner::new(game, policy, sieve.count() as usize, meter)?;
        let position = self.solver.position(sieve, meter)?;
        // Counts are tallied in vector lanes, and marks one by one.
        let most_scores = match game.scoring() {
            Scoring::Counts => 1 << 30,
            Scoring::Marks => 3 << 25,
        };
        let limit = MOST_LISTED.min(most_scores / sieve.count());
        let (best, is_sampled) = match planner.best(&position, self.count, limit) {
            Err(Error::Limit { .. }) => (self.best_of_sample(&planner)?, true),
            best => (best?, false),
        };
        let candidates = Columns::try_new(game.length(), &position.candidates)?;
        self.figures(&best, Some(&candidates), is_sampled)
    }

    fn figures(
        &self,
        guesses: &[Digits],
        candidates: Option<&Columns>,
        is_sampled: bool,
    ) -> Result<Vec<Advice>, Error> {
        let (game, mut figures) = (self.sieve.game(), memory::with_capacity(guesses.len())?);
        for guess in guesses.iter().take(self.count) {
            self.meter.check()?;
            let mut advice = match candidates {
                Some(candidates) => Advice::among(game, guess, candidates),
                None => Advice::of(self.sieve, &game.code(guess), self.meter)?,
            };
            advice.is_sampled = is_sampled;
            figures.push(advice);
        }
        Ok(figures)
    }

    fn best_of_sample(&self, planner: &Planner) -> Result<Vec<Digits>, Error> {
        let (game, meter) = (self.sieve.game(), &planner.meter);
        let rng = &mut Rng::with_seed(self.solver.seed);
        let ranks = sample::ranks(self.sieve.count(), rng);
        let secrets = self.sieve.select(ranks, meter)?;
        let mut scan = Scan::new(&planner.cost, game.scorer(), &secrets, self.count, meter)?;
        scan.offer(&Columns::try_new(game.length(), &secrets)?)?;
        let allowed = self.solver.allowed(self.sieve);
        if allowed != Allowed::Candidates {
            let guesses = Columns::try_new(game.length(), &sample::guesses(game, rng))?;
            scan.offer_allowed(&guesses, allowed)?;
        }
        Ok(scan.into_best().guesses())
    }
}
