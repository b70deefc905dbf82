//! [`Policy::Likely`](super::Policy::Likely): advice that weighs likely words against rare ones,
//! on one board or on several.
//!
//! A guess *gains* the information in its answer, and more for its chances to win now or next. If
//! `night` weighs 3 and `bight` 1, either tells the same 0.81 bits, but `night` wins three times in
//! four. On several boards the gains add up.
//!
//! The greatest gain can lead into a trap: after `?ight`, hard mode tries only one word at a time.
//! So on one board the best few guesses are [played out](playout) to the end.

mod gain;
mod playout;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fastrand::Rng;
use perfectplay_core::{Exhausted, Meter};

use self::gain::gains;
use super::{Advice, Shortlist, sample};
use crate::allowed::Allowed;
use crate::lanes::Columns;
use crate::rules::{Digits, Key, Role, Word, distinct};
use crate::strategy::Tree;
use crate::workers::Workers;
use crate::{Error, Game, Sieve, Solver};

/// With more words than this, a sample of them picks the [`FINALISTS`] that meet them all.
const MOST_SCANNED: usize = 1 << 11;
const FINALISTS: usize = 128;
/// A game with more codes than this has only a sample of them tried as guesses.
const MOST_GUESSES: u128 = 1 << 15;

pub(crate) struct Likely<'a> {
    solver: &'a Solver,
    game: &'a Game,
    /// The guesses that the rules allow at the start, in order.
    guesses: Vec<Digits>,
    /// Whether those are only a sample.
    is_sampled: bool,
    rng: Rng,
    meter: &'a Meter,
}

/// A board that is still open.
#[derive(PartialEq)]
struct Board {
    /// The words that may be its secret, in order.
    words: Vec<Word>,
    allowed: Allowed,
    guesses_made: usize,
}

impl<'a> Likely<'a> {
    pub fn new(solver: &'a Solver, game: &'a Game, meter: &'a Meter) -> Self {
        let mut rng = Rng::with_seed(solver.seed);
        let is_sampled = !game.is_word_list() && game.code_rules().count() > MOST_GUESSES;
        let guesses = if is_sampled {
            sample::guesses(game, &mut rng)
        } else {
            game.guess_digits().collect()
        };
        Self {
            solver,
            game,
            guesses,
            is_sampled,
            rng,
            meter,
        }
    }

    /// The `count` best guesses for these boards together, with their figures.
    pub fn rank(mut self, sieves: &[Sieve], count: usize) -> Result<Vec<Advice>, Error> {
        Shortlist::charge(self.game, count, self.meter)?;
        let is_sampled = self.is_sampled;
        let boards = sieves.iter().map(|sieve| self.board(sieve, is_sampled));
        let boards = boards.collect::<Result<Vec<_>, _>>()?;
        let figures = |guess: &Digits| {
            let mut advice = Advice::on_all(sieves, &self.game.code(guess), self.meter)?;
            advice.is_sampled = is_sampled;
            Ok(advice)
        };
        self.best(&boards, count)?.iter().map(figures).collect()
    }

    /// The tree that finds the likely answers, from `opener` or the best guess.
    pub fn tree(
        mut self,
        sieve: &Sieve,
        opener: Option<Digits>,
        workers: Workers,
    ) -> Result<Tree, Error> {
        let board = self.board(sieve, false)?;
        self.subtree(&board, opener, workers)
    }

    /// The words that may be a sieve's secret, or a sample of them.
    fn board(&mut self, sieve: &Sieve, is_sampled: bool) -> Result<Board, Exhausted> {
        let words = if self.game.is_word_list() {
            let may_be = |word: &Word| word.role == Role::Secret || word.weight > 0;
            let weighed = |word: Word| Word::new(word.digits, word.role, word.weight.max(1));
            sieve.fitting_words().filter(may_be).map(weighed).collect()
        } else {
            let codes = if is_sampled {
                sieve.select(sample::ranks(sieve.count(), &mut self.rng), self.meter)?
            } else {
                sieve.select(0..sieve.count(), self.meter)?
            };
            let word = |digits| Word::new(digits, Role::Secret, 1);
            codes.into_iter().map(word).collect()
        };
        Ok(Board {
            words,
            allowed: self.solver.allowed(sieve),
            guesses_made: sieve.clues().len(),
        })
    }

    /// The `count` best guesses, or all that gain anything.
    fn best(&self, boards: &[Board], count: usize) -> Result<Vec<Digits>, Exhausted> {
        let [board] = boards else {
            return self.by_gain(boards, &self.allowed_guesses(boards)?, count, self.meter);
        };
        if count == 1 && board.words.len() <= 2 {
            return Ok(vec![board.heaviest().digits]);
        }
        let guesses = self.allowed_guesses(boards)?;
        let mut best = self.by_gain(boards, &guesses, count.max(FINALISTS), self.meter)?;
        let finalists = best.len().min(FINALISTS);
        self.sort_by_playouts(&mut best[..finalists], board)?;
        best.truncate(count);
        Ok(best)
    }

