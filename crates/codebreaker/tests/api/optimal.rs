//! The optimal search, against an exhaustive one and published totals.

use fastrand::Rng;
use perfectplay_codebreaker::{Budget, Error, Game, Sieve, Solver};
use proptest::prelude::*;

use crate::plain::{self, Exhaustive};
use crate::random::{self, after};

/// The proved total of a verified strategy, or `None` if the cap is impossible.
fn least_total(sieve: &Sieve, solver: Solver, cap: u32) -> Option<u64> {
    match solver.with_max_guesses(cap).optimal(sieve, &Budget::new()) {
        Err(Error::ImpossibleCap(guesses)) if guesses == cap => None,
        optimum => {
            let optimum = optimum.unwrap();
            optimum.strategy().verify().unwrap();
            assert!(optimum.is_proved() && optimum.strategy().worst() <= cap);
            assert_eq!(optimum.lower_bound(), optimum.strategy().total());
            Some(optimum.lower_bound())
        }
    }
}

fn cap() -> impl Strategy<Value = u32> {
    prop_oneof![0..6_u32, 3..6_u32, Just(u32::MAX)]
}

proptest! {
    #![proptest_config(random::config(150))]

    #[test]
    fn totals_agree_with_an_exhaustive_search(seed: u64, cap in cap(), candidates_only in prop::bool::weighted(0.3)) {
        let rng = &mut Rng::with_seed(seed);
        let game = random::game(rng, 130);
        let sieve = random::position(rng, &game, if candidates_only { 50 } else { 20 });
        let candidates = sieve.candidates().collect::<Vec<_>>();
        prop_assert_eq!(
            least_total(&sieve, Solver::new().with_candidates_only(candidates_only), cap),
            Exhaustive::least_total(&game, &candidates, candidates_only, cap)
        );
    }

    #[test]
    fn an_opener_costs_the_least_totals_of_its_parts(seed: u64, cap in cap()) {
        let game = random::game(&mut Rng::with_seed(seed), 30);
        let (sieve, opener) = (after(&game, ""), game.random_secret(seed));
        let parts = plain::parts(&game, &opener, &sieve.candidates().collect::<Vec<_>>());
        let totals = parts.values().map(|part| match cap {
            0 => None,
            _ if *part == [opener] => Some(0),
            _ => Exhaustive::least_total(&game, part, false, cap - 1),
        });
        let expected = totals.sum::<Option<u64>>().map(|total| total + sieve.count());
        prop_assert_eq!(least_total(&sieve, Solver::new().with_opener(opener), cap), expected);
    }
}

#[test]
fn mastermind() {
    let start = after(&Game::mastermind(), "");
    assert_eq!(least_total(&start, Solver::new(), u32::MAX), Some(5625));
    assert_eq!(least_total(&start, Solver::new(), 5), Some(5626));
    assert_eq!(least_total(&start, Solver::new(), 4), None);
    assert_eq!(
        least_total(&start, Solver::new().with_candidates_only(true), u32::MAX),
        Some(5660)
    );
}

#[test]
fn other_sizes() {
    for (length, symbols, repeats, total) in
        [(3, "0123456", true, 1474), (4, "012345", false, 1446)]
    {
        let game = Game::new(length, symbols)
            .unwrap()
            .with_repeats(repeats)
            .unwrap();
        assert_eq!(
            least_total(&after(&game, ""), Solver::new(), u32::MAX),
            Some(total)
        );
    }
}

#[test]
fn the_deepest_game_fits_the_stack() {
    let game = Game::new(1, &('一'..).take(255).collect::<String>()).unwrap();
    assert_eq!(
        least_total(&after(&game, ""), Solver::new().with_threads(2), u32::MAX),
        Some(255 * 256 / 2)
    );
}

#[test]
fn threads_find_the_same_tree() {
    let sieve = after(&Game::bulls_and_cows(), "0123=1,1");
    let optimal = |threads| {
        Solver::new()
            .with_threads(threads)
            .optimal(&sieve, &Budget::new())
            .unwrap()
    };
    assert_eq!(optimal(2), optimal(1));
}
