//! Move ordering by the history heuristic: a move that refuted other states may refute this one.
//!
//! At each cutoff, the move that caused it gains credit, and each move tried in vain before it
//! loses as much. The amount is the size of the search that ended, so a large search counts for
//! more than many small ones. Moves are then tried in order of their credit.
//!
//! Being listed first earns credit in the same way, whichever move that is. So a game that
//! already lists its best move first keeps its order.

use std::cmp::Reverse;

/// With more distinct moves than this for one player, looking them up costs more than it saves.
const MAX_MOVES: usize = 512;

/// A move that waits to be tried.
pub(crate) struct Candidate<M> {
    pub(crate) mv: M,
    /// Its place in the game's own list.
    pub(crate) listed: u32,
    credit: i64,
}

impl<M> Candidate<M> {
    pub(crate) fn new((listed, mv): (usize, M)) -> Self {
        Self {
            mv,
            listed: listed as u32,
            credit: 0,
        }
    }
}

/// The credit of one player's moves.
pub(crate) struct History<M> {
    /// Moves have no hash, but they are listed in a steady order. They are kept in about that
    /// order here, so one pass finds most of a state's moves.
    credits: Vec<(M, i64)>,
    first_listed_credit: i64,
    is_on: bool,
}

impl<M: Clone + Eq> History<M> {
    /// A history that is not on leaves the moves in the game's order.
    pub(crate) fn new(is_on: bool) -> Self {
        Self {
            credits: Vec::new(),
            first_listed_credit: 0,
            is_on,
        }
    }

    /// Puts the moves of a state, given in the game's order, in the order in which to try them.
    ///
    /// The one listed at `best_before`, the best in an earlier search of the state, comes first.
    pub(crate) fn sort(&mut self, moves: &mut [Candidate<M>], best_before: Option<usize>) {
        self.is_on &= self.credits.len().max(moves.len()) <= MAX_MOVES;
        if self.is_on {
            self.look_up(moves);
            if let Some(best) = best_before.and_then(|listed| moves.get_mut(listed)) {
                best.credit = i64::MAX;
            }
            moves.sort_by_key(|candidate| Reverse(candidate.credit));
        } else if let Some(start) = best_before.and_then(|listed| moves.get_mut(..=listed)) {
            start.rotate_right(1);
        }
    }

    /// Gives each move its credit.
    fn look_up(&mut self, moves: &mut [Candidate<M>]) {
        let mut next = 0;
        for candidate in &mut *moves {
            let at = self.find(&candidate.mv, next).unwrap_or_else(|| {
                self.credits.insert(next, (candidate.mv.clone(), 0));
                next
            });
            (candidate.credit, next) = (self.credits[at].1, at + 1);
        }
        if let Some(first) = moves.first_mut() {
            first.credit += self.first_listed_credit;
        }
    }

    /// Notes that the last of these moves caused a cutoff, after a search of this size.
    pub(crate) fn note_cutoff(&mut self, tried: &[Candidate<M>], size: i64) {
        if !self.is_on {
            return;
        }
        for (order, candidate) in tried.iter().rev().enumerate() {
            let gain = if order == 0 { size } else { -size };
            if let Some(at) = self.find(&candidate.mv, 0) {
                self.credits[at].1 += gain;
            }
            if candidate.listed == 0 {
                self.first_listed_credit += gain;
            }
        }
    }

    /// Looks from `start` on, and then before it.
    fn find(&self, mv: &M, start: usize) -> Option<usize> {
        let position = |part: &[(M, i64)]| part.iter().position(|(known, _)| known == mv);
        let (before, after) = self.credits.split_at(start);
        (position(after).map(|at| start + at)).or_else(|| position(before))
    }
}
