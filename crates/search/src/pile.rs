//! A stack that never grows or frees long enough to delay a cancellation.

use perfectplay_core::{Exhausted, Meter};

use crate::memory::ITEMS_BETWEEN_CHECKS;

/// The items in a full chunk.
const CHUNK: usize = 4 * ITEMS_BETWEEN_CHECKS;

/// A stack in chunks, which are charged to a budget and stay allocated until it is cleared.
#[derive(Debug)]
pub(crate) struct Pile<T> {
    chunks: Vec<Vec<T>>,
    len: usize,
    bytes: usize,
}

impl<T> Pile<T> {
    pub(crate) fn new() -> Self {
        Self {
            chunks: Vec::new(),
            len: 0,
            bytes: 0,
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// The bytes charged so far.
    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }

    pub(crate) fn get(&self, index: usize) -> Option<&T> {
        self.chunks.get(index / CHUNK)?.get(index % CHUNK)
    }

    pub(crate) fn last_mut(&mut self) -> Option<&mut T> {
        let last = self.len.checked_sub(1)?;
        self.chunks[last / CHUNK].last_mut()
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.chunks.iter_mut().flatten()
    }

    /// Adds an item that holds `heap` bytes elsewhere.
    pub(crate) fn push(&mut self, item: T, heap: usize, meter: &Meter) -> Result<(), Exhausted> {
        if self.len == self.chunks.len() * CHUNK {
            meter.spend(0)?;
            self.chunks.push(Vec::new());
        }
        let chunk = &mut self.chunks[self.len / CHUNK];
        if chunk.len() == chunk.capacity() {
            let more = self.len.clamp(8, CHUNK);
            let bytes = more.saturating_mul(size_of::<T>() + heap);
            meter.reserve(bytes)?;
            self.bytes += bytes;
            chunk.reserve_exact(more);
        }
        chunk.push(item);
        self.len += 1;
        Ok(())
    }

    pub(crate) fn pop(&mut self) -> Option<T> {
        self.len = self.len.checked_sub(1)?;
        self.chunks[self.len / CHUNK].pop()
    }

    /// Keeps the first `len` items.
    pub(crate) fn truncate(&mut self, len: usize, meter: &Meter) -> Result<(), Exhausted> {
        while self.len > len {
            let chunk = (self.len - 1) / CHUNK;
            self.len = len.max(chunk * CHUNK);
            self.chunks[chunk].truncate(self.len % CHUNK);
            if self.len > len {
                meter.spend(0)?;
            }
        }
        Ok(())
    }

    /// Frees everything. After an error, a later call carries on.
    pub(crate) fn clear(&mut self, meter: &Meter) -> Result<(), Exhausted> {
        while self.chunks.len() > 1 {
            self.chunks.pop();
            self.len = self.len.min(self.chunks.len() * CHUNK);
            meter.spend(0)?;
        }
        *self = Self::new();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use perfectplay_core::Budget;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn lengths() -> impl Strategy<Value = usize> {
        (0..4_usize, 0..3_usize).prop_map(|(chunks, off)| (chunks * CHUNK + off).saturating_sub(1))
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 64,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_pile_is_a_vector(lengths in prop::collection::vec(lengths(), 1..8)) {
            let meter = Budget::new().start();
            let (mut pile, mut plain) = (Pile::new(), Vec::new());
            for (round, len) in lengths.into_iter().enumerate() {
                for at in plain.len()..len {
                    pile.push((round, at), 0, &meter)?;
                    plain.push((round, at));
                }
                pile.truncate(len, &meter)?;
                plain.truncate(len);
                prop_assert_eq!(pile.pop(), plain.pop());
                prop_assert_eq!(pile.last_mut(), plain.last_mut());
                prop_assert!((0..=len).all(|at| pile.get(at) == plain.get(at)));
            }
            let room: usize = pile.chunks.iter().map(Vec::capacity).sum();
            prop_assert_eq!(meter.progress().memory(), room * size_of::<(usize, usize)>());
        }
    }
}
