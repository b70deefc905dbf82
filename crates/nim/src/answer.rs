//! What a solver says of a position.

use perfectplay_core::Outcome;

use crate::Move;

/// How a position stands for the player to move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Answer {
    /// Every move loses, or there is none in normal play.
    Lost,
    /// This move wins.
    WonBy(Move),
    /// There is no move, which wins in misère play.
    AlreadyWon,
}

impl Answer {
    /// A win or a loss.
    pub fn outcome(&self) -> Outcome {
        match self {
            Self::Lost => Outcome::Loss,
            Self::WonBy(_) | Self::AlreadyWon => Outcome::Win,
        }
    }

    /// The winning move, if there is one.
    pub fn best_move(&self) -> Option<&Move> {
        match self {
            Self::WonBy(mv) => Some(mv),
            Self::Lost | Self::AlreadyWon => None,
        }
    }
}
