//! Counting lines of play.

use perfectplay_core::{Budget, Exhausted, Rules};

use crate::path::{Path, Step};

/// The number of lines of exactly `plies` moves from a state. A node is one state visited.
///
/// # Errors
/// If the budget runs out.
pub fn perft<G: Rules>(
    game: &G,
    state: &G::State,
    plies: usize,
    budget: &Budget,
) -> Result<u64, Exhausted> {
    let meter = budget.start();
    let mut ticker = meter.ticker();
    let mut path = Path::new(game, &meter);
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
        next = path.step();
    }
    Ok(lines)
}
