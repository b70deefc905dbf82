//! Judges a guess by playing the game out against every word.
//!
//! Later guesses are those that gain the most. To be quick, they are chosen only from the words
//! that are left and from the finalists, which are good at telling those words apart.

use perfectplay_core::{Exhausted, Meter};
use perfectplay_support::sort_by_number;

use super::{Board, Likely, MOST_SCANNED, weight_of};
use crate::lanes::Columns;
use crate::rules::{Digits, Word};

/// The most guesses that are played out, and the most scores that they may take together.
const MOST_GUESSES: usize = 32;
const MOST_NODES: u64 = 1 << 23;

/// Wordle is lost after six guesses, so each later one counts as many.
const TRIES: usize = 6;
const LATE_GUESS: u64 = 16;

impl Likely<'_> {
    /// Sorts the first of the finalists by the guesses that they take. Equals keep their order.
    pub(super) fn sort_by_playouts(
        &self,
        finalists: &mut [Digits],
        board: &Board,
    ) -> Result<(), Exhausted> {
        // Among many words, the light ones would take most of the time and decide nothing.
        let light = board.heaviest().weight / 16;
        let matters = |word: &Word| board.words.len() <= MOST_SCANNED || word.weight >= light;
        let words = board.words.iter().copied().filter(matters).collect();
        let board = Board { words, ..*board };
        let meter = self.meter.stage(100).with_nodes(MOST_NODES).start();
        let mut costs = Vec::new();
        for &guess in finalists.iter().take(MOST_GUESSES) {
            match self.play_out(&board, &guess, finalists, &meter) {
                Err(Exhausted::Nodes(_)) => break,
                cost => costs.push((cost?, guess)),
            }
        }
        sort_by_number(&mut costs, |&(cost, _)| cost);
        for (place, (_, guess)) in finalists.iter_mut().zip(costs) {
            *place = guess;
        }
        // The nodes that ran out may have been the caller's.
        self.meter.check()
    }

    /// The guesses that each word takes from `guess` on, times its weight.
    fn play_out(
        &self,
        board: &Board,
        guess: &Digits,
        finalists: &[Digits],
        meter: &Meter,
    ) -> Result<u64, Exhausted> {
        let (length, is_late) = (self.game.length(), board.guesses_made >= TRIES);
        let mut cost = weight_of(&board.words) * if is_late { LATE_GUESS } else { 1 };
        for (_, part) in self.split(board, guess, meter)? {
            let next = if part.words.len() <= 2 {
                part.heaviest().digits
            } else {
                let allowed = finalists.iter().filter(|guess| self.allows(&part, guess));
                let words = part.words.iter().map(|word| &word.digits);
                let guesses = Columns::new(length, words.chain(allowed).copied());
                self.by_gain(std::slice::from_ref(&part), &guesses, 1, meter)?[0]
            };
            cost += self.play_out(&part, &next, finalists, meter)?;
        }
        Ok(cost)
    }
}
