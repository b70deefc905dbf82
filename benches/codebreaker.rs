//! Benchmarks of the codebreaker crate.

fn main() {}
