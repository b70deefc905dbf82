//! Marks as a sum, with one term for each symbol of the secret.
//!
//! The marks that a guess gets for one symbol depend only on where the secret holds that symbol.
//! And a key adds up its marks, so:
//!
//! ```text
//! key(guess, "level") = term(guess, "l...l") + term(guess, ".e.e.") + term(guess, "..v..")
//! ```
//!
//! Thousands of secrets share a few hundred such placements. Each is scored once for a block of
//! guesses, after which a secret takes one addition for each position.

use fearless_simd::prelude::*;
use perfectplay_core::Exhausted;
use perfectplay_support::memory;
use rustc_hash::FxHashMap;

use super::scoring::exceeds;
use super::{Lanes, Vector, flags};
use crate::rules::{Digits, MARK_WEIGHTS, MAX_LENGTH, Scorer};

/// A list of secrets, made ready to be marked against block after block of guesses.
pub(crate) struct Placements {
    scorer: Scorer,
    /// For each secret, an index into `distinct` at each position. Where a symbol comes again, it
    /// is 0.
    indices: Vec<u32>,
    /// The first stands for no symbol, and its term is zero.
    distinct: Vec<Placement>,
    /// The index of each symbol and set of positions.
    known: FxHashMap<(u8, u16), u32>,
    /// The low and the high byte of each placement's term, for the current block.
    terms: [Vec<Lanes>; 2],
}

/// Where a secret holds one symbol.
#[derive(Clone, Copy, Default)]
struct Placement {
    symbol: u8,
    /// 0 stands for one copy that is never green, and so makes the leftmost match yellow.
    copies: u8,
    /// The positions that hold the symbol, and then the others from left to right.
    order: [u8; MAX_LENGTH],
    /// If the symbol is held once, the index of the term that it has wherever it is not green.
    unless_green: Option<u32>,
}

impl Placements {
    pub fn new(scorer: Scorer) -> Self {
        Self {
            scorer,
            indices: Vec::new(),
            distinct: vec![Placement::default()],
            known: FxHashMap::default(),
            terms: Default::default(),
        }
    }

    pub fn bytes_each(scorer: Scorer) -> usize {
        scorer.length * size_of::<u32>()
    }

    pub fn reserve(&mut self, secrets: usize) -> Result<(), Exhausted> {
        memory::reserve(&mut self.indices, secrets * self.scorer.length)
    }

    pub fn clear(&mut self) {
        self.indices.clear();
        self.distinct.truncate(1);
        self.known.clear();
    }

    pub fn secret_count(&self) -> usize {
        self.indices.len() / self.scorer.length
    }

    pub fn push(&mut self, secret: &Digits) {
        let secret = &secret[..self.scorer.length];
        for (at, &symbol) in secret.iter().enumerate() {
            let holds = secret.iter().rev().map(|&other| u16::from(other == symbol));
            let positions = holds.fold(0, |bits, holds| bits << 1 | holds);
            if (positions.trailing_zeros() as usize) < at {
                self.indices.push(0);
                continue;
            }
            let index = self.index(symbol, positions);
            self.indices.push(index);
        }
    }

    fn index(&mut self, symbol: u8, positions: u16) -> u32 {
        if let Some(&index) = self.known.get(&(symbol, positions)) {
            return index;
        }
        let unless_green = positions.is_power_of_two().then(|| self.index(symbol, 0));
        let (length, index) = (self.scorer.length, self.distinct.len() as u32);
        (self.distinct).push(Placement::new(symbol, positions, length, unless_green));
        self.known.insert((symbol, positions), index);
        index
    }

    /// Writes a row of keys for each secret from `first` on, until `low` is full. `high` is written
    /// only if keys are wide. The first call for a block of guesses starts at secret 0.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn score<S: Simd>(
        &mut self,
        simd: S,
        guesses: &[Lanes],
        first: usize,
        low: &mut [Lanes],
        high: &mut [Lanes],
    ) {
        let high_rows = if self.scorer.is_wide() { low.len() } else { 0 };
        let high = &mut high[..high_rows];
        for (byte, (rows, terms)) in [low, high].into_iter().zip(&mut self.terms).enumerate() {
            if rows.is_empty() {
                break;
            }
            let weights = MARK_WEIGHTS.map(|weight| weight.to_le_bytes()[byte]);
            let scored = if first == 0 { 0 } else { terms.len() };
            terms.resize(self.distinct.len(), Lanes::ZERO);
            for (at, placement) in self.distinct.iter().enumerate().skip(scored.max(1)) {
                let term = placement.term(simd, guesses, &weights, terms);
                terms[at].store(term);
            }
            let secrets = self.indices[first * guesses.len()..].chunks_exact(guesses.len());
            for (indices, row) in secrets.zip(rows) {
                let mut key = Vector::splat(simd, 0);
                for &index in indices {
                    key += terms[index as usize].load(simd);
                }
                row.store(key);
            }
        }
    }
}

impl Placement {
    fn new(symbol: u8, positions: u16, length: usize, unless_green: Option<u32>) -> Self {
        let copies = positions.count_ones() as u8;
        let (mut order, mut next) = ([0; MAX_LENGTH], [usize::from(copies), 0]);
        for at in 0..length {
            let next = &mut next[usize::from(positions >> at & 1)];
            order[*next] = at as u8;
            *next += 1;
        }
        Self {
            symbol,
            copies,
            order,
            unless_green,
        }
    }

    /// Greens go first, and then the copies that are left make yellows.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn term<S: Simd>(
        &self,
        simd: S,
        guesses: &[Lanes],
        weights: &[u8; MAX_LENGTH],
        earlier: &[Lanes],
    ) -> Vector<S> {
        let (zero, symbol) = (Vector::splat(simd, 0), Vector::splat(simd, self.symbol));
        if let Some(unless_green) = self.unless_green {
            let at = usize::from(self.order[0]);
            let is_green = guesses[at].load(simd).simd_eq(symbol);
            let green = Vector::splat(simd, 2 * weights[at]);
            return is_green.select(green, earlier[unless_green as usize].load(simd));
        }
        if self.copies == 0 {
            let mut leftmost = zero;
            for (column, &weight) in guesses.iter().zip(weights).rev() {
                let is_match = column.load(simd).simd_eq(symbol);
                leftmost = is_match.select(Vector::splat(simd, weight), leftmost);
            }
            return leftmost;
        }
        let (held, others) = self.order[..guesses.len()].split_at(self.copies.into());
        let (mut term, mut left) = (zero, Vector::splat(simd, self.copies));
        for at in held.iter().map(|&at| usize::from(at)) {
            let green = flags(guesses[at].load(simd).simd_eq(symbol));
            term += green & (2 * weights[at]);
            left += green;
        }
        for at in others.iter().map(|&at| usize::from(at)) {
            let yellow = flags(guesses[at].load(simd).simd_eq(symbol)) & exceeds(left, zero);
            term += yellow & weights[at];
            left += yellow;
        }
        term
    }
}
