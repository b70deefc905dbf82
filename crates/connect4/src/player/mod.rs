//! A player for any board, who keeps to a budget.

mod analysis;
mod cache;
mod evaluation;
mod hints;
mod level;
mod lookahead;
mod position;
mod search;
mod stages;

use fastrand::Rng;
use perfectplay_core::{Assessment, Budget, Exhausted, Outcome, Rules, Value};

use self::analysis::Analysis;
pub use self::hints::{Hint, Hints};
use self::level::Handicap;
pub use self::level::Level;
use self::lookahead::Lookahead;
use self::search::MAX_DEPTH;
use self::stages::Stages;
use crate::engine::Bounds;
use crate::{Board, Connect4, Error, Solver};

/// A column that a [`Player`] chose, from 0, and what is known of it.
pub type Choice = perfectplay_core::Choice<usize>;

/// The system supplies a table's pages at their first use, out of the move's time. A small table
/// keeps that short.
const SOLVER_TABLE_BYTES: usize = 16 << 20;
const CACHE_BYTES: usize = 4 << 20;
/// A smaller cache is quicker to set up, and enough for a shallow search.
const HANDICAP_CACHE_BYTES: usize = 256 << 10;
/// Keeps a handicapped player quick on a wide board, without the clock, which would not repeat.
const HANDICAP_NODES: u64 = 1_000_000;
/// The noise only parts guesses that are nearly equal: it never touches what is proved.
const FULL_STRENGTH: Handicap = Handicap {
    depth: MAX_DEPTH,
    noise: 2,
};

/// Chooses moves and gives hints on any board within a [`Budget`].
///
/// At full strength it asks the exact [`Solver`] if the board fits one, and otherwise, or if that
/// does not finish, looks ahead ever deeper. Running out of budget, or being cancelled, is no
/// error: the answer is then the best move so far.
///
/// Of equally good moves it takes the first that its search proves, or the one that its
/// [seed](Self::with_seed) draws. [`Solver::best_move`] has a fixed rule for ties.
#[derive(Debug)]
pub struct Player {
    rules: Connect4,
    solver: Option<Solver>,
    level: Level,
    seed: Option<u64>,
    /// What the last call for hints found.
    analysis: Option<Box<Analysis>>,
}

impl Player {
    /// A player of full strength, with a [`Solver`] of 16 MiB if the board fits one.
    pub fn new(rules: Connect4) -> Self {
        let solver = Solver::new(rules).ok();
        Self {
            rules,
            solver: solver.map(|solver| solver.with_table_bytes(SOLVER_TABLE_BYTES)),
            level: Level::FULL,
            seed: None,
            analysis: None,
        }
    }

    /// Plays at this level.
    #[must_use]
    pub fn with_level(mut self, level: Level) -> Self {
        self.level = level;
        self
    }

    /// Seeds the errors of the lower levels, and every level's choice among equally good moves. The
    /// same seed and position give the same move, unless the budget cuts the search short.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    /// Gives its solver this many threads, as [`Solver::with_threads`] does. The lookahead has one.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.solver = self.solver.map(|solver| solver.with_threads(threads));
        self
    }

    /// Uses this solver, with its table, threads and book.
    ///
    /// A large table's first use takes time from a move; [`Solver::clear`] gets it over with.
    #[must_use]
    pub fn with_solver(mut self, solver: Solver) -> Self {
        self.solver = Some(solver);
        self
    }

    /// The rules that this player is for.
    pub fn rules(&self) -> Connect4 {
        self.rules
    }

    /// The best move that the budget can buy, or `None` if the game is over.
    ///
    /// Whatever the budget, it takes a win and blocks a loss in one. Above level 5 it may stop only
    /// at a proof or at the end of the budget, so give that a time or a number of nodes on a large
    /// board. A node is one move played or rated.
    ///
    /// ```
    /// use std::time::Duration;
    /// use perfectplay_connect4::{Budget, Connect4, Player};
    ///
    /// let board = Connect4::new(12, 12, 4)?.parse("1,12,1,12,1")?;
    /// let budget = Budget::new().with_time(Duration::from_millis(50));
    /// let choice = Player::new(board.rules()).choose_move(&board, &budget)?;
    /// assert_eq!(choice.map(|choice| choice.best_move()), Some(0));
    /// # Ok::<(), perfectplay_connect4::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the board, the player and its solver do not have the same rules, or the solver's table
    /// cannot be allocated.
    pub fn choose_move(&mut self, board: &Board, budget: &Budget) -> Result<Option<Choice>, Error> {
        Error::check_board(self.rules, board.rules())?;
        let mut rng = Rng::with_seed(self.seed.unwrap_or(0) ^ board.key().digest());
        match self.level.handicap(&mut rng) {
            _ if board.outcome().is_some() => Ok(None),
            Some(handicap) => Ok(Some(handicapped(board, handicap, &mut rng, budget))),
            None => (self.at_full_strength(board, self.seed.map(|_| rng), budget)).map(Some),
        }
    }

    /// The best that the budget can find out about every column, whatever the player's level.
    ///
    /// It settles every column's outcome before it seeks exact scores. Another call on the same
    /// position carries on, so hints can be refined in slices. It stops only at a proof or at the
    /// end of the budget, so give that a time or a number of nodes on a large board.
    ///
    /// ```
    /// use perfectplay_connect4::{Board, Budget, Player};
    ///
    /// let board: Board = "274552224131661".parse()?;
    /// let (mut player, slice) = (Player::new(board.rules()), Budget::new().with_nodes(50_000));
    /// let mut hints = player.hints(&board, &slice)?;
    /// while !hints.is_proved() {
    ///     hints = player.hints(&board, &slice)?;
    /// }
    /// assert_eq!(hints.columns()[2], Some("-12".parse()?));
    /// assert_eq!(hints.best_move(), Some(3));
    /// # Ok::<(), perfectplay_connect4::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the board, the player and its solver do not have the same rules, or the solver's table
    /// cannot be allocated.
    pub fn hints(&mut self, board: &Board, budget: &Budget) -> Result<Hints, Error> {
        Error::check_board(self.rules, board.rules())?;
        self.solver.iter().try_for_each(|it| it.check(board))?;
        let stages = Stages::start(board, budget);
        self.analysis.take_if(|analysis| analysis.board() != board);
        let analysis = self.analysis.get_or_insert_with(|| {
            let books = self.solver.as_ref().map(|solver| &solver.books);
            Box::new(Analysis::new(board, books, cache_bytes(budget)))
        });
        let cause = analysis.refine(self.solver.as_mut(), &stages)?;
        Ok(analysis.hints(cause.map(|cause| stages.meter.whole_limit(cause))))
    }

    fn at_full_strength(
        &mut self,
        board: &Board,
        mut rng: Option<Rng>,
        budget: &Budget,
    ) -> Result<Choice, Error> {
        let stages = Stages::start(board, budget);
        let mut lookahead = Lookahead::new(board, cache_bytes(budget), FULL_STRENGTH, rng.as_mut());
        lookahead.deepen(MAX_DEPTH, &stages.first_lookahead().start());
        if lookahead.choice().is_proved() {
            return Ok(lookahead.choice());
        }

        let solved = match &mut self.solver {
            Some(solver) => solve(solver, board, rng, &stages)?,
            None => None,
        };
        // Every move keeps a loss, and the lookahead finds one that puts it off.
        if let Some(choice) =
            solved.filter(|it| it.assessment() != Assessment::Keeps(Outcome::Loss))
        {
            return Ok(choice);
        }
        let cause = lookahead.deepen(MAX_DEPTH, &stages.last().start());
        let mut choice = lookahead.choice();
        if let Some(lost) = solved.filter(|_| !choice.is_proved()) {
            choice = Choice::new(choice.best_move(), lost.assessment());
        }
        Ok(choice.stopped_by(cause.map(|cause| stages.meter.whole_limit(cause))))
    }
}

