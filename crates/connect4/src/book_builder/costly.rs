//! Choosing the positions that a deep book holds: those that save the most search for their bytes.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use perfectplay_core::{Exhausted, Meter};

use crate::book::code::Code;
use crate::limits::MAX_BOOK_POSITIONS;
use crate::{Board, Connect4, Error, Solver};

/// The network learnt from small searches, and the positions that are left out are those that it
/// underrates. On the standard board they take about this many times its guess.
const CAUTION: f64 = 2.5;
/// Before the last two plies the worst cases lie further above the mean, so less is left out.
const EARLY_CAUTION: f64 = 7.0;

/// A position of a game in which both sides play any safe move at random.
#[derive(Clone, Copy)]
struct Reached {
    code: Code,
    /// The chance that the game comes here.
    chance: f32,
    /// The chance that it comes within a move of here, so that a hint needs this score.
    demand: f32,
}

#[derive(Clone, Copy)]
struct Candidate {
    code: Code,
    worth: f32,
    /// The mean nodes that it adds to all the columns of a random position of the ply before.
    mean_nodes: f32,
}

/// The positions, the most useful first. A node is one position whose moves are tried or whose
/// cost is guessed.
pub(super) fn list(
    rules: Connect4,
    plies: RangeInclusive<usize>,
    goal: u64,
    meter: &Meter,
) -> Result<Vec<Code>, Error> {
    let (engine, empty) = (
        Solver::new(rules)?.with_table_bytes(0).engine()?,
        rules.board(),
    );
    let start = Reached {
        code: Code::of(&empty),
        chance: 1.0,
        demand: 1.0,
    };
    let (mut layer, mut chosen) = (vec![start], Vec::new());
    for ply in 1..=*plies.end() {
        layer = next_layer(&layer, &empty, meter)?;
        meter.reserve(size_of_val(&layer[..]))?;
        if ply < *plies.start() {
            continue;
        }
        let stage = meter.stage(100).start();
        let (mut ticker, mut candidates) = (stage.ticker(), Vec::new());
        stage.grow(&mut candidates, layer.len())?;
        for &Reached { code, demand, .. } in &layer {
            ticker.tick()?;
            let nodes = engine.expected_nodes(&code.board(&empty));
            candidates.push(Candidate {
                code,
                // The square root favours rare lines: people play them, and must not wait either.
                worth: demand.sqrt() * nodes,
                mean_nodes: demand * nodes,
            });
        }
        candidates.sort_unstable_by(|one, other| {
            one.worth
                .total_cmp(&other.worth)
                .then(one.code.cmp(&other.code))
        });
        // What all the columns would cost without this position and those of less worth.
        let mut cost = 0.0;
        let is_early = ply + 1 < *plies.end();
        let caution = if is_early { EARLY_CAUTION } else { CAUTION };
        for Candidate {
            code, mean_nodes, ..
        } in candidates
        {
            cost += caution * f64::from(mean_nodes);
            if cost > goal as f64 {
                meter.reserve(super::BYTES_PER_POSITION)?;
                chosen.push((Reverse(cost as u64), code));
            }
        }
        Error::check_range("number of positions", chosen.len(), 0..=MAX_BOOK_POSITIONS)?;
    }
    chosen.sort_unstable();
    Ok(chosen.into_iter().map(|(_, code)| code).collect())
}

fn next_layer(
    parents: &[Reached],
    empty: &Board,
    meter: &Meter,
) -> Result<Vec<Reached>, Exhausted> {
    let (stage, width) = (meter.stage(100).start(), empty.rules().width());
    let (mut ticker, mut layer) = (stage.ticker(), Vec::new());
    stage.grow(&mut layer, parents.len().saturating_mul(width))?;
    for parent in parents {
        ticker.tick()?;
        let children = safe_children(parent.code.board(empty));
        layer.extend(children.iter().map(|&code| Reached {
            code,
            chance: parent.chance / children.len() as f32,
            demand: parent.chance,
        }));
    }
    // The order of the chances decides how their sum is rounded.
    layer.sort_unstable_by_key(|it| (it.code, it.chance.to_bits(), it.demand.to_bits()));
    layer.dedup_by(|twin, kept| {
        let is_twin = twin.code == kept.code;
        if is_twin {
            kept.chance += twin.chance;
            kept.demand += twin.demand;
        }
        is_twin
    });
    layer.shrink_to_fit();
    Ok(layer)
}

/// The positions after the moves that neither win nor let the opponent win at once.
fn safe_children(mut board: Board) -> Vec<Code> {
    let mut children = Vec::new();
    for column in 0..board.rules().width() {
        if board.try_play(column).is_ok() {
            if board.outcome().is_none() && !board.has_win_in_one() {
                children.push(Code::of(&board));
            }
            board.undo();
        }
    }
    children
}
