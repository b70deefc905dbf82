//! One breadth-first search, a layer at a time.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};
use perfectplay_core::{Exhausted, Meter, Ticker};

use super::chunked::Chunked;
use super::space::{Group, Space};
use super::store::Store;

pub(super) struct Bfs<'a, T> {
    space: &'a Space,
    meter: &'a Meter,
    ticker: Ticker<'a>,
    store: T,
    /// The layers one after another. In a layer, no two groups have the same key.
    queue: Chunked<Group>,
    /// Where the newest layer begins.
    front: usize,
}

impl<'a, T: Store> Bfs<'a, T> {
    pub fn new(
        space: &'a Space,
        store: T,
        start: Group,
        meter: &'a Meter,
    ) -> Result<Self, Exhausted> {
        let mut bfs = Self {
            space,
            meter,
            ticker: meter.ticker(),
            store,
            queue: Chunked::default(),
            front: 0,
        };
        bfs.discover(start)?;
        Ok(bfs)
    }

    /// Where the newest layer lies in the queue.
    pub fn front(&self) -> Range<usize> {
        self.front..self.queue.len()
    }

    /// The groups in a part of the queue, some at a time.
    pub fn groups(&self, part: Range<usize>) -> impl Iterator<Item = &[Group]> {
        self.queue.slices(part)
    }

    /// The states of `group` that this search has reached.
    pub fn reached(&self, group: Group) -> Option<Group> {
        let bits = group.bits & self.store.seen(group.key);
        (bits != 0).then_some(Group { bits, ..group })
    }

    /// Adds a layer.
    pub fn advance(&mut self) -> Result<(), Exhausted> {
        dispatch!(Level::new(), simd => self.advance_with(simd))
    }

    #[inline(always)]
    fn advance_with(&mut self, simd: impl Simd) -> Result<(), Exhausted> {
        let layer = self.front();
        self.front = layer.end;
        for at in layer {
            self.ticker.tick()?;
            let (space, group) = (self.space, self.queue[at]);
            space.expand(
                simd,
                group,
                #[inline(always)]
                |next| self.discover(next),
            )?;
        }
        Ok(())
    }

    /// Frees the layers before the newest.
    pub fn forget(&mut self) {
        self.front -= self.queue.drop_before(self.front, self.meter);
    }

    #[inline(always)]
    fn discover(&mut self, Group { key, bits }: Group) -> Result<(), Exhausted> {
        let (seen, place) = self.store.entry(key, self.meter)?;
        let bits = bits & !*seen;
        if bits == 0 {
            return Ok(());
        }
        *seen |= bits;
        // Places are never cleared: a stale one points past the end, or at another key.
        match self.queue.get_mut(self.front + *place as usize) {
            Some(queued) if queued.key == key => queued.bits |= bits,
            _ => {
                *place = (self.queue.len() - self.front) as u32;
                self.queue.push(Group { key, bits }, self.meter)?;
            }
        }
        Ok(())
    }
}
