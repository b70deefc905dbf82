//! Shortest solutions of puzzles.

use std::fmt::{self, Debug};

use perfectplay_core::{Budget, Exhausted, Puzzle};

use crate::trail::Trail;

/// The index of the state and the move that first reached a state. The start has none.
type Origin<M> = Option<(usize, M)>;

/// Solves a puzzle by breadth-first search.
///
/// It holds a search's states until the next one or until it is dropped, so that a stopped search
/// returns at once.
pub struct BreadthFirst<G: Puzzle> {
    game: G,
    visited: Trail<G::State, Origin<G::Move>>,
}

impl<G: Puzzle> BreadthFirst<G> {
    /// A solver for this puzzle.
    pub fn new(game: G) -> Self {
        let visited = Trail::new();
        Self { game, visited }
    }

    /// The puzzle that it solves.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The fewest moves that reach a goal, or `None` if none can be reached.
    ///
    /// Of equally short solutions it gives the first in the order of
    /// [`moves`](crate::Rules::moves). A node is one move tried.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn solve(
        &mut self,
        start: &G::State,
        budget: &Budget,
    ) -> Result<Option<Vec<G::Move>>, Exhausted> {
        let (game, visited) = (&self.game, &mut self.visited);
        if game.is_goal(start) {
            return Ok(Some(Vec::new()));
        }
        let meter = budget.start();
        let mut ticker = meter.ticker();
        visited.clear(&meter)?;
        visited.push(start.clone(), None, &meter)?;
        let mut next = 0;
        while let Some(parent) = visited.get(next).map(|(state, _)| state.clone()) {
            for mv in game.moves(&parent) {
                ticker.tick()?;
                let state = game.apply(&parent, &mv);
                if game.is_goal(&state) {
                    return Ok(Some(self.line(next, mv)));
                }
                if !visited.contains(&state) {
                    visited.push(state, Some((next, mv)), &meter)?;
                }
            }
            next += 1;
        }
        Ok(None)
    }

    /// The moves that reach the state at `index`, and one more.
    fn line(&self, mut index: usize, last: G::Move) -> Vec<G::Move> {
        let mut moves = vec![last];
        while let Some((_, Some((parent, mv)))) = self.visited.get(index) {
            moves.push(mv.clone());
            index = *parent;
        }
        moves.reverse();
        moves
    }
}

impl<G: Puzzle> Debug for BreadthFirst<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BreadthFirst").finish_non_exhaustive()
    }
}
