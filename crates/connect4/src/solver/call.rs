//! The questions that one call of the solver answers, each built on narrowing a score.
//!
//! A short search on cold caches spends most of its time fetching code, so the way to it is inlined.

use perfectplay_core::{Outcome, Rules};

use super::Checkpoint;
use crate::engine::{Bounds, Engine, Settings, Unfinished};
use crate::score::win_leaving;
use crate::{Board, Score};

/// Wide enough to tell wins, draws and losses apart.
pub(crate) const OUTCOMES: Bounds = Bounds::new(-1, 1);

/// With fewer empty cells a search is over before anyone could look at its progress.
const MIN_REPORTED_CELLS: i32 = 24;

pub(super) struct Call<'a> {
    pub engine: &'a dyn Engine,
    pub checkpoint: Option<&'a Checkpoint>,
    pub settings: Settings<'a>,
}

impl Call<'_> {
    #[inline]
    pub fn score(&self, board: &Board) -> Result<Score, Unfinished> {
        Ok(Score(self.narrow(board, Bounds::UNKNOWN)?.lower))
    }

    pub fn outcome(&self, board: &Board) -> Result<Outcome, Unfinished> {
        Ok(Score(self.narrow(board, OUTCOMES)?.lower).outcome())
    }

    pub fn column_scores(&self, board: &Board) -> Result<Vec<Option<Score>>, Unfinished> {
        let mut scores = vec![None; board.rules().width()];
        let mut known = Bounds::new(Bounds::UNKNOWN.lower, win_leaving(board.empty_cells() - 1));
        let legal = board.legal_moves().count();
        for (column, child) in children(board) {
            let done = scores.iter().flatten().count();
            self.settings.meter.report_steps(done as u64, legal as u64);
            let reply = self.search(&child, Bounds::UNKNOWN, None).map_err(|stop| {
                let lower = known.lower.max(-stop.bounds.upper);
                stop.knowing(Bounds { lower, ..known })
            })?;
            scores[column] = Some(Score(-reply.lower));
            known.lower = known.lower.max(-reply.lower);
            self.report(board, known);
        }
        Ok(scores)
    }

    pub fn best_move(&self, board: &Board) -> Result<Option<usize>, Unfinished> {
        let score = self.score(board)?.get();
        self.move_reaching(board, score)
            .map_err(|stop| stop.knowing(Bounds::exact(score)))
    }

    pub fn move_keeping_outcome(
        &self,
        board: &Board,
    ) -> Result<Option<(usize, Outcome)>, Unfinished> {
        let known = self.narrow(board, OUTCOMES)?;
        let empty = board.empty_cells();
        // How much more than the outcome is known depends on the table, and must not sway the move.
        let target = match known.lower {
            at_once if at_once == win_leaving(empty - 1) => at_once,
            score @ 0.. => score.min(1),
            score => score.min(1 - win_leaving(empty - 2)),
        };
        let found = self.move_reaching(board, target);
        let column = found.map_err(|stop| stop.knowing(known))?;
        Ok(column.map(|column| (column, Score(known.lower).outcome())))
    }

    pub fn best_line(&self, board: &Board) -> Result<Vec<usize>, Unfinished> {
        let score = self.score(board)?.get();
        let (mut board, mut target, mut line) = (board.clone(), score, Vec::new());
        loop {
            let next = self.move_reaching(&board, target);
            let Some(column) = next.map_err(|stop| stop.knowing(Bounds::exact(score)))? else {
                return Ok(line);
            };
            board.play(column);
            line.push(column);
            target = -target;
        }
    }

    /// The first move that scores at least `target`. Some move does, so the last needs no search.
    fn move_reaching(&self, board: &Board, target: i32) -> Result<Option<usize>, Unfinished> {
        let mut children = children(board).peekable();
        while let Some((column, child)) = children.next() {
            if children.peek().is_none() || self.move_reaches(&child, target)? {
                return Ok(Some(column));
            }
        }
        Ok(None)
    }

    /// Whether the move that led to `child` scores at least `target`.
    pub fn move_reaches(&self, child: &Board, target: i32) -> Result<bool, Unfinished> {
        let window = Bounds::new(-target, 1 - target);
        Ok(-self.search(child, window, None)?.upper >= target)
    }

    /// Narrows the score of the position that was asked about, and reports its bounds.
    #[inline]
    pub fn narrow(&self, board: &Board, window: Bounds) -> Result<Bounds, Unfinished> {
        let on_bounds = |bounds| self.report(board, bounds);
        let bounds = self.search(board, window, Some(&on_bounds))?;
        self.remember(board, bounds);
        Ok(bounds)
    }

    /// A later position gets no `on_bounds`, since its bounds would mean nothing to the caller.
    #[inline(always)]
    fn search(
        &self,
        board: &Board,
        window: Bounds,
        on_bounds: Option<&(dyn Fn(Bounds) + Sync)>,
    ) -> Result<Bounds, Unfinished> {
        if let Some(score) = Score::of_finished(board) {
            return Ok(Bounds::exact(score.get()));
        }
        let known = self.remember(board, self.settings.books.bounds(board));
        if known.lower == known.upper {
            return Ok(known);
        }
        let settings = Settings {
            known,
            on_bounds,
            ..self.settings
        };
        self.engine.narrow(board, window, settings)
    }

    #[inline(always)]
    fn report(&self, board: &Board, bounds: Bounds) {
        self.remember(board, bounds);
        self.settings.on_bounds.inspect(|report| report(bounds));
        if board.empty_cells() >= MIN_REPORTED_CELLS {
            (self.settings.meter).report_bounds(bounds.lower.into()..=bounds.upper.into());
        }
    }

    /// Adds bounds to the checkpoint, if there is one, and returns all that is then known.
    #[inline(always)]
    fn remember(&self, board: &Board, bounds: Bounds) -> Bounds {
        self.checkpoint
            .map_or(bounds, |it| it.tighten(board, bounds))
    }
}

/// Each legal column with the board after it, in the order in which ties are broken.
pub(super) fn children(board: &Board) -> impl Iterator<Item = (usize, Board)> {
    let rules = board.rules();
    let child = move |column| Some((column, rules.try_apply(board, &column).ok()?));
    rules.centre_first().filter_map(child)
}
