//! Bounds every guess of a set at once, in vector lanes.

use std::ops::Range;

use fearless_simd::Level;
use fearless_simd::prelude::*;
use perfectplay_core::{Exhausted, Ticker};
use perfectplay_support::{memory, ones};

use super::answers::{AnswerTable, Guess, Secret};
use super::floor::{IMPOSSIBLE, MaxBranching, Total};
use super::node::Node;
use super::packed::PackedGuesses;
use super::part_counter::PartCounter;
use crate::Scoring;
use crate::lanes::tally::{self, BYTE_ROWS, SHUFFLED_KEYS};
use crate::lanes::{Ceilings, LANES, Lanes, Vector, dispatch, flags};
use crate::rules::MAX_LENGTH;

/// Smaller sets and shorter lists of guesses are counted sooner than they are screened.
const FEWEST_SECRETS_TO_SCREEN: usize = 8;
const FEWEST_BLOCKS_TO_SCREEN: usize = 8;

/// The guesses whose parts have to be counted exactly.
#[derive(Clone, Copy)]
pub(super) enum Wanted {
    All,
    /// Those with the most parts, and those with a bound below this. The others may be given looser
    /// bounds. At a guess that separates the whole set, counting stops and leaves no bounds at all.
    Below(Total),
}

/// A lower bound for each guess on one set.
///
/// A guess that makes `p` parts of `n` secrets costs at least `3n - p`, or one less if it can win.
/// Each member of a part beyond what two guesses can find adds one more.
pub(super) struct GuessBounds<'a> {
    table: &'a AnswerTable,
    level: Level,
    /// The bound of a guess is `base` plus its offset.
    base: Total,
    offsets: Vec<Lanes>,
    least_offset: u8,
    /// The set's rows of the table.
    rows: Vec<&'a [Lanes]>,
    /// Whether the lanes are those of `packed`, and not those of the table. The guesses that hard
    /// mode allows lie scattered over the table, so scoring them again is quicker than reading it.
    is_packed: bool,
    packed: PackedGuesses,
    counter: PartCounter<'a>,
}

impl<'a> GuessBounds<'a> {
    pub fn new(table: &'a AnswerTable) -> Self {
        Self {
            table,
            level: Level::new(),
            base: 0,
            offsets: Vec::new(),
            least_offset: 0,
            is_packed: false,
            packed: PackedGuesses::empty(table.scorer.length),
            counter: PartCounter::new(table),
            rows: Vec::new(),
        }
    }

    /// Whether every guess makes fewer than 255 parts of the set.
    pub fn can_count(table: &AnswerTable, set: &[Secret]) -> bool {
        !table.is_wide || set.len() < BYTE_ROWS
    }

    /// The first step: counts each guess's parts.
    pub fn count_parts(
        &mut self,
        node: Node,
        wanted: Wanted,
        ticker: &mut Ticker,
    ) -> Result<MaxBranching, Exhausted> {
        let (set, size) = (node.set, node.set.len());
        self.prepare(node)?;
        let enough = match wanted {
            Wanted::All => u8::MAX,
            Wanted::Below(_) => u8::try_from(size).unwrap_or(u8::MAX),
        };
        let is_worth_screening = self.table.scorer.scoring == Scoring::Marks
            && size >= FEWEST_SECRETS_TO_SCREEN
            && self.offsets.len() >= FEWEST_BLOCKS_TO_SCREEN;
        let parts = if let (Wanted::Below(beta), true) = (wanted, is_worth_screening) {
            let too_few = u8::try_from((3 * size as Total).saturating_sub(beta)).unwrap_or(u8::MAX);
            dispatch!(self.level, simd => self.count_promising(simd, set, enough, too_few, ticker))?
        } else {
            dispatch!(self.level, simd => self.count_all(simd, set, enough, ticker))?
        };
        if parts == enough {
            return Ok(MaxBranching::of_parts(size));
        }
        // A guess that can win has a bound that is lower by one.
        self.least_offset = !parts;
        for &secret in set {
            let offset = *self.offset_of(secret) - 1;
            *self.offset_of(secret) = offset;
            self.least_offset = self.least_offset.min(offset);
        }
        Ok(MaxBranching {
            parts: parts.into(),
            gain: (!self.least_offset).into(),
        })
    }

