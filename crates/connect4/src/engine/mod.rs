//! The exact search: a shared table, workers for the threads, and the loop that narrows a score.

mod bits;
mod bounds;
mod estimate;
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

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use fearless_simd::{Level, dispatch};
use perfectplay_core::{Exhausted, Meter};

use self::bits::Word;
pub(crate) use self::bounds::Bounds;
use self::geometry::{Four, Geometry, Shape, Standard};
use self::ordering::{Child, Linear, Network, Ordering};
use self::position::Node;
use self::search::{Interrupt, Search};
use self::table::{LocalTable, NarrowTable, SharedTable};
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
    /// Told what is proved so far, before each search for a target.
    pub on_bounds: Option<&'a (dyn Fn(Bounds) + Sync)>,
}

#[cfg(any(test, feature = "unstable-tuning"))]
impl<'a> Settings<'a> {
    fn alone(meter: &'a Meter) -> Self {
        static NONE: Books = Books {
            opening: None,
            deep: None,
        };
        Self {
            books: &NONE,
            threads: 1,
            meter,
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

/// A handle on one table. Clones share it, and any number of threads may search at once.
#[derive(Clone)]
pub(crate) struct Engine(Arc<dyn AnyShape>);

impl Engine {
    /// The fastest engine for a board, or `None` if the system has no room for the table.
    pub fn new(rules: Connect4, table_bytes: usize) -> Option<Self> {
        let (geometry, level) = (Geometry::new(rules), Level::new());
        let narrow = geometry.map(u64::low_bits);
        match (
            NarrowTable::is_exact(table_bytes, bits(rules)),
            rules.connect(),
        ) {
            (true, _) if rules == Connect4::STANDARD => {
                Shared::engine(rules, Standard, table_bytes, level)
            }
            (true, 4) => Shared::engine(rules, Four(narrow), table_bytes, level),
            (false, 4) => Shared::engine(rules, Four(geometry), table_bytes, level),
            (true, _) => Shared::engine(rules, narrow, table_bytes, level),
            (false, _) => Shared::engine(rules, geometry, table_bytes, level),
        }
    }

    /// Narrows an unfinished game's score until it is exact, or at or beyond an end of `window`.
    pub fn narrow(
        &self,
        board: &Board,
        window: Bounds,
        settings: Settings,
    ) -> Result<Bounds, Unfinished> {
        self.0.narrow(board, window, settings)
    }

    /// A guess at the nodes that the score would take from a cold table.
    pub fn expected_nodes(&self, board: &Board) -> f32 {
        if board.outcome().is_some() {
            0.0
        } else {
            self.0.expected_nodes(board)
        }
    }

    /// Empties the table, and leaves it and one worker ready in memory.
    pub fn clear(&self) {
        self.0.clear();
    }
}

/// A [`Shared`] of any shape.
trait AnyShape: Send + Sync {
    fn narrow(
        &self,
        board: &Board,
        window: Bounds,
        settings: Settings,
    ) -> Result<Bounds, Unfinished>;
    fn expected_nodes(&self, board: &Board) -> f32;
    fn clear(&self);
}

struct Shared<G: Shape> {
    rules: Connect4,
    shape: G,
    level: Level,
    table: G::Table,
    local_table_bytes: usize,
    /// A search borrows a worker for each of its threads, so a new handle finds them warm.
    idle: Mutex<Idle<G>>,
}

/// Boxed, since moving a worker would take a good part of a short search.
type Idle<G> = Vec<Box<Worker<G>>>;

/// What one thread keeps between searches.
struct Worker<G: Shape> {
    local: LocalTable<G::Word>,
    ordering: Ordering,
    stack: Vec<Child<G::Word>>,
    /// See [`Search::cold_stores`].
    cold_stores: usize,
}

impl<G: Shape + 'static> Shared<G> {
    fn engine(rules: Connect4, shape: G, table_bytes: usize, level: Level) -> Option<Engine> {
        Some(Engine(Arc::new(Self::new(
            rules,
            shape,
            table_bytes,
            level,
        )?)))
    }

    fn new(rules: Connect4, shape: G, table_bytes: usize, level: Level) -> Option<Self> {
        Some(Self {
            rules,
            shape,
            level,
            table: G::Table::new(table_bytes, bits(rules))?,
            local_table_bytes: LOCAL_TABLE_BYTES.min(table_bytes),
            idle: Mutex::default(),
        })
    }

    #[inline(always)]
    fn root(&self, board: &Board) -> Node<G::Word> {
        let [mover, opponent] = discs(board).map(G::Word::low_bits);
        Node::new(mover, opponent, self.shape.geometry())
    }

    /// What the next two plies show.
    fn first_bounds(&self, root: &Node<G::Word>) -> Bounds {
        let playable = root.position.playable(self.shape.geometry());
        if (root.position.mover_threats & playable).any() {
            Bounds::exact(root.win_on(1))
        } else if root.safe_moves.any() {
            Bounds {
                lower: root.loss_on(2),
                upper: root.win_on(2),
            }
        } else {
            Bounds::exact(root.loss_on(1))
        }
    }

    fn idle(&self) -> MutexGuard<'_, Idle<G>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn new_worker(&self, linear: Linear, network: Network) -> Worker<G> {
        let rules = self.rules;
        Worker {
            local: LocalTable::new(self.local_table_bytes),
            // After this many stores at random, next to no page is still untouched.
            cold_stores: 8 * self.table.words().pages(),
            ordering: Ordering::new(rules, linear, network),
            stack: vec![Child::default(); rules.cells() * rules.width()],
        }
    }

    #[inline(always)]
    fn borrow_worker(&self) -> Box<Worker<G>> {
        let idle = self.idle().pop();
        idle.unwrap_or_else(|| {
            self.new_worker(Linear::shipped(), Network::shipped::<G>())
                .into()
        })
    }

    fn narrow_with(
        &self,
        lead: &mut Worker<G>,
        board: &Board,
        window: Bounds,
        settings: Settings,
    ) -> Result<Bounds, Unfinished> {
        let root = self.root(board);
        let mut bounds = self.first_bounds(&root);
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
        lead: &mut Worker<G>,
        root: &Node<G::Word>,
        target: i32,
        settings: Settings,
    ) -> Result<i32, Exhausted> {
        let result = if settings.threads > 1 && root.horizon(target) >= MIN_PLIES_FOR_THREADS {
            let team = Team::new(settings.threads);
            let help = || {
                let mut worker = self.borrow_worker();
                let result = worker.search(self, root, target, settings, Some(&team));
                self.idle().push(worker);
                result
            };
            thread::scope(|scope| {
                // A thread that the system refuses only costs speed.
                let spawn = |_| thread::Builder::new().spawn_scoped(scope, help).ok();
                let helpers: Vec<_> = (1..settings.threads).filter_map(spawn).collect();
                let ours = lead.search(self, root, target, settings, Some(&team));
                let theirs = helpers.into_iter().map(|helper| {
                    helper
                        .join()
                        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                });
                theirs.fold(ours, Option::or)
            })
        } else {
            lead.search(self, root, target, settings, None)
        };
        result.expect("the first thread to return was not overtaken")
    }
}

impl<G: Shape> Worker<G> {
    /// `None` if another thread finished first.
    fn search(
        &mut self,
        shared: &Shared<G>,
        root: &Node<G::Word>,
        target: i32,
        settings: Settings,
        team: Option<&Team>,
    ) -> Option<Result<i32, Exhausted>> {
        let result = dispatch!(shared.level, simd => {
            let mut search = Search {
                shape: shared.shape,
                simd,
                table: &shared.table,
                local: &mut self.local,
                books: settings.books,
                booked_plies: settings.books.depth().map_or(0, |depth| depth + 1),
                ordering: &mut self.ordering,
                team: team.map(Team::member),
                ticker: settings.meter.ticker(),
                cold_stores: &mut self.cold_stores,
                nodes: 0,
                exhausted: None,
            };
            match search.search(root, target, &mut self.stack) {
                Ok(found) => Some(Ok(found)),
                Err(Interrupt::Exhausted) => search.exhausted.map(Err),
                Err(Interrupt::Overtaken) => None,
            }
        });
        team.inspect(|team| team.finish());
        result
    }
}

impl<G: Shape + 'static> AnyShape for Shared<G> {
    fn narrow(
        &self,
        board: &Board,
        window: Bounds,
        settings: Settings,
    ) -> Result<Bounds, Unfinished> {
        let mut lead = self.borrow_worker();
        let bounds = self.narrow_with(&mut lead, board, window, settings);
        self.idle().push(lead);
        bounds
    }

    fn expected_nodes(&self, board: &Board) -> f32 {
        let root = self.root(board);
        let Bounds { lower, upper } = self.first_bounds(&root);
        if lower >= upper {
            return 0.0;
        }
        let mut worker = self.borrow_worker();
        let nodes = estimate::expected_nodes(&root, &mut worker.ordering, self.shape);
        self.idle().push(worker);
        nodes
    }

    fn clear(&self) {
        self.table.words().clear();
        self.idle().clear();
        let mut worker = self.borrow_worker();
        worker.cold_stores = 0;
        self.idle().push(worker);
    }
}
