//! The exact solver.

mod bits;
mod bounds;
mod engine;
mod follow_up;
mod geometry;
mod guide;
mod memory;
mod ordering;
mod position;
mod search;
mod table;
mod team;
#[cfg(test)]
mod training;

use std::fmt::{self, Debug};

use perfectplay_core::{Budget, Meter, Outcome};

use self::bounds::Bounds;
use self::engine::{AnyEngine, Call, Unfinished};
pub(crate) use self::geometry::discs;
use crate::score::win_leaving;
use crate::{Board, Book, Connect4, Error, Score};

/// Finds exact scores and best moves on boards of one size.
///
/// ```
/// use perfectplay_connect4::{Budget, Connect4, Solver};
///
/// let board = Connect4::STANDARD.parse("274552224131661")?;
/// let mut solver = Solver::new(board.rules())?;
/// assert_eq!(solver.score(&board, &Budget::new())?.get(), 0);
/// assert_eq!(solver.best_move(&board, &Budget::new())?, Some(3));
/// # Ok::<(), perfectplay_connect4::Error>(())
/// ```
///
/// The solver keeps its table between calls, so later ones are quicker. The table is not charged
/// to a call's [`Budget`]; a node is one position visited. Among equally good moves it chooses the
/// nearest to the centre, then the left one, whatever the number of threads.
///
/// # Errors
/// Every search gives [`Error::Unfinished`] with the bounds proved so far if its budget runs out,
/// [`Error::WrongBoard`] for a board or book of another size, and [`Error::NoMemory`] if the table
/// cannot be allocated.
pub struct Solver {
    rules: Connect4,
    table_bytes: usize,
    threads: usize,
    book: Option<Book>,
    engine: Option<Box<dyn AnyEngine>>,
    nodes: u64,
}

/// Wide enough to tell wins, draws and losses apart.
const OUTCOMES: Bounds = Bounds {
    lower: -1,
    upper: 1,
};

#[allow(clippy::missing_errors_doc, reason = "the type's doc lists them once")]
impl Solver {
    /// The most that width × (height + 1) may be.
    pub const MAX_BITS: usize = 128;
    /// The most threads that a search uses.
    pub const MAX_THREADS: usize = 256;
    /// The size of the table unless [`with_table_bytes`](Self::with_table_bytes) sets another.
    pub const DEFAULT_TABLE_BYTES: usize = 64 << 20;

    /// A solver on one thread. It has the shipped [`Book`] if there is one for these rules.
    ///
    /// # Errors
    /// If the board is past [`MAX_BITS`](Self::MAX_BITS).
    pub fn new(rules: Connect4) -> Result<Self, Error> {
        Self::check_rules(rules)?;
        Ok(Self {
            rules,
            table_bytes: Self::DEFAULT_TABLE_BYTES,
            threads: 1,
            book: Book::shipped(rules),
            engine: None,
            nodes: 0,
        })
    }

    /// Whether [`new`](Self::new) takes these rules.
    pub fn supports(rules: Connect4) -> bool {
        Self::check_rules(rules).is_ok()
    }

    /// Sets the size of the table, which is allocated at first use. It takes at least 4 KiB.
    #[must_use]
    pub fn with_table_bytes(mut self, bytes: usize) -> Self {
        self.table_bytes = bytes.max(4096);
        self.engine = None;
        self
    }

