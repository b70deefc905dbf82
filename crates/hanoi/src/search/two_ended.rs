//! A shortest solution, by searching from both ends until the searches meet.

use fearless_simd::{Level, dispatch};
use perfectplay_core::{Exhausted, Meter};

use super::space::{Group, Space};
use super::store::{self, Sparse};
use super::wave::Wave;
use crate::{Error, Hanoi, Move};

pub(crate) fn shortest(puzzle: &Hanoi, meter: &Meter) -> Result<Vec<Move>, Error> {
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
    let moves = join(&mut from_start, &mut from_goal);
    meter.discard([from_start, from_goal].map(|end| end.wave.into_memory()));
    moves
}

fn join<'a>(from_start: &mut End<'a>, from_goal: &mut End<'a>) -> Result<Vec<Move>, Error> {
    let meeting = loop {
        let (narrow, wide) = if from_start.width() <= from_goal.width() {
            (&mut *from_start, &*from_goal)
        } else {
            (&mut *from_goal, &*from_start)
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
    from_start.retrace(meeting, from_goal.wave.space(), &mut moves)?;
    moves.reverse();
    for mv in &mut moves {
        *mv = mv.reversed();
    }
    from_goal.retrace(meeting, from_start.wave.space(), &mut moves)?;
    Ok(moves)
}

/// The search from one end, with all its layers.
struct End<'a> {
    wave: Wave<'a, Sparse>,
    /// The number of groups in each layer before the newest.
    widths: Vec<usize>,
    meter: &'a Meter,
}

impl<'a> End<'a> {
    /// How many groups are looked through between two looks at the budget.
    const STRETCH: usize = 1 << 14;

    fn new(space: &'a Space, state: &[u8], meter: &'a Meter) -> Result<Self, Exhausted> {
        Ok(Self {
            wave: Wave::new(space, Sparse::new(), space.locate(state), meter)?,
            widths: Vec::new(),
            meter,
        })
    }

    fn width(&self) -> usize {
        self.wave.front().len()
    }

    fn advance(&mut self) -> Result<(), Exhausted> {
        let width = self.width();
        store::push(&mut self.widths, width, self.meter)?;
        self.wave.advance()
    }

    /// A state of the newest layer that the other end has reached. As they have not met before, it
    /// is in the other's newest layer too.
    fn meet(&self, other: &Self) -> Result<Option<Group>, Exhausted> {
        self.find(self.wave.front(), |group| other.wave.reached(group))
    }

    /// Appends the moves of `homewards` that lead to this end from a state of the newest layer.
    fn retrace(
        &self,
        mut state: Group,
        homewards: &Space,
        moves: &mut Vec<Move>,
    ) -> Result<(), Exhausted> {
        let mut ticker = self.meter.ticker();
        let mut layers = self.wave.behind();
        let mut neighbours = Vec::new();
        for &width in self.widths.iter().rev() {
            ticker.tick()?;
            let layer;
            (layers, layer) = layers.split_at(layers.len() - width);
            neighbours.clear();
            let keep = |next| store::push(&mut neighbours, next, self.meter);
            dispatch!(Level::new(), simd => homewards.expand(simd, state, keep))?;
            let nearer = self.find(layer, |Group { key, bits }| {
                let bits = bits & neighbours.iter().find(|next| next.key == key)?.bits;
                (bits != 0).then_some(Group { key, bits })
            })?;
            let nearer = nearer.expect("a state is reached from the layer before it");
            store::push(moves, homewards.move_between(state, nearer), self.meter)?;
            state = nearer;
        }
        Ok(())
    }

    /// The first state that `select` keeps of a layer.
    fn find(
        &self,
        layer: &[Group],
        select: impl Fn(Group) -> Option<Group>,
    ) -> Result<Option<Group>, Exhausted> {
        for stretch in layer.chunks(Self::STRETCH) {
            if let Some(group) = stretch.iter().copied().find_map(&select) {
                return Ok(Some(group.first()));
            }
            if layer.len() > Self::STRETCH {
                self.meter.spend(0)?;
            }
        }
        Ok(None)
    }
}
