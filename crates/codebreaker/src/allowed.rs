//! Which of a game's guesses may be played in a position.

use fearless_simd::Level;
use fearless_simd::prelude::*;

use crate::lanes::{Columns, Vector, copies, dispatch};
use crate::rules::{Digits, Key, MAX_LENGTH, mark_at};
use crate::{Clue, Code, Error, Game, Mark};

/// No alphabet has this digit.
const NONE: u8 = u8::MAX;

/// The guesses that a search may choose from.
///
/// Every candidate is always allowed, and a further clue never allows more. So a bound on what the
/// guesses can do in one position also holds in those that follow it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Allowed {
    Any,
    /// Only those that can win.
    Candidates,
    /// Hard mode: only those that use what the marks have revealed.
    Using(Revealed),
}

impl Allowed {
    /// What the rules allow before any clue.
    pub fn at_start(game: &Game) -> Self {
        if game.is_hard_mode() {
            Self::Using(Revealed::NOTHING)
        } else {
            Self::Any
        }
    }

    /// What is allowed once `guess` has been answered with `key`.
    #[inline]
    pub fn after(self, guess: &Digits, key: Key) -> Self {
        match self {
            Self::Using(revealed) => Self::Using(revealed.and(guess, key)),
            _ => self,
        }
    }

    /// What guesses have to use, if that rules out any.
    #[inline]
    pub fn revealed(&self) -> Option<&Revealed> {
        match self {
            Self::Using(revealed) if revealed.symbols[0] != NONE => Some(revealed),
            _ => None,
        }
    }

    /// Whether hard mode lets this guess, without its padding, be played.
    pub fn admits(&self, guess: &[u8]) -> bool {
        self.revealed()
            .is_none_or(|revealed| revealed.is_used_by(guess))
    }
}

/// The greens and yellows so far. Clues that ask the same of later guesses give equal values.
///
/// After `alley=YBGBB` and `solar=BBGGY`, the greens are `..la.` and the symbols are `alr`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Revealed {
    /// The symbol that each position must hold, or [`NONE`].
    greens: Digits,
    /// Each symbol as often as one guess had it green or yellow, sorted and padded with [`NONE`].
    symbols: Digits,
}

impl Revealed {
    const NOTHING: Self = Self {
        greens: [NONE; MAX_LENGTH],
        symbols: [NONE; MAX_LENGTH],
    };

    fn and(mut self, guess: &Digits, key: Key) -> Self {
        let mut unmatched = self.symbols;
        for (at, &symbol) in guess.iter().enumerate() {
            match mark_at(key, at) {
                Mark::Blank => continue,
                Mark::Yellow => {}
                Mark::Green => self.greens[at] = symbol,
            }
            if let Some(known) = unmatched.iter_mut().find(|known| **known == symbol) {
                *known = NONE;
            } else {
                // Insertion into a sorted list. Clues that some secret fits never overfill it.
                let mut larger = symbol;
                for held in &mut self.symbols {
                    (*held, larger) = (larger.min(*held), larger.max(*held));
                }
            }
        }
        self
    }

    fn greens(&self) -> impl Iterator<Item = (usize, u8)> {
        let positions = self.greens.iter().copied().enumerate();
        positions.filter(|&(_, symbol)| symbol != NONE)
    }

    /// Each symbol with the copies of it that are needed.
    fn needs(&self) -> impl Iterator<Item = (u8, usize)> {
        let runs = self.symbols.chunk_by(|a, b| a == b);
        (runs.map(|run| (run[0], run.len()))).take_while(|&(symbol, _)| symbol != NONE)
    }

    /// The vector code is tested against this.
    fn is_used_by(&self, guess: &[u8]) -> bool {
        let held = |symbol| -> usize { guess.iter().map(|&own| usize::from(own == symbol)).sum() };
        self.greens().all(|(at, symbol)| guess[at] == symbol)
            && self.needs().all(|(symbol, needed)| held(symbol) >= needed)
    }

    /// Sets `masks` to the lanes of each block whose guesses use all that is revealed.
    pub fn select(&self, guesses: &Columns, masks: &mut Vec<u64>) {
        masks.clear();
        masks.extend((0..guesses.blocks().len()).map(|block| guesses.filled(block)));
        dispatch!(Level::new(), simd => self.narrow(simd, guesses, masks));
    }

    #[inline(always)]
    fn narrow<S: Simd>(&self, simd: S, guesses: &Columns, masks: &mut [u64]) {
        for (at, symbol) in self.greens() {
            for (mask, block) in masks.iter_mut().zip(guesses.blocks()) {
                *mask &= block[at].load(simd).simd_eq(symbol).to_bitmask();
            }
        }
        let green_copies = |symbol| self.greens().filter(|green| green.1 == symbol).count();
        for (symbol, needed) in self.needs().filter(|need| need.1 > green_copies(need.0)) {
            for (mask, block) in masks.iter_mut().zip(guesses.blocks()) {
                let held = copies(simd, block, Vector::splat(simd, symbol));
                *mask &= held.simd_ge(needed as u8).to_bitmask();
            }
        }
    }

    /// A word for each position, for use in a key.
    pub fn words(&self) -> [u16; MAX_LENGTH] {
        std::array::from_fn(|at| u16::from_le_bytes([self.greens[at], self.symbols[at]]))
    }
}

impl Game {
    /// Checks that hard mode allows `guess` after these clues. Without hard mode, every guess passes.
    ///
    /// ```
    /// # use perfectplay_codebreaker::{Game, Scoring};
    /// let game = Game::new(5, "a-z")?.with_scoring(Scoring::Marks).with_hard_mode()?;
    /// let clues = [game.parse_clue("alley=YBGBB")?];
    /// assert!(game.check_guess(&game.parse_code("solar")?, &clues).is_ok());
    /// assert!(game.check_guess(&game.parse_code("sprod")?, &clues).is_err());
    /// # Ok::<(), perfectplay_codebreaker::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::HardMode`] with the first clue that the guess ignores. Also if the guess or a clue
    /// is not one of this game.
    pub fn check_guess(&self, guess: &Code, clues: &[Clue]) -> Result<(), Error> {
        let digits = self.played_digits(guess)?;
        for clue in clues {
            let (played, key) = self.digits_and_key(clue)?;
            let allowed = Allowed::at_start(self).after(&played, key);
            if !allowed.admits(&digits[..self.length()]) {
                return Err(Error::HardMode {
                    guess: self.format_code(guess),
                    clue: self.format_clue(clue),
                });
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Scoring;
    use crate::rules::{CodeRules, Scorer};
    use perfectplay_support::all_ones;

    #[test]
    fn vector_selection_agrees_with_its_scalar_twin() {
        let mut rng = fastrand::Rng::with_seed(1);
        for length in (1..=MAX_LENGTH).cycle().take(200) {
            let rules = CodeRules::new(length, rng.usize(2..7));
            let scoring = Scoring::Marks;
            let scorer = Scorer { scoring, length };
            let codes: Vec<_> = (0..150).map(|_| rules.random(&mut rng)).collect();
            let (mut revealed, mut masks) = (Revealed::NOTHING, Vec::new());
            for guess in &codes[1..4] {
                revealed = revealed.and(guess, scorer.score(guess, &codes[0]));
                revealed.select(&Columns::new(length, codes.iter().copied()), &mut masks);
                let passing = (0..150).filter(|&at| revealed.is_used_by(&codes[at][..length]));
                assert!(all_ones(&masks).eq(passing));
                assert_eq!(masks[0] & 1, 1, "the secret is always allowed");
            }
        }
    }
}
