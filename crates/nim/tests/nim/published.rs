//! Known results.

use perfectplay_nim::Outcome::{Loss, Win};
use perfectplay_nim::{Budget, Nimber, Position, Solver};

use crate::support::{position, rule};

#[test]
fn periods() {
    for (game, preperiod, length) in [
        ("take:1,2", 0, 3),
        ("take:2,5,7", 0, 22),
        ("take:2,4,7", 8, 3),
        ("take:4,11,12,14", 24, 25),
        ("take:1,8,31,38,39", 57, 11_757),
        ("take:2,16,61,75,77", 131, 3_539_830),
        ("kayles", 71, 12),
        ("dawson", 52, 34),
        ("octal:0.07", 53, 34),
        ("octal:0.4", 54, 34),
        ("octal:0.45", 498, 20),
        ("octal:0.156", 3479, 349),
        ("octal:0.165", 5181, 1550),
        ("octal:0.356", 7315, 142),
        ("octal:0.644", 3256, 442),
        ("octal:0.127", 46_578, 4),
        ("octal:0.16", 105_351, 149_459),
    ] {
        let period = Solver::new().period(&rule(game), &Budget::new()).unwrap();
        assert_eq!(
            (period.preperiod(), period.length()),
            (preperiod, length),
            "{game}"
        );
    }
}

#[test]
fn lost_heaps() {
    let lost = |game, count| {
        let mut solver = Solver::new();
        let nimbers = solver.nimbers(&rule(game), count, &Budget::new()).unwrap();
        let lost = (0..)
            .zip(nimbers)
            .filter(|&(_, nimber)| nimber == Nimber::ZERO);
        lost.map(|(heap, _)| heap).collect::<Vec<u64>>()
    };
    assert_eq!(
        lost("squares", 45),
        [0, 2, 5, 7, 10, 12, 15, 17, 20, 22, 34, 39, 44]
    );
    assert_eq!(lost("take:1,3,4", 21), [0, 2, 7, 9, 14, 16]);
    let grundy = lost("grundy", 50_000);
    assert_eq!((grundy.len(), grundy.last()), (42, Some(&1222)));
    assert_eq!(lost("octal:0.6", 50_000).len(), 14);
}

#[test]
fn outcomes() {
    for (game, heaps, misere, outcome) in [
        ("kayles", &[4, 1][..], false, Loss),
        ("kayles", &[4, 1], true, Win),
        ("kayles", &[9], true, Loss),
        ("kayles", &[20], true, Loss),
        ("kayles", &[40], true, Win),
        ("take:2,3,7", &[9, 11], true, Win),
        ("take:2,5,7", &[10_u64.pow(18)], true, Loss),
        ("wythoff", &[165_580_140, 267_914_295], false, Loss),
        (
            "wythoff",
            &[1_618_033_988_749_894_848, 2_618_033_988_749_894_848],
            false,
            Loss,
        ),
        ("fibonacci", &[12_200_160_415_121_876_738], false, Loss),
        ("moore:2", &[3, 5, 6, 7], false, Loss),
    ] {
        let mut solver = Solver::new().with_misere(misere);
        let found = solver.outcome(&position(game, heaps), &Budget::new());
        assert_eq!(found, Ok(outcome), "{game} {heaps:?}");
    }
}

#[test]
fn a_mixed_misere_sum_of_forty_is_solved_in_either_order() {
    let games = ["kayles", "dawson", "grundy", "take:1,3,4", "octal:4.3"];
    let heaps = games.map(|game| (rule(game), 8));
    let outcome = |position| {
        Solver::new()
            .with_misere(true)
            .outcome(&position, &Budget::new())
    };
    let forwards = outcome(Position::sum(heaps.clone())).unwrap();
    assert_eq!(
        outcome(Position::sum(heaps.into_iter().rev())),
        Ok(forwards)
    );
}
