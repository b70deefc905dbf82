//! Breadth-first searches that advance up to 64 states at a time.

mod census;
mod slides;
mod space;
mod store;
mod two_ended;
mod wave;

pub use census::Census;
pub(crate) use census::census;
pub use space::MAX_SEARCH_STATES;
pub(crate) use two_ended::shortest;
