//! The strategy with the least total, and the proof that there is no better one.

mod cache;
mod choices;
mod context;
mod floor;
mod node;
mod optimum;
mod search;
mod split;
mod survey;
mod table;
mod task;
mod trees;

pub use optimum::Optimum;
pub use table::MAX_OPTIMAL_SECRETS;
pub(crate) use task::Task;
