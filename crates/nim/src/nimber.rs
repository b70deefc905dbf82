//! Grundy values.

use std::fmt::{self, Display};
use std::iter::Sum;
use std::ops::{Add, AddAssign};
use std::str::FromStr;

use crate::Error;
use crate::text::parse_size;

/// A Grundy value: the size of the Nim heap that a position plays like in any normal-play sum.
///
/// Adding nimbers gives the value of the sum of their positions. The player to move loses at zero.
///
/// ```
/// use perfectplay_nim::Nimber;
///
/// assert_eq!(Nimber::new(3) + Nimber::new(5), Nimber::new(6));
/// assert_eq!([1, 2, 3].map(Nimber::new).into_iter().sum::<Nimber>(), Nimber::ZERO);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(transparent))]
pub struct Nimber(u64);

impl Nimber {
    /// The value of a lost position.
    pub const ZERO: Self = Self(0);

    /// The value of a Nim heap of this size.
    #[inline]
    pub const fn new(value: u64) -> Self {
        Self(value)
    }

    /// The value as a number.
    #[inline]
    pub const fn get(self) -> u64 {
        self.0
    }
}

impl Add for Nimber {
    type Output = Self;

    #[inline]
    #[expect(clippy::suspicious_arithmetic_impl, reason = "nim addition is XOR")]
    fn add(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl AddAssign for Nimber {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sum for Nimber {
    fn sum<I: Iterator<Item = Self>>(nimbers: I) -> Self {
        nimbers.fold(Self::ZERO, Add::add)
    }
}

impl Display for Nimber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Nimber {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse_size(text.trim()).map(Self)
    }
}
