//! A short name for an opening position.

use std::iter;

use crate::layout::discs;
use crate::{Board, Connect4, Side};

/// From the lowest bit up, each column in turn: for each disc from the bottom a 1 and then a 1 if
/// it is the mover's, and a 0 to end the column. The lesser of a position's code and its mirror
/// image's stands for both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Code(pub u128);

impl Code {
    /// The bits that a position of this many plies takes.
    pub fn bits(rules: Connect4, ply: usize) -> usize {
        rules.width() + 2 * ply
    }

    /// From the mover's and the opponent's discs, laid out as the solver has them.
    pub fn new([mover, opponent]: [u128; 2], rules: Connect4) -> Self {
        let append = |code: u128, column: usize| {
            let bottom = column * (rules.height() + 1);
            let filled = ((mover | opponent) >> bottom).trailing_ones() as usize;
            let cells = (bottom..bottom + filled).rev();
            cells.fold(code << 1, |code, bit| {
                code << 2 | (mover >> bit & 1) << 1 | 1
            })
        };
        let own = (0..rules.width()).rfold(0, append);
        let mirrored = (0..rules.width()).fold(0, append);
        Self(own.min(mirrored))
    }

    pub fn of(board: &Board) -> Self {
        Self::new(discs(board), board.rules())
    }

    /// Each disc's column, and whether it is the mover's.
    fn discs(self) -> impl Iterator<Item = (usize, bool)> {
        let (mut rest, mut column) = (self.0, 0);
        iter::from_fn(move || {
            let ended = std::num::NonZero::new(rest)?.trailing_zeros();
            let disc = rest >> ended;
            (rest, column) = (disc >> 2, column + ended as usize);
            Some((column, disc & 2 != 0))
        })
    }

    pub fn ply(self) -> usize {
        self.discs().count()
    }

    pub fn is_symmetric(self, rules: Connect4) -> bool {
        let column = |index| {
            let discs = self.discs().filter(move |&(column, _)| column == index);
            discs.map(|(_, is_movers)| is_movers)
        };
        (0..rules.width() / 2).all(|left| column(left).eq(column(rules.width() - 1 - left)))
    }

    /// Drops the discs of a code made by [`new`](Self::new) into a copy of the empty board.
    pub fn board(self, empty: &Board) -> Board {
        let (mut board, ply) = (empty.clone(), self.ply());
        for (column, is_movers) in self.discs() {
            board.place(column, Side::after(ply + usize::from(!is_movers)));
        }
        board
    }
}
