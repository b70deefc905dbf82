//! The secrets that fit a list of clues.

mod filter;
mod rows;
mod space;

use std::sync::Arc;

use perfectplay_core::{Exhausted, Meter};

use self::filter::Filter;
use self::rows::Rows;
use self::space::Space;
use crate::rules::Digits;
use crate::{Clue, Code, Error, Feedback, Game};

/// The most secrets that a game may have for a [`Sieve`].
pub const MAX_SIEVE_CODES: u64 = 1 << 31;

/// The most that all the filters together hold in rows scored ahead.
const KNOWN_BYTES: usize = 32 << 20;

/// A position: a game, the clues so far, and the candidates that fit them.
///
/// Candidates are not stored, so a sieve is small and clones are cheap.
#[derive(Clone, Debug)]
pub struct Sieve {
    game: Game,
    space: Arc<Space>,
    clues: Vec<Clue>,
    filters: Vec<Arc<Filter>>,
    count: u64,
}

/// A clue that may be the wrong one, when the clues leave no candidate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suspect {
    index: usize,
    corrections: Vec<Feedback>,
}

impl Suspect {
    /// Its place in [`Sieve::clues`], from 0.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The answers that would fit all the other clues, in ascending order.
    pub fn corrections(&self) -> &[Feedback] {
        &self.corrections
    }
}

impl Sieve {
    /// The start of a game, where every secret is a candidate.
    ///
    /// # Errors
    /// If the game has more than [`MAX_SIEVE_CODES`] secrets.
    pub fn new(game: &Game) -> Result<Self, Error> {
        let count = game.secret_count();
        Error::check_limit("number of codes to sieve", count, MAX_SIEVE_CODES)?;
        Ok(Self {
            game: game.clone(),
            space: Arc::new(Space::new(game)),
            clues: Vec::new(),
            filters: Vec::new(),
            count: count as u64,
        })
    }

    /// Adds a clue. One that contradicts the others is kept: see [`suspects`](Self::suspects).
    ///
    /// # Errors
    /// If the guess is illegal, or no secret at all gives this answer. Nothing changes then.
    pub fn add(&mut self, clue: Clue) -> Result<(), Error> {
        self.filters.push(self.filter(&clue, &self.filters)?);
        self.clues.push(clue);
        if self.count > 0 {
            self.recount();
        }
        Ok(())
    }

    /// Takes back the last clue, if there is one.
    pub fn undo(&mut self) -> Option<Clue> {
        self.filters.pop()?;
        self.recount();
        self.clues.pop()
    }

    /// Changes the answer of the clue at `index`, from 0, and keeps the others.
    ///
    /// # Errors
    /// If there is no such clue, or no secret at all gives this answer. Nothing changes then.
    pub fn correct(&mut self, index: usize, feedback: Feedback) -> Result<(), Error> {
        let old = self.clues.get(index).ok_or(Error::NoSuchClue(index))?;
        let clue = Clue::new(old.guess(), feedback);
        self.filters[index] = self.filter(&clue, &self.filters[..index])?;
        self.clues[index] = clue;
        self.recount();
        Ok(())
    }

    /// The filter of a possible clue, made ready for the heads that pass the `earlier` ones.
    fn filter(&self, clue: &Clue, earlier: &[Arc<Filter>]) -> Result<Arc<Filter>, Error> {
        let (space, guess) = (&*self.space, self.game.digits(&clue.guess())?);
        let held = self.filters.iter().map(|filter| filter.known_rows()).sum();
        let most_rows = KNOWN_BYTES / size_of_val(&space.every_tail[..]).max(256);
        let heads = Rows::new(space, earlier).into_heads();
        let key = self.game.scorer().key(clue.feedback());
        key.map(|key| {
            Arc::new(Filter::new(
                space,
                guess,
                key,
                heads,
                most_rows.saturating_sub(held),
            ))
        })
        .filter(|filter| Rows::new(space, std::slice::from_ref(filter)).advance())
        .ok_or_else(|| Error::ImpossibleClue(clue.to_string()))
    }

    fn recount(&mut self) {
        let mut rows = self.rows();
        self.count = std::iter::from_fn(|| rows.advance().then(|| rows.count())).sum();
    }

    /// The rules.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The clues in the order they were added.
    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }

    /// The number of candidates.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The candidates in order, found as they are asked for.
    pub fn candidates(&self) -> impl Iterator<Item = Code> {
        self.digits().map(|digits| self.game.code(&digits))
    }

    /// The secret, once it is the only candidate.
    pub fn secret(&self) -> Option<Code> {
        (self.count == 1).then(|| self.candidates().next())?
    }

    /// When no candidate is left, the clues whose removal alone leaves one, in order.
    ///
    /// The list is empty if there are candidates, or if no single change can mend the clues.
    pub fn suspects(&self) -> Vec<Suspect> {
        if self.count > 0 {
            return Vec::new();
        }
        let scorer = self.game.scorer();
        let suspect = |index: usize| {
            let others = [&self.filters[..index], &self.filters[index + 1..]].concat();
            let (mut rows, mut sizes) = (Rows::new(&self.space, &others), vec![0; scorer.keys()]);
            while rows.advance() {
                rows.tally(&self.filters[index].guess, &mut sizes);
            }
            let keys = (0..=scorer.win()).filter(|&key| sizes[usize::from(key)] > 0);
            let mut corrections: Vec<_> = keys.map(|key| scorer.feedback(key)).collect();
            corrections.sort_unstable();
            (!corrections.is_empty()).then_some(Suspect { index, corrections })
        };
        (0..self.clues.len()).filter_map(suspect).collect()
    }

    fn rows(&self) -> Rows<'_> {
        Rows::new(&self.space, &self.filters)
    }

    pub(crate) fn digits(&self) -> impl Iterator<Item = Digits> {
        self.rows().into_codes()
    }

    /// The guesses so far.
    pub(crate) fn history(&self) -> Vec<Digits> {
        self.filters.iter().map(|filter| filter.guess).collect()
    }

    /// The candidates at these places in the order, which ascend.
    pub(crate) fn select(
        &self,
        ranks: impl IntoIterator<Item = u64>,
        meter: &Meter,
    ) -> Result<Vec<Digits>, Exhausted> {
        let (mut ranks, mut rows) = (ranks.into_iter().peekable(), self.rows());
        let (mut chosen, mut passed) = (Vec::new(), 0);
        while ranks.peek().is_some() && rows.advance_within(meter)? {
            let (mut tails, end) = (rows.tails(), passed + rows.count());
            while let Some(rank) = ranks.next_if(|&rank| rank < end) {
                chosen.extend(
                    tails
                        .nth((rank - passed) as usize)
                        .map(|tail| rows.code(tail)),
                );
                passed = rank + 1;
            }
            passed = end;
        }
        Ok(chosen)
    }

    /// The number of candidates that give each key as their answer to `guess`.
    pub(crate) fn part_sizes(&self, guess: &Digits, meter: &Meter) -> Result<Vec<u64>, Exhausted> {
        let (mut rows, mut sizes) = (self.rows(), vec![0; self.game.scorer().keys()]);
        while rows.advance_within(meter)? {
            rows.tally(guess, &mut sizes);
        }
        Ok(sizes)
    }
}
