//! A game in progress.

use std::fmt::{self, Debug, Display};
use std::hash::{Hash, Hasher};
use std::ops::Not;
use std::str::FromStr;
use std::sync::Arc;

use perfectplay_core::Outcome;
use smallvec::{SmallVec, smallvec};

use crate::segments::Segments;
use crate::{Connect4, Error, Key, Obstacle};

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Side {
    /// Moves first, and is `X` in a grid.
    First,
    /// Moves second, and is `O` in a grid.
    Second,
}

impl Side {
    /// The player to move after this many plies.
    #[inline]
    pub(crate) fn after(plies: usize) -> Self {
        [Self::First, Self::Second][plies % 2]
    }
}

/// `X` or `O`.
impl Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["X", "O"][*self as usize])
    }
}

impl FromStr for Side {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.trim() {
            "X" | "x" => Ok(Self::First),
            "O" | "o" => Ok(Self::Second),
            _ => Err(Error::expected(text, "a side, X or O")),
        }
    }
}

/// The other player.
impl Not for Side {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self::after(self as usize + 1)
    }
}

/// A position, and the moves that were played on it. Columns count from 0 at the left, and rows
/// from 0 at the bottom.
///
/// It counts each player's discs in every segment, so a move touches only the segments through its
/// cell. Boards are equal if their rules and discs are, whatever the order of the moves.
#[derive(Clone)]
pub struct Board {
    rules: Connect4,
    segments: Arc<Segments>,
    /// Each segment's discs, by side. The inline sizes make a standard board cheap to clone.
    counters: SmallVec<[[u8; 2]; 96]>,
    heights: SmallVec<[u8; 16]>,
    history: SmallVec<[u8; 64]>,
    key: Key,
    ply: usize,
    is_won: bool,
}

impl Connect4 {
    /// The empty board.
    pub fn board(self) -> Board {
        let segments = Segments::shared(self);
        Board {
            rules: self,
            counters: smallvec![[0; 2]; segments.list.len()],
            segments,
            heights: smallvec![0; self.width()],
            history: SmallVec::new(),
            key: Key::empty(self),
            ply: 0,
            is_won: false,
        }
    }
}

impl Board {
    /// The rules that it is played by.
    #[inline]
    pub fn rules(&self) -> Connect4 {
        self.rules
    }

    /// The number of discs on the board.
    #[inline]
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// The player whose turn it is, or would be if the game were not over.
    #[inline]
    pub fn to_move(&self) -> Side {
        Side::after(self.ply)
    }

    /// The owner of the disc in a cell, or `None` if the cell is empty or off the board.
    #[inline]
    pub fn cell(&self, column: usize, row: usize) -> Option<Side> {
        let is_filled = row < usize::from(*self.heights.get(column)?);
        is_filled.then(|| self.key.owner(self.cell_number(column, row) + column))
    }

    /// The position's exact key.
    #[inline]
    pub fn key(&self) -> &Key {
        &self.key
    }

    /// The columns that [`undo`](Self::undo) can take back, in the order in which they were played.
    pub fn history(&self) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator {
        self.history.iter().map(|&column| usize::from(column))
    }

    /// Whether the [history](Self::history) goes back to the empty board. The order of the discs in
    /// a board [from cells](Self::from_cells) is unknown, so only later moves are in its history.
    pub fn has_history(&self) -> bool {
        self.history.len() == self.ply
    }

