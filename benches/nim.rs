//! Benchmarks of the nim crate.

fn main() {}
