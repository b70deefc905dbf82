//! Saving a long search, so that another process can carry it on.
//!
//! The file lists the table's entries with their whole keys, so a table of any size can take them.

use std::io::{self, Read, Write};
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex};

use perfectplay_support::{brief_debug, lock};

use crate::book::format::{self, FileKind, Header, Source};
use crate::engine::{Bounds, Engine, Record};
use crate::layout::{bits, discs};
use crate::score::win_leaving;
use crate::{Board, BookFault, Connect4, Error, Score, Solver};

const KIND: FileKind = FileKind {
    magic: b"PPC4SC",
    name: "search checkpoint",
    version: 1,
};
/// Each block of this many entries has a checksum. The last block is the one with fewer.
const BLOCK_ENTRIES: usize = 1 << 15;

/// A handle on what a [`Solver`] has proved of one position: its bounds, and the whole table.
///
/// It can be saved at any moment, also by another thread while the search goes on.
///
/// ```
/// use perfectplay_connect4::{Budget, Connect4, Solver};
///
/// let board = Connect4::new(6, 4, 4)?.board();
/// let mut solver = Solver::new(board.rules())?;
/// let checkpoint = solver.checkpoint(&board)?;
/// assert!(solver.score(&board, &Budget::new().with_nodes(5000)).is_err());
/// let mut file = Vec::new();
/// checkpoint.write_to(&mut file)?;
///
/// let mut later = Solver::new(board.rules())?;
/// later.resume(&board, &file[..])?;
/// assert_eq!(later.score(&board, &Budget::new())?.get(), -1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Checkpoint(Arc<Followed>);

brief_debug!(Checkpoint: bounds());

struct Followed {
    board: Board,
    engine: Arc<dyn Engine>,
    bounds: Mutex<Bounds>,
}

impl Solver {
    /// Starts to keep what this solver and its later clones prove of `board`, in any call.
    ///
    /// # Errors
    /// If the board or a book is of another size, or the table cannot be allocated.
    pub fn checkpoint(&mut self, board: &Board) -> Result<Checkpoint, Error> {
        self.check(board)?;
        let most = win_leaving(board.empty_cells());
        let checkpoint = Checkpoint(Arc::new(Followed {
            board: board.clone(),
            engine: self.engine()?,
            bounds: Mutex::new(Bounds::new(-most, most)),
        }));
        Ok(self.checkpoint.insert(checkpoint).clone())
    }

    /// Does what [`checkpoint`](Self::checkpoint) does, on a new table that starts with what
    /// [`Checkpoint::write_to`] wrote. The table's size and the threads may differ from then.
    ///
    /// # Errors
    /// The reader's, or one that holds the [`Error`] for which the file was refused: it is damaged,
    /// of a later format, or for another board or position. Nothing of it is kept then.
    pub fn resume(&mut self, board: &Board, mut file: impl Read) -> io::Result<Checkpoint> {
        let mut source = Source::open(&mut file, KIND)?;
        let bounds = read_bounds(&mut source, board)?;
        // The old table goes first, so that the two are not in memory together.
        (self.engine, self.checkpoint) = Default::default();
        let mut resumed = self.clone().with_table_bytes(self.table_bytes);
        let checkpoint = resumed.checkpoint(board).map_err(io::Error::other)?;
        read_table(&mut source, &*checkpoint.0.engine)?;
        checkpoint.tighten(board, bounds);
        *self = resumed;
        Ok(checkpoint)
    }
}

impl Checkpoint {
    /// The format version that this release writes. It reads every version up to this one.
    pub const FORMAT_VERSION: u8 = KIND.version;

    /// What is proved of the position's score.
    pub fn bounds(&self) -> RangeInclusive<Score> {
        super::scores(*lock(&self.0.bounds))
    }

    /// Writes the bounds and the table, a block at a time. To have a file whole or not at all,
    /// write another one and rename it.
    ///
    /// # Errors
    /// The writer's.
    pub fn write_to(&self, mut file: impl Write) -> io::Result<()> {
        let (board, Bounds { lower, upper }) = (&self.0.board, *lock(&self.0.bounds));
        let rules = board.rules();
        let mut start = Header { rules, depth: 0 }.write(KIND, 0);
        start.extend(disc_bytes(board));
        start.extend([lower as u8, upper as u8]);
        file.write_all(&format::sealed(start))?;

        let key_bytes = key_bytes(rules);
        let mut write_block = |entries: &[u8]| {
            let length = (entries.len() as u32).to_le_bytes();
            file.write_all(&format::sealed([&length, entries].concat()))
        };
        let mut block = Vec::new();
        self.0.engine.export(&mut |key, record| {
            block.extend(&key.to_le_bytes()[..key_bytes]);
            block.extend(record.to_bytes());
            if block.len() == BLOCK_ENTRIES * (key_bytes + Record::BYTES) {
                write_block(&block)?;
                block.clear();
            }
            Ok(())
        })?;
        write_block(&block)?;
        file.flush()
    }

    /// If `board` is its position, adds to what is known of that and returns all of it.
    #[inline(never)]
    pub(super) fn tighten(&self, board: &Board, bounds: Bounds) -> Bounds {
        if self.0.board != *board {
            return bounds;
        }
        let mut known = lock(&self.0.bounds);
        *known = known.intersect(bounds);
        *known
    }
}

fn disc_bytes(board: &Board) -> Vec<u8> {
    discs(board).map(u128::to_le_bytes).concat()
}

fn key_bytes(rules: Connect4) -> usize {
    bits(rules).div_ceil(8)
}

/// Checks that the file is for `board`, and returns its bounds.
fn read_bounds(source: &mut Source, board: &Board) -> io::Result<Bounds> {
    let discs = disc_bytes(board);
    let start = source.take_sealed(discs.len() + 2)?;
    source.check_rules(Some(board.rules()))?;
    if !start.starts_with(&discs) {
        return Err(BookFault::OtherPosition.into());
    }
    let [lower, upper] = [0, 1].map(|at| start[discs.len() + at].cast_signed().into());
    let bounds = (lower <= upper).then_some(Bounds { lower, upper });
    Ok(bounds.ok_or(BookFault::Contents)?)
}

fn read_table(source: &mut Source, engine: &dyn Engine) -> io::Result<()> {
    let entry_bytes = key_bytes(source.header.rules) + Record::BYTES;
    loop {
        let length = format::number(source.take(size_of::<u32>() as u64)?) as usize;
        if length > BLOCK_ENTRIES * entry_bytes || !length.is_multiple_of(entry_bytes) {
            return Err(BookFault::Contents.into());
        }
        for entry in source.take_sealed(length)?.chunks_exact(entry_bytes) {
            let (key, &record) = entry.split_last_chunk().ok_or(BookFault::Contents)?;
            let record = Record::from_bytes(record).ok_or(BookFault::Contents)?;
            engine.import(format::number(key), record);
        }
        if length < BLOCK_ENTRIES * entry_bytes {
            return Ok(());
        }
    }
}
