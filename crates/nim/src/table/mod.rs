//! Tables of values by heap size, which grow on demand until their period is proved.

mod cache;
mod mex;
mod period;
mod plain;
mod sparse;
mod suggested;
mod window;

use perfectplay_core::{Budget, Exhausted, Meter, Ticker};

pub(crate) use cache::{ValueTables, Values};
pub use period::Period;
pub(crate) use period::Proof;
use plain::Plain;
use sparse::Sparse;
pub use suggested::SuggestedPeriod;
use window::Window;

use crate::Error;
use crate::limits::{MAX_PERIOD_NODES, unless_bounded};
use crate::rule::{Kind, Rule};

/// What a table says of each heap. A lost heap is 0 in all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Content {
    Nimbers,
    /// 1 for a heap that is won on its own. It is quicker to fill, and only for subtraction games.
    Wins {
        misere: bool,
    },
}

enum Filler {
    Plain(Plain),
    Window(Window),
    Sparse(Box<Sparse>),
}

pub(crate) struct ValueTable {
    values: Vec<u16>,
    period: Option<Period>,
    filler: Filler,
    proof: Option<Proof>,
    /// The length at which to look for a period again.
    next_check: usize,
    /// What all calls so far have been charged.
    nodes: u64,
    bytes: usize,
}

impl ValueTable {
    /// The most values added between looks at the limits.
    const STRIDE: usize = 1 << 10;
    /// The nodes between checks of the budget.
    const BATCH: u64 = 1 << 16;

    pub(crate) fn new(rule: &Rule, content: Content) -> Self {
        let filler = match rule.kind() {
            Kind::Octal(octal) => Filler::Sparse(Box::new(Sparse::new(octal))),
            Kind::Takes(takes) if let Some(window) = Window::new(takes, content) => {
                Filler::Window(window)
            }
            _ => Filler::Plain(Plain::new(rule, content)),
        };
        let proof = Proof::of(rule);
        Self {
            values: Vec::new(),
            period: None,
            filler,
            proof,
            next_check: proof.map_or(usize::MAX, Proof::first_check),
            nodes: 0,
            bytes: 0,
        }
    }

    #[inline]
    fn covers(&self, heap: u64) -> bool {
        self.period.is_some() || heap < self.values.len() as u64
    }

    /// The value of a heap that is covered.
    #[inline]
    pub(crate) fn get(&self, heap: u64) -> u16 {
        let index = self.period.map_or(heap, |period| period.first_like(heap));
        self.values[index as usize]
    }

    /// Whether a quick look shows that no split of `total` is worth `value`.
    pub(crate) fn rules_out_split(&self, total: u64, value: u64) -> bool {
        let (Filler::Sparse(sparse), Some(period)) = (&self.filler, self.period) else {
            return false;
        };
        if value >= sparse.mex.ceiling() as u64 {
            return true;
        }
        let value = value as u16;
        let misses = |part| self.get(part) ^ self.get(total - part) != value;
        let parts = sparse.required_parts(total, value, period);
        parts.is_some_and(|parts| parts.take_while(|&part| part < total).all(misses))
    }

    /// Grows until it knows every heap up to this one.
    pub(crate) fn cover(&mut self, heap: u64, meter: &Meter) -> Result<(), Error> {
        if !self.covers(heap) && heap >= self.room(meter) as u64 {
            self.prove_period(meter).map_err(|error| match error {
                Error::PeriodNotFound(_)
                | Error::PeriodUnprovable
                | Error::Exhausted(Exhausted::Memory(_)) => {
                    let memory = meter.budget().memory();
                    Error::HeapTooLarge { heap, memory }
                }
                other => other,
            })?;
        }
        while !self.covers(heap) {
            self.grow(heap as usize + 1, meter)?;
        }
        Ok(())
    }

    /// Grows until the period is proved, or the search for it is given up.
    pub(crate) fn prove_period(&mut self, meter: &Meter) -> Result<Period, Error> {
        let room = self.room(meter);
        loop {
            let len = self.values.len();
            match (self.period, self.proof) {
                (Some(period), _) => return Ok(period),
                (None, None) => return Err(Error::PeriodUnprovable),
                (None, Some(proof)) if len.max(proof.first_check()) >= room => {
                    return Err(Exhausted::Memory(meter.budget().memory()).into());
                }
                _ if self.gives_up(meter) => {
                    return Err(Error::PeriodNotFound(len as u64));
                }
                _ => {
                    // The last check is of the full table.
                    self.next_check = self.next_check.min(room);
                    self.grow(self.next_check, meter)?;
                }
            }
        }
    }

    /// The values that fit the budget, given that the list grows by an eighth at a time.
    fn room(&self, meter: &Meter) -> usize {
        let free = meter.budget().memory() - meter.memory();
        (self.values.capacity() + free / size_of::<u16>()) / 9 * 8
    }

    /// Whether the search for a period has reached the limit that [`MAX_PERIOD_NODES`] describes.
    /// It rises with the length, so that a game whose values come cheaply is followed further.
    fn gives_up(&self, meter: &Meter) -> bool {
        const NODES_PER_VALUE: u64 = 1000;
        let earned = MAX_PERIOD_NODES / 6 + NODES_PER_VALUE * self.values.len() as u64;
        let limit = match self.filler {
            Filler::Sparse(_) if meter.budget().memory() > Budget::DEFAULT_MEMORY => earned,
            Filler::Sparse(_) if self.values.len() > 1 << 25 => 0,
            Filler::Sparse(_) => earned.min(MAX_PERIOD_NODES),
            Filler::Plain(_) | Filler::Window(_) => MAX_PERIOD_NODES,
        };
        self.nodes >= unless_bounded(limit, meter)
    }

    /// Adds up to [`STRIDE`](Self::STRIDE) values, and records their cost even after an error.
    fn grow(&mut self, len: usize, meter: &Meter) -> Result<(), Error> {
        meter.report_steps(self.values.len() as u64, len as u64);
        let len = (len.min(self.next_check)).min(self.values.len() + Self::STRIDE);
        let (nodes, memory) = (meter.nodes(), meter.memory());
        let result = self.fill_and_check(len, &mut meter.ticker().with_batch(Self::BATCH));
        self.nodes += meter.nodes() - nodes;
        self.bytes = self.bytes + meter.memory() - memory;
        result
    }

    fn fill_and_check(&mut self, len: usize, ticker: &mut Ticker) -> Result<(), Error> {
        let (meter, missing) = (ticker.meter(), len - self.values.len());
        meter.grow(&mut self.values, missing)?;
        match &mut self.filler {
            Filler::Plain(plain) => plain.fill(&mut self.values, len, ticker)?,
            Filler::Window(window) => window.fill(&mut self.values, len, ticker)?,
            Filler::Sparse(sparse) => sparse.fill(&mut self.values, len, ticker)?,
        }
        if let Some(proof) = self.proof.filter(|_| len == self.next_check) {
            (self.period, self.next_check) = proof.check(&self.values, ticker)?;
        }
        if let Some(period) = self.period {
            let (held, end) = (self.values.capacity(), period.preperiod() + period.length());
            self.values.truncate(end as usize);
            self.values.shrink_to_fit();
            meter.release((held - self.values.capacity()) * size_of::<u16>());
        }
        Ok(ticker.check()?)
    }
}
