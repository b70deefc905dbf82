//! Grids: one line a row, the top one first.

use std::fmt::{self, Display};

use super::is_blank;
use super::move_order::{self, Order};
use crate::{Board, Connect4, Error, GridFault, Side};

type Row = Vec<Option<Side>>;

impl Connect4 {
    /// Reads a grid such as a [`Board`] prints: `X` for the first player, `O` for the second and
    /// `.` for an empty cell, the top row first.
    ///
    /// Case, spaces, bars, commas, rulers, column numbers and a title line are ignored.
    ///
    /// The board's [history](Board::history) is one order of moves that leads to the grid. The
    /// search for it is bounded, and complete up to the standard size. A larger grid that defeats
    /// it is accepted without a history.
    ///
    /// # Errors
    /// If the grid is malformed, a disc floats, the counts are wrong, play went on after a win, or
    /// the discs cannot have been dropped in turns.
    pub fn parse_grid(self, text: &str) -> Result<Board, Error> {
        let stacked = stack(self, &rows(self, text)?)?;
        match move_order::find(&stacked, &last_moves(&stacked)?) {
            Order::Found(columns) => {
                let mut board = self.board();
                columns
                    .into_iter()
                    .try_for_each(|column| board.try_play(column))?;
                Ok(board)
            }
            Order::Unknown => Ok(stacked),
            Order::Impossible => Err(GridFault::Unreachable.into()),
        }
    }
}

/// The grid, with the column numbers below it.
impl Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (width, height) = (self.rules().width(), self.rules().height());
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

/// Whether some line holds cells and nothing else.
pub(super) fn is_grid(text: &str) -> bool {
    let is_row =
        |line| symbols(line).next().is_some() && symbols(line).all(|it| cell(it).is_some());
    text.split(['\n', '\r'])
        .any(|line| line.trim_matches(is_blank) != "-" && is_row(line))
}

#[expect(
    clippy::option_option,
    reason = "a symbol may be no cell, and a cell may be empty"
)]
fn cell(symbol: char) -> Option<Option<Side>> {
    match symbol {
        'X' | 'x' => Some(Some(Side::First)),
        'O' | 'o' => Some(Some(Side::Second)),
        '.' | '-' | '_' | '·' => Some(None),
        _ => None,
    }
}

fn symbols(line: &str) -> impl Iterator<Item = char> + Clone {
    line.chars()
        .filter(|&symbol| !is_blank(symbol) && !"|,;".contains(symbol))
}

fn row(rules: Connect4, line: usize, text: &str) -> Result<Row, GridFault> {
    let cell = |symbol| cell(symbol).ok_or(GridFault::Symbol { line, symbol });
    let row = symbols(text).map(cell).collect::<Result<Row, _>>()?;
    match (row.len(), rules.width()) {
        (found, width) if found == width => Ok(row),
        (found, width) => Err(GridFault::Width { line, found, width }),
    }
}

fn is_ruler(text: &str) -> bool {
    symbols(text).all(|symbol| "+-=_".contains(symbol))
}

/// Whether a line is blank, the column numbers, or a ruler that cannot be a row.
fn is_decoration(rules: Connect4, text: &str) -> bool {
    let numbers = (1..=rules.width()).flat_map(|number| number.to_string().into_bytes());
    is_ruler(text) && row(rules, 0, text).is_err() || symbols(text).eq(numbers.map(char::from))
}

/// The rows from the top, each with the number of its line.
fn rows(rules: Connect4, text: &str) -> Result<Vec<(usize, Row)>, GridFault> {
    let separator = if text.contains('\n') { '\n' } else { '\r' };
    let lines = (1..).zip(text.split(separator));
    let lines = lines.filter(|(_, text)| !is_decoration(rules, text));
    // If the rows are complete without them, lines of dashes are a floor or a lid.
    let height = rules.height();
    let is_sure_row = |&(line, text): &(_, &str)| !is_ruler(text) && row(rules, line, text).is_ok();
    let is_complete = lines.clone().filter(is_sure_row).count() >= height;
    let lines = lines.filter(|(_, text)| !(is_complete && is_ruler(text)));
    let found = lines.clone().count();
    let mut rows = lines
        .map(|(line, text)| Ok((line, row(rules, line, text)?)))
        .peekable();
    let title = rows.next_if(|first| found == height + 1 && first.is_err());
    let rows = rows.take(height + 1).collect::<Result<Vec<_>, _>>()?;
    if title.is_none() && found != height {
        return Err(GridFault::Height { found, height });
    }
    Ok(rows)
}

/// A board of these discs, without a history.
fn stack(rules: Connect4, rows: &[(usize, Row)]) -> Result<Board, GridFault> {
    let mut board = rules.board();
    let mut discs = [0; 2];
    for (level, &(line, ref row)) in rows.iter().rev().enumerate() {
        for (index, &cell) in row.iter().enumerate() {
            let Some(side) = cell else { continue };
            if board.filled(index) < level {
                let column = index + 1;
                return Err(GridFault::Floating { line, column });
            }
            board.place(index, side);
            discs[side as usize] += 1;
        }
    }
    match discs {
        [first, second] if first == second || first == second + 1 => Ok(board),
        [first, second] => Err(GridFault::Counts { first, second }),
    }
}

/// The columns whose top disc lies in every complete line, as that of the last move must.
fn last_moves(board: &Board) -> Result<Vec<usize>, GridFault> {
    let mover = !board.to_move();
    let lines = board.complete_segments(mover).collect::<Vec<_>>();
    let is_in_every_line = |&column: &usize| {
        let is_in = |&line: &usize| {
            let mut cells = board.segments().list()[line].cells();
            board.filled(column) > 0 && cells.any(|cell| cell + 1 == board.next_cell(column))
        };
        lines.iter().all(is_in)
    };
    let columns = (0..board.rules().width())
        .filter(is_in_every_line)
        .collect::<Vec<_>>();
    if columns.is_empty() || board.complete_segments(!mover).next().is_some() {
        return Err(GridFault::PlayAfterWin);
    }
    Ok(columns)
}
