//! The table for keys of up to 64 bits.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::{MIXER, Record, SharedTable, Words, scale};

/// Multiplying by this undoes [`MIXER`].
const UNMIXER: u64 = 0xf1de_83e1_9937_733d;
const _: () = assert!(MIXER.wrapping_mul(UNMIXER) == 1);

/// One atomic word a slot: the record, and the part of the key that the bucket does not imply.
pub(crate) struct NarrowTable {
    words: Words,
    buckets: usize,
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

    /// The first word of a key's bucket, and the bits that tell it from the other keys there.
    #[inline(always)]
    fn locate(&self, key: u64) -> (usize, u64) {
        // A bucket takes a run of consecutive mixed keys, so their low bits tell them apart.
        let mixed = key.wrapping_mul(MIXER) << self.spare_key_bits;
        let check = mixed >> self.spare_key_bits << Record::BITS;
        (2 * scale(mixed, self.buckets), check)
    }

    /// The key that [`locate`](Self::locate) gives this bucket and the check in `slot`.
    fn key(&self, bucket: usize, slot: u64) -> u64 {
        let key_bits = u64::BITS - self.spare_key_bits;
        let first = ((bucket as u128) << key_bits).div_ceil(self.buckets as u128) as u64;
        let distance = (slot & !Record::MASK).wrapping_sub(first << Record::BITS) >> Record::BITS;
        (first + distance).wrapping_mul(UNMIXER) & (u64::MAX >> self.spare_key_bits)
    }

    #[inline(always)]
    fn bucket(&self, first: usize) -> &[AtomicU64] {
        &self.words[first..first + 2]
    }
}

impl SharedTable for NarrowTable {
    type Word = u64;
    const HAS_STANDARD_COPY: bool = true;

    fn new(bytes: usize, key_bits: usize) -> Option<Self> {
        let buckets = bytes / Self::BUCKET_BYTES;
        Some(Self {
            words: Words::zeroed(buckets * 2)?,
            buckets,
            spare_key_bits: u64::BITS - key_bits as u32,
        })
    }

    fn entries(&self) -> impl Iterator<Item = (u64, Record)> {
        let slots = self.words.iter().map(|slot| slot.load(Relaxed)).enumerate();
        let used = slots.filter(|&(_, slot)| slot != 0);
        used.map(|(index, slot)| (self.key(index / 2, slot), Record(slot & Record::MASK)))
    }

    fn words(&self) -> &Words {
        &self.words
    }

    #[inline(always)]
    fn prefetch(&self, key: u64) {
        self.words.prefetch(self.locate(key).0);
    }

    #[inline(always)]
    fn get(&self, key: u64) -> Record {
        let (first, check) = self.locate(key);
        let bucket = self.bucket(first);
        let record = |slot: usize| match bucket[slot].load(Relaxed) ^ check {
            record @ ..=Record::MASK => record,
            _ => 0,
        };
        // Racing writers may leave a position in both slots; either record is true.
        Record(record(0).max(record(1)))
    }

    #[inline(always)]
    fn put(&self, key: u64, record: Record) {
        let (first, check) = self.locate(key);
        let bucket = self.bucket(first);
        let slots = [bucket[0].load(Relaxed), bucket[1].load(Relaxed)];
        let is_same = slots.map(|slot| slot & !Record::MASK == check);
        let (slot, record) = record.place(slots.map(Record), is_same);
        bucket[slot].store(check | record.0, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Bounds;

    #[test]
    fn keys_that_share_a_narrow_bucket_stay_apart() {
        for (bytes, key_bits) in [(2048, 49), (3000, 49), (64 << 20, 64), (1024, 20)] {
            assert!(NarrowTable::is_exact(bytes, key_bits));
            let table = NarrowTable::new(bytes, key_bits).unwrap();
            let key = |mixed: u64| mixed.wrapping_mul(UNMIXER) & (u64::MAX >> (64 - key_bits));
            table.put(key(0), Record::new(Bounds::exact(3), 1));
            assert_eq!(table.get(key(0)).bounds(), Bounds::exact(3));
            for bit in 0..key_bits {
                assert_eq!(
                    table.get(key(1 << bit)).bounds(),
                    Bounds::UNKNOWN,
                    "bit {bit}"
                );
            }
        }
        assert!(!NarrowTable::is_exact(2047, 49));
        assert!(!NarrowTable::is_exact(usize::MAX, 65));
    }

    #[test]
    fn entries_come_back_with_their_keys() {
        let mut rng = fastrand::Rng::with_seed(5);
        for (bytes, key_bits) in [
            (2048, 49),
            (3000, 49),
            (3000, 44),
            (4096, 6),
            (65 << 20, 64),
        ] {
            let (table, mask) = (
                NarrowTable::new(bytes, key_bits).unwrap(),
                u64::MAX >> (64 - key_bits),
            );
            let keys: Vec<_> = (0..2000)
                .map(|_| rng.u64(..) & mask)
                .chain([0, mask])
                .collect();
            for &key in &keys {
                table.put(key, Record::new(Bounds::exact((key % 50) as i32), 1));
            }
            assert!(table.entries().count() > 60);
            for (key, record) in table.entries() {
                assert!(keys.contains(&key), "{key} of {key_bits} bits");
                assert_eq!(record.bounds(), Bounds::exact((key % 50) as i32));
            }
        }
    }
}
