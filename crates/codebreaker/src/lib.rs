#![doc = include_str!("../README.md")]

mod allowed;
mod boards;
mod error;
mod lanes;
mod optimal;
mod policy;
mod review;
mod rules;
mod sieve;
mod solver;
mod strategy;
mod symmetry;
mod workers;

pub use boards::{Boards, MAX_BOARDS};
pub use error::Error;
pub use optimal::{MAX_OPTIMAL_SECRETS, Optimum};
pub use perfectplay_core::{Budget, CancelFlag, Deduction, Exhausted, Progress, Unreadable};
pub use policy::{Advice, Heuristic, MAX_SCAN_GUESSES, Policy, Ranking};
pub use review::{Review, Turn};
pub use rules::*;
pub use sieve::{MAX_SIEVE_CODES, Part, Sieve, Suspect};
pub use solver::Solver;
pub use strategy::{MAX_STRATEGY_SECRETS, Step, Strategy};
