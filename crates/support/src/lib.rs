#![doc = include_str!("../README.md")]

mod bits;
mod lines;
mod macros;
pub mod memory;
mod sharded_map;
mod table;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use bits::{all_ones, ones};
pub use lines::{is_blank, is_title, lines, starts_with_error_value, without_remark};
pub use sharded_map::{ShardedMap, shard_of};
pub use table::{DELIMITERS, Table};

/// Sorts by a number, and keeps equals in order.
///
/// This sorts a list of the numbers, so that one compiled sort serves every type. A sort for each
/// would add seconds to a build.
pub fn sort_by_number<T>(items: &mut [T], number: impl FnMut(&T) -> u64) {
    items.sort_by_cached_key(number);
}

/// Locks a mutex even after a panic, for data that no holder leaves half changed.
#[inline]
pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
