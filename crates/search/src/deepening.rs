//! The best move that a budget can buy.

use perfectplay_core::{Budget, TwoPlayer, Value};

use crate::Error;
use crate::negamax::{self, Bounds, Cache, Horizon, Negamax};

/// What a search found a move to be worth, for the player who makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Assessment {
    /// The exact value of the state. The move keeps it.
    Proved(Value),
    /// A guess.
    Estimate {
        /// The evaluation at the end of the best line.
        score: i32,
        /// How far ahead the search looked.
        plies: usize,
    },
}

/// The answer of [`choose_move`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice<M> {
    best_move: M,
    assessment: Assessment,
}

impl<M> Choice<M> {
    /// The first of the moves that scored best.
    pub fn best_move(&self) -> &M {
        &self.best_move
    }

    /// What the move is worth.
    pub fn assessment(&self) -> Assessment {
        self.assessment
    }

    /// Whether the move is known to be best.
    pub fn is_proved(&self) -> bool {
        matches!(self.assessment, Assessment::Proved(_))
    }
}

/// Searches ever deeper until a move is proved best or the budget runs out, and returns the best
/// move so far, or `None` if the game is over.
///
/// `evaluate` rates an unfinished state for its player to move; 0 is as good as a draw.
/// A node is one state visited.
///
/// # Errors
/// If the search meets a cycle, or a state with neither a move nor an outcome.
pub fn choose_move<G: TwoPlayer>(
    game: &G,
    state: &G::State,
    mut evaluate: impl FnMut(&G::State) -> i32,
    budget: &Budget,
) -> Result<Option<Choice<G::Move>>, Error> {
    let meter = budget.start();
    let mut choice = game.moves(state).next().map(|best_move| {
        let score = evaluate(state);
        let assessment = Assessment::Estimate { score, plies: 0 };
        Choice {
            best_move,
            assessment,
        }
    });
    let mut plies = 0;
    while !choice.as_ref().is_some_and(Choice::is_proved) {
        // Longer strides keep a deep, narrow game from being searched once for every ply.
        plies += 1 + plies / 16;
        let mut cache = Cache::<G>::new();
        let mut search = Negamax::new(game, &mut cache, Bounds::ALL, &meter);
        search.horizon = Some(Horizon {
            plies: plies - 1,
            evaluate: &mut evaluate,
            was_reached: false,
        });
        let (best_move, score) = match search.best_move(state) {
            Ok(Some(best)) => best,
            Ok(None) => return Ok(None),
            Err(Error::Exhausted(_)) => break,
            Err(error) => return Err(error),
        };
        let guessed = search.horizon.take().is_some_and(|end| end.was_reached);
        drop(search);
        meter.release(cache.bytes());
        let assessment = match negamax::value(score) {
            Value::Draw if guessed => Assessment::Estimate {
                score: i32::try_from(score).unwrap_or(i32::MAX),
                plies,
            },
            value => Assessment::Proved(value),
        };
        choice = Some(Choice {
            best_move,
            assessment,
        });
    }
    Ok(choice)
}
