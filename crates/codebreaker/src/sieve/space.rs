//! A game's secrets, laid out so that none has to be stored.
//!
//! A secret is a head followed by a tail. The tails are listed once, and for each head a row of
//! bits says which tails complete it to a candidate.

use fearless_simd::{Level, Simd};

use crate::Game;
use crate::lanes::{self, Columns, Keys, Lanes, dispatch};
use crate::rules::{CodeRules, Digits, Key, Scorer};

const MOST_TAILS: u128 = 1 << 15;

/// Word lists and small games have one empty head.
#[derive(Debug)]
pub(super) struct Space {
    pub scorer: Scorer,
    pub heads: CodeRules,
    pub tails: Columns,
    pub every_tail: Vec<u64>,
    /// For each symbol, the tails without it. Empty unless heads have to avoid repeats.
    pub tails_without: Vec<Vec<u64>>,
}

impl Space {
    pub fn new(game: &Game) -> Self {
        let rules = game.code_rules();
        let tail = |length| CodeRules {
            length,
            banned_first: None,
            ..rules
        };
        let is_short = |&head: &usize| tail(rules.length - head).count() <= MOST_TAILS;
        let head = (0..rules.length).find(is_short);
        let head = head.filter(|_| !game.is_word_list()).unwrap_or(0);
        let tails = match rules.length - head {
            length if head == 0 => Columns::new(length, game.secret_digits()),
            length => Columns::new(length, tail(length).codes()),
        };
        let blocks = 0..tails.blocks().len();
        let every_tail: Vec<_> = blocks.map(|at| tails.filled(at)).collect();
        let mut tails_without = Vec::new();
        if head > 0 && !rules.repeats {
            tails_without = vec![every_tail.clone(); rules.symbols];
            for (index, block) in tails.blocks().enumerate() {
                for (lane, &symbol) in block.iter().flat_map(|column| column.0.iter().enumerate()) {
                    tails_without[usize::from(symbol)][index] &= !(1 << lane);
                }
            }
        }
        Self {
            scorer: game.scorer(),
            heads: CodeRules {
                length: head,
                ..rules
            },
            tails,
            every_tail,
            tails_without,
        }
    }

    /// Scores `guess` against `head` joined to each block of tails that has a bit set.
    #[inline(always)]
    pub fn score<S: Simd>(
        &self,
        simd: S,
        guess: &Digits,
        head: &Digits,
        bits: &mut [u64],
        mut visit: impl FnMut(&mut u64, Keys<S>),
    ) {
        let (guess, mut secrets) = (Lanes::repeat(guess), Lanes::repeat(head));
        for (bits, tails) in bits.iter_mut().zip(self.tails.blocks()) {
            if *bits != 0 {
                secrets[self.heads.length..self.scorer.length].copy_from_slice(tails);
                visit(bits, lanes::score(simd, self.scorer, &guess, &secrets));
            }
        }
    }

    /// Clears the bits of the tails that do not answer `guess` with `key`.
    pub fn keep(&self, guess: &Digits, key: Key, head: &Digits, bits: &mut [u64]) {
        dispatch!(Level::new(), simd => self.score(
            simd,
            guess,
            head,
            bits,
            #[inline(always)]
            |bits, keys| *bits &= keys.equal_to(key),
        ));
    }
}
