//! One breadth-first search, a layer at a time.

use fearless_simd::{Level, Simd, dispatch};
use perfectplay_core::{Exhausted, Meter, Ticker};

use super::space::{Group, Space};
use super::store::{self, Table};

pub(super) struct Wave<'a, T> {
    space: &'a Space,
    meter: &'a Meter,
    ticker: Ticker<'a>,
    table: T,
    /// The layers one after another. In a layer, no two groups have the same key.
    queue: Vec<Group>,
    /// Where the newest layer begins.
    front: usize,
}

impl<'a, T: Table> Wave<'a, T> {
    pub fn new(
        space: &'a Space,
        table: T,
        start: Group,
        meter: &'a Meter,
    ) -> Result<Self, Exhausted> {
        let mut wave = Self {
            space,
            meter,
            ticker: meter.ticker(),
            table,
            queue: Vec::new(),
            front: 0,
        };
        wave.discover(start)?;
        Ok(wave)
    }

    pub fn space(&self) -> &'a Space {
        self.space
    }

    /// The newest layer.
    pub fn front(&self) -> &[Group] {
        &self.queue[self.front..]
    }

    /// The layers before the newest, one after another.
    pub fn behind(&self) -> &[Group] {
        &self.queue[..self.front]
    }

    /// The states of `group` that this search has reached.
    pub fn reached(&self, group: Group) -> Option<Group> {
        let bits = group.bits & self.table.seen(group.key);
        (bits != 0).then_some(Group { bits, ..group })
    }

    /// Adds a layer.
    pub fn advance(&mut self) -> Result<(), Exhausted> {
        dispatch!(Level::new(), simd => self.advance_with(simd))
    }

    #[inline(always)]
    fn advance_with(&mut self, simd: impl Simd) -> Result<(), Exhausted> {
        let layer = self.front..self.queue.len();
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

    /// Drops the layers before the newest.
    pub fn forget(&mut self) {
        self.queue.drain(..self.front);
        self.front = 0;
    }

    /// The table and the queue.
    pub fn into_memory(self) -> (T, Vec<Group>) {
        (self.table, self.queue)
    }

    #[inline(always)]
    fn discover(&mut self, Group { key, bits }: Group) -> Result<(), Exhausted> {
        let (seen, place) = self.table.entry(key, self.meter)?;
        let bits = bits & !*seen;
        if bits == 0 {
            return Ok(());
        }
        *seen |= bits;
        // A place left from an earlier layer fails this test, so places are never cleared.
        match self.queue.get_mut(self.front + *place as usize) {
            Some(queued) if queued.key == key => queued.bits |= bits,
            _ => {
                *place = (self.queue.len() - self.front) as u32;
                store::push(&mut self.queue, Group { key, bits }, self.meter)?;
            }
        }
        Ok(())
    }
}
