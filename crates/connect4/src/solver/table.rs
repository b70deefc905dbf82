//! The transposition tables. A hit identifies its position exactly, also between threads.
//!
//! A bucket has two slots, and a new position evicts the one that took less work.
//!
//! Most nodes are close to the end of their search, and fetching one from main memory costs more
//! than searching it again. Those go to a small part of the table that stays in the cache.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use super::bounds::Bounds;
use super::memory::Words;

/// Odd, so that multiplying by it loses nothing of a key.
const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;

const CACHED_PLIES: i32 = 14;
const CACHED_BYTES: usize = 256 << 10;

/// The part of the table for a node.
#[derive(Clone, Copy, Debug)]
pub(super) enum Tier {
    Cached,
    Main,
}

impl Tier {
    /// The tier of a node whose search looks this many plies ahead.
    #[inline(always)]
    pub fn of(plies: i32) -> Self {
        if plies <= CACHED_PLIES {
            Self::Cached
        } else {
            Self::Main
        }
    }
}

/// The first bucket and the number of buckets of each [`Tier`].
#[derive(Debug)]
struct Tiers([(usize, usize); 2]);

impl Tiers {
    /// Each tier gets at least `fewest` buckets. Without room for that, both get them all.
    fn new(buckets: usize, bucket_bytes: usize, fewest: usize) -> Self {
        let cached = (CACHED_BYTES / bucket_bytes).min(buckets / 2);
        if cached < fewest {
            return Self([(0, buckets); 2]);
        }
        Self([(buckets - cached, cached), (0, buckets - cached)])
    }

    #[inline(always)]
    fn bucket(&self, hash: u64, tier: Tier) -> usize {
        let (first, count) = self.0[tier as usize];
        first + scale(hash, count)
    }
}

pub(super) trait Table<W>: Sized + Send + Sync {
    /// Where a key belongs, and what tells it from the others there.
    type Address: Copy + Default + Send + Sync;

    /// `None` if the system has no room.
    fn new(bytes: usize, key_bits: usize) -> Option<Self>;
    fn words(&self) -> &Words;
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

/// One atomic word a slot: the record, and the part of the key that the bucket does not imply.
#[derive(Debug)]
pub(super) struct NarrowTable {
    words: Words,
    tiers: Tiers,
    spare_key_bits: u32,
}

impl NarrowTable {
    const BUCKET_BYTES: usize = 16;

    /// Whether there are enough buckets for a slot to hold the rest of a key.
    pub fn is_exact(bytes: usize, key_bits: usize) -> bool {
        key_bits <= 64 && bytes / Self::BUCKET_BYTES >= Self::fewest_buckets(key_bits)
    }

    fn fewest_buckets(key_bits: usize) -> usize {
        1 << key_bits.saturating_sub((u64::BITS - Record::BITS) as usize)
    }

    #[inline(always)]
    fn bucket(&self, first: usize) -> &[AtomicU64] {
        &self.words[first..first + 2]
    }
}

impl Table<u64> for NarrowTable {
    type Address = (usize, u64);

    fn new(bytes: usize, key_bits: usize) -> Option<Self> {
        let buckets = bytes / Self::BUCKET_BYTES;
        Some(Self {
            words: Words::zeroed(buckets * 2)?,
            tiers: Tiers::new(buckets, Self::BUCKET_BYTES, Self::fewest_buckets(key_bits)),
            spare_key_bits: u64::BITS - key_bits as u32,
        })
    }

    fn words(&self) -> &Words {
        &self.words
    }

    #[inline(always)]
    fn locate(&self, key: u64, tier: Tier) -> (usize, u64) {
        // A bucket takes a run of consecutive mixed keys, so their low bits tell them apart.
        let mixed = key.wrapping_mul(MIXER) << self.spare_key_bits;
        let first = self.tiers.bucket(mixed, tier) * 2;
        self.words.prefetch(first);
        (first, mixed >> self.spare_key_bits << Record::BITS)
    }

    #[inline(always)]
    fn get(&self, (first, check): (usize, u64)) -> Bounds {
        let bucket = self.bucket(first);
        let record = |slot: usize| match bucket[slot].load(Relaxed) ^ check {
            record @ ..=Record::MASK => record,
            _ => 0,
        };
        // Racing writers may leave a position in both slots; either record is true.
        Record(record(0).max(record(1))).bounds()
    }

    #[inline(always)]
    fn put(&self, (first, check): (usize, u64), bounds: Bounds, nodes: u64) {
        let bucket = self.bucket(first);
        let slots = [bucket[0].load(Relaxed), bucket[1].load(Relaxed)];
        let is_same = slots.map(|slot| slot & !Record::MASK == check);
        let (slot, record) = Record::new(bounds, nodes).place(slots.map(Record), is_same);
        bucket[slot].store(check | record.0, Relaxed);
    }
}

/// Whole 128-bit keys. A bucket is six words: a sequence counter, both records, and the two keys.
///
/// The counter is odd during a write. Whoever meets a write gives up instead of waiting.
#[derive(Debug)]
pub(super) struct WideTable {
    words: Words,
    tiers: Tiers,
}

struct Snapshot {
    sequence: u64,
    records: [Record; 2],
    is_same_position: [bool; 2],
}

impl WideTable {
    const BUCKET_WORDS: usize = 6;

