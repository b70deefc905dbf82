//! Random positions for data sets.
//!
//! A sample is the end of a random game. Each game marks where it ended as spent: at its last ply,
//! or earlier if it had no move left. Later games never enter a spent position, so no sample comes
//! twice, and a ply has no more samples exactly when its empty board is spent.
//!
//! A position's hash says which shard it is in. Of N shards, a game's end is in the right one once
//! in N times, so the sampler tries other endings to the same game, which cost far less than new
//! games and leave no marks.

use std::iter::FusedIterator;
use std::ops::RangeInclusive;

use fastrand::Rng;
use perfectplay_core::{Budget, Exhausted, Meter};
use perfectplay_support::{ShardedMap, brief_debug};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::{Board, Connect4, Error};

/// The moves, times the board's width, after which it gives up on a sample. Deep plies of a large
/// board with short lines may be out of reach of random play.
const MAX_COLUMN_VISITS: u64 = 1 << 24;
/// The search for an ending in the shard takes back at most this many moves, and enters at most
/// this many positions for each shard that there is.
const MAX_ENDING_PLIES: usize = 16;
const ENDINGS_PER_SHARD: usize = 8;

/// An iterator over random positions, the same for one seed on every platform.
///
/// The positions are distinct, with mirror images counted once. None is finished or has a win in
/// one. Each is the end of a random game in which nobody completes a line, and nobody allows a win
/// in one if there is another move that leads somewhere new. Its ply is drawn evenly from those
/// that have positions left. The iterator ends when none has, or when its budget runs out.
///
/// ```
/// use perfectplay_connect4::{Connect4, Sampler};
///
/// let boards: Vec<_> = Sampler::new(Connect4::STANDARD, 8..=12, 1)?.take(100).collect();
/// assert!(boards.iter().all(|board| (8..=12).contains(&board.ply())));
/// assert_eq!(Sampler::new(Connect4::STANDARD, 1..=2, 1)?.count(), 4 + 25);
/// # Ok::<(), perfectplay_connect4::Error>(())
/// ```
pub struct Sampler {
    empty: Board,
    rng: Rng,
    shard: u32,
    shards: u32,
    /// The plies that may have positions left.
    targets: Vec<Target>,
    /// A Zobrist key for each cell and side. Two positions with the same 128-bit hash would only
    /// cost one of them its chance to be drawn.
    disc_hashes: Vec<[u128; 2]>,
    spent: ShardedMap<u128, ()>,
    meter: Meter,
    exhausted: Option<Exhausted>,
}

brief_debug!(Sampler: empty, exhausted);

#[derive(Clone, Copy)]
struct Target {
    ply: usize,
    /// Differs from ply to ply, since a position that is spent for one is not for another.
    salt: u128,
}

/// The hashes of a position and of its mirror image.
#[derive(Clone, Copy, Default)]
struct Hashes([u128; 2]);

impl Target {
    /// What marks a position as spent for this ply.
    fn mark(self, hashes: Hashes) -> u128 {
        hashes.canonical() ^ self.salt
    }
}

impl Hashes {
    fn canonical(self) -> u128 {
        self.0[0].min(self.0[1])
    }
}

impl Sampler {
    /// A sampler of the positions with this many discs, within the default [`Budget`].
    ///
    /// # Errors
    /// If the range is empty, or reaches a full board.
    pub fn new(rules: Connect4, plies: RangeInclusive<usize>, seed: u64) -> Result<Self, Error> {
        Error::check_range("ply", *plies.end(), 0..=rules.cells() - 1)?;
        Error::check_range("first ply", *plies.start(), 0..=*plies.end())?;
        let mut keys = Rng::with_seed(0);
        let mut key = || keys.u128(..);
        // These come first, so that a position's shard does not depend on the plies.
        let disc_hashes = (0..rules.cells()).map(|_| [key(), key()]).collect();
        Ok(Self {
            empty: rules.board(),
            rng: Rng::with_seed(seed),
            shard: 0,
            shards: 1,
            targets: plies.map(|ply| Target { ply, salt: key() }).collect(),
            disc_hashes,
            spent: ShardedMap::new(),
            meter: Budget::new().start(),
            exhausted: None,
        })
    }

    /// Keeps to one of `count` shards, numbered from 0, which divide the positions among them.
    ///
    /// No position, mirrored or not, is in two shards of the same count, whatever their seeds and
    /// plies. A sample's time grows with the count, but its memory hardly does.
    ///
    /// ```
    /// use perfectplay_connect4::{Connect4, Sampler};
    ///
    /// let shard = |index| Sampler::new(Connect4::STANDARD, 1..=2, 1)?.with_shard(index, 2);
    /// assert_eq!(shard(0)?.count() + shard(1)?.count(), 4 + 25);
    /// # Ok::<(), perfectplay_connect4::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such shard, or there are more than 65,536.
    pub fn with_shard(mut self, index: usize, count: usize) -> Result<Self, Error> {
        Error::check_range("number of shards", count, 1..=1 << 16)?;
        Error::check_range("shard", index, 0..=count - 1)?;
        (self.shard, self.shards) = (index as u32, count as u32);
        Ok(self)
    }

    /// Limits all the samples from now on, together. A node is one move played, and a sample takes
    /// 20 to 40 bytes.
    #[must_use]
    pub fn with_budget(mut self, budget: &Budget) -> Self {
        (self.meter, self.exhausted) = (budget.start(), None);
        self
    }

    /// What ran out, if the iterator has ended although more positions may exist.
    ///
    /// Whatever the budget, it gives up after 2²⁴ / width moves that yield no sample, times the
    /// number of shards.
    pub fn exhausted(&self) -> Option<Exhausted> {
        self.exhausted
    }

