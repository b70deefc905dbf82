//! The lookahead's table. It holds whole keys, so that what it helps to prove is exact.

use crate::Key;

/// How the true score relates to a stored one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    AtMost,
    Exact,
    AtLeast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) score: i32,
    pub(super) bound: Bound,
    pub(super) depth: u8,
    pub(super) column: u8,
}

impl Entry {
    fn pack(self) -> u64 {
        let [a, b, c, d] = self.score.to_le_bytes();
        u64::from_le_bytes([a, b, c, d, self.bound as u8, self.depth, self.column, 0])
    }

    fn unpack(word: u64) -> Self {
        let [.., bound, depth, column, _] = word.to_le_bytes();
        Self {
            score: word as i32,
            bound: [Bound::AtMost, Bound::Exact, Bound::AtLeast][usize::from(bound)],
            depth,
            column,
        }
    }
}

/// Slots of one packed entry and then its key. No key is all zeros, as an unused slot is.
pub(super) struct Cache {
    words: Vec<u64>,
    slots: usize,
}

impl Cache {
    /// A cache of at most this many bytes for keys as long as this one. It has one slot if no more
    /// fit, or if the system refuses them.
    pub(super) fn new(key: &Key, bytes: usize) -> Self {
        let stride = key.words().len() + 1;
        let slots = (bytes / size_of::<u64>() / stride).max(1);
        let words = bytemuck::try_zeroed_vec(slots * stride).unwrap_or_else(|()| vec![0; stride]);
        let slots = words.len() / stride;
        Self { words, slots }
    }

    pub(super) fn get(&self, key: &Key) -> Option<Entry> {
        let slot = &self.words[self.start(key)..][..=key.words().len()];
        let is_same = slot[1..].iter().eq(key.words());
        is_same.then(|| Entry::unpack(slot[0]))
    }

    pub(super) fn insert(&mut self, key: &Key, entry: Entry) {
        let start = self.start(key);
        let slot = &mut self.words[start..][..=key.words().len()];
        slot[0] = entry.pack();
        slot[1..].copy_from_slice(key.words());
    }

    fn start(&self, key: &Key) -> usize {
        let slot = ((key.digest() >> 32) * self.slots as u64) >> 32;
        slot as usize * (key.words().len() + 1)
    }
}
