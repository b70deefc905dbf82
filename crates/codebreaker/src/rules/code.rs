//! A secret or a guess.

use std::fmt::{self, Debug, Display};

use crate::Error;

/// The most symbols in a code.
pub const MAX_LENGTH: usize = 10;

/// A code as indices into its alphabet, padded with zeros, so that it sorts as the game does.
pub(crate) type Digits = [u8; MAX_LENGTH];

/// A secret or a guess. [`Game::parse_code`](crate::Game::parse_code) makes one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Code {
    symbols: [char; MAX_LENGTH],
    length: u8,
}

impl Code {
    pub(super) fn new(length: usize, symbol_at: impl Fn(usize) -> char) -> Self {
        Self {
            symbols: std::array::from_fn(|at| if at < length { symbol_at(at) } else { '\0' }),
            length: length as u8,
        }
    }

    /// The symbols from left to right.
    pub fn symbols(&self) -> &[char] {
        &self.symbols[..usize::from(self.length)]
    }
}

impl Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_iter(self.symbols()))
    }
}

impl Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Code({self})")
    }
}

pub(super) fn check_length(length: usize) -> Result<(), Error> {
    if length == 0 {
        return Err(Error::EmptyGame("the length is 0"));
    }
    Error::check_limit("length of a code", length, MAX_LENGTH as u64)
}
