//! The answer to a puzzle.

use std::sync::Arc;

use crate::plan::Plan;
use crate::{Hanoi, Move, Moves, State};

/// The moves that solve a [`Hanoi`]. Unless a search found them, they are made only on demand, and
/// any one of them is reached in time linear in the discs.
#[derive(Clone, Debug)]
pub struct Solution {
    puzzle: Hanoi,
    plan: Arc<Plan>,
    pub(crate) is_proved: bool,
}

impl Solution {
    pub(crate) fn new(puzzle: &Hanoi, plan: Plan, is_proved: bool) -> Self {
        Self {
            puzzle: puzzle.clone(),
            plan: Arc::new(plan),
            is_proved,
        }
    }

    /// Its moves from the start of `rest` on, if it passes through that state.
    pub(crate) fn ending(&self, rest: &Hanoi) -> Option<Self> {
        let plan = self.plan.ending(&self.puzzle, rest.start())?;
        Some(Self::new(rest, plan, self.is_proved))
    }

    /// The number of moves: once proved, the distance from the start to the goal.
    pub fn len(&self) -> u128 {
        self.plan.len()
    }

    /// Whether the start is the goal.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether it is certain that no solution is shorter, rather than only presumed.
    pub fn is_proved(&self) -> bool {
        self.is_proved
    }

    /// The moves in order.
    #[inline]
    pub fn moves(&self) -> Moves {
        Moves::new(&self.plan)
    }

    /// The moves that follow the first `played`.
    pub fn moves_after(&self, played: u128) -> Moves {
        let mut moves = self.moves();
        moves.jump(played);
        moves
    }

    /// The move with this number, from 1, if there is one.
    ///
    /// ```
    /// use perfectplay_hanoi::{Budget, Hanoi, Move};
    ///
    /// let solution = Hanoi::classic(64)?.solve(&Budget::new())?;
    /// assert_eq!(solution.move_number(1 << 63), Some(Move::new(0, 2)));
    /// # Ok::<(), perfectplay_hanoi::Error>(())
    /// ```
    pub fn move_number(&self, number: u128) -> Option<Move> {
        self.moves_after(number.checked_sub(1)?).next()
    }

    /// The state after the first `played` moves, if there are that many.
    ///
    /// ```
    /// use perfectplay_hanoi::{Budget, Hanoi};
    ///
    /// let solution = Hanoi::classic(8)?.solve(&Budget::new())?;
    /// assert_eq!(solution.state_after(216), Some("22011000".parse()?));
    /// # Ok::<(), perfectplay_hanoi::Error>(())
    /// ```
    pub fn state_after(&self, played: u128) -> Option<State> {
        (played <= self.len()).then(|| self.plan.state_after(&self.puzzle, played))
    }
}

impl IntoIterator for Solution {
    type Item = Move;
    type IntoIter = Moves;

    #[inline]
    fn into_iter(self) -> Moves {
        self.moves()
    }
}
