//! Branch and bound over sets of candidates.
//!
//! A function that takes `beta` returns the exact total if that is below `beta`, and otherwise a
//! lower bound of at least `beta`.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use perfectplay_core::Exhausted;

use super::answers::Guess;
use super::choices::Choices;
use super::context::Search;
use super::floor::{Bound, IMPOSSIBLE, MaxBranching, Total};
use super::guess_bounds::{GuessBounds, Wanted};
use super::node::Node;
use super::split::{Part, Split};
use crate::Scoring;
use crate::allowed::Allowed;

/// Smaller sets are solved again sooner than they are looked up.
const FEWEST_TO_CACHE: Size = Size { normal: 8, hard: 4 };
/// Smaller sets are solved outright, as that costs little more than bounding their guesses.
const FEWEST_TO_BOUND_FIRST: Size = Size {
    normal: 15,
    hard: 8,
};
/// From this size, it pays to sort the guesses and to share them among threads.
const FEWEST_TO_SORT: usize = 100;
/// The first guesses often settle a set, before its symmetry is worth finding.
const TRIES_WITHOUT_SYMMETRY: usize = 2;

/// A threshold on the size of a set. In hard mode even a small set can take a deep search, since
/// the guess that would separate it is often forbidden.
struct Size {
    normal: usize,
    hard: usize,
}

