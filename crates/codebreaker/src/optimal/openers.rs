//! Tries every first guess against the best tree so far.
//!
//! Of equal trees the earliest guess's is kept, so the result does not depend on which thread
//! finishes first.

use std::sync::Mutex;

use perfectplay_core::Exhausted;
use perfectplay_support::lock;

use super::context::Search;
use super::floor::{IMPOSSIBLE, Total};
use super::race::Race;
use crate::strategy::Tree;

/// Once the budget is spent, the guesses still open are split to raise the lower bound, until this
/// many secrets have been sorted into parts.
const MOST_SPLIT_AFTER_STOPPING: usize = 1 << 17;

impl Search<'_> {
    /// Makes `tree` optimal among those that start with the task's opener, or with any guess. If the
    /// budget runs out, the guesses that are not yet ruled out raise the `floor`.
    pub fn prove(&mut self, tree: &mut Tree, floor: &mut Total) -> Result<(), Exhausted> {
        let (root, task) = (self.problem.root(), self.problem.task);
        let (branching, guesses, floors) = if let Some(opener) = self.problem.opener() {
            (task.branching(), vec![opener], vec![*floor])
        } else {
            let choices = self.choices(root, tree.total() as Total)?;
            let list = choices.list.iter();
            let (guesses, floors) = list.map(|it| (it.guess, it.floor.max(*floor))).unzip();
            (choices.branching, guesses, floors)
        };
        let mut race = Race {
            floors,
            best: tree.total() as Total,
            compared: 0,
        };
        race.report_bounds(task.meter);
        let improved = self.improve_branches(root, tree);
        race.best = tree.total() as Total;

        // The tree with its total and the place of its guess. The first tree has none.
        let leader = Mutex::new(((race.best, None), tree));
        let compare = |search: &mut Search, place: usize| {
            let (total, leading) = lock(&leader).0;
            let beta = total + Total::from(Some(place) < leading);
            let Some(tree) = search.tree_below(root, branching, guesses[place], beta)? else {
                return Ok(IMPOSSIBLE);
            };
            let (rival, mut leader) = ((tree.total() as Total, Some(place)), lock(&leader));
            if rival < leader.0 {
                (leader.0, *leader.1) = (rival, tree);
            }
            Ok(rival.0)
        };
        let outcome = improved.and_then(|()| race.run(self, &compare));

        let all = race.floors.iter_mut().zip(&guesses);
        let open = all.filter(|(floor, _)| **floor < IMPOSSIBLE);
        for (floor, &guess) in open.take(MOST_SPLIT_AFTER_STOPPING / root.set.len()) {
            let mut split = self.split(root, branching, guess);
            split.raise(root, &mut |child| self.recall(child).total);
            *floor = split.sum().max(*floor);
        }
        *floor = race.floor();
        outcome
    }
}
