//! Benchmarks of the hanoi crate.

fn main() {}
