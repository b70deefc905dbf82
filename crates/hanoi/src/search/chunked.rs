//! A list that grows without moving its items.

use std::ops::{Index, Range};

use perfectplay_core::{Exhausted, Meter};
use perfectplay_support::memory;

/// A list in chunks of `CHUNK` items, charged to a budget.
///
/// One long `Vec` is copied when it grows. Where the allocator cannot remap pages, as on wasm, it
/// then takes twice the memory that was charged.
#[derive(Default)]
pub(super) struct Chunked<T, const CHUNK: usize = 512> {
    chunks: Vec<Box<[T; CHUNK]>>,
    len: usize,
}

impl<T: Copy + Default, const CHUNK: usize> Chunked<T, CHUNK> {
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        (index < self.len).then(|| &mut self.chunks[index / CHUNK][index % CHUNK])
    }

    /// The items of a range, a chunk at a time.
    pub fn slices(&self, range: Range<usize>) -> impl Iterator<Item = &[T]> {
        (range.start / CHUNK..range.end.div_ceil(CHUNK)).map(move |chunk| {
            let first = chunk * CHUNK;
            &self.chunks[chunk][range.start.saturating_sub(first)..CHUNK.min(range.end - first)]
        })
    }

    #[inline(always)]
    pub fn push(&mut self, item: T, meter: &Meter) -> Result<(), Exhausted> {
        if self.len.is_multiple_of(CHUNK) {
            self.add_chunk(meter)?;
        }
        self.chunks[self.len / CHUNK][self.len % CHUNK] = item;
        self.len += 1;
        Ok(())
    }

    #[cold]
    fn add_chunk(&mut self, meter: &Meter) -> Result<(), Exhausted> {
        meter.grow(&mut self.chunks, 1)?;
        let chunk = memory::filled(T::default(), CHUNK, meter)?;
        self.chunks.extend(chunk.try_into());
        Ok(())
    }

    /// Frees the chunks that lie wholly before `index`, and returns how many items they held.
    pub fn drop_before(&mut self, index: usize, meter: &Meter) -> usize {
        let dropped = self.chunks.drain(..index / CHUNK).len() * CHUNK;
        meter.release(dropped * size_of::<T>());
        self.len -= dropped;
        dropped
    }
}

impl<T, const CHUNK: usize> Index<usize> for Chunked<T, CHUNK> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        &self.chunks[index / CHUNK][index % CHUNK]
    }
}

#[test]
fn a_list_keeps_its_items_and_is_charged_little_more_than_they_take() {
    let meter = perfectplay_core::Budget::new().start();
    let mut list = Chunked::<_, 1024>::default();
    (0..100_000_usize).for_each(|item| list.push(item, &meter).unwrap());
    assert_eq!(list.drop_before(5000, &meter), 4096);
    assert!(list.slices(904..3000).flatten().copied().eq(5000..7096));
    assert!(meter.progress().memory() < (list.len() + 2048) * size_of::<usize>());
}
