//! The best move that a budget can buy.

use std::fmt::{self, Debug};

use perfectplay_core::{Budget, Exhausted, Meter, Outcome, TwoPlayer, Value};

use crate::Error;
use crate::negamax::{self, Bounds, Cache, Horizon, Negamax, Node};
use crate::path::Line;

/// What a search found a move to be worth, for the player who makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Assessment {
    /// The exact value of the state. The move keeps it.
    Proved(Value),
    /// A guess.
    #[non_exhaustive]
    Estimate {
        /// The evaluation at the end of the best line.
        score: i32,
        /// How far ahead the search looked.
        plies: usize,
    },
}

/// The answer of [`Player::choose_move`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice<M> {
    best_move: M,
    assessment: Assessment,
    exhausted: Option<Exhausted>,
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

    /// The state's outcome, if the move is known to keep it.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.assessment {
            Assessment::Proved(value) => Some(value.outcome()),
            Assessment::Estimate { .. } => None,
        }
    }

    /// What ran out, if the move is not proved.
    pub fn exhausted(&self) -> Option<Exhausted> {
        self.exhausted
    }
}

/// Finds the best move that a budget can buy, by your own evaluation.
///
/// It holds a search's cache until the next one or until it is dropped, so that it answers on time.
///
/// ```
/// # use perfectplay_search::{Impartial, Rules};
/// # struct Matches;
/// # impl Rules for Matches {
/// #     type State = u32;
/// #     type Move = u32;
/// #     fn moves(&self, heap: &u32) -> impl Iterator<Item = u32> { 1..=(*heap).min(3) }
/// #     fn apply(&self, heap: &u32, take: &u32) -> u32 { heap - take }
/// # }
/// # impl Impartial for Matches {}
/// use perfectplay_search::{Budget, Normal, Player};
///
/// let mut player = Player::new(Normal(Matches), |heap| if heap % 4 == 0 { -1 } else { 1 });
/// let choice = player.choose_move(&1002, &Budget::new().with_nodes(500))?.unwrap();
/// assert_eq!((*choice.best_move(), choice.is_proved()), (2, false));
/// # Ok::<(), perfectplay_search::Error>(())
/// ```
pub struct Player<G: TwoPlayer, F> {
    game: G,
    evaluate: F,
    cache: Cache<G>,
    line: Line<G, Node>,
}

impl<G: TwoPlayer, F: FnMut(&G::State) -> i32> Player<G, F> {
    /// `evaluate` rates an unfinished state for its player to move; 0 is as good as a draw.
    pub fn new(game: G, evaluate: F) -> Self {
        Self {
            game,
            evaluate,
            cache: Cache::<G>::new(),
            line: Line::new(),
        }
    }

    /// The game that it plays.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// Searches ever deeper until a move is proved best or the budget runs out, and returns the
    /// best move so far, or `None` if the game is over. A node is one state visited.
    ///
    /// # Errors
    /// If the search meets a cycle, or a state with neither a move nor an outcome.
    pub fn choose_move(
        &mut self,
        state: &G::State,
        budget: &Budget,
    ) -> Result<Option<Choice<G::Move>>, Error> {
        if self.game.outcome(state).is_some() {
            return Ok(None);
        }
        let stuck = || Error::Stuck(format!("{state:?}"));
        let mut best_move = self.game.moves(state).next().ok_or_else(stuck)?;
        let (score, mut plies) = ((self.evaluate)(state), 0);
        let mut assessment = Assessment::Estimate { score, plies };
        let meter = budget.start();
        let exhausted = loop {
            // Longer strides keep a deep, narrow game from being searched once for every ply.
            plies += 1 + plies / 16;
            (best_move, assessment) = match self.look_ahead(state, plies, &meter) {
                Ok(best) => best,
                Err(Error::Exhausted(cause)) => break Some(cause),
                Err(error) => return Err(error),
            };
            if let Assessment::Proved(_) = assessment {
                break None;
            }
        };
        Ok(Some(Choice {
            best_move,
            assessment,
            exhausted,
        }))
    }

    fn look_ahead(
        &mut self,
        state: &G::State,
        plies: usize,
        meter: &Meter,
    ) -> Result<(G::Move, Assessment), Error> {
        let cache = &mut self.cache;
        cache.forget();
        let mut search = Negamax::new(&self.game, cache, &mut self.line, Bounds::ALL, meter)?;
        search.horizon = Some(Horizon {
            plies: plies - 1,
            evaluate: &mut self.evaluate,
            was_reached: false,
        });
        let (best_move, score) = search.best_move(state)?;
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
        Ok((best_move, assessment))
    }
}

impl<G: TwoPlayer, F> Debug for Player<G, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Player").finish_non_exhaustive()
    }
}
