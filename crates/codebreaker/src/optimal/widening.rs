//! Better and better trees for a game that is too large to prove.
//!
//! With an *effort* of 1, each position takes the guess with the best [estimate](super::estimates).
//! With an effort of 16, its 16 best guesses hold a tournament: each gets a tree of effort 1, the
//! best four get one of effort 4, and the winner one of effort 16. Trees are only compared at equal
//! effort, and the work grows little faster than the effort, where trying 16 guesses at every level
//! would multiply it by 16 for each. A small part soon meets its lower bound, and is then exact.
//!
//! The openers hold such a tournament too, but it has no end: each round doubles the effort, and
//! the runner-up stays in for as long as it trails by no more than the last round gained it.

use perfectplay_core::Meter;
use perfectplay_support::sort_by_number;

use super::estimates;
use super::task::Task;
use crate::policy::{Planner, Position};
use crate::rules::{Digits, Key};
use crate::strategy::Tree;
use crate::workers::Workers;
use crate::{Error, MAX_SCAN_GUESSES};

const OPENERS: usize = 8;
/// Each stage of a tournament has this many times the effort, and as many times fewer guesses.
const STAGE_RATIO: usize = 4;
/// Only a game that is small enough to prove gets this far.
const MOST_ROUNDS: u32 = 20;
/// With fewer candidates, threads are not worth their cost.
const FEWEST_TO_SHARE: usize = 100;
/// What a guess past the cap costs: more than any tree.
const PAST_CAP: u64 = 1 << 32;

struct Widener<'a> {
    task: &'a Task<'a>,
    planner: Planner<'a>,
}

/// Shows `keep` better and better trees, until `meter` runs out. `known` is the total of a tree so far.
pub(super) fn widen(
    task: &Task,
    meter: &Meter,
    known: Option<u64>,
    keep: &mut dyn FnMut(&Tree),
) -> Result<(), Error> {
    let (game, size) = (task.sieve.game(), task.start.candidates.len());
    // A tree for each opener and two under way.
    meter.reserve(size * (OPENERS + 2) * Tree::BYTES_PER_SECRET)?;
    let planner = estimates::planner(game, size, known, meter)?;
    let widener = Widener { task, planner };
    let start = &task.start;
    let openers = match task.opener() {
        Some(opener) => vec![opener],
        None => widener.shortlist(start, OPENERS)?,
    };
    // Each opener's tree, and how far it may trail the leader and stay in.
    let mut field = Vec::new();
    for opener in openers {
        let tree = widener.tree_of(start, opener, widener.planner.split(start, opener)?, 1)?;
        keep(&tree);
        field.push((tree.total() / 200, tree));
    }
    for round in 1..=MOST_ROUNDS {
        sort_by_number(&mut field, |(_, tree)| widener.cost(start, tree));
        field.truncate(field.len().div_ceil(2).max(2));
        let leader = widener.cost(start, &field[0].1);
        field.retain(|(margin, tree)| widener.cost(start, tree) <= leader + margin);
        for (margin, tree) in &mut field {
            let before = widener.cost(start, tree);
            let outcome = widener.improve_branches(start, tree, 1 << round);
            *margin = before - widener.cost(start, tree);
            keep(tree);
            outcome?;
        }
    }
    Ok(())
}

impl Widener<'_> {
    /// A tree's total, and a heavy price for each guess past the cap.
    fn cost(&self, position: &Position, tree: &Tree) -> u64 {
        let made = position.history.len() - self.task.start.history.len();
        let left = self.task.max_guesses.saturating_sub(made as u32);
        tree.total() + tree.guesses_after(left) * PAST_CAP
    }

    /// Replaces each branch as soon as a better one is ready, so a round that is cut short counts.
    fn improve_branches(
        &self,
        position: &Position,
        tree: &mut Tree,
        effort: usize,
    ) -> Result<(), Error> {
        let parts = self.planner.split(position, tree.guess)?;
        let parts = parts.into_iter().zip(&mut tree.branches).collect();
        let workers = self.task.workers;
        let improved = workers.try_map(parts, |((_, part), (_, branch))| {
            let better = self.best_tree(&part, effort)?;
            if self.cost(&part, &better) < self.cost(&part, branch) {
                *branch = better;
            }
            Ok(())
        });
        improved.map(drop)
    }

    /// The best tree of a tournament among the `effort` best guesses.
    fn best_tree(&self, position: &Position, effort: usize) -> Result<Tree, Error> {
        if let [only] = position.candidates[..] {
            return Ok(Tree::leaf(only));
        }
        let mut field = self.shortlist(position, effort)?;
        let (mut best, mut least, mut stage) = (None, u64::MAX, 1);
        loop {
            stage = if field.len() == 1 { effort } else { stage };
            let mut results = Vec::new();
            for guess in field {
                let parts = self.planner.split(position, guess)?;
                let floors = parts.iter().map(|(_, part)| 2 * part.candidates.len() - 1);
                if ((position.candidates.len() + floors.sum::<usize>()) as u64) < least {
                    let tree = self.tree_of(position, guess, parts, stage)?;
                    let cost = self.cost(position, &tree);
                    results.push((cost, guess));
                    if cost < least {
                        (best, least) = (Some(tree), cost);
                    }
                }
            }
            if stage == effort || results.is_empty() {
                return Ok(best.expect("a candidate always tells something"));
            }
            stage = effort.min(stage * STAGE_RATIO);
            sort_by_number(&mut results, |&(cost, _)| cost);
            results.truncate(effort / stage);
            field = results.into_iter().map(|(_, guess)| guess).collect();
        }
    }

    fn tree_of(
        &self,
        position: &Position,
        guess: Digits,
        parts: Vec<(Key, Position)>,
        effort: usize,
    ) -> Result<Tree, Error> {
        let workers = match position.candidates.len() {
            ..FEWEST_TO_SHARE => Workers::ONE,
            _ => self.task.workers,
        };
        let branch = |(key, part)| self.best_tree(&part, effort).map(|tree| (key, tree));
        let can_win = position.candidates.binary_search(&guess).is_ok();
        Ok(Tree::new(guess, can_win, workers.try_map(parts, branch)?))
    }

    /// Up to `count` guesses, the likeliest first, or one that is known to be best.
    fn shortlist(&self, position: &Position, count: usize) -> Result<Vec<Digits>, Error> {
        if position.candidates.len() <= 2 {
            return Ok(vec![position.candidates[0]]);
        }
        let (best, _) = self.planner.scan(position, count, MAX_SCAN_GUESSES)?;
        Ok(best.guesses())
    }
}
