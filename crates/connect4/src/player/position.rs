//! A board that keeps its threats and its evaluation up to date, move by move.

use super::evaluation::{self, Weights};
use crate::{Board, Side};

/// What the threats on the board leave to the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tactic {
    /// Some column wins at once.
    Win,
    /// Any other column loses at once.
    Block(usize),
    /// The opponent wins next move whatever is played.
    DoubleThreat,
    Quiet,
}

/// A threat is an empty cell that would complete a line.
pub(super) struct Position {
    board: Board,
    weights: Weights,
    /// The worth of the first player's open segments, less that of the second's.
    balance: i32,
    is_filled: Vec<bool>,
    /// For each cell and side, the segments that lack only that cell.
    completions: Vec<[u16; 2]>,
    /// For each column and side, a bit for each row that holds a threat.
    threats: Vec<[u128; 2]>,
}

impl Position {
    pub(super) fn new(board: &Board) -> Self {
        let (rules, height) = (board.rules(), board.rules().height());
        let is_filled = |cell| cell % height < board.filled(cell / height);
        let mut position = Self {
            board: board.clone(),
            weights: Weights::new(rules),
            balance: 0,
            is_filled: (0..rules.cells()).map(is_filled).collect(),
            completions: vec![[0; 2]; rules.cells()],
            threats: vec![[0; 2]; rules.width()],
        };
        for (&discs, segment) in board.counters().iter().zip(&board.segments().list) {
            let (side, discs) = match discs {
                [discs, 0] => (Side::First, usize::from(discs)),
                [0, discs] => (Side::Second, usize::from(discs)),
                _ => continue,
            };
            position.balance += sign(side) * position.weights.segments[discs];
            if discs + 1 == rules.connect() {
                for gap in segment.cells().filter(|&cell| !is_filled(cell)) {
                    position.completions[gap][side as usize] += 1;
                    position.threats[gap / height][side as usize] |= 1 << (gap % height);
                }
            }
        }
        position
    }

    pub(super) fn board(&self) -> &Board {
        &self.board
    }

    /// Plays a column that does not win.
    pub(super) fn play(&mut self, column: usize) {
        self.is_filled[self.board.next_cell(column)] = true;
        self.update(column, 1);
        self.board.play(column);
    }

    pub(super) fn undo(&mut self) {
        if let Some(column) = self.board.undo() {
            self.update(column, -1);
            self.is_filled[self.board.next_cell(column)] = false;
        }
    }

    /// Adds (1) or takes away (-1) the effects of a disc that the board does not hold.
    #[inline]
    fn update(&mut self, column: usize, change: i16) {
        let board = &self.board;
        let (cell, side) = (board.next_cell(column), board.to_move());
        let (connect, height) = (board.rules().connect(), board.rules().height());
        let mut note_threat = |cell: usize, side: Side, change| {
            let count = &mut self.completions[cell][side as usize];
            let was_threat = *count > 0;
            *count = count.wrapping_add_signed(change);
            let flip = u128::from(was_threat != (*count > 0));
            self.threats[cell / height][side as usize] ^= flip << (cell % height);
        };
        let mut gain = 0;
        for (segment, own, other) in segments_through(board, cell) {
            gain += self.weights.gain(own, other);
            if other == 0 && own + 2 == connect {
                let cells = board.segments().list[segment].cells();
                let gaps = cells.filter(|&cell| !self.is_filled[cell]);
                gaps.for_each(|gap| note_threat(gap, side, change));
            } else if own == 0 && other + 1 == connect {
                note_threat(cell, !side, -change);
            }
        }
        self.balance += i32::from(change) * sign(side) * gain;
    }

    pub(super) fn tactic(&self) -> Tactic {
        let mover = self.board.to_move();
        let mut found = Tactic::Quiet;
        for column in 0..self.threats.len() {
            if self.has_threat(mover, column, 0) {
                return Tactic::Win;
            }
            if self.has_threat(!mover, column, 0) {
                found = match found {
                    Tactic::Quiet => Tactic::Block(column),
                    _ => Tactic::DoubleThreat,
                };
            }
        }
        found
    }

    /// Whether a column has room, and a disc there does not let the opponent win on top of it.
    #[inline]
    pub(super) fn is_safe(&self, column: usize) -> bool {
        self.board.filled(column) < self.board.rules().height()
            && !self.has_threat(!self.board.to_move(), column, 1)
    }

    /// How good a move looks before it is played.
    #[inline]
    pub(super) fn ordering_score(&self, column: usize) -> i32 {
        let segments = segments_through(&self.board, self.board.next_cell(column));
        let gains = segments.map(|(_, own, other)| self.weights.gain(own, other));
        let wastes_threat = self.has_threat(self.board.to_move(), column, 1);
        gains.sum::<i32>() - i32::from(wastes_threat) * evaluation::DECISIVE_THREAT
    }

    /// The worth of the position to the player to move.
    pub(super) fn evaluate(&self) -> i32 {
        sign(self.board.to_move()) * (self.balance + self.weights.threats(&self.threats))
    }

    /// Whether a side has a threat this far above a column's lowest empty cell.
    #[inline]
    fn has_threat(&self, side: Side, column: usize, above: usize) -> bool {
        let row = (self.board.filled(column) + above) as u32;
        self.threats[column][side as usize].unbounded_shr(row) & 1 == 1
    }
}

/// The segments through a cell, each with the discs of the player to move and of the other.
#[inline]
fn segments_through(board: &Board, cell: usize) -> impl Iterator<Item = (usize, usize, usize)> {
    let (counters, side) = (board.counters(), board.to_move());
    board.segments().through(cell).map(move |segment| {
        let discs = |side: Side| usize::from(counters[segment][side as usize]);
        (segment, discs(side), discs(!side))
    })
}

fn sign(side: Side) -> i32 {
    match side {
        Side::First => 1,
        Side::Second => -1,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Connect4;

    #[test]
    fn updates_agree_with_a_fresh_count() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let rules = Connect4::new(rng.usize(1..10), rng.usize(1..10), rng.usize(2..6)).unwrap();
            let mut position = Position::new(&rules.board());
            for _ in 0..3 * rules.cells() {
                let (column, mover) = (rng.usize(..rules.width()), position.board.to_move());
                if position.board.can_play(column) && !position.has_threat(mover, column, 0) {
                    position.play(column);
                } else {
                    position.undo();
                }
                let fresh = Position::new(&position.board);
                assert_eq!(position.board.winner(), None);
                assert_eq!(position.balance, fresh.balance);
                assert_eq!(position.completions, fresh.completions);
                assert_eq!(position.threats, fresh.threats);
            }
        }
    }
}
