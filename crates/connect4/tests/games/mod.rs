//! Random games for the tests.

use std::ops::RangeInclusive;

use perfectplay_connect4::{Board, Connect4};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Games stopped at any ply, some of them finished, on boards with sides in this range.
pub fn boards(sides: RangeInclusive<usize>) -> impl Strategy<Value = Board> {
    (sides.clone(), sides, 2..=6_usize, any::<u64>()).prop_map(|(width, height, connect, seed)| {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut board = Connect4::new(width, height, connect).unwrap().board();
        for _ in 0..rng.usize(..=width * height) {
            if let Some(column) = rng.choice(board.legal_moves().collect::<Vec<_>>()) {
                board.play(column);
            }
        }
        board
    })
}
