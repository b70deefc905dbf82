//! What the files of books and checkpoints share: the header, entries, checksums and a reader.
//!
//! docs/internals/connect4-solver.md describes them.

use std::io::{self, Read};

use perfectplay_core::Exhausted;
use perfectplay_support::error_enum;

use super::code::Code;
use crate::score::win_leaving;
use crate::{Connect4, Error, Score, layout};

/// How a file starts, what it is called, and the version that is written.
#[derive(Clone, Copy)]
pub(crate) struct FileKind {
    pub magic: &'static [u8; 6],
    pub name: &'static str,
    pub version: u8,
}

/// The magic, the version, width, height, line length, depth and the number of entries.
pub(super) const HEADER_BYTES: usize = 15;
pub(crate) const CHECKSUM_BYTES: usize = 4;

error_enum! {
    /// Why a book or a checkpoint was refused.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum BookFault {
        /// The file starts like neither.
        WrongKind {
            /// What it should have been.
            expected: &'static str,
        } => "the file is not a Connect 4 {expected}",
        /// The file is from a later release.
        Version(version: u8) =>
            "the file has format version {version}, which this release does not read",
        /// The file ends too soon.
        Truncated {
            /// The bytes that it should have at least.
            expected: u64,
            /// The bytes that it has.
            found: u64,
        } => "the file is truncated: it has {found} bytes, not {expected}",
        /// The contents do not match their checksum.
        Checksum => "the file is corrupt: its checksum does not match",
        /// The contents make no sense, whatever the checksum says.
        Contents => "the file is corrupt: it holds impossible values",
        /// A checkpoint is from a build to another depth.
        Depth {
            /// The depth of this build.
            expected: usize,
            /// The depth in the file.
            found: usize,
        } => "the checkpoint is for depth {found}, not {expected}",
        /// A search's checkpoint is of another position.
        OtherPosition => "the checkpoint is for a board with other discs",
    }
}

/// An error of kind `InvalidData` that holds an [`Error::Book`].
impl From<BookFault> for io::Error {
    fn from(fault: BookFault) -> Self {
        refusal(fault.into())
    }
}

/// A file's fault, where a reader could fail too.
fn refusal(cause: Error) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause)
}

/// Why bytes in memory were refused. Reading those can fail only for want of room.
pub(crate) fn cause(refusal: io::Error) -> Error {
    refusal.downcast().unwrap_or(Exhausted::SystemMemory.into())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    pub rules: Connect4,
    pub depth: usize,
}

impl Header {
    pub fn new(rules: Connect4, depth: usize) -> Result<Self, Error> {
        layout::check_fits(rules)?;
        let deepest = rules.cells().min((u128::BITS as usize - rules.width()) / 2);
        Error::check_range("book depth", depth, 0..=deepest)?;
        Ok(Self { rules, depth })
    }

    pub fn write(self, kind: FileKind, entries: usize) -> Vec<u8> {
        let Self { rules, depth } = self;
        let sizes = [rules.width(), rules.height(), rules.connect(), depth].map(|size| size as u8);
        let entries = (entries as u32).to_le_bytes();
        [&kind.magic[..], &[kind.version], &sizes, &entries].concat()
    }

    pub fn entry_bytes(self) -> usize {
        Code::bits(self.rules, self.depth).div_ceil(8) + 1
    }

    pub fn write_entry(self, bytes: &mut Vec<u8>, (code, score): (Code, Score)) {
        bytes.extend(&code.0.to_le_bytes()[..self.entry_bytes() - 1]);
        bytes.push(score.get() as u8);
    }

    pub fn is_possible(self, (code, score): (Code, Score)) -> bool {
        let ply = code.ply();
        ply <= self.depth && score.get().abs() <= self.greatest_score(ply)
    }

    pub fn greatest_score(self, ply: usize) -> i32 {
        win_leaving(self.rules.cells() as i32 - ply as i32)
    }
}

pub(crate) fn read_entry(entry: &[u8]) -> (Code, Score) {
    let (code, score) = entry.split_at(entry.len() - 1);
    (Code(number(code)), Score(score[0].cast_signed().into()))
}

