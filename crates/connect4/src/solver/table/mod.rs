//! The transposition tables. A hit identifies its position exactly, also between threads.
//!
//! A bucket has two slots, and a new position evicts the one that took less work.
//!
//! Most nodes are close to the end of their search, and fetching one from main memory costs more
//! than searching it again. Each thread keeps those in a small part of the table that stays in its
//! own core's cache.

mod memory;
mod narrow;
mod wide;

use self::memory::Words;
pub(super) use self::narrow::NarrowTable;
pub(super) use self::wide::WideTable;
use super::bounds::Bounds;

/// Odd, so that multiplying by it loses nothing of a key.
const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;

const CACHED_PLIES: i32 = 14;
const CACHED_BYTES: usize = 256 << 10;

/// A part of the table: the main one, or one thread's cached one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Tier(usize);

impl Tier {
    pub const MAIN: Self = Self(0);

    /// Where a thread keeps a node whose search looks this many plies ahead.
    #[inline(always)]
    pub fn of(plies: i32, thread: usize) -> Self {
        if plies <= CACHED_PLIES {
            Self(1 + thread)
        } else {
            Self::MAIN
        }
    }
}

/// The first bucket and the number of buckets of each [`Tier`].
#[derive(Debug)]
pub(super) struct Tiers(Vec<(usize, usize)>);

impl Tiers {
    /// Each tier gets at least `fewest` buckets. Without room for that, all get every bucket.
    fn new(buckets: usize, bucket_bytes: usize, fewest: usize, threads: usize) -> Self {
        let cached = (CACHED_BYTES / bucket_bytes).min(buckets / 2 / threads);
        if cached < fewest {
            return Self(vec![(0, buckets); 1 + threads]);
        }
        let main = buckets - threads * cached;
        let own = (0..threads).map(|thread| (main + thread * cached, cached));
        Self([(0, main)].into_iter().chain(own).collect())
    }

    /// Whether a tier is spread over the table's pages, as the main one always is.
    #[inline(always)]
    pub fn is_spread(&self, tier: Tier) -> bool {
        self.0[tier.0].0 == 0
    }

    #[inline(always)]
    fn bucket(&self, hash: u64, tier: Tier) -> usize {
        let (first, count) = self.0[tier.0];
        first + scale(hash, count)
    }
}

pub(super) trait Table<W>: Sized + Send + Sync {
    /// Where a key belongs, and what tells it from the others there.
    type Address: Copy + Default + Send + Sync;

    /// `None` if the system has no room.
    fn new(bytes: usize, key_bits: usize, threads: usize) -> Option<Self>;
    fn words(&self) -> &Words;
    fn tiers(&self) -> &Tiers;
    /// Also starts loading the bucket.
    fn locate(&self, key: W, tier: Tier) -> Self::Address;
    fn get(&self, address: Self::Address) -> Bounds;
    /// Adds to what is known of a position; proving `bounds` took `nodes`.
    fn put(&self, address: Self::Address, bounds: Bounds, nodes: u64);
}

/// Two bounds and the logarithm of their cost, such that zero means "nothing known".
#[derive(Clone, Copy)]
struct Record(u64);

impl Record {
    const BITS: u32 = 22;
    const MASK: u64 = (1 << Self::BITS) - 1;

    #[inline(always)]
    fn new(bounds: Bounds, nodes: u64) -> Self {
        let lower = (bounds.lower - Bounds::UNKNOWN.lower) as u64;
        let upper = (Bounds::UNKNOWN.upper - bounds.upper) as u64;
        Self(lower | upper << 8 | u64::from((nodes | 1).ilog2() + 1) << 16)
    }

    #[inline(always)]
    fn bounds(self) -> Bounds {
        Bounds {
            lower: Bounds::UNKNOWN.lower + i32::from(self.0 as u8),
            upper: Bounds::UNKNOWN.upper - i32::from((self.0 >> 8) as u8),
        }
    }

    #[inline(always)]
    fn work(self) -> u64 {
        self.0 & Self::MASK & !0xffff
    }

    /// Every field is better when greater.
    #[inline(always)]
    fn merge(self, other: Self) -> Self {
        let best = |field: u64| (self.0 & field).max(other.0 & field);
        Self(best(0xff) | best(0xff00) | self.work().max(other.work()))
    }

    /// The slot of a bucket that this record goes to, and what that slot then holds.
    #[inline(always)]
    fn place(self, slots: [Self; 2], is_same_position: [bool; 2]) -> (usize, Self) {
        match is_same_position {
            [true, _] => (0, self.merge(slots[0])),
            [_, true] => (1, self.merge(slots[1])),
            _ => (usize::from(slots[1].work() < slots[0].work()), self),
        }
    }
}

/// Spreads keys over the high bits. It does not identify them.
#[inline(always)]
pub(super) fn hash(key: u128) -> u64 {
    let high = ((key >> 64) as u64).wrapping_mul(MIXER).rotate_left(32);
    (key as u64 ^ high).wrapping_mul(MIXER)
}

/// Maps the range of `u64` evenly, and in order, onto `0..count`.
#[inline(always)]
pub(super) fn scale(hash: u64, count: usize) -> usize {
    ((u128::from(hash) * count as u128) >> 64) as usize
}