    #[inline(always)]
    fn bucket(&self, first: usize) -> &[AtomicU64] {
        &self.words[first..first + Self::BUCKET_WORDS]
    }

    #[inline(always)]
    fn read(&self, (first, key): (usize, u128)) -> Option<Snapshot> {
        let bucket = self.bucket(first);
        let sequence = bucket[0].load(Acquire);
        let word = |index: usize| bucket[index].load(Relaxed);
        let holds_key = |index| word(index) == key as u64 && word(index + 1) == (key >> 64) as u64;
        let records = word(1);
        let snapshot = Snapshot {
            sequence,
            records: [
                Record(records & Record::MASK),
                Record(records >> Record::BITS),
            ],
            is_same_position: [holds_key(2), holds_key(4)],
        };
        fence(Acquire);
        (sequence.is_multiple_of(2) && word(0) == sequence).then_some(snapshot)
    }
}

impl Table<u128> for WideTable {
    type Address = (usize, u128);

    fn new(bytes: usize, _: usize) -> Option<Self> {
        let bucket_bytes = Self::BUCKET_WORDS * size_of::<u64>();
        Some(Self {
            words: Words::zeroed(bytes / size_of::<u64>())?,
            tiers: Tiers::new(bytes / bucket_bytes, bucket_bytes, 1),
        })
    }

    fn words(&self) -> &Words {
        &self.words
    }

    #[inline(always)]
    fn locate(&self, key: u128, tier: Tier) -> (usize, u128) {
        let first = self.tiers.bucket(hash(key), tier) * Self::BUCKET_WORDS;
        self.words.prefetch(first);
        self.words.prefetch(first + Self::BUCKET_WORDS - 1);
        (first, key)
    }

    #[inline(always)]
    fn get(&self, address: (usize, u128)) -> Bounds {
        let found = self.read(address).and_then(|bucket| {
            let slot = bucket.is_same_position.iter().position(|&same| same)?;
            Some(bucket.records[slot].bounds())
        });
        found.unwrap_or(Bounds::UNKNOWN)
    }

    #[inline(always)]
    fn put(&self, address @ (first, key): (usize, u128), bounds: Bounds, nodes: u64) {
        let Some(Snapshot {
            sequence,
            mut records,
            is_same_position,
        }) = self.read(address)
        else {
            return;
        };
        let (slot, record) = Record::new(bounds, nodes).place(records, is_same_position);
        records[slot] = record;
        let bucket = self.bucket(first);
        if bucket[0]
            .compare_exchange(sequence, sequence + 1, Acquire, Relaxed)
            .is_ok()
        {
            fence(Release);
            bucket[1].store(records[0].0 | records[1].0 << Record::BITS, Relaxed);
            bucket[2 + 2 * slot].store(key as u64, Relaxed);
            bucket[3 + 2 * slot].store((key >> 64) as u64, Relaxed);
            bucket[0].store(sequence + 2, Release);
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

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;

    #[test]
    fn keys_that_share_a_narrow_bucket_stay_apart() {
        // Newton's iteration, so that the test can choose the mixed keys.
        let unmixer = (0..6).fold(MIXER, |x, _| {
            x.wrapping_mul(2u64.wrapping_sub(MIXER.wrapping_mul(x)))
        });
        for (bytes, key_bits) in [(2048, 49), (3000, 49), (64 << 20, 64), (1024, 20)] {
            assert!(NarrowTable::is_exact(bytes, key_bits));
            let table = NarrowTable::new(bytes, key_bits).unwrap();
            let address = |mixed: u64| {
                table.locate(
                    mixed.wrapping_mul(unmixer) & (u64::MAX >> (64 - key_bits)),
                    Tier::Main,
                )
            };
            table.put(address(0), Bounds::exact(3), 1);
            assert_eq!(table.get(address(0)), Bounds::exact(3));
            for bit in 0..key_bits {
                assert_eq!(table.get(address(1 << bit)), Bounds::UNKNOWN, "bit {bit}");
            }
        }
        assert!(!NarrowTable::is_exact(2047, 49));
        assert!(!NarrowTable::is_exact(usize::MAX, 65));
    }

    #[test]
    fn racing_writers_never_mix_up_wide_entries() {
        let one_bucket = WideTable::new(48, 128).unwrap();
        let race = |seed| {
            let mut rng = fastrand::Rng::with_seed(seed);
            let mut hits = 0;
            for _ in 0..300_000 {
                let (high, low) = (rng.i32(1..3), rng.i32(1..3));
                let address = one_bucket.locate((high as u128) << 64 | low as u128, Tier::Main);
                let truth = Bounds::exact(10 * high + low);
                let found = one_bucket.get(address);
                assert!(found == truth || found == Bounds::UNKNOWN);
                hits += u32::from(found == truth);
                one_bucket.put(address, truth, 1);
            }
            assert!(hits > 0);
        };
        thread::scope(|scope| {
            scope.spawn(|| race(1));
            race(2);
        });
    }
}
