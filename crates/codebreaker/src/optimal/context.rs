//! The state of one thread of a search.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use perfectplay_core::{Exhausted, Ticker};

use super::answers::{AnswerTable, Guess, Secret};
use super::floor::MaxBranching;
use super::guess_bounds::GuessBounds;
use super::node::Node;
use super::problem::Problem;
use super::split::{Split, Splitter};
use crate::allowed::Allowed;
use crate::lanes::SCORES_PER_CHECK;
use crate::rules::Digits;
use crate::symmetry::Symmetry;

/// After more guesses than this, a reordering of positions rarely survives.
const LONGEST_REORDERED_HISTORY: usize = 3;

/// What a thread does with one place in a list.
pub(super) type Work<'w, R> = &'w (dyn Fn(&mut Search, usize) -> Result<R, Exhausted> + Sync);

pub(super) struct Search<'a> {
    pub problem: &'a Problem<'a>,
    pub table: &'a AnswerTable,
    /// The guesses that led to the current set.
    pub history: Vec<Digits>,
    pub ticker: Ticker<'a>,
    pub splitter: Splitter<'a>,
    /// Buffers that no level of the recursion is using.
    spare_bounds: Vec<GuessBounds<'a>>,
    pub spare_splits: Vec<Split>,
}

impl<'a> Search<'a> {
    pub fn new(problem: &'a Problem<'a>) -> Self {
        Self {
            problem,
            table: &problem.table,
            history: problem.task.start.history.clone(),
            ticker: problem.meter.ticker().with_batch(SCORES_PER_CHECK),
            splitter: Splitter::new(&problem.table),
            spare_bounds: Vec::new(),
            spare_splits: Vec::new(),
        }
    }

    /// Threads take the places up to `count` in order, each with its own search of this position.
    pub fn share(&self, count: usize, work: Work<()>) -> Result<(), Exhausted> {
        let (problem, history, next) = (self.problem, &self.history, AtomicUsize::new(0));
        problem.task.workers.try_each(|| {
            let mut search = Self::new(problem);
            search.history.clone_from(history);
            while let Some(place) = Some(next.fetch_add(1, Relaxed)).filter(|&at| at < count) {
                work(&mut search, place)?;
            }
            Ok(())
        })
    }

    /// The parts that a guess makes, each bounded by its size.
    #[inline]
    pub fn split(&mut self, node: Node, branching: MaxBranching, guess: Guess) -> Split {
        let mut split = self.spare_splits.pop().unwrap_or_default();
        self.splitter.split(node, branching, guess, &mut split);
        split
    }

    /// Whether this set's guesses can be bounded in vector lanes. If not, each is measured.
    pub fn can_bound_in_lanes(&self, node: Node) -> bool {
        node.allowed != Allowed::Candidates && GuessBounds::can_count(self.table, node.set)
    }

    /// Lends `work` a buffer of bounds, which it may keep while it searches deeper.
    pub fn with_guess_bounds<R>(
        &mut self,
        work: impl FnOnce(&mut Self, &mut GuessBounds<'a>) -> R,
    ) -> R {
        let spare = self.spare_bounds.pop();
        let mut bounds = spare.unwrap_or_else(|| GuessBounds::new(self.table));
        let result = work(self, &mut bounds);
        self.spare_bounds.push(bounds);
        result
    }

    pub fn symmetry(&self, set: &[Secret]) -> Symmetry {
        let codes = set.iter().map(|&secret| self.table.code(secret));
        if self.history.len() <= LONGEST_REORDERED_HISTORY {
            self.problem.symmetries.of(&self.history, codes)
        } else {
            self.problem.symmetries.of_symbols(&self.history, codes)
        }
    }
}
