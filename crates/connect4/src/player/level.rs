//! How well a player plays.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::Error;

/// A [`Player`](crate::Player)'s strength, from 1 to 6.
///
/// Every level takes a win and blocks a loss in one. Below the top, a level looks a fixed number of
/// plies ahead and misjudges moves by seeded amounts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

/// What holds a level back.
#[derive(Clone, Copy)]
pub(super) struct Handicap {
    pub(super) depth: u8,
    /// The most by which it overrates a move.
    pub(super) noise: i32,
}

const HANDICAPS: [Handicap; 5] = [
    Handicap {
        depth: 1,
        noise: 1000,
    },
    Handicap {
        depth: 2,
        noise: 60,
    },
    Handicap {
        depth: 4,
        noise: 30,
    },
    Handicap {
        depth: 6,
        noise: 12,
    },
    Handicap {
        depth: 10,
        noise: 3,
    },
];

impl Level {
    /// Level 1, which plays almost at random.
    pub const BEGINNER: Self = Self(1);
    /// Level 6, which plays perfectly wherever the solver finishes within the budget.
    pub const FULL: Self = Self(HANDICAPS.len() as u8 + 1);

    /// The level of this number.
    ///
    /// # Errors
    /// If there is none.
    pub fn new(level: usize) -> Result<Self, Error> {
        Error::check_range("level", level, Self::BEGINNER.get()..=Self::FULL.get())?;
        Ok(Self(level as u8))
    }

    /// Every level, the weakest first.
    pub fn all() -> impl Iterator<Item = Self> {
        (Self::BEGINNER.0..=Self::FULL.0).map(Self)
    }

    /// Its number.
    pub fn get(self) -> usize {
        usize::from(self.0)
    }

    pub(super) fn handicap(self) -> Option<Handicap> {
        HANDICAPS.get(self.get() - 1).copied()
    }
}

impl Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Reads a number, `beginner` or `full`.
impl FromStr for Level {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.trim().to_ascii_lowercase().as_str() {
            "beginner" => Ok(Self::BEGINNER),
            "full" => Ok(Self::FULL),
            word => Self::new(word.parse().map_err(|_| Error::NotALevel(text.into()))?),
        }
    }
}
