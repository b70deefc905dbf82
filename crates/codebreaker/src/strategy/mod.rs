//! A guess for every position that can arise.

#[cfg(feature = "serde")]
mod stored;
mod tree;

use std::fmt::{self, Debug};
use std::ops::Range;

use perfectplay_core::{Budget, Exhausted, Meter};
use perfectplay_support::memory;
pub(crate) use tree::Tree;

use crate::rules::{Digits, Key};
use crate::{Clue, Code, Error, Feedback, Game, Sieve};

/// The most candidates that a [`Strategy`] may start from.
pub const MAX_STRATEGY_SECRETS: u64 = 1 << 20;

/// A tree of guesses that finds every candidate of a position.
///
/// Guesses are counted from that position, and the winning guess counts. With the `serde` feature a
/// strategy can be saved with its game; loading [verifies](Self::verify) it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strategy {
    game: Game,
    clues: Vec<Clue>,
    /// The first guess as it is spelled. It alone may have letters that the game lacks.
    first: Code,
    /// Breadth first, so that a node's children lie side by side, in order of key.
    nodes: Vec<Node>,
    histogram: Vec<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Node {
    /// The answer that leads here.
    key: Key,
    guess: Digits,
    can_win: bool,
    children: Range<u32>,
}

impl Node {
    fn children(&self) -> Range<usize> {
        self.children.start as usize..self.children.end as usize
    }
}

impl Strategy {
    pub(crate) fn check_size(sieve: &Sieve) -> Result<(), Error> {
        let what = "number of secrets in a strategy";
        match sieve.count() {
            0 => Err(sieve.why_empty()),
            count => Error::check_limit(what, count, MAX_STRATEGY_SECRETS),
        }
    }

    /// Lays out a tree level by level. `opener` is its first guess, if that was given.
    pub(crate) fn new(sieve: &Sieve, tree: &Tree, opener: Option<Code>) -> Result<Self, Exhausted> {
        let opener = opener.filter(|code| !sieve.game().is_listed(code));
        let first_guess = opener.unwrap_or_else(|| sieve.game().code(&tree.guess));
        let count = tree.guesses_after(0) as usize;
        let (mut queue, mut nodes) = (memory::with_capacity(count)?, memory::with_capacity(count)?);
        queue.push((0, tree));
        while let Some(&(key, tree)) = queue.get(nodes.len()) {
            let first = queue.len();
            queue.extend(tree.branches.iter().map(|(key, tree)| (*key, tree)));
            nodes.push(Node {
                key,
                guess: tree.guess,
                can_win: tree.can_win,
                children: first as u32..queue.len() as u32,
            });
        }
        Ok(Self::from_nodes(sieve, first_guess, nodes))
    }

    fn from_nodes(sieve: &Sieve, first: Code, nodes: Vec<Node>) -> Self {
        let (mut histogram, mut level) = (Vec::new(), 0..1);
        while let Some(last) = nodes[level.clone()].last() {
            let next = level.end..last.children().end;
            histogram.push(nodes[level].iter().filter(|node| node.can_win).count() as u64);
            level = next;
        }
        Self {
            game: sieve.game().clone(),
            clues: sieve.clues().to_vec(),
            first,
            nodes,
            histogram,
        }
    }

