//! What is known of each column.

use std::fmt::{self, Display};
use std::str::FromStr;

use perfectplay_core::{Exhausted, Outcome};

use super::search::MAX_DEPTH;
use crate::rules::centre_first;
use crate::{Error, Score};

/// What is known of playing one column, for the player who plays it. All but an estimate is proved.
///
/// It prints and parses as `-7`, `>=1`, `<=0`, or `~12/8` for an estimate of 12 from 8 plies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Hint {
    /// The column's score.
    Exact(Score),
    /// It scores this or more: a win, or at worst a draw if the bound is 0.
    AtLeast(Score),
    /// It scores this or less: a loss, or at best a draw if the bound is 0.
    AtMost(Score),
    /// A guess.
    #[non_exhaustive]
    Estimate {
        /// The evaluation at the end of the best line; 0 is level. It is not a [`Score`], and its
        /// scale may change.
        score: i32,
        /// How far ahead every line was searched.
        plies: usize,
    },
}

impl Hint {
    /// Who wins, if that is proved.
    pub fn outcome(self) -> Option<Outcome> {
        match self {
            Self::Exact(score) => Some(score.outcome()),
            Self::AtLeast(bound) | Self::AtMost(bound) => {
                (bound.get() != 0).then(|| bound.outcome())
            }
            Self::Estimate { .. } => None,
        }
    }

    /// Whether a search could give this hint.
    pub(crate) fn is_valid(self) -> bool {
        match self {
            Self::Exact(_) => true,
            Self::AtLeast(bound) => bound.get() >= 0,
            Self::AtMost(bound) => bound.get() <= 0,
            Self::Estimate { plies, .. } => (1..=usize::from(MAX_DEPTH)).contains(&plies),
        }
    }

    /// Greater for the better move. A draw ranks as a level estimate.
    fn rank(self) -> (i32, i32) {
        match self {
            Self::Estimate { score, .. } => (0, score),
            Self::Exact(Score(score)) => (2 * score, 0),
            Self::AtLeast(Score(bound)) => (2 * bound + 1, 0),
            Self::AtMost(Score(0)) => (0, -1),
            Self::AtMost(Score(bound)) => (2 * bound - 1, 0),
        }
    }
}

impl Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Self::Exact(score) => score.to_string(),
            Self::AtLeast(bound) => format!(">={bound}"),
            Self::AtMost(bound) => format!("<={bound}"),
            Self::Estimate { score, plies } => format!("~{score}/{plies}"),
        })
    }
}

impl FromStr for Hint {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let read = |text: &str| {
            Some(if let Some(bound) = text.strip_prefix(">=") {
                Self::AtLeast(bound.parse().ok()?)
            } else if let Some(bound) = text.strip_prefix("<=") {
                Self::AtMost(bound.parse().ok()?)
            } else if let Some(estimate) = text.strip_prefix('~') {
                let (score, plies) = estimate.split_once('/')?;
                let (score, plies) = (score.parse().ok()?, plies.parse().ok()?);
                Self::Estimate { score, plies }
            } else {
                Self::Exact(text.parse().ok()?)
            })
        };
        let hint = read(text.trim()).filter(|hint| hint.is_valid());
        hint.ok_or_else(|| Error::expected(text, "a hint, such as -7, >=1, <=0 or ~12/8"))
    }
}

/// A [`Hint`] for every column, from [`Player::hints`](crate::Player::hints).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Hints {
    pub(crate) columns: Vec<Option<Hint>>,
    pub(crate) exhausted: Option<Exhausted>,
}

impl Hints {
    /// Each column's hint, from the left, or `None` where it cannot be played.
    pub fn columns(&self) -> &[Option<Hint>] {
        &self.columns
    }

    /// The column that looks best, or `None` if the game is over.
    ///
    /// A proved win comes first, then a column that cannot lose, and a proved loss comes last. Of
    /// equals it takes the nearest to the centre, then the left one.
    pub fn best_move(&self) -> Option<usize> {
        let playable = centre_first(self.columns.len()).filter(|&at| self.columns[at].is_some());
        // `max_by_key` takes the last of equals.
        let rank = |&at: &usize| self.columns[at].map(Hint::rank);
        playable.rev().max_by_key(rank)
    }

    /// Whether every column has its exact score.
    pub fn is_proved(&self) -> bool {
        (self.columns.iter().flatten()).all(|hint| matches!(hint, Hint::Exact(_)))
    }

    /// What ran out, if some score is not exact.
    pub fn exhausted(&self) -> Option<Exhausted> {
        self.exhausted
    }
}
