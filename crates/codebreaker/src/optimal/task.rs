//! One call of the optimal search, from a first tree to the proof.

use perfectplay_core::{Budget, Exhausted, Meter};

use super::Optimum;
use super::context::Search;
use super::floor::{IMPOSSIBLE, MaxBranching, Total};
use super::problem::Problem;
use super::widening::widen;
use crate::policy::{Planner, Position};
use crate::rules::Digits;
use crate::strategy::Tree;
use crate::workers::Workers;
use crate::{Code, Error, Policy, Sieve, Strategy};

/// Up to this many candidates times symbols, a first tree is so quick that no budget refuses it.
const MOST_UNMETERED: usize = 1 << 18;
/// The share of a limit on time or nodes after which a proof gives way to widening.
const PERCENT_TO_PROVE: u8 = 75;
/// With no such limit, widening does this many times the work that the first trees took.
const WIDENING_BY_DEFAULT: u64 = 18;

pub(crate) struct Task<'a> {
    pub sieve: &'a Sieve,
    pub start: Position,
    /// The first guess, if it is given.
    pub opener: Option<(Code, Digits)>,
    /// The search starts from the best tree of these.
    pub policies: &'a [Policy],
    pub max_guesses: u32,
    pub meter: &'a Meter,
    pub workers: Workers,
}

/// The best tree within the cap so far, and the best lower bound.
struct BestSoFar {
    tree: Option<Tree>,
    floor: Total,
}

impl BestSoFar {
    /// Keeps a tree if it is within the cap and the best so far.
    fn offer(&mut self, tree: Tree, task: &Task) {
        let total = tree.total();
        if tree.worst() <= task.max_guesses
            && self.tree.as_ref().is_none_or(|old| total < old.total())
        {
            self.tree = Some(tree);
            task.meter.report_bounds(self.floor.into()..=total as i64);
        }
    }
}

impl Task<'_> {
    /// Spends the whole budget on the proof.
    pub fn run(&self) -> Result<Optimum, Error> {
        self.optimum(&|best| self.prove(self.meter, best))
    }

    /// The same, but if the proof is out of reach, the rest of the budget goes to a better tree.
    pub(super) fn run_or_widen(&self) -> Result<Optimum, Error> {
        self.optimum(&|best| self.prove_or_widen(best))
    }

    fn prove_or_widen(&self, best: &mut BestSoFar) -> Result<(), Error> {
        let (meter, budget) = (self.meter, self.meter.budget());
        let by_default = meter.nodes().saturating_mul(WIDENING_BY_DEFAULT);
        let percent = best.tree.as_ref().map_or(100, |_| PERCENT_TO_PROVE);
        let outcome = self.prove(&meter.stage(percent).start(), best);
        let cause = match outcome.as_ref().err().and_then(Error::exhausted) {
            None | Some(Exhausted::Cancelled | Exhausted::SystemMemory) => return outcome,
            Some(cause) => meter.whole_limit(cause),
        };
        let rest = match (budget.nodes(), budget.time()) {
            (None, None) => meter.stage(100).with_nodes(by_default),
            _ => meter.stage(100),
        };
        let known = best.tree.as_ref().map(Tree::total);
        let mut keep = |tree: &Tree| best.offer(tree.clone(), self);
        match widen(self, &rest.start(), known, &mut keep) {
            Err(cancelled @ Error::Exhausted(Exhausted::Cancelled)) => Err(cancelled),
            _ => Err(cause.into()),
        }
    }

    /// Takes the policies' trees, and lets `improve` work on the best unless it meets the floor.
    fn optimum(
        &self,
        improve: &dyn Fn(&mut BestSoFar) -> Result<(), Error>,
    ) -> Result<Optimum, Error> {
        let size = self.start.candidates.len();
        let floor = self.branching().floor(size, self.max_guesses);
        if floor == IMPOSSIBLE {
            return Err(Error::ImpossibleCap(self.max_guesses));
        }
        let mut best = BestSoFar { tree: None, floor };
        let mut outcome = self.try_policies(&mut best);
        if outcome.is_ok() && best.tree.as_ref().map(Tree::total) != Some(floor.into()) {
            outcome = improve(&mut best);
        }
        let (tree, exhausted) = match (best.tree, outcome) {
            (Some(tree), Ok(())) => (tree, None),
            (Some(tree), Err(Error::Exhausted(cause))) => (tree, Some(cause)),
            (None, Ok(())) => return Err(Error::ImpossibleCap(self.max_guesses)),
            (_, Err(error)) => return Err(error),
        };
        let strategy = Strategy::new(self.sieve, &tree, self.opener.map(|(code, _)| code))?;
        Ok(Optimum::new(strategy, best.floor.into(), exhausted))
    }

    pub(super) fn opener(&self) -> Option<Digits> {
        self.opener.map(|(_, digits)| digits)
    }

    /// What the number of different answers allows.
    pub(super) fn branching(&self) -> MaxBranching {
        let answers = self.sieve.game().scorer().most_answers();
        MaxBranching::of_parts(answers.min(self.start.candidates.len()))
    }

    fn prove(&self, meter: &Meter, best: &mut BestSoFar) -> Result<(), Error> {
        let problem = &Problem::new(self, meter)?;
        let (root, mut search) = (problem.root(), Search::new(problem));
        if best.tree.is_none() {
            best.tree = match problem.opener() {
                Some(opener) => search.tree_of(root, opener, &Search::any_tree)?,
                None => search.any_tree(root)?,
            };
        }
        if let Some(tree) = &mut best.tree {
            search.prove(tree, &mut best.floor)?;
        }
        Ok(())
    }

    fn try_policies(&self, best: &mut BestSoFar) -> Result<(), Error> {
        let (game, size) = (self.sieve.game(), self.start.candidates.len());
        let unlimited = Budget::new().start();
        for policy in [&Policy::First].into_iter().chain(self.policies) {
            let meter = match policy {
                Policy::First if size * game.symbols().len() <= MOST_UNMETERED => &unlimited,
                _ => self.meter,
            };
            let planner = Planner::new(game, policy, size, meter)?;
            let tree = planner.tree(self.start.clone(), self.opener(), self.workers)?;
            best.offer(tree, self);
        }
        Ok(())
    }
}
