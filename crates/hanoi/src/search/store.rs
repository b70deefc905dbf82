//! A search's memory, charged to the budget before it is allocated.

use perfectplay_core::{Exhausted, Meter};
use rustc_hash::FxHashMap;

/// For each key, the states seen so far and where its latest group is queued.
pub(super) trait Table {
    fn entry(&mut self, key: u64, meter: &Meter) -> Result<(&mut u64, &mut u32), Exhausted>;

    fn seen(&self, key: u64) -> u64;
}

/// Room for every key.
pub(super) struct Dense {
    seen: Vec<u64>,
    places: Vec<u32>,
}

impl Dense {
    pub fn new(keys: u64, meter: &Meter) -> Result<Self, Exhausted> {
        let keys = usize::try_from(keys).unwrap_or(usize::MAX);
        meter.reserve(keys.saturating_mul(size_of::<u64>() + size_of::<u32>()))?;
        let refused = |()| out_of_memory(meter);
        Ok(Self {
            seen: bytemuck::try_zeroed_vec(keys).map_err(refused)?,
            places: bytemuck::try_zeroed_vec(keys).map_err(refused)?,
        })
    }
}

impl Table for Dense {
    #[inline(always)]
    fn entry(&mut self, key: u64, _: &Meter) -> Result<(&mut u64, &mut u32), Exhausted> {
        Ok((&mut self.seen[key as usize], &mut self.places[key as usize]))
    }

    fn seen(&self, key: u64) -> u64 {
        self.seen[key as usize]
    }
}

/// Room for the keys that turn up, in many maps so that growing one never delays a cancellation.
pub(super) struct Sparse {
    shards: Vec<FxHashMap<u64, (u64, u32)>>,
}

impl Sparse {
    /// A prime above every number of pegs, so that it spreads the keys in any base.
    const SHARDS: u64 = 61;

    pub fn new() -> Self {
        let shards = vec![FxHashMap::default(); Self::SHARDS as usize];
        Self { shards }
    }

    fn bytes(capacity: usize) -> usize {
        // A map fills seven eighths of its buckets, and has a control byte for each.
        capacity.div_ceil(7) * 8 * (size_of::<(u64, (u64, u32))>() + 1)
    }
}

impl Table for Sparse {
    #[inline]
    fn entry(&mut self, key: u64, meter: &Meter) -> Result<(&mut u64, &mut u32), Exhausted> {
        let shard = &mut self.shards[(key % Self::SHARDS) as usize];
        let held = shard.len();
        if held == shard.capacity() {
            let wanted = (2 * held).max(7);
            meter.reserve(Self::bytes(wanted))?;
            let grown = shard.try_reserve(wanted - held);
            meter.release(Self::bytes(held));
            grown.map_err(|_| out_of_memory(meter))?;
        }
        let (seen, place) = shard.entry(key).or_default();
        Ok((seen, place))
    }

    fn seen(&self, key: u64) -> u64 {
        let shard = &self.shards[(key % Self::SHARDS) as usize];
        shard.get(&key).map_or(0, |&(seen, _)| seen)
    }
}

/// Pushes an item, and charges for any growth.
#[inline(always)]
pub(super) fn push<T>(list: &mut Vec<T>, item: T, meter: &Meter) -> Result<(), Exhausted> {
    if list.len() == list.capacity() {
        grow(list, meter)?;
    }
    list.push(item);
    Ok(())
}

/// Grows by a quarter, since doubling would leave much of a budget unused.
#[cold]
fn grow<T>(list: &mut Vec<T>, meter: &Meter) -> Result<(), Exhausted> {
    let more = (list.len() / 4).max(16);
    meter.reserve(more * size_of::<T>())?;
    list.try_reserve_exact(more)
        .map_err(|_| out_of_memory(meter))
}

/// The system gave less than the budget allows, so the real limit is below what is charged.
fn out_of_memory(meter: &Meter) -> Exhausted {
    Exhausted::Memory(meter.progress().memory())
}
