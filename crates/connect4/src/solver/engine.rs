//! The table and threads for one shape of board, and the loop that narrows a score.

use std::sync::Arc;
use std::thread;

use fearless_simd::{Level, dispatch};
use perfectplay_core::{Exhausted, Meter};

use super::bits::Word;
use super::bounds::Bounds;
use super::geometry::{Geometry, Shape, Standard, bits, discs};
use super::guide::Guide;
use super::ordering::Ordering;
use super::position::{Keys, Node, Position};
use super::search::{Child, Interrupt, Search};
use super::table::{NarrowTable, Table};
use super::team::Team;
use crate::{Board, Book, Connect4};

/// A shallower search ends before a thread has started.
const MIN_PLIES_FOR_THREADS: i32 = 24;

/// One call's settings and its running budget.
#[derive(Clone, Copy)]
pub(super) struct Settings<'a> {
    pub book: Option<&'a Book>,
    pub threads: usize,
    pub meter: &'a Meter,
}

/// What had been proved when the budget ran out.
pub(super) struct Unfinished {
    pub cause: Exhausted,
    pub bounds: Bounds,
}

impl Unfinished {
    /// The same stop, told of another position.
    pub fn knowing(self, bounds: Bounds) -> Self {
        Self { bounds, ..self }
    }
}

/// An [`Engine`] of any shape.
pub(super) trait AnyEngine: Send + Sync {
    /// Narrows an unfinished game's score until it is exact, or at or beyond an end of `window`.
    fn narrow(
        &mut self,
        board: &Board,
        window: Bounds,
        settings: Settings,
    ) -> Result<Bounds, Unfinished>;
    fn clear(&mut self);
    /// An engine for one of this one's threads, on the same table.
    fn fork(&self, thread: usize) -> Box<dyn AnyEngine>;
}

/// The fastest engine for a board, or `None` if the system has no room for the table.
pub(super) fn new(
    rules: Connect4,
    table_bytes: usize,
    threads: usize,
) -> Option<Box<dyn AnyEngine>> {
    let (geometry, level) = (Geometry::new(rules), Level::new());
    if !NarrowTable::is_exact(table_bytes, bits(rules)) {
        Engine::boxed(geometry, table_bytes, threads, level)
    } else if rules == Connect4::STANDARD {
        Engine::boxed(Standard, table_bytes, threads, level)
    } else {
        Engine::boxed(geometry.map(u64::low_bits), table_bytes, threads, level)
    }
}

struct Engine<G: Shape> {
    shared: Arc<Shared<G>>,
    first_thread: usize,
    workers: Vec<Worker<G>>,
}

struct Shared<G: Shape> {
    shape: G,
    level: Level,
    mirror: [G::Word; 128],
    guide: Guide,
    table: G::Table,
}

/// What one thread keeps between searches.
struct Worker<G: Shape> {
    thread: usize,
    ordering: Ordering,
    stack: Vec<Child<G>>,
    /// See [`Search::cold_stores`].
    cold_stores: usize,
}

