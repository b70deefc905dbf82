//! A stopped search leaves the freeing of its states for later, and its solver stays right.

use std::rc::Rc;
use std::time::Duration;

use perfectplay_search::*;

/// A binary tree of 40 plies in which every line is a draw. The states share a counted token.
struct Tree;
type Node = (u64, Rc<()>);
const FIRST_LEAF: u64 = 1 << 40;

impl Rules for Tree {
    type State = Node;
    type Move = u64;

    fn moves(&self, node: &Node) -> impl Iterator<Item = u64> {
        (0..2).filter(|_| node.0 < FIRST_LEAF)
    }

    fn apply(&self, node: &Node, side: &u64) -> Node {
        (2 * node.0 + side, Rc::clone(&node.1))
    }
}

impl TwoPlayer for Tree {
    fn outcome(&self, node: &Node) -> Option<Outcome> {
        (node.0 >= FIRST_LEAF).then_some(Outcome::Draw)
    }
}

impl Puzzle for Tree {
    fn is_goal(&self, node: &Node) -> bool {
        node.0 == FIRST_LEAF + 1
    }
}

/// Stops one search from the root, and expects the next near a leaf to be right.
fn stop_and_ask_again(mut is_right: impl FnMut(&Node, &Budget) -> bool) {
    let token = Rc::new(());
    let root = (1, Rc::clone(&token));
    for budget in [
        Budget::new().with_nodes(50_000),
        Budget::new().with_memory(1 << 20),
    ] {
        assert!(!is_right(&root, &budget));
        let held = Rc::strong_count(&token);
        assert!(held > 1000, "{held}");
        assert!(is_right(&(FIRST_LEAF / 4, Rc::new(())), &Budget::new()));
    }
}

#[test]
fn alpha_beta_holds_its_states() {
    let mut solver = AlphaBeta::new(Tree);
    stop_and_ask_again(|node, budget| solver.value(node, budget) == Ok(Value::Draw));
}

#[test]
fn a_player_holds_its_states() {
    let mut player = Player::new(Tree, |_| 0);
    stop_and_ask_again(|node, budget| {
        let choice = player.choose_move(node, budget).unwrap().unwrap();
        choice.outcome() == Some(Outcome::Draw)
    });
}

#[test]
fn breadth_first_holds_its_states() {
    let mut solver = BreadthFirst::new(Tree);
    stop_and_ask_again(|node, budget| solver.solve(node, budget) == Ok(Some(vec![0, 1])));
}

#[test]
fn held_states_do_not_pile_up() {
    let root = (1, Rc::new(()));
    let mut player = Player::new(Tree, |_| 0);
    for _ in 0..20 {
        player
            .choose_move(&root, &Budget::new().with_nodes(10_000))
            .unwrap();
        assert!(Rc::strong_count(&root.1) < 10_000);
    }
}

/// A single line of play, as long as the number in the state.
struct Countdown;

impl Rules for Countdown {
    type State = Node;
    type Move = ();

    fn moves(&self, node: &Node) -> impl Iterator<Item = ()> {
        (node.0 > 0).then_some(()).into_iter()
    }

    fn apply(&self, node: &Node, (): &()) -> Node {
        (node.0 - 1, Rc::clone(&node.1))
    }
}

impl Impartial for Countdown {}

/// Stops a search far down a line, and expects the next search to free that line and be right.
fn stop_deep_and_ask_again(mut is_lost: impl FnMut(&Node, &Budget) -> Result<bool, Error>) {
    let root = (u64::MAX, Rc::new(()));
    assert!(is_lost(&root, &Budget::new().with_nodes(20_000)).is_err());
    assert!(Rc::strong_count(&root.1) > 20_000);
    assert!(is_lost(&root, &Budget::new().with_time(Duration::ZERO)).is_err());
    assert!(Rc::strong_count(&root.1) > 10_000);
    assert_eq!(is_lost(&(6, Rc::new(())), &Budget::new()), Ok(true));
    assert_eq!(Rc::strong_count(&root.1), 1);
}

#[test]
fn solvers_hold_their_line_of_play() {
    let mut solver = AlphaBeta::new(Normal(Countdown));
    stop_deep_and_ask_again(|node, budget| Ok(solver.outcome(node, budget)? == Outcome::Loss));
    let mut grundy = Grundy::new(Countdown);
    stop_deep_and_ask_again(|node, budget| Ok(grundy.nimber(node, budget)? == 0));
}
