#![doc = include_str!("../README.md")]

mod alpha_beta;
mod conformance;
mod deepening;
mod error;
mod grundy;
mod guesser;
mod memory;
mod minimax;
mod negamax;
mod path;
mod perft;
mod shortest;

pub use alpha_beta::AlphaBeta;
pub use conformance::{
    Violation, check_deduction, check_impartial, check_puzzle, check_two_player,
};
pub use deepening::{Assessment, Choice, choose_move};
pub use error::Error;
pub use grundy::Grundy;
pub use guesser::{minimax_guess, minimax_histogram};
pub use minimax::minimax;
pub use perfectplay_core::{
    Budget, CancelFlag, Deduction, Exhausted, IllegalMove, Impartial, Misere, Normal, Outcome,
    Progress, Puzzle, Rules, TwoPlayer, Value,
};
pub use perft::perft;
pub use shortest::shortest_solution;
