//! An illegal move, and the rule that it breaks.

use std::error::Error;
use std::fmt::{self, Display};

use crate::{Move, Naming};

/// Why a move is illegal. Of several reasons, the first one here is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// It names a peg that is not there.
    NoSuchPeg,
    /// It goes from a peg to the same peg.
    SamePeg,
    /// The graph of the pegs does not have it.
    NotAllowed,
    /// There is no disc to take.
    EmptyPeg,
    /// It puts a disc on a smaller one.
    LargerOnSmaller,
    /// Its list says that it takes another disc than it does. Both are in the list's numbering.
    WrongDisc {
        /// The disc that the list names.
        named: u32,
        /// The disc on top of the peg.
        top: u32,
    },
}

/// An illegal move. It prints with the pegs named as its list named them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Violation {
    rejected: Move,
    reason: Reason,
    last_peg: u8,
    number: Option<u64>,
    naming: Naming,
}

impl Violation {
    pub(crate) fn new(rejected: Move, reason: Reason, pegs: usize) -> Self {
        Self {
            rejected,
            reason,
            last_peg: pegs as u8 - 1,
            number: None,
            naming: Naming::default(),
        }
    }

    pub(crate) fn in_list(self, number: u64, naming: Naming) -> Self {
        Self {
            number: Some(number),
            naming,
            ..self
        }
    }

    /// The same violation, to be printed with these names for the pegs.
    #[must_use]
    pub fn with_naming(self, naming: Naming) -> Self {
        Self { naming, ..self }
    }

    /// The move that was rejected.
    pub fn rejected(&self) -> Move {
        self.rejected
    }

    /// The rule that it breaks.
    pub fn reason(&self) -> Reason {
        self.reason
    }

    /// Its place in a list, from 1, if it came from one.
    pub fn number(&self) -> Option<u64> {
        self.number
    }
}

impl Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |peg| self.naming.name(peg);
        let (from, to) = (name(self.rejected.from()), name(self.rejected.to()));
        match self.number {
            Some(number) => write!(f, "move {number}, from {from} to {to}, is illegal: ")?,
            None => write!(f, "the move from {from} to {to} is illegal: ")?,
        }
        let pegs = format!("(the pegs are {} to {})", name(0), name(self.last_peg));
        let highest = name(self.rejected.from().max(self.rejected.to()));
        f.write_str(&match self.reason {
            Reason::NoSuchPeg => format!("there is no peg {highest} {pegs}"),
            Reason::SamePeg => "a disc cannot stay on the same peg".into(),
            Reason::NotAllowed => format!("going from peg {from} to peg {to} is not allowed"),
            // This is how a list fails that numbers its pegs from 1.
            Reason::EmptyPeg if self.number == Some(1) && self.naming == Naming::FromZero => {
                format!("peg {from} is empty {pegs}")
            }
            Reason::EmptyPeg => format!("peg {from} is empty"),
            Reason::LargerOnSmaller => "it puts a larger disc on a smaller one".into(),
            Reason::WrongDisc { named, top } => {
                format!("it names disc {named}, but the top disc of peg {from} is disc {top}")
            }
        })
    }
}

impl Error for Violation {}
