//! Lists and tables that charge their memory to a budget before they grow.

use std::hash::{BuildHasher, Hash, Hasher};
use std::mem::needs_drop;

use perfectplay_core::{Exhausted, Meter};
use rustc_hash::{FxBuildHasher, FxHashMap};

/// An estimate of what a value holds on the heap: the bytes that it feeds to a hasher.
pub(crate) fn heap_bytes<T: Hash>(value: &T) -> usize {
    const ALLOCATOR_OVERHEAD: usize = 16;

    struct ByteCount(usize);
    impl Hasher for ByteCount {
        fn write(&mut self, bytes: &[u8]) {
            self.0 += bytes.len();
        }
        fn finish(&self) -> u64 {
            self.0 as u64
        }
    }

    if !needs_drop::<T>() {
        return 0;
    }
    let mut count = ByteCount(ALLOCATOR_OVERHEAD);
    value.hash(&mut count);
    count.0
}

/// Appends an item, and returns the bytes charged for it. Each item holds `heap` bytes elsewhere.
pub(crate) fn push<T>(
    list: &mut Vec<T>,
    item: T,
    heap: usize,
    meter: &Meter,
) -> Result<usize, Exhausted> {
    let mut bytes = 0;
    if list.len() == list.capacity() {
        let more = list.len().max(8);
        bytes = more.saturating_mul(size_of::<T>() + heap);
        meter.reserve(bytes)?;
        list.reserve_exact(more);
    }
    list.push(item);
    Ok(bytes)
}

/// Collects items that may be endless, and returns them with the bytes charged.
pub(crate) fn collect<T>(
    items: impl Iterator<Item = T>,
    heap: usize,
    meter: &Meter,
) -> Result<(Vec<T>, usize), Exhausted> {
    const ITEMS_BETWEEN_CHECKS: usize = 1024;
    let (mut list, mut bytes) = (Vec::new(), 0);
    for item in items {
        bytes += push(&mut list, item, heap, meter)?;
        if list.len().is_multiple_of(ITEMS_BETWEEN_CHECKS) {
            meter.spend(0)?;
        }
    }
    Ok((list, bytes))
}

/// A hash map in shards, so that no single growth is long enough to delay a cancellation.
#[derive(Clone, Debug)]
pub(crate) struct Table<K, V> {
    shards: Vec<FxHashMap<K, V>>,
    bytes: usize,
}

impl<K: Eq + Hash, V> Table<K, V> {
    const SHARDS: usize = 64;
    /// A slot and its control byte, in a map that is at most seven eighths full.
    const ENTRY_BYTES: usize = (size_of::<(K, V)>() + 1) * 8 / 7 + 1;

    pub(crate) fn new() -> Self {
        Self {
            shards: (0..Self::SHARDS).map(|_| FxHashMap::default()).collect(),
            bytes: 0,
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
        let shard = &mut self.shards[Self::shard(&key)];
        if let Some(slot) = shard.get_mut(&key) {
            *slot = value;
            return Ok(());
        }
        let mut bytes = heap_bytes(&key);
        if shard.len() == shard.capacity() {
            bytes += shard.len().max(4) * Self::ENTRY_BYTES;
        }
        meter.reserve(bytes)?;
        self.bytes += bytes;
        shard.insert(key, value);
        Ok(())
    }

    /// Runs a search on a table that outlives it.
    ///
    /// The table is emptied if it does not fit the budget, and if it has filled the budget, which
    /// would otherwise starve the next search.
    pub(crate) fn reuse<T>(
        &mut self,
        meter: &Meter,
        search: impl FnOnce(&mut Self) -> Result<T, crate::Error>,
    ) -> Result<T, crate::Error> {
        if meter.reserve(self.bytes).is_err() {
            *self = Self::new();
        }
        let result = search(self);
        if let Err(crate::Error::Exhausted(Exhausted::Memory(_))) = result {
            *self = Self::new();
        }
        result
    }

    fn shard(key: &K) -> usize {
        // Mixed again, so that a shard's keys do not share the bits that its map looks at.
        let mixed = FxBuildHasher
            .hash_one(key)
            .wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (mixed >> (u64::BITS - Self::SHARDS.ilog2())) as usize
    }
}
