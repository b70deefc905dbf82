//! The transposition tables. A hit identifies its position exactly, also between threads.
//!
//! Threads share the main table. Its buckets have two slots, and a new position evicts the one
//! that took less work. Most nodes, though, are close to the end of their search, and fetching one
//! from main memory costs more than searching it again. Each thread keeps those in a small
//! [`LocalTable`], which stays in its own core's cache.

mod local;
mod memory;
mod narrow;
mod wide;

pub(super) use self::local::LocalTable;
pub(super) use self::memory::Words;
pub(super) use self::narrow::NarrowTable;
pub(super) use self::wide::WideTable;
use super::bits::Word;
use super::bounds::Bounds;

/// 2^64 divided by the golden ratio. It is odd, so multiplying by it loses nothing of a key.
const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;

pub(super) trait SharedTable: Sized + Send + Sync {
    type Word: Word;
    /// A node whose search looks no further ahead than this goes in the local table.
    const LOCAL_PLIES: i32 = 14;
    /// Whether the standard board, which always gets a narrow table, is compiled for this one.
    const HAS_STANDARD_COPY: bool = false;

    /// `None` if the system has no room.
    fn new(bytes: usize, key_bits: usize) -> Option<Self>;
    fn words(&self) -> &Words;
    /// Each position that it holds.
    fn entries(&self) -> impl Iterator<Item = (Self::Word, Record)>;
    /// Starts loading a key's bucket.
    fn prefetch(&self, key: Self::Word);
    fn get(&self, key: Self::Word) -> Record;
    /// Adds to what is known of a position.
    fn put(&self, key: Self::Word, record: Record);
}

/// Two bounds and the logarithm of their cost, such that zero means "nothing known".
#[derive(Clone, Copy)]
pub(crate) struct Record(pub(super) u64);

impl Record {
    const BITS: u32 = 22;
    const MASK: u64 = (1 << Self::BITS) - 1;
    pub const BYTES: usize = 3;

    pub fn to_bytes(self) -> [u8; Self::BYTES] {
        let [lower, upper, work, ..] = self.0.to_le_bytes();
        [lower, upper, work]
    }

    /// `None` if no search could have made it.
    pub fn from_bytes([lower, upper, work]: [u8; Self::BYTES]) -> Option<Self> {
        let record = Self(u32::from_le_bytes([lower, upper, work, 0]).into());
        (record.0 <= Self::MASK && record.bounds().lower <= record.bounds().upper).then_some(record)
    }

    #[inline(always)]
    pub fn new(bounds: Bounds, nodes: u64) -> Self {
        let lower = (bounds.lower - Bounds::UNKNOWN.lower) as u64;
        let upper = (Bounds::UNKNOWN.upper - bounds.upper) as u64;
        Self(lower | upper << 8 | u64::from((nodes | 1).ilog2() + 1) << 16)
    }

    #[inline(always)]
    pub fn bounds(self) -> Bounds {
        let (above, below) = (i32::from(self.0 as u8), i32::from((self.0 >> 8) as u8));
        Bounds::new(Bounds::UNKNOWN.lower + above, Bounds::UNKNOWN.upper - below)
    }

    #[inline(always)]
    fn work(self) -> u64 {
        self.0 & Self::MASK & !0xffff
    }

    /// The base-2 logarithm of the nodes that it took, rounded down.
    #[cfg(feature = "unstable-tuning")]
    pub fn log_nodes(self) -> u8 {
        ((self.work() >> 16) as u8).saturating_sub(1)
    }

    /// Every field is better when greater.
    #[inline(always)]
    pub fn merge(self, other: Self) -> Self {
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
