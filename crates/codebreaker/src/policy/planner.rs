//! Applies a policy to one position, or to every position that can follow.

use perfectplay_core::Meter;

use super::Policy;
use super::cost::Cost;
use super::pools::{MAX_SCAN_GUESSES, Pools};
use super::scan::Scan;
use crate::lanes::Columns;
use crate::rules::{Digits, Key};
use crate::strategy::{Entry, Outline};
use crate::symmetry::Symmetries;
use crate::workers::Workers;
use crate::{Error, Game};

/// With fewer candidates, scanning a guess costs less than testing it against reorderings.
const FEWEST_TO_REORDER: usize = 128;
/// So many candidates seldom settle a scan, and theirs is wasted if the other guesses are refused.
const FEWEST_TO_LIST_FIRST: usize = 1 << 12;
/// With fewer candidates, a subtree is not worth sharing among threads.
const FEWEST_TO_SHARE: usize = 64;

pub(crate) struct Planner<'a> {
    pub(super) game: &'a Game,
    policy: &'a Policy,
    pub(super) candidates_only: bool,
    pub(super) meter: &'a Meter,
    pub(super) cost: Cost<'a>,
    /// Charged for the scans.
    bytes: usize,
    symmetries: Symmetries,
    pools: Pools<'a>,
}

impl Drop for Planner<'_> {
    fn drop(&mut self) {
        self.meter.release(self.bytes);
    }
}

impl<'a> Planner<'a> {
    /// A planner for positions of up to `candidates` candidates.
    pub fn new(
        game: &'a Game,
        policy: &'a Policy,
        candidates_only: bool,
        candidates: usize,
        meter: &'a Meter,
    ) -> Result<Self, Error> {
        let bytes = candidates * Scan::BYTES_PER_SECRET;
        meter.reserve(bytes)?;
        Ok(Self {
            game,
            policy,
            candidates_only,
            meter,
            bytes,
            cost: Cost::new(policy, candidates),
            symmetries: Symmetries::new(game),
            pools: Pools::new(game, meter),
        })
    }

    /// The policy's guess, unless that means comparing more than `limit` guesses.
    pub(super) fn choose(
        &self,
        history: &[Digits],
        candidates: &[Digits],
        limit: u64,
    ) -> Result<Digits, Error> {
        // With two candidates, every guess that tells something splits them alike.
        if matches!(self.policy, Policy::First) || candidates.len() <= 2 {
            return Ok(candidates[0]);
        }
        let symmetry = match candidates.len() {
            ..FEWEST_TO_REORDER => self.symmetries.of_symbols(history, candidates),
            _ => self.symmetries.of(history, candidates),
        };
        let mut winners = Columns::new(self.game.length(), []);
        for batch in candidates.chunks(1 << 10) {
            let lowest = batch.iter().filter(|code| symmetry.is_lowest(code));
            lowest.for_each(|code| winners.push(code));
            self.meter.spend(0)?;
        }
        Error::check_limit("number of guesses to compare", winners.count(), limit)?;

        if !self.candidates_only && candidates.len() >= FEWEST_TO_LIST_FIRST {
            self.pools.get(&symmetry, limit)?;
        }

        // Candidates go first and only a cheaper guess replaces one, which settles the ties.
        let mut scan = Scan::new(&self.cost, self.game.scorer(), candidates, self.meter);
        scan.offer(&winners)?;
        if !self.candidates_only && !scan.is_settled() {
            scan.offer(&self.pools.get(&symmetry, limit)?.guesses)?;
        }
        Ok(scan.best().unwrap_or(candidates[0]))
    }

    /// The tree that starts with `opener`, or with the policy's guess.
    pub fn outline(
        &self,
        history: &[Digits],
        candidates: Vec<Digits>,
        opener: Option<Digits>,
        workers: Workers,
    ) -> Result<Outline, Error> {
        let mut outline = Vec::new();
        self.extend(&mut outline, history, (0, candidates), opener, workers)?;
        Ok(outline)
    }

    /// Appends the tree of the candidates that gave one answer.
    fn extend(
        &self,
        outline: &mut Outline,
        history: &[Digits],
        (key, candidates): (Key, Vec<Digits>),
        opener: Option<Digits>,
        workers: Workers,
    ) -> Result<(), Error> {
        let guess = match opener {
            Some(guess) => guess,
            None => self.choose(history, &candidates, MAX_SCAN_GUESSES)?,
        };
        let entry = Entry {
            depth: history.len() as u32,
            key,
            guess,
            can_win: candidates.binary_search(&guess).is_ok(),
            branches: 0,
        };
        if candidates == [guess] {
            outline.push(entry);
            return Ok(());
        }
        let parts = self
            .game
            .scorer()
            .split_within(&guess, &candidates, self.meter)?;
        outline.push(Entry {
            branches: parts.len() as u16,
            ..entry
        });
        let is_shared = workers.are_several() && candidates.len() >= FEWEST_TO_SHARE;
        drop(candidates);
        let history = [history, &[guess]].concat();
        if !is_shared {
            return parts
                .into_iter()
                .try_for_each(|part| self.extend(outline, &history, part, None, workers));
        }
        let branches = workers.try_map(parts, |part| {
            let mut branch = Vec::new();
            self.extend(&mut branch, &history, part, None, workers)
                .map(|()| branch)
        })?;
        for branch in branches {
            self.meter.spend(0)?;
            outline.extend(branch);
        }
        Ok(())
    }
}
