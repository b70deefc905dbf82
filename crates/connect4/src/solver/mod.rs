//! The exact solver.

mod batch;
mod call;
mod checkpoint;
mod review;

use std::num::NonZero;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex};
use std::thread;

use perfectplay_core::{Budget, Exhausted, Outcome};
use perfectplay_support::{brief_debug, lock};

use self::call::Call;
pub(crate) use self::call::OUTCOMES;
pub use self::checkpoint::Checkpoint;
pub use self::review::{Review, Turn};
use crate::book::Books;
use crate::engine::{self, Bounds, Engine, Settings, Unfinished};
use crate::limits::MAX_THREADS;
use crate::{Board, Book, Connect4, DeepBook, Error, Score, layout};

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
/// A budget's [progress](Budget::with_progress) has the bounds proved so far, and the columns as its
/// steps. A [`Checkpoint`] lets a long search outlive its process.
///
/// # One table for many threads
/// A clone is a cheap handle on the same table and book. Handles search side by side without
/// waiting for each other, and each gains from what the others have found.
///
/// ```
/// use std::thread;
/// use perfectplay_connect4::{Budget, Connect4, Solver};
///
/// let solver = Solver::new(Connect4::STANDARD)?;
/// let requests = ["4455", "274552224131661"].map(|moves| {
///     let mut solver = solver.clone();
///     thread::spawn(move || solver.score(&moves.parse()?, &Budget::new()))
/// });
/// assert_eq!(requests.map(|request| request.join().unwrap().unwrap().get()), [18, 0]);
/// # Ok::<(), perfectplay_connect4::Error>(())
/// ```
///
/// # Errors
/// Every search gives [`Error::Unfinished`] with the bounds proved so far if its budget runs out,
/// [`Error::WrongBoard`] for a board or book of another size, and [`Error::Exhausted`] if the table
/// cannot be allocated.
#[derive(Clone)]
pub struct Solver {
    rules: Connect4,
    table_bytes: usize,
    threads: usize,
    pub(crate) books: Books,
    /// Made at the first search by any clone. The lock is never held during a search.
    engine: Arc<Mutex<Option<Arc<dyn Engine>>>>,
    checkpoint: Option<Checkpoint>,
    nodes: u64,
    /// The game whose review was last cut short, and the turns that were done.
    unfinished_review: Option<Box<(Board, Review)>>,
}

brief_debug!(Solver: rules, table_bytes, threads, books);

#[allow(clippy::missing_errors_doc, reason = "the type's doc lists them once")]
impl Solver {
    /// The size of the table unless [`with_table_bytes`](Self::with_table_bytes) sets another.
    pub const DEFAULT_TABLE_BYTES: usize = 64 << 20;

    /// A solver on one thread. It has the shipped [`Book`] and [`DeepBook`], if these rules have them.
    ///
    /// # Errors
    /// If the board is past [`MAX_SOLVER_BITS`](crate::MAX_SOLVER_BITS).
    pub fn new(rules: Connect4) -> Result<Self, Error> {
        layout::check_fits(rules)?;
        Ok(Self {
            rules,
            table_bytes: Self::DEFAULT_TABLE_BYTES,
            threads: 1,
            books: Books::shipped(rules),
            engine: Arc::default(),
            checkpoint: None,
            nodes: 0,
            unfinished_review: None,
        })
    }

    /// Starts a table of this size, which is allocated at first use. It takes at least 4 KiB.
    /// Earlier clones and checkpoints keep the old table.
    #[must_use]
    pub fn with_table_bytes(mut self, bytes: usize) -> Self {
        self.table_bytes = bytes.max(4096);
        (self.engine, self.checkpoint) = Default::default();
        self
    }

