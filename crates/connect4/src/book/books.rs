//! The books that a solver looks in.

use super::complete::parents;
use super::{Book, DeepBook};
use crate::engine::{Bounds, Geometry, Position};
use crate::layout::discs;
use crate::score::win_leaving;
use crate::{Board, Connect4, Error, Score};

#[derive(Clone, Debug, Default)]
pub(crate) struct Books {
    pub opening: Option<Book>,
    pub deep: Option<DeepBook>,
}

impl Books {
    pub fn shipped(rules: Connect4) -> Self {
        Self {
            opening: Book::shipped(rules),
            deep: DeepBook::shipped(rules),
        }
    }

    #[inline]
    pub fn check(&self, rules: Connect4) -> Result<(), Error> {
        let opening = self.opening.iter().map(Book::rules);
        let mut boards = opening.chain(self.deep.iter().map(DeepBook::rules));
        boards.try_for_each(|found| Error::check_board(rules, found))
    }

    /// The last ply that either may have.
    pub fn depth(&self) -> Option<usize> {
        let opening = self.opening.as_ref().map(Book::depth);
        opening.max(self.deep.as_ref().map(DeepBook::depth))
    }

    #[inline]
    pub fn score(&self, board: &Board) -> Option<Score> {
        let opening = self.opening.as_ref().and_then(|book| book.score(board));
        opening.or_else(|| self.deep.as_ref()?.score(board))
    }

    /// The score of each column, if the books have them all. Making the boards would take longer.
    pub fn column_scores(&self, board: &Board) -> Option<Vec<Option<Score>>> {
        let (rules, ply) = (board.rules(), board.ply() + 1);
        if Some(ply) > self.depth() || ply >= rules.cells() {
            return None;
        }
        let ([mover, opponent], mut scores) = (discs(board), vec![None; rules.width()]);
        for column in board.legal_moves() {
            let cell = 1 << (column * (rules.height() + 1) + board.filled(column));
            scores[column] = Some(if board.is_threat(board.to_move(), column, 0) {
                Score(win_leaving(board.empty_cells() - 1))
            } else {
                -self.lookup([opponent, mover | cell], ply, board.has_history())?
            });
        }
        Some(scores)
    }

    /// What the books show of an unfinished game.
    #[inline]
    pub fn bounds(&self, board: &Board) -> Bounds {
        if self.depth().is_none_or(|depth| board.ply() > depth + 1) {
            return Bounds::UNKNOWN;
        }
        let exact = |score: Score| Bounds::exact(score.get());
        self.score(board)
            .map_or_else(|| self.bounds_from_parents(board), exact)
    }

    /// No move scores more than the position before it, and some move scores as much. So each
    /// parent gives a lower bound, which is exact if the same rule shows its other moves to be worse.
    #[inline(never)]
    fn bounds_from_parents(&self, board: &Board) -> Bounds {
        let (own, geometry) = (discs(board), Geometry::new(board.rules()));
        let lower_bounds = |discs| {
            let bound = |parent| Some((parent, -self.lookup(parent, board.ply() - 1, false)?));
            parents(discs, geometry).filter_map(bound)
        };
        let mut bounds = Bounds::UNKNOWN;
        for (parent, lower) in lower_bounds(own) {
            let parent = Position::new(parent, geometry);
            let mut moves = parent.children(geometry).map(Position::discs);
            let is_worse = |sibling| lower_bounds(sibling).any(|(_, bound)| bound > lower);
            let obvious = parent.obvious_score(board.empty_cells() + 1, geometry);
            if obvious.is_none() && moves.all(|child| child == own || is_worse(child)) {
                return Bounds::exact(lower.get());
            }
            bounds.lower = bounds.lower.max(lower.get());
        }
        bounds
    }

    /// The game must not be over.
    #[inline(never)]
    pub fn lookup(&self, discs: [u128; 2], ply: usize, was_played: bool) -> Option<Score> {
        let opening = self.opening.as_ref().filter(|book| ply <= book.depth());
        let deep = self.deep.as_ref().filter(|book| ply <= book.depth());
        let in_opening = opening.and_then(|book| book.lookup(discs));
        in_opening.or_else(|| deep?.lookup(discs, ply, was_played))
    }
}
