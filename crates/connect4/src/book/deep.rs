//! Deep books: the exact scores of the plies past an opening book.

use std::borrow::Cow;
use std::io::{self, Read};
use std::sync::Arc;

use perfectplay_support::brief_debug;

use super::format::{self, BookFault, FileKind, Header, Source};
use super::{Book, complete, sparse};
use crate::engine::Geometry;
use crate::layout::discs;
use crate::{Board, Connect4, Error, Score};

pub(super) const KIND: FileKind = FileKind {
    magic: b"PPC4DB",
    name: "deep book",
    version: 2,
};

#[cfg(feature = "deep-book")]
const STANDARD_BOOK: &[u8] = include_bytes!("../../books/7x6-deep.book");
#[cfg(not(feature = "deep-book"))]
const STANDARD_BOOK: &[u8] = &[];

/// The exact score of every position for a few plies past a [`Book`], at under five
/// bits each. Clones are cheap. A file of format 1 has only the costliest positions.
///
/// [`DeepBookBuilder`](crate::DeepBookBuilder) makes one. An app that has to start small can turn
/// off the `deep-book` feature, fetch the crate's `books/7x6-deep.book` later, and add it then:
///
/// ```
/// use perfectplay_connect4::{Connect4, DeepBook, Solver};
///
/// let solver = Solver::new(Connect4::STANDARD)?.without_deep_book();
/// let fetched = std::fs::read("books/7x6-deep.book")?;
/// let solver = solver.with_deep_book(DeepBook::from_bytes(fetched)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct DeepBook {
    pub(super) header: Header,
    pub(super) geometry: Geometry<u128>,
    positions: usize,
    bytes: Arc<Cow<'static, [u8]>>,
    /// What a file of format 1 holds.
    sparse: Option<Book>,
}

brief_debug!(DeepBook: rules(), depth(), positions);

impl DeepBook {
    /// The format version that this release writes. It reads every version up to this one.
    pub const FORMAT_VERSION: u8 = KIND.version;

    /// The deep book that comes with the crate for these rules, if there is one. With the
    /// `deep-book` feature the standard board has one, for plies 9 to 12.
    pub fn shipped(rules: Connect4) -> Option<Self> {
        // A test checks these bytes, so that no program has to read them all.
        let mut file = STANDARD_BOOK;
        let source = Source::open(&mut file, KIND).ok()?;
        let book = Self::new(source.header, source.entries as usize, STANDARD_BOOK.into());
        (book.rules() == rules).then_some(book)
    }

    /// Opens what [`as_bytes`](Self::as_bytes) gave.
    ///
    /// # Errors
    /// If the bytes are truncated, corrupt, of a later format or not a deep book.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Self, Error> {
        Self::from_reader(&bytes.into()[..], None).map_err(format::cause)
    }

    /// As [`Book::from_reader`].
    ///
    /// # Errors
    /// The reader's, or one that holds the [`Error`] for which the file was refused.
    pub fn from_reader(mut file: impl Read, rules: Option<Connect4>) -> io::Result<Self> {
        let mut source = Source::open(&mut file, KIND)?;
        source.check_rules(rules)?;
        let (header, positions) = (source.header, source.entries as usize);
        let is_sparse = source.version == 1;
        let [least, most] = if is_sparse {
            sparse::lengths(header, source.entries)
        } else {
            [complete::ribbon_bytes(&mut source)?; 2]
        };
        let mut book = Self::new(header, positions, source.finish(least, most)?.into());
        if is_sparse {
            let unpacked = sparse::unpack(header, positions, &book.bytes);
            book.sparse = Some(unpacked.ok_or(BookFault::Contents)?);
        } else if !book.is_sound() {
            return Err(BookFault::Contents.into());
        }
        Ok(book)
    }

    pub(super) fn new(header: Header, positions: usize, bytes: Cow<'static, [u8]>) -> Self {
        Self {
            header,
            geometry: Geometry::new(header.rules),
            positions,
            bytes: Arc::new(bytes),
            sparse: None,
        }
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

    /// How many scores it stores. Those of the other positions follow from these.
    pub fn positions(&self) -> usize {
        self.positions
    }

    /// The score for the player to move. It is `None` for another board or ply, a finished game, or
    /// discs that no game leads to.
    pub fn score(&self, board: &Board) -> Option<Score> {
        let may_hold = board.rules() == self.rules()
            && board.ply() <= self.depth()
            && board.outcome().is_none();
        may_hold.then(|| self.lookup(discs(board), board.ply(), board.has_history()))?
    }

    /// The game must not be over. If it `was_played` from the empty board, that saves a test.
    #[inline]
    pub(super) fn lookup(&self, discs: [u128; 2], ply: usize, was_played: bool) -> Option<Score> {
        match &self.sparse {
            Some(book) => book.lookup(discs),
            None => self.lookup_without_keys(discs, ply, was_played),
        }
    }
}
