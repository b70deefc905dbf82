//! Charging a budget for states and moves, which may own heap memory.

use std::hash::{Hash, Hasher};
use std::mem::needs_drop;

use perfectplay_core::{Exhausted, Meter, Rules, Ticker};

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

/// The same for a state's moves. They cannot be measured, so each is taken to be as large as it.
pub(crate) fn move_bytes<G: Rules>(state: &G::State) -> usize {
    let owns_memory = needs_drop::<G::Move>();
    if owns_memory { heap_bytes(state) } else { 0 }
}

/// A ticker for a search from this state. Large states take long to copy and to hash, so that the
/// budget is checked after fewer of them.
pub(crate) fn ticker<'a, S: Hash>(meter: &'a Meter, start: &S) -> Ticker<'a> {
    const BYTES_BETWEEN_CHECKS: usize = 1 << 20;

    let bytes = size_of::<S>() + heap_bytes(start);
    let batch = BYTES_BETWEEN_CHECKS / bytes.max(1024);
    meter.ticker().with_batch(batch as u64)
}

/// Appends an item that owns `heap` bytes. New places in the list are charged for items like it.
#[inline]
pub(crate) fn push<T>(
    list: &mut Vec<T>,
    item: T,
    heap: usize,
    meter: &Meter,
) -> Result<(), Exhausted> {
    if list.len() == list.capacity() {
        meter.grow(list, 8)?;
        meter.reserve(heap.saturating_mul(list.capacity() - list.len()))?;
    }
    list.push(item);
    Ok(())
}

/// Appends items that may be endless, each of which owns `heap` bytes.
#[inline]
pub(crate) fn extend<T>(
    list: &mut Vec<T>,
    items: impl Iterator<Item = T>,
    heap: usize,
    meter: &Meter,
) -> Result<(), Exhausted> {
    const ITEMS_BETWEEN_CHECKS: usize = 1024;

    items.enumerate().try_for_each(|(index, item)| {
        if (index + 1).is_multiple_of(ITEMS_BETWEEN_CHECKS) {
            meter.check()?;
        }
        push(list, item, heap, meter)
    })
}
