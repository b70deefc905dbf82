//! Running out is an ordinary result.

use std::sync::atomic::{AtomicU32, Ordering};

use perfectplay_codebreaker::{
    Budget, CancelFlag, Error, Exhausted, Game, MAX_SCAN_GUESSES, Solver,
};

use crate::random::after;

#[test]
fn an_unfinished_search_brackets_the_least_total() {
    let start = after(&Game::mastermind(), "");
    let mut brackets = Vec::new();
    for nodes in (0..32).map(|bits| 1 << bits) {
        let optimum = Solver::new()
            .optimal(&start, &Budget::new().with_nodes(nodes))
            .unwrap();
        optimum.strategy().verify(&Budget::new()).unwrap();
        let (low, high) = (optimum.lower_bound(), optimum.strategy().total());
        assert!((low..=high).contains(&5625));
        assert_eq!(
            optimum.exhausted(),
            (low < high).then_some(Exhausted::Nodes(nodes))
        );
        brackets.push(high - low);
        if optimum.is_proved() {
            break;
        }
    }
    brackets.dedup();
    assert!(
        brackets.len() > 3 && brackets.is_sorted_by(|a, b| a > b) && brackets.ends_with(&[0]),
        "{brackets:?}"
    );
}

#[test]
fn without_memory_for_its_table_the_search_still_gives_a_tree() {
    let budget = Budget::new().with_memory(1 << 20);
    let optimum = Solver::new()
        .optimal(&after(&Game::mastermind(), ""), &budget)
        .unwrap();
    assert_eq!(optimum.exhausted(), Some(Exhausted::Memory(1 << 20)));
    assert_eq!(optimum.strategy().total(), 5722);
}

#[test]
fn a_cap_is_never_called_impossible_for_lack_of_budget() {
    let solver = Solver::new().with_max_guesses(5);
    let result = solver.optimal(
        &after(&Game::mastermind(), ""),
        &Budget::new().with_nodes(10),
    );
    assert_eq!(result, Err(Error::Exhausted(Exhausted::Nodes(10))));
}

#[test]
fn cancelling_leaves_the_solver_usable() {
    let (start, solver) = (
        after(&Game::mastermind(), ""),
        Solver::new().with_threads(2),
    );
    let flag = CancelFlag::new();
    let budget = Budget::new()
        .with_cancel(&flag)
        .with_progress(move |progress| {
            if progress.nodes() > 50_000 {
                flag.cancel();
            }
        });
    let cancelled = Error::Exhausted(Exhausted::Cancelled);
    assert_eq!(solver.strategy(&start, &budget), Err(cancelled.clone()));
    assert_eq!(solver.best_move(&start, &budget), Err(cancelled));
    assert_eq!(
        solver.optimal(&start, &budget).unwrap().exhausted(),
        Some(Exhausted::Cancelled)
    );
    assert_eq!(
        solver.strategy(&start, &Budget::new()).unwrap().total(),
        5801
    );
}

/// A budget that is cancelled once it has been looked at this many times.
fn cancelled_after(looks: u32) -> Budget {
    let (flag, seen) = (CancelFlag::new(), AtomicU32::new(0));
    Budget::new().with_cancel(&flag).with_progress(move |_| {
        if seen.fetch_add(1, Ordering::Relaxed) == looks {
            flag.cancel();
        }
    })
}

#[test]
fn a_sieve_that_is_stopped_at_any_point_is_unchanged() {
    let game = Game::new(6, "01234567").unwrap();
    let start = after(&game, "001122=1,1 334455=0,2");
    let clue = game.parse_clue("012345=1,2").unwrap();
    let expected = after(&game, "001122=1,1 334455=0,2 012345=1,2").count();
    let (mut sieve, mut looks) = (start.clone(), 0);
    while let Err(error) = sieve.add(clue, &cancelled_after(looks)) {
        assert_eq!(error, Exhausted::Cancelled.into());
        let corrected = sieve.correct(0, clue.feedback(), &cancelled_after(looks));
        assert_eq!(corrected, Err(error));
        assert_eq!(sieve.clues(), start.clues());
        assert!(sieve.candidates().eq(start.candidates()));
        looks += 1;
    }
    assert!(looks > 10);
    assert_eq!(sieve.count(), expected);
}

#[test]
fn finding_suspects_and_verifying_can_be_stopped() {
    let game = Game::new(6, "01234567").unwrap();
    let suspects = after(&game, "001122=1,1 001122=0,0").suspects(&cancelled_after(3));
    assert_eq!(suspects, Err(Exhausted::Cancelled));
    let strategy = Solver::new().strategy(&after(&Game::mastermind(), ""), &Budget::new());
    assert_eq!(
        strategy.unwrap().verify(&cancelled_after(3)),
        Err(Exhausted::Cancelled.into())
    );
}

#[test]
fn too_many_guesses_are_refused_before_any_is_listed() {
    let sieve = after(
        &Game::new(8, "0123456789").unwrap(),
        "01234567=4,3 88990011=1,1",
    );
    let budget = Budget::new().with_memory(16 << 20);
    let refusal = Solver::new().strategy(&sieve, &budget).unwrap_err();
    assert!(
        matches!(
            refusal,
            Error::Limit {
                limit: MAX_SCAN_GUESSES,
                ..
            }
        ),
        "{refusal}"
    );
}
