//! The exact search: a shared table, workers for the threads, and the loop that narrows a score.

mod bits;
mod bounds;
mod copies;
mod follow_up;
mod geometry;
mod ordering;
mod position;
mod search;
mod table;
mod tactics;
mod team;
#[cfg(test)]
mod tests;
#[cfg(feature = "unstable-tuning")]
pub mod tuning;
mod wide_lanes;

use std::io;
use std::panic::RefUnwindSafe;
use std::sync::{Arc, Mutex};
use std::thread;

use fearless_simd::Level;
use perfectplay_core::{Exhausted, Meter};
use perfectplay_support::lock;

pub(crate) use self::bits::Word;
pub(crate) use self::bounds::Bounds;
use self::copies::Probe;
pub(crate) use self::geometry::Geometry;
use self::ordering::{Child, Linear, Network, Ordering};
use self::position::Node;
pub(crate) use self::position::Position;
pub(crate) use self::table::Record;
use self::table::{LocalTable, NarrowTable, SharedTable, WideTable};
use self::team::Team;
use crate::book::Books;
use crate::layout::{bits, discs};
use crate::{Board, Connect4};

/// Half of a common second-level cache.
const LOCAL_TABLE_BYTES: usize = 256 << 10;
/// A shallower search ends before a thread has started.
const MIN_PLIES_FOR_THREADS: i32 = 24;

/// One call's settings and its running budget.
#[derive(Clone, Copy)]
pub(crate) struct Settings<'a> {
    pub books: &'a Books,
    pub threads: usize,
    pub meter: &'a Meter,
    /// What is known of the score beforehand.
    pub known: Bounds,
    /// Told what is proved so far, before each search for a target.
    pub on_bounds: Option<&'a (dyn Fn(Bounds) + Sync)>,
}

impl<'a> Settings<'a> {
    #[inline(always)]
    pub fn new(books: &'a Books, threads: usize, meter: &'a Meter) -> Self {
        Self {
            books,
            threads,
            meter,
            known: Bounds::UNKNOWN,
            on_bounds: None,
        }
    }
}

/// What had been proved when the budget ran out.
pub(crate) struct Unfinished {
    pub cause: Exhausted,
    pub bounds: Bounds,
}

impl Unfinished {
    /// The same stop, told of another position.
    pub fn knowing(self, bounds: Bounds) -> Self {
        Self { bounds, ..self }
    }
}

/// One table, on which any number of threads may search at once.
pub(crate) trait Engine: RefUnwindSafe + Send + Sync {
    /// Narrows an unfinished game's score until it is exact, or at or beyond an end of `window`.
    fn narrow(
        &self,
        board: &Board,
        window: Bounds,
        settings: Settings,
    ) -> Result<Bounds, Unfinished>;
    /// Visits the table's entries. Searches may go on meanwhile.
    fn export(&self, visit: &mut dyn FnMut(u128, Record) -> io::Result<()>) -> io::Result<()>;
    /// Takes an entry that an engine for the same rules exported.
    fn import(&self, key: u128, record: Record);
    /// Empties the table, and leaves it and one worker ready in memory.
    fn clear(&self);
}

/// The fastest engine for a board, or `None` if the system has no room for the table.
pub(crate) fn new(rules: Connect4, bytes: usize) -> Option<Arc<dyn Engine>> {
    Some(if NarrowTable::is_exact(bytes, bits(rules)) {
        Arc::new(Shared::<NarrowTable>::new(rules, bytes, Level::new())?)
    } else {
        Arc::new(Shared::<WideTable>::new(rules, bytes, Level::new())?)
    })
}

/// The engine with one kind of table.
struct Shared<T: SharedTable> {
    geometry: Geometry<T::Word>,
    level: Level,
    table: T,
    local_table_bytes: usize,
    /// A search borrows a worker for each of its threads, so a new handle finds them warm.
    idle: Mutex<Idle<T::Word>>,
}

/// Boxed, since moving a worker would take a good part of a short search.
type Idle<W> = Vec<Box<Worker<W>>>;

/// What one thread keeps between searches.
struct Worker<W: Word> {
    local: LocalTable<W>,
    ordering: Ordering,
    stack: Vec<Child<W>>,
    /// See [`Search::cold_stores`](search::Search::cold_stores).
    cold_stores: usize,
}

impl<T: SharedTable> Shared<T> {
    fn new(rules: Connect4, table_bytes: usize, level: Level) -> Option<Self> {
        Some(Self {
            geometry: Geometry::new(rules).map(T::Word::low_bits),
            level,
            table: T::new(table_bytes, bits(rules))?,
            local_table_bytes: LOCAL_TABLE_BYTES.min(table_bytes),
            idle: Mutex::default(),
        })
    }

