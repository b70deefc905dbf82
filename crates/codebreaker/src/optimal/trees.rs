//! Turns the search's totals into trees.

use perfectplay_core::Exhausted;
use perfectplay_support::sort_by_number;

use super::answers::{Guess, Secret};
use super::context::Search;
use super::floor::{Bound, IMPOSSIBLE, MaxBranching, Total};
use super::node::Node;
use crate::rules::{Digits, Key};
use crate::strategy::Tree;

/// A tree, or `None` if there is none that is good enough.
type Found = Result<Option<Tree>, Exhausted>;

impl Search<'_> {
    /// Makes the branches of `tree` optimal from the leaves up. So it is a whole strategy whenever
    /// the budget runs out, and each search starts from a total that is hard to beat.
    pub fn improve_branches(&mut self, node: Node, tree: &mut Tree) -> Result<(), Exhausted> {
        let guess = tree.guess;
        let sets = self.parts(node.set, &guess)?.into_iter();
        let mut parts: Vec<_> = sets.zip(&mut tree.branches).collect();
        sort_by_number(&mut parts, |((_, set), _)| set.len() as u64);
        self.history.push(guess);
        let improved = parts.into_iter().try_for_each(|((key, set), (_, branch))| {
            self.improve(node.child(&guess, key, &set), branch)
        });
        self.history.pop();
        improved
    }

    fn improve(&mut self, node: Node, tree: &mut Tree) -> Result<(), Exhausted> {
        if tree.total() == 2 * node.set.len() as u64 - 1 {
            return Ok(());
        }
        self.improve_branches(node, tree)?;
        let known = tree.total() as Total;
        let total = self.solve(node, known)?.total.min(known);
        self.remember(node, Bound::exactly(total))?;
        if total < known {
            *tree = self.build(node, total)?;
            let reports = self.problem.task.meter;
            if let Some(bounds) = reports.progress().bounds() {
                reports.report_bounds(*bounds.start()..=bounds.end() - i64::from(known - total));
            }
        }
        Ok(())
    }

    /// The best tree that starts with `guess`, if its total is below `beta`.
    pub fn tree_below(
        &mut self,
        node: Node,
        branching: MaxBranching,
        guess: Guess,
        beta: Total,
    ) -> Found {
        if self.try_guess(node, branching, guess, beta)? >= beta {
            return Ok(None);
        }
        self.tree_of(node, guess, &|search, child| {
            let total = search.solve(child, beta)?.total;
            search.build(child, total).map(Some)
        })
    }

    /// A tree with the least total, which is given. The first choice that reaches it is taken.
    fn build(&mut self, node: Node, total: Total) -> Result<Tree, Exhausted> {
        if node.set.len() <= 2 {
            return Ok(self.tree_of_pair(node.set));
        }
        let choices = self.choices(node, total + 1)?;
        for choice in choices.list {
            if let Some(tree) = self.tree_below(node, choices.branching, choice.guess, total + 1)? {
                return Ok(tree);
            }
        }
        unreachable!("some guess reaches the least total")
    }

    /// Any tree within the guesses left, or `None` if there is none.
    pub fn any_tree(&mut self, node: Node) -> Found {
        if self.recall(node).total == IMPOSSIBLE {
            return Ok(None);
        }
        if node.set.len() <= 2 {
            return Ok(Some(self.tree_of_pair(node.set)));
        }
        let mut choices = self.choices(node, IMPOSSIBLE)?;
        if self.family_floor(node, choices.branching)? == IMPOSSIBLE {
            choices.list.clear();
        }
        for choice in choices.list {
            if let Some(tree) = self.tree_of(node, choice.guess, &Self::any_tree)? {
                return Ok(Some(tree));
            }
        }
        self.remember(node, Bound::exactly(IMPOSSIBLE))?;
        Ok(None)
    }

    /// The tree of `guess`, if every part has one. The largest part is the likeliest to fail.
    pub fn tree_of(
        &mut self,
        node: Node,
        guess: Guess,
        subtree: &dyn Fn(&mut Self, Node) -> Found,
    ) -> Found {
        let can_win = node.can_win(guess);
        let guess = self.table.codes[guess];
        let mut parts = self.parts(node.set, &guess)?;
        sort_by_number(&mut parts, |(_, set)| (node.set.len() - set.len()) as u64);
        let mut branches = Vec::with_capacity(parts.len());
        for (key, set) in &parts {
            self.history.push(guess);
            let tree = subtree(self, node.child(&guess, *key, set));
            self.history.pop();
            let Some(tree) = tree? else {
                return Ok(None);
            };
            branches.push((*key, tree));
        }
        sort_by_number(&mut branches, |&(key, _)| key.into());
        Ok(Some(Tree::new(guess, can_win, branches)))
    }

    /// One or two secrets are guessed in turn.
    fn tree_of_pair(&self, set: &[Secret]) -> Tree {
        let mut tree = Tree::leaf(*self.table.code(set[0]));
        if let [first, second] = *set {
            let key = self.table.answers_to(first.into())(second);
            tree.branches = [(key, Tree::leaf(*self.table.code(second)))].into();
        }
        tree
    }

    fn parts(&self, set: &[Secret], guess: &Digits) -> Result<Vec<(Key, Vec<Secret>)>, Exhausted> {
        let code = |&secret| self.table.code(secret);
        (self.table.scorer).split(guess, set, code, self.problem.meter)
    }
}
