//! Other readings of a list that fails: it may be right for a slightly different task.

use std::fmt::{self, Display};

use crate::text::Written;
use crate::{Checker, Naming, State};

/// What would have to differ for a list to solve its puzzle.
///
/// It prints as a sentence, with the pegs named as the list names them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Alternative {
    naming: Naming,
    is_renumbered: bool,
    start: Option<u8>,
    goal: Option<u8>,
    ignores_discs: bool,
}

impl Alternative {
    /// How the list numbers the pegs, if not as the checker was told.
    pub fn naming(self) -> Option<Naming> {
        self.is_renumbered.then_some(self.naming)
    }

    /// The peg from which the list takes the tower, if not the puzzle's.
    pub fn start(self) -> Option<u8> {
        self.start
    }

    /// The peg on which the list builds the tower, if not the puzzle's.
    pub fn goal(self) -> Option<u8> {
        self.goal
    }

    /// Whether the numbers that the list gives its discs have to be passed over.
    pub fn ignores_discs(self) -> bool {
        self.ignores_discs
    }

    fn conditions(self) -> impl Iterator<Item = String> {
        let name = |peg| self.naming.name(peg);
        let (naming, ignores_discs) = (self.naming(), self.ignores_discs);
        let (start, goal) = (self.start.map(name), self.goal.map(name));
        let conditions = [
            naming.map(|_| format!("its pegs were numbered from {}", name(0))),
            start.map(|peg| format!("the tower started on its peg {peg}")),
            goal.map(|peg| format!("the goal were its peg {peg}")),
            ignores_discs.then(|| "the numbers of its discs were ignored".to_owned()),
        ];
        conditions.into_iter().flatten()
    }
}

impl Display for Alternative {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let conditions = self.conditions().collect::<Vec<_>>().join(" and ");
        write!(f, "the list would solve the puzzle if {conditions}")
    }
}

/// The readings in which a list is legal so far. They are followed side by side, since a stream
/// cannot be read twice.
pub(crate) struct Readings<'a>(Vec<(Alternative, Checker<'a>)>);

fn as_given<'a>(checker: &Checker<'a>) -> (Alternative, Checker<'a>) {
    let unchanged = Alternative {
        naming: checker.naming(),
        is_renumbered: false,
        start: None,
        goal: None,
        ignores_discs: false,
    };
    (unchanged, checker.clone())
}

impl<'a> Readings<'a> {
    /// Those that differ from the first move on: with the pegs numbered the other way, and with a
    /// tower where that move needs it.
    pub fn new(checker: &Checker<'a>, first: Written) -> Self {
        let namings: &[_] = match checker.naming() {
            _ if first.is_lettered => &[Naming::Letters],
            Naming::FromOne => &[Naming::FromOne, Naming::FromZero],
            _ => &[Naming::FromZero, Naming::FromOne],
        };
        let reading = |(index, &naming)| {
            let (mut other, mut checker) = as_given(&checker.clone().with_naming(naming));
            let source = first.to_move(naming).ok()?.from();
            if checker.state.tower_peg().is_some_and(|peg| peg != source) {
                checker.state = State::tower(checker.state.discs(), source).ok()?;
                other.start = Some(source);
            }
            other.is_renumbered = index > 0;
            (other.is_renumbered || other.start.is_some()).then_some((other, checker))
        };
        Self(namings.iter().enumerate().filter_map(reading).collect())
    }

    /// Goes on from where the checker has stopped, as the discs or the goal may yet differ.
    pub fn branch_from(&mut self, checker: &Checker<'a>) {
        self.0.insert(0, as_given(checker));
    }

    /// Makes a move in each reading, and says whether any is left.
    pub fn play(&mut self, written: Written) -> bool {
        let mut without_disc = written;
        without_disc.disc = None;
        self.0.retain_mut(|(alternative, checker)| {
            let is_refused = checker.play_written(written).is_err();
            alternative.ignores_discs |= is_refused;
            !is_refused || checker.play_written(without_disc).is_ok()
        });
        !self.0.is_empty()
    }

    /// Of the readings that end at the goal or in a moved tower, the one that changes least.
    pub fn solving(self) -> Option<Alternative> {
        let ending = |(mut alternative, checker): (Alternative, Checker)| {
            if !checker.is_solved() {
                let Checker { puzzle, state, .. } = checker;
                let start = alternative.start.or(puzzle.start().tower_peg());
                let end = puzzle.goal().tower_peg().and(state.tower_peg());
                alternative.goal = Some(end.filter(|_| end != start)?);
            }
            Some(alternative)
        };
        let changes = |alternative: &Alternative| alternative.conditions().count();
        let best = self.0.into_iter().filter_map(ending).min_by_key(changes);
        best.filter(|best| changes(best) > 0)
    }
}