    /// Gives each allowed guess a lane, and finds the set's rows.
    fn prepare(&mut self, node: Node) -> Result<(), Exhausted> {
        let table = self.table;
        self.is_packed = node.allowed.revealed().is_some();
        if let Some(revealed) = node.allowed.revealed() {
            self.packed.select(node.listed, revealed, &table.codes)?;
        }
        let blocks = self.lanes().guesses.len().div_ceil(LANES);
        self.offsets.truncate(blocks);
        let missing = blocks - self.offsets.len();
        memory::reserve(&mut self.offsets, missing)?;
        self.offsets.resize(blocks, Lanes::ZERO);
        self.rows.clear();
        (self.rows).extend(node.set.iter().map(|&secret| table.row(secret)));
        Ok(())
    }

    /// The guess in each lane.
    fn lanes(&self) -> &PackedGuesses {
        if self.is_packed {
            &self.packed
        } else {
            &self.table.all
        }
    }

    /// The node that was counted, with the shortest list for its children to select from.
    pub fn narrowed<'n>(&'n self, node: Node<'n>) -> Node<'n> {
        let listed = self.lanes();
        Node { listed, ..node }
    }

    fn offset_of(&mut self, secret: Secret) -> &mut u8 {
        let mut lane = Guess::from(secret);
        if self.is_packed {
            lane = self.packed.guesses.partition_point(|&other| other < lane);
        }
        &mut self.offsets[lane / LANES].0[lane % LANES]
    }

