//! Codes, answers and the games that they belong to.

mod alphabet;
mod code;
mod feedback;
mod game;
mod notation;
mod odometer;
mod scoring;
mod words;

pub use alphabet::MAX_SYMBOLS;
pub(crate) use code::Digits;
pub use code::{Code, MAX_LENGTH};
pub use feedback::{Clue, Feedback, Mark, Marks};
pub use game::Game;
pub(crate) use odometer::{Odometer, Shape};
pub use scoring::Scoring;
pub(crate) use scoring::{Key, MARKS_PER_BYTE, Scorer, TRIANGLES};
pub use words::WordList;
