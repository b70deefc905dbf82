//! Counting lines of play.

use perfectplay_core::{Budget, Exhausted, Rules};

use crate::path::{self, Line, Path, Step};

/// The number of lines of exactly `plies` moves from a state. A node is one state visited.
///
/// # Errors
/// If the budget or [`MAX_LINE_BYTES`](crate::MAX_LINE_BYTES) runs out.
pub fn perft<G: Rules>(
    game: &G,
    state: &G::State,
    plies: usize,
    budget: &Budget,
) -> Result<u64, Exhausted> {
    let meter = path::start_without_solver(budget);
    let mut ticker = meter.ticker();
    let mut line = Line::new();
    let mut path = Path::new(game, &mut line, &meter)?;
    let mut lines = 0;
    let mut next = Some(Step::Child(state.clone()));
    while let Some(step) = next {
        if let Step::Child(state) = step {
            ticker.tick()?;
            if path.len() == plies {
                lines += 1;
            } else {
                path.push_allowing_repeats(state, ())?;
            }
        }
        next = path.step()?;
    }
    Ok(lines)
}
