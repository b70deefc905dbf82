//! The states that a search has met.

use std::hash::{BuildHasher, Hash};
use std::ops::{Index, IndexMut};

use perfectplay_core::{Exhausted, Meter};
use perfectplay_support::brief_debug;
use rustc_hash::FxBuildHasher;

use crate::Error;
use crate::memory::heap_bytes;

/// The number of a state in a [`StateTable`]. They count from 0 in the order of insertion.
pub(crate) type StateId = u32;

/// A map from states to notes `T`, which also numbers the states.
///
/// The entries lie in a list, and a hash index with linear probing finds them. So a search looks a
/// state up once and then holds its number, and states that own memory are freed in the order in
/// which they were made, which is several times quicker than the order of their hashes.
#[derive(Clone)]
pub(crate) struct StateTable<S, T> {
    entries: Vec<(S, T)>,
    /// None, or a power of two of them, at most three quarters in use.
    slots: Vec<Slot>,
    /// What the states own.
    heap_bytes: usize,
    /// The size of the table when the system last had room to spare.
    checked_bytes: usize,
}

#[derive(Clone, Copy)]
struct Slot {
    hash: u32,
    id: StateId,
}

impl Slot {
    const EMPTY: Self = Self {
        hash: 0,
        id: StateId::MAX,
    };

    fn is_empty(self) -> bool {
        self.id == Self::EMPTY.id
    }
}

/// The position of the first slot that is empty or that `matches`, from where a hash belongs.
#[inline]
fn probe(slots: &[Slot], hash: u32, matches: impl Fn(StateId) -> bool) -> usize {
    // The top bits choose the place, so that growing keeps the slots in order.
    let mut at = ((u64::from(hash) * slots.len() as u64) >> u32::BITS) as usize;
    loop {
        let slot = slots[at];
        if slot.is_empty() || (slot.hash == hash && matches(slot.id)) {
            return at;
        }
        at = (at + 1) & (slots.len() - 1);
    }
}

impl<S, T> StateTable<S, T> {
    pub(crate) fn new() -> Self {
        Self {
            entries: Vec::new(),
            slots: Vec::new(),
            heap_bytes: 0,
            checked_bytes: 0,
        }
    }

    pub(crate) fn clear(&mut self) {
        *self = Self::new();
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn state(&self, id: StateId) -> &S {
        &self.entries[id as usize].0
    }

    /// Runs a search on a table that outlives it, and charges the search for the whole table.
    ///
    /// The table is emptied if it does not fit the budget, and if it has filled the budget, which
    /// would otherwise starve the next search.
    pub(crate) fn reuse<R>(
        &mut self,
        meter: &Meter,
        search: impl FnOnce(&mut Self) -> Result<R, Error>,
    ) -> Result<R, Error> {
        if meter.reserve(self.bytes()).is_err() {
            self.clear();
        }
        let result = search(self);
        if let Err(Error::Exhausted(Exhausted::Memory(_) | Exhausted::SystemMemory)) = result {
            self.clear();
        }
        result
    }

    fn bytes(&self) -> usize {
        let entries = self.entries.capacity() * size_of::<(S, T)>();
        entries + size_of_val(&self.slots[..]) + self.heap_bytes
    }

    /// States make their own small allocations, which abort if the system refuses them. So each
    /// time the table has grown by a mebibyte, it asks whether there is room for several more.
    fn check_headroom(&mut self) -> Result<(), Exhausted> {
        const MIB: usize = 1 << 20;

        if self.bytes() >= self.checked_bytes + MIB {
            self.checked_bytes = self.bytes();
            let mut trial = Vec::<u8>::new();
            let granted = trial.try_reserve_exact(8 * MIB);
            std::hint::black_box(&trial);
            granted.map_err(|_| Exhausted::SystemMemory)?;
        }
        Ok(())
    }

    #[cold]
    fn double_slots(&mut self, meter: &Meter) -> Result<(), Exhausted> {
        const SLOTS_BETWEEN_CHECKS: usize = 1 << 18;

        let count = (2 * self.slots.len()).max(16);
        // A hash of 32 bits tells no more slots apart.
        u32::try_from(count - 1).map_err(|_| Exhausted::SystemMemory)?;
        let mut slots = Vec::new();
        meter.grow(&mut slots, count)?;
        while slots.len() < count {
            meter.check()?;
            slots.resize(count.min(slots.len() + SLOTS_BETWEEN_CHECKS), Slot::EMPTY);
        }
        for batch in self.slots.chunks(SLOTS_BETWEEN_CHECKS) {
            meter.check()?;
            for &slot in batch.iter().filter(|slot| !slot.is_empty()) {
                let at = probe(&slots, slot.hash, |_| false);
                slots[at] = slot;
            }
        }
        meter.release(size_of_val(&self.slots[..]));
        self.slots = slots;
        Ok(())
    }
}

impl<S: Eq + Hash, T> StateTable<S, T> {
    /// The number of a state, which is added with this note if it is new.
    #[inline]
    pub(crate) fn find_or_insert(
        &mut self,
        state: S,
        note: T,
        meter: &Meter,
    ) -> Result<StateId, Exhausted> {
        /// 2⁶⁴ divided by the golden ratio, which spreads every bit of a hash over the top ones.
        const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

        if self.len() >= self.slots.len() / 4 * 3 {
            self.double_slots(meter)?;
        }
        let hash = (FxBuildHasher.hash_one(&state).wrapping_mul(SPREAD) >> u32::BITS) as u32;
        let at = probe(&self.slots, hash, |id| *self.state(id) == state);
        if self.slots[at].is_empty() {
            meter.grow(&mut self.entries, 1)?;
            let heap = heap_bytes(&state);
            if heap > 0 {
                meter.reserve(heap)?;
                self.heap_bytes += heap;
                self.check_headroom()?;
            }
            let id = self.len() as StateId;
            self.entries.push((state, note));
            self.slots[at] = Slot { hash, id };
        }
        Ok(self.slots[at].id)
    }
}

impl<S, T> Index<StateId> for StateTable<S, T> {
    type Output = T;

    fn index(&self, id: StateId) -> &T {
        &self.entries[id as usize].1
    }
}

impl<S, T> IndexMut<StateId> for StateTable<S, T> {
    fn index_mut(&mut self, id: StateId) -> &mut T {
        &mut self.entries[id as usize].1
    }
}

brief_debug!(StateTable<S, T>: bytes());

#[test]
fn states_keep_their_numbers_and_are_charged_what_they_hold() {
    let meter = perfectplay_core::Budget::new().start();
    let mut table = StateTable::new();
    for step in 0..3000 {
        let state = (step % 1000).to_string();
        let id = table.find_or_insert(state, step, &meter).unwrap();
        assert_eq!((id, table[id]), (step % 1000, step % 1000));
    }
    assert_eq!(table.bytes(), meter.memory());
}
