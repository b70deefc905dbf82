//! A board from an array of cells, and its cells back out.

mod reachable;

use perfectplay_support::error_enum;

use crate::{Board, Connect4, Error, Side};

impl Board {
    /// The position in an array of your own: its cells by rows from the top left, with `None` for
    /// an empty one, and the colour whose turn it is.
    ///
    /// A colour is any type, and either may have begun; the one that did becomes [`Side::First`].
    /// Cells do not tell the order of the moves, so the board has [no history](Self::has_history).
    ///
    /// ```
    /// use perfectplay_connect4::{Board, Connect4};
    ///
    /// let cells = [None, None, Some("red"), Some("yellow"), None, Some("yellow")];
    /// let board = Board::from_cells(Connect4::new(3, 2, 3)?, cells, "red")?;
    /// assert_eq!((board.ply(), board.has_history()), (3, false));
    ///
    /// let colour = |side| if side == board.to_move() { "red" } else { "yellow" };
    /// assert!(board.cells().map(|cell| cell.map(colour)).eq(cells));
    /// # Ok::<(), perfectplay_connect4::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::BadCells`] if no game leads to the position. Whether the discs can have been
    /// dropped in turns is a bounded search, which is complete up to the standard size. A larger
    /// board that defeats it is accepted.
    #[expect(clippy::needless_pass_by_value, reason = "a colour is a small value")]
    pub fn from_cells<C: PartialEq>(
        rules: Connect4,
        cells: impl IntoIterator<Item = Option<C>>,
        to_move: C,
    ) -> Result<Self, Error> {
        let cells: Vec<_> = cells.into_iter().take(rules.cells() + 1).collect();
        let mover = side_of(&to_move, &cells, rules)?;
        let mut board = rules.board();
        for (row, cells) in cells.chunks(rules.width()).rev().enumerate() {
            for (column, cell) in cells.iter().enumerate() {
                let Some(colour) = cell else { continue };
                if board.filled(column) < row {
                    return Err(BadCells::Floating { column, row }.into());
                }
                board.place(column, if *colour == to_move { mover } else { !mover });
            }
        }
        reachable::check(&board)?;
        Ok(board)
    }

    /// The owner of each cell, by rows from the top left, as [`from_cells`](Self::from_cells)
    /// takes them.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Option<Side>> {
        let (width, top) = (self.rules().width(), self.rules().height() - 1);
        (0..self.rules().cells()).map(move |at| self.cell(at % width, top - at / width))
    }
}

/// Whether the colour that is to move began the game, by the counts of the discs.
fn side_of<C: PartialEq>(
    to_move: &C,
    cells: &[Option<C>],
    rules: Connect4,
) -> Result<Side, BadCells> {
    if cells.len() != rules.cells() {
        return Err(BadCells::Size { rules });
    }
    let others = || cells.iter().flatten().filter(|&disc| disc != to_move);
    if others().zip(others().skip(1)).any(|(a, b)| a != b) {
        return Err(BadCells::ThirdColour);
    }
    let (discs, opponent) = (cells.iter().flatten().count(), others().count());
    let mover = discs - opponent;
    if mover != discs / 2 {
        return Err(BadCells::Counts { mover, opponent });
    }
    Ok(Side::after(discs))
}

error_enum! {
    /// Why no game leads to some cells.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum BadCells {
        /// There are too many cells or too few.
        Size {
            /// The rules in use.
            rules: Connect4,
        } => ("the board must have {} rows of {} cells", rules.height(), rules.width()),
        /// The discs have two colours besides the one that is to move.
        ThirdColour => "the discs and the player to move have more than two colours",
        /// The players have not had their turns alike.
        Counts {
            /// The discs of the player to move.
            mover: usize,
            /// The other player's discs.
            opponent: usize,
        } =>
            "wrong disc counts: the player to move has {mover} and the other {opponent}, but must \
             have as many or one fewer",
        /// A disc has an empty cell below it.
        Floating {
            /// The disc's column, from 0.
            column: usize,
            /// Its row, from 0 at the bottom.
            row: usize,
        } => ("a disc is floating above an empty cell, in column {} from the left", column + 1),
        /// A line was complete before the last move.
        PlayAfterWin => "play went on after a win, when the game was over",
        /// The discs cannot have been dropped in turns.
        Unreachable => "no order of alternating moves leads to these discs",
    }
}