/// A little-endian number of any length.
pub(crate) fn number(bytes: &[u8]) -> u128 {
    let append = |number, &byte| number << 8 | u128::from(byte);
    bytes.iter().rfold(0, append)
}

pub(crate) fn sealed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

pub(crate) fn unsealed(bytes: &[u8]) -> Result<&[u8], BookFault> {
    match bytes.split_last_chunk() {
        Some((body, &checksum)) if crc32fast::hash(body).to_le_bytes() == checksum => Ok(body),
        _ => Err(BookFault::Checksum),
    }
}

/// What lies between a book's header and its checksum.
#[inline]
pub(super) fn body(file: &[u8]) -> &[u8] {
    &file[HEADER_BYTES..file.len() - CHECKSUM_BYTES]
}

/// A file that is being read: no further than its own fields allow, so that a wrong one is refused
/// at once however long it is.
pub(crate) struct Source<'a> {
    pub header: Header,
    pub version: u8,
    pub entries: u32,
    file: &'a mut dyn Read,
    offset: u64,
    /// What the next checksum has to cover so far.
    unchecked: Vec<u8>,
}

impl<'a> Source<'a> {
    /// Reads the header.
    pub fn open(file: &'a mut dyn Read, kind: FileKind) -> io::Result<Self> {
        let (mut start, expected) = (Vec::new(), HEADER_BYTES as u64);
        let found = file.take(expected).read_to_end(&mut start)? as u64;
        // First, so that a short file of another kind is not called truncated.
        if !start.starts_with(kind.magic) && !kind.magic.starts_with(&start) {
            let expected = kind.name;
            return Err(BookFault::WrongKind { expected }.into());
        } else if found < expected {
            return Err(BookFault::Truncated { expected, found }.into());
        }
        let version = start[6];
        if !(1..=kind.version).contains(&version) {
            return Err(BookFault::Version(version).into());
        }
        let [width, height, connect, depth] = [7, 8, 9, 10].map(|at| usize::from(start[at]));
        let header = Connect4::new(width, height, connect).and_then(|it| Header::new(it, depth));
        Ok(Self {
            header: header.or(Err(BookFault::Contents))?,
            version,
            entries: number(&start[11..]) as u32,
            file,
            offset: found,
            unchecked: start,
        })
    }

    /// Refuses a file for other rules, if any are given.
    pub fn check_rules(&self, rules: Option<Connect4>) -> io::Result<()> {
        let found = self.header.rules;
        Error::check_board(rules.unwrap_or(found), found).map_err(refusal)
    }

    /// The next bytes, which a later checksum covers.
    pub fn take(&mut self, count: u64) -> io::Result<&[u8]> {
        let (start, expected) = (self.unchecked.len(), self.offset + count);
        self.offset += self.file.take(count).read_to_end(&mut self.unchecked)? as u64;
        match self.offset {
            found if found < expected => Err(BookFault::Truncated { expected, found }.into()),
            _ => Ok(&self.unchecked[start..]),
        }
    }

    /// The next bytes, once the checksum that follows them has been checked.
    pub fn take_sealed(&mut self, count: usize) -> io::Result<Vec<u8>> {
        let bytes = self.take((count + CHECKSUM_BYTES) as u64)?[..count].to_vec();
        unsealed(&std::mem::take(&mut self.unchecked))?;
        Ok(bytes)
    }

    /// The whole of a file that ends with its only checksum, from `least` to `most` bytes on.
    pub fn finish(mut self, least: u64, most: u64) -> io::Result<Vec<u8>> {
        self.take(least + CHECKSUM_BYTES as u64)?;
        let (mut bytes, room) = (self.unchecked, most - least);
        let rest = self.file.take(room + 1).read_to_end(&mut bytes)? as u64;
        unsealed(&bytes)?;
        bytes.shrink_to_fit();
        Ok((rest <= room).then_some(bytes).ok_or(BookFault::Contents)?)
    }
}
