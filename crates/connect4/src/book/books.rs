//! The books that a solver looks in.

use super::{Book, DeepBook};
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
        let mut boards = self
            .opening
            .iter()
            .map(Book::rules)
            .chain(self.deep.iter().map(DeepBook::rules));
        boards.try_for_each(|found| Error::check_board(rules, found))
    }

    /// The last ply that either may have.
    pub fn depth(&self) -> Option<usize> {
        self.opening
            .as_ref()
            .map(Book::depth)
            .max(self.deep.as_ref().map(DeepBook::depth))
    }

    #[inline]
    pub fn score(&self, board: &Board) -> Option<Score> {
        let opening = self.opening.as_ref().and_then(|book| book.score(board));
        opening.or_else(|| self.deep.as_ref()?.score(board))
    }

    #[inline(never)]
    pub fn lookup(&self, discs: [u128; 2], ply: usize) -> Option<Score> {
        let opening = self.opening.as_ref().filter(|book| ply <= book.depth());
        let deep = self.deep.as_ref().filter(|book| ply <= book.depth());
        opening
            .and_then(|book| book.lookup(discs))
            .or_else(|| deep?.lookup(discs))
    }
}
