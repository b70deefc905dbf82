//! The explicit stack of a depth-first search.

use std::fmt::{self, Debug};

use perfectplay_core::{Budget, Exhausted, Meter, Rules};

use crate::Error;
use crate::memory::move_bytes;
use crate::pile::Pile;
use crate::trail::Trail;

/// The most bytes that [`minimax`](crate::minimax) and [`perft`](crate::perft) hold under a budget
/// with a cancel flag. They free their line of play before they return, and more would delay that.
pub const MAX_LINE_BYTES: usize = 96 << 20;

/// Starts the budget of a search that has no solver to leave its [`Line`] with.
pub(crate) fn start_without_solver(budget: &Budget) -> Meter {
    let limit = budget.cancel_flag().map_or(usize::MAX, |_| MAX_LINE_BYTES);
    budget
        .clone()
        .with_memory(budget.memory().min(limit))
        .start()
}

struct Frame<T> {
    /// Where the state's moves begin.
    first_move: usize,
    next_move: usize,
    notes: T,
}

/// The memory of a [`Path`]. A solver keeps it, so that a stopped search need not free it.
pub(crate) struct Line<G: Rules, T> {
    frames: Trail<G::State, Frame<T>>,
    /// The moves of all the states.
    moves: Pile<G::Move>,
}

impl<G: Rules, T> Line<G, T> {
    pub(crate) fn new() -> Self {
        Self {
            frames: Trail::new(),
            moves: Pile::new(),
        }
    }
}

/// Between searches a line holds only what is yet to be freed.
impl<G: Rules, T> Clone for Line<G, T> {
    fn clone(&self) -> Self {
        Self::new()
    }
}

impl<G: Rules, T> Debug for Line<G, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Line").finish_non_exhaustive()
    }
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
    line: &'a mut Line<G, T>,
}

impl<'a, G: Rules, T> Path<'a, G, T> {
    /// An empty path, once what an earlier search left in `line` is freed.
    pub(crate) fn new(
        game: &'a G,
        line: &'a mut Line<G, T>,
        meter: &'a Meter,
    ) -> Result<Self, Exhausted> {
        line.frames.clear(meter)?;
        line.moves.clear(meter)?;
        Ok(Self { game, meter, line })
    }

    pub(crate) fn len(&self) -> usize {
        self.line.frames.len()
    }

    /// Extends the path, unless the state is on it already.
    pub(crate) fn push(&mut self, state: G::State, notes: T) -> Result<(), Error> {
        if self.line.frames.contains(&state) {
            return Err(Error::Cycle(format!("{state:?}")));
        }
        Ok(self.push_allowing_repeats(state, notes)?)
    }

    /// Extends the path by a state that has no outcome, and so must have a move.
    pub(crate) fn push_unfinished(&mut self, state: G::State, notes: T) -> Result<(), Error> {
        self.push(state, notes)?;
        match self.line.frames.last_mut() {
            Some((state, frame)) if frame.first_move == self.line.moves.len() => {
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
        let Line { frames, moves } = self.line;
        let (first_move, heap) = (moves.len(), move_bytes::<G>(&state));
        for mv in self.game.moves(&state) {
            moves.push(mv, heap, self.meter)?;
        }
        let frame = Frame {
            first_move,
            next_move: first_move,
            notes,
        };
        frames.push(state, frame, self.meter)
    }

    /// The notes on the last state, or `None` if the path is empty.
    pub(crate) fn notes(&mut self) -> Option<&mut T> {
        let (_, frame) = self.line.frames.last_mut()?;
        Some(&mut frame.notes)
    }

    /// Skips the last state's untried moves.
    pub(crate) fn cut_off(&mut self) {
        if let Some((_, frame)) = self.line.frames.last_mut() {
            frame.next_move = self.line.moves.len();
        }
    }

    /// The next step, or `None` if the path is empty.
    pub(crate) fn step(&mut self) -> Result<Option<Step<G::State, T>>, Exhausted> {
        let Line { frames, moves } = self.line;
        let Some((state, frame)) = frames.last_mut() else {
            return Ok(None);
        };
        if let Some(mv) = moves.get(frame.next_move) {
            frame.next_move += 1;
            return Ok(Some(Step::Child(self.game.apply(state, mv))));
        }
        moves.truncate(frame.first_move, self.meter)?;
        let done = frames.pop();
        Ok(done.map(|(state, frame)| Step::Done(state, frame.notes)))
    }
}

impl<G: Rules, T> Drop for Path<'_, G, T> {
    fn drop(&mut self) {
        let Line { frames, moves } = self.line;
        self.meter.release(frames.bytes() + moves.bytes());
    }
}