    fn subtree(
        &self,
        board: &Board,
        opener: Option<Digits>,
        workers: Workers,
    ) -> Result<Tree, Error> {
        let guess = match opener {
            Some(guess) => guess,
            None => self.best(std::slice::from_ref(board), 1)?[0],
        };
        let is_secret = |word: &Word| word.role == Role::Secret;
        let mut parts: Vec<_> = self.split(board, &guess, self.meter)?.collect();
        parts.retain(|(_, part)| part.words.iter().any(is_secret));
        let branches = workers.try_map(parts, |(key, part)| {
            let tree = self.subtree(&part, None, Workers::ONE);
            tree.map(|tree| (key, tree))
        })?;
        let can_win = (board.words.iter()).any(|word| word.digits == guess && is_secret(word));
        Ok(Tree::new(guess, can_win, branches))
    }

    /// The guesses that some board allows, in order. They always hold the likely answers.
    fn allowed_guesses(&self, boards: &[Board]) -> Result<Columns, Exhausted> {
        let is_allowed = |code: &Digits| boards.iter().any(|board| self.allows(board, code));
        let mut codes: Vec<_> = self.guesses.iter().copied().filter(is_allowed).collect();
        let words = boards.iter().flat_map(|board| &board.words);
        let is_missing =
            |word: &&Word| word.role != Role::Rare && codes.binary_search(&word.digits).is_err();
        let missing: Vec<_> = words.filter(is_missing).map(|word| word.digits).collect();
        codes.extend(missing);
        Columns::try_new(self.game.length(), &distinct(codes))
    }

    /// Whether a board allows a guess even if it cannot win.
    fn allows(&self, board: &Board, guess: &Digits) -> bool {
        board.allowed != Allowed::Candidates && board.allowed.admits(&guess[..self.game.length()])
    }

    /// The `count` guesses that gain the most, and of equals the first.
    fn by_gain(
        &self,
        boards: &[Board],
        guesses: &Columns,
        count: usize,
        meter: &Meter,
    ) -> Result<Vec<Digits>, Exhausted> {
        let best = |boards: &[Board], guesses: &Columns, count: usize| {
            let mut ranked: Vec<_> = (0..guesses.count()).map(|at| (0, Reverse(at))).collect();
            for alike in boards.chunk_by(|one, other| one == other) {
                let gains = gains(self.game.scorer(), guesses, &alike[0].words, meter)?;
                for ((sum, _), gain) in ranked.iter_mut().zip(gains) {
                    *sum += gain * alike.len() as u64;
                }
            }
            let mut ranked = BinaryHeap::from(ranked);
            let best = (0..count).map_while(|_| ranked.pop().filter(|&(gain, _)| gain > 0));
            Ok(best.map(|(_, Reverse(at))| guesses.code(at)).collect())
        };
        if boards.iter().all(|board| board.words.len() <= MOST_SCANNED) {
            return best(boards, guesses, count);
        }
        let samples: Vec<_> = boards.iter().map(Board::sampled).collect();
        let finalists = distinct(best(&samples, guesses, count.max(FINALISTS))?);
        best(boards, &Columns::new(self.game.length(), finalists), count)
    }

    /// The board after each answer to `guess` but the winning one.
    fn split(
        &self,
        board: &Board,
        guess: &Digits,
        meter: &Meter,
    ) -> Result<impl Iterator<Item = (Key, Board)>, Exhausted> {
        let parts = (self.game.scorer()).split(guess, &board.words, |word| &word.digits, meter)?;
        let after = |key, words| Board {
            words,
            allowed: board.allowed.after(guess, key),
            guesses_made: board.guesses_made + 1,
        };
        Ok((parts.into_iter()).map(move |(key, words)| (key, after(key, words))))
    }
}

impl Board {
    /// The first of the heaviest words. There must be one.
    fn heaviest(&self) -> Word {
        let first = self.words.iter().min_by_key(|word| Reverse(word.weight));
        *first.expect("an open board has a word")
    }

    /// Lays the weights end to end, and takes the words at [`MOST_SCANNED`] even steps. Each weighs
    /// as many steps as fell on it.
    fn sampled(&self) -> Self {
        let (step, mut passed) = (weight_of(&self.words).div_ceil(MOST_SCANNED as u64), 0);
        let stepped_on = |word: &Word| {
            let before = passed / step;
            passed += u64::from(word.weight);
            let weight = (passed / step - before) as u32;
            (weight > 0).then_some(Word { weight, ..*word })
        };
        let words = self.words.iter().filter_map(stepped_on).collect();
        Self { words, ..*self }
    }
}

fn weight_of(words: &[Word]) -> u64 {
    words.iter().map(|word| u64::from(word.weight)).sum()
}
