//! Refusing at once a job whose positions would take seconds to fill the memory that it is allowed.

use perfectplay_core::{Exhausted, Meter};
use rustc_hash::FxHashSet;

use crate::Board;

/// Longer games make the sample no more varied.
const MAX_PLIES: usize = 64;
/// With room for more positions than this, the sample itself would be large.
const MAX_ROOM: u64 = 1 << 32;
const REPEATS: usize = 48;

/// Fails if the positions up to `plies` moves ahead, at `bytes_each`, are far beyond `memory`.
///
/// This is the birthday problem. If only n positions exist, 16√n random games must be expected to
/// repeat one about 128 times or more, and the chance of under [`REPEATS`] is below 10^-12.
pub(crate) fn check(
    board: &Board,
    plies: usize,
    bytes_each: usize,
    memory: usize,
    meter: &Meter,
) -> Result<(), Exhausted> {
    let room = memory / bytes_each;
    if room as u64 > MAX_ROOM {
        return Ok(());
    }
    let (mut game, mut rng) = (board.clone(), fastrand::Rng::with_seed(0));
    let (mut seen, mut ticker) = (FxHashSet::default(), meter.ticker());
    for games in 1..=16 * room.isqrt() + 2 * REPEATS {
        for _ in 0..plies.min(MAX_PLIES) {
            ticker.tick()?;
            let column = rng.usize(..game.rules().width());
            // Quick wins are few, and would be repeated.
            if game.try_play(column).is_ok() && game.winner().is_some() {
                game.undo();
            }
        }
        seen.insert(game.key().digest());
        if games - seen.len() >= REPEATS {
            return Ok(());
        }
        while game.ply() > board.ply() {
            game.undo();
        }
    }
    Err(Exhausted::Memory(memory))
}

#[cfg(test)]
mod tests {
    use perfectplay_core::Budget;

    use super::*;
    use crate::Connect4;

    #[test]
    fn only_what_cannot_fit_is_refused() {
        let (board, meter) = (Connect4::STANDARD.board(), Budget::new().start());
        let mut positions = 0;
        for (plies, more) in [1, 7, 49, 238, 1120, 4263, 16_422].into_iter().enumerate() {
            positions += more;
            assert_eq!(check(&board, plies, 1, positions, &meter), Ok(()));
        }
        let refusal = Err(Exhausted::Memory(positions));
        assert_eq!(check(&board, 12, 1, positions, &meter), refusal);
    }
}
