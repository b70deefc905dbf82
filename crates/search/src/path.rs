//! The explicit stack of a depth-first search.

use std::mem::needs_drop;

use perfectplay_core::{Exhausted, Meter, Rules};

use crate::Error;
use crate::memory::{self, heap_bytes};
use crate::trail::Trail;

/// Appends the moves of a state, and returns the bytes charged for them.
pub(crate) fn append_moves<G: Rules>(
    list: &mut Vec<G::Move>,
    game: &G,
    state: &G::State,
    meter: &Meter,
) -> Result<usize, Exhausted> {
    // A move cannot be measured, so one that owns memory is taken to be as large as the state.
    let heap = if needs_drop::<G::Move>() {
        heap_bytes(state)
    } else {
        0
    };
    memory::extend(list, game.moves(state), heap, meter)
}

struct Frame<T> {
    /// Where the state's untried moves begin.
    first_move: usize,
    notes: T,
}

/// What a depth-first search does next.
pub(crate) enum Step<S, T> {
    /// Look at this child of the last state.
    Child(S),
    /// The last state has no moves left, and has been taken off the path.
    Done(S, T),
}

/// The line of play under search. Each state carries the search's notes on it, a `T`.
pub(crate) struct Path<'a, G: Rules, T> {
    game: &'a G,
    meter: &'a Meter,
    frames: Trail<G::State, Frame<T>>,
    /// The untried moves of all the states, with the next on top.
    untried: Vec<G::Move>,
    move_bytes: usize,
}

impl<'a, G: Rules, T> Path<'a, G, T> {
    pub(crate) fn new(game: &'a G, meter: &'a Meter) -> Self {
        Self {
            game,
            meter,
            frames: Trail::new(),
            untried: Vec::new(),
            move_bytes: 0,
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.frames.len()
    }

    /// Extends the path, unless the state is on it already.
    pub(crate) fn push(&mut self, state: G::State, notes: T) -> Result<(), Error> {
        if self.frames.contains(&state) {
            return Err(Error::Cycle(format!("{state:?}")));
        }
        Ok(self.push_allowing_repeats(state, notes)?)
    }

    /// Extends the path by a state that has no outcome, and so must have a move.
    pub(crate) fn push_unfinished(&mut self, state: G::State, notes: T) -> Result<(), Error> {
        self.push(state, notes)?;
        match self.frames.last_mut() {
            Some((state, frame)) if frame.first_move == self.untried.len() => {
                Err(Error::Stuck(format!("{state:?}")))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn push_allowing_repeats(
        &mut self,
        state: G::State,
        notes: T,
    ) -> Result<(), Exhausted> {
        let first_move = self.untried.len();
        self.move_bytes += append_moves(&mut self.untried, self.game, &state, self.meter)?;
        self.untried[first_move..].reverse();
        let frame = Frame { first_move, notes };
        self.frames.push(state, frame, self.meter)
    }

    /// The notes on the last state, or `None` if the path is empty.
    pub(crate) fn notes(&mut self) -> Option<&mut T> {
        self.frames.last_mut().map(|(_, frame)| &mut frame.notes)
    }

    /// Skips the last state's untried moves.
    pub(crate) fn cut_off(&mut self) {
        if let Some((_, frame)) = self.frames.last_mut() {
            self.untried.truncate(frame.first_move);
        }
    }

    /// The next step, or `None` if the path is empty.
    pub(crate) fn step(&mut self) -> Option<Step<G::State, T>> {
        let (state, frame) = self.frames.last_mut()?;
        if self.untried.len() > frame.first_move {
            return Some(Step::Child(self.game.apply(state, &self.untried.pop()?)));
        }
        let (state, frame) = self.frames.pop()?;
        Some(Step::Done(state, frame.notes))
    }
}

impl<G: Rules, T> Drop for Path<'_, G, T> {
    fn drop(&mut self) {
        self.meter.release(self.frames.bytes() + self.move_bytes);
    }
}