    /// Shares each search between threads, from 1 to [`MAX_THREADS`](Self::MAX_THREADS).
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.threads = threads.clamp(1, Self::MAX_THREADS);
        self
    }

    /// Takes opening scores from this book.
    #[must_use]
    pub fn with_book(mut self, book: Book) -> Self {
        self.book = Some(book);
        self
    }

    /// Searches openings like any other position.
    #[must_use]
    pub fn without_book(mut self) -> Self {
        self.book = None;
        self
    }

    /// The rules that this solver is for.
    pub fn rules(&self) -> Connect4 {
        self.rules
    }

    /// The nodes that the last call searched.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Forgets what earlier calls found, and leaves an empty table ready in memory.
    pub fn clear(&mut self) {
        // A table that cannot be allocated is the next search's error.
        if let Ok(engine) = self.engine() {
            engine.clear();
        }
    }

    /// The exact score for the player to move.
    pub fn score(&mut self, board: &Board, budget: &Budget) -> Result<Score, Error> {
        self.metered(board, budget, |solver, meter| solver.exact(board, meter))
    }

    /// Who wins. This is quicker than the score.
    pub fn outcome(&mut self, board: &Board, budget: &Budget) -> Result<Outcome, Error> {
        self.metered(board, budget, |solver, meter| {
            Ok(Score(solver.within(board, OUTCOMES, meter)?).outcome())
        })
    }

    /// The mover's score after playing each column, or `None` where he cannot.
    pub fn column_scores(
        &mut self,
        board: &Board,
        budget: &Budget,
    ) -> Result<Vec<Option<Score>>, Error> {
        self.metered(board, budget, |solver, meter| {
            let mut scores = vec![None; solver.rules.width()];
            for (column, child) in children(board) {
                match solver.narrow(&child, Bounds::UNKNOWN, meter)? {
                    Ok(bounds) => scores[column] = Some(-Score(bounds.lower)),
                    Err(stop) => {
                        let most = Score(win_leaving((solver.rules.cells() - child.ply()) as i32));
                        let solved = scores.into_iter().flatten();
                        let least = solved.fold(-Score(stop.bounds.upper), Score::max);
                        return Err(Error::Unfinished {
                            cause: stop.cause,
                            bounds: least..=most,
                        });
                    }
                }
            }
            Ok(scores)
        })
    }

    /// The column with the best score, or `None` if the game is over.
    pub fn best_move(&mut self, board: &Board, budget: &Budget) -> Result<Option<usize>, Error> {
        self.metered(board, budget, |solver, meter| {
            let score = solver.exact(board, meter)?;
            solver.move_reaching(board, score.0, Bounds::exact(score.0), meter)
        })
    }

    /// A column that keeps the outcome, and that outcome, or `None` if the game is over.
    ///
    /// It takes a win in one and puts off a loss in one, but need not be the best move otherwise.
    pub fn move_keeping_outcome(
        &mut self,
        board: &Board,
        budget: &Budget,
    ) -> Result<Option<(usize, Outcome)>, Error> {
        self.metered(board, budget, |solver, meter| {
            let known = solver.narrow(board, OUTCOMES, meter)??;
            let empty = (solver.rules.cells() - board.ply()) as i32;
            let target = match known.lower {
                at_once if at_once == win_leaving(empty - 1) => at_once,
                score @ 0.. => score.min(1),
                score => score.min(1 - win_leaving(empty - 2)),
            };
            let column = solver.move_reaching(board, target, known, meter)?;
            Ok(column.map(|column| (column, Score(known.lower).outcome())))
        })
    }

    /// The best moves of both players, to the end of the game.
    pub fn best_line(&mut self, board: &Board, budget: &Budget) -> Result<Vec<usize>, Error> {
        self.metered(board, budget, |solver, meter| {
            let mut score = solver.exact(board, meter)?;
            let (known, mut board, mut line) = (Bounds::exact(score.0), board.clone(), Vec::new());
            while let Some(column) = solver.move_reaching(&board, score.0, known, meter)? {
                board.play(column);
                line.push(column);
                score = -score;
            }
            Ok(line)
        })
    }

    pub(crate) fn check_rules(rules: Connect4) -> Result<(), Error> {
        let name = "exact solver's width × (height + 1)";
        Error::check_range(name, geometry::bits(rules), 2..=Self::MAX_BITS)
    }

    /// A solver for each of this one's threads, all on its table, for boards like `board`.
    pub(crate) fn split(mut self, board: &Board) -> Result<Vec<Self>, Error> {
        self.check(board)?;
        let threads = 0..self.threads;
        let fork = |_| {
            let engine = Some(self.engine()?.fork());
            Ok(Self {
                engine,
                book: self.book.clone(),
                threads: 1,
                ..self
            })
        };
        threads.map(fork).collect()
    }

    fn check(&self, board: &Board) -> Result<(), Error> {
        Error::check_board(self.rules, board.rules())?;
        self.book
            .iter()
            .try_for_each(|book| Error::check_board(self.rules, book.rules()))
    }

    pub(crate) fn exact(&mut self, board: &Board, meter: &Meter) -> Result<Score, Error> {
        self.within(board, Bounds::UNKNOWN, meter).map(Score)
    }

    fn metered<T>(
        &mut self,
        board: &Board,
        budget: &Budget,
        search: impl FnOnce(&mut Self, &Meter) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.check(board)?;
        let meter = budget.start();
        let result = search(self, &meter);
        self.nodes = meter.progress().nodes();
        result
    }

    /// The score, clamped to `window`.
    fn within(&mut self, board: &Board, window: Bounds, meter: &Meter) -> Result<i32, Error> {
        Ok(self
            .narrow(board, window, meter)??
            .lower
            .clamp(window.lower, window.upper))
    }

    /// The first move that scores at least `target`, which some move does. `known` is for the error.
    fn move_reaching(
        &mut self,
        board: &Board,
        target: i32,
        known: Bounds,
        meter: &Meter,
    ) -> Result<Option<usize>, Error> {
        let window = Bounds {
            lower: -target,
            upper: 1 - target,
        };
        let mut children = children(board).peekable();
        while let Some((column, child)) = children.next() {
            if children.peek().is_none() {
                return Ok(Some(column));
            }
            let reply = self.narrow(&child, window, meter)?;
            if -reply
                .map_err(|stop| Unfinished {
                    bounds: known,
                    ..stop
                })?
                .upper
                >= target
            {
                return Ok(Some(column));
            }
        }
        Ok(None)
    }

    fn narrow(
        &mut self,
        board: &Board,
        window: Bounds,
        meter: &Meter,
    ) -> Result<Result<Bounds, Unfinished>, Error> {
        let booked = || self.book.as_ref()?.score(board);
        if let Some(score) = Score::of_finished(board).or_else(booked) {
            return Ok(Ok(Bounds::exact(score.0)));
        }
        let (book, threads) = (self.book.clone(), self.threads);
        Ok(self.engine()?.narrow(
            board,
            window,
            &Call {
                book: book.as_ref(),
                threads,
                meter,
            },
        ))
    }

    fn engine(&mut self) -> Result<&mut Box<dyn AnyEngine>, Error> {
        if self.engine.is_none() {
            self.engine = engine::new(self.rules, self.table_bytes);
        }
        self.engine.as_mut().ok_or(Error::NoMemory {
            bytes: self.table_bytes,
        })
    }
}

/// Each legal column with the board after it, in the order in which ties are broken.
fn children(board: &Board) -> impl Iterator<Item = (usize, Board)> {
    let columns = board
        .rules()
        .centre_first()
        .filter(|&column| board.can_play(column));
    columns.map(|column| {
        let mut child = board.clone();
        child.play(column);
        (column, child)
    })
}

impl From<Unfinished> for Error {
    fn from(Unfinished { cause, bounds }: Unfinished) -> Self {
        Self::Unfinished {
            cause,
            bounds: Score(bounds.lower)..=Score(bounds.upper),
        }
    }
}

impl Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("rules", &self.rules)
            .field("table_bytes", &self.table_bytes)
            .field("threads", &self.threads)
            .field("book", &self.book)
            .finish_non_exhaustive()
    }
}