    #[inline(always)]
    fn root(&self, board: &Board) -> Node<T::Word> {
        let discs = discs(board).map(T::Word::low_bits);
        // With constants there is far less code to fetch, which a short search notices.
        if T::HAS_STANDARD_COPY && self.geometry.rules == Connect4::STANDARD {
            Node::new(discs, Geometry::STANDARD.map(T::Word::low_bits))
        } else {
            Node::new(discs, self.geometry)
        }
    }

    /// What the next two plies show.
    fn first_bounds(&self, root: &Node<T::Word>) -> Bounds {
        let open = Bounds::new(root.loss_on(2), root.win_on(2));
        let obvious = root.position.obvious_score(root.empty, self.geometry);
        obvious.map_or(open, Bounds::exact)
    }

    #[cold]
    fn new_worker(&self, linear: Linear, network: Network) -> Box<Worker<T::Word>> {
        let rules = self.geometry.rules;
        Box::new(Worker {
            local: LocalTable::new(self.local_table_bytes),
            // After this many stores at random, next to no page is still untouched.
            cold_stores: 8 * self.table.words().pages(),
            ordering: Ordering::new(rules, linear, network),
            stack: vec![Child::default(); rules.cells() * rules.width()],
        })
    }

    #[inline(always)]
    fn with_worker<R>(&self, work: impl FnOnce(&mut Worker<T::Word>) -> R) -> R {
        let idle = lock(&self.idle).pop();
        let mut worker = idle.unwrap_or_else(|| {
            self.new_worker(Linear::shipped(), Network::shipped(self.geometry.rules))
        });
        let result = work(&mut worker);
        lock(&self.idle).push(worker);
        result
    }

    fn narrow_with(
        &self,
        lead: &mut Worker<T::Word>,
        board: &Board,
        window: Bounds,
        settings: Settings,
    ) -> Result<Bounds, Unfinished> {
        let root = self.root(board);
        let mut bounds = self.first_bounds(&root).intersect(settings.known);
        while let Some(target) = bounds.next_target(window, root.empty) {
            settings.on_bounds.inspect(|report| report(bounds));
            let found = self.probe(lead, &root, target, settings);
            let found = found.map_err(|cause| Unfinished { cause, bounds })?;
            bounds = bounds.intersect(Bounds::proved(found, target));
        }
        Ok(bounds)
    }

    /// Searches for one target, with as many threads as it deserves.
    fn probe(
        &self,
        lead: &mut Worker<T::Word>,
        root: &Node<T::Word>,
        target: i32,
        settings: Settings,
    ) -> Result<i32, Exhausted> {
        let alone = Probe {
            shared: self,
            root,
            target,
            settings,
            team: None,
        };
        let found = if settings.threads > 1 && root.horizon(target) >= MIN_PLIES_FOR_THREADS {
            self.probe_together(lead, &alone)
        } else {
            alone.run(lead)
        };
        // Only the budget stops every thread, and a meter that has run out stays so.
        found.ok_or_else(|| settings.meter.check().expect_err("the budget has run out"))
    }

    #[inline(never)]
    fn probe_together(&self, lead: &mut Worker<T::Word>, alone: &Probe<T>) -> Option<i32> {
        let team = Team::new(alone.settings.threads);
        let together = Probe {
            team: Some(&team),
            ..*alone
        };
        let work = |worker: &mut _| together.run(worker).map(|found| team.found.set(found));
        thread::scope(|scope| {
            for _ in 1..alone.settings.threads {
                // A thread that the system refuses only costs speed.
                let _ = thread::Builder::new().spawn_scoped(scope, || self.with_worker(work));
            }
            work(lead);
        });
        team.found.into_inner()
    }
}

// A search stores only what it has proved, so a panic spoils nothing.
impl<T: SharedTable> RefUnwindSafe for Shared<T> {}

impl<T: SharedTable> Engine for Shared<T> {
    fn narrow(
        &self,
        board: &Board,
        window: Bounds,
        settings: Settings,
    ) -> Result<Bounds, Unfinished> {
        self.with_worker(|lead| self.narrow_with(lead, board, window, settings))
    }

    fn export(&self, visit: &mut dyn FnMut(u128, Record) -> io::Result<()>) -> io::Result<()> {
        let mut entries = self.table.entries();
        entries.try_for_each(|(key, record)| visit(key.into(), record))
    }

    fn import(&self, key: u128, record: Record) {
        self.table.put(T::Word::low_bits(key), record);
    }

    fn clear(&self) {
        self.table.words().clear();
        lock(&self.idle).clear();
        self.with_worker(|worker| worker.cold_stores = 0);
    }
}
