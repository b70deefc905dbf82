#![doc = include_str!("../README.md")]

mod budget;
mod convention;
mod meter;
mod rules;
mod value;

pub use budget::{Budget, CancelFlag, Exhausted, Progress};
pub use convention::{Misere, Normal};
pub use meter::{Meter, Ticker};
pub use rules::{Deduction, IllegalMove, Impartial, Puzzle, Rules, TwoPlayer};
pub use value::{Outcome, Value};
