//! Allocations that a budget or the system may refuse, where those of `Vec` would abort.
//!
//! Each gives [`Exhausted`] then. Those that take no meter are for memory that is already charged.

#![expect(clippy::missing_errors_doc, reason = "the module's doc has them")]

use perfectplay_core::{Exhausted, Meter};

/// Makes room in `list` for `additional` more items.
#[inline]
pub fn reserve<T>(list: &mut Vec<T>, additional: usize) -> Result<(), Exhausted> {
    (list.try_reserve(additional)).map_err(|_| Exhausted::SystemMemory)
}

/// An empty list with room for exactly `capacity` items.
pub fn with_capacity<T>(capacity: usize) -> Result<Vec<T>, Exhausted> {
    let mut list = Vec::new();
    (list.try_reserve_exact(capacity)).map_err(|_| Exhausted::SystemMemory)?;
    Ok(list)
}

/// The items as a list.
pub fn collect<T>(items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>, Exhausted> {
    let mut list = with_capacity(items.len())?;
    list.extend(items);
    Ok(list)
}

/// `len` copies of a value, charged to the budget.
pub fn filled<T: Clone>(value: T, len: usize, meter: &Meter) -> Result<Vec<T>, Exhausted> {
    let mut list = Vec::new();
    meter.grow(&mut list, len)?;
    list.resize(len, value);
    Ok(list)
}
