//! What the network is told of a position, in terms that hold on any board.
//!
//! The rest of a game depends only on the empty cells and on which sets of them would complete a
//! line. So the network sees the *gaps*: the empty cells of each segment that someone can still
//! complete. No gap is known by its row or column, only by its *offset* above its column's playable
//! cell, and by whether its row is one that zugzwang tends to give the mover.
//!
//! ```text
//!   . . . b     X's rising diagonal lacks a and b, at offsets 0 and 2. Each of their columns
//!   . . a .     gets an input: "X lacks two cells, whose offsets add up to 2 and of which one is
//!   . X O .     in the mover's rows, and this one is at offset 0" (or 2).
//!   X O X O
//! ```
//!
//! Each input is the number of a row of weights.

use crate::engine::bits::Word;
use crate::engine::geometry::Geometry;
use crate::engine::position::Node;

/// A segment with more gaps than this is not seen.
const MAX_GAPS: usize = 5;
/// The offsets that are told apart, and the same for the total of a segment's offsets.
const OFFSETS: usize = 5;
const TOTALS: usize = 6;
/// A gap adds at most this to that total.
const MAX_COUNTED_OFFSET: usize = 3;

/// The mover, the opponent or both can complete a segment.
const OWNERS: usize = 3;
const BOTH: usize = 2;
/// A segment's owner and number of gaps, with how many of those lie in the mover's rows.
const GROUPS: usize = 2 * (2 + 3 + 4 + 5) + 6;
/// Its group and its total offset. One more kind stands for a segment that is not seen.
const SEGMENT_KINDS: usize = GROUPS * TOTALS + 1;
/// A cell's offset and kind of row. One more kind stands for a disc.
const CELL_KINDS: usize = 2 * OFFSETS + 1;

const VACANCIES: usize = 10;
const RUNS: usize = 2 * MAX_GAPS;
const MARGINS: usize = 10;
// Training sees up to 40 plies and ten columns, and a row for more would never be learnt.
const HORIZONS: usize = 20;
const REPLIES: usize = 11;

// A role's rows, in order. A gap takes one row of each of the first two sorts.
const OFFSET_ROWS: usize = GROUPS * 2 * OFFSETS;
pub(super) const RUN_ROWS: usize = OFFSET_ROWS + (2 * (MAX_GAPS - 1) + 1) * TOTALS * OFFSETS;
const MARGIN_ROWS: usize = RUN_ROWS + VACANCIES * RUNS;
const HORIZON_ROWS: usize = MARGIN_ROWS + MARGINS;
const REPLY_ROWS: usize = HORIZON_ROWS + HORIZONS;
/// The rows of weights that the network has for each role.
pub const ROWS: usize = REPLY_ROWS + REPLIES;

/// The rows for the target's distance from a draw and for the plies that bear on the answer.
/// Every column gets both.
#[inline(always)]
pub(in crate::engine) fn target_rows<W: Word>(node: &Node<W>, target: i32) -> [usize; 2] {
    let margin = (2 * target - 1).unsigned_abs() as usize / 2;
    let horizon = node.horizon(target).max(0) as usize / 2;
    [
        MARGIN_ROWS + margin.min(MARGINS - 1),
        HORIZON_ROWS + horizon.min(HORIZONS - 1),
    ]
}

/// The row for a number of moves that do not lose at once.
#[inline(always)]
pub fn reply_row(safe_moves: usize) -> usize {
    REPLY_ROWS + safe_moves.min(REPLIES - 1)
}

/// Each group's owner and gaps, and how many of those lie in the mover's rows.
fn groups() -> impl Iterator<Item = (usize, usize, usize)> {
    let owned = (0..2).flat_map(|owner| (1..MAX_GAPS).map(move |gaps| (owner, gaps)));
    let sizes = owned.chain([(BOTH, MAX_GAPS)]);
    sizes.flat_map(|(owner, gaps)| (0..=gaps).map(move |own_rows| (owner, gaps, own_rows)))
}

/// For each kind of segment and of cell in turn, the two rows that such a gap adds to its column.
pub fn gap_rows() -> impl Iterator<Item = Option<[usize; 2]>> {
    let seen = groups().enumerate().flat_map(|(group, (owner, gaps, _))| {
        let size = owner * (MAX_GAPS - 1) + (gaps - 1) % (MAX_GAPS - 1);
        (0..TOTALS).flat_map(move |total| {
            let rows = (0..2 * OFFSETS).map(move |cell| {
                let by_offsets = OFFSET_ROWS + (size * TOTALS + total) * OFFSETS + cell / 2;
                Some([group * 2 * OFFSETS + cell, by_offsets])
            });
            rows.chain([None])
        })
    });
    seen.chain([None; CELL_KINDS])
}

/// A cell's share of its segments' codes, and its kind.
///
/// A segment's code is the sum of its cells' shares. Its digits, from the lowest, are the total
/// offset, the gaps in the mover's rows, and the gaps.
#[derive(Clone, Copy, Debug)]
struct Cell {
    code: u16,
    kind: u16,
}

const OWN_ROW_CODE: usize = MAX_COUNTED_OFFSET * MAX_GAPS + 1;
const GAP_CODE: usize = OWN_ROW_CODE * (MAX_GAPS + 1);
const CODES: usize = GAP_CODE * (MAX_GAPS + 1);
const DISC: Cell = Cell {
    code: 0,
    kind: 2 * OFFSETS as u16,
};
/// The cells of a column that are written at once.
const STRIP: usize = 8;

