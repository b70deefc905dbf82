//! Benchmarks of the connect4 crate.

fn main() {}
