//! Opening books: the exact score of every position up to some ply.

mod books;
pub(crate) mod code;
mod complete;
mod deep;
pub(crate) mod format;
mod prefix_code;
mod ribbon;
mod sparse;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::cmp::Ordering;
use std::io::{self, Read};
use std::sync::Arc;

use perfectplay_core::Outcome;
use perfectplay_support::brief_debug;

pub(crate) use self::books::Books;
use self::code::Code;
pub use self::deep::DeepBook;
pub use self::format::BookFault;
use self::format::{FileKind, Header, Source};
use crate::layout::discs;
use crate::{Board, Connect4, Error, Score, Side};

const KIND: FileKind = FileKind {
    magic: b"PPC4BK",
    name: "opening book",
    version: 1,
};

#[cfg(feature = "book")]
const STANDARD_BOOK: &[u8] = include_bytes!("../../books/7x6.book");
#[cfg(not(feature = "book"))]
const STANDARD_BOOK: &[u8] = &[];

/// The exact score of every position up to a depth, with mirror images merged. Clones are cheap.
///
/// [`BookBuilder`](crate::BookBuilder) makes one, and [`Solver::with_book`](crate::Solver::with_book) uses it.
#[derive(Clone, PartialEq, Eq)]
pub struct Book {
    header: Header,
    bytes: Arc<Cow<'static, [u8]>>,
}

brief_debug!(Book: rules(), depth());

impl Book {
    /// The format version that this release writes. It reads every version up to this one.
    pub const FORMAT_VERSION: u8 = KIND.version;

    /// The book that comes with the crate for these rules, if there is one. With the `book` feature
    /// the standard board has one, to 8 plies.
    pub fn shipped(rules: Connect4) -> Option<Self> {
        // A test checks these bytes, so that no program has to read them all.
        let header = Source::open(&mut { STANDARD_BOOK }, KIND).ok()?.header;
        let bytes = Arc::new(STANDARD_BOOK.into());
        (header.rules == rules).then_some(Self { header, bytes })
    }

    /// Opens what [`as_bytes`](Self::as_bytes) gave.
    ///
    /// # Errors
    /// If the bytes are truncated, corrupt, of a later format or not a book.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Self, Error> {
        Self::from_reader(&bytes.into()[..], None).map_err(format::cause)
    }

    /// Reads a book. A file of another kind, or for other `rules` if they are given, is refused
    /// from its header, however long it is.
    ///
    /// # Errors
    /// The reader's, or one that holds the [`Error`] for which the file was refused.
    pub fn from_reader(mut file: impl Read, rules: Option<Connect4>) -> io::Result<Self> {
        let source = Source::open(&mut file, KIND)?;
        source.check_rules(rules)?;
        let header = source.header;
        let length = u64::from(source.entries) * header.entry_bytes() as u64;
        let bytes = Arc::new(source.finish(length, length)?.into());
        let book = Self { header, bytes };
        Ok(book.checked().ok_or(BookFault::Contents)?)
    }

    /// From entries in ascending order of code.
    pub(crate) fn new(header: Header, entries: &[(Code, Score)]) -> Self {
        let mut bytes = header.write(KIND, entries.len());
        for &entry in entries {
            header.write_entry(&mut bytes, entry);
        }
        let bytes = Arc::new(format::sealed(bytes).into());
        Self { header, bytes }
    }

    /// The book, if its entries are in order and make sense.
    fn checked(self) -> Option<Self> {
        let is_sound = self.entries().is_sorted_by(|a, b| a.0 < b.0)
            && self.entries().all(|entry| self.header.is_possible(entry));
        is_sound.then_some(self)
    }

    /// The book as a file.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The rules that the book is for.
    pub fn rules(&self) -> Connect4 {
        self.header.rules
    }

    /// The last ply that it covers.
    #[inline]
    pub fn depth(&self) -> usize {
        self.header.depth
    }

    /// The score for the player to move, or `None` for a deeper position or another board.
    pub fn score(&self, board: &Board) -> Option<Score> {
        if board.rules() != self.rules() || board.ply() > self.depth() {
            return None;
        }
        self.lookup(discs(board))
    }

    /// How many distinct positions at `ply` have this outcome for the first player. Mirror images
    /// count as two, and finished games are included.
    pub fn count(&self, ply: usize, outcome: Outcome) -> u64 {
        let first_moves = Side::after(ply) == Side::First;
        let for_mover = if first_moves { outcome } else { -outcome };
        self.entries()
            .filter(|(code, score)| score.outcome() == for_mover && code.ply() == ply)
            .map(|(code, _)| 1 + u64::from(!code.is_symmetric(self.rules())))
            .sum()
    }

    fn entries(&self) -> impl Iterator<Item = (Code, Score)> {
        let entries = format::body(&self.bytes).chunks_exact(self.header.entry_bytes());
        entries.map(format::read_entry)
    }

    /// A binary search of its own, since an entry's size is known only at run time.
    fn lookup(&self, discs: [u128; 2]) -> Option<Score> {
        let (body, size) = (format::body(&self.bytes), self.header.entry_bytes());
        let (wanted, mut low, mut high) = (Code::new(discs, self.rules()), 0, body.len() / size);
        while low < high {
            let middle = low.midpoint(high);
            let (code, score) = format::read_entry(&body[middle * size..][..size]);
            match code.cmp(&wanted) {
                Ordering::Less => low = middle + 1,
                Ordering::Equal => return Some(score),
                Ordering::Greater => high = middle,
            }
        }
        None
    }
}
