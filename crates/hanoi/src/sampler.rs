//! Random puzzles.

use std::iter::FusedIterator;

use crate::{Error, Hanoi, Pegs, State};

/// Endless puzzles between two random states, which differ unless there are no discs.
///
/// Every pair is equally likely. A seed gives the same puzzles on every platform.
///
/// ```
/// use perfectplay_hanoi::{Budget, Pegs, Sampler};
///
/// for hanoi in Sampler::new(Pegs::free(3)?, 7, 42)?.take(5) {
///     let moves = hanoi.prove(&Budget::new())?.len();
///     assert!((1..128).contains(&moves));
/// }
/// # Ok::<(), perfectplay_hanoi::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct Sampler {
    pegs: Pegs,
    tower: State,
    rng: fastrand::Rng,
}

impl Sampler {
    /// Puzzles with this many discs on these pegs.
    ///
    /// # Errors
    /// If there are more than [`MAX_DISCS`](crate::MAX_DISCS).
    pub fn new(pegs: Pegs, discs: usize, seed: u64) -> Result<Self, Error> {
        let (tower, rng) = (State::tower(discs, 0)?, fastrand::Rng::with_seed(seed));
        Ok(Self { pegs, tower, rng })
    }

    fn state(&mut self) -> State {
        let (mut state, pegs) = (self.tower.clone(), self.pegs.count() as u8);
        state.as_mut_slice().fill_with(|| self.rng.u8(..pegs));
        state
    }
}

impl Iterator for Sampler {
    type Item = Hanoi;

    fn next(&mut self) -> Option<Hanoi> {
        loop {
            let (start, goal) = (self.state(), self.state());
            if start != goal || start.discs() == 0 {
                return Hanoi::new(self.pegs.clone(), start, goal).ok();
            }
        }
    }
}

impl FusedIterator for Sampler {}
