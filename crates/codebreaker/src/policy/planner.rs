//! Applies a policy to one position, or to every position that can follow.

use perfectplay_core::Meter;

use super::cost::Cost;
use super::guess_lists::{GuessLists, MAX_SCAN_GUESSES, check_scan_size};
use super::scan::Scan;
use super::{Policy, Shortlist};
use crate::allowed::Allowed;
use crate::lanes::Columns;
use crate::rules::{Digits, Key};
use crate::strategy::Tree;
use crate::symmetry::{Symmetries, Symmetry};
use crate::workers::Workers;
use crate::{Error, Game};

/// With fewer candidates, scanning a guess costs less than testing it against reorderings.
const FEWEST_TO_REORDER: usize = 100;
/// From this many candidates, the other guesses are listed first: they will be needed, and if they
/// are past the limit, no scan is wasted.
const FEWEST_TO_LIST_FIRST: usize = 1 << 12;
/// With fewer candidates, a subtree is not worth sharing among threads.
const FEWEST_TO_SHARE: usize = 64;

/// The candidates that are left, the guesses that led to them, and what may be guessed next.
#[derive(Clone)]
pub(crate) struct Position {
    pub candidates: Vec<Digits>,
    pub history: Vec<Digits>,
    pub allowed: Allowed,
}

pub(crate) struct Planner<'a> {
    game: &'a Game,
    policy: &'a Policy,
    /// Gives back the planner's memory when it is dropped.
    pub(super) meter: Meter,
    pub(super) cost: Cost<'a>,
    symmetries: Symmetries,
    lists: GuessLists<'a>,
}

impl<'a> Planner<'a> {
    /// A planner for positions of up to `candidates` candidates.
    pub fn new(
        game: &'a Game,
        policy: &'a Policy,
        candidates: usize,
        meter: &Meter,
    ) -> Result<Self, Error> {
        let meter = meter.stage(100).start();
        if !matches!(policy, Policy::First) {
            let listed = game.length();
            meter.reserve(candidates * (listed + Scan::bytes_per_secret(game.scorer())))?;
        }
        Ok(Self {
            game,
            policy,
            cost: Cost::new(policy, candidates, &meter)?,
            meter,
            symmetries: Symmetries::new(game),
            lists: GuessLists::new(game),
        })
    }

    /// A planner that charges `weights[size]` for each part, as entropy does, and `miss` for a guess
    /// that cannot win. A part of two costs about as much as a miss: both take one more guess.
    pub fn weighted(
        game: &'a Game,
        weights: Vec<u64>,
        miss: u64,
        meter: &Meter,
    ) -> Result<Self, Error> {
        let mut planner = Self::new(game, &Policy::Entropy, weights.len() - 1, meter)?;
        (planner.cost.weights, planner.cost.miss) = (weights, miss);
        Ok(planner)
    }

    /// The policy's best guesses, `count` or more if there are so many.
    /// It refuses to compare more than `limit`.
    pub fn best(&self, at: &Position, count: usize, limit: u64) -> Result<Vec<Digits>, Error> {
        // One or two candidates are the best guesses themselves.
        if at.candidates.len() == 1 || (at.candidates.len() == 2 && count <= 2) {
            return Ok(at.candidates.clone());
        }
        let (mut best, symmetry) = self.scan(at, count, limit)?;
        if count > 1 {
            // A guess ranks no higher than the lowest of its class, so no class is missing.
            for lowest in best.iter().collect::<Vec<_>>() {
                best.insert_class(lowest, &symmetry, &self.meter)?;
            }
        }
        Ok(best.guesses())
    }

    /// The lowest guesses of the best `count` classes, and the symmetry that makes the classes.
    pub fn scan(
        &self,
        at: &Position,
        count: usize,
        limit: u64,
    ) -> Result<(Shortlist, Symmetry), Error> {
        let (candidates, history, allowed) = (&at.candidates, &at.history, at.allowed);
        let symmetry = match candidates.len() {
            ..FEWEST_TO_REORDER => self.symmetries.of_symbols(history, candidates),
            _ => self.symmetries.of(history, candidates),
        };
        let mut lowest_candidates = Columns::new(self.game.length(), []);
        for batch in candidates.chunks(1 << 10) {
            lowest_candidates.reserve(batch.len())?;
            let lowest = batch.iter().filter(|code| symmetry.is_lowest(code));
            lowest.for_each(|code| lowest_candidates.push(code));
            self.meter.check()?;
        }
        check_scan_size(lowest_candidates.count() as u128, limit)?;

        if allowed != Allowed::Candidates && candidates.len() >= FEWEST_TO_LIST_FIRST {
            self.lists.get(&symmetry, limit, &self.meter)?;
        }

        let scorer = self.game.scorer();
        let mut scan = Scan::new(&self.cost, scorer, candidates, count, &self.meter)?;
        scan.offer(&lowest_candidates)?;
        if allowed != Allowed::Candidates && !scan.is_settled() {
            let list = self.lists.get(&symmetry, limit, &self.meter)?;
            scan.offer_allowed(&list.guesses, allowed)?;
        }
        Ok((scan.into_best(), symmetry))
    }

    /// The tree that starts with `opener`, or with the policy's guess.
    pub fn tree(
        &self,
        at: Position,
        opener: Option<Digits>,
        workers: Workers,
    ) -> Result<Tree, Error> {
        let candidates = &at.candidates[..];
        let guess = match opener {
            Some(guess) => guess,
            // With two candidates, every guess that tells something splits them alike.
            None if matches!(self.policy, Policy::First) || candidates.len() <= 2 => candidates[0],
            None => self.best(&at, 1, MAX_SCAN_GUESSES)?[0],
        };
        if candidates == [guess] {
            return Ok(Tree::leaf(guess));
        }
        let can_win = candidates.binary_search(&guess).is_ok();
        let parts = self.split(&at, guess)?;
        let workers = match candidates.len() {
            ..FEWEST_TO_SHARE => Workers::ONE,
            _ => workers,
        };
        drop(at);

        let branch = |(key, part)| self.tree(part, None, workers).map(|tree| (key, tree));
        Ok(Tree::new(guess, can_win, workers.try_map(parts, branch)?))
    }

    /// The position after each answer to `guess` but the winning one.
    pub fn split(&self, at: &Position, guess: Digits) -> Result<Vec<(Key, Position)>, Error> {
        let parts = (self.game.scorer()).split(&guess, &at.candidates, |code| code, &self.meter)?;
        let after = |key, candidates| Position {
            candidates,
            history: [&at.history[..], &[guess]].concat(),
            allowed: at.allowed.after(&guess, key),
        };
        let with_key = |(key, part)| (key, after(key, part));
        Ok(parts.into_iter().map(with_key).collect())
    }
}
