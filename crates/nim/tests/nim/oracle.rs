//! Every method against the general solvers, which know only the rules.

use std::collections::HashSet;

use perfectplay_nim::{
    Answer, Budget, HeapGames, Misere, Move, Nimber, Normal, Outcome, Position, Remains, Rule,
    Rules, Solver, TwoPlayer,
};
use perfectplay_search::{AlphaBeta, Grundy, check_impartial};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::{any_rule, built_in_rule, config, position, small_position, subtraction};

fn assert_agrees(
    game: impl TwoPlayer<State = Position, Move = Move>,
    solver: &mut Solver,
    position: &Position,
) {
    let (budget, mut oracle) = (&Budget::new(), AlphaBeta::new(game));
    let mut outcome = |position: &Position| oracle.outcome(position, budget).unwrap();
    let wins = |mv: &Move| outcome(&HeapGames.apply(position, mv)) == Outcome::Loss;
    let expected: HashSet<_> = position.moves().filter(wins).collect();

    let found: Result<Vec<_>, _> = solver.winning_moves(position, budget).collect();
    let found = found.unwrap();
    assert_eq!(found.len(), expected.len(), "{found:?}");
    assert_eq!(found.iter().cloned().collect::<HashSet<_>>(), expected);

    let answer = match (found.first(), outcome(position)) {
        (Some(mv), _) => Answer::WonBy(mv.clone()),
        (None, Outcome::Win) => Answer::AlreadyWon,
        (None, _) => Answer::Lost,
    };
    assert_eq!(solver.outcome(position, budget), Ok(answer.outcome()));
    assert_eq!(solver.solve(position, budget), Ok(answer));
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn normal_play_agrees(position in small_position()) {
        assert_agrees(Normal(HeapGames), &mut Solver::new(), &position);
    }

    #[test]
    fn misere_play_agrees(position in small_position()) {
        assert_agrees(Misere(HeapGames), &mut Solver::new().with_misere(true), &position);
    }

    #[test]
    fn a_move_is_accepted_just_if_it_is_listed(
        position in small_position(),
        changes in vec((0..3_usize, vec(0..6_u64, 0..3)), 0..3),
    ) {
        let mv: Move = changes.into_iter().map(|(at, left)| (at, Remains::new(left))).collect();
        let listed = position.moves().any(|legal| legal == mv);
        prop_assert_eq!(position.clone().try_play(&mv).is_ok(), listed);
    }

    #[test]
    fn the_move_empties_the_heap_or_takes_the_fewest(
        rule in built_in_rule(),
        heap in 0..20_u64,
        misere: bool,
    ) {
        let (position, mut solver) = (Position::sum([(rule, heap)]), Solver::new().with_misere(misere));
        let order = solver.winning_moves(&position, &Budget::new()).map(|mv| {
            let left: u64 = mv.unwrap().changes()[0].1.heaps().iter().sum();
            (left > 0, heap - left)
        });
        prop_assert!(order.is_sorted());
    }
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn the_rules_conform(position in small_position()) {
        check_impartial(&HeapGames, &position).unwrap();
    }

    #[test]
    fn nimbers_agree(heaps in vec((any_rule(), 0..7_u64), 0..3)) {
        let (position, budget) = (Position::sum(heaps), &Budget::new());
        let expected = Grundy::new(HeapGames).nimber(&position, budget).unwrap();
        prop_assert_eq!(Solver::new().nimber(&position, budget).unwrap().get(), expected);
    }

    #[test]
    fn a_solver_can_be_used_again(positions in vec(small_position(), 4), misere: bool) {
        let (mut used, budget) = (Solver::new().with_misere(misere), &Budget::new());
        for position in positions.iter().chain(&positions) {
            let mut fresh = Solver::new().with_misere(misere);
            prop_assert_eq!(used.solve(position, budget), fresh.solve(position, budget));
        }
    }

    #[test]
    fn subtraction_periods_are_the_least(rule in subtraction()) {
        let (mut oracle, budget) = (Grundy::new(HeapGames), &Budget::new());
        let value = |heap| oracle.nimber(&Position::sum([(rule.clone(), heap)]), budget).unwrap();
        let values: Vec<_> = (0..800).map(value).collect();
        let repeats = |from: usize, shift: usize| values[from + shift..] == values[from..800 - shift];
        let length = (1..400).find(|&shift| repeats(300, shift)).unwrap();
        let preperiod = (0..=300).find(|&from| repeats(from, length)).unwrap();
        let period = Solver::new().period(&rule, budget).unwrap();
        prop_assert_eq!((period.preperiod(), period.length()), (preperiod as u64, length as u64));
    }
}

/// In these games the rare heaps rule out most splits without a look at them.
#[test]
fn no_split_is_wrongly_ruled_out() {
    let (mut solver, budget) = (Solver::new(), &Budget::new());
    for (game, heap) in [
        ("0.156", 9000),
        ("0.356", 16_001),
        ("0.644", 8001),
        ("0.165", 40),
    ] {
        let rule = Rule::octal(game).unwrap();
        solver.period(&rule, budget).unwrap();
        let values: Vec<_> = solver.nimbers(&rule, heap, budget).unwrap().collect();
        let worth = |mv: Move| {
            mv.changes()[0]
                .1
                .heaps()
                .iter()
                .map(|&part| values[part as usize])
                .sum()
        };
        let options: Vec<Nimber> = Position::sum([(rule.clone(), heap)])
            .moves()
            .map(worth)
            .collect();
        for target in 0..70 {
            let position = Position::sum([(rule.clone(), heap), (Rule::nim(), target)]);
            let moves = solver.winning_moves(&position, budget).map(Result::unwrap);
            let found = moves.filter(|mv| mv.changes()[0].0 == 0).count();
            let expected = options.iter().filter(|worth| worth.get() == target).count();
            assert_eq!(found, expected, "{game} to {target}");
        }
    }
}

#[test]
fn no_split_is_missed_past_the_period() {
    let (mut solver, budget) = (Solver::new(), &Budget::new());
    for game in ["kayles", "dawson", "octal:0.4", "octal:4.3", "octal:0.52"] {
        for heaps in [[700, 0], [701, 15], [1000, 999], [650, 27]] {
            let position = position(game, &heaps);
            let found: Result<Vec<_>, _> = solver.winning_moves(&position, budget).collect();
            let expected = position.moves().filter(|mv| {
                solver.outcome(&HeapGames.apply(&position, mv), budget) == Ok(Outcome::Loss)
            });
            assert_eq!(found, Ok(expected.collect()), "{game} {heaps:?}");
        }
    }
}