/// Finds a position's inputs.
#[derive(Clone, Debug)]
pub(in crate::engine) struct Scanner {
    /// The kind of segment for each owner and code.
    kinds: [[u8; CODES + 1]; OWNERS],
    /// A column's lowest empty cells, then its higher ones, if its playable cell is in the
    /// opponent's rows and if it is in the mover's.
    strips: [[[Cell; STRIP]; 2]; 2],
    columns: [u8; 128],
    /// The position at hand, by bit.
    cells: [Cell; 256],
}

impl Scanner {
    pub fn new(height: usize, connect: usize) -> Self {
        let mut kinds = [[SEGMENT_KINDS as u8 - 1; CODES + 1]; OWNERS];
        for (group, (owner, gaps, own_rows)) in groups().enumerate() {
            // An empty segment has as many gaps as a line is long.
            let gaps = if owner == BOTH { connect } else { gaps };
            for total in (0..OWN_ROW_CODE).filter(|_| own_rows <= gaps && gaps <= MAX_GAPS) {
                kinds[owner][gaps * GAP_CODE + own_rows * OWN_ROW_CODE + total] =
                    (group * TOTALS + total.min(TOTALS - 1)) as u8;
            }
        }
        let cell = |offset: usize, own_row: usize| Cell {
            code: (GAP_CODE + own_row * OWN_ROW_CODE + offset.min(MAX_COUNTED_OFFSET)) as u16,
            kind: (2 * offset.min(OFFSETS - 1) + own_row) as u16,
        };
        let strip = |first: usize, own_row: usize| {
            std::array::from_fn(|place| cell(first + place, (own_row + place) % 2))
        };
        Self {
            kinds,
            strips: [0, 1].map(|own_row| [strip(0, own_row), strip(STRIP, own_row)]),
            columns: std::array::from_fn(|bit| (bit / (height + 1)) as u8),
            cells: [DISC; 256],
        }
    }

    /// Takes in a position, and gives `visit` each column with the row for its empty cells and the
    /// run of discs on top of it.
    #[inline(always)]
    pub fn columns<W: Word>(
        &mut self,
        node: &Node<W>,
        geometry: Geometry<W>,
        mut visit: impl FnMut(usize, usize),
    ) {
        let (rules, position) = (geometry.rules, node.position);
        let mut tops = position.taken().plus(geometry.bottom);
        self.cells[..8 * size_of::<W>()].fill(DISC);
        for column in 0..rules.width() {
            let (bottom, top) = (column * (rules.height() + 1), tops.pop().index());
            let vacancies = bottom + rules.height() - top;
            // Side 1 has the top row, and every second one below it.
            let [lowest, higher] = &self.strips[(vacancies + node.side() + 1) % 2];
            self.cells[top..][..STRIP].copy_from_slice(lowest);
            for offset in (STRIP..vacancies).step_by(STRIP) {
                self.cells[top + offset..][..STRIP].copy_from_slice(higher);
            }
            // The last strip may have spilled into the next column.
            self.cells[top + vacancies..][..STRIP].fill(DISC);

            // Just below `top`, with the spare bit of the column before to end the run.
            let run = |discs: W| {
                (!(discs << ((8 * size_of::<W>() - 1 - top) as u32) << 1)).leading_zeros()
            };
            let (movers, opponents) = (run(position.mover), run(position.opponent));
            let lacks = rules.connect() - (movers + opponents) as usize;
            let is_open = lacks <= vacancies && lacks < MAX_GAPS.min(rules.connect());
            let run = usize::from(is_open) * (usize::from(opponents > 0) * MAX_GAPS + lacks);
            // Past the last two values only the parity is kept.
            let vacancies = vacancies.min(VACANCIES - 2 + vacancies % 2);
            visit(column, RUN_ROWS + vacancies * RUNS + run);
        }
    }

    /// After [`columns`](Self::columns), gives `visit` each cell of each horizontal or diagonal
    /// segment that can still be completed: its column, and its place in [`gap_rows`].
    #[inline(always)]
    pub fn gaps<W: Word>(
        &self,
        node: &Node<W>,
        geometry: Geometry<W>,
        mut visit: impl FnMut(usize, usize),
    ) {
        let (connect, position) = (geometry.rules.connect(), node.position);
        for step in geometry.flat_steps() {
            let movers = geometry.line_starts(geometry.cells & !position.opponent, step);
            let opponents = geometry.line_starts(geometry.cells & !position.mover, step);
            let mut starts = movers | opponents;
            while starts.any() {
                let first = starts.pop();
                let start = first.index() % 128;
                // 0 for the mover, 1 for the opponent, and 2 for both.
                let owner =
                    usize::from((first & opponents).any()) << u8::from((first & movers).any());
                let cell = |place: usize| self.cells[(start + place * step as usize) % 256];
                let share = |place| usize::from(cell(place).code);
                let code: usize = (0..connect).map(share).sum();
                let kind = usize::from(self.kinds[owner][code.min(CODES)]);
                let column = usize::from(self.columns[start]);
                for place in 0..connect {
                    let gap = kind * CELL_KINDS + usize::from(cell(place).kind);
                    visit(column + place, gap);
                }
            }
        }
    }
}
