//! One thread's own small table.

use super::{Bounds, Record, hash, scale};

/// Whole keys, one to a slot. The newest position always takes its slot.
#[derive(Debug)]
pub(crate) struct LocalTable<W: Copy> {
    slots: Vec<Slot<W>>,
}

/// Packed, so that as many as possible fit the cache.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, packed(2))]
struct Slot<W: Copy> {
    key: W,
    /// The bounds of a [`Record`].
    bounds: u16,
}

impl<W: Copy + Default + Eq + Into<u128>> LocalTable<W> {
    pub fn new(bytes: usize) -> Self {
        Self {
            slots: vec![Slot::default(); bytes / size_of::<Slot<W>>()],
        }
    }

    #[inline(always)]
    pub fn prefetch(&self, key: W) {
        super::memory::prefetch(self.slots.as_ptr().wrapping_add(self.index(key)));
    }

    #[inline(always)]
    pub fn get(&self, key: W) -> Bounds {
        self.record(self.index(key), key).bounds()
    }

    #[inline(always)]
    pub fn put(&mut self, key: W, record: Record) {
        let index = self.index(key);
        let bounds = record.merge(self.record(index, key)).0 as u16;
        self.slots[index] = Slot { key, bounds };
    }

    #[inline(always)]
    fn index(&self, key: W) -> usize {
        scale(hash(key.into()), self.slots.len())
    }

    #[inline(always)]
    fn record(&self, index: usize, key: W) -> Record {
        let Slot { key: held, bounds } = self.slots[index];
        // A select would become a branch here, and a hit cannot be predicted.
        Record(u64::from(bounds) >> (u16::BITS * u32::from(held != key)))
    }
}
