//! What a search has seen.

use perfectplay_core::{Exhausted, Meter};
use perfectplay_support::ShardedMap;

use super::chunked::Chunked;

/// For each key, the states seen so far and where in its layer its latest group is queued.
pub(super) trait Store {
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
        let refused = |()| Exhausted::SystemMemory;
        Ok(Self {
            seen: bytemuck::try_zeroed_vec(keys).map_err(refused)?,
            places: bytemuck::try_zeroed_vec(keys).map_err(refused)?,
        })
    }
}

impl Store for Dense {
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
    /// Where each page stands in `pages`.
    directory: ShardedMap<u64, usize>,
    pages: Chunked<Page, 32>,
    /// The number and the place of the page last used, which is most often the next one too.
    latest: (u64, usize),
}

const PAGE_KEYS: u64 = 16;

#[derive(Clone, Copy, Default)]
struct Page {
    seen: [u64; PAGE_KEYS as usize],
    places: [u32; PAGE_KEYS as usize],
}

impl Sparse {
    pub fn new() -> Self {
        Self {
            directory: ShardedMap::new(),
            pages: Chunked::default(),
            latest: (u64::MAX, 0),
        }
    }

    #[cold]
    fn add_page(&mut self, number: u64, meter: &Meter) -> Result<usize, Exhausted> {
        let index = self.pages.len();
        self.pages.push(Page::default(), meter)?;
        self.directory.get_or_insert_with(number, meter, || index)?;
        Ok(index)
    }
}

impl Store for Sparse {
    #[inline(always)]
    fn entry(&mut self, key: u64, meter: &Meter) -> Result<(&mut u64, &mut u32), Exhausted> {
        let number = key / PAGE_KEYS;
        if self.latest.0 != number {
            self.latest = match self.directory.get(&number) {
                Some(&index) => (number, index),
                None => (number, self.add_page(number, meter)?),
            };
        }
        let (index, slot) = (self.latest.1, (key % PAGE_KEYS) as usize);
        let page = self.pages.get_mut(index).expect("a listed page exists");
        Ok((&mut page.seen[slot], &mut page.places[slot]))
    }

    fn seen(&self, key: u64) -> u64 {
        let page = self.directory.get(&(key / PAGE_KEYS));
        let slot = (key % PAGE_KEYS) as usize;
        page.map_or(0, |&index| self.pages[index].seen[slot])
    }
}
