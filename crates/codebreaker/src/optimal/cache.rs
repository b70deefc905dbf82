//! Bounds by position. Whole positions are compared, so a hit is never a false one.
//!
//! In hard mode the candidates are not the whole position. `bills`, `fills`, `hills` and `mills`
//! take 8 guesses if `thumb` may still be played, and 10 once the `ills` are green. So the key
//! also holds what the marks have revealed.

use std::collections::TryReserveError;
use std::hash::BuildHasher;
use std::sync::{Mutex, MutexGuard};

use perfectplay_core::{Exhausted, Meter};
use perfectplay_support::{lock, shard_of, sort_by_number};
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::floor::Bound;
use super::node::Node;

const SHARDS: usize = 256;
/// The most that an entry costs in a hash map that has just grown.
const ENTRY_BYTES: usize = 48;
const FIRST_GRANT: usize = 1 << 10;
/// Keeps a shard's offsets within 32 bits, and its evictions short.
const MOST_GRANTED: usize = 32 << 20;

pub(super) struct Cache {
    shards: Vec<Mutex<Shard>>,
    meter: Meter,
}

#[derive(Default)]
struct Shard {
    /// By the hash of their keys.
    entries: FxHashMap<u32, Entry>,
    /// The keys, end to end. Millions of small allocations would take long to free.
    keys: Vec<u16>,
    /// Bytes charged to the budget.
    granted: usize,
}

#[derive(Clone, Copy)]
struct Entry {
    start: u32,
    end: u32,
    bound: Bound,
}

/// The guesses left, the size of the set, the set, and what is revealed.
fn key_of(node: Node) -> SmallVec<[u16; 128]> {
    let size = node.set.len() as u16;
    // No best strategy takes more guesses than there are secrets.
    let mut key = SmallVec::from_slice(&[node.guesses.min(size.into()) as u16, size]);
    key.extend_from_slice(node.set);
    if let Some(revealed) = node.allowed.revealed() {
        key.extend_from_slice(&revealed.words());
    }
    key
}

impl Cache {
    pub fn new(meter: Meter) -> Self {
        let shards = (0..SHARDS).map(|_| Mutex::default()).collect();
        Self { shards, meter }
    }

    pub fn get(&self, node: Node) -> Option<Bound> {
        let key = &key_of(node);
        let (mut shard, hash) = self.shard(key);
        shard.find(hash, key).copied()
    }

    /// When the budget has no more memory, the smallest sets make room.
    pub fn put(&self, node: Node, bound: Bound) -> Result<(), Exhausted> {
        let key = &key_of(node);
        let (mut shard, hash) = self.shard(key);
        if let Some(old) = shard.find(hash, key) {
            if bound.is_exact || bound.total > old.total {
                *old = bound;
            }
            return Ok(());
        }
        if shard.bytes_with(key) > shard.granted {
            let grant = (shard.granted / 4).max(FIRST_GRANT) + 2 * key.len();
            if shard.granted < MOST_GRANTED && self.meter.reserve(grant).is_ok() {
                shard.granted += grant;
            } else {
                shard.evict();
            }
        }
        if shard.bytes_with(key) <= shard.granted {
            (shard.push(hash, key, bound)).map_err(|_| Exhausted::SystemMemory)?;
        }
        Ok(())
    }

    fn shard(&self, key: &[u16]) -> (MutexGuard<'_, Shard>, u32) {
        let hash = FxBuildHasher.hash_one(key);
        (lock(&self.shards[shard_of(hash, SHARDS)]), hash as u32)
    }
}

impl Shard {
    fn bytes_with(&self, key: &[u16]) -> usize {
        2 * (self.keys.len() + key.len()) + ENTRY_BYTES * (self.entries.len() + 1)
    }

    fn find(&mut self, hash: u32, key: &[u16]) -> Option<&mut Bound> {
        let Entry { start, end, bound } = self.entries.get_mut(&hash)?;
        (self.keys[*start as usize..*end as usize] == *key).then_some(bound)
    }

    fn push(&mut self, hash: u32, key: &[u16], bound: Bound) -> Result<(), TryReserveError> {
        let (start, end) = (self.keys.len() as u32, (self.keys.len() + key.len()) as u32);
        if self.keys.capacity() < end as usize {
            let unused = self.granted - self.bytes_with(&[]);
            self.keys.try_reserve_exact(unused / 2)?;
        }
        self.entries.try_reserve(1)?;
        self.entries.insert(hash, Entry { start, end, bound });
        self.keys.extend(key);
        Ok(())
    }

    /// Forgets the smaller half of the sets, which are the quickest to solve again.
    fn evict(&mut self) {
        let mut kept: Vec<_> = self.entries.drain().collect();
        sort_by_number(&mut kept, |(_, entry)| u64::from(entry.end - entry.start));
        kept.drain(..kept.len().div_ceil(2));
        sort_by_number(&mut kept, |(_, entry)| entry.start.into());
        let mut end = 0;
        for (hash, old) in kept {
            let (start, bound) = (end, old.bound);
            (self.keys).copy_within(old.start as usize..old.end as usize, start as usize);
            end += old.end - old.start;
            self.entries.insert(hash, Entry { start, end, bound });
        }
        self.keys.truncate(end as usize);
    }
}

#[cfg(test)]
mod tests {
    use perfectplay_core::Budget;

    use super::*;
    use crate::allowed::Allowed;
    use crate::optimal::answers::Secret;
    use crate::optimal::packed::PackedGuesses;

    fn node<'a>(set: &'a [Secret], guesses: u32, listed: &'a PackedGuesses) -> Node<'a> {
        let allowed = Allowed::Any;
        Node {
            set,
            guesses,
            allowed,
            listed,
        }
    }

    #[test]
    fn a_full_cache_keeps_large_sets_and_never_mixes_them_up() {
        let meter = Budget::new().with_memory(1 << 20).start();
        let (cache, listed) = (Cache::new(meter), &PackedGuesses::empty(1));
        let set = |index: u16| (index..index + 8 + index % 40).collect::<Vec<_>>();
        let bound = |index: u16| Bound::at_least(u32::from(index) * 1000);
        for index in 0..40_000 {
            let set = &set(index);
            cache.put(node(set, 5, listed), bound(index)).unwrap();
        }
        let mut kept_by_size = [0; 40];
        for index in 0..40_000 {
            let set = &set(index);
            assert_eq!(cache.get(node(set, 4, listed)), None);
            if let Some(found) = cache.get(node(set, 5, listed)) {
                assert_eq!(found, bound(index));
                kept_by_size[usize::from(index % 40)] += 1;
            }
        }
        assert!(kept_by_size[39] > 4 * kept_by_size[0], "{kept_by_size:?}");
    }
}
