//! The explicit stack of a depth-first search.

use std::mem::needs_drop;
use std::vec;

use perfectplay_core::{Exhausted, Meter, Rules};
use rustc_hash::FxHashSet;

use crate::Error;
use crate::memory::{self, heap_bytes};

/// The moves of a state, and the bytes charged for them.
pub(crate) fn collect_moves<G: Rules>(
    game: &G,
    state: &G::State,
    meter: &Meter,
) -> Result<(Vec<G::Move>, usize), Exhausted> {
    // A move cannot be measured, so one that owns memory is taken to be as large as the state.
    let heap = usize::from(needs_drop::<G::Move>()) * heap_bytes(state);
    memory::collect(game.moves(state), heap, meter)
}

struct Frame<G: Rules, T> {
    state: G::State,
    untried: vec::IntoIter<G::Move>,
    notes: T,
    bytes: usize,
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
    frames: Vec<Frame<G, T>>,
    states: FxHashSet<G::State>,
}

impl<'a, G: Rules, T> Path<'a, G, T> {
    /// A frame and a slot in the set, both of which grow by doubling.
    const FRAME_BYTES: usize = 2 * (size_of::<Frame<G, T>>() + size_of::<G::State>() + 1);

    pub(crate) fn new(game: &'a G, meter: &'a Meter) -> Self {
        Self {
            game,
            meter,
            frames: Vec::new(),
            states: FxHashSet::default(),
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.frames.len()
    }

    /// Extends the path, unless the state is on it already.
    pub(crate) fn push(&mut self, state: G::State, notes: T) -> Result<(), Error> {
        if !self.states.insert(state.clone()) {
            return Err(Error::Cycle(format!("{state:?}")));
        }
        Ok(self.push_allowing_repeats(state, notes)?)
    }

    /// Extends the path by a state that has no outcome, and so must have a move.
    pub(crate) fn push_unfinished(&mut self, state: G::State, notes: T) -> Result<(), Error> {
        self.push(state, notes)?;
        match self.frames.last() {
            Some(last) if last.untried.len() == 0 => Err(Error::Stuck(format!("{:?}", last.state))),
            _ => Ok(()),
        }
    }

    pub(crate) fn push_allowing_repeats(
        &mut self,
        state: G::State,
        notes: T,
    ) -> Result<(), Exhausted> {
        let own_bytes = Self::FRAME_BYTES + 2 * heap_bytes(&state);
        self.meter.reserve(own_bytes)?;
        let (moves, move_bytes) = collect_moves(self.game, &state, self.meter)?;
        self.frames.push(Frame {
            state,
            untried: moves.into_iter(),
            notes,
            bytes: own_bytes + move_bytes,
        });
        Ok(())
    }

    /// The notes on the last state, or `None` if the path is empty.
    pub(crate) fn notes(&mut self) -> Option<&mut T> {
        self.frames.last_mut().map(|last| &mut last.notes)
    }

    /// Skips the last state's untried moves.
    pub(crate) fn cut_off(&mut self) {
        if let Some(last) = self.frames.last_mut() {
            last.untried = vec::IntoIter::default();
        }
    }

    /// The next step, or `None` if the path is empty.
    pub(crate) fn step(&mut self) -> Option<Step<G::State, T>> {
        let last = self.frames.last_mut()?;
        if let Some(mv) = last.untried.next() {
            return Some(Step::Child(self.game.apply(&last.state, &mv)));
        }
        let last = self.frames.pop()?;
        self.states.remove(&last.state);
        self.meter.release(last.bytes);
        Some(Step::Done(last.state, last.notes))
    }
}
