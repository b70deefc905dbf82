use perfectplay_hanoi::{Error, Move};

use crate::{free_tower, solve};

#[test]
fn every_disc_and_move_is_drawn() {
    for (pegs, discs) in [(3, 0), (3, 1), (3, 12), (26, 128)] {
        let hanoi = free_tower(pegs, discs);
        let solution = solve(&hanoi);
        let svg = hanoi.animate(solution.moves()).unwrap();
        assert_eq!(svg.matches("@keyframes disc").count(), discs);
        assert_eq!(svg.matches('→').count() as u128, solution.len());
        assert_eq!(svg.matches('{').count(), svg.matches('}').count());
        assert!(!svg.contains("NaN"));
    }
}

#[test]
fn an_illegal_move_is_not_drawn() {
    let refusal = free_tower(3, 2).animate([Move::new(0, 1); 2]);
    assert!(matches!(refusal, Err(Error::IllegalMove(violation)) if violation.number() == Some(2)));
}
