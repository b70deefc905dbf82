//! Running out is an ordinary result.

use perfectplay_codebreaker::{Budget, CancelFlag, Error, Exhausted, Game, Solver};

use crate::random::after;

#[test]
fn an_unfinished_search_brackets_the_least_total() {
    let start = after(&Game::mastermind(), "");
    let mut brackets = Vec::new();
    for nodes in (0..32).map(|bits| 1 << bits) {
        let optimum = Solver::new()
            .optimal(&start, &Budget::new().with_nodes(nodes))
            .unwrap();
        optimum.strategy().verify().unwrap();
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
