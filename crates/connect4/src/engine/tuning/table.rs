//! A table that keeps whole keys, so that what a search did can be read back from it.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::engine::table::{Record, SharedTable, Words, hash, scale};

const NEXT_GENERATION: u64 = 1 << 32;

/// For one thread. A slot is a key, and its record with the generation that wrote it.
pub(super) struct OpenTable {
    words: Words,
    generation: AtomicU64,
}

impl OpenTable {
    /// Empties the table at no cost.
    pub fn forget(&self) {
        self.generation.fetch_add(NEXT_GENERATION, Relaxed);
    }

    #[inline(always)]
    fn slot(&self, key: u64) -> usize {
        2 * scale(hash(key.into()), self.words.len() / 2)
    }

    #[inline(always)]
    fn read(&self, slot: usize) -> (u64, Record) {
        let record = self.words[slot + 1].load(Relaxed) ^ self.generation.load(Relaxed);
        let is_current = record < NEXT_GENERATION;
        let key = self.words[slot].load(Relaxed);
        (key, Record(record * u64::from(is_current)))
    }
}

impl SharedTable for OpenTable {
    type Word = u64;
    /// All but the smallest subtrees are read back.
    const LOCAL_PLIES: i32 = 8;

    fn new(bytes: usize, _: usize) -> Option<Self> {
        Some(Self {
            words: Words::zeroed(bytes / size_of::<u64>())?,
            generation: AtomicU64::new(0),
        })
    }

    fn entries(&self) -> impl Iterator<Item = (u64, Record)> {
        let slots = (0..self.words.len()).step_by(2).map(|slot| self.read(slot));
        slots.filter(|(_, record)| record.0 != 0)
    }

    fn words(&self) -> &Words {
        &self.words
    }

    #[inline(always)]
    fn prefetch(&self, key: u64) {
        self.words.prefetch(self.slot(key));
    }

    #[inline(always)]
    fn get(&self, key: u64) -> Record {
        let (held, record) = self.read(self.slot(key));
        Record(record.0 * u64::from(held == key))
    }

    /// A position that took many nodes is never evicted by one that took few.
    #[inline(always)]
    fn put(&self, key: u64, record: Record) {
        let (slot, record) = (self.slot(key), record.merge(self.get(key)));
        if record.log_nodes() + 4 >= self.read(slot).1.log_nodes() {
            self.words[slot].store(key, Relaxed);
            self.words[slot + 1].store(record.0 | self.generation.load(Relaxed), Relaxed);
        }
    }
}