    /// The rules.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The clues of the position that the strategy starts from.
    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }

    /// The first guess, from which the tree can be walked.
    pub fn root(&self) -> Step<'_> {
        self.step(&self.nodes[0])
    }

    /// Where a game with these clues has got to, or `None` if it has left the strategy.
    /// They start with the strategy's own [`clues`](Self::clues).
    ///
    /// ```
    /// # use perfectplay_codebreaker::{Budget, Game, Sieve, Solver};
    /// let game = Game::mastermind();
    /// let knuth = Solver::new().strategy(&Sieve::new(&game)?, &Budget::new())?;
    /// let step = knuth.follow(&[game.parse_clue("1122=1,0")?]).expect("it opens with 1122");
    /// assert_eq!(step.guess().to_string(), "1344");
    /// # Ok::<(), perfectplay_codebreaker::Error>(())
    /// ```
    pub fn follow(&self, clues: &[Clue]) -> Option<Step<'_>> {
        let mut played = clues.strip_prefix(&self.clues[..])?.iter();
        played.try_fold(self.root(), |step, clue| {
            step.after(clue.feedback())
                .filter(|_| step.guess() == clue.guess())
        })
    }

    /// How many secrets are found with 1, 2, ... guesses.
    pub fn histogram(&self) -> &[u64] {
        &self.histogram
    }

    /// The number of secrets that the strategy finds.
    pub fn secret_count(&self) -> u64 {
        self.histogram.iter().sum()
    }

    /// The guesses made, summed over all the secrets.
    pub fn total(&self) -> u64 {
        let by_guesses = self.histogram.iter().zip(1..);
        by_guesses.map(|(secrets, guesses)| secrets * guesses).sum()
    }

    /// The most guesses that a secret takes.
    pub fn worst(&self) -> u32 {
        self.histogram.len() as u32
    }

    /// The mean number of guesses.
    pub fn average(&self) -> f64 {
        self.total() as f64 / self.secret_count() as f64
    }

    /// Replays every secret with plain scoring, and checks the histogram against the outcome.
    ///
    /// # Errors
    /// If a secret is not found, a step is reached by none or breaks hard mode, or the budget runs
    /// out.
    pub fn verify(&self, budget: &Budget) -> Result<(), Error> {
        let (nodes, meter) = (self.nodes.clone(), budget.start());
        let sieve = Sieve::with_clues(&self.game, &self.clues, &meter)?;
        if Self::replay(&sieve, self.first, nodes, &meter)? != *self {
            return Err(Error::BrokenStrategy("its counts are wrong".into()));
        }
        Ok(())
    }

    fn step<'a>(&'a self, node: &'a Node) -> Step<'a> {
        Step {
            strategy: self,
            node,
        }
    }

    /// The strategy of these nodes, once every candidate has been played through them.
    fn replay(
        sieve: &Sieve,
        first: Code,
        mut nodes: Vec<Node>,
        meter: &Meter,
    ) -> Result<Self, Error> {
        Self::check_size(sieve)?;
        let game = sieve.game();
        let mut pending = vec![(0, sieve.allowed(), sieve.select(0..sieve.count(), meter)?)];
        while let Some((index, allowed, secrets)) = pending.pop() {
            let (guess, children) = (nodes[index].guess, nodes[index].children());
            let broken = |fault: &str| {
                let code = if index == 0 { first } else { game.code(&guess) };
                Error::BrokenStrategy(format!("{fault} {}", game.format_code(&code)))
            };
            if !allowed.admits(&guess[..game.length()]) {
                return Err(broken("hard mode forbids"));
            }
            nodes[index].can_win = secrets.contains(&guess);
            let parts = game.scorer().split(&guess, &secrets, |code| code, meter)?;
            if parts.len() < children.len() {
                return Err(broken("no secret gives one of the answers to"));
            }
            for (key, part) in parts {
                let found = nodes[children.clone()].binary_search_by_key(&key, |child| child.key);
                let Ok(found) = found else {
                    let lost = game.format_code(&game.code(&part[0]));
                    return Err(Error::BrokenStrategy(format!("it never finds {lost}")));
                };
                pending.push((children.start + found, allowed.after(&guess, key), part));
            }
        }
        Ok(Self::from_nodes(sieve, first, nodes))
    }
}

/// One guess of a [`Strategy`].
#[derive(Clone, Copy)]
pub struct Step<'a> {
    strategy: &'a Strategy,
    node: &'a Node,
}

impl<'a> Step<'a> {
    /// The guess to make.
    pub fn guess(self) -> Code {
        if std::ptr::eq(self.node, self.strategy.root().node) {
            return self.strategy.first;
        }
        self.strategy.game.code(&self.node.guess)
    }

    /// Whether the guess is a candidate.
    pub fn can_win(self) -> bool {
        self.node.can_win
    }

    /// The next step, or `None` if the answer wins or no candidate gives it.
    pub fn after(self, feedback: Feedback) -> Option<Self> {
        let key = self.strategy.game.scorer().key(feedback)?;
        let child = self.children().iter().find(|child| child.key == key)?;
        Some(self.strategy.step(child))
    }

    /// Each answer that a candidate gives, but for the winning one, with the step after it.
    pub fn branches(self) -> impl Iterator<Item = (Feedback, Self)> {
        let scorer = self.strategy.game.scorer();
        (self.children().iter())
            .map(move |child| (scorer.feedback(child.key), self.strategy.step(child)))
    }

    fn children(self) -> &'a [Node] {
        &self.strategy.nodes[self.node.children()]
    }
}

impl Debug for Step<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Step({})", self.guess())
    }
}
