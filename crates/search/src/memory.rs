//! Lists that charge their memory to a budget before they grow.

use std::hash::{Hash, Hasher};
use std::mem::needs_drop;

use perfectplay_core::{Exhausted, Meter, Rules};

/// The items to make or free between two looks at the budget.
pub(crate) const ITEMS_BETWEEN_CHECKS: usize = 1024;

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
    if needs_drop::<G::Move>() {
        heap_bytes(state)
    } else {
        0
    }
}

/// Appends an item that holds `heap` bytes elsewhere.
pub(crate) fn push<T>(
    list: &mut Vec<T>,
    item: T,
    heap: usize,
    meter: &Meter,
) -> Result<(), Exhausted> {
    if list.len() == list.capacity() {
        // Doubling would leave much of a budget unused.
        let more = (list.len() / 4).max(8);
        meter.reserve(more.saturating_mul(size_of::<T>() + heap))?;
        list.reserve_exact(more);
    }
    list.push(item);
    Ok(())
}

/// Lists items that may be endless.
pub(crate) fn collect<T>(
    items: impl Iterator<Item = T>,
    heap: usize,
    meter: &Meter,
) -> Result<Vec<T>, Exhausted> {
    let mut list = Vec::new();
    for item in items {
        push(&mut list, item, heap, meter)?;
        if list.len().is_multiple_of(ITEMS_BETWEEN_CHECKS) {
            meter.spend(0)?;
        }
    }
    Ok(list)
}
