#![doc = include_str!("../README.md")]

mod answer;
mod closed;
mod error;
mod game;
mod heap_games;
mod limits;
mod misere;
mod moves;
mod nimber;
mod notation;
mod plot;
mod position;
mod quotient;
mod rule;
#[cfg(feature = "serde")]
mod serde;
mod solver;
mod sum;
mod table;
mod text;

pub use answer::Answer;
pub use error::Error;
pub use game::Game;
pub use heap_games::HeapGames;
pub use limits::*;
pub use moves::{Move, Remains};
pub use nimber::Nimber;
pub use perfectplay_core::{
    Budget, CancelFlag, Exhausted, IllegalMove, Impartial, Misere, Normal, Outcome, Progress,
    Rules, TwoPlayer, Unreadable,
};
pub use position::Position;
pub use quotient::{Element, Quotient};
pub use rule::{HeapRule, Rule};
pub use solver::Solver;
pub use table::{Period, SuggestedPeriod};
