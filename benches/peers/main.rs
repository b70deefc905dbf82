//! Our solvers beside the peers that are published as crates.

mod connect4;
mod hanoi;

criterion::criterion_main!(connect4::benches, hanoi::benches);
