use perfectplay_hanoi::{Budget, Hanoi, Rules, State};
use proptest::prelude::*;
use rustc_hash::FxHashSet;

use crate::{free_tower, seeded, small_puzzles};

fn plain_layers(hanoi: &Hanoi) -> Vec<Vec<State>> {
    let mut seen = FxHashSet::from_iter([hanoi.start().clone()]);
    let next_layer = |layer: &Vec<State>| {
        let mut next = Vec::new();
        for state in layer {
            next.extend(hanoi.moves(state).map(|mv| hanoi.apply(state, &mv)));
        }
        next.retain(|state| seen.insert(state.clone()));
        (!next.is_empty()).then_some(next)
    };
    std::iter::successors(Some(vec![hanoi.start().clone()]), next_layer).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn layers_match_a_plain_search(hanoi in small_puzzles()) {
        let (census, plain) = (hanoi.census(&Budget::new()).unwrap(), plain_layers(&hanoi));
        let sizes: Vec<_> = plain.iter().map(|layer| layer.len() as u64).collect();
        prop_assert_eq!(census.layers(), sizes);
        let goal_distance = plain.iter().position(|layer| layer.contains(hanoi.goal()));
        prop_assert_eq!(census.goal_distance(), goal_distance);
    }
}

#[test]
fn twelve_discs_on_four_pegs_match_korfs_table() {
    let census = free_tower(4, 12).census(&Budget::new()).unwrap();
    assert_eq!((census.radius(), census.width()), (81, 1_174_230));
    assert_eq!(
        (census.states(), census.goal_distance()),
        (1 << 24, Some(81))
    );
}

#[test]
#[ignore = "searches a billion states"]
fn fifteen_discs_have_states_beyond_the_far_tower() {
    let census = free_tower(4, 15).census(&Budget::new()).unwrap();
    assert_eq!((census.radius(), census.width()), (130, 48_286_104));
    assert_eq!(census.goal_distance(), Some(129));
}
