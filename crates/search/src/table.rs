//! The cache of a search.

use std::collections::hash_map;
use std::fmt::{self, Debug};
use std::hash::{BuildHasher, Hash};
use std::hint::black_box;
use std::mem;

use perfectplay_core::{Exhausted, Meter};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::Error;
use crate::memory::{ITEMS_BETWEEN_CHECKS, heap_bytes};

/// A hash map that charges a budget, and never grows or frees long enough to delay a cancellation.
pub(crate) struct Table<K, V> {
    shards: Vec<FxHashMap<K, V>>,
    bytes: usize,
    /// Entries that are forgotten but not yet freed. Millions that own memory take a second.
    forgotten: Vec<hash_map::IntoIter<K, V>>,
}

impl<K: Eq + Hash, V> Table<K, V> {
    const SHARDS: usize = 256;
    /// A slot and its control byte, in a map that is at most seven eighths full.
    const ENTRY_BYTES: usize = (size_of::<(K, V)>() + 1) * 8 / 7 + 1;

    pub(crate) fn new() -> Self {
        Self {
            shards: (0..Self::SHARDS).map(|_| FxHashMap::default()).collect(),
            bytes: 0,
            forgotten: Vec::new(),
        }
    }

    /// The bytes charged so far.
    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }

    pub(crate) fn get(&self, key: &K) -> Option<&V> {
        self.shards[Self::shard(key)].get(key)
    }

    pub(crate) fn insert(&mut self, key: K, value: V, meter: &Meter) -> Result<(), Exhausted> {
        // The old entries go faster than new ones come, so the two need no more room than either.
        self.free(4);
        let shard = &mut self.shards[Self::shard(&key)];
        if let Some(slot) = shard.get_mut(&key) {
            *slot = value;
            return Ok(());
        }
        let mut bytes = heap_bytes(&key);
        if shard.len() == shard.capacity() {
            // The shards fill evenly, so they all grow within a few batches of nodes.
            meter.spend(0)?;
            bytes += shard.len().max(4) * Self::ENTRY_BYTES;
        }
        meter.reserve(bytes)?;
        self.bytes += bytes;
        shard.insert(key, value);
        Ok(())
    }

    /// Empties the table at once. Later insertions free its entries.
    pub(crate) fn forget(&mut self) {
        let used = self.shards.iter_mut().filter(|shard| shard.capacity() > 0);
        self.forgotten
            .extend(used.map(|shard| mem::take(shard).into_iter()));
        self.bytes = 0;
    }

    /// Runs a search on a table that outlives it.
    ///
    /// The table is emptied if it does not fit the budget, and if it has filled the budget, which
    /// would otherwise starve the next search.
    pub(crate) fn reuse<T>(
        &mut self,
        meter: &Meter,
        search: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if meter.reserve(self.bytes).is_err() {
            self.forget();
        }
        while !self.forgotten.is_empty() {
            self.free(ITEMS_BETWEEN_CHECKS);
            // glibc puts off merging small freed blocks until a large one is asked for, and
            // merging millions at once takes 100 ms.
            drop(black_box(Vec::<u8>::with_capacity(4096)));
            meter.spend(0)?;
        }
        let result = search(self);
        if let Err(Error::Exhausted(Exhausted::Memory(_))) = result {
            self.forget();
        }
        result
    }

    /// Frees up to `count` forgotten entries.
    fn free(&mut self, count: usize) {
        if let Some(entries) = self.forgotten.last_mut()
            && entries.nth(count - 1).is_none()
        {
            self.forgotten.pop();
        }
    }

    fn shard(key: &K) -> usize {
        // Mixed again, so that a shard's keys do not share the bits that its map looks at.
        let mixed = FxBuildHasher
            .hash_one(key)
            .wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (mixed >> (u64::BITS - Self::SHARDS.ilog2())) as usize
    }
}

impl<K: Clone, V: Clone> Clone for Table<K, V> {
    fn clone(&self) -> Self {
        Self {
            shards: self.shards.clone(),
            bytes: self.bytes,
            forgotten: Vec::new(),
        }
    }
}

impl<K, V> Debug for Table<K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table")
            .field("bytes", &self.bytes)
            .finish_non_exhaustive()
    }
}
