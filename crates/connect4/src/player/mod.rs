//! A player for any board, who keeps to a budget.

mod allowance;
mod cache;
mod choice;
mod evaluation;
mod level;
mod lookahead;
mod position;
mod search;

use perfectplay_core::{Budget, Exhausted, Outcome, Value};

use self::allowance::Allowance;
pub use self::choice::{Assessment, Choice};
use self::level::Handicap;
pub use self::level::Level;
use self::lookahead::Lookahead;
use self::search::MAX_DEPTH;
use crate::{Board, Connect4, Error, Solver};

/// The system supplies a table's pages at their first use, out of the move's time. A small table
/// keeps that short.
const SOLVER_TABLE_BYTES: usize = 16 << 20;
const CACHE_BYTES: usize = 4 << 20;
/// A smaller cache is quicker to set up, and enough for a shallow search.
const HANDICAP_CACHE_BYTES: usize = 256 << 10;
/// Keeps a handicapped player quick on a wide board, without the clock, which would not repeat.
const HANDICAP_NODES: u64 = 1_000_000;
/// The first look, which finds short wins and leaves a fair move in case of a cancellation.
const GLANCE_NODES: u64 = 20_000;
/// With more empty cells than this the solver seldom finishes, and gets less of the budget.
const SOLVABLE_CELLS: usize = 48;

/// Chooses moves on any board within a [`Budget`].
///
/// At full strength it asks the exact [`Solver`] if the board fits one, and otherwise, or if that
/// does not finish, looks ahead ever deeper. Running out of budget, or being cancelled, is no
/// error: the answer is then the best move so far.
///
/// Of equally good moves it takes the first that its search proves, so a different budget may give
/// another. [`Solver::best_move`] has a fixed rule for ties.
#[derive(Debug)]
pub struct Player {
    rules: Connect4,
    solver: Option<Solver>,
    level: Level,
    seed: u64,
}

impl Player {
    /// A player of full strength, with a [`Solver`] of 16 MiB if the board fits one.
    pub fn new(rules: Connect4) -> Self {
        Self {
            rules,
            solver: Solver::new(rules)
                .ok()
                .map(|solver| solver.with_table_bytes(SOLVER_TABLE_BYTES)),
            level: Level::FULL,
            seed: 0,
        }
    }

    /// Plays at this level.
    #[must_use]
    pub fn with_level(mut self, level: Level) -> Self {
        self.level = level;
        self
    }

    /// Seeds the errors of the lower levels. The same seed and position give the same move, unless
    /// the budget cuts the search short.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = seed;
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
    /// Whatever the budget, it takes a win and blocks a loss in one. At full strength it stops only
    /// at a proof or at the end of the budget, so give that a time or a number of nodes on a large
    /// board. A node is one move played or rated.
    ///
    /// # Errors
    /// If the board, the player and its solver do not have the same rules, or the solver's table
    /// cannot be allocated.
    pub fn choose_move(&mut self, board: &Board, budget: &Budget) -> Result<Option<Choice>, Error> {
        Error::check_board(self.rules, board.rules())?;
        match self.level.handicap() {
            _ if board.outcome().is_some() => Ok(None),
            Some(handicap) => Ok(Some(self.handicapped(board, handicap, budget))),
            None => self.at_full_strength(board, budget).map(Some),
        }
    }

    fn handicapped(&self, board: &Board, handicap: Handicap, budget: &Budget) -> Choice {
        let meter = at_most(budget.clone(), HANDICAP_NODES).start();
        let mut rng = fastrand::Rng::with_seed(self.seed ^ board.key().digest());
        let bytes = HANDICAP_CACHE_BYTES.min(budget.memory());
        let mut lookahead = Lookahead::new(board, bytes, || rng.i32(0..=handicap.noise));
        let cause = lookahead.deepen(handicap.depth, &meter);
        let is_callers =
            |cause: &_| !matches!(*cause, Exhausted::Nodes(n) if budget.nodes() != Some(n));
        lookahead.choice().stopped_by(cause.filter(is_callers))
    }

    fn at_full_strength(&mut self, board: &Board, budget: &Budget) -> Result<Choice, Error> {
        let mut allowance = Allowance::start(budget);
        let bytes = CACHE_BYTES.min(budget.memory() / 16);
        let mut lookahead = Lookahead::new(board, bytes, || 0);
        let glance = at_most(allowance.until(10), GLANCE_NODES).start();
        lookahead.deepen(MAX_DEPTH, &glance);
        allowance.spend(glance.progress().nodes());
        if lookahead.choice().is_proved() {
            return Ok(lookahead.choice());
        }

        let solved = match &mut self.solver {
            Some(solver) => solve(solver, board, &mut allowance)?,
            None => None,
        };
        // Every move keeps a loss, and the lookahead finds one that puts it off.
        if let Some(choice) = solved.filter(|it| it.assessment != Assessment::Keeps(Outcome::Loss))
        {
            return Ok(choice.stopped_by(allowance.exhausted));
        }
        // The last few percent are a margin for a busy machine.
        let cause = lookahead.deepen(MAX_DEPTH, &allowance.until(97).start());
        allowance.stop(cause);
        let mut choice = lookahead.choice();
        if let Some(lost) = solved.filter(|_| !choice.is_proved()) {
            choice.assessment = lost.assessment;
        }
        Ok(choice.stopped_by(allowance.exhausted))
    }
}

fn at_most(budget: Budget, nodes: u64) -> Budget {
    let nodes = budget.nodes().map_or(nodes, |limit| limit.min(nodes));
    budget.with_nodes(nodes)
}

/// What the solver proves within its share of the budget: first the outcome, then the distance.
fn solve(
    solver: &mut Solver,
    board: &Board,
    allowance: &mut Allowance,
) -> Result<Option<Choice>, Error> {
    let is_promising = board.rules().cells() - board.ply() <= SOLVABLE_CELLS;
    let share = if is_promising { 88 } else { 35 };
    let kept = allowance.ask(solver, share, |solver, budget| {
        solver.move_keeping_outcome(board, budget)
    })?;
    let Some((column, outcome)) = kept.flatten() else {
        return Ok(None);
    };
    let score = allowance.ask(solver, share, |solver, budget| solver.score(board, budget))?;
    let best = allowance.ask(solver, share, |solver, budget| {
        solver.best_move(board, budget)
    })?;
    let (column, assessment) = match (best.flatten().zip(score), outcome) {
        (Some((best, score)), _) => (best, Assessment::Proved(score.value(board))),
        (None, Outcome::Draw) => (column, Assessment::Proved(Value::Draw)),
        (None, _) => (column, Assessment::Keeps(outcome)),
    };
    Ok(Some(Choice::new(column, assessment)))
}