    /// Sets each guess's offset to 255 less its parts, until one makes `enough`. Returns the most.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn count_all<S: Simd>(
        &mut self,
        simd: S,
        set: &[Secret],
        enough: u8,
        ticker: &mut Ticker,
    ) -> Result<u8, Exhausted> {
        let (counter, mut most) = (&mut self.counter, Vector::splat(simd, 0));
        if self.is_packed {
            counter.prepare(set);
        }
        for (block, offsets) in self.offsets.iter_mut().enumerate() {
            ticker.add((set.len() * LANES) as u64)?;
            let parts = if self.is_packed {
                let guesses = self.packed.columns.block(block);
                counter.by_scoring(guesses).load(simd)
            } else if self.table.keys <= SHUFFLED_KEYS {
                tally::parts_by_bits(simd, &self.rows, block)
            } else {
                counter.by_table(&self.rows, block).load(simd)
            };
            if parts.simd_eq(enough).any_true() {
                return Ok(enough);
            }
            most = most.max(parts);
            offsets.store(!parts);
        }
        Ok(most.reduce_max())
    }

    /// The same, but a guess keeps its [ceiling](Ceilings) for its parts if that is no more than
    /// `too_few`, and no more than some other guess makes. The rest are packed and scored again.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn count_promising<S: Simd>(
        &mut self,
        simd: S,
        set: &[Secret],
        enough: u8,
        too_few: u8,
        ticker: &mut Ticker,
    ) -> Result<u8, Exhausted> {
        let (table, blocks) = (self.table, self.offsets.len());
        let codes = set.iter().map(|&secret| table.code(secret));
        let ceilings = Ceilings::new(table.scorer.length, codes);
        ticker.add((blocks * LANES) as u64)?;
        for block in 0..blocks {
            let parts = ceilings.of(simd, self.lanes().columns.block(block));
            self.offsets[block].store(!parts);
        }
        for &secret in set {
            *self.offset_of(secret) = 0;
        }
        self.counter.prepare(set);
        let (mut waiting, mut most) = (Vec::with_capacity(2 * LANES), 0);
        let guesses = &mut [Lanes::ZERO; MAX_LENGTH][..table.scorer.length];
        for block in 0..blocks {
            let open = self.offsets[block].load(simd).simd_lt(!most.min(too_few));
            waiting.extend(ones(open.to_bitmask()).map(|lane| block * LANES + lane));
            let batch = if block + 1 < blocks { LANES } else { 1 };
            while waiting.len() >= batch {
                ticker.add((set.len() * LANES) as u64)?;
                let lanes = &waiting[waiting.len().saturating_sub(LANES)..];
                self.lanes().columns.gather_block(lanes, guesses);
                for (&lane, parts) in lanes.iter().zip(self.counter.by_scoring(guesses).0) {
                    self.offsets[lane / LANES].0[lane % LANES] = !parts;
                    most = most.max(parts);
                }
                if most == enough {
                    return Ok(most);
                }
                waiting.truncate(waiting.len() - lanes.len());
            }
        }
        Ok(most)
    }

    /// The second step: raises by their large parts the bounds that are below `beta`.
    pub fn count_sizes(
        &mut self,
        branching: MaxBranching,
        beta: Total,
        ticker: &mut Ticker,
    ) -> Result<(), Exhausted> {
        self.base = 3 * self.rows.len() as Total - branching.gain;
        dispatch!(self.level, simd => self.raise(simd, branching.gain as u8 - 1, beta, ticker))
    }

    #[inline(always)]
    fn raise<S: Simd>(
        &mut self,
        simd: S,
        found_in_two: u8,
        beta: Total,
        ticker: &mut Ticker,
    ) -> Result<(), Exhausted> {
        let (size, keys) = (self.rows.len(), self.table.keys);
        let window = u8::try_from(beta.saturating_sub(self.base)).unwrap_or(u8::MAX);
        // Good guesses leave no large parts of a small set, or when there are marks.
        let is_worthwhile = self.table.scorer.scoring == Scoring::Counts
            && (2 * usize::from(found_in_two) + 3..=BYTE_ROWS).contains(&size);
        let mut least = Vector::splat(simd, u8::MAX);
        for (block, offsets) in self.offsets.iter_mut().enumerate() {
            let mut offset = offsets.load(simd) - self.least_offset;
            if is_worthwhile && offset.simd_lt(window).any_true() {
                ticker.add((size * LANES) as u64)?;
                let late = tally::overflow(simd, &self.rows, block, keys, found_in_two);
                offset = offset.saturating_add(late);
            }
            offsets.store(offset);
            least = least.min(offset);
        }
        self.least_offset = least.reduce_min();
        Ok(())
    }

    /// The least bound of any guess.
    pub fn floor(&self) -> Total {
        self.base + Total::from(self.least_offset)
    }

    /// The guesses whose bounds are in a range, in order, and the least bound above it. A range that
    /// ends below the floor is taken to reach it.
    pub fn select(&self, bounds: Range<Total>) -> Result<(Vec<Guess>, Total), Exhausted> {
        dispatch!(self.level, simd => self.select_with(simd, &bounds))
    }

    #[inline(always)]
    fn select_with<S: Simd>(
        &self,
        simd: S,
        bounds: &Range<Total>,
    ) -> Result<(Vec<Guess>, Total), Exhausted> {
        let offset =
            |bound: Total| u8::try_from(bound.saturating_sub(self.base)).unwrap_or(u8::MAX);
        let (least, most) = (offset(bounds.start), offset(bounds.end - 1));
        let (mut guesses, mut next) = (Vec::new(), Vector::splat(simd, u8::MAX));
        for (block, offsets) in self.offsets.iter().enumerate() {
            let offset = offsets.load(simd);
            let reached = offset.simd_le(most);
            next = next.min(offset | flags(reached));
            let lanes = ones((reached & offset.simd_ge(least)).to_bitmask());
            memory::reserve(&mut guesses, LANES)?;
            guesses.extend(lanes.map(|lane| block * LANES + lane));
        }
        // The last block has spare lanes.
        let lanes = &self.lanes().guesses;
        guesses.truncate(guesses.partition_point(|&lane| lane < lanes.len()));
        for lane in &mut guesses {
            *lane = lanes[*lane];
        }
        let next = self.base + Total::from(next.reduce_min());
        Ok((guesses, if most < u8::MAX { next } else { IMPOSSIBLE }))
    }
}
