//! Lists the guesses that are worth trying on a set, the most promising first.

use perfectplay_core::Exhausted;
use perfectplay_support::memory;

use super::answers::Guess;
use super::context::Search;
use super::floor::{MaxBranching, Total, family_floor};
use super::guess_bounds::Wanted;
use super::node::Node;
use super::packed::PackedGuesses;
use crate::allowed::Allowed;

/// A set that some guess splits into more parts than this is not taken for a family.
const MOST_FAMILY_PARTS: u32 = 4;

/// One guess of each class. The order depends on neither the cache nor the threads.
pub(super) struct Choices {
    pub branching: MaxBranching,
    pub list: Vec<Choice>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Choice {
    /// Of the parts' sizes.
    sum_of_squares: u32,
    pub floor: Total,
    pub guess: Guess,
}

impl Search<'_> {
    /// The guesses that may bring the total below `beta`.
    pub fn choices(&mut self, node: Node, beta: Total) -> Result<Choices, Exhausted> {
        let beta = beta.min(node.total_past_cap());
        if self.can_bound_in_lanes(node) {
            return self.with_guess_bounds(|search, bounds| {
                let branching = bounds.count_parts(node, Wanted::All, &mut search.ticker)?;
                bounds.count_sizes(branching, beta, &mut search.ticker)?;
                search.sort_choices(node, branching, bounds.select(0..beta)?.0, beta)
            });
        }
        let guesses = self.allowed_guesses(node)?;
        let mut parts = 0;
        for &guess in &guesses {
            self.ticker.add(node.set.len() as u64)?;
            parts = parts.max(self.splitter.sizes(node.set, guess).len());
        }
        self.sort_choices(node, MaxBranching::of_parts(parts), guesses, beta)
    }

    /// A bound for a family such as `bills`, `fills`, `hills`, of which each guess tells only a few
    /// apart. Without it every order of the family would be tried.
    pub fn family_floor(
        &mut self,
        node: Node,
        branching: MaxBranching,
    ) -> Result<Total, Exhausted> {
        let size = node.set.len();
        if branching.parts > MOST_FAMILY_PARTS || size < 2 * branching.parts as usize {
            return Ok(0);
        }
        let mut split_off = 1;
        for guess in self.allowed_guesses(node)? {
            self.ticker.add(size as u64)?;
            let sizes = self.splitter.sizes(node.set, guess);
            let largest = sizes.iter().max().map_or(size, |&most| most.into());
            split_off = split_off.max(size - largest);
            if 2 * split_off > size {
                return Ok(0);
            }
        }
        Ok(family_floor(size, split_off, node.guesses))
    }

    fn allowed_guesses(&self, node: Node) -> Result<Vec<Guess>, Exhausted> {
        if node.allowed == Allowed::Candidates {
            return Ok(node.set.iter().map(|&secret| Guess::from(secret)).collect());
        }
        let Some(revealed) = node.allowed.revealed() else {
            return memory::collect(node.listed.guesses.iter().copied());
        };
        let mut packed = PackedGuesses::empty(self.table.scorer.length);
        packed.select(node.listed, revealed, &self.table.codes)?;
        Ok(packed.guesses)
    }

    /// Keeps one guess of each class whose bound is below `beta`, the most even split first.
    pub fn sort_choices(
        &mut self,
        node: Node,
        branching: MaxBranching,
        guesses: Vec<Guess>,
        beta: Total,
    ) -> Result<Choices, Exhausted> {
        let (set, symmetry) = (node.set, self.symmetry(node.set));
        let mut list = Vec::new();
        for guess in guesses {
            if !symmetry.is_lowest(&self.table.codes[guess]) {
                continue;
            }
            self.ticker.add(set.len() as u64)?;
            let sizes = self.splitter.sizes(set, guess);
            // The winning part is counted below as one more guess, which it does not need.
            let mut floor = set.len() as Total - Total::from(node.can_win(guess));
            for &size in &sizes {
                floor = floor.saturating_add(branching.floor(size.into(), node.guesses - 1));
            }
            if floor < beta && sizes.len() > 1 {
                let sum_of_squares = sizes.iter().map(|&size| u32::from(size).pow(2)).sum();
                memory::reserve(&mut list, 1)?;
                list.push(Choice {
                    sum_of_squares,
                    floor,
                    guess,
                });
            }
        }
        list.sort_unstable();
        Ok(Choices { branching, list })
    }
}
