//! Positions and their legal moves.

use std::iter;

use crate::moves::{Lazy, Move, Remains};
use crate::{Error, Game, Rule};

/// Heaps, and the rules that they are played under.
///
/// An emptied heap keeps its index. The parts of a split heap take its place, smallest first.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    heaps: Vec<u64>,
    variant: Variant,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Variant {
    /// The rule of each heap.
    Sum(Vec<Rule>),
    Wythoff,
    /// `max_take` is at most the heap.
    Fibonacci {
        max_take: u64,
    },
    /// The most heaps that a move may reduce.
    Moore(usize),
}

impl Position {
    /// The start of a game on these heaps.
    ///
    /// ```
    /// # use perfectplay_nim::{Game, Position};
    /// let position = Position::new(&Game::Wythoff, [3, 4])?;
    /// assert_eq!(position.moves().count(), 3 + 4 + 3);
    /// # Ok::<(), perfectplay_nim::Error>(())
    /// ```
    ///
    /// # Errors
    /// If Wythoff's game is not given two heaps, or Fibonacci nim one.
    pub fn new(game: &Game, heaps: impl IntoIterator<Item = u64>) -> Result<Self, Error> {
        let heaps: Vec<_> = heaps.into_iter().collect();
        let found = heaps.len();
        let miscounted = |expected| Err(Error::HeapCount { expected, found });
        let variant = match (game, found) {
            (Game::Sum(rule), _) => Variant::Sum(vec![rule.clone(); found]),
            (Game::Moore(most), _) => Variant::Moore(most.get()),
            (Game::Wythoff, 2) => Variant::Wythoff,
            (Game::Wythoff, _) => return miscounted("two heaps"),
            (Game::Fibonacci, 1) => {
                return Ok(Self::fibonacci(heaps[0], heaps[0].saturating_sub(1)));
            }
            (Game::Fibonacci, _) => return miscounted("one heap"),
        };
        Ok(Self { heaps, variant })
    }

    /// Heaps that each have their own rule. A move plays on one of them.
    ///
    /// ```
    /// # use perfectplay_nim::{Position, Rule};
    /// let position = Position::sum([(Rule::kayles(), 10), (Rule::subtraction([1, 3])?, 8)]);
    /// assert_eq!(position.to_string(), "kayles 10 take:1,3@8");
    /// # Ok::<(), perfectplay_nim::Error>(())
    /// ```
    pub fn sum(heaps: impl IntoIterator<Item = (Rule, u64)>) -> Self {
        let (rules, heaps) = heaps.into_iter().unzip();
        let variant = Variant::Sum(rules);
        Self { heaps, variant }
    }

    /// Fibonacci nim in mid-game, when the next move may take at most `max_take`.
    pub fn fibonacci(heap: u64, max_take: u64) -> Self {
        let max_take = max_take.min(heap);
        Self {
            heaps: vec![heap],
            variant: Variant::Fibonacci { max_take },
        }
    }

    /// The size of each heap.
    pub fn heaps(&self) -> &[u64] {
        &self.heaps
    }

    /// The rule of each heap, if the position is a sum.
    pub fn rules(&self) -> Option<&[Rule]> {
        match &self.variant {
            Variant::Sum(rules) => Some(rules),
            _ => None,
        }
    }

    /// The most that the next move may take, in Fibonacci nim.
    pub fn max_take(&self) -> Option<u64> {
        match self.variant {
            Variant::Fibonacci { max_take } => Some(max_take),
            _ => None,
        }
    }

    /// Whether the player to move has no move.
    pub fn is_over(&self) -> bool {
        self.moves().next().is_none()
    }

