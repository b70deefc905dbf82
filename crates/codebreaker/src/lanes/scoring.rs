//! Scores 64 pairs of codes at once.

use fearless_simd::Level;
use fearless_simd::prelude::*;
use perfectplay_support::ones;

use super::{Columns, Lanes, Vector, dispatch, flags, look_up};
use crate::rules::{Digits, Key, MARKS_PER_BYTE, MAX_LENGTH, Scorer, Scoring, TRIANGLES};

/// The low and high bytes of a [`Key`] in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Keys<S: Simd> {
    pub low: Vector<S>,
    pub high: Vector<S>,
}

impl<S: Simd> Keys<S> {
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn equal_to(self, key: Key) -> u64 {
        let [low, high] = key.to_le_bytes();
        (self.low.simd_eq(low) & self.high.simd_eq(high)).to_bitmask()
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn get(&self, lane: usize) -> Key {
        Key::from_le_bytes([self.low[lane], self.high[lane]])
    }
}

/// Scores each lane's guess against the same lane's secret.
#[cfg_attr(not(unoptimised), inline(always))]
pub(crate) fn score<S: Simd>(
    simd: S,
    scorer: Scorer,
    guess: &[Lanes],
    secret: &[Lanes],
) -> Keys<S> {
    let (guess, secret) = (&guess[..scorer.length], &secret[..scorer.length]);
    let [low, high] = match scorer.scoring {
        Scoring::Counts => [counts(simd, guess, secret), Vector::splat(simd, 0)],
        Scoring::Marks => marks(simd, guess, secret),
    };
    Keys { low, high }
}

/// The number of secrets that give each key as their answer to `guess`.
pub(crate) fn part_sizes(scorer: Scorer, guess: &Digits, secrets: &Columns) -> Vec<u64> {
    let (guess, mut sizes) = (Lanes::repeat(guess), vec![0; scorer.keys()]);
    dispatch!(Level::new(), simd => {
        for (index, block) in secrets.blocks().enumerate() {
            let keys = score(simd, scorer, &guess, block);
            for lane in ones(secrets.filled(index)) {
                sizes[usize::from(keys.get(lane))] += 1;
            }
        }
    });
    sizes
}

/// A symbol is in common if the secret has more copies of it than the guess has before it.
#[cfg_attr(not(unoptimised), inline(always))]
fn counts<S: Simd>(simd: S, guess: &[Lanes], secret: &[Lanes]) -> Vector<S> {
    let (mut exact, mut common) = (Vector::splat(simd, 0), Vector::splat(simd, 0));
    for (at, (symbol, opposite)) in guess.iter().zip(secret).enumerate() {
        let symbol = symbol.load(simd);
        exact -= flags(opposite.load(simd).simd_eq(symbol));
        let before = copies(simd, &guess[..at], symbol);
        common -= exceeds(copies(simd, secret, symbol), before);
    }
    look_up(simd, &TRIANGLES, common) + exact
}

/// A symbol is yellow on the same terms, once the greens are left out.
#[cfg_attr(not(unoptimised), inline(always))]
fn marks<S: Simd>(simd: S, guess: &[Lanes], secret: &[Lanes]) -> [Vector<S>; 2] {
    let zero = Vector::splat(simd, 0);
    let mut greens = [zero; MAX_LENGTH];
    for (green, (guess, secret)) in greens.iter_mut().zip(guess.iter().zip(secret)) {
        *green = flags(guess.load(simd).simd_eq(secret.load(simd)));
    }
    let mut bytes = [zero; 2];
    for at in (0..guess.len()).rev() {
        let symbol = guess[at].load(simd);
        let (mut hidden, mut before) = (zero, zero);
        for (column, &green) in secret.iter().zip(&greens) {
            hidden -= flags(column.load(simd).simd_eq(symbol)) & !green;
        }
        for (column, &green) in guess[..at].iter().zip(&greens) {
            before -= flags(column.load(simd).simd_eq(symbol)) & !green;
        }
        let byte = &mut bytes[at / MARKS_PER_BYTE];
        *byte = *byte + *byte + *byte - (exceeds(hidden, before) | greens[at]) - greens[at];
    }
    bytes
}

#[cfg_attr(not(unoptimised), inline(always))]
pub(crate) fn copies<S: Simd>(simd: S, columns: &[Lanes], symbol: Vector<S>) -> Vector<S> {
    let mut copies = Vector::splat(simd, 0);
    for column in columns {
        copies -= flags(column.load(simd).simd_eq(symbol));
    }
    copies
}

/// Compares small counts as signed bytes, which takes one instruction.
#[cfg_attr(not(unoptimised), inline(always))]
pub(super) fn exceeds<S: Simd>(count: Vector<S>, other: Vector<S>) -> Vector<S> {
    flags(count.cast_signed().simd_gt(other.cast_signed()))
}
