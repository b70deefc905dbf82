//! The search behind hints, which can be stopped and taken up again.
//!
//! Each column has bounds on its score, which only ever narrow. The book, the lookahead and the
//! solver all add to them. Both searches always turn to the column that has had the least of their
//! effort, so one hard column cannot keep the easy ones from being settled.

use perfectplay_core::{Assessment, Budget, Exhausted, Meter, Outcome, Rules, Value};
use perfectplay_support::brief_debug;

use super::cache::Cache;
use super::position::Position;
use super::search::{MAX_DEPTH, Search, WIN, assess};
use super::stages::Stages;
use super::{Hint, Hints};
use crate::book::Books;
use crate::engine::Bounds;
use crate::score::win_leaving;
use crate::solver::OUTCOMES;
use crate::{Board, Error, Score, Solver};

/// The solver's first try at a column. Each further try doubles the column's total.
const FIRST_TRY_NODES: u64 = 16_000;

pub(super) struct Analysis {
    position: Position,
    cache: Cache,
    /// The playable columns, from the centre outward.
    columns: Vec<Column>,
}

brief_debug!(Analysis: board());

struct Column {
    index: usize,
    /// On the score of the player who plays it.
    bounds: Bounds,
    /// The lookahead's results from one ply, two plies, and so on.
    estimates: Vec<i32>,
    solver_nodes: u64,
}

#[derive(Clone, Copy)]
enum Goal {
    Outcome,
    Score,
}

impl Analysis {
    /// Starts with what costs no search: the book's scores, and a look one ply ahead.
    pub(super) fn new(board: &Board, books: Option<&Books>, cache_bytes: usize) -> Self {
        let column = |index| Column::new(board, index, books);
        let mut analysis = Self {
            position: Position::new(board),
            cache: Cache::new(board.key(), cache_bytes),
            columns: board.rules().moves(board).map(column).collect(),
        };
        analysis.look_ahead(Goal::Score, 1, &Budget::new().start());
        analysis
    }

    pub(super) fn board(&self) -> &Board {
        self.position.board()
    }

    pub(super) fn hints(&self, exhausted: Option<Exhausted>) -> Hints {
        // Estimates from different depths do not compare, so all come from the least.
        let open = self.columns.iter().filter(|it| it.proved().is_none());
        let plies = open.map(|it| it.estimates.len()).min().unwrap_or(1);
        let mut columns = vec![None; self.board().rules().width()];
        for column in &self.columns {
            columns[column.index] = column.proved().or_else(|| {
                let score = column.estimates[plies - 1];
                Some(Hint::Estimate { score, plies })
            });
        }
        Hints { columns, exhausted }
    }

    /// Searches until every score is exact. Returns what ran out first, if anything did.
    pub(super) fn refine(
        &mut self,
        solver: Option<&mut Solver>,
        stages: &Stages,
    ) -> Result<Option<Exhausted>, Error> {
        self.look_ahead(Goal::Outcome, MAX_DEPTH, &stages.first_lookahead().start());
        if let Some(solver) = solver
            && (self.solve(Goal::Outcome, solver, stages, &stages.solver())?).is_none()
        {
            return self.solve(Goal::Score, solver, stages, &stages.last());
        }
        let meter = &stages.last().start();
        let cause = (self.look_ahead(Goal::Outcome, MAX_DEPTH, meter))
            .or_else(|| self.look_ahead(Goal::Score, MAX_DEPTH, meter));
        Ok(cause)
    }

    /// Deepens the columns that are short of `goal` to at most `plies`. Returns what ran out.
    fn look_ahead(&mut self, goal: Goal, plies: u8, meter: &Meter) -> Option<Exhausted> {
        let board = self.board().clone();
        let mut search = Search {
            position: &mut self.position,
            cache: &mut self.cache,
            ticker: meter.ticker(),
            // The look one ply ahead is made whatever the budget, so it must be short.
            extensions_left: if plies == 1 { 0 } else { MAX_DEPTH },
        };
        loop {
            let open = self.columns.iter_mut().filter(|it| !it.has_reached(goal));
            let column = open.min_by_key(|it| it.estimates.len())?;
            let depth = column.estimates.len() as u8;
            if depth >= plies {
                return None;
            }
            match search.move_score(column.index, depth, -WIN, WIN) {
                Ok(score) => column.add_estimate(score, &board),
                Err(cause) => return Some(cause),
            }
        }
    }

