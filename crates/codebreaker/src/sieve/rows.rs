//! Walks the candidates without storing them.
//!
//! A secret is a head followed by a tail. The tails are listed once, and each head has a row of
//! bits that says which tails complete it to a candidate. A clue cannot tell apart the symbols that
//! its guess lacks, so many heads share a row and it is scored only once.

use fearless_simd::{Level, Simd, dispatch};
use perfectplay_core::{Exhausted, Meter};
use rustc_hash::FxHashMap;

use crate::Game;
use crate::lanes::{self, Columns, Keys, LANES, Lanes, set_lanes};
use crate::rules::{Digits, Key, MAX_LENGTH, Odometer, Scorer, Shape};

const MOST_TAILS: u128 = 1 << 15;
const REMEMBERED_BYTES: usize = 16 << 20;
/// No alphabet has this digit.
const OTHER_SYMBOL: u8 = u8::MAX;

/// A game's secrets as heads and tails. Word lists and small games have one empty head.
#[derive(Debug)]
pub(super) struct Space {
    scorer: Scorer,
    heads: Shape,
    tails: Columns,
    every_tail: Vec<u64>,
    /// For each symbol, the tails without it. Empty unless heads have to avoid repeats.
    tails_without: Vec<Vec<u64>>,
}

impl Space {
    pub fn new(game: &Game) -> Self {
        let shape = game.shape();
        let tail = |length| Shape {
            length,
            banned_first: None,
            ..shape
        };
        let is_short = |&head: &usize| tail(shape.length - head).count() <= MOST_TAILS;
        let head = (0..shape.length).find(is_short);
        let head = head.filter(|_| !game.is_word_list()).unwrap_or(0);
        let tails = match shape.length - head {
            length if head == 0 => Columns::new(length, game.secret_digits()),
            length => Columns::new(length, tail(length).codes()),
        };
        let every_tail: Vec<_> = (0..tails.blocks().len())
            .map(|at| tails.filled(at))
            .collect();
        let mut tails_without = Vec::new();
        if head > 0 && !shape.repeats {
            tails_without = vec![every_tail.clone(); shape.symbols];
            for (index, block) in tails.blocks().enumerate() {
                for (lane, &symbol) in block.iter().flat_map(|column| column.0.iter().enumerate()) {
                    tails_without[usize::from(symbol)][index] &= !(1 << lane);
                }
            }
        }
        Self {
            scorer: game.scorer(),
            heads: Shape {
                length: head,
                ..shape
            },
            tails,
            every_tail,
            tails_without,
        }
    }

    pub fn rows(&self, clues: impl IntoIterator<Item = (Digits, Key)>) -> Rows<'_> {
        let filter = |(guess, key)| Filter {
            guess,
            key,
            known: FxHashMap::default(),
        };
        Rows {
            space: self,
            heads: self.heads.codes(),
            head: [0; MAX_LENGTH],
            bits: Vec::new(),
            filters: clues.into_iter().map(filter).collect(),
            memory_left: REMEMBERED_BYTES / size_of_val(&self.every_tail[..]).max(256),
        }
    }

    /// Scores `guess` against `head` joined to each block of tails that has a bit set.
    #[inline(always)]
    fn score<S: Simd>(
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

    fn keep(&self, guess: &Digits, key: Key, head: &Digits, bits: &mut [u64]) {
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

struct Filter {
    guess: Digits,
    key: Key,
    /// The tails that pass, for each head as this guess sees it.
    known: FxHashMap<Digits, Vec<u64>>,
}

/// A cursor over the heads that have a candidate.
pub(super) struct Rows<'a> {
    space: &'a Space,
    heads: Odometer,
    head: Digits,
    bits: Vec<u64>,
    filters: Vec<Filter>,
    /// How many more rows the filters may remember.
    memory_left: usize,
}

impl Rows<'_> {
    /// Moves to the next row, if there is one.
    pub fn advance(&mut self) -> bool {
        while let Some(head) = self.heads.next() {
            if self.fill(head) {
                return true;
            }
        }
        false
    }

    /// The same, but it checks the budget at each head if there are several.
    pub fn advance_within(&mut self, meter: &Meter) -> Result<bool, Exhausted> {
        while let Some(head) = self.heads.next() {
            if self.space.heads.length > 0 {
                meter.spend(0)?;
            }
            if self.fill(head) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn fill(&mut self, head: Digits) -> bool {
        let space = self.space;
        self.head = head;
        self.bits.clone_from(&space.every_tail);
        for &symbol in &self.head[..space.heads.length] {
            if let Some(without) = space.tails_without.get(usize::from(symbol)) {
                intersect(&mut self.bits, without);
            }
        }
        self.filters.iter_mut().all(|Filter { guess, key, known }| {
            let (mut seen, mut is_shared) = (self.head, false);
            for symbol in &mut seen[..space.heads.length] {
                if !guess[..space.scorer.length].contains(symbol) {
                    (*symbol, is_shared) = (OTHER_SYMBOL, true);
                }
            }
            if is_shared && self.memory_left > 0 && !known.contains_key(&seen) {
                let mut passing = space.every_tail.clone();
                space.keep(guess, *key, &seen, &mut passing);
                known.insert(seen, passing);
                self.memory_left -= 1;
            }
            match known.get(&seen) {
                Some(passing) => intersect(&mut self.bits, passing),
                None => space.keep(guess, *key, &seen, &mut self.bits),
            }
            self.bits.iter().any(|&bits| bits != 0)
        })
    }

    /// The number of candidates in this row.
    pub fn count(&self) -> u64 {
        let ones = self.bits.iter().map(|bits| u64::from(bits.count_ones()));
        dispatch!(Level::new(), _ => ones.sum())
    }

    /// The tails of this row's candidates.
    pub fn tails(&self) -> impl Iterator<Item = usize> {
        let blocks = self.bits.iter().enumerate();
        blocks.flat_map(|(block, &bits)| set_lanes(bits).map(move |lane| block * LANES + lane))
    }

    /// This row's head with one of the tails.
    pub fn code(&self, tail: usize) -> Digits {
        let (mut code, head) = (self.head, self.space.heads.length);
        code[head..].copy_from_slice(&self.space.tails.code(tail)[..MAX_LENGTH - head]);
        code
    }

    /// Adds this row's candidates to `sizes`, each under its answer to `guess`.
    pub fn tally(&mut self, guess: &Digits, sizes: &mut [u64]) {
        dispatch!(Level::new(), simd => self.space.score(
            simd,
            guess,
            &self.head,
            &mut self.bits,
            #[inline(always)]
            |bits, keys| {
                for lane in set_lanes(*bits) {
                    sizes[usize::from(keys.get(lane))] += 1;
                }
            },
        ));
    }

    /// The candidates of all the remaining rows, in order.
    pub fn into_codes(mut self) -> impl Iterator<Item = Digits> {
        let row = move || {
            let more = self.advance();
            more.then(|| self.tails().map(|tail| self.code(tail)).collect::<Vec<_>>())
        };
        std::iter::from_fn(row).flatten()
    }
}

fn intersect(bits: &mut [u64], with: &[u64]) {
    for (bits, with) in bits.iter_mut().zip(with) {
        *bits &= with;
    }
}
