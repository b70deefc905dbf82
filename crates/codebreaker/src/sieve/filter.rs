//! One clue, as it acts on rows.
//!
//! A clue cannot tell apart the symbols that its guess lacks. So many heads look the same to it, and
//! their row is scored only once.

use std::sync::Arc;

use perfectplay_core::{Exhausted, Meter};
use perfectplay_support::memory;
use rustc_hash::FxHashMap;

use super::rows::Rows;
use super::space::Space;
use crate::rules::{Digits, Key};

/// No alphabet has this digit.
const OTHER_SYMBOL: u8 = u8::MAX;

/// The most that all the filters together hold in rows scored ahead.
const KNOWN_BYTES: usize = 32 << 20;

#[derive(Debug)]
pub(super) struct Filter {
    pub guess: Digits,
    pub key: Key,
    /// The tails that pass, for each head as the guess sees it.
    known: FxHashMap<Digits, Vec<u64>>,
}

impl Filter {
    /// The filter that follows the `earlier` ones. It scores in advance the rows of the heads that
    /// those leave. If they cannot all be held, it keeps only those that several heads share.
    pub fn new(
        space: &Space,
        earlier: &[Arc<Self>],
        guess: Digits,
        key: Key,
        meter: &Meter,
    ) -> Result<Self, Exhausted> {
        let held = earlier.iter().map(|filter| filter.known.len()).sum();
        let row_bytes = size_of_val(&space.every_tail[..]).max(256);
        let most_rows = (KNOWN_BYTES / row_bytes).saturating_sub(held);
        let all_fit = space.heads.count() <= most_rows as u128;
        let (mut rows, mut known) = (Rows::new(space, earlier), FxHashMap::default());
        while known.len() < most_rows && rows.advance(meter)? {
            let seen = view(space, &guess, &rows.head);
            if (seen != rows.head || all_fit) && !known.contains_key(&seen) {
                let mut passing = memory::collect(space.every_tail.iter().copied())?;
                space.keep(&guess, key, &seen, &mut passing);
                known.try_reserve(1).map_err(|_| Exhausted::SystemMemory)?;
                known.insert(seen, passing);
            }
        }
        Ok(Self { guess, key, known })
    }

    /// Clears the bits of the tails that the clue rules out.
    #[inline(always)]
    pub fn apply(&self, space: &Space, head: &Digits, bits: &mut [u64]) {
        match self.known.get(&view(space, &self.guess, head)) {
            Some(passing) => intersect(bits, passing),
            None => space.keep(&self.guess, self.key, head, bits),
        }
    }
}

/// A head as a guess sees it.
fn view(space: &Space, guess: &Digits, head: &Digits) -> Digits {
    let mut seen = *head;
    for symbol in &mut seen[..space.heads.length] {
        if !guess[..space.scorer.length].contains(symbol) {
            *symbol = OTHER_SYMBOL;
        }
    }
    seen
}

#[inline(always)]
pub(super) fn intersect(bits: &mut [u64], with: &[u64]) {
    for (bits, with) in bits.iter_mut().zip(with) {
        *bits &= with;
    }
}
