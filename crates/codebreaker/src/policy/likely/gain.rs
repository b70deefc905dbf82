//! What each guess gains against words of unequal weights. It is all in integers, so that every
//! machine agrees.

use std::sync::LazyLock;

use fearless_simd::Level;
use perfectplay_core::{Exhausted, Meter};
use perfectplay_support::{memory, ones};

use crate::lanes::tally::BYTE_ROWS;
use crate::lanes::{Columns, LANES, Lanes, SCORES_PER_CHECK, Secrets, dispatch};
use crate::rules::{Key, Scorer, Word};

/// One bit of information, in fixed point.
const BIT: u64 = 1 << 20;

/// Good play finds one of `n` equal words in about `1.7 + 0.17 log2(n) - 0.7 / n` guesses. So a bit
/// saves 0.17 guesses, being the word that is tried next saves four bits, and winning now ten.
const WIN_NEXT: u64 = 4 * BIT;
const WIN_NOW: u64 = 10 * BIT;

/// A word that has to be played anyway costs nothing, so it beats any information on other boards.
const CERTAIN_WIN: u64 = BIT << 16;

/// `log2(1 + index / 256)`. No entry but the exact ends lies near a whole number, so every machine
/// rounds them alike.
static LOGARITHMS: LazyLock<[u64; 257]> = LazyLock::new(|| {
    std::array::from_fn(|index| ((1.0 + index as f64 / 256.0).log2() * BIT as f64) as u64)
});

/// `weight * log2(weight)`, with a straight line between the table's entries.
#[inline]
fn times_logarithm(weight: u64, table: &[u64; 257]) -> u128 {
    let (whole, fraction) = (weight.ilog2(), weight << weight.leading_zeros() << 1);
    let (index, rest) = ((fraction >> 56) as usize, (fraction >> 40) & 0xffff);
    let (low, high) = (table[index], table[index + 1]);
    u128::from(weight) * u128::from(u64::from(whole) * BIT + low + (((high - low) * rest) >> 16))
}

/// For each guess, the information in its answer, plus its chances to win now and next.
pub(super) fn gains(
    scorer: Scorer,
    guesses: &Columns,
    words: &[Word],
    meter: &Meter,
) -> Result<Vec<u64>, Exhausted> {
    let meter = meter.stage(100).start();
    let mut gains = Vec::new();
    meter.reserve(words.len() * (size_of::<Word>() + Secrets::bytes_each(scorer)))?;
    meter.grow(&mut gains, guesses.count())?;
    let rows = |count| memory::filled(Lanes::ZERO, count, &meter);
    let mut low = rows(words.len())?;
    let mut high = rows(if scorer.is_wide() { words.len() } else { 0 })?;
    let mut words = words.to_vec();
    Word::sort_by_weight(&mut words);
    let codes: Vec<_> = words.iter().map(|word| word.digits).collect();
    let mut secrets = Secrets::new(scorer, &codes)?;
    let mut parts = Parts::new(scorer, &words);
    let mut ticker = meter.ticker().with_batch(SCORES_PER_CHECK);
    for (index, block) in guesses.blocks().enumerate() {
        for (batch, low) in low.chunks_mut(BYTE_ROWS).enumerate() {
            ticker.add((low.len() * LANES) as u64)?;
            let first = batch * BYTE_ROWS;
            let high = high.get_mut(first..first + low.len()).unwrap_or_default();
            dispatch!(Level::new(), simd => secrets.score(simd, block, first, low, high));
        }
        gains.extend(ones(guesses.filled(index)).map(|lane| {
            let bytes = low.iter().map(|row| row.0[lane]);
            if high.is_empty() {
                return parts.gain(bytes.map(Key::from));
            }
            let key = |(low, high): (u8, &Lanes)| Key::from_le_bytes([low, high.0[lane]]);
            parts.gain(bytes.zip(&high).map(key))
        }));
    }
    Ok(gains)
}

/// Weighs the parts of one guess after another.
struct Parts<'a> {
    /// The heaviest first, so that each part is first met at its heaviest word.
    words: &'a [Word],
    total: u64,
    /// The weight that gives each key. They are 0 between guesses.
    weights: Vec<u64>,
    /// The keys that some word gives, and room for one more.
    seen: Vec<Key>,
}

impl<'a> Parts<'a> {
    fn new(scorer: Scorer, words: &'a [Word]) -> Self {
        Self {
            words,
            total: super::weight_of(words),
            weights: vec![0; scorer.keys()],
            seen: vec![0; scorer.keys().min(words.len()) + 1],
        }
    }

    /// The gain of a guess to which the words give these answers.
    #[inline]
    fn gain(&mut self, keys: impl Iterator<Item = Key>) -> u64 {
        let (mut parts, mut tried_next) = (0, 0);
        for (key, word) in keys.zip(self.words) {
            let weight = &mut self.weights[usize::from(key)];
            self.seen[parts] = key;
            parts += usize::from(*weight == 0);
            tried_next += u64::from(*weight == 0) * u64::from(word.weight);
            *weight += u64::from(word.weight);
        }
        let winning = self.weights[self.weights.len() - 1];
        let table = &*LOGARITHMS;
        let take = |&key: &Key| std::mem::take(&mut self.weights[usize::from(key)]);
        let weights = self.seen[..parts].iter().map(take);
        let left: u128 = weights.map(|weight| times_logarithm(weight, table)).sum();
        if parts == 1 && winning == 0 {
            return 0;
        }
        // The heaviest word would be tried next anyway.
        let newly_tried = tried_next - u64::from(self.words[0].weight);
        let wins = u128::from(WIN_NEXT) * u128::from(newly_tried)
            + u128::from(WIN_NOW - WIN_NEXT) * u128::from(winning);
        let gain = times_logarithm(self.total, table) - left + wins;
        let is_certain = 8 * winning >= 7 * self.total;
        gain.div_ceil(self.total.into()) as u64 + CERTAIN_WIN * u64::from(is_certain)
    }
}
