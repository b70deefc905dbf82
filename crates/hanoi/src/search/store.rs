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

/// Room for the keys that turn up. They come in clusters, so neighbours share a page.
pub(super) struct Sparse {
    /// The index of each page, in many maps so that growing one never delays a cancellation.
    shards: Vec<FxHashMap<u64, usize>>,
    pages: Vec<Page>,
}

const PAGE_KEYS: u64 = 16;

#[derive(Default)]
struct Page {
    seen: [u64; PAGE_KEYS as usize],
    places: [u32; PAGE_KEYS as usize],
}

impl Sparse {
    /// A prime above every number of pegs, so that it spreads the keys in any base.
    const SHARDS: u64 = 61;

    pub fn new() -> Self {
        Self {
            shards: vec![FxHashMap::default(); Self::SHARDS as usize],
            pages: Vec::new(),
        }
    }

    fn bytes(capacity: usize) -> usize {
        // A map fills seven eighths of its buckets, and has a control byte for each.
        capacity.div_ceil(7) * 8 * (size_of::<(u64, usize)>() + 1)
    }

    #[inline(always)]
    fn find_page(&self, number: u64) -> Option<usize> {
        let shard = &self.shards[(number % Self::SHARDS) as usize];
        shard.get(&number).copied()
    }

    #[cold]
    fn add_page(&mut self, number: u64, meter: &Meter) -> Result<usize, Exhausted> {
        // On many pegs a batch of nodes adds thousands of pages, and the shards all grow together.
        if self.pages.len().is_multiple_of(Self::SHARDS as usize) {
            meter.spend(0)?;
        }
        let shard = &mut self.shards[(number % Self::SHARDS) as usize];
        let held = shard.len();
        if held == shard.capacity() {
            let wanted = (2 * held).max(7);
            meter.reserve(Self::bytes(wanted))?;
            let grown = shard.try_reserve(wanted - held);
            meter.release(Self::bytes(held));
            grown.map_err(|_| out_of_memory(meter))?;
        }
        let index = self.pages.len();
        push(&mut self.pages, Page::default(), meter)?;
        shard.insert(number, index);
        Ok(index)
    }
}

impl Table for Sparse {
    #[inline(always)]
    fn entry(&mut self, key: u64, meter: &Meter) -> Result<(&mut u64, &mut u32), Exhausted> {
        let index = match self.find_page(key / PAGE_KEYS) {
            Some(index) => index,
            None => self.add_page(key / PAGE_KEYS, meter)?,
        };
        let (page, slot) = (&mut self.pages[index], (key % PAGE_KEYS) as usize);
        Ok((&mut page.seen[slot], &mut page.places[slot]))
    }

    fn seen(&self, key: u64) -> u64 {
        let page = self.find_page(key / PAGE_KEYS);
        page.map_or(0, |index| {
            self.pages[index].seen[(key % PAGE_KEYS) as usize]
        })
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
