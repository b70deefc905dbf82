//! Deep books of format 2, which answer for every position of their plies and hold no keys.
//!
//! The [`Ribbon`] has the last ply and every second one before it, without the positions that the
//! next two plies decide. The plies between are worked out from their children. It cannot notice a
//! wrong key, so nothing may be asked here but a position that [`is_reachable`].

use std::io;

use perfectplay_core::{Exhausted, Meter};
use rustc_hash::FxHashSet;

use super::code::Code;
use super::deep::{DeepBook, KIND};
use super::format::{self, Header, Source};
use super::ribbon::Ribbon;
use crate::engine::{Geometry, Position, Word};
use crate::layout::{bits, discs};
use crate::{Connect4, Score};

/// After the header come the first ply, and the bytes of the ribbon as a 32-bit number.
const PREFACE_BYTES: usize = 5;

/// Reads on from the header to the ribbon.
pub(super) fn ribbon_bytes(source: &mut Source) -> io::Result<u64> {
    Ok(format::number(&source.take(PREFACE_BYTES as u64)?[1..]) as u64)
}

impl DeepBook {
    /// From the score of every position from `first_ply` to the header's depth.
    pub(crate) fn from_scores(
        header: Header,
        first_ply: usize,
        scores: impl Iterator<Item = (Code, Score)>,
        meter: &Meter,
    ) -> Result<Self, Exhausted> {
        let (empty, geometry) = (header.rules.board(), Geometry::new(header.rules));
        let (mut ticker, mut entries) = (meter.ticker(), Vec::new());
        for (code, score) in scores.filter(|(code, _)| is_stored(code.ply(), header.depth)) {
            ticker.tick()?;
            let board = code.board(&empty);
            let position = Position::new(discs(&board), geometry);
            let obvious = position.obvious_score(board.empty_cells(), geometry);
            if board.outcome().is_none() && obvious.is_none() {
                entries.push((key(position, geometry), score.get() as i8));
            }
        }
        let ribbon = Ribbon::build(&mut entries, meter)?;
        let mut bytes = header.write(KIND, entries.len());
        bytes.push(first_ply as u8);
        bytes.extend((ribbon.len() as u32).to_le_bytes());
        bytes.extend(ribbon);
        let file = format::sealed(bytes);
        Ok(Self::new(header, entries.len(), file.into()))
    }

    /// The first ply and the ribbon.
    #[inline]
    fn contents(&self) -> Option<(usize, Ribbon<'_>)> {
        let (preface, ribbon) = format::body(self.as_bytes()).split_at(PREFACE_BYTES);
        Some((preface[0].into(), Ribbon::open(ribbon, self.positions())?))
    }

    pub(super) fn is_sound(&self) -> bool {
        self.contents().is_some_and(|(first_ply, ribbon)| {
            first_ply <= self.depth() && ribbon.is_sound(self.header.greatest_score(first_ply))
        })
    }

    pub(super) fn lookup_without_keys(
        &self,
        discs: [u128; 2],
        ply: usize,
        was_played: bool,
    ) -> Option<Score> {
        let ((first_ply, ribbon), geometry) = (self.contents()?, self.geometry);
        let is_held = (first_ply..=self.depth()).contains(&ply)
            && (was_played || is_reachable(discs, geometry, &mut FxHashSet::default()));
        is_held.then(|| match self.rules() {
            // Constants save a third of the work.
            Connect4::STANDARD => self.score_in::<u64>(&ribbon, discs, ply, Geometry::STANDARD),
            rules if bits(rules) <= 64 => self.score_in::<u64>(&ribbon, discs, ply, geometry),
            _ => self.score_in::<u128>(&ribbon, discs, ply, geometry),
        })
    }

    #[inline(always)]
    fn score_in<W: Word>(
        &self,
        ribbon: &Ribbon,
        discs: [u128; 2],
        ply: usize,
        geometry: Geometry<u128>,
    ) -> Score {
        let (discs, geometry) = (discs.map(W::low_bits), geometry.map(W::low_bits));
        Score(self.negamax(ribbon, Position::new(discs, geometry), ply, &geometry))
    }

    fn negamax<W: Word>(
        &self,
        ribbon: &Ribbon,
        position: Position<W>,
        ply: usize,
        geometry: &Geometry<W>,
    ) -> i32 {
        let empty = (self.rules().cells() - ply) as i32;
        if let Some(score) = position.obvious_score(empty, *geometry) {
            return score;
        } else if is_stored(ply, self.depth()) {
            return ribbon.get(key(position, *geometry)).into();
        }
        let score = |child| -self.negamax(ribbon, child, ply + 1, geometry);
        let scores = position.children(*geometry).map(score);
        scores.fold(i32::MIN, i32::max)
    }
}

fn is_stored(ply: usize, depth: usize) -> bool {
    ply % 2 == depth % 2
}

/// A number that a position shares only with its mirror image.
#[inline]
fn key<W: Word>(position: Position<W>, geometry: Geometry<W>) -> u128 {
    let key = position.taken().plus(position.opponent);
    key.min(geometry.mirrored(key)).into()
}

/// Whether the discs can be lifted off in turns. With no line among them, some game then leads here.
fn is_reachable(
    discs: [u128; 2],
    geometry: Geometry<u128>,
    dead_ends: &mut FxHashSet<u128>,
) -> bool {
    let taken = discs[0] | discs[1];
    if taken == 0 || dead_ends.contains(&taken) {
        return taken == 0;
    }
    let is_reached = parents(discs, geometry).any(|it| is_reachable(it, geometry, dead_ends));
    if !is_reached {
        dead_ends.insert(taken);
    }
    is_reached
}

/// The mover's and the opponent's discs before each move that may have been the last.
pub(super) fn parents(
    [mover, opponent]: [u128; 2],
    geometry: Geometry<u128>,
) -> impl Iterator<Item = [u128; 2]> {
    let mut tops = opponent & (((mover | opponent) + geometry.bottom) >> 1);
    std::iter::from_fn(move || tops.any().then(|| [opponent ^ tops.pop(), mover]))
}
