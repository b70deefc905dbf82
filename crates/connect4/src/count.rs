//! Counting games and positions.

use std::array;
use std::hash::{BuildHasher, Hash};

use perfectplay_core::{Budget, Exhausted, Meter};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::{Board, Error, Key, room};

/// What lies a number of plies ahead. Play stops at a win, and mirror images count as two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Count {
    perft: u64,
    positions: u64,
}

impl Count {
    /// The sequences of moves of that length.
    pub fn perft(self) -> u64 {
        self.perft
    }

    /// The distinct positions that they lead to.
    pub fn positions(self) -> u64 {
        self.positions
    }
}

impl Board {
    /// Counts the games and the positions exactly `plies` moves ahead. A node is one move played.
    ///
    /// # Errors
    /// If the budget runs out. Every position on the way is held in memory, and a count that a
    /// sample shows to be too large for that is refused at once.
    pub fn count(&self, plies: usize, budget: &Budget) -> Result<Count, Error> {
        if plies > self.rules().cells() - self.ply() {
            return Ok(Count::default());
        }
        // Keys of a fixed size need no allocation, so a full table is also quick to free.
        match self.key().words().len() {
            1 => count::<1>(self, plies, budget),
            2 => count::<2>(self, plies, budget),
            3..=4 => count::<4>(self, plies, budget),
            5..=20 => count::<20>(self, plies, budget),
            _ => count::<{ Key::MAX_WORDS }>(self, plies, budget),
        }
    }
}

/// The perft of each position before the last ply, and the positions on it.
type Perfts<const WORDS: usize> = Table<[u64; WORDS], u64>;
type Ends<const WORDS: usize> = Table<[u64; WORDS], ()>;

fn count<const WORDS: usize>(board: &Board, plies: usize, budget: &Budget) -> Result<Count, Error> {
    let meter = &budget.start();
    let bytes =
        |before, last| Perfts::<WORDS>::least_bytes(before) + Ends::<WORDS>::least_bytes(last);
    room::check(board, plies, bytes, budget.memory(), meter)?;
    let (mut perfts, mut ends) = (Table::new(), Table::new());
    let count = walk::<WORDS>(board.clone(), plies, &mut perfts, &mut ends, meter);
    meter.discard((perfts, ends));
    count
}

/// Visits each distinct position once.
fn walk<const WORDS: usize>(
    mut board: Board,
    plies: usize,
    perfts: &mut Perfts<WORDS>,
    ends: &mut Ends<WORDS>,
    meter: &Meter,
) -> Result<Count, Error> {
    let pack = |key: &Key| -> [u64; WORDS] {
        array::from_fn(|index| key.words().get(index).copied().unwrap_or(0))
    };
    let (width, last_ply) = (board.rules().width(), board.ply() + plies);
    let mut ticker = meter.ticker();
    // For each position on the line of play, the next column to try and its perft so far.
    let mut path = Vec::new();
    let (mut next, mut perft) = (0, 0_u64);
    loop {
        if board.ply() == last_ply {
            ends.insert(pack(board.key()), (), meter)?;
            perft = 1;
        } else if let Some(column) = (next..width).find(|&column| board.can_play(column)) {
            ticker.tick()?;
            board.play(column);
            path.push((column + 1, perft));
            let is_end = board.ply() == last_ply;
            let known = if is_end {
                None
            } else {
                perfts.get(&pack(board.key()))
            };
            (next, perft) = known.map_or((0, 0), |perft| (width, perft));
            continue;
        } else {
            perfts.insert(pack(board.key()), perft, meter)?;
        }
        let Some((resume, earlier)) = path.pop() else {
            let positions = ends.len() as u64;
            return Ok(Count { perft, positions });
        };
        board.undo();
        (next, perft) = (
            resume,
            perft.checked_add(earlier).ok_or(Error::CountOverflow)?,
        );
    }
}

/// A map of positions in shards, so that no single growth is long enough to delay a cancellation.
struct Table<K, V> {
    shards: Vec<FxHashMap<K, V>>,
}

impl<K: Eq + Hash, V: Copy> Table<K, V> {
    /// A prime, so that every bit of the hash has a say in the shard.
    const SHARDS: u64 = 251;
    /// A slot and its control byte, in a map that is at most seven eighths full.
    const ENTRY_BYTES: usize = (size_of::<(K, V)>() + 1) * 8 / 7 + 1;

    /// The least that this many entries are charged. A map's room is 7 times a power of two.
    fn least_bytes(entries: f64) -> f64 {
        let shards = Self::SHARDS as f64;
        let mean = entries / shards;
        let sevenths = (mean - 3.0 * mean.sqrt()).max(0.0) / 7.0;
        shards * 7.0 * sevenths.log2().ceil().exp2() * Self::ENTRY_BYTES as f64
    }

    fn new() -> Self {
        let shards = (0..Self::SHARDS).map(|_| FxHashMap::default()).collect();
        Self { shards }
    }

    fn len(&self) -> usize {
        self.shards.iter().map(FxHashMap::len).sum()
    }

    fn get(&self, key: &K) -> Option<V> {
        self.shards[Self::shard(key)].get(key).copied()
    }

    fn insert(&mut self, key: K, value: V, meter: &Meter) -> Result<(), Exhausted> {
        let map = &mut self.shards[Self::shard(&key)];
        if map.len() == map.capacity() {
            // The map doubles, and the shards all do so within a few batches of nodes.
            meter.spend(0)?;
            meter.reserve(map.len().max(4) * Self::ENTRY_BYTES)?;
            map.reserve(1);
        }
        map.insert(key, value);
        Ok(())
    }

    fn shard(key: &K) -> usize {
        (FxBuildHasher.hash_one(key) % Self::SHARDS) as usize
    }
}
