//! Refusing at once a job whose positions would take seconds to fill the memory that it is allowed.
//!
//! The ways to stack some more discs are easy to count and to draw from. The share of a sample
//! that play can reach then tells how many of them are positions.

use fastrand::Rng;
use perfectplay_core::{Exhausted, Meter, Ticker};

use crate::Board;

/// A smaller memory is full as soon as a sample is drawn.
const LEAST_MEMORY: usize = 16 << 20;
/// A column's new discs fit a word. Longer games are judged by their start.
const MAX_PLIES: usize = 64;
const SAMPLES: u32 = 4096;
/// The standard deviations taken off an estimate, to make it a lower bound.
const MARGIN: f64 = 5.0;
/// The moves that may be tried for each disc of a stacking. One that needs more goes uncounted.
const TRIES_PER_DISC: usize = 8;

/// Fails if the positions up to `plies` moves ahead do not fit in `memory`.
///
/// `bytes` gives the least that a job needs for so many positions before the last ply and on it.
pub(crate) fn check(
    board: &Board,
    plies: usize,
    bytes: impl Fn(f64, f64) -> f64,
    memory: usize,
    meter: &Meter,
) -> Result<(), Exhausted> {
    let fits = |before, last| bytes(before, last) <= memory as f64;
    let stackings = Stackings::new(board, plies.min(MAX_PLIES));
    let all = stackings.plies().map(|ply| stackings.count(ply)).sum();
    if memory < LEAST_MEMORY || fits(all, all) {
        return Ok(());
    }
    let (mut before, mut ticker) = (0.0, meter.ticker());
    // The early plies are too small to matter.
    for ply in (stackings.plies()).skip_while(|&ply| fits(100.0 * stackings.count(ply), 0.0)) {
        let positions = stackings.least_positions(ply, &mut ticker)?;
        let last = if ply == plies { positions } else { 0.0 };
        before += positions - last;
        if !fits(before, last) {
            return Err(Exhausted::Memory(memory));
        }
        if positions == 0.0 {
            break;
        }
    }
    Ok(())
}

/// The ways to add discs to a board, half of them each player's, in whatever order.
struct Stackings<'a> {
    board: &'a Board,
    /// `heights[c][n]` is the number of ways to share `n` discs among the first `c` columns.
    heights: Vec<Vec<f64>>,
}

/// The discs that a column is still to get: a bit for each, lowest first, set if it is the mover's.
#[derive(Clone, Copy)]
struct Stack {
    owners: u64,
    discs: usize,
}

impl<'a> Stackings<'a> {
    fn new(board: &'a Board, plies: usize) -> Self {
        let mut heights = vec![(0..=plies).map(|n| f64::from(n == 0)).collect::<Vec<_>>()];
        for column in 0..board.rules().width() {
            let room = board.rules().height() - board.filled(column);
            let ways = |n: usize| heights[column][n.saturating_sub(room)..=n].iter().sum();
            heights.push((0..=plies).map(ways).collect());
        }
        Self { board, heights }
    }

    fn plies(&self) -> impl Iterator<Item = usize> {
        1..self.heights[0].len()
    }

    fn count(&self, discs: usize) -> f64 {
        let colourings = (0..discs / 2).map(|i| (discs - i) as f64 / (i + 1) as f64);
        self.heights[self.board.rules().width()][discs] * colourings.product::<f64>()
    }

    /// A lower bound, from a sample, on the positions this many plies ahead.
    fn least_positions(&self, plies: usize, ticker: &mut Ticker) -> Result<f64, Exhausted> {
        let (mut rng, mut game) = (Rng::with_seed(0), self.board.clone());
        let mut reached = 0.0;
        for _ in 0..SAMPLES {
            let (mut stacks, mut tries) = (self.draw(plies, &mut rng), TRIES_PER_DISC * plies);
            reached += f64::from(can_reach(&mut game, &mut stacks, true, &mut tries, ticker)?);
        }
        let samples = f64::from(SAMPLES);
        let deviation = (1.0 + reached * (1.0 - reached / samples)).sqrt();
        Ok(self.count(plies) * (reached - MARGIN * deviation).max(0.0) / samples)
    }

    /// Any stacking of this many discs, each as likely as another.
    fn draw(&self, mut discs: usize, rng: &mut Rng) -> Vec<Stack> {
        let mut movers = discs.div_ceil(2);
        let empty = Stack {
            owners: 0,
            discs: 0,
        };
        let mut stacks = vec![empty; self.board.rules().width()];
        for (column, stack) in stacks.iter_mut().enumerate().rev() {
            let room = self.board.rules().height() - self.board.filled(column);
            let mut pick = rng.f64() * self.heights[column + 1][discs];
            while stack.discs < room && discs > 0 && pick >= self.heights[column][discs] {
                pick -= self.heights[column][discs];
                let is_movers = rng.usize(..discs) < movers;
                stack.owners |= u64::from(is_movers) << stack.discs;
                stack.discs += 1;
                (discs, movers) = (discs - 1, movers - usize::from(is_movers));
            }
        }
        stacks
    }
}

/// Whether turns can add all the stacks to the game, which is left as it was.
fn can_reach(
    game: &mut Board,
    stacks: &mut [Stack],
    is_movers_turn: bool,
    tries: &mut usize,
    ticker: &mut Ticker,
) -> Result<bool, Exhausted> {
    for column in 0..stacks.len() {
        let Stack { owners, discs } = stacks[column];
        if discs > 0 && (owners & 1 == 1) == is_movers_turn && *tries > 0 && game.can_play(column) {
            ticker.tick()?;
            *tries -= 1;
            game.play(column);
            stacks[column] = Stack {
                owners: owners >> 1,
                discs: discs - 1,
            };
            let is_reached = can_reach(game, stacks, !is_movers_turn, tries, ticker)?;
            stacks[column] = Stack { owners, discs };
            game.undo();
            if is_reached {
                return Ok(true);
            }
        }
    }
    Ok(stacks.iter().all(|stack| stack.discs == 0))
}

#[cfg(test)]
mod tests {
    use perfectplay_core::Budget;

    use super::*;
    use crate::Connect4;

    fn least_positions(board: &Board, plies: usize) -> f64 {
        let meter = Budget::new().start();
        let bound = Stackings::new(board, plies).least_positions(plies, &mut meter.ticker());
        bound.unwrap()
    }

    #[test]
    fn the_bound_is_a_little_below_the_published_counts() {
        let published = [
            (6, 16_422.0),
            (9, 558_186.0),
            (11, 4_568_683.0),
            (13, 30_929_111.0),
            (16, 394_591_391.0),
        ];
        for (plies, positions) in published {
            let share = least_positions(&Connect4::STANDARD.board(), plies) / positions;
            assert!((0.8..1.0).contains(&share), "{share} at ply {plies}");
        }
    }

    #[test]
    fn the_bound_is_below_the_count_from_any_position() {
        let mut rng = Rng::with_seed(1);
        for _ in 0..60 {
            let rules = Connect4::new(rng.usize(1..7), rng.usize(1..7), rng.usize(2..6));
            let mut board = rules.unwrap().board();
            for _ in 0..rng.usize(..12) {
                let _ = board.try_play(rng.usize(..board.rules().width()));
            }
            let plies = rng.usize(1..9);
            let count = board.count(plies, &Budget::new()).unwrap().positions();
            assert!(least_positions(&board, plies) <= count as f64, "{board}");
        }
    }
}
