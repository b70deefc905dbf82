//! Games that a formula solves at any size.

pub(crate) mod fibonacci;
pub(crate) mod lasker;
pub(crate) mod moore;
mod take_range;
pub(crate) mod wythoff;

pub(crate) use take_range::TakeRange;