    /// Shares each search between this many threads, but no more than the machine has cores or
    /// than [`MAX_THREADS`].
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.threads = threads.clamp(1, MAX_THREADS);
        if self.threads > 1 {
            // Any more only slow the search, and their stacks and heaps can exhaust the memory.
            let cores = thread::available_parallelism().map_or(MAX_THREADS, NonZero::get);
            self.threads = self.threads.min(cores);
        }
        self
    }

    /// Takes opening scores from this book, in place of the shipped one.
    #[must_use]
    pub fn with_book(mut self, book: Book) -> Self {
        self.books.opening = Some(book);
        self
    }

    /// Takes the scores of the next plies from this book, in place of the shipped one.
    #[must_use]
    pub fn with_deep_book(mut self, book: DeepBook) -> Self {
        self.books.deep = Some(book);
        self
    }

    /// Searches openings like any other position, with neither book.
    #[must_use]
    pub fn without_book(mut self) -> Self {
        self.books = Books::default();
        self
    }

    /// Searches every position past the opening book.
    #[must_use]
    pub fn without_deep_book(mut self) -> Self {
        self.books.deep = None;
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

    /// Forgets what earlier calls found, and leaves an empty table ready in memory. Clones that
    /// are searching meanwhile only lose time.
    pub fn clear(&mut self) {
        (self.unfinished_review, self.checkpoint) = (None, None);
        // A table that cannot be allocated is the next search's error.
        if let Ok(engine) = self.engine() {
            engine.clear();
        }
    }

    /// The exact score for the player to move.
    ///
    /// ```
    /// # use perfectplay_connect4::{Budget, Connect4, Outcome, Score, Solver};
    /// # let mut solver = Solver::new(Connect4::STANDARD)?;
    /// assert_eq!(solver.score(&"4455".parse()?, &Budget::new())?.get(), 18);
    /// # Ok::<(), perfectplay_connect4::Error>(())
    /// ```
    pub fn score(&mut self, board: &Board, budget: &Budget) -> Result<Score, Error> {
        self.call(board, budget, |call| call.score(board))
    }

    /// The exact score. Before each step of the search, `report` is told what is proved so far.
    ///
    /// ```
    /// # use perfectplay_connect4::{Budget, Connect4, Outcome, Score, Solver};
    /// # let mut solver = Solver::new(Connect4::STANDARD)?;
    /// let board = "274552224131661".parse()?;
    /// let report = |bounds: std::ops::RangeInclusive<Score>| println!("{bounds:?}");
    /// assert_eq!(solver.score_with_progress(&board, &Budget::new(), report)?.get(), 0);
    /// # Ok::<(), perfectplay_connect4::Error>(())
    /// ```
    pub fn score_with_progress(
        &mut self,
        board: &Board,
        budget: &Budget,
        report: impl Fn(RangeInclusive<Score>) + Sync,
    ) -> Result<Score, Error> {
        let on_bounds = |bounds| report(scores(bounds));
        self.call(board, budget, |call| {
            let settings = Settings {
                on_bounds: Some(&on_bounds),
                ..call.settings
            };
            Call { settings, ..*call }.score(board)
        })
    }

    /// Who wins. This is quicker than the score.
    ///
    /// ```
    /// # use perfectplay_connect4::{Budget, Connect4, Outcome, Score, Solver};
    /// # let mut solver = Solver::new(Connect4::STANDARD)?;
    /// assert_eq!(solver.outcome(&"4455".parse()?, &Budget::new())?, Outcome::Win);
    /// # Ok::<(), perfectplay_connect4::Error>(())
    /// ```
    pub fn outcome(&mut self, board: &Board, budget: &Budget) -> Result<Outcome, Error> {
        self.call(board, budget, |call| call.outcome(board))
    }

    /// The mover's score after playing each column, or `None` where it cannot be played.
    ///
    /// ```
    /// # use perfectplay_connect4::{Budget, Connect4, Outcome, Score, Solver};
    /// # let mut solver = Solver::new(Connect4::STANDARD)?;
    /// let scores = solver.column_scores(&"274552224131661".parse()?, &Budget::new())?;
    /// assert_eq!(scores[2].map(Score::get), Some(-12));
    /// # Ok::<(), perfectplay_connect4::Error>(())
    /// ```
    pub fn column_scores(
        &mut self,
        board: &Board,
        budget: &Budget,
    ) -> Result<Vec<Option<Score>>, Error> {
        self.check(board)?;
        // Starting a budget would take nearly as long as the books do.
        if let Some(scores) = self.books.column_scores(board) {
            self.nodes = 0;
            return Ok(scores);
        }
        self.call(board, budget, |call| call.column_scores(board))
    }

    /// The column with the best score, or `None` if the game is over.
    ///
    /// ```
    /// # use perfectplay_connect4::{Budget, Connect4, Outcome, Score, Solver};
    /// # let mut solver = Solver::new(Connect4::STANDARD)?;
    /// assert_eq!(solver.best_move(&"112233".parse()?, &Budget::new())?, Some(3));
    /// # Ok::<(), perfectplay_connect4::Error>(())
    /// ```
    pub fn best_move(&mut self, board: &Board, budget: &Budget) -> Result<Option<usize>, Error> {
        self.call(board, budget, |call| call.best_move(board))
    }

    /// A column that keeps the outcome, and that outcome, or `None` if the game is over.
    ///
    /// It takes a win in one and puts off a loss in one, but need not be the best move otherwise.
    pub fn move_keeping_outcome(
        &mut self,
        board: &Board,
        budget: &Budget,
    ) -> Result<Option<(usize, Outcome)>, Error> {
        self.call(board, budget, |call| call.move_keeping_outcome(board))
    }

    /// The best moves of both players, to the end of the game.
    ///
    /// ```
    /// # use perfectplay_connect4::{Budget, Connect4, Outcome, Score, Solver};
    /// # let mut solver = Solver::new(Connect4::STANDARD)?;
    /// assert_eq!(solver.best_line(&"4455".parse()?, &Budget::new())?, [2, 3, 1]);
    /// # Ok::<(), perfectplay_connect4::Error>(())
    /// ```
    pub fn best_line(&mut self, board: &Board, budget: &Budget) -> Result<Vec<usize>, Error> {
        self.call(board, budget, |call| call.best_line(board))
    }

    /// Narrows a score until it is exact, or at or beyond an end of `window`.
    pub(crate) fn narrow(
        &mut self,
        board: &Board,
        window: Bounds,
        budget: &Budget,
    ) -> Result<RangeInclusive<Score>, Error> {
        self.call(board, budget, |call| call.narrow(board, window).map(scores))
    }

    #[inline]
    pub(crate) fn check(&self, board: &Board) -> Result<(), Error> {
        Error::check_board(self.rules, board.rules())?;
        self.books.check(self.rules)
    }

    fn call<T>(
        &mut self,
        board: &Board,
        budget: &Budget,
        question: impl FnOnce(&Call) -> Result<T, Unfinished>,
    ) -> Result<T, Error> {
        self.check(board)?;
        let meter = &budget.start();
        let answer = question(&Call {
            engine: &*self.engine()?,
            checkpoint: self.checkpoint.as_ref(),
            settings: Settings::new(&self.books, self.threads, meter),
        });
        self.nodes = meter.nodes();
        answer.map_err(|Unfinished { cause, bounds }| Error::Unfinished {
            cause,
            bounds: scores(bounds),
        })
    }

    #[inline]
    fn engine(&self) -> Result<Arc<dyn Engine>, Error> {
        let mut engine = lock(&self.engine);
        if engine.is_none() {
            *engine = engine::new(self.rules, self.table_bytes);
        }
        engine.clone().ok_or(Exhausted::SystemMemory.into())
    }
}

fn scores(bounds: Bounds) -> RangeInclusive<Score> {
    Score(bounds.lower)..=Score(bounds.upper)
}
