#![doc = include_str!("../README.md")]

mod board;
mod count;
mod error;
mod key;
mod rules;
mod segments;
mod text;

pub use board::{Board, Side};
pub use count::Count;
pub use error::{Error, GridFault, Obstacle};
pub use key::Key;
pub use perfectplay_core::{
    Budget, CancelFlag, Exhausted, IllegalMove, Outcome, Progress, Rules, TwoPlayer, Value,
};
pub use rules::Connect4;
