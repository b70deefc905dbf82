//! Minimax with no pruning and no cache.

use perfectplay_core::{Budget, TwoPlayer, Value};

use crate::Error;
use crate::path::{self, Line, Path, Step};

/// The value of a state, from a walk of its whole game tree. A node is one state visited.
///
/// # Errors
/// If the budget or [`MAX_LINE_BYTES`](crate::MAX_LINE_BYTES) runs out, or the game has a cycle or
/// a state with neither a move nor an outcome.
pub fn minimax<G: TwoPlayer>(game: &G, state: &G::State, budget: &Budget) -> Result<Value, Error> {
    const WORST: Value = Value::Loss(0);

    let meter = path::start_without_solver(budget);
    let mut ticker = meter.ticker();
    let mut line = Line::new();
    let mut path = Path::new(game, &mut line, &meter)?;
    let mut value = WORST;
    let mut next = Some(Step::Child(state.clone()));
    while let Some(step) = next {
        let settled = match step {
            Step::Done(_, best) => Some(best),
            Step::Child(state) => {
                ticker.tick()?;
                let outcome = game.outcome(&state);
                if outcome.is_none() {
                    path.push_unfinished(state, WORST)?;
                }
                outcome.map(Value::from)
            }
        };
        match (settled, path.notes()) {
            (Some(settled), Some(best)) => *best = settled.backed_up().max(*best),
            (Some(settled), None) => value = settled,
            (None, _) => {}
        }
        next = path.step()?;
    }
    Ok(value)
}
