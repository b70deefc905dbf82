//! The nim example.

#[path = "../common/mod.rs"]
mod common;

fn main() {}
