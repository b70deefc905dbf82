//! A shortest solution, by searching from both ends until the searches meet.

use std::convert::Infallible;
use std::ops::Range;

use fearless_simd::{Level, dispatch};
use perfectplay_core::{Exhausted, Meter};

use super::bfs::Bfs;
use super::chunked::Chunked;
use super::space::{Group, Space};
use super::store::Sparse;
use crate::{Error, Hanoi, Move};

/// `most` is the length of a solution that is known already, and only goes into the progress.
pub(crate) fn shortest(
    puzzle: &Hanoi,
    most: Option<u128>,
    meter: &Meter,
) -> Result<Vec<Move>, Error> {
    let pegs = puzzle.pegs();
    let (start, goal) = puzzle.unsettled();
    let is_cut_off = |(&from, &to)| pegs.reach(from) >> to & 1 == 0_u32;
    if start.iter().zip(goal).any(is_cut_off) {
        return Err(Error::Unreachable);
    }
    let forwards = Space::new(pegs.clone(), start.len())?;
    let backwards = Space::new(pegs.reversed(), start.len())?;
    let mut from_start = End::new(&forwards, start, meter)?;
    let mut from_goal = End::new(&backwards, goal, meter)?;
    let most = most.map_or(i64::MAX, |most| most.try_into().unwrap_or(i64::MAX));
    let meeting = loop {
        // The two ends have not met, so a solution is longer than their depths together.
        let depths = from_start.starts.len() + from_goal.starts.len();
        meter.report_bounds(depths as i64 + 1..=most);
        let (narrow, wide) = if from_start.width() <= from_goal.width() {
            (&mut from_start, &from_goal)
        } else {
            (&mut from_goal, &from_start)
        };
        narrow.advance()?;
        if narrow.width() == 0 {
            return Err(Error::Unreachable);
        }
        if let Some(meeting) = narrow.meet(wide)? {
            break meeting;
        }
    };

    let mut moves = Vec::new();
    from_start.retrace(meeting, &backwards, &mut moves)?;
    moves.reverse();
    for mv in &mut moves {
        *mv = mv.reversed();
    }
    from_goal.retrace(meeting, &forwards, &mut moves)?;
    Ok(moves)
}

/// The search from one end, with all its layers.
struct End<'a> {
    bfs: Bfs<'a, Sparse>,
    /// Where each layer before the newest begins in the queue.
    starts: Chunked<usize>,
    meter: &'a Meter,
}

impl<'a> End<'a> {
    fn new(space: &'a Space, state: &[u8], meter: &'a Meter) -> Result<Self, Exhausted> {
        Ok(Self {
            bfs: Bfs::new(space, Sparse::new(), space.locate(state), meter)?,
            starts: Chunked::default(),
            meter,
        })
    }

    fn width(&self) -> usize {
        self.bfs.front().len()
    }

    fn advance(&mut self) -> Result<(), Exhausted> {
        self.starts.push(self.bfs.front().start, self.meter)?;
        self.bfs.advance()
    }

    /// A state of the newest layer that the other end has reached. As they have not met before, it
    /// is in the other's newest layer too.
    fn meet(&self, other: &Self) -> Result<Option<Group>, Exhausted> {
        self.find(self.bfs.front(), |group| other.bfs.reached(group))
    }

    /// Appends the moves of `inverse`, the graph with this end's arcs reversed, that lead back
    /// to this end from a state of the newest layer.
    fn retrace(
        &self,
        mut state: Group,
        inverse: &Space,
        moves: &mut Vec<Move>,
    ) -> Result<(), Exhausted> {
        let mut ticker = self.meter.ticker();
        let mut layer = self.bfs.front();
        let mut neighbours = Vec::new();
        self.meter.grow(moves, self.starts.len())?;
        for depth in (0..self.starts.len()).rev() {
            ticker.tick()?;
            layer = self.starts[depth]..layer.start;
            neighbours.clear();
            let keep = |next| {
                neighbours.push(next);
                Ok::<_, Infallible>(())
            };
            let Ok(()) = dispatch!(Level::new(), simd => inverse.expand(simd, state, keep));
            let nearer = self.find(layer.clone(), |Group { key, bits }| {
                let bits = bits & neighbours.iter().find(|next| next.key == key)?.bits;
                (bits != 0).then_some(Group { key, bits })
            })?;
            let nearer = nearer.expect("a state is reached from the layer before it");
            moves.push(inverse.move_between(state, nearer));
            state = nearer;
        }
        Ok(())
    }

    /// The first state that `select` keeps of a layer.
    fn find(
        &self,
        layer: Range<usize>,
        select: impl Fn(Group) -> Option<Group>,
    ) -> Result<Option<Group>, Exhausted> {
        for (index, groups) in self.bfs.groups(layer).enumerate() {
            if index > 0 {
                self.meter.check()?;
            }
            if let Some(group) = groups.iter().copied().find_map(&select) {
                return Ok(Some(group.first()));
            }
        }
        Ok(None)
    }
}
