//! Grades a list or a reply: always a result, never an error.

use std::io::BufRead;
use std::iter;

use perfectplay_core::{Budget, Exhausted};

use crate::alternative::{Alternative, Readings};
use crate::text::{PlainList, Written};
use crate::{Checker, Error, Hanoi, MoveList, Verdict};

/// The limits of the search for the moves that are left, which takes a fraction of a second.
const SMALL_SEARCH_NODES: u64 = 1 << 20;
const SMALL_SEARCH_BYTES: usize = 32 << 20;

/// How a list fares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
#[non_exhaustive]
pub enum Status {
    /// It is proved to be a shortest solution.
    Optimal,
    /// It solves the puzzle, but is longer than a shortest solution or not proved to be one.
    Solved,
    /// Its moves are legal, and do not end at the goal.
    Unfinished,
    /// A move breaks a rule.
    Illegal,
    /// The text cannot be understood. This says nothing of its moves.
    Unreadable,
}

impl Status {
    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Optimal => "optimal",
            Self::Solved => "solved",
            Self::Unfinished => "unfinished",
            Self::Illegal => "illegal",
            Self::Unreadable => "unreadable",
        }
    }
}

/// What a list achieves, and where it goes wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grade {
    status: Status,
    verdict: Verdict,
    left: Option<u128>,
    notes: Notes,
}

/// What comes to light as a list is played.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Notes {
    error: Option<Error>,
    alternative: Option<Alternative>,
    title_line: Option<u64>,
    line_apart: Option<u64>,
}

impl Grade {
    /// How the list fares.
    pub fn status(&self) -> Status {
        self.status
    }

    /// How many moves precede the first illegal one, unless the list is unreadable.
    pub fn legal(&self) -> Option<u64> {
        (self.status != Status::Unreadable).then_some(self.verdict.move_count())
    }

    /// The fewest moves from where the legal ones end to the goal.
    ///
    /// It is `None` for an unreadable list, if the goal is unreachable, and if a formula or a small
    /// search does not prove the number.
    pub fn left(&self) -> Option<u128> {
        self.left
    }

    /// Whether the list is a shortest solution, as in [`Verdict::is_optimal`].
    pub fn is_optimal(&self) -> Option<bool> {
        match self.status {
            Status::Unreadable => None,
            Status::Illegal => Some(false),
            _ => self.verdict.is_optimal(),
        }
    }

    /// What ran out, if that is why [`left`](Self::left) or [`is_optimal`](Self::is_optimal) is
    /// `None`.
    pub fn exhausted(&self) -> Option<Exhausted> {
        self.verdict.exhausted()
    }

    /// The illegal move, the place that cannot be read, or the place where the list is cut short.
    pub fn error(&self) -> Option<&Error> {
        self.notes.error.as_ref()
    }

    /// Another reading, in which a list that fails would solve the puzzle.
    pub fn alternative(&self) -> Option<Alternative> {
        self.notes.alternative
    }

    /// The first line that was passed over as a title, from 1.
    pub fn title_line(&self) -> Option<u64> {
        self.notes.title_line
    }

    /// A sentence that explains the status.
    pub fn reason(&self) -> String {
        let summary = match (self.status, self.is_optimal()) {
            (Status::Optimal, _) => Some("no solution is shorter"),
            (Status::Solved, Some(_)) => Some("a shorter solution exists"),
            (Status::Solved, None) => Some("it is not proved that no solution is shorter"),
            (Status::Unfinished, _) => Some("the moves do not end at the goal"),
            (Status::Illegal | Status::Unreadable, _) => None,
        };
        let parts = [
            summary.map(str::to_owned),
            self.notes.error.as_ref().map(Error::to_string),
            (self.notes.line_apart)
                .map(|line| format!("the moves at line {line} stand apart from the list")),
            self.notes.alternative.as_ref().map(Alternative::to_string),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
    }
}

/// A list that has been played, and is still to be graded. Only the grading can take a search.
#[derive(Clone, Debug)]
pub struct Attempt<'a> {
    checker: Checker<'a>,
    notes: Notes,
}

impl Attempt<'_> {
    /// Compares the moves with a shortest solution.
    pub fn grade(self, budget: &Budget) -> Grade {
        let mut verdict = self.checker.verdict(budget);
        let status = match &self.notes.error {
            Some(Error::IllegalMove(_)) => Status::Illegal,
            None | Some(Error::CutShort { .. }) => match verdict.is_optimal() {
                _ if !verdict.is_solved() => Status::Unfinished,
                Some(true) => Status::Optimal,
                _ => Status::Solved,
            },
            Some(_) => Status::Unreadable,
        };
        let left = (status != Status::Unreadable).then(|| self.moves_left(budget));
        if let Some(Err(error)) = &left {
            verdict.exhausted = error.exhausted();
        }
        let mut notes = self.notes;
        (notes.alternative).take_if(|_| matches!(status, Status::Optimal | Status::Solved));
        notes.line_apart.take_if(|_| status != Status::Unfinished);
        Grade {
            status,
            verdict,
            left: left.and_then(Result::ok),
            notes,
        }
    }

    fn moves_left(&self, budget: &Budget) -> Result<u128, Error> {
        let small = (budget.clone().with_nodes_at_most(SMALL_SEARCH_NODES))
            .with_memory(budget.memory().min(SMALL_SEARCH_BYTES));
        let (rest, known) = self.checker.puzzle.rest(self.checker.state())?;
        Ok(rest.prove_knowing(known, &small)?.len())
    }
}

