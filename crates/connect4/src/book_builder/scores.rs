//! The scores that a build has found so far: solving more of them, and their checkpoint.

use perfectplay_core::{Budget, Exhausted, Meter};
use perfectplay_support::brief_debug;

use super::checkpoint;
use super::layers::{self, children};
use crate::book::code::Code;
use crate::book::format::{BookFault, Header};
use crate::{Board, Connect4, Error, Score, Solver};

/// In place of a score that has not been found yet.
const UNSOLVED: i8 = i8::MIN;

pub(super) struct Scores {
    pub header: Header,
    /// The sorted positions of each ply, and their scores.
    layers: Vec<Vec<Code>>,
    known: Vec<Vec<i8>>,
    has_checkpoint: bool,
}

brief_debug!(Scores: header, remaining());

impl Scores {
    pub fn new(
        rules: Connect4,
        depth: usize,
        bytes_per_position: usize,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let header = Header::new(rules, depth)?;
        let layers = layers::list(&rules.board(), depth, bytes_per_position, budget)?;
        let unsolved = |layer: &Vec<_>| vec![UNSOLVED; layer.len()];
        Ok(Self {
            header,
            known: layers.iter().map(unsolved).collect(),
            layers,
            has_checkpoint: false,
        })
    }

    /// Takes a checkpoint's scores, and returns how many of its bytes are whole.
    pub fn resume(&mut self, bytes: &[u8]) -> Result<usize, Error> {
        let mut known = self.known.clone();
        let intact = checkpoint::read(self.header, bytes, |code, score| {
            let place = self.layers[code.ply()].binary_search(&code);
            known[code.ply()][place.or(Err(BookFault::Contents))?] = score.get() as i8;
            Ok(())
        })?;
        (self.known, self.has_checkpoint) = (known, intact > 0);
        Ok(intact)
    }

    /// The positions of the last ply that have no score.
    pub fn remaining(&self) -> usize {
        let scores = self.known[self.header.depth].iter();
        scores.filter(|&&score| score == UNSOLVED).count()
    }

    /// Solves the rest of the last ply, and backs the others up. After each position, `save` gets
    /// the bytes to append to the checkpoint.
    pub fn solve<E: From<Error> + Send>(
        &mut self,
        solver: &Solver,
        meter: &Meter,
        mut save: impl FnMut(&[u8]) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let (header, empty) = (self.header, self.header.rules.board());
        solver.check(&empty)?;
        let (codes, before) = (&self.layers[header.depth], self.known[header.depth].clone());
        let (total, mut remaining) = (codes.len() as u64, self.remaining() as u64);
        let todo = (0..codes.len()).filter(|&place| before[place] == UNSOLVED);
        let solve = |solver: &mut Solver, place: usize| {
            // A position that needs no search would never look at the budget.
            meter.check()?;
            let score = solver.score(&codes[place].board(&empty), &meter.stage(100));
            // The bounds of some position in the book would mean nothing to the caller.
            let score = score.map_err(|error| error.exhausted().map_or(error, Error::Exhausted))?;
            Ok((place, score))
        };
        meter.report_steps(total - remaining, total);
        solver.batch(todo, solve, |solved: Result<_, Error>| {
            let (place, score) = solved?;
            let mut bytes = checkpoint::record(header, (codes[place], score));
            if !self.has_checkpoint {
                bytes.splice(..0, checkpoint::start(header));
            }
            save(&bytes)?;
            self.has_checkpoint = true;
            self.known[header.depth][place] = score.get() as i8;
            remaining -= 1;
            meter.report_steps(total - remaining, total);
            Ok::<_, E>(())
        })?;
        Ok(self.back_up(&empty, meter).map_err(Error::from)?)
    }

    fn back_up(&mut self, empty: &Board, meter: &Meter) -> Result<(), Exhausted> {
        let mut ticker = meter.ticker();
        for ply in (0..self.header.depth).rev() {
            for (place, code) in self.layers[ply].iter().enumerate() {
                ticker.tick()?;
                let board = code.board(empty);
                let finished = Score::of_finished(&board).map(|score| score.get() as i8);
                let replies = children(board).map(|child| {
                    let place = self.layers[ply + 1].binary_search(&child);
                    -self.known[ply + 1][place.expect("every child is listed")]
                });
                let score = finished.or(replies.max());
                self.known[ply][place] = score.expect("an unfinished game has a move");
            }
        }
        Ok(())
    }

    /// After [`solve`](Self::solve), the positions from this ply on with their scores.
    pub fn since(&self, ply: usize) -> impl Iterator<Item = (Code, Score)> {
        let codes = self.layers[ply..].iter().flatten().copied();
        let scores = self.known[ply..].iter().flatten();
        codes.zip(scores.map(|&score| Score(score.into())))
    }
}
