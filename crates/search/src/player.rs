//! The best move that a budget can buy.

use perfectplay_core::{Assessment, Budget, Choice, TwoPlayer};
use perfectplay_support::brief_debug;

use crate::Error;
use crate::negamax::{Cache, Negamax};
use crate::score::to_value;

/// Finds the best move that a budget can buy, by your own evaluation.
///
/// It holds a search's cache until the next one or until it is dropped, so that it answers on time.
///
/// ```
#[doc = include_str!("matches.txt")]
/// use perfectplay_search::{Budget, Normal, Player};
///
/// let mut player = Player::new(Normal(Matches), |heap| if heap % 4 == 0 { -1 } else { 1 });
/// let choice = player.choose_move(&1002, &Budget::new().with_nodes(500))?.unwrap();
/// assert_eq!((choice.best_move(), choice.is_proved()), (2, false));
/// # Ok::<(), perfectplay_search::Error>(())
/// ```
pub struct Player<G: TwoPlayer, F> {
    game: G,
    evaluate: F,
    cache: Cache<G::State>,
}

impl<G: TwoPlayer, F: FnMut(&G::State) -> i32> Player<G, F> {
    /// `evaluate` rates an unfinished state for its player to move; 0 is as good as a draw.
    pub fn new(game: G, evaluate: F) -> Self {
        Self {
            game,
            evaluate,
            cache: Cache::new(),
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
        let first_move = self.game.moves(state).next();
        let first_move = first_move.ok_or_else(|| Error::stuck(state))?;
        let score = (self.evaluate)(state);
        let mut choice = Choice::new(first_move, Assessment::Estimate { score, plies: 0 });
        let meter = budget.start();
        self.cache.clear();
        let (evaluate, cache) = (&mut self.evaluate, &mut self.cache);
        let mut search = Negamax::new(&self.game, state, evaluate, cache, true, &meter);
        let (mut plies, mut likely) = (1, 0);
        while !choice.is_proved() {
            let work_before = search.expansions();
            search.look_ahead(plies);
            let best = match search.best_move(state, likely) {
                Ok(best) => best,
                Err(error) => {
                    let cause = error.exhausted().ok_or(error)?;
                    return Ok(Some(choice.stopped_by(Some(cause))));
                }
            };
            let assessment = if best.is_proved {
                Assessment::Proved(to_value(best.score))
            } else {
                Assessment::Estimate {
                    score: best.score.clamp(i32::MIN.into(), i32::MAX.into()) as i32,
                    plies: plies as usize,
                }
            };
            (choice, likely) = (Choice::new(best.mv, assessment), best.listed);
            // While the work does not even double, longer strides save doing it all again.
            let grows_slowly = search.expansions() < 2 * work_before;
            plies = plies.saturating_add(if grows_slowly { 2 + plies / 16 } else { 1 });
        }
        Ok(Some(choice))
    }
}

brief_debug!(Player<G: TwoPlayer, F>);
