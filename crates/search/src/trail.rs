//! A list of states that can be searched by state.

use std::hash::{BuildHasher, Hash};
use std::{iter, mem};

use perfectplay_core::{Exhausted, Meter};
use rustc_hash::FxBuildHasher;

use crate::memory::{ITEMS_BETWEEN_CHECKS, heap_bytes};
use crate::pile::Pile;

const NONE: usize = usize::MAX;

/// A stack of states, each with a note. It holds a state once, where a list and a set would hold
/// it twice, and frees in order, which is many times quicker than a set does.
#[derive(Debug)]
pub(crate) struct Trail<S, T> {
    entries: Pile<Entry<S, T>>,
    /// The latest entry in each bucket. Their number is a power of two.
    buckets: Vec<usize>,
    bucket_bytes: usize,
}

#[derive(Debug)]
struct Entry<S, T> {
    state: S,
    note: T,
    hash: usize,
    /// The entry before it in its bucket.
    earlier: usize,
}

impl<S: Eq + Hash, T> Trail<S, T> {
    pub(crate) fn new() -> Self {
        Self {
            entries: Pile::new(),
            buckets: vec![NONE; 64],
            bucket_bytes: 0,
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn get(&self, index: usize) -> Option<(&S, &T)> {
        let entry = self.entries.get(index)?;
        Some((&entry.state, &entry.note))
    }

    pub(crate) fn last_mut(&mut self) -> Option<(&S, &mut T)> {
        let entry = self.entries.last_mut()?;
        Some((&entry.state, &mut entry.note))
    }

    pub(crate) fn contains(&self, state: &S) -> bool {
        let hash = FxBuildHasher.hash_one(state) as usize;
        let latest = self.entries.get(self.buckets[self.bucket(hash)]);
        iter::successors(latest, |entry| self.entries.get(entry.earlier))
            .any(|entry| entry.hash == hash && entry.state == *state)
    }

    /// After an error, the trail can only be [cleared](Self::clear).
    pub(crate) fn push(&mut self, state: S, note: T, meter: &Meter) -> Result<(), Exhausted> {
        /// A batch of nodes takes too long if states are larger than this.
        const LARGE_STATE_BYTES: usize = 1024;

        if self.len() == self.buckets.len() {
            self.double_buckets(meter)?;
        }
        let (hash, heap) = (FxBuildHasher.hash_one(&state) as usize, heap_bytes(&state));
        if heap > LARGE_STATE_BYTES {
            meter.spend(0)?;
        }
        let bucket = self.bucket(hash);
        let entry = Entry {
            state,
            note,
            hash,
            earlier: self.buckets[bucket],
        };
        self.entries.push(entry, heap, meter)?;
        self.buckets[bucket] = self.len() - 1;
        Ok(())
    }

    pub(crate) fn pop(&mut self) -> Option<(S, T)> {
        let entry = self.entries.pop()?;
        let bucket = self.bucket(entry.hash);
        self.buckets[bucket] = entry.earlier;
        Some((entry.state, entry.note))
    }

    /// The bytes charged so far.
    pub(crate) fn bytes(&self) -> usize {
        self.entries.bytes() + self.bucket_bytes
    }

    /// Frees everything, with an eye on the budget. After an error, a later call carries on.
    pub(crate) fn clear(&mut self, meter: &Meter) -> Result<(), Exhausted> {
        self.entries.clear(meter)?;
        *self = Self::new();
        Ok(())
    }

    fn bucket(&self, hash: usize) -> usize {
        hash & (self.buckets.len() - 1)
    }

    fn double_buckets(&mut self, meter: &Meter) -> Result<(), Exhausted> {
        let (more, count) = (size_of_val(&self.buckets[..]), 2 * self.buckets.len());
        meter.reserve(more)?;
        self.bucket_bytes += more;
        self.buckets = Vec::with_capacity(count);
        while self.buckets.len() < count {
            let filled = count.min(self.buckets.len() + 64 * ITEMS_BETWEEN_CHECKS);
            self.buckets.resize(filled, NONE);
            meter.spend(0)?;
        }
        for (index, entry) in self.entries.iter_mut().enumerate() {
            if index.is_multiple_of(ITEMS_BETWEEN_CHECKS) {
                meter.spend(0)?;
            }
            entry.earlier = mem::replace(&mut self.buckets[entry.hash & (count - 1)], index);
        }
        Ok(())
    }
}
