//! How well a player plays.

use std::fmt::{self, Display};
use std::str::FromStr;

use fastrand::Rng;

use crate::Error;

/// A [`Player`](crate::Player)'s strength: any number from 0 to 6, in hundredths.
///
/// Every level takes a win and blocks a loss in one. Level 0 otherwise plays at random. Levels 1 to
/// 5 look a fixed number of plies ahead and misjudge moves by seeded amounts. A level in between
/// mixes its neighbours: 2.25 makes a quarter of its moves as level 3, and the rest as level 2.
///
/// ```
/// use perfectplay_connect4::Level;
///
/// assert_eq!("2.25".parse(), Level::try_from(2.25));
/// assert!(Level::try_from(2.25)? < Level::new(3)?);
/// # Ok::<(), perfectplay_connect4::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level {
    hundredths: u16,
}

/// What holds a level back.
#[derive(Clone, Copy)]
pub(super) struct Handicap {
    pub(super) depth: u8,
    /// The most by which it overrates a move.
    pub(super) noise: i32,
}

/// The depth and the noise of each whole level below the top.
const HANDICAPS: [(u8, i32); 6] = [(0, 0), (1, 1000), (2, 60), (4, 30), (6, 12), (10, 3)];

impl Level {
    /// Level 0, which takes a win, blocks a loss in one, and otherwise plays at random.
    pub const NOVICE: Self = Self::whole(0);
    /// Level 1, which also keeps from playing under a threat.
    pub const BEGINNER: Self = Self::whole(1);
    /// Level 6, which plays perfectly wherever the solver finishes within the budget.
    pub const FULL: Self = Self::whole(HANDICAPS.len());

    /// The level of this whole number. [`try_from`](Self::try_from) takes a fraction.
    ///
    /// # Errors
    /// If there is none.
    pub fn new(level: usize) -> Result<Self, Error> {
        Error::check_range("level", level, 0..=HANDICAPS.len())?;
        Ok(Self::whole(level))
    }

    /// The levels 1 to 6.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=HANDICAPS.len()).map(Self::whole)
    }

    /// Its number.
    pub fn get(self) -> f64 {
        f64::from(self.hundredths) / 100.0
    }

    const fn whole(level: usize) -> Self {
        let hundredths = 100 * level as u16;
        Self { hundredths }
    }

    /// Draws the handicap for one move.
    pub(super) fn handicap(self, rng: &mut Rng) -> Option<Handicap> {
        let whole = (self.hundredths + rng.u16(..100)) / 100;
        let &(depth, noise) = HANDICAPS.get(usize::from(whole))?;
        Some(Handicap { depth, noise })
    }
}

const EXPECTED: &str = "a level within the limits of 0 and 6, nor novice, beginner or full";

/// Rounds to hundredths.
impl TryFrom<f64> for Level {
    type Error = Error;

    fn try_from(level: f64) -> Result<Self, Error> {
        if !(0.0..=Self::FULL.get()).contains(&level) {
            return Err(Error::expected(&level.to_string(), EXPECTED));
        }
        let hundredths = (100.0 * level).round() as u16;
        Ok(Self { hundredths })
    }
}

impl Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

/// Reads a number, `novice`, `beginner` or `full`.
impl FromStr for Level {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.trim().to_ascii_lowercase().as_str() {
            "novice" => Ok(Self::NOVICE),
            "beginner" => Ok(Self::BEGINNER),
            "full" => Ok(Self::FULL),
            word if let Ok(number) = word.parse::<f64>() => number.try_into(),
            _ => Err(Error::expected(text, EXPECTED)),
        }
    }
}