impl Size {
    fn is_reached_by(&self, node: Node) -> bool {
        match node.allowed {
            Allowed::Using(_) => node.set.len() >= self.hard,
            _ => node.set.len() >= self.normal,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Depth {
    /// Bound the guesses by the sizes of their parts, and stop there even if that is below `beta`.
    BoundOnly,
    Full,
}

/// The ways to raise the bounds of a guess's parts, the cheapest first.
#[derive(Clone, Copy)]
enum Pass {
    /// Look each part up.
    Recall,
    /// Bound each part's guesses without trying them.
    BoundGuesses,
    /// Search each part. This pass repeats.
    Solve,
}

impl Search<'_> {
    pub fn solve(&mut self, node: Node, beta: Total) -> Result<Bound, Exhausted> {
        let known = self.recall(node);
        if known.is_exact || known.total >= beta {
            return Ok(known);
        }
        self.expand(node, known.total, beta, Depth::Full)
    }

    /// What the cache or a closed form says.
    pub fn recall(&mut self, node: Node) -> Bound {
        let size = node.set.len();
        let least = 2 * size as Total - 1;
        if node.guesses < size.min(2) as u32 {
            return Bound::exactly(IMPOSSIBLE);
        }
        if size <= 2 {
            return Bound::exactly(least);
        }
        if FEWEST_TO_CACHE.is_reached_by(node)
            && let Some(cached) = self.problem.cache.get(node)
        {
            return cached;
        }
        match self.splitter.fewest_collisions(node.set) {
            0 => Bound::exactly(least),
            1 if node.guesses > 2 => Bound::exactly(least + 1),
            _ => Bound::at_least(least + 1),
        }
    }

    pub fn remember(&self, node: Node, bound: Bound) -> Result<(), Exhausted> {
        if FEWEST_TO_CACHE.is_reached_by(node) {
            self.problem.cache.put(node, bound)?;
        }
        Ok(())
    }

    /// Looks at the guesses of a set that [`recall`](Self::recall) left open at `floor`.
    fn expand(
        &mut self,
        node: Node,
        floor: Total,
        beta: Total,
        depth: Depth,
    ) -> Result<Bound, Exhausted> {
        let beta = beta.min(node.total_past_cap());
        let mut bound = if self.can_bound_in_lanes(node) {
            self.with_guess_bounds(|search, bounds| {
                search.bound_and_try(bounds, node, floor, beta, depth)
            })?
        } else {
            let choices = self.choices(node, beta)?;
            let floor = floor.max(self.family_floor(node, choices.branching)?);
            let floors = choices.list.iter().map(|choice| choice.floor);
            match depth {
                _ if floor >= beta => Bound::at_least(floor),
                Depth::BoundOnly => Bound::at_least(floors.fold(beta, Total::min).max(floor)),
                Depth::Full => Bound::within(self.try_choices(node, &choices, floor, beta)?, beta),
            }
        };
        if bound.total >= node.total_past_cap() {
            bound = Bound::exactly(IMPOSSIBLE);
        }
        self.remember(node, bound)?;
        Ok(bound)
    }

    /// Bounds all the guesses in steps of rising cost, and then tries those that are left.
    fn bound_and_try(
        &mut self,
        bounds: &mut GuessBounds,
        node: Node,
        floor: Total,
        beta: Total,
        depth: Depth,
    ) -> Result<Bound, Exhausted> {
        let size = node.set.len();
        // A small set is nearly always settled by a guess with the most parts.
        let will_try_many = depth == Depth::Full && FEWEST_TO_BOUND_FIRST.is_reached_by(node);
        let wanted = Wanted::Below(if will_try_many { beta } else { 0 });
        let branching = bounds.count_parts(node, wanted, &mut self.ticker)?;
        // No candidate separates all the rest, so any other guess that does is best.
        if branching.parts as usize == size {
            return Ok(Bound::exactly(2 * size as Total));
        }
        let floor = floor.max(branching.floor(size, node.guesses));
        let floor = floor.max(self.family_floor(bounds.narrowed(node), branching)?);
        if floor >= beta {
            return Ok(Bound::at_least(floor));
        }
        bounds.count_sizes(branching, beta, &mut self.ticker)?;
        let floor = floor.max(bounds.floor());
        if floor >= beta || depth == Depth::BoundOnly {
            return Ok(Bound::at_least(floor));
        }
        let node = bounds.narrowed(node);
        let best = if size < FEWEST_TO_SORT {
            self.try_by_bound(node, bounds, branching, floor, beta)?
        } else {
            let choices = self.sort_choices(node, branching, bounds.select(0..beta)?.0, beta)?;
            self.try_choices(node, &choices, floor, beta)?
        };
        Ok(Bound::within(best, beta))
    }

    /// Tries the guesses in order of their bounds, and lists those of a bound only on reaching it.
    fn try_by_bound(
        &mut self,
        node: Node,
        bounds: &GuessBounds,
        branching: MaxBranching,
        floor: Total,
        mut best: Total,
    ) -> Result<Total, Exhausted> {
        let (mut bound, mut tries, mut symmetry) = (bounds.floor(), 0, None);
        while bound.max(floor) < best {
            let (guesses, next) = bounds.select(bound..bound + 1)?;
            for guess in guesses {
                tries += 1;
                if tries > TRIES_WITHOUT_SYMMETRY {
                    let symmetry = symmetry.get_or_insert_with(|| self.symmetry(node.set));
                    if !symmetry.is_lowest(&self.table.codes[guess]) {
                        continue;
                    }
                }
                best = best.min(self.try_guess(node, branching, guess, best)?);
                if bound.max(floor) >= best {
                    break;
                }
            }
            bound = next;
        }
        Ok(best)
    }

    /// Threads take the guesses in order, and share the best total.
    fn try_choices(
        &mut self,
        node: Node,
        choices: &Choices,
        floor: Total,
        beta: Total,
    ) -> Result<Total, Exhausted> {
        let (best, count) = (AtomicU32::new(beta), choices.list.len());
        let work = |search: &mut Search, place: usize| {
            let (choice, beta) = (choices.list[place], best.load(Relaxed));
            if choice.floor.max(floor) < beta {
                let total = search.try_guess(node, choices.branching, choice.guess, beta)?;
                best.fetch_min(total, Relaxed);
            }
            Ok(())
        };
        match node.set.len() {
            ..FEWEST_TO_SORT => (0..count).try_for_each(|place| work(self, place))?,
            _ => self.share(count, &work)?,
        }
        Ok(best.into_inner())
    }

    /// The total when `guess` comes first.
    pub fn try_guess(
        &mut self,
        node: Node,
        branching: MaxBranching,
        guess: Guess,
        beta: Total,
    ) -> Result<Total, Exhausted> {
        self.ticker.add(node.set.len() as u64)?;
        let mut split = self.split(node, branching, guess);
        self.history.push(split.guess);
        let total = self.tighten(node, &mut split, beta);
        self.history.pop();
        self.spare_splits.push(split);
        total
    }

    /// Raises the parts' bounds in passes of rising cost, until they are exact or reach `beta`.
    ///
    /// Raising one bound by a lot costs far more than raising several by a little. So a search
    /// asks each part only for a share of what is missing, in proportion to its size.
    pub fn tighten(
        &mut self,
        node: Node,
        split: &mut Split,
        beta: Total,
    ) -> Result<Total, Exhausted> {
        if split.tells_nothing() {
            return Ok(IMPOSSIBLE);
        }
        let (mut total, mut pass) = (split.sum(), Pass::Recall);
        while total < beta {
            let mut open = split.keep_open_parts();
            if open == 0 {
                break;
            }
            if matches!(pass, Pass::BoundGuesses) && self.table.scorer.scoring == Scoring::Marks {
                // With so many answers, a small part seldom costs much more than its size says.
                let is_small = |part: &Part| usize::from(part.size) < FEWEST_TO_BOUND_FIRST.normal;
                let small = split.parts.partition_point(is_small);
                split.parts.rotate_left(small);
            }
            for at in 0..split.parts.len() {
                let part = split.parts[at];
                let (child, old) = (split.child(node, part), part.bound.total);
                let (size, missing) = (child.set.len(), beta - total);
                let bound = match pass {
                    Pass::Recall => self.recall(child),
                    Pass::BoundGuesses if !FEWEST_TO_BOUND_FIRST.is_reached_by(child) => {
                        self.expand(child, old, old + missing, Depth::Full)?
                    }
                    Pass::BoundGuesses => {
                        self.expand(child, old, old + missing, Depth::BoundOnly)?
                    }
                    Pass::Solve => {
                        let share = (u64::from(missing) * size as u64).div_ceil(open as u64);
                        self.solve(child, old + share as Total)?
                    }
                };
                open -= size;
                split.parts[at].bound = Bound::new(bound.total.max(old), bound.is_exact);
                total = total.saturating_add(bound.total.saturating_sub(old));
                if total >= beta {
                    break;
                }
            }
            pass = match pass {
                Pass::Recall => Pass::BoundGuesses,
                _ => Pass::Solve,
            };
        }
        Ok(total)
    }
}
