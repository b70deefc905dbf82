//! The table for keys of up to 128 bits, which no atomic holds.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use super::{Record, SharedTable, Words, hash, scale};

/// Whole 128-bit keys. A bucket is six words: a sequence counter, both records, and the two keys.
///
/// The counter is odd during a write. Whoever meets a write gives up instead of waiting.
pub(crate) struct WideTable {
    words: Words,
    buckets: usize,
}

struct Snapshot {
    sequence: u64,
    records: [Record; 2],
    is_same_position: [bool; 2],
}

impl WideTable {
    const BUCKET_WORDS: usize = 6;

    #[inline(always)]
    fn first_word(&self, key: u128) -> usize {
        scale(hash(key), self.buckets) * Self::BUCKET_WORDS
    }

    #[inline(always)]
    fn bucket(&self, key: u128) -> &[AtomicU64] {
        &self.words[self.first_word(key)..][..Self::BUCKET_WORDS]
    }

    #[inline(always)]
    fn read(&self, key: u128) -> Option<Snapshot> {
        let bucket = self.bucket(key);
        let sequence = bucket[0].load(Acquire);
        let word = |index: usize| bucket[index].load(Relaxed);
        let holds_key = |index| word(index) == key as u64 && word(index + 1) == (key >> 64) as u64;
        let records = word(1);
        let snapshot = Snapshot {
            sequence,
            records: [records & Record::MASK, records >> Record::BITS].map(Record),
            is_same_position: [holds_key(2), holds_key(4)],
        };
        fence(Acquire);
        (sequence.is_multiple_of(2) && word(0) == sequence).then_some(snapshot)
    }
}

impl SharedTable for WideTable {
    type Word = u128;

    fn new(bytes: usize, _: usize) -> Option<Self> {
        let words = bytes / size_of::<u64>();
        Some(Self {
            words: Words::zeroed(words)?,
            buckets: words / Self::BUCKET_WORDS,
        })
    }

    fn entries(&self) -> impl Iterator<Item = (u128, Record)> {
        let buckets = self.words.chunks_exact(Self::BUCKET_WORDS);
        let keys = buckets.flat_map(|bucket| {
            let word = |index: usize| u128::from(bucket[index].load(Relaxed));
            let used = (0..2).filter(move |slot| word(1) >> (slot * Record::BITS as usize) != 0);
            used.map(move |slot| word(3 + 2 * slot) << 64 | word(2 + 2 * slot))
        });
        // A key may have been torn by a write, so its record takes a look-up of its own.
        keys.map(|key| (key, self.get(key)))
            .filter(|(_, record)| record.0 != 0)
    }

    fn words(&self) -> &Words {
        &self.words
    }

    #[inline(always)]
    fn prefetch(&self, key: u128) {
        let first = self.first_word(key);
        self.words.prefetch(first);
        self.words.prefetch(first + Self::BUCKET_WORDS - 1);
    }

    #[inline(always)]
    fn get(&self, key: u128) -> Record {
        let found = self.read(key).and_then(|bucket| {
            let slot = bucket.is_same_position.iter().position(|&same| same)?;
            Some(bucket.records[slot])
        });
        found.unwrap_or(Record(0))
    }

    #[inline(always)]
    fn put(&self, key: u128, record: Record) {
        let Some(seen) = self.read(key) else { return };
        let (sequence, mut records) = (seen.sequence, seen.records);
        let (slot, record) = record.place(records, seen.is_same_position);
        records[slot] = record;

        let bucket = self.bucket(key);
        let claim = bucket[0].compare_exchange(sequence, sequence + 1, Acquire, Relaxed);
        if claim.is_ok() {
            fence(Release);
            bucket[1].store(records[0].0 | records[1].0 << Record::BITS, Relaxed);
            bucket[2 + 2 * slot].store(key as u64, Relaxed);
            bucket[3 + 2 * slot].store((key >> 64) as u64, Relaxed);
            bucket[0].store(sequence + 2, Release);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;
    use crate::engine::Bounds;

    #[test]
    fn racing_writers_never_mix_up_wide_entries() {
        let one_bucket = WideTable::new(48, 128).unwrap();
        let race = |seed| {
            let mut rng = fastrand::Rng::with_seed(seed);
            let mut hits = 0;
            for _ in 0..300_000 {
                let (high, low) = (rng.i32(1..3), rng.i32(1..3));
                let key = (high as u128) << 64 | low as u128;
                let truth = Bounds::exact(10 * high + low);
                let found = one_bucket.get(key).bounds();
                assert!(found == truth || found == Bounds::UNKNOWN);
                hits += u32::from(found == truth);
                one_bucket.put(key, Record::new(truth, 1));
            }
            assert!(hits > 0);
        };
        thread::scope(|scope| {
            scope.spawn(|| race(1));
            race(2);
        });
    }
}