impl<'a> Checker<'a> {
    /// Makes the legal moves of a list in UTF-8 and grades it, in constant memory.
    ///
    /// ```
    /// use perfectplay_hanoi::{Budget, Checker, Hanoi, Status};
    ///
    /// let hanoi = Hanoi::classic(2)?;
    /// let grade = Checker::new(&hanoi).grade("A B\nA B".as_bytes(), &Budget::new());
    /// assert_eq!(grade.status(), Status::Illegal);
    /// assert_eq!((grade.legal(), grade.left()), (Some(1), Some(2)));
    /// # Ok::<(), perfectplay_hanoi::Error>(())
    /// ```
    pub fn grade(&mut self, list: impl BufRead, budget: &Budget) -> Grade {
        self.attempt(list).grade(budget)
    }

    /// The first half of [`grade`](Self::grade), which reads the list and needs no budget.
    pub fn attempt(&mut self, mut list: impl BufRead) -> Attempt<'a> {
        let mut plain = PlainList::default();
        let mut attempt = self.play_all(iter::from_fn(|| plain.next(&mut list)));
        attempt.notes.title_line = plain.title_line();
        attempt
    }

    /// Like [`Hanoi::grade_reply`], with this checker's options and from its state.
    pub fn grade_reply(&mut self, reply: &str, budget: &Budget) -> Grade {
        self.play_list(&MoveList::in_reply(reply)).grade(budget)
    }

    fn play_list(&mut self, list: &MoveList) -> Attempt<'a> {
        self.number_discs_as(list);
        let mut attempt = self.play_all(list.items());
        attempt.notes.line_apart = list.line_apart;
        attempt
    }

    fn play_all(&mut self, list: impl Iterator<Item = Result<Written, Error>>) -> Attempt<'a> {
        let (mut readings, mut notes) = (None, Notes::default());
        let mut has_branched = false;
        for item in list {
            let Ok(written) = item else {
                notes.error = notes.error.or(item.err());
                break;
            };
            let readings = readings.get_or_insert_with(|| Readings::new(self, written));
            if !has_branched && let Err(error) = self.play_written(written) {
                (notes.error, has_branched) = (Some(error), true);
                readings.branch_from(self);
            }
            let is_any_left = readings.play(written);
            if has_branched && !is_any_left {
                break;
            }
        }
        if let Some(mut readings) = readings {
            if !has_branched {
                readings.branch_from(self);
            }
            notes.alternative = readings.solving();
        }
        let checker = self.clone();
        Attempt { checker, notes }
    }
}

impl Hanoi {
    /// Makes the legal moves of a list and grades it.
    ///
    /// ```
    /// use perfectplay_hanoi::{Budget, Hanoi, Move, MoveList, Status};
    ///
    /// let list = MoveList::from_iter([Move::new(0, 1), Move::new(0, 1)]);
    /// let grade = Hanoi::classic(2)?.grade(&list, &Budget::new());
    /// assert_eq!((grade.status(), grade.legal(), grade.left()), (Status::Illegal, Some(1), Some(2)));
    /// # Ok::<(), perfectplay_hanoi::Error>(())
    /// ```
    pub fn grade(&self, list: &MoveList, budget: &Budget) -> Grade {
        let mut checker = Checker::new(self).with_naming(list.naming);
        checker.play_list(list).grade(budget)
    }

    /// Grades the list that [`MoveList::in_reply`] finds in a text, with pegs numbered from 0.
    ///
    /// ```
    /// use perfectplay_hanoi::{Budget, Hanoi, Status};
    ///
    /// let reply = "<think>Small one first.</think> Here it is: [[1, 0, 1], [2, 0, 2], ...]";
    /// let grade = Hanoi::classic(2)?.grade_reply(reply, &Budget::new());
    /// assert_eq!((grade.status(), grade.left()), (Status::Unfinished, Some(1)));
    /// assert!(grade.reason().contains("cut short"));
    /// # Ok::<(), perfectplay_hanoi::Error>(())
    /// ```
    pub fn grade_reply(&self, reply: &str, budget: &Budget) -> Grade {
        self.grade(&MoveList::in_reply(reply), budget)
    }
}
