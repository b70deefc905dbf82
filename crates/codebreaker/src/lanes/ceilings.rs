//! Bounds the number of parts that a guess makes with marks, from its symbols alone.
//!
//! The mark at one position puts the secrets in three classes, say of 40, 7 and 2. If the other
//! positions have made `p` parts, this one adds at most `min(p, 7) + min(p, 2)`. Those sizes depend
//! only on the symbol and its position, so a guess costs a few look-ups however many secrets there
//! are. In Wordle that shows nine guesses in ten to be no better than the best.

use fearless_simd::prelude::*;

use super::{Lanes, Vector, copies, look_up};
use crate::rules::{Digits, MAX_LENGTH};

/// The size of a class is rounded up to one of these, so that two fit in a byte.
const SIZES: [u8; 16] = [0, 1, 2, 3, 4, 5, 6, 8, 10, 13, 17, 22, 28, 40, 60, 255];

/// For each run of 16 symbols and each position, the two classes that are not the largest.
pub(crate) struct Ceilings(Vec<[Classes; MAX_LENGTH]>);

/// Two indices into [`SIZES`] for each of 16 symbols, the larger in the high half of a byte.
#[derive(Clone, Copy, Default)]
struct Classes {
    /// For a guess that has the symbol once.
    single: [u8; 16],
    /// For one that has it more often, where any yellow may turn out to be a blank.
    repeated: [u8; 16],
}

impl Ceilings {
    pub fn new<'a>(length: usize, secrets: impl ExactSizeIterator<Item = &'a Digits>) -> Self {
        let size = secrets.len();
        // For each symbol, the secrets that hold it, and those that do so at each position.
        let mut counts = Vec::new();
        for secret in secrets {
            for (at, &symbol) in secret[..length].iter().enumerate() {
                let symbols = counts.len().max(usize::from(symbol) + 1);
                counts.resize(symbols, (0, [0; MAX_LENGTH]));
                let (holders, greens) = &mut counts[usize::from(symbol)];
                *holders += usize::from(!secret[..at].contains(&symbol));
                greens[at] += 1;
            }
        }
        let mut runs = vec![[Classes::default(); MAX_LENGTH]; counts.len().div_ceil(16)];
        for (symbol, (holders, greens)) in counts.into_iter().enumerate() {
            for (classes, &green) in runs[symbol / 16][..length].iter_mut().zip(&greens) {
                let (yellow, blank) = (holders - green, size - holders);
                classes.single[symbol % 16] = smaller_two([green, yellow, blank]);
                classes.repeated[symbol % 16] = smaller_two([green, yellow, blank + yellow]);
            }
        }
        Self(runs)
    }

    /// For each guess of a block, a number of parts that it cannot exceed, or 255.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn of<S: Simd>(&self, simd: S, guesses: &[Lanes]) -> Vector<S> {
        let zero = Vector::splat(simd, 0);
        let mut sorted = [Lanes::ZERO; MAX_LENGTH];
        for (at, column) in guesses.iter().enumerate() {
            let symbols = column.load(simd);
            let (is_single, low) = (copies(simd, guesses, symbols).simd_eq(1), symbols & 15);
            let mut classes = zero;
            for (run, index) in self.0.iter().zip(0..) {
                let Classes { single, repeated } = &run[at];
                let found =
                    is_single.select(look_up(simd, single, low), look_up(simd, repeated, low));
                classes = (symbols & 0xf0).simd_eq(16 * index).select(found, classes);
            }
            // Any order gives a bound, and the largest classes first give the lowest.
            for earlier in &mut sorted[..at] {
                let other = earlier.load(simd);
                earlier.store(other.max(classes));
                classes = other.min(classes);
            }
            sorted[at].store(classes);
        }
        let mut parts = Vector::splat(simd, 1);
        for classes in &sorted[..guesses.len()] {
            let classes = classes.load(simd);
            let larger = look_up(simd, &SIZES, classes >> 4).min(parts);
            let smaller = look_up(simd, &SIZES, classes & 15).min(parts);
            parts = parts.saturating_add(larger).saturating_add(smaller);
        }
        parts
    }
}

fn smaller_two([a, b, c]: [usize; 3]) -> u8 {
    let index = |size| SIZES[..15].partition_point(|&rounded| usize::from(rounded) < size) as u8;
    index(c.clamp(a.min(b), a.max(b))) << 4 | index(a.min(b).min(c))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::Scoring;
    use crate::lanes::{Columns, LANES};
    use crate::rules::{CodeRules, Scorer};

    #[test]
    fn no_guess_makes_more_parts_than_its_ceiling() {
        let (mut rng, mut met) = (fastrand::Rng::with_seed(1), 0);
        for length in (1..=MAX_LENGTH).cycle().take(1000) {
            let symbols = [2, 3, 5, 26, 255][rng.usize(..5)];
            let rules = CodeRules::new(length, symbols);
            let scoring = Scoring::Marks;
            let scorer = Scorer { scoring, length };
            let guesses: Vec<_> = (0..LANES).map(|_| rules.random(&mut rng)).collect();
            let mut secrets: Vec<_> = (0..rng.usize(1..250))
                .map(|_| rules.random(&mut rng))
                .collect();
            if rng.bool() {
                let key = scorer.score(&guesses[0], &secrets[0]);
                secrets.retain(|secret| scorer.score(&guesses[0], secret) == key);
            }
            let (ceilings, columns) = (
                Ceilings::new(length, secrets.iter()),
                Columns::new(length, guesses.clone()),
            );
            let ceilings =
                dispatch!(Level::new(), simd => ceilings.of(simd, columns.block(0)).to_array());
            for (guess, ceiling) in guesses.iter().zip(ceilings) {
                let keys: BTreeSet<_> = secrets
                    .iter()
                    .map(|secret| scorer.score(guess, secret))
                    .collect();
                assert!(keys.len() <= ceiling.into(), "{guess:?} {secrets:?}");
                met += usize::from(keys.len() == usize::from(ceiling));
            }
        }
        assert!(met > 10_000, "the ceilings are loose: {met}");
    }
}