fn handicapped(board: &Board, handicap: Handicap, rng: &mut Rng, budget: &Budget) -> Choice {
    let meter = budget.clone().with_nodes_at_most(HANDICAP_NODES).start();
    let bytes = HANDICAP_CACHE_BYTES.min(budget.memory());
    let mut lookahead = Lookahead::new(board, bytes, handicap, Some(rng));
    let cause = lookahead.deepen(handicap.depth, &meter);
    // The level's own limit on nodes is not the caller's budget running out.
    let is_callers =
        |cause: &_| !matches!(*cause, Exhausted::Nodes(n) if budget.nodes() != Some(n));
    lookahead.choice().stopped_by(cause.filter(is_callers))
}

fn cache_bytes(budget: &Budget) -> usize {
    CACHE_BYTES.min(budget.memory() / 16)
}

/// What the solver proves within its share of the budget: first the outcome, then the distance.
fn solve(
    solver: &mut Solver,
    board: &Board,
    rng: Option<Rng>,
    stages: &Stages,
) -> Result<Option<Choice>, Error> {
    let (column, outcome) = match solver.move_keeping_outcome(board, &stages.reporting_solver()) {
        Ok(Some(kept)) => kept,
        Ok(None) | Err(Error::Unfinished { .. }) => return Ok(None),
        Err(error) => return Err(error),
    };
    Ok(Some(match best_choice(solver, board, rng, stages) {
        Err(Error::Unfinished { .. }) if outcome == Outcome::Draw => {
            Choice::new(column, Assessment::Proved(Value::Draw))
        }
        Err(Error::Unfinished { cause, .. }) => Choice::new(column, Assessment::Keeps(outcome))
            .stopped_by(Some(stages.meter.whole_limit(cause))),
        best => best?,
    }))
}

/// The first column that has the board's score, from the centre or in an order that `rng` draws.
fn best_choice(
    solver: &mut Solver,
    board: &Board,
    mut rng: Option<Rng>,
    stages: &Stages,
) -> Result<Choice, Error> {
    let score = solver.score(board, &stages.reporting_solver())?;
    let choice = |column| Choice::new(column, Assessment::Proved(score.value(board)));
    let mut order = Vec::new();
    for column in board.rules().moves(board) {
        let lot = rng.as_mut().map(|rng| rng.u32(..));
        order.insert(order.partition_point(|&(it, _)| it <= lot), (lot, column));
    }
    let (lower, upper, last) = (-score.get(), 1 - score.get(), order.len() - 1);
    for &(_, column) in &order[..last] {
        let child = board.rules().apply(board, &column);
        let reply = solver.narrow(&child, Bounds { lower, upper }, &stages.solver())?;
        if *reply.end() <= -score {
            return Ok(choice(column));
        }
    }
    // Some column has the score, so the last needs no search.
    Ok(choice(order[last].1))
}