    /// A new position of the target's ply, or `None` if there are no more.
    fn sample(&mut self, target: Target) -> Result<Option<Board>, Exhausted> {
        let most = MAX_COLUMN_VISITS / self.empty.rules().width() as u64 * u64::from(self.shards);
        let (mut moves, mut games) = (0, 0_u64);
        while !self.is_spent(Hashes::default(), target) {
            let (mut board, mut hashes) = self.random_game(target);
            self.meter.spend(board.ply() as u64)?;
            games += 1;
            // Other endings fail once the shard runs out, and then only the marks make progress.
            if !self.is_in_shard(hashes) && games.is_power_of_two() {
                let other = self.other_ending(&board, hashes, target);
                (board, hashes) = other.unwrap_or((board, hashes));
            }
            (self.spent).get_or_insert_with(target.mark(hashes), &self.meter, || ())?;
            if board.ply() == target.ply && self.is_in_shard(hashes) && !board.has_win_in_one() {
                return Ok(Some(board));
            }
            moves += board.ply() as u64;
            if moves > most {
                return Err(Exhausted::Nodes(most));
            }
        }
        Ok(None)
    }

    /// Takes back ever more of a game, and plays on from there to a sample in the shard.
    fn other_ending(
        &mut self,
        game: &Board,
        mut hashes: Hashes,
        target: Target,
    ) -> Option<(Board, Hashes)> {
        let (mut board, mut seen) = (game.clone(), FxHashSet::default());
        while target.ply - board.ply() < MAX_ENDING_PLIES {
            let column = board.undo()?;
            hashes = self.toggled(hashes, &board, column);
            if let Some(end) = self.play_on(&mut board, hashes, target, &mut seen) {
                return Some((board, end));
            }
        }
        None
    }

    /// A depth-first search among the moves that a random game might make. It leaves the board at
    /// the sample that it finds.
    fn play_on(
        &mut self,
        board: &mut Board,
        hashes: Hashes,
        target: Target,
        seen: &mut FxHashSet<u64>,
    ) -> Option<Hashes> {
        if board.ply() == target.ply {
            return (!self.is_spent(hashes, target) && !board.has_win_in_one()).then_some(hashes);
        }
        let moves = shuffled_moves(board, &mut self.rng);
        for next in moves.iter().take_while(|next| next.flaws == moves[0].flaws) {
            let child = self.toggled(hashes, board, next.column);
            let is_wanted = board.ply() + 1 < target.ply || self.is_in_shard(child);
            let may_go_on = seen.len() < ENDINGS_PER_SHARD * self.shards as usize;
            if is_wanted && may_go_on && seen.insert(child.canonical() as u64) {
                board.play(next.column);
                if let Some(end) = self.play_on(board, child, target, seen) {
                    return Some(end);
                }
                board.undo();
            }
        }
        None
    }

    fn is_in_shard(&self, hashes: Hashes) -> bool {
        hashes.canonical() as u64 % u64::from(self.shards) == u64::from(self.shard)
    }

    fn is_spent(&self, hashes: Hashes, target: Target) -> bool {
        self.spent.get(&target.mark(hashes)).is_some()
    }

    /// Plays through unspent positions as far as the target's ply, or until there is no move.
    fn random_game(&mut self, target: Target) -> (Board, Hashes) {
        let (mut board, mut hashes) = (self.empty.clone(), Hashes::default());
        while board.ply() < target.ply {
            let moves = shuffled_moves(&board, &mut self.rng);
            let child = |next: &Move| (next.column, self.toggled(hashes, &board, next.column));
            let is_unspent = |&(_, child): &(_, Hashes)| !self.is_spent(child, target);
            let Some((column, child)) = moves.iter().map(child).find(is_unspent) else {
                break;
            };
            board.play(column);
            hashes = child;
        }
        (board, hashes)
    }

    /// The hashes with a column's next disc, or without it if they have it.
    fn toggled(&self, Hashes([own, mirrored]): Hashes, board: &Board, column: usize) -> Hashes {
        let (rules, row, side) = (board.rules(), board.filled(column), board.to_move());
        let disc = |column: usize| self.disc_hashes[column * rules.height() + row][side as usize];
        Hashes([
            own ^ disc(column),
            mirrored ^ disc(rules.width() - 1 - column),
        ])
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Move {
    /// Whether it fails to block, and whether it lets the opponent win on top.
    flaws: [bool; 2],
    lot: u32,
    column: usize,
}

/// The moves that do not win, in random order, but with the least flawed first.
fn shuffled_moves(board: &Board, rng: &mut Rng) -> SmallVec<[Move; 16]> {
    let (mover, opponent) = (board.to_move(), !board.to_move());
    let is_quiet = |&at: &usize| !board.is_threat(mover, at, 0);
    let ranked = board.legal_moves().filter(is_quiet).map(|column| {
        let [blocks, gives_win] = [0, 1].map(|above| board.is_threat(opponent, column, above));
        let (flaws, lot) = ([!blocks, gives_win], rng.u32(..));
        Move { flaws, lot, column }
    });
    let mut order: SmallVec<[_; 16]> = ranked.collect();
    order.sort_unstable();
    order
}

impl Iterator for Sampler {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        while self.exhausted.is_none() && !self.targets.is_empty() {
            // A `usize` would be drawn differently on 32 bits.
            let pick = self.rng.u32(..self.targets.len() as u32) as usize;
            match self.sample(self.targets[pick]) {
                Ok(Some(board)) => return Some(board),
                Ok(None) => _ = self.targets.swap_remove(pick),
                Err(cause) => self.exhausted = Some(cause),
            }
        }
        None
    }
}

impl FusedIterator for Sampler {}
