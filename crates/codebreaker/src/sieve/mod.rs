//! The secrets that fit a list of clues.

mod filter;
mod parts;
mod rows;
mod space;
mod suspects;
mod unlisted;

use std::sync::Arc;

use perfectplay_core::{Budget, Exhausted, Meter};
use perfectplay_support::memory;

use self::filter::Filter;
pub use self::parts::Part;
use self::rows::Rows;
use self::space::Space;
pub use self::suspects::Suspect;
use crate::allowed::Allowed;
use crate::rules::{Digits, Word};
use crate::{Clue, Code, Error, Feedback, Game, Pattern, Scoring};

/// The most secrets that a game may have for a [`Sieve`].
pub const MAX_SIEVE_CODES: u64 = 1 << 31;

/// A position: a game, the clues so far, and the candidates that fit them.
///
/// Candidates are not stored, so a sieve is small and clones are cheap. A change takes a pass over
/// the game's codes, which is seconds for a billion. Its [`Budget`] can stop it by the clock or the
/// flag; it counts no nodes and no memory.
#[derive(Clone, Debug)]
pub struct Sieve {
    game: Game,
    space: Arc<Space>,
    clues: Vec<Clue>,
    filters: Vec<Arc<Filter>>,
    /// The number of candidates before the first clue, and after each.
    counts: Vec<u64>,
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
            counts: vec![count as u64],
        })
    }

    pub(crate) fn with_clues(game: &Game, clues: &[Clue], meter: &Meter) -> Result<Self, Error> {
        let mut sieve = Self::new(game)?;
        clues.iter().try_for_each(|&clue| sieve.push(clue, meter))?;
        Ok(sieve)
    }

    /// Adds a clue. One that contradicts the others is kept: see [`unlisted`](Self::unlisted) and
    /// [`suspects`](Self::suspects). The guess may be a word that is in no list, or break hard mode.
    ///
    /// ```
    /// # use perfectplay_codebreaker::{Budget, Game, Sieve};
    /// let game = Game::bulls_and_cows();
    /// let mut sieve = Sieve::new(&game)?;
    /// sieve.add(game.parse_clue("1465=1,2")?, &Budget::new())?;
    /// assert_eq!(sieve.count(), 216);
    /// # Ok::<(), perfectplay_codebreaker::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the guess is illegal, no code of the game gives this answer, or the budget runs out.
    /// Nothing changes then. In a word game, marks are refused only if no string of letters gives
    /// them.
    pub fn add(&mut self, clue: Clue, budget: &Budget) -> Result<(), Error> {
        self.push(clue, &budget.start())
    }

    /// Takes back the last clue, if there is one.
    pub fn undo(&mut self) -> Option<Clue> {
        self.filters.pop()?;
        self.counts.pop();
        self.clues.pop()
    }

    /// Changes the answer of the clue at `index`, from 0, and keeps the others.
    ///
    /// # Errors
    /// If there is no such clue, or as for [`add`](Self::add). Nothing changes then.
    pub fn correct(
        &mut self,
        index: usize,
        feedback: Feedback,
        budget: &Budget,
    ) -> Result<(), Error> {
        let old = self.clues.get(index).ok_or(Error::NoSuchClue(index))?;
        let new = Clue::new(old.guess(), feedback);
        self.replace(index, Some(new), &budget.start())
    }

    /// Takes out the clue at `index`, from 0, and keeps the others.
    ///
    /// # Errors
    /// If there is no such clue, or the budget runs out. Nothing changes then.
    pub fn remove(&mut self, index: usize, budget: &Budget) -> Result<Clue, Error> {
        let old = *self.clues.get(index).ok_or(Error::NoSuchClue(index))?;
        self.replace(index, None, &budget.start())?;
        Ok(old)
    }

    fn replace(&mut self, index: usize, clue: Option<Clue>, meter: &Meter) -> Result<(), Error> {
        let mut changed = self.clone();
        while changed.clues.len() > index {
            changed.undo();
        }
        for &clue in clue.iter().chain(&self.clues[index + 1..]) {
            changed.push(clue, meter)?;
        }
        *self = changed;
        Ok(())
    }

    pub(crate) fn push(&mut self, clue: Clue, meter: &Meter) -> Result<(), Error> {
        meter.check()?;
        let filters = [&self.filters[..], &[self.filter(&clue, meter)?]].concat();
        let (mut rows, mut count) = (Rows::new(&self.space, &filters), 0);
        while self.count() > 0 && rows.advance(meter)? {
            count += rows.count();
        }
        self.filters = filters;
        self.counts.push(count);
        self.clues.push(clue);
        Ok(())
    }

    /// The filter of a possible clue.
    fn filter(&self, clue: &Clue, meter: &Meter) -> Result<Arc<Filter>, Error> {
        let (game, space) = (&self.game, &*self.space);
        let (guess, key) = game.digits_and_key(clue)?;
        let filter = Arc::new(Filter::new(space, &self.filters, guess, key, meter)?);
        let is_possible = if game.is_word_list() && game.scoring() == Scoring::Marks {
            Pattern::new(game, &[*clue]).is_consistent
        } else {
            let gives_it = |word: &Word| space.scorer.score(&guess, &word.digits) == key;
            Rows::new(space, std::slice::from_ref(&filter)).advance(meter)?
                || game.listed().iter().any(gives_it)
        };
        (is_possible.then_some(filter)).ok_or_else(|| Error::ImpossibleClue(game.format_clue(clue)))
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
        self.counts[self.clues.len()]
    }

    /// The candidates in order, found as they are asked for.
    pub fn candidates(&self) -> impl Iterator<Item = Code> {
        let codes = self.rows().into_codes();
        codes.map(|digits| self.game.code(&digits))
    }

    /// The secret, once it has been guessed or is the only candidate. Unless the game
    /// [lists every secret](Game::lists_every_secret), only guessing it counts.
    pub fn secret(&self) -> Option<Code> {
        if self.count() == 1 && self.game.lists_every_secret() {
            return self.candidates().next();
        }
        self.winning_guess().filter(|_| !self.is_contradictory())
    }

    /// Whether a guess has been answered with a win.
    pub fn is_solved(&self) -> bool {
        self.winning_guess().is_some()
    }

    fn winning_guess(&self) -> Option<Code> {
        let won = (self.clues.iter()).find(|clue| self.game.is_win(clue.feedback()));
        won.map(Clue::guess)
    }

    fn rows(&self) -> Rows<'_> {
        Rows::new(&self.space, &self.filters)
    }

    /// The guesses so far.
    pub(crate) fn history(&self) -> Vec<Digits> {
        self.filters.iter().map(|filter| filter.guess).collect()
    }

    /// The guesses that the rules allow now.
    pub(crate) fn allowed(&self) -> Allowed {
        let start = Allowed::at_start(&self.game);
        (self.filters.iter()).fold(start, |allowed, clue| allowed.after(&clue.guess, clue.key))
    }

    /// The candidates at these places in the order, which ascend.
    pub(crate) fn select(
        &self,
        ranks: impl IntoIterator<Item = u64>,
        meter: &Meter,
    ) -> Result<Vec<Digits>, Exhausted> {
        let (mut ranks, mut rows) = (ranks.into_iter().peekable(), self.rows());
        let (mut chosen, mut passed) = (Vec::new(), 0);
        while ranks.peek().is_some() && rows.advance(meter)? {
            memory::reserve(&mut chosen, ranks.size_hint().0)?;
            let (mut tails, end) = (rows.tails(), passed + rows.count());
            while let Some(rank) = ranks.next_if(|&rank| rank < end) {
                let tail = tails.nth((rank - passed) as usize);
                chosen.extend(tail.map(|tail| rows.code(tail)));
                passed = rank + 1;
            }
            passed = end;
        }
        Ok(chosen)
    }

    /// The number of candidates that give each key as their answer to `guess`.
    pub(crate) fn part_sizes(&self, guess: &Digits, meter: &Meter) -> Result<Vec<u64>, Exhausted> {
        self.rows().tally(guess, meter)
    }
}
