//! Finds the cheapest guesses for one set of candidates, 64 guesses at a time.

use fearless_simd::Level;
use fearless_simd::prelude::*;
use perfectplay_core::{Exhausted, Meter, Ticker};
use perfectplay_support::{all_ones, memory, ones};

use super::cost::Cost;
use super::{Rated, Shortlist};
use crate::allowed::Allowed;
use crate::lanes::tally::{self, BYTE_ROWS, Histogram, KEYS_PER_PASS};
use crate::lanes::{Columns, LANES, Lanes, SCORES_PER_CHECK, Secrets, Vector, dispatch};
use crate::rules::{Digits, Key, Scorer, Scoring};

pub(super) struct Scan<'a> {
    cost: &'a Cost<'a>,
    ticker: Ticker<'a>,
    scorer: Scorer,
    codes: &'a [Digits],
    secrets: Secrets<'a>,
    count: usize,
    /// The bytes of the keys, a row for each secret. Only wide keys have high bytes.
    low: Vec<Lanes>,
    high: Vec<Lanes>,
    histogram: Histogram,
    /// Part sizes by key, of one batch of rows and of all.
    batch_sizes: Vec<Lanes>,
    sizes: Vec<[u32; LANES]>,
    parts: Vec<u32>,
    best: Shortlist,
    /// The cost to beat, once the shortlist is full.
    cutoff: Option<u64>,
    /// A guess with a part this large cannot make the shortlist.
    ceiling: u32,
    /// Nor can one that makes no more parts than this. It is 0 where that is no test.
    too_few_parts: u8,
    /// What the guesses now on offer cost on top of their parts.
    miss: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum Method {
    /// Compares the rows with each other: for few secrets.
    Pairs,
    /// Counts each key in turn: for few keys.
    Keys,
    /// Takes one lane at a time.
    Lanes,
}

impl Method {
    fn of(scorer: Scorer, secrets: usize) -> Self {
        match scorer.scoring {
            _ if !scorer.is_wide() && secrets <= scorer.keys().min(128) => Self::Pairs,
            Scoring::Counts => Self::Keys,
            Scoring::Marks => Self::Lanes,
        }
    }
}

impl<'a> Scan<'a> {
    /// What a scan of many secrets holds for each.
    pub fn bytes_per_secret(scorer: Scorer) -> usize {
        match scorer.scoring {
            Scoring::Counts => Secrets::bytes_each(scorer),
            Scoring::Marks => Secrets::bytes_each(scorer) + scorer.key_bytes() * size_of::<Lanes>(),
        }
    }

    /// A scan for the `wanted` best guesses. The secrets are in order.
    pub fn new(
        cost: &'a Cost,
        scorer: Scorer,
        secrets: &'a [Digits],
        wanted: usize,
        meter: &'a Meter,
    ) -> Result<Self, Exhausted> {
        let count = secrets.len();
        let (rows, keys) = match Method::of(scorer, count) {
            Method::Pairs => (count, 0),
            Method::Keys => (count.min(BYTE_ROWS), scorer.keys()),
            Method::Lanes => (0, 0),
        };
        Ok(Self {
            cost,
            ticker: meter.ticker().with_batch(SCORES_PER_CHECK),
            scorer,
            codes: secrets,
            secrets: Secrets::new(scorer, secrets)?,
            count,
            low: vec![Lanes::ZERO; rows],
            high: Vec::new(),
            histogram: Histogram::new(scorer.keys()),
            batch_sizes: vec![Lanes::ZERO; keys.next_multiple_of(KEYS_PER_PASS)],
            sizes: vec![[0; LANES]; keys],
            parts: Vec::new(),
            best: Shortlist::new(wanted),
            cutoff: None,
            ceiling: count as u32 + 1,
            too_few_parts: 0,
            miss: 0,
        })
    }

    /// The best guesses, or one that is known to be optimal.
    pub fn into_best(mut self) -> Shortlist {
        if let Some(optimal) = self.optimal() {
            self.best = Shortlist::new(1);
            self.best.insert(optimal);
        }
        self.best
    }

