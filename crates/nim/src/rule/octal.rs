//! Octal games, and Grundy's game as their near relative.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::{Error, MAX_OCTAL_DIGITS, Remains};

/// Digit k says what taking k matches may leave: bit n allows n heaps.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Octal {
    digits: Vec<u8>,
    /// Whether a split may be into halves, as in every true octal game.
    pub(crate) has_equal_parts: bool,
}

/// The moves of one take that leave the same number of heaps.
#[derive(Clone, Copy)]
pub(crate) enum Cut {
    /// Leave one heap of this size, which may be 0.
    Leave(u64),
    /// Leave two heaps that hold `total`, the smaller of any size from 1 to `last`.
    Split { total: u64, last: u64 },
}

impl Octal {
    pub(crate) fn new(mut digits: Vec<u8>) -> Self {
        let used = digits.iter().rposition(|&digit| digit != 0);
        digits.truncate(used.unwrap_or(0) + 1);
        Self {
            digits,
            has_equal_parts: true,
        }
    }

    pub(crate) fn grundy() -> Self {
        Self {
            digits: vec![4],
            has_equal_parts: false,
        }
    }

    pub(crate) fn largest_take(&self) -> usize {
        self.digits.len() - 1
    }

    /// The takes that may leave this many heaps, ascending.
    pub(crate) fn takes_leaving(&self, heaps: usize) -> Vec<usize> {
        let takes = 0..self.digits.len();
        takes.filter(|&take| self.may_leave(take, heaps)).collect()
    }

    /// The largest size of the smaller part when `total` matches are split.
    #[inline]
    pub(crate) fn last_part(&self, total: u64) -> u64 {
        total.saturating_sub(u64::from(!self.has_equal_parts)) / 2
    }

    /// The moves on a heap, smallest take first.
    pub(crate) fn cuts(&self, heap: u64) -> impl Iterator<Item = Cut> {
        (0..=heap.min(self.largest_take() as u64)).flat_map(move |take| {
            let total = heap - take;
            let last = self.last_part(total);
            let leave = self.may_leave(take as usize, usize::from(total > 0));
            let split = self.may_leave(take as usize, 2);
            let leave = leave.then_some(Cut::Leave(total));
            let split = split.then_some(Cut::Split { total, last });
            leave.into_iter().chain(split)
        })
    }

    pub(crate) fn options(&self, heap: u64) -> impl Iterator<Item = Remains> {
        self.cuts(heap).flat_map(|cut| {
            let (total, parts) = match cut {
                Cut::Leave(total) => (total, 0..=0),
                Cut::Split { total, last } => (total, 1..=last),
            };
            parts.map(move |part| Remains::new([part, total - part]))
        })
    }

    pub(crate) fn allows(&self, heap: u64, remains: &Remains) -> bool {
        self.cuts(heap).any(|cut| match (cut, remains.heaps()) {
            (Cut::Leave(total), _) => remains.unsplit() == Some(total),
            (Cut::Split { total, last }, &[small, large]) => {
                small <= last && large == total - small
            }
            (Cut::Split { .. }, _) => false,
        })
    }

    fn may_leave(&self, take: usize, heaps: usize) -> bool {
        self.digits[take] >> heaps & 1 == 1
    }
}

impl FromStr for Octal {
    type Err = Error;

    fn from_str(code: &str) -> Result<Self, Error> {
        let code = code.trim();
        let (first, rest) = match code.split_once(['.', '·']) {
            Some(("4", rest)) => (4, rest),
            Some(("0" | "", rest)) if !rest.is_empty() => (0, rest),
            None if code == "4" => (4, ""),
            _ => {
                let expected = "an octal code such as 0.77: the digit before the point is 0 or 4";
                return Err(Error::unreadable(code, expected));
            }
        };
        let mut digits = vec![first];
        for symbol in rest.chars() {
            let rejected = || Error::unreadable(&symbol.to_string(), "an octal digit, 0 to 7");
            digits.push(symbol.to_digit(8).ok_or_else(rejected)? as u8);
        }
        let octal = Self::new(digits);
        match octal.largest_take() {
            0..=MAX_OCTAL_DIGITS => Ok(octal),
            digits => Err(Error::CodeTooLong(digits)),
        }
    }
}

impl Display for Octal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.", self.digits[0])?;
        match &self.digits[1..] {
            [] => f.write_str("0"),
            digits => digits.iter().try_for_each(|digit| write!(f, "{digit}")),
        }
    }
}
