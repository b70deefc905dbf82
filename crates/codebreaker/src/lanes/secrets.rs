//! Scores a list of secrets against blocks of guesses.

use fearless_simd::prelude::*;
use perfectplay_core::Exhausted;
use perfectplay_support::memory;

use super::scoring::{copies, exceeds};
use super::{Lanes, Placements, Vector, flags, look_up};
use crate::rules::{Digits, Scorer, Scoring, TRIANGLES};

/// Secrets made ready to be scored against block after block of guesses.
pub(crate) struct Secrets<'a> {
    codes: &'a [Digits],
    prepared: Prepared,
}

/// The secrets that have been scored so far. A long list is prepared in steps, so that the work can
/// be cancelled.
enum Prepared {
    Counts(Pegs),
    Marks(Placements),
}

#[derive(Default)]
struct Pegs {
    /// Each secret's positions, one secret after another.
    all: Vec<Peg>,
    /// The symbols that some secret holds.
    symbols: Vec<u8>,
    /// For each of `symbols`, its copies in each guess of the current block.
    copies: Vec<Lanes>,
}

/// Bytes are repeated through a word, which fills a vector straight from memory.
struct Peg {
    symbol: u32,
    earlier_copies: u32,
    copies_index: u32,
}

impl<'a> Secrets<'a> {
    pub fn new(scorer: Scorer, codes: &'a [Digits]) -> Result<Self, Exhausted> {
        let prepared = match scorer.scoring {
            Scoring::Counts => Prepared::Counts(Pegs {
                all: memory::with_capacity(codes.len() * scorer.length)?,
                ..Pegs::default()
            }),
            Scoring::Marks => {
                let mut placements = Placements::new(scorer);
                placements.reserve(codes.len())?;
                Prepared::Marks(placements)
            }
        };
        Ok(Self { codes, prepared })
    }

    pub fn bytes_each(scorer: Scorer) -> usize {
        match scorer.scoring {
            Scoring::Counts => scorer.length * size_of::<Peg>(),
            Scoring::Marks => Placements::bytes_each(scorer),
        }
    }

    /// Writes a row of keys for each secret from `first` on, until `low` is full. `high` is written
    /// only if keys are wide. The first call for a block of guesses starts at secret 0.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(any(target_family = "wasm", unoptimised)), inline(always))]
    pub fn score<S: Simd>(
        &mut self,
        simd: S,
        guesses: &[Lanes],
        first: usize,
        low: &mut [Lanes],
        high: &mut [Lanes],
    ) {
        let (length, end) = (guesses.len(), first + low.len());
        match &mut self.prepared {
            Prepared::Counts(pegs) => {
                if pegs.all.len() < end * length {
                    pegs.extend(&self.codes[pegs.all.len() / length..end], length);
                }
                pegs.score(simd, guesses, first, low);
            }
            Prepared::Marks(placements) => {
                for secret in self.codes[..end].iter().skip(placements.secret_count()) {
                    placements.push(secret);
                }
                placements.score(simd, guesses, first, low, high);
            }
        }
    }
}

impl Pegs {
    fn extend(&mut self, codes: &[Digits], length: usize) {
        let mut indices = [None; 256];
        for (index, &symbol) in self.symbols.iter().enumerate() {
            indices[usize::from(symbol)] = Some(index as u8);
        }
        for code in codes {
            for (at, &symbol) in code[..length].iter().enumerate() {
                let index = indices[usize::from(symbol)].get_or_insert_with(|| {
                    self.symbols.push(symbol);
                    (self.symbols.len() - 1) as u8
                });
                let earlier = code[..at].iter().map(|&other| u8::from(other == symbol));
                self.all.push(Peg {
                    symbol: u32::from_ne_bytes([symbol; 4]),
                    earlier_copies: u32::from_ne_bytes([earlier.sum(); 4]),
                    copies_index: u32::from(*index),
                });
            }
        }
        self.copies.resize(self.symbols.len(), Lanes::ZERO);
    }

    /// With each symbol's copies counted once for the block, a position takes two comparisons.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn score<S: Simd>(&mut self, simd: S, guesses: &[Lanes], first: usize, keys: &mut [Lanes]) {
        let (length, zero) = (guesses.len(), Vector::splat(simd, 0));
        for (&symbol, count) in self.symbols.iter().zip(&mut self.copies) {
            count.store(copies(simd, guesses, Vector::splat(simd, symbol)));
        }
        for (pegs, keys) in self.all[first * length..].chunks_exact(length).zip(keys) {
            let (mut exact, mut common) = (zero, zero);
            for (peg, column) in pegs.iter().zip(guesses) {
                let copies = self.copies[peg.copies_index as usize].load(simd);
                let earlier = spread(simd, peg.earlier_copies);
                exact -= flags(column.load(simd).simd_eq(spread(simd, peg.symbol)));
                common -= exceeds(copies, earlier);
            }
            keys.store(look_up(simd, &TRIANGLES, common) + exact);
        }
    }
}

#[cfg_attr(not(unoptimised), inline(always))]
fn spread<S: Simd>(simd: S, word: u32) -> Vector<S> {
    fearless_simd::u32x16::splat(simd, word).bitcast()
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::lanes::{Columns, LANES, score};
    use crate::rules::{CodeRules, MAX_LENGTH};

    #[cfg_attr(not(unoptimised), inline(always))]
    fn check<S: Simd>(simd: S, scorer: Scorer, guesses: &[Digits], secrets: &[Digits]) {
        let guess_columns = Columns::new(scorer.length, guesses.iter().copied());
        let block = guess_columns.block(0);
        let (mut low, mut high) = ([Lanes::ZERO; 8], [Lanes::ZERO; 8]);
        Secrets::new(scorer, secrets)
            .unwrap()
            .score(simd, block, 0, &mut low, &mut high);
        for (row, secret) in secrets.iter().enumerate() {
            let keys = score(simd, scorer, block, &Lanes::repeat(secret));
            for (lane, guess) in guesses.iter().enumerate() {
                let expected = scorer.score(guess, secret);
                assert_eq!(keys.get(lane), expected);
                assert_eq!(
                    [low[row].0[lane], high[row].0[lane]],
                    expected.to_le_bytes()
                );
            }
        }
    }

    #[test]
    fn vector_scoring_agrees_with_its_scalar_twin() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (length, symbols) in
            (1..=MAX_LENGTH).flat_map(|length| [1, 2, 3, 8, 255].map(|n| (length, n)))
        {
            let rules = CodeRules::new(length, symbols);
            let codes: Vec<_> = (0..LANES).map(|_| rules.random(&mut rng)).collect();
            for scoring in [Scoring::Counts, Scoring::Marks] {
                for level in [Level::baseline(), Level::new()] {
                    dispatch!(level, simd => check(simd, Scorer { scoring, length }, &codes, &codes[..8]));
                }
            }
        }
    }
}
