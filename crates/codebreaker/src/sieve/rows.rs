//! Walks the candidates without storing them.

use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{Level, mask8x64};
use perfectplay_core::{Budget, Exhausted, Meter};
use perfectplay_support::{all_ones, ones};

use super::filter::{Filter, intersect};
use super::space::Space;
use crate::lanes::tally::{BYTE_ROWS, KEYS_PER_PASS, count_by_key};
use crate::lanes::{Lanes, dispatch, flags};
use crate::rules::{Digits, Key, MAX_LENGTH};

/// With more keys than this, counting the candidates one by one is quicker.
const KEYS_COUNTED_IN_LANES: usize = 5 * KEYS_PER_PASS;

/// A cursor over the heads that have a candidate.
pub(super) struct Rows<'a> {
    space: &'a Space,
    filters: &'a [Arc<Filter>],
    pub head: Digits,
    next_head: Option<Digits>,
    bits: Vec<u64>,
}

impl<'a> Rows<'a> {
    pub fn new(space: &'a Space, filters: &'a [Arc<Filter>]) -> Self {
        Self {
            space,
            filters,
            head: [0; MAX_LENGTH],
            next_head: space.heads.first(),
            bits: Vec::new(),
        }
    }

    /// Moves to the next row, if there is one. It checks the budget at each head if there are
    /// several.
    pub fn advance(&mut self, meter: &Meter) -> Result<bool, Exhausted> {
        while let Some(head) = self.next_head {
            if self.space.heads.length > 0 {
                meter.check()?;
            }
            (self.head, self.next_head) = (head, self.space.heads.next(&head));
            self.bits.clone_from(&self.space.every_tail);
            if dispatch!(Level::new(), _ => self.narrow()) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Clears the tails that do not fit this row's head, and says whether any is left.
    #[inline(always)]
    fn narrow(&mut self) -> bool {
        let space = self.space;
        for &symbol in &self.head[..space.heads.length] {
            if let Some(without) = space.tails_without.get(usize::from(symbol)) {
                intersect(&mut self.bits, without);
            }
        }
        for filter in self.filters {
            filter.apply(space, &self.head, &mut self.bits);
            if self.bits.iter().fold(0, |any, bits| any | bits) == 0 {
                return false;
            }
        }
        true
    }

    /// The number of candidates in this row.
    pub fn count(&self) -> u64 {
        let ones = self.bits.iter().map(|bits| u64::from(bits.count_ones()));
        dispatch!(Level::new(), _ => ones.sum())
    }

    /// The tails of this row's candidates.
    pub fn tails(&self) -> impl Iterator<Item = usize> {
        all_ones(&self.bits)
    }

    /// This row's head with one of the tails.
    pub fn code(&self, tail: usize) -> Digits {
        let (mut code, head) = (self.head, self.space.heads.length);
        code[head..].copy_from_slice(&self.space.tails.code(tail)[..MAX_LENGTH - head]);
        code
    }

    /// How many candidates of the remaining rows give each key as their answer to `guess`.
    pub fn tally(mut self, guess: &Digits, meter: &Meter) -> Result<Vec<u64>, Exhausted> {
        let mut sizes = vec![0; self.space.scorer.keys()];
        let mut answers = Vec::new();
        while self.advance(meter)? {
            if sizes.len() <= KEYS_COUNTED_IN_LANES {
                dispatch!(Level::new(), simd => self.tally_row(simd, guess, &mut answers, &mut sizes));
            } else {
                self.score_row(guess, |key| sizes[usize::from(key)] += 1);
            }
        }
        Ok(sizes)
    }

    /// Adds this row's candidates to `sizes`. `answers` is only room to work in.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn tally_row<S: Simd>(
        &mut self,
        simd: S,
        guess: &Digits,
        answers: &mut Vec<Lanes>,
        sizes: &mut [u64],
    ) {
        answers.clear();
        self.space.score(
            simd,
            guess,
            &self.head,
            &mut self.bits,
            #[inline(always)]
            |bits, keys| {
                // The other lanes get 255, which is no key.
                let others = flags(mask8x64::from_bitmask(simd, !*bits));
                answers.push(Lanes((keys.low | others).to_array()));
            },
        );
        let mut counts = [Lanes::ZERO; KEYS_COUNTED_IN_LANES];
        let counts = &mut counts[..sizes.len().next_multiple_of(KEYS_PER_PASS)];
        for batch in answers.chunks(BYTE_ROWS) {
            count_by_key(simd, batch, counts);
            for (size, lanes) in sizes.iter_mut().zip(&*counts) {
                *size += u64::from(lanes.0.iter().map(|&count| u16::from(count)).sum::<u16>());
            }
        }
    }

    /// Visits the answer of each of this row's candidates, in order.
    pub fn score_row(&mut self, guess: &Digits, mut visit: impl FnMut(Key)) {
        dispatch!(Level::new(), simd => self.space.score(
            simd,
            guess,
            &self.head,
            &mut self.bits,
            #[inline(always)]
            |bits, keys| {
                for lane in ones(*bits) {
                    visit(keys.get(lane));
                }
            },
        ));
    }

    /// The candidates of all the remaining rows, in order.
    pub fn into_codes(mut self) -> impl Iterator<Item = Digits> {
        let unlimited = Budget::new().start();
        let row = move || {
            let more = self.advance(&unlimited) == Ok(true);
            more.then(|| self.tails().map(|tail| self.code(tail)).collect::<Vec<_>>())
        };
        std::iter::from_fn(row).flatten()
    }
}
