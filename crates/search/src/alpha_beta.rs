//! Exact values by alpha-beta with a cache.

use perfectplay_core::{Budget, Meter, Outcome, TwoPlayer, Value};

use crate::Error;
use crate::memory::{move_bytes, push};
use crate::negamax::{Bounds, Cache, Negamax, Node, value};
use crate::path::Line;

/// Solves a two-player game by alpha-beta, with a cache of bounds that lasts between calls.
///
/// Moves are tried in the order of [`moves`](crate::Rules::moves), so list likely ones first.
/// A node is one state visited. The cache counts against each call's memory budget, and is emptied
/// when that runs out.
///
/// Every search fails if the budget runs out, if a line that it follows has a cycle, or if it meets
/// a state with neither a move nor an outcome.
#[derive(Clone, Debug)]
pub struct AlphaBeta<G: TwoPlayer> {
    game: G,
    cache: Cache<G>,
    line: Line<G, Node>,
    nodes: u64,
}

#[expect(clippy::missing_errors_doc, reason = "the type's doc lists them")]
impl<G: TwoPlayer> AlphaBeta<G> {
    /// A solver with an empty cache.
    pub fn new(game: G) -> Self {
        Self {
            game,
            cache: Cache::<G>::new(),
            line: Line::new(),
            nodes: 0,
        }
    }

    /// The game that it solves.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// Turns to another game. The next search frees the cache of this one, within its budget.
    pub fn set_game(&mut self, game: G) {
        self.game = game;
        self.cache.forget();
    }

    /// The nodes of the last call.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Empties the cache.
    pub fn clear(&mut self) {
        (self.cache, self.line) = (Cache::<G>::new(), Line::new());
    }

    /// The result of best play. It costs less than [`value`](Self::value).
    pub fn outcome(&mut self, state: &G::State, budget: &Budget) -> Result<Outcome, Error> {
        self.run(Bounds::OUTCOME, budget, |search, _, _| {
            Ok(value(search.score(state.clone(), Bounds::OUTCOME)?).outcome())
        })
    }

    /// The result of best play, with its distance.
    pub fn value(&mut self, state: &G::State, budget: &Budget) -> Result<Value, Error> {
        self.run(Bounds::ALL, budget, |search, _, _| {
            search.score(state.clone(), Bounds::ALL).map(value)
        })
    }

    /// The first move of the best value, or `None` if the game is over.
    pub fn best_move(
        &mut self,
        state: &G::State,
        budget: &Budget,
    ) -> Result<Option<G::Move>, Error> {
        self.run(Bounds::ALL, budget, |search, game, _| {
            match game.outcome(state) {
                Some(_) => Ok(None),
                None => Ok(Some(search.best_move(state)?.0)),
            }
        })
    }

    /// Every move in order, with its value for the player who makes it.
    pub fn move_values(
        &mut self,
        state: &G::State,
        budget: &Budget,
    ) -> Result<Vec<(G::Move, Value)>, Error> {
        self.run(Bounds::ALL, budget, |search, game, meter| {
            let (mut values, heap) = (Vec::new(), move_bytes::<G>(state));
            for mv in game.moves(state) {
                let reply = value(search.score(game.apply(state, &mv), Bounds::ALL)?);
                push(&mut values, (mv, reply.backed_up()), heap, meter)?;
            }
            Ok(values)
        })
    }

    fn run<T>(
        &mut self,
        widest: Bounds,
        budget: &Budget,
        question: impl FnOnce(&mut Negamax<G>, &G, &Meter) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (game, meter) = (&self.game, &budget.start());
        let answer = self.cache.reuse(meter, |cache| {
            let mut search = Negamax::new(game, cache, &mut self.line, widest, meter)?;
            question(&mut search, game, meter)
        });
        self.nodes = meter.progress().nodes();
        answer
    }
}
