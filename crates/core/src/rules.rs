//! The traits that describe a game.

use std::error::Error;
use std::fmt::{self, Debug, Display};
use std::hash::Hash;

use crate::Outcome;

/// The states of a game and the moves between them.
///
/// `self` holds the parameters, such as a board's size. There is no chance.
pub trait Rules {
    /// Everything that the rest of the game depends on.
    type State: Clone + Eq + Hash + Debug;
    /// One step from a state.
    type Move: Clone + Eq + Debug;

    /// The legal moves, each once and always in the same order. A finished game has none.
    fn moves(&self, state: &Self::State) -> impl Iterator<Item = Self::Move>;

    /// The state after a move that [`moves`](Self::moves) gave.
    ///
    /// # Panics
    /// May panic on any other move; [`try_apply`](Self::try_apply) checks first.
    fn apply(&self, state: &Self::State, mv: &Self::Move) -> Self::State;

    /// The state after a move from outside, such as one that a person typed.
    ///
    /// This looks through [`moves`](Self::moves), so override it where they are many.
    ///
    /// # Errors
    /// If the move is not legal in this state.
    fn try_apply(
        &self,
        state: &Self::State,
        mv: &Self::Move,
    ) -> Result<Self::State, IllegalMove<Self::Move>> {
        if self.moves(state).any(|legal| legal == *mv) {
            Ok(self.apply(state, mv))
        } else {
            Err(IllegalMove::new(mv.clone()))
        }
    }
}

/// A game of two players who alternate strictly: a pass is a move.
pub trait TwoPlayer: Rules {
    /// The result for the player to move, or `None` while there are moves to make.
    fn outcome(&self, state: &Self::State) -> Option<Outcome>;
}

/// A game without cycles in which both players have the same moves and the last move wins.
///
/// [`Normal`](crate::Normal) or [`Misere`](crate::Misere) makes it a [`TwoPlayer`] game.
pub trait Impartial: Rules {}

/// A game of one player who seeks a goal.
pub trait Puzzle: Rules {
    /// Whether the puzzle is solved in this state.
    fn is_goal(&self, state: &Self::State) -> bool;
}

/// A game of finding a secret from the answers to guesses.
pub trait Deduction {
    /// A secret or a guess.
    type Code: Clone + Eq;
    /// The answer to a guess.
    type Feedback: Copy + Eq + Hash;

    /// Every possible secret, each once.
    fn secrets(&self) -> impl Iterator<Item = Self::Code>;

    /// Every allowed guess, each once. They include the secrets.
    fn guesses(&self) -> impl Iterator<Item = Self::Code>;

    /// The answer to `guess` when the secret is `secret`.
    fn feedback(&self, guess: &Self::Code, secret: &Self::Code) -> Self::Feedback;
}

/// A move that [`Rules::try_apply`] rejected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IllegalMove<M>(M);

impl<M> IllegalMove<M> {
    /// The rejection of `mv`.
    pub fn new(mv: M) -> Self {
        Self(mv)
    }

    /// The move that was rejected.
    pub fn rejected(&self) -> &M {
        &self.0
    }
}

impl<M: Debug> Display for IllegalMove<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the move {:?} is not legal here", self.0)
    }
}

impl<M: Debug> Error for IllegalMove<M> {}
