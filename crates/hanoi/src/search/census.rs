//! A complete search from the start.

use fearless_simd::{Level, dispatch};
use perfectplay_core::{Exhausted, Meter};

use super::space::{Group, Space};
use super::store::{self, Dense};
use super::wave::Wave;
use crate::{Error, Hanoi};

/// How many states lie at each distance from a puzzle's start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    layers: Vec<u64>,
    goal_distance: Option<usize>,
}

impl Census {
    /// The number of states at each distance, from 0.
    pub fn layers(&self) -> &[u64] {
        &self.layers
    }

    /// The distance to the farthest state.
    pub fn radius(&self) -> usize {
        self.layers.len() - 1
    }

    /// The size of the largest layer.
    pub fn width(&self) -> u64 {
        self.layers.iter().copied().fold(0, u64::max)
    }

    /// How many states can be reached.
    pub fn states(&self) -> u64 {
        self.layers.iter().sum()
    }

    /// The distance to the puzzle's goal, if it can be reached.
    pub fn goal_distance(&self) -> Option<usize> {
        self.goal_distance
    }
}

pub(crate) fn census(puzzle: &Hanoi, meter: &Meter) -> Result<Census, Error> {
    let space = Space::new(puzzle.pegs().clone(), puzzle.start().discs())?;
    let start = space.locate(puzzle.start().as_slice());
    let goal = space.locate(puzzle.goal().as_slice());
    let mut wave = Wave::new(&space, Dense::new(space.keys(), meter)?, start, meter)?;
    let census = count_layers(&mut wave, goal, meter);
    meter.discard(wave.into_memory());
    Ok(census?)
}

fn count_layers(wave: &mut Wave<Dense>, goal: Group, meter: &Meter) -> Result<Census, Exhausted> {
    let (mut layers, mut goal_distance) = (Vec::new(), None);
    while !wave.front().is_empty() {
        goal_distance = goal_distance.or_else(|| wave.reached(goal).map(|_| layers.len()));
        let sizes = wave.front().iter().map(|group| group.bits.count_ones());
        let size = dispatch!(Level::new(), _popcnt => sizes.map(u64::from).sum());
        store::push(&mut layers, size, meter)?;
        wave.advance()?;
        wave.forget();
    }
    Ok(Census {
        layers,
        goal_distance,
    })
}
