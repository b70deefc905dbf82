//! Listing the positions that a book holds.

use perfectplay_core::{Budget, Exhausted, Meter};

use crate::book::code::Code;
use crate::limits::MAX_BOOK_POSITIONS;
use crate::{Board, Error};

/// The sorted positions of each ply up to `depth`. A node is one position whose moves are tried.
pub(super) fn list(
    empty: &Board,
    depth: usize,
    bytes_per_position: usize,
    budget: &Budget,
) -> Result<Vec<Vec<Code>>, Error> {
    let meter = &budget.start();
    let mut layers = vec![vec![Code::of(empty)]];
    for ply in 0..depth {
        meter.report_steps(ply as u64, depth as u64);
        let layer = next_layer(&layers[ply], empty, meter)?;
        meter.reserve(layer.len().saturating_mul(bytes_per_position))?;
        // The next ply will grow by nearly the factor that this one did, so at least by half of it.
        if ply + 1 < depth {
            let next = (layer.len() / layers[ply].len().max(1) / 2) * layer.len();
            let trial = meter.stage(100).start();
            trial.reserve(next.saturating_mul(bytes_per_position))?;
        }
        layers.push(layer);
        let positions = layers.iter().map(Vec::len).sum();
        Error::check_range("number of positions", positions, 1..=MAX_BOOK_POSITIONS)?;
    }
    Ok(layers)
}

fn next_layer(parents: &[Code], empty: &Board, meter: &Meter) -> Result<Vec<Code>, Exhausted> {
    let stage = meter.stage(100).start();
    let (mut ticker, mut layer) = (stage.ticker(), Vec::new());
    for code in parents {
        ticker.tick()?;
        stage.grow(&mut layer, empty.rules().width())?;
        layer.extend(children(code.board(empty)));
    }
    layer.sort_unstable();
    layer.dedup();
    layer.shrink_to_fit();
    Ok(layer)
}

pub(super) fn children(mut board: Board) -> impl Iterator<Item = Code> {
    (0..board.rules().width()).filter_map(move |column| {
        board.try_play(column).ok()?;
        let code = Code::of(&board);
        board.undo();
        Some(code)
    })
}
