//! Why a search gave no answer.

use std::fmt::Debug;

use perfectplay_core::Exhausted;
use perfectplay_support::error_enum;

error_enum! {
    /// Why a search gave no answer. States are given in their `Debug` form.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Error {
        /// The budget ran out.
        Exhausted(cause: Exhausted) => cause,
        /// A line of play came back to this state.
        Cycle(state: String) => "the game has a cycle: play returns to the state {state}",
        /// This state of a two-player game has neither a move nor an outcome.
        Stuck(state: String) => "the state {state} has neither a move nor an outcome",
    }
}

impl Error {
    /// What ran out, if that is the cause.
    pub fn exhausted(&self) -> Option<Exhausted> {
        match *self {
            Self::Exhausted(cause) => Some(cause),
            _ => None,
        }
    }

    pub(crate) fn cycle(state: &impl Debug) -> Self {
        Self::Cycle(format!("{state:?}"))
    }

    pub(crate) fn stuck(state: &impl Debug) -> Self {
        Self::Stuck(format!("{state:?}"))
    }
}
