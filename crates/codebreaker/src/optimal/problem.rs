//! What the threads of one search share.

use perfectplay_core::Meter;

use super::answers::{AnswerTable, Guess, Secret};
use super::cache::Cache;
use super::node::Node;
use super::task::Task;
use crate::allowed::Allowed;
use crate::policy::GuessLists;
use crate::symmetry::Symmetries;
use crate::{Error, MAX_SCAN_GUESSES};

pub(super) struct Problem<'a> {
    pub task: &'a Task<'a>,
    /// The task's meter, or a stage of it. Steps and bounds are reported to the task's.
    pub meter: &'a Meter,
    pub table: AnswerTable,
    pub cache: Cache,
    pub symmetries: Symmetries,
    candidates: Vec<Secret>,
}

impl<'a> Problem<'a> {
    pub fn new(task: &'a Task, meter: &'a Meter) -> Result<Self, Error> {
        let (game, opener, start) = (task.sieve.game(), task.opener(), &task.start);
        let symmetries = Symmetries::new(game);
        let symmetry = symmetries.of_eliminated(&start.candidates);
        let list = (start.allowed != Allowed::Candidates)
            .then(|| GuessLists::new(game).get(&symmetry, MAX_SCAN_GUESSES, meter));
        let list = list.transpose()?;
        let others = (list.iter().flat_map(|list| list.guesses.codes()))
            .filter(|&code| start.allowed.admits(&code[..game.length()]) && Some(code) != opener)
            .chain(opener)
            .filter(|code| start.candidates.binary_search(code).is_err());
        Ok(Self {
            task,
            meter,
            table: AnswerTable::new(game.scorer(), &start.candidates, others, meter)?,
            cache: Cache::new(meter.clone()),
            symmetries,
            candidates: (0..start.candidates.len() as Secret).collect(),
        })
    }

    pub fn root(&self) -> Node<'_> {
        Node {
            set: &self.candidates,
            guesses: self.task.max_guesses,
            allowed: self.task.start.allowed,
            listed: &self.table.all,
        }
    }

    pub fn opener(&self) -> Option<Guess> {
        let opener = self.task.opener()?;
        self.table.codes.iter().position(|&code| code == opener)
    }
}
