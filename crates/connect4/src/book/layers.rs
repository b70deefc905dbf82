//! Listing the positions that a book holds.

use perfectplay_core::{Budget, Exhausted, Meter};

use super::code::Code;
use crate::limits::MAX_BOOK_POSITIONS;
use crate::{Board, Error, room};

/// What a position takes in the lists, the tree of scores and the file.
const BYTES_PER_POSITION: usize = 160;
/// The positions handled between looks at the budget.
const BATCH: usize = 1024;

/// The sorted positions of each ply up to `depth`. A node is one position whose moves are tried.
pub(super) fn list(empty: &Board, depth: usize, budget: &Budget) -> Result<Vec<Vec<Code>>, Error> {
    let meter = &budget.start();
    // Mirror images share an entry.
    let bytes = |before, last| (before + last) * (BYTES_PER_POSITION / 2) as f64;
    room::check(empty, depth, bytes, budget.memory(), meter)?;
    let mut layers = vec![vec![Code::of(empty)]];
    for ply in 0..depth {
        layers.push(next_layer(&layers[ply], empty, meter)?);
        let positions = layers.iter().map(Vec::len).sum();
        Error::check_range("number of positions", positions, 1..=MAX_BOOK_POSITIONS)?;
    }
    Ok(layers)
}

/// A merge sort, which unlike a set has no long pause in growing, sorting or being freed.
fn next_layer(parents: &[Code], empty: &Board, meter: &Meter) -> Result<Vec<Code>, Exhausted> {
    if parents.len() <= BATCH {
        meter.spend(parents.len() as u64)?;
        let boards = parents.iter().map(|code| code.board(empty));
        let mut layer: Vec<_> = boards.flat_map(children).collect();
        layer.sort_unstable();
        layer.dedup();
        meter.reserve(layer.len() * BYTES_PER_POSITION)?;
        return Ok(layer);
    }
    let (left, right) = parents.split_at(parents.len() / 2);
    let (left, right) = (
        next_layer(left, empty, meter)?,
        next_layer(right, empty, meter)?,
    );
    let layer = union(&left, &right, meter)?;
    meter.release((left.len() + right.len() - layer.len()) * BYTES_PER_POSITION);
    Ok(layer)
}

fn union(mut left: &[Code], mut right: &[Code], meter: &Meter) -> Result<Vec<Code>, Exhausted> {
    let mut union = Vec::with_capacity(left.len() + right.len());
    while let Some(&least) = left.first().into_iter().chain(right.first()).min() {
        if union.len().is_multiple_of(BATCH) {
            meter.spend(0)?;
        }
        union.push(least);
        left = left.strip_prefix(&[least]).unwrap_or(left);
        right = right.strip_prefix(&[least]).unwrap_or(right);
    }
    Ok(union)
}

pub(super) fn children(mut board: Board) -> impl Iterator<Item = Code> {
    (0..board.rules().width()).filter_map(move |column| {
        board.try_play(column).ok()?;
        let code = Code::of(&board);
        board.undo();
        Some(code)
    })
}