    /// The legal moves, lazily. A heap may have 10^18 of them.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        let heaps = self.heaps();
        let taking = move |index: usize, take| (index, Remains::new([heaps[index] - take]));
        let from =
            move |index, most| (1..=most).map(move |take| Move::from_iter([taking(index, take)]));
        let moves: Lazy<_> = match self.variant {
            Variant::Sum(ref rules) => Box::new((0..heaps.len()).flat_map(move |index| {
                let options = rules[index].options(heaps[index]);
                options.map(move |remains| Move::new(index, remains))
            })),
            Variant::Wythoff => {
                let both = move |take| Move::from_iter([taking(0, take), taking(1, take)]);
                let both = (1..=heaps[0].min(heaps[1])).map(both);
                Box::new(from(0, heaps[0]).chain(from(1, heaps[1])).chain(both))
            }
            Variant::Fibonacci { max_take } => Box::new(from(0, max_take)),
            Variant::Moore(most) => Box::new(reductions(heaps, most)),
        };
        moves
    }

    /// The matches that a move takes, if it only removes them from one heap.
    pub fn taken_by(&self, mv: &Move) -> Option<u64> {
        match mv.changes() {
            [change] => self.reduction(change),
            _ => None,
        }
    }

    /// Makes a move.
    ///
    /// # Panics
    /// If it is not legal; [`try_play`](Self::try_play) returns an error instead.
    pub fn play(&mut self, mv: &Move) {
        if let Err(illegal) = self.try_play(mv) {
            panic!("{illegal}");
        }
    }

    /// Makes a move if it is legal.
    ///
    /// # Errors
    /// If it is not, with the rule that it breaks. The position is then unchanged.
    pub fn try_play(&mut self, mv: &Move) -> Result<(), Error> {
        self.check(mv)?;
        for &(index, ref remains) in mv.changes() {
            let before = self.heaps[index];
            let (&first, others) = remains.heaps().split_first().unwrap_or((&0, &[]));
            self.heaps[index] = first;
            match &mut self.variant {
                Variant::Sum(rules) => {
                    let (rule, next) = (rules[index].clone(), index + 1);
                    rules.splice(next..next, iter::repeat_n(rule, others.len()));
                    self.heaps.splice(next..next, others.iter().copied());
                }
                Variant::Fibonacci { max_take } => {
                    *max_take = (before - first).saturating_mul(2).min(first);
                }
                Variant::Wythoff | Variant::Moore(_) => {}
            }
        }
        Ok(())
    }

    pub(crate) fn variant(&self) -> &Variant {
        &self.variant
    }

    /// Refuses an illegal move.
    pub(crate) fn check(&self, mv: &Move) -> Result<(), Error> {
        let broken = self.broken_rule(mv.changes());
        broken.map_or(Ok(()), |rule| Err(Error::IllegalMove(rule)))
    }

    /// The rule that a move breaks, in words, or `None` if it is legal.
    fn broken_rule(&self, changes: &[(usize, Remains)]) -> Option<String> {
        if let Some((index, _)) = changes.last().filter(|last| last.0 >= self.heaps.len()) {
            return Some(format!("there is no heap of index {index}"));
        }
        let take = |change| self.reduction(change);
        let reduces_each = changes.is_sorted_by(|a, b| a.0 < b.0)
            && changes.iter().all(|change| take(change).is_some());
        match (&self.variant, changes) {
            (Variant::Sum(rules), &[(index, ref remains)]) => {
                let (rule, heap) = (&rules[index], self.heaps[index]);
                let refusal = || format!("the rule {rule} does not allow that on a heap of {heap}");
                (!rule.allows(heap, remains)).then(refusal)
            }
            (Variant::Sum(_), _) => Some("a move plays on one heap only".into()),
            _ if changes.iter().any(|(_, left)| left.unsplit().is_none()) => {
                Some("this game does not split heaps".into())
            }
            (Variant::Wythoff, [_]) if reduces_each => None,
            (Variant::Wythoff, [a, b]) if reduces_each && take(a) == take(b) => None,
            (Variant::Wythoff, _) => {
                Some("take from one heap, or the same number from both".into())
            }
            (Variant::Fibonacci { .. }, [a]) if reduces_each && take(a) <= self.max_take() => None,
            (Variant::Fibonacci { max_take }, _) => {
                Some(format!("take at least 1 and at most {max_take}"))
            }
            (&Variant::Moore(most), [_, ..]) if reduces_each && changes.len() <= most => None,
            (Variant::Moore(most), _) => Some(format!(
                "take from at least 1 heap and at most {most}, naming each once"
            )),
        }
    }

    /// The matches that a change takes, if it takes some from a heap and does not split it.
    fn reduction(&self, (index, remains): &(usize, Remains)) -> Option<u64> {
        let take = self.heaps.get(*index)?.checked_sub(remains.unsplit()?)?;
        (take > 0).then_some(take)
    }
}

/// Every way to reduce from 1 to `most` heaps, counting down like an odometer.
fn reductions(heaps: &[u64], most: usize) -> impl Iterator<Item = Move> {
    let mut after = heaps.to_vec();
    iter::from_fn(move || {
        let mut reduced = (0..heaps.len()).filter(|&index| after[index] < heaps[index]);
        let end = reduced.nth(most - 1).map_or(heaps.len(), |last| last + 1);
        let wheel = after[..end].iter().rposition(|&heap| heap > 0)?;
        after[wheel] -= 1;
        after[wheel + 1..].copy_from_slice(&heaps[wheel + 1..]);
        Some(Move::between(heaps, &after))
    })
}
