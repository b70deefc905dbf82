//! The copies of the search, each compiled for one kind of board and one instruction set.
//!
//! A copy takes seconds to compile, so there are only those that pay. An unoptimised build, and an
//! x86 processor without AVX2, take every board in one plain copy for each size of word.

use std::marker::PhantomData;

use fearless_simd::Simd;

use super::bits::{Lanes, Word};
use super::geometry::Geometry;
use super::position::Node;
use super::search::Search;
use super::table::SharedTable;
use super::team::Team;
use super::{Settings, Shared, Worker};
use crate::Connect4;

/// The boards that one copy is for. What they have in common is a constant there.
pub(super) trait BoardKind: Copy {
    type Word: Word;
    /// The moves that are made at once.
    type Lanes<S: Simd>: Lanes<S, Self::Word>;
    const IS_STANDARD: bool = false;

    fn geometry(&self) -> Geometry<Self::Word>;
}

/// The standard board. Its shifts and masks become constants.
#[derive(Clone, Copy)]
struct Standard<W>(PhantomData<W>);

impl<W: Word> BoardKind for Standard<W> {
    type Word = W;
    type Lanes<S: Simd> = W::Lanes<S>;
    const IS_STANDARD: bool = true;

    #[inline(always)]
    fn geometry(&self) -> Geometry<W> {
        Geometry::STANDARD.map(W::low_bits)
    }
}

/// Lines of four on a board of any size. Their loops are unrolled.
#[derive(Clone, Copy)]
struct LinesOfFour<W>(Geometry<W>);

impl<W: Word> BoardKind for LinesOfFour<W> {
    type Word = W;
    type Lanes<S: Simd> = W::Lanes<S>;

    #[inline(always)]
    fn geometry(&self) -> Geometry<W> {
        let rules = self.0.rules.with_lines_of(4);
        Geometry { rules, ..self.0 }
    }
}

/// Any board.
impl<W: Word> BoardKind for Geometry<W> {
    type Word = W;
    type Lanes<S: Simd> = W::Lanes<S>;

    #[inline(always)]
    fn geometry(&self) -> Self {
        *self
    }
}

/// Any board, one move at a time.
#[derive(Clone, Copy)]
struct Plain<W>(Geometry<W>);

impl<W: Word> BoardKind for Plain<W> {
    type Word = W;
    type Lanes<S: Simd> = W;

    #[inline(always)]
    fn geometry(&self) -> Geometry<W> {
        self.0
    }
}

/// One thread's search for one target.
pub(super) struct Probe<'a, T: SharedTable> {
    pub shared: &'a Shared<T>,
    pub root: &'a Node<T::Word>,
    pub target: i32,
    pub settings: Settings<'a>,
    pub team: Option<&'a Team>,
}

// The compiler makes no copy for a branch that a constant rules out.
impl<T: SharedTable> Probe<'_, T> {
    /// `None` if the budget ran out or another thread finished first.
    #[cfg(target_arch = "x86_64")]
    pub fn run(&self, worker: &mut Worker<T::Word>) -> Option<i32> {
        let level = self.shared.level;
        if cfg!(not(unoptimised)) {
            if let Some(simd) = level.as_avx512() {
                return self.run_best(worker, simd);
            } else if let Some(simd) = level.as_avx2() {
                return self.run_best(worker, simd);
            }
        }
        let simd = level.as_sse2().expect("every x86-64 processor has SSE2");
        self.run_copy(worker, Plain(self.shared.geometry), simd)
    }

    #[cfg(not(target_arch = "x86_64"))]
    pub fn run(&self, worker: &mut Worker<T::Word>) -> Option<i32> {
        fearless_simd::dispatch!(self.shared.level, simd => if cfg!(unoptimised) {
            self.run_copy(worker, Plain(self.shared.geometry), simd)
        } else {
            self.run_best(worker, simd)
        })
    }

    fn run_best(&self, worker: &mut Worker<T::Word>, simd: impl Simd) -> Option<i32> {
        let geometry = self.shared.geometry;
        if T::HAS_STANDARD_COPY && geometry.rules == Connect4::STANDARD {
            self.run_copy(worker, Standard(PhantomData), simd)
        } else if geometry.rules.connect() == 4 {
            self.run_copy(worker, LinesOfFour(geometry), simd)
        } else {
            self.run_copy(worker, geometry, simd)
        }
    }

    fn run_copy(
        &self,
        worker: &mut Worker<T::Word>,
        kind: impl BoardKind<Word = T::Word>,
        simd: impl Simd,
    ) -> Option<i32> {
        let Settings { books, meter, .. } = self.settings;
        let mut search = Search {
            kind,
            simd,
            table: &self.shared.table,
            local: &mut worker.local,
            books,
            booked_plies: books.depth().map_or(0, |depth| depth + 1),
            ordering: &mut worker.ordering,
            team: self.team,
            path: Vec::new(),
            ticker: meter.ticker(),
            cold_stores: &mut worker.cold_stores,
            nodes: 0,
        };
        let found = search.search(self.root, self.target, &mut worker.stack);
        found.ok()
    }
}
