//! A solution in compressed form: a few transfers of towers, which split down to stored blocks.
//!
//! A transfer takes a tower from one peg to another. It splits into smaller ones, whose lengths
//! are in a table:
//!
//! ```text
//! 20 discs 0→2  =  19 discs 0→1  +  disc 20 0→2  +  19 discs 1→2
//! 1,048,575     =  524,287       +  1            +  524,287
//! ```
//!
//! To reach move 600,000, skip the first two parts and split the third. The moves of low towers
//! are written out once, as blocks, so that streaming is mostly a walk along a slice.

mod moves;
mod recurrence;
mod three_pegs;
mod transfer;

use std::ops::Range;

pub use moves::Moves;
use recurrence::Recurrence;
use transfer::Transfer;

use crate::pegs::members;
use crate::{Error, Hanoi, Move, Pegs, State};

/// The longest block: long enough to hide the cost of finding the next, and still quick to write.
const BLOCK_MOVES: u128 = 4096;

#[derive(Debug)]
pub(crate) struct Plan {
    /// Every block, or all the moves if there is no outline.
    stored: Vec<Move>,
    outline: Option<Outline>,
    len: u128,
}

#[derive(Debug)]
struct Outline {
    recurrence: Recurrence,
    transfers: Vec<Transfer>,
    /// Where the moves of each low tower are stored, by [`Self::slot`].
    blocks: Vec<Range<usize>>,
    pegs: usize,
}

impl Plan {
    pub fn listed(moves: Vec<Move>) -> Self {
        Self {
            len: moves.len() as u128,
            stored: moves,
            outline: None,
        }
    }

    /// For three strongly connected pegs, any number of free ones, or two leaves of a star of four.
    pub fn tower(pegs: &Pegs, discs: usize, from: u8, to: u8) -> Result<Self, Error> {
        Self::shortest(pegs, discs, [vec![Transfer::new(pegs, discs, from, to)]])
    }

    /// For three free pegs, and states that differ in their largest disc.
    pub fn between_states(pegs: &Pegs, start: &[u8], goal: &[u8]) -> Result<Self, Error> {
        Self::shortest(pegs, start.len(), three_pegs::ways(pegs, start, goal))
    }

    fn shortest(
        pegs: &Pegs,
        discs: usize,
        ways: impl IntoIterator<Item = Vec<Transfer>>,
    ) -> Result<Self, Error> {
        let recurrence = Recurrence::new(pegs, discs);
        let (len, transfers) = ways
            .into_iter()
            .filter_map(|way| Some((recurrence.total(&way)?, way)))
            .min_by_key(|&(len, _)| len)
            .ok_or(Error::Overflow)?;
        let mut outline = Outline {
            recurrence,
            transfers,
            blocks: Vec::new(),
            pegs: pegs.count(),
        };
        Ok(Self {
            stored: outline.store_blocks(pegs, discs),
            outline: Some(outline),
            len,
        })
    }

    pub fn len(&self) -> u128 {
        self.len
    }

    /// The plan from `target` on, if an outline passes through that state.
    ///
    /// A transfer can pass through it only if all other discs are where it has them. Of a
    /// transfer's parts at most one is like that, so this takes a few steps for each disc.
    pub fn ending(&self, puzzle: &Hanoi, target: &State) -> Option<Self> {
        let outline = self.outline.as_ref()?;
        let (mut state, mut pending) = (puzzle.start().clone(), outline.agenda());
        while state != *target {
            let transfer = pending.pop()?;
            let mut after = state.clone();
            let discs = transfer.indices(state.discs());
            after.as_mut_slice()[discs.clone()].fill(transfer.to);
            let mut pairs = state.as_slice().iter().zip(target.as_slice()).enumerate();
            let may_pass = pairs.all(|(disc, (now, then))| now == then || discs.contains(&disc));
            if may_pass && after != *target && outline.length(transfer) > 1 {
                outline.unfold(transfer, &mut pending);
            } else {
                state = after;
            }
        }
        pending.reverse();
        Self::shortest(puzzle.pegs(), state.discs(), [pending]).ok()
    }

    /// The state after `played` moves, of which there must be that many.
    pub fn state_after(&self, puzzle: &Hanoi, mut played: u128) -> State {
        let mut state = puzzle.start().clone();
        let Some(outline) = &self.outline else {
            for &mv in &self.stored[..played as usize] {
                state.play(puzzle.pegs(), mv);
            }
            return state;
        };
        let mut pending = outline.agenda();
        while played > 0
            && let Some(transfer) = pending.pop()
        {
            if let Some(rest) = played.checked_sub(outline.length(transfer)) {
                let discs = transfer.indices(state.discs());
                state.as_mut_slice()[discs].fill(transfer.to);
                played = rest;
            } else {
                outline.unfold(transfer, &mut pending);
            }
        }
        state
    }
}

impl Outline {
    /// Writes out every single move and, on three pegs, each low tower from its parts.
    fn store_blocks(&mut self, pegs: &Pegs, discs: usize) -> Vec<Move> {
        let all = || members(pegs.all());
        let routes = || all().flat_map(|from| all().map(move |to| Move::new(from, to)));
        let mut stored: Vec<_> = routes().collect();
        let single = |(at, &mv)| at..at + usize::from(pegs.allows(mv));
        self.blocks = stored.iter().enumerate().map(single).collect();
        if pegs.count() > 3 {
            return stored;
        }
        for height in 1..=discs {
            let towers = routes()
                .filter(|route| route.from() != route.to())
                .map(|route| Transfer::new(pegs, height, route.from(), route.to()));
            if towers.clone().any(|tower| self.length(tower) > BLOCK_MOVES) {
                break;
            }
            self.blocks.resize(height * self.pegs * self.pegs, 0..0);
            for tower in towers {
                let start = stored.len();
                for part in self.recurrence.split(tower) {
                    stored.extend_from_within(self.blocks[self.slot(part)].clone());
                }
                let slot = self.slot(tower);
                self.blocks[slot] = start..stored.len();
            }
        }
        stored
    }

    fn slot(&self, transfer: Transfer) -> usize {
        let row = usize::from(transfer.height - 1) * self.pegs + usize::from(transfer.from);
        row * self.pegs + usize::from(transfer.to)
    }

    fn block(&self, transfer: Transfer) -> Option<Range<usize>> {
        let block = self.blocks.get(self.slot(transfer))?;
        (!block.is_empty()).then(|| block.clone())
    }

    fn length(&self, transfer: Transfer) -> u128 {
        let length = self.recurrence.length(transfer);
        length.expect("neither a part of the plan nor a low tower overflows")
    }

    /// The transfers as a stack, with the first on top.
    fn agenda(&self) -> Vec<Transfer> {
        self.transfers.iter().rev().copied().collect()
    }

    fn unfold(&self, transfer: Transfer, agenda: &mut Vec<Transfer>) {
        agenda.extend(self.recurrence.split(transfer).iter().rev());
    }
}
