//! Chooses each guess by how it splits the candidates, without looking further ahead.

mod advice;
mod best;
mod cost;
mod guess_lists;
mod likely;
mod planner;
mod ranking;
mod sample;
mod scan;
mod shortlist;

use std::fmt::{self, Debug, Display};
use std::str::FromStr;
use std::sync::Arc;

pub use advice::Advice;
pub(crate) use best::BestGuesses;
pub(crate) use guess_lists::GuessLists;
pub use guess_lists::MAX_SCAN_GUESSES;
pub(crate) use likely::Likely;
pub(crate) use planner::{Planner, Position};
pub use ranking::Ranking;
pub(crate) use shortlist::{Rated, Shortlist};

use crate::Error;

/// How a guess is chosen. Ties go to a guess that can win, and then to the lowest.
///
/// A guess splits the candidates into parts, one for each answer.
#[derive(Clone, Default)]
#[non_exhaustive]
pub enum Policy {
    /// The lowest candidate.
    First,
    /// The smallest largest part, which is Knuth's rule.
    #[default]
    Minimax,
    /// The most parts.
    MostParts,
    /// The fewest candidates left on average.
    ExpectedSize,
    /// The most information. Splits of equal entropy tie exactly.
    Entropy,
    /// The most information, where each word counts by its [weight](crate::Game::has_weights), with
    /// a bonus for the chance to win. The best few guesses are then played out, to keep clear of
    /// traps such as `?ight`. It alone plays [several boards](crate::Boards).
    Likely,
    /// A rule of your own: see [`Policy::custom`].
    #[non_exhaustive]
    Custom(Arc<dyn Heuristic>),
}

impl Policy {
    /// The guess to which `heuristic` gives the least cost.
    ///
    /// ```
    /// # use perfectplay_codebreaker::{Budget, Game, Policy, Sieve, Solver};
    /// let cubes = Policy::custom(|parts: &[u32]| parts.iter().map(|&n| u64::from(n).pow(3)).sum());
    /// let start = Sieve::new(&Game::new(3, "abcd")?)?;
    /// let strategy = Solver::new().with_policy(cubes).strategy(&start, &Budget::new())?;
    /// assert_eq!(strategy.secret_count(), 64);
    /// # Ok::<(), perfectplay_codebreaker::Error>(())
    /// ```
    pub fn custom(heuristic: impl Heuristic + 'static) -> Self {
        Self::Custom(Arc::new(heuristic))
    }
}

impl Debug for Policy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

/// Such as `most-parts`. A rule of your own prints as `custom`, which does not parse.
impl Display for Policy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::First => "first",
            Self::Minimax => "minimax",
            Self::MostParts => "most-parts",
            Self::ExpectedSize => "expected-size",
            Self::Entropy => "entropy",
            Self::Likely => "likely",
            Self::Custom(_) => "custom",
        })
    }
}

/// Reads a name in any case, with a space or an underscore for its hyphen.
impl FromStr for Policy {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        use Policy::{Entropy, ExpectedSize, First, Likely, Minimax, MostParts};
        let name = text.trim().to_lowercase().replace([' ', '_'], "-");
        let mut named = [First, Minimax, MostParts, ExpectedSize, Entropy, Likely].into_iter();
        let expected = "first, minimax, most-parts, expected-size, entropy or likely";
        (named.find(|policy| policy.to_string() == name))
            .ok_or_else(|| Error::unreadable(text, expected))
    }
}

/// Rates a guess by its parts. Closures implement it.
pub trait Heuristic: Send + Sync {
    /// The cost of splitting the candidates into parts of these sizes, which come largest first.
    /// Less is better. Guesses that tell nothing are never offered.
    fn cost(&self, parts: &[u32]) -> u64;
}

impl<F: Fn(&[u32]) -> u64 + Send + Sync> Heuristic for F {
    fn cost(&self, parts: &[u32]) -> u64 {
        self(parts)
    }
}