    /// Where a miss counts and the candidates are in, a guess that wastes one more at most.
    fn optimal(&self) -> Option<Rated> {
        let best = (self.miss > 0).then(|| self.best.iter().next())?;
        best.filter(|best| Some(best.cost) <= self.cost.of_pair())
    }

    /// Whether even an equal split into every possible answer would be no better.
    pub fn is_settled(&self) -> bool {
        self.count.div_ceil(self.scorer.most_answers()) >= self.ceiling as usize
            || self.optimal().is_some()
    }

    /// Candidates have to be offered first, and each list in order, as later guesses lose ties.
    pub fn offer(&mut self, guesses: &Columns) -> Result<(), Exhausted> {
        dispatch!(Level::new(), simd => self.offer_with(simd, guesses))?;
        self.miss = self.cost.miss;
        self.tighten();
        Ok(())
    }

    /// Offers those of the guesses that hard mode allows, packed into full blocks.
    pub fn offer_allowed(&mut self, guesses: &Columns, allowed: Allowed) -> Result<(), Exhausted> {
        let Some(revealed) = allowed.revealed() else {
            return self.offer(guesses);
        };
        let mut masks = memory::with_capacity(guesses.blocks().len())?;
        revealed.select(guesses, &mut masks);
        let mut codes = all_ones(&masks).map(|index| guesses.code(index)).peekable();
        while codes.peek().is_some() && !self.is_settled() {
            let batch = codes.by_ref().take(8 * LANES);
            self.offer(&Columns::new(self.scorer.length, batch))?;
        }
        Ok(())
    }

    #[inline(always)]
    fn offer_with<S: Simd>(&mut self, simd: S, guesses: &Columns) -> Result<(), Exhausted> {
        let method = Method::of(self.scorer, self.count);
        for (index, block) in guesses.blocks().enumerate() {
            let open = match method {
                Method::Pairs => self.compare_pairs(simd, block)?,
                Method::Keys => self.count_by_key(simd, block)?,
                Method::Lanes => self.score_all(simd, block)?,
            };
            for lane in ones(open & guesses.filled(index)) {
                self.measure(method, lane)?;
                if self.parts.len() == 1 && self.count > 1 {
                    continue;
                }
                let cost = self.cost.of(&mut self.parts);
                if self.cutoff.is_none_or(|cutoff| cost < cutoff) {
                    self.shortlist(cost, guesses.code(index * LANES + lane));
                    if self.is_settled() {
                        return Ok(());
                    }
                }
            }
        }
        Ok(())
    }

    fn shortlist(&mut self, cost: u64, guess: Digits) {
        let cannot_win = self.codes.binary_search(&guess).is_err();
        let cost = cost + self.miss * u64::from(cannot_win);
        self.best.insert(Rated {
            cost,
            cannot_win,
            guess,
        });
        self.tighten();
    }

    /// Works out what it takes to make the shortlist.
    fn tighten(&mut self) {
        self.cutoff = (self.best.cutoff()).map(|last| last.cost.saturating_sub(self.miss));
        let Some(cutoff) = self.cutoff else { return };
        self.ceiling = self.cost.ceiling(cutoff, self.count as u32);
        if (2..BYTE_ROWS).contains(&self.count)
            && let Some(pair) = self.cost.of_pair()
        {
            self.too_few_parts = (self.count as u64).saturating_sub(cutoff.div_ceil(pair)) as u8;
        }
    }

    fn with_enough_parts(&self) -> u64 {
        let (rows, keys, too_few) = (&self.low[..], self.scorer.keys(), self.too_few_parts);
        dispatch!(Level::new(), simd => tally::parts(simd, rows, keys).simd_gt(too_few).to_bitmask())
    }

    /// The lanes with enough parts, or where that is no test, those whose parts stay under the ceiling.
    #[inline(always)]
    fn compare_pairs<S: Simd>(&mut self, simd: S, block: &[Lanes]) -> Result<u64, Exhausted> {
        self.ticker.add((self.count * LANES) as u64)?;
        self.secrets.score(simd, block, 0, &mut self.low, &mut []);
        if self.too_few_parts > 0 {
            return Ok(self.with_enough_parts());
        }
        let mut open = u64::MAX;
        for at in 1..self.count {
            let matches = tally::earlier_matches(simd, &self.low, at);
            open &= matches.simd_lt((self.ceiling - 1) as u8).to_bitmask();
            if open == 0 {
                break;
            }
        }
        Ok(open)
    }

