//! Every guess's answer to every candidate, a byte each.

use fearless_simd::{Level, Simd, dispatch};
use perfectplay_core::Meter;
use rustc_hash::FxHashMap;

use crate::Error;
use crate::effort::Effort;
use crate::lanes::{Columns, LANES, Lanes, Secrets};
use crate::rules::{Digits, Scorer};

/// The most candidates that the optimal search may start from.
pub const MAX_OPTIMAL_SECRETS: u64 = u16::MAX as u64;

/// The most different answers that one guess may get in the optimal search.
///
/// Only marks on codes longer than five can pass it.
pub const MAX_OPTIMAL_ANSWERS: u64 = 254;

/// An index into the candidates. It is also that candidate's index as a guess.
pub(super) type Secret = u16;
pub(super) type Guess = usize;

/// Rows filled together, so that their writes stay in few pages.
const BATCH: usize = 32;
/// What a guess costs beside its answers: its code, its bounds and its place in lists of choices.
const BYTES_PER_GUESS: usize = 64;

pub(super) struct Table {
    pub scorer: Scorer,
    /// The candidates in order, and then the other guesses.
    pub codes: Vec<Digits>,
    /// The blocks of guesses in a row.
    pub blocks: usize,
    /// Odd, so that rows do not compete for the same cache sets.
    stride: usize,
    rows: Vec<Lanes>,
}

impl Table {
    pub fn new(
        scorer: Scorer,
        candidates: &[Digits],
        other_guesses: impl Iterator<Item = Digits>,
        meter: &Meter,
    ) -> Result<Self, Error> {
        let (secrets, mut codes) = (candidates.len(), Vec::new());
        meter.reserve(secrets * LANES)?;
        for code in candidates.iter().copied().chain(other_guesses) {
            if codes.len() % LANES == 0 {
                meter.reserve(LANES * (secrets + BYTES_PER_GUESS))?;
                meter.spend(0)?;
            }
            codes.push(code);
        }
        let blocks = codes.len().div_ceil(LANES);
        let stride = blocks | 1;
        let mut table = Self {
            scorer,
            codes,
            blocks,
            stride,
            rows: Vec::with_capacity(secrets * stride),
        };
        dispatch!(Level::new(), simd => table.fill(simd, secrets, meter))?;
        Ok(table)
    }

    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, secrets: usize, meter: &Meter) -> Result<(), Error> {
        let guesses = Columns::new(self.scorer.length, self.codes.iter().copied());
        let (mut low, mut high) = ([Lanes::ZERO; BATCH], [Lanes::ZERO; BATCH]);
        let (mut names, mut effort) = (Names::default(), Effort::new(meter));
        for batch in self.codes[..secrets].chunks(BATCH) {
            let (start, low) = (self.rows.len(), &mut low[..batch.len()]);
            for _ in batch {
                self.rows.resize(self.rows.len() + self.stride, Lanes::ZERO);
                meter.spend(0)?;
            }
            let mut secrets = Secrets::new(self.scorer, batch);
            for (index, block) in guesses.blocks().enumerate() {
                effort.add(batch.len() * LANES)?;
                secrets.score(simd, block, 0, low, &mut high);
                if self.scorer.is_wide() {
                    names.shorten(index, low, &high, meter)?;
                }
                for (row, keys) in low.iter().enumerate() {
                    self.rows[start + row * self.stride + index] = *keys;
                }
            }
        }
        Ok(())
    }

    /// Every answer in the table is below this.
    pub fn keys(&self) -> usize {
        self.scorer.keys().min(MAX_OPTIMAL_ANSWERS as usize)
    }

    #[inline(always)]
    pub fn row(&self, secret: Secret) -> &[Lanes] {
        &self.rows[usize::from(secret) * self.stride..][..self.blocks]
    }

    #[inline(always)]
    pub fn answer(&self, guess: Guess, secret: Secret) -> u8 {
        self.rows[usize::from(secret) * self.stride + guess / LANES].0[guess % LANES]
    }

    pub fn code(&self, secret: Secret) -> &Digits {
        &self.codes[usize::from(secret)]
    }

    /// When the guess is a member of the set, the fewest members that repeat an earlier member's
    /// answer. Two stands for any more.
    pub fn fewest_clashes(&self, set: &[Secret]) -> u32 {
        let mut fewest = 2;
        if set.len() > self.keys() {
            return fewest;
        }
        for &guess in set {
            let (mut seen, mut clashes) = ([0_u64; 4], 0);
            for &secret in set {
                let key = self.answer(guess.into(), secret);
                let word = &mut seen[usize::from(key / 64)];
                clashes += (*word >> (key % 64)) as u32 & 1;
                *word |= 1 << (key % 64);
                if clashes == fewest {
                    break;
                }
            }
            fewest = clashes;
            if fewest == 0 {
                break;
            }
        }
        fewest
    }
}

/// Numbers each guess's two-byte keys in the order they turn up.
#[derive(Default)]
struct Names(Vec<FxHashMap<[u8; 2], u8>>);

impl Names {
    const BYTES_EACH: usize = 12;

    fn shorten(
        &mut self,
        block: usize,
        low: &mut [Lanes],
        high: &[Lanes],
        meter: &Meter,
    ) -> Result<(), Error> {
        let end = (block + 1) * LANES;
        self.0
            .resize_with(self.0.len().max(end), FxHashMap::default);
        meter.spend(0)?;
        for (lane, names) in self.0[end - LANES..end].iter_mut().enumerate() {
            let before = names.len();
            for (low, high) in low.iter_mut().zip(high) {
                let next = names.len() as u8;
                low.0[lane] = *names.entry([low.0[lane], high.0[lane]]).or_insert(next);
            }
            Error::check_limit(
                "number of answers to one guess",
                names.len(),
                MAX_OPTIMAL_ANSWERS,
            )?;
            meter.reserve((names.len() - before) * Self::BYTES_EACH)?;
        }
        Ok(())
    }
}