    /// The result for the player to move if the game is over: a loss or a draw.
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        if self.is_won {
            Some(Outcome::Loss)
        } else {
            (self.ply == self.rules.cells()).then_some(Outcome::Draw)
        }
    }

    /// The player who has completed a line.
    #[inline]
    pub fn winner(&self) -> Option<Side> {
        self.is_won.then(|| !self.to_move())
    }

    /// The `(column, row)` of each disc in a completed line, from the left or from the bottom.
    ///
    /// ```
    /// let board: perfectplay_connect4::Board = "1122334".parse()?;
    /// assert_eq!(board.winning_line(), Some(vec![(0, 0), (1, 0), (2, 0), (3, 0)]));
    /// # Ok::<(), perfectplay_connect4::Error>(())
    /// ```
    pub fn winning_line(&self) -> Option<Vec<(usize, usize)>> {
        let line = self.complete_segments(self.winner()?).next()?;
        Some(self.cells_of(line).collect())
    }

    /// Each place for a winning line through a cell, in the form of
    /// [`winning_line`](Self::winning_line). A cell off the board has none.
    ///
    /// The vertical ones come first, then the horizontal, the rising and the falling ones.
    ///
    /// ```
    /// let board = perfectplay_connect4::Connect4::STANDARD.board();
    /// assert_eq!(board.segments_through(3, 2).len(), 13);
    /// assert_eq!(board.segments_through(0, 0)[2], [(0, 0), (1, 1), (2, 2), (3, 3)]);
    /// ```
    pub fn segments_through(&self, column: usize, row: usize) -> Vec<Vec<(usize, usize)>> {
        if column >= self.rules.width() || row >= self.rules.height() {
            return Vec::new();
        }
        let segments = self.segments.through(self.cell_number(column, row));
        segments.map(|it| self.cells_of(it).collect()).collect()
    }

    /// The columns that can be played, from left to right. A finished game has none.
    #[inline]
    pub fn legal_moves(&self) -> impl Iterator<Item = usize> {
        (0..self.rules.width()).filter(|&column| self.can_play(column))
    }

    /// Whether a disc may be dropped into this column.
    #[inline]
    pub fn can_play(&self, column: usize) -> bool {
        self.obstacle(column).is_none()
    }

    /// Drops the next disc into a column.
    ///
    /// # Panics
    /// If [`try_play`](Self::try_play) would refuse it.
    #[inline]
    #[track_caller]
    pub fn play(&mut self, column: usize) {
        if let Err(error) = self.try_play(column) {
            panic!("{error}");
        }
    }

    /// Drops the next disc into a column.
    ///
    /// ```
    /// use perfectplay_connect4::{Connect4, Side};
    ///
    /// let mut board = Connect4::STANDARD.board();
    /// board.try_play(3)?;
    /// assert_eq!(board.cell(3, 0), Some(Side::First));
    /// assert!(board.try_play(7).is_err());
    /// assert_eq!(board.undo(), Some(3));
    /// # Ok::<(), perfectplay_connect4::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the column is off the board or full, or the game is over. The board is then unchanged.
    #[inline]
    pub fn try_play(&mut self, column: usize) -> Result<(), Error> {
        if let Some(cause) = self.obstacle(column) {
            return Err(Error::IllegalMove { column, cause });
        }
        self.history.push(column as u8);
        self.place(column, self.to_move());
        Ok(())
    }

    /// Takes back the last move and returns its column, or `None` if there is none.
    #[inline]
    pub fn undo(&mut self) -> Option<usize> {
        let column = usize::from(self.history.pop()?);
        self.ply -= 1;
        self.heights[column] -= 1;
        self.is_won = false;
        let (cell, side) = (self.next_cell(column), self.to_move());
        self.key.toggle(cell + column, side);
        let counters = &mut self.counters[..];
        for segment in self.segments.through(cell) {
            counters[segment][side as usize] -= 1;
        }
        Some(column)
    }

    /// Adds a disc of either side to a column with room, and leaves the history alone.
    #[inline]
    pub(crate) fn place(&mut self, column: usize, side: Side) {
        let (cell, connect) = (self.next_cell(column), self.rules.connect());
        let counters = &mut self.counters[..];
        for segment in self.segments.through(cell) {
            let discs = &mut counters[segment][side as usize];
            *discs += 1;
            self.is_won |= usize::from(*discs) == connect;
        }
        self.key.toggle(cell + column, side);
        self.heights[column] += 1;
        self.ply += 1;
    }

    #[inline]
    pub(crate) fn obstacle(&self, column: usize) -> Option<Obstacle> {
        let width = self.rules.width();
        if column >= width {
            Some(Obstacle::OffBoard { width })
        } else if self.outcome().is_some() {
            Some(Obstacle::GameOver)
        } else {
            (self.filled(column) == self.rules.height()).then_some(Obstacle::Full)
        }
    }

    pub(crate) fn empty_cells(&self) -> i32 {
        (self.rules.cells() - self.ply()) as i32
    }

    /// The number of discs in a column.
    #[inline]
    pub(crate) fn filled(&self, column: usize) -> usize {
        usize::from(self.heights[column])
    }

    /// The number of the cell where the next disc in this column lands.
    #[inline]
    pub(crate) fn next_cell(&self, column: usize) -> usize {
        self.cell_number(column, self.filled(column))
    }

    #[inline]
    pub(crate) fn segments(&self) -> &Segments {
        &self.segments
    }

    /// Each segment's discs, by side.
    #[inline]
    pub(crate) fn counters(&self) -> &[[u8; 2]] {
        &self.counters
    }

    /// Whether a side would complete a line in the empty cell this far above a column's top disc.
    pub(crate) fn is_threat(&self, side: Side, column: usize, above: usize) -> bool {
        self.filled(column) + above < self.rules.height()
            && (self.segments.through(self.next_cell(column) + above))
                .any(|segment| self.missing(side, segment) == 1)
    }

    /// The cells of a segment that do not hold a side's discs.
    #[inline]
    pub(crate) fn missing(&self, side: Side, segment: usize) -> usize {
        self.rules.connect() - usize::from(self.counters[segment][side as usize])
    }

    /// Whether the player to move can complete a line at once.
    pub(crate) fn has_win_in_one(&self) -> bool {
        self.legal_moves()
            .any(|column| self.is_threat(self.to_move(), column, 0))
    }

    /// The indices of the segments that a side has filled.
    pub(crate) fn complete_segments(&self, side: Side) -> impl Iterator<Item = usize> {
        (0..self.counters.len()).filter(move |&segment| self.missing(side, segment) == 0)
    }

    /// The `(column, row)` of a segment's cells.
    pub(crate) fn cells_of(&self, segment: usize) -> impl Iterator<Item = (usize, usize)> {
        let (cells, height) = (self.segments.list[segment].cells(), self.rules.height());
        cells.map(move |cell| (cell / height, cell % height))
    }

    #[inline]
    fn cell_number(&self, column: usize, row: usize) -> usize {
        column * self.rules.height() + row
    }
}

impl PartialEq for Board {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.rules == other.rules && self.key == other.key
    }
}

impl Eq for Board {}

impl Hash for Board {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}

/// The grid of `X`, `O` and `.`, with the column numbers below it.
impl Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (width, height) = (self.rules.width(), self.rules.height());
        let digits = width.ilog10() as usize + 1;
        let padding = |column| digits + usize::from(column > 0);
        for row in (0..height).rev() {
            for column in 0..width {
                let cell = self.cell(column, row);
                let symbol: &dyn Display = cell.as_ref().map_or(&'.', |side| side);
                write!(f, "{symbol:>0$}", padding(column))?;
            }
            writeln!(f)?;
        }
        (0..width).try_for_each(|column| write!(f, "{:>1$}", column + 1, padding(column)))
    }
}

impl Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = self.move_list().unwrap_or_else(|| self.to_string());
        f.debug_tuple("Board")
            .field(&self.rules)
            .field(&position)
            .finish()
    }
}
