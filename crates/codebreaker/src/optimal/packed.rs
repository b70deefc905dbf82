//! Some of a search's guesses, packed so that they fill whole blocks.

use perfectplay_core::Exhausted;
use perfectplay_support::{all_ones, memory};

use super::answers::Guess;
use crate::allowed::Revealed;
use crate::lanes::Columns;
use crate::rules::Digits;

/// Guesses in ascending order, each with its lane in `columns`.
pub(super) struct PackedGuesses {
    pub guesses: Vec<Guess>,
    pub columns: Columns,
    masks: Vec<u64>,
}

impl PackedGuesses {
    /// All of `codes`.
    pub fn new(length: usize, codes: &[Digits]) -> Result<Self, Exhausted> {
        Ok(Self {
            guesses: memory::collect(0..codes.len())?,
            columns: Columns::try_new(length, codes)?,
            masks: Vec::new(),
        })
    }

    pub fn empty(length: usize) -> Self {
        Self {
            guesses: Vec::new(),
            columns: Columns::new(length, []),
            masks: Vec::new(),
        }
    }

    /// Replaces the list with those of `from` that use what is revealed. `codes` has every guess.
    pub fn select(
        &mut self,
        from: &Self,
        revealed: &Revealed,
        codes: &[Digits],
    ) -> Result<(), Exhausted> {
        revealed.select(&from.columns, &mut self.masks);
        self.guesses.clear();
        let counts = self.masks.iter().map(|mask| mask.count_ones() as usize);
        memory::reserve(&mut self.guesses, counts.sum())?;
        all_ones(&self.masks).for_each(|lane| self.guesses.push(from.guesses[lane]));
        self.columns.gather(codes, &self.guesses)
    }
}