    /// Fills a row for every secret, and rules out no lane.
    #[inline(always)]
    fn score_all<S: Simd>(&mut self, simd: S, block: &[Lanes]) -> Result<u64, Exhausted> {
        for first in (0..self.count).step_by(BYTE_ROWS) {
            let end = self.count.min(first + BYTE_ROWS);
            self.ticker.add(((end - first) * LANES) as u64)?;
            for rows in &mut [&mut self.low, &mut self.high][..self.scorer.key_bytes()] {
                memory::reserve(rows, self.count - rows.len())?;
                rows.resize(rows.len().max(end), Lanes::ZERO);
            }
            let high = self.high.get_mut(first..end).unwrap_or_default();
            (self.secrets).score(simd, block, first, &mut self.low[first..end], high);
        }
        Ok(u64::MAX)
    }

    /// Fills `sizes`, and returns the lanes whose parts all stay under the ceiling.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn count_by_key<S: Simd>(&mut self, simd: S, block: &[Lanes]) -> Result<u64, Exhausted> {
        let mut open = u64::MAX;
        for first in (0..self.count).step_by(BYTE_ROWS) {
            let rows = &mut self.low[..BYTE_ROWS.min(self.count - first)];
            self.secrets.score(simd, block, first, rows, &mut []);
            let scored = rows.len();
            self.ticker.add((scored * LANES) as u64)?;
            if self.too_few_parts > 0 {
                open = self.with_enough_parts();
                if open == 0 {
                    break;
                }
            }
            tally::count_by_key(simd, &self.low[..scored], &mut self.batch_sizes);

            // Most blocks end here, before their counts are widened.
            let mut largest = Vector::splat(simd, 0);
            for sizes in &self.batch_sizes {
                largest = largest.max(sizes.load(simd));
            }
            if u8::try_from(self.ceiling).is_ok_and(|ceiling| largest.reduce_min() >= ceiling) {
                return Ok(0);
            }
            let mut largest = [0; LANES];
            for (sizes, batch) in self.sizes.iter_mut().zip(&self.batch_sizes) {
                for lane in 0..LANES {
                    sizes[lane] =
                        u32::from(batch.0[lane]) + if first > 0 { sizes[lane] } else { 0 };
                    largest[lane] = largest[lane].max(sizes[lane]);
                }
            }
            let under = largest.iter().rev().map(|&size| size < self.ceiling);
            open &= under.fold(0, |bits, under| bits << 1 | u64::from(under));
            if open == 0 {
                break;
            }
        }
        Ok(self.light_enough(open))
    }

    /// Those of these lanes whose `sizes` weigh less than the cutoff, if the cost goes by weights.
    fn light_enough(&self, mut open: u64) -> u64 {
        let (weights, sizes) = (&self.cost.weights[..], &self.sizes[..]);
        if let Some(cutoff) = self.cutoff.filter(|_| !weights.is_empty()) {
            for lane in ones(open) {
                let cost: u64 = sizes.iter().map(|it| weights[it[lane] as usize]).sum();
                open ^= u64::from(cost >= cutoff) << lane;
            }
        }
        open
    }

    /// Sets `parts` to the sizes of one lane's parts.
    #[cfg_attr(target_family = "wasm", inline(never))]
    fn measure(&mut self, method: Method, lane: usize) -> Result<(), Exhausted> {
        if method == Method::Keys {
            self.parts.clear();
            let sizes = self.sizes.iter().map(|sizes| sizes[lane]);
            self.parts.extend(sizes.filter(|&size| size > 0));
            return Ok(());
        }
        let low = self.low.iter().map(|low| low.0[lane]);
        if self.high.is_empty() {
            self.histogram.measure(low.map(Key::from), &mut self.parts);
        } else {
            let key = |(low, high): (u8, &Lanes)| Key::from_le_bytes([low, high.0[lane]]);
            (self.histogram).measure(low.zip(&self.high).map(key), &mut self.parts);
        }
        self.ticker.add(self.count as u64)
    }
}
