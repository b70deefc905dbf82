//! Small games for the tests.

use perfectplay_search::{Deduction, Impartial, Outcome, Puzzle, Rules, TwoPlayer};

/// A game given by each state's successors. A state without any has the outcome beside it.
#[derive(Clone, Debug)]
pub struct Graph(pub Vec<(Vec<usize>, Option<Outcome>)>);

impl Rules for Graph {
    type State = usize;
    type Move = usize;

    fn moves(&self, state: &usize) -> impl Iterator<Item = usize> {
        self.0[*state].0.iter().copied()
    }

    fn apply(&self, _: &usize, to: &usize) -> usize {
        *to
    }
}

impl TwoPlayer for Graph {
    fn outcome(&self, state: &usize) -> Option<Outcome> {
        self.0[*state].1
    }
}

impl Impartial for Graph {}

impl Puzzle for Graph {
    fn is_goal(&self, state: &usize) -> bool {
        self.0[*state].1 == Some(Outcome::Win)
    }
}

/// Take up to this many matches, trying the most first.
#[derive(Clone, Copy, Debug)]
pub struct Take(pub u64);

impl Rules for Take {
    type State = u64;
    type Move = u64;

    fn moves(&self, heap: &u64) -> impl Iterator<Item = u64> {
        (1..=self.0.min(*heap)).rev()
    }

    fn apply(&self, heap: &u64, take: &u64) -> u64 {
        heap - take
    }
}

impl Impartial for Take {}

impl Puzzle for Take {
    fn is_goal(&self, heap: &u64) -> bool {
        *heap == 0
    }
}

/// Four pegs of six colours.
pub struct Mastermind;

impl Deduction for Mastermind {
    type Code = [u16; 4];
    type Feedback = (usize, usize);

    fn secrets(&self) -> impl Iterator<Item = [u16; 4]> {
        (0..1296).map(|index| [216, 36, 6, 1].map(|weight| index / weight % 6))
    }

    fn guesses(&self) -> impl Iterator<Item = [u16; 4]> {
        self.secrets()
    }

    fn feedback(&self, guess: &[u16; 4], secret: &[u16; 4]) -> (usize, usize) {
        let count = |code: &[u16; 4], colour| code.iter().filter(|&&peg| peg == colour).count();
        let shared = (0..6).map(|colour| count(guess, colour).min(count(secret, colour)));
        let exact = guess.iter().zip(secret).filter(|(a, b)| a == b).count();
        (exact, shared.sum::<usize>() - exact)
    }
}
