//! A hash map that keeps to a budget.

use std::array;
use std::fmt::{self, Debug};
use std::hash::{BuildHasher, Hash};

use perfectplay_core::{Exhausted, Meter};
use rustc_hash::{FxBuildHasher, FxHashMap};

const SHARDS: usize = 64;

/// A hash map that charges a budget for its slots.
///
/// It grows one small shard at a time. One large table would hold its old and new slots at once,
/// and take so long to move them that a cancellation would have to wait.
#[derive(Clone)]
pub struct ShardedMap<K, V> {
    shards: Box<[FxHashMap<K, V>; SHARDS]>,
}

impl<K, V> ShardedMap<K, V> {
    /// An empty map.
    pub fn new() -> Self {
        Self {
            shards: Box::new(array::from_fn(|_| FxHashMap::default())),
        }
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        self.shards.iter().map(FxHashMap::len).sum()
    }

    /// Whether there is no entry.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The bytes of a shard's slots: a power of two above its capacity, each with a tag.
    fn shard_bytes(capacity: usize) -> usize {
        match capacity {
            0 => 0,
            _ => (capacity + 1).next_power_of_two() * (size_of::<(K, V)>() + 1),
        }
    }
}

impl<K: Eq + Hash, V> ShardedMap<K, V> {
    /// The value for a key.
    #[inline]
    pub fn get(&self, key: &K) -> Option<&V> {
        self.shards[shard(key)].get(key)
    }

    /// The value for a key, which `new` makes if there is none yet.
    ///
    /// # Errors
    /// If the map has to grow, and the budget has run out or the system has no room.
    #[inline]
    pub fn get_or_insert_with(
        &mut self,
        key: K,
        meter: &Meter,
        new: impl FnOnce() -> V,
    ) -> Result<&mut V, Exhausted> {
        let shard = &mut self.shards[shard(&key)];
        if shard.len() == shard.capacity() {
            Self::grow(shard, meter)?;
        }
        Ok(shard.entry(key).or_insert_with(new))
    }

    #[cold]
    fn grow(shard: &mut FxHashMap<K, V>, meter: &Meter) -> Result<(), Exhausted> {
        // The shards fill evenly, so they all grow within a few batches of nodes.
        meter.check()?;
        // A table doubles, from 16 slots, and seven eighths of them may be used.
        let room = (2 * shard.capacity()).max(14);
        let bytes = Self::shard_bytes(room) - Self::shard_bytes(shard.capacity());
        meter.reserve(bytes)?;
        shard.try_reserve(room - shard.len()).map_err(|_| {
            meter.release(bytes);
            Exhausted::SystemMemory
        })
    }
}

#[inline]
fn shard(key: &impl Hash) -> usize {
    shard_of(FxBuildHasher.hash_one(key), SHARDS)
}

/// Which of `count` shards, a power of two, takes a hash.
///
/// It mixes again, so that a shard's keys do not share the bits that its table looks at, and since
/// on 32 bits a hash has only its low half.
#[inline]
pub fn shard_of(hash: u64, count: usize) -> usize {
    (hash.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - count.ilog2())) as usize
}

impl<K, V> Default for ShardedMap<K, V> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K, V> Debug for ShardedMap<K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ShardedMap")
            .field("len", &self.len())
            .finish_non_exhaustive()
    }
}

#[test]
fn a_map_is_charged_what_it_holds_and_keeps_it_when_full() {
    let meter = perfectplay_core::Budget::new().with_memory(1 << 20).start();
    let mut map = ShardedMap::new();
    let mut insert = |key: u64| map.get_or_insert_with(key, &meter, || !key).is_ok();
    let held = (0..1 << 20).take_while(|&key| insert(key)).count();
    assert!((20_000..65_536).contains(&held));
    let slots: usize = map.shards.iter().map(|it| it.capacity() / 7 * 8).sum();
    assert_eq!((map.len(), 17 * slots), (held, meter.memory()));
    assert!((0..held as u64).all(|key| map.get(&key) == Some(&!key)));
}