impl<G: Shape + 'static> Engine<G> {
    fn boxed(
        shape: G,
        table_bytes: usize,
        threads: usize,
        level: Level,
    ) -> Option<Box<dyn AnyEngine>> {
        let rules = shape.geometry().rules;
        let stride = rules.height() + 1;
        let mirror =
            std::array::from_fn(|bit| match (rules.width() - 1).checked_sub(bit / stride) {
                Some(column) => G::Word::low_bits(1 << (column * stride + bit % stride)),
                None => G::Word::NONE,
            });
        let table = G::Table::new(table_bytes, bits(rules), threads)?;
        let shared = Arc::new(Shared {
            shape,
            level,
            mirror,
            guide: Guide::new(),
            table,
        });
        Some(Box::new(Self {
            shared,
            first_thread: 0,
            workers: Vec::new(),
        }))
    }

    fn root(&self, board: &Board) -> Node<G::Word> {
        let geometry = self.shared.shape.geometry();
        let [mover, waiter] = discs(board).map(G::Word::low_bits);
        let position = Position::new(mover, waiter, geometry);
        let empty = board.empty_cells();
        let mut keys = Keys::default();
        for (mut cells, empty) in [(mover, empty), (waiter, empty + 1)] {
            while cells.any() {
                let cell = cells.pop();
                keys = keys.after(cell, self.shared.mirror[cell.index()], empty);
            }
        }
        Node {
            position,
            safe_moves: position.safe_moves(geometry),
            keys,
            empty,
            // The spare bit above a column stands for no move.
            last: geometry.rules.height(),
        }
    }

    fn hire(&mut self, count: usize) {
        let rules = self.shared.shape.geometry().rules;
        while self.workers.len() < count {
            let blank = Child {
                node: Node::default(),
                address: Default::default(),
                rank: 0,
            };
            self.workers.push(Worker {
                thread: self.first_thread + self.workers.len(),
                // After this many stores at random, next to no page is still untouched.
                cold_stores: 8 * self.shared.table.words().pages(),
                ordering: Ordering::new(rules),
                stack: vec![blank; rules.cells() * rules.width()],
            });
        }
    }

    /// Searches for one target, with as many threads as it deserves.
    fn probe(
        &mut self,
        root: &Node<G::Word>,
        target: i32,
        settings: Settings,
    ) -> Result<i32, Exhausted> {
        let is_deep = root.horizon(target) >= MIN_PLIES_FOR_THREADS;
        let threads = if is_deep { settings.threads } else { 1 };
        self.hire(threads);
        let shared = &*self.shared;
        let (lead, helpers) = self.workers[..threads].split_at_mut(1);
        let team = (threads > 1).then(|| Team::new(threads, root.empty));
        let run =
            |worker: &mut Worker<G>| worker.search(shared, root, target, settings, team.as_ref());
        let result = if helpers.is_empty() {
            run(&mut lead[0])
        } else {
            thread::scope(|scope| {
                // A thread that the system refuses only costs speed.
                let spawn = |worker| {
                    thread::Builder::new()
                        .spawn_scoped(scope, || run(worker))
                        .ok()
                };
                let handles: Vec<_> = helpers.iter_mut().filter_map(spawn).collect();
                let ours = run(&mut lead[0]);
                let theirs = handles.into_iter().map(|handle| {
                    handle
                        .join()
                        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                });
                theirs.fold(ours, Option::or)
            })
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
                thread: self.thread,
                mirror: &shared.mirror,
                table: &shared.table,
                book: settings.book,
                guide: &shared.guide,
                ordering: &mut self.ordering,
                team: team.map(Team::member),
                ticker: settings.meter.ticker(),
                meter: settings.meter,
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

impl<G: Shape + 'static> AnyEngine for Engine<G> {
    fn narrow(
        &mut self,
        board: &Board,
        window: Bounds,
        settings: Settings,
    ) -> Result<Bounds, Unfinished> {
        let root = self.root(board);
        let playable = root.position.playable(self.shared.shape.geometry());
        let mut bounds = if (root.position.mover_threats & playable).any() {
            Bounds::exact(root.win_on(1))
        } else if root.safe_moves.any() {
            Bounds {
                lower: root.loss_on(2),
                upper: root.win_on(2),
            }
        } else {
            Bounds::exact(root.loss_on(1))
        };
        while let Some(target) = bounds.next_target(window, root.empty) {
            let found = self
                .probe(&root, target, settings)
                .map_err(|cause| Unfinished { cause, bounds })?;
            bounds = bounds.intersect(Bounds::proved(found, target));
        }
        Ok(bounds)
    }

    fn clear(&mut self) {
        self.shared.table.words().clear();
        self.workers.clear();
        self.hire(1);
        self.workers[0].cold_stores = 0;
    }

    fn fork(&self, thread: usize) -> Box<dyn AnyEngine> {
        Box::new(Self {
            shared: Arc::clone(&self.shared),
            first_thread: thread,
            workers: Vec::new(),
        })
    }
}

#[cfg(test)]
mod tests {
    use perfectplay_core::Budget;

    use super::*;

    #[test]
    fn every_engine_and_instruction_set_gives_the_same_score() {
        let geometry = Geometry::new(Connect4::STANDARD);
        let board = Connect4::STANDARD.parse("226744515337").unwrap();
        let meter = &Budget::new().start();
        let settings = Settings {
            book: None,
            threads: 1,
            meter,
        };
        for level in [Level::new(), Level::baseline()] {
            for engine in [
                Engine::boxed(Standard, 1 << 20, 1, level),
                Engine::boxed(geometry.map(u64::low_bits), 1 << 20, 1, level),
                Engine::boxed(geometry, 1 << 20, 1, level),
            ] {
                let bounds = engine.unwrap().narrow(&board, Bounds::UNKNOWN, settings);
                assert_eq!(bounds.ok(), Some(Bounds::exact(7)));
            }
        }
    }
}
