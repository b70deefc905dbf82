//! Every guess's answer to every candidate, a byte each, or two for long marks.

use fearless_simd::{Level, Simd};
use perfectplay_core::{Exhausted, Meter};
use perfectplay_support::memory;

use super::packed::PackedGuesses;
use crate::lanes::{LANES, Lanes, SCORES_PER_CHECK, Secrets, dispatch};
use crate::rules::{Digits, Key, Scorer};

/// The most candidates that the optimal search may start from.
pub const MAX_OPTIMAL_SECRETS: u64 = u16::MAX as u64;

/// An index into the candidates. It is also that candidate's index as a guess.
pub(super) type Secret = u16;
pub(super) type Guess = usize;

/// Rows filled together, so that their writes stay in few pages.
const BATCH: usize = 32;
/// What a guess costs beside its answers: its code, its bounds and its place in lists of choices.
const BYTES_PER_GUESS: usize = 64;

pub(super) struct AnswerTable {
    pub scorer: Scorer,
    /// The candidates in order, and then the other guesses.
    pub codes: Vec<Digits>,
    pub all: PackedGuesses,
    /// The blocks of guesses in a row.
    pub blocks: usize,
    /// What the scorer says, which is too slow to ask in a hot loop.
    pub keys: usize,
    pub is_wide: bool,
    /// Odd, so that rows do not compete for the same cache sets.
    stride: usize,
    /// A row holds the low bytes of its keys, and then any high bytes.
    rows: Vec<Lanes>,
}

impl AnswerTable {
    pub fn new(
        scorer: Scorer,
        candidates: &[Digits],
        other_guesses: impl Iterator<Item = Digits>,
        meter: &Meter,
    ) -> Result<Self, Exhausted> {
        let (secrets, mut codes) = (candidates.len(), Vec::new());
        let key_bytes = scorer.key_bytes();
        meter.reserve(secrets * LANES)?;
        for code in candidates.iter().copied().chain(other_guesses) {
            if codes.len() % LANES == 0 {
                meter.reserve(LANES * (secrets * key_bytes + BYTES_PER_GUESS))?;
                meter.check()?;
                memory::reserve(&mut codes, LANES)?;
            }
            codes.push(code);
        }
        let all = PackedGuesses::new(scorer.length, &codes)?;
        let blocks = codes.len().div_ceil(LANES);
        let stride = (blocks * key_bytes) | 1;
        let mut table = Self {
            scorer,
            codes,
            all,
            blocks,
            keys: scorer.keys(),
            is_wide: scorer.is_wide(),
            stride,
            rows: memory::with_capacity(secrets * stride)?,
        };
        dispatch!(Level::new(), simd => table.fill(simd, secrets, meter))?;
        Ok(table)
    }

    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, secrets: usize, meter: &Meter) -> Result<(), Exhausted> {
        let (mut low, mut high) = ([Lanes::ZERO; BATCH], [Lanes::ZERO; BATCH]);
        let mut ticker = meter.ticker().with_batch(SCORES_PER_CHECK);
        for batch in self.codes[..secrets].chunks(BATCH) {
            let (start, low) = (self.rows.len(), &mut low[..batch.len()]);
            for _ in batch {
                self.rows.resize(self.rows.len() + self.stride, Lanes::ZERO);
                meter.check()?;
            }
            let mut secrets = Secrets::new(self.scorer, batch)?;
            for (index, block) in self.all.columns.blocks().enumerate() {
                ticker.add((batch.len() * LANES) as u64)?;
                secrets.score(simd, block, 0, low, &mut high);
                for (at, row) in self.rows[start..].chunks_exact_mut(self.stride).enumerate() {
                    row[index] = low[at];
                    if self.is_wide {
                        row[self.blocks + index] = high[at];
                    }
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub fn row(&self, secret: Secret) -> &[Lanes] {
        &self.rows[usize::from(secret) * self.stride..][..self.stride]
    }

    /// Gives each secret's answer to one guess.
    #[inline(always)]
    pub fn answers_to(&self, guess: Guess) -> impl Fn(Secret) -> Key {
        let (rows, stride) = (&self.rows[guess / LANES..], self.stride);
        let to_high = self.is_wide.then_some(self.blocks);
        move |secret| {
            let byte = |skip: usize| rows[usize::from(secret) * stride + skip].0[guess % LANES];
            Key::from_le_bytes([byte(0), to_high.map_or(0, byte)])
        }
    }

    pub fn code(&self, secret: Secret) -> &Digits {
        &self.codes[usize::from(secret)]
    }
}
