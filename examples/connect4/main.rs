//! The connect4 example.

#[path = "../common/mod.rs"]
mod common;

fn main() {}