    /// Asks the solver about the columns that are short of `goal`. Returns what ran out.
    fn solve(
        &mut self,
        goal: Goal,
        solver: &mut Solver,
        stages: &Stages,
        budget: &Budget,
    ) -> Result<Option<Exhausted>, Error> {
        let (board, meter) = (self.position.board(), budget.start());
        loop {
            let exact = self.columns.iter().filter(|it| it.has_reached(Goal::Score));
            (stages.meter).report_steps(exact.count() as u64, self.columns.len() as u64);
            let open = self.columns.iter_mut().filter(|it| !it.has_reached(goal));
            let Some(column) = open.min_by_key(|it| it.solver_nodes) else {
                return Ok(None);
            };
            if let Err(cause) = meter.check() {
                return Ok(Some(cause));
            }
            let window = match goal {
                Goal::Outcome => column.bounds.intersect(OUTCOMES),
                Goal::Score => column.bounds,
            };
            let child = board.rules().apply(board, &column.index);
            let nodes = column.solver_nodes.max(FIRST_TRY_NODES);
            let budget = meter.stage(100).with_nodes_at_most(nodes);
            let reply = match solver.narrow(&child, window.for_opponent(), &budget) {
                Ok(bounds)
                | Err(Error::Unfinished {
                    cause: Exhausted::Nodes(_) | Exhausted::Time(_),
                    bounds,
                }) => bounds,
                Err(Error::Unfinished { cause, .. }) => return Ok(Some(cause)),
                Err(error) => return Err(error),
            };
            column.solver_nodes += solver.nodes();
            let reply = Bounds::new(reply.start().get(), reply.end().get());
            column.bounds = column.bounds.intersect(reply.for_opponent());
        }
    }
}

impl Column {
    fn new(board: &Board, index: usize, books: Option<&Books>) -> Self {
        let child = board.rules().apply(board, &index);
        let reply = Score::of_finished(&child).or_else(|| books?.score(&child));
        let empty = board.empty_cells();
        let possible = Bounds::new(-win_leaving(empty - 2), win_leaving(empty - 3));
        Self {
            index,
            bounds: reply.map_or(possible, |reply| Bounds::exact(-reply.get())),
            estimates: Vec::new(),
            solver_nodes: 0,
        }
    }

    /// The hint, if the bounds rule out a win or a loss.
    fn proved(&self) -> Option<Hint> {
        match (Score(self.bounds.lower), Score(self.bounds.upper)) {
            (lower, upper) if lower >= upper => Some(Hint::Exact(lower)),
            (lower @ Score(0..), _) => Some(Hint::AtLeast(lower)),
            (_, upper @ Score(..=0)) => Some(Hint::AtMost(upper)),
            _ => None,
        }
    }

    fn has_reached(&self, goal: Goal) -> bool {
        match goal {
            Goal::Outcome => self.proved().and_then(Hint::outcome).is_some(),
            Goal::Score => matches!(self.proved(), Some(Hint::Exact(_))),
        }
    }

    /// Takes in the lookahead's result from one more ply. A win or a loss in it is a proof.
    fn add_estimate(&mut self, estimate: i32, board: &Board) {
        self.estimates.push(estimate);
        let last_disc = WIN - estimate.abs();
        let score = estimate.signum() * win_leaving(board.rules().cells() as i32 - last_disc);
        match assess(estimate, self.estimates.len(), board) {
            Assessment::Proved(Value::Draw) => self.bounds = Bounds::exact(0),
            Assessment::Proved(_) => self.bounds = Bounds::exact(score),
            Assessment::Keeps(Outcome::Win) => self.bounds.lower = self.bounds.lower.max(score),
            Assessment::Keeps(_) => self.bounds.upper = self.bounds.upper.min(score),
            _ => {}
        }
    }
}
