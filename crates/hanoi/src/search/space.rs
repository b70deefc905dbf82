//! States in groups that differ only in the smallest discs, with one bit for each.

use fearless_simd::Simd;

use super::small_moves::SmallMoves;
use crate::pegs::members;
use crate::{Error, Move, Pegs};

/// The most states, as pegs to the power of discs, of a puzzle that is searched.
///
/// Large discs that are already in place do not count, except in a census.
pub const MAX_SEARCH_STATES: u128 = 1 << 64;

/// Some states that agree on the large discs.
///
/// Read a state as a number with a digit for each disc. The large discs make the key, and the
/// small ones the index of a bit.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Group {
    pub key: u64,
    pub bits: u64,
}

impl Group {
    /// The lowest of its states.
    pub fn first(self) -> Self {
        let bits = self.bits & self.bits.wrapping_neg();
        Self { bits, ..self }
    }
}

#[derive(Debug)]
pub(super) struct Space {
    pegs: Pegs,
    small_discs: usize,
    /// What a step of one peg adds to the key, for each large disc from the smallest.
    strides: Vec<u64>,
    small_moves: SmallMoves,
    /// For each peg, the states with no small disc on it.
    uncovered: Vec<u64>,
}

impl Space {
    pub fn new(graph: Pegs, discs: usize) -> Result<Self, Error> {
        let pegs = graph.count();
        if (pegs as u128).saturating_pow(discs as u32) > MAX_SEARCH_STATES {
            return Err(Error::TooManyStates { discs, pegs });
        }
        let base = pegs as u64;
        let small_discs = discs.min(u64::from(u64::BITS).ilog(base) as usize);
        let powers = |count| (0..count).map(|disc| base.pow(disc as u32));

        let mut movable = [0; u64::BITS as usize];
        let mut uncovered = vec![0; pegs];
        for index in 0..base.pow(small_discs as u32) {
            let mut open = graph.all();
            for stride in powers(small_discs) {
                let from = (index / stride % base) as u8;
                for to in members(take_top(&graph, from, &mut open)) {
                    movable[shifted(0, stride, from, to) as usize % movable.len()] |= 1 << index;
                }
            }
            for peg in members(open) {
                uncovered[usize::from(peg)] |= 1 << index;
            }
        }
        Ok(Self {
            pegs: graph,
            small_discs,
            strides: powers(discs - small_discs).collect(),
            small_moves: SmallMoves::new(&movable),
            uncovered,
        })
    }

    /// How many keys there are.
    pub fn keys(&self) -> u64 {
        self.base().pow(self.strides.len() as u32)
    }

    /// The group of one state, given as each disc's peg, largest first.
    pub fn locate(&self, state: &[u8]) -> Group {
        let digit = |number, &peg| number * self.base() + u64::from(peg);
        let (large, small) = state.split_at(self.strides.len());
        Group {
            key: large.iter().fold(0, digit),
            bits: 1 << small.iter().fold(0, digit),
        }
    }

    /// The move from one state to a neighbour.
    pub fn move_between(&self, before: Group, after: Group) -> Move {
        let base = self.base();
        let word = base.pow(self.small_discs as u32);
        let number = |state: Group| state.key * word + u64::from(state.bits.trailing_zeros());
        let (before, after) = (number(before), number(after));
        let stride = base.pow(before.abs_diff(after).ilog(base));
        let peg = |number: u64| (number / stride % base) as u8;
        Move::new(peg(before), peg(after))
    }

    /// Visits all the states that are one move from any of `group`.
    #[inline(always)]
    pub fn expand<S: Simd, E>(
        &self,
        simd: S,
        group: Group,
        mut visit: impl FnMut(Group) -> Result<(), E>,
    ) -> Result<(), E> {
        let bits = self.small_moves.apply(simd, group.bits);
        visit(Group { bits, ..group })?;

        let (mut digits, mut open) = (group.key, self.pegs.all());
        for &stride in &self.strides {
            let from = (digits % self.base()) as u8;
            digits /= self.base();
            let liftable = group.bits & self.uncovered[usize::from(from)];
            for to in members(take_top(&self.pegs, from, &mut open)) {
                let bits = liftable & self.uncovered[usize::from(to)];
                if bits != 0 {
                    let key = shifted(group.key, stride, from, to);
                    visit(Group { key, bits })?;
                }
            }
            // A larger disc needs two pegs without a smaller one.
            if open.is_power_of_two() {
                break;
            }
        }
        Ok(())
    }

    fn base(&self) -> u64 {
        self.pegs.count() as u64
    }
}

/// Where a disc on `peg` can go if the `open` pegs have no smaller disc. It then covers its peg.
#[inline(always)]
fn take_top(pegs: &Pegs, peg: u8, open: &mut u32) -> u32 {
    let is_top = *open >> peg & 1 == 1;
    *open &= !(1 << peg);
    if is_top { pegs.targets(peg) & *open } else { 0 }
}

#[inline(always)]
fn shifted(number: u64, stride: u64, from: u8, to: u8) -> u64 {
    number.wrapping_add_signed((i64::from(to) - i64::from(from)) * stride as i64)
}
