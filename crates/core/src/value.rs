//! What a position is worth to the player to move.

use std::cmp::Ordering;
use std::fmt::{self, Display};
use std::ops::Neg;

/// The result of best play for the player to move. Better results compare greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    /// The opponent wins.
    Loss,
    /// Nobody wins.
    Draw,
    /// The player to move wins.
    Win,
}

/// The same result, seen by the opponent.
impl Neg for Outcome {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

impl Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Win => "win",
        })
    }
}

/// An [`Outcome`] with the number of plies until the game ends.
///
/// Better values compare greater: a quick win beats a slow one, and a slow loss a quick one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// The opponent wins after this many plies.
    Loss(u32),
    /// Nobody wins.
    Draw,
    /// The player to move wins after this many plies.
    Win(u32),
}

impl Value {
    /// The result without its distance.
    #[inline]
    pub fn outcome(self) -> Outcome {
        match self {
            Self::Loss(_) => Outcome::Loss,
            Self::Draw => Outcome::Draw,
            Self::Win(_) => Outcome::Win,
        }
    }

    /// The plies until somebody wins, or `None` for a draw.
    #[inline]
    pub fn plies(self) -> Option<u32> {
        match self {
            Self::Loss(plies) | Self::Win(plies) => Some(plies),
            Self::Draw => None,
        }
    }

    /// The value of the move that led here, for the player who made it.
    #[inline]
    #[must_use]
    pub fn backed_up(self) -> Self {
        match self {
            Self::Loss(plies) => Self::Win(plies.saturating_add(1)),
            Self::Draw => Self::Draw,
            Self::Win(plies) => Self::Loss(plies.saturating_add(1)),
        }
    }
}

/// The value of a game that is already over.
impl From<Outcome> for Value {
    #[inline]
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Loss => Self::Loss(0),
            Outcome::Draw => Self::Draw,
            Outcome::Win => Self::Win(0),
        }
    }
}

impl Ord for Value {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Win(ours), Self::Win(theirs)) => theirs.cmp(ours),
            (Self::Loss(ours), Self::Loss(theirs)) => ours.cmp(theirs),
            _ => self.outcome().cmp(&other.outcome()),
        }
    }
}

impl PartialOrd for Value {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let outcome = self.outcome();
        match self.plies() {
            None => Display::fmt(&outcome, f),
            Some(1) => f.pad(&format!("{outcome} in 1 ply")),
            Some(plies) => f.pad(&format!("{outcome} in {plies} plies")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Value::{Draw, Loss, Win};

    #[test]
    fn backing_up_reverses_the_order() {
        let ascending = [Loss(0), Loss(4), Draw, Win(7), Win(1)];
        assert!(ascending.is_sorted_by(|a, b| a < b));
        assert_eq!(
            ascending.map(super::Value::backed_up),
            [Win(1), Win(5), Draw, Loss(8), Loss(2)]
        );
    }

    #[test]
    fn values_print_in_words() {
        let printed = [Win(1), Loss(4), Draw].map(|value| value.to_string());
        assert_eq!(printed, ["win in 1 ply", "loss in 4 plies", "draw"]);
    }
}
