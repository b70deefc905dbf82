//! Lists one guess of each class, and shares the list among positions of the same symmetry.

use std::sync::{Arc, Mutex, PoisonError};

use perfectplay_core::Meter;
use rustc_hash::FxHashMap;

use crate::lanes::Columns;
use crate::rules::Digits;
use crate::symmetry::Symmetry;
use crate::{Error, Game};

/// The most guesses that a policy compares in one position, once interchangeable symbols are merged.
pub const MAX_SCAN_GUESSES: u64 = 1 << 24;

/// Lists are forgotten when together they grow past this.
const REMEMBERED_BYTES: usize = 32 << 20;
/// Guesses between two looks at the budget.
const BATCH: u64 = 1 << 10;

pub(crate) struct Pools<'a> {
    game: &'a Game,
    meter: &'a Meter,
    known: Mutex<Known<'a>>,
}

#[derive(Default)]
struct Known<'a> {
    pools: FxHashMap<Symmetry, Arc<Pool<'a>>>,
    bytes: usize,
}

/// Guesses that stay charged to the budget for as long as they live.
pub(crate) struct Pool<'a> {
    pub guesses: Columns,
    meter: &'a Meter,
    bytes: usize,
}

impl Drop for Pool<'_> {
    fn drop(&mut self) {
        self.meter.release(self.bytes);
    }
}

impl<'a> Pools<'a> {
    pub fn new(game: &'a Game, meter: &'a Meter) -> Self {
        Self {
            game,
            meter,
            known: Mutex::default(),
        }
    }

    /// The guesses to compare, unless more than `limit` would have to be looked at.
    pub fn get(&self, symmetry: &Symmetry, limit: u64) -> Result<Arc<Pool<'a>>, Error> {
        let known = || self.known.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(pool) = known().pools.get(symmetry) {
            return Ok(Arc::clone(pool));
        }
        let pool = Arc::new(self.list(symmetry, limit)?);
        let mut known = known();
        if known.bytes > REMEMBERED_BYTES {
            *known = Known::default();
        }
        known.bytes += pool.bytes;
        known.pools.insert(symmetry.clone(), Arc::clone(&pool));
        Ok(pool)
    }

    fn list(&self, symmetry: &Symmetry, limit: u64) -> Result<Pool<'a>, Error> {
        let length = self.game.length();
        // Symmetry only shortens the list, so a small game needs no count.
        if self.game.shape().count() > limit.into() {
            let count = if self.game.is_word_list() {
                self.game.guess_digits().count() as u128
            } else {
                symmetry.generated_count()
            };
            Error::check_limit("number of guesses to compare", count, limit)?;
        }
        let mut pool = Pool {
            guesses: Columns::new(length, []),
            meter: self.meter,
            bytes: 0,
        };
        let mut seen = 0;
        let mut add = |guess: &Digits, is_lowest: bool| {
            if seen % BATCH == 0 {
                self.meter.spend(0)?;
            }
            seen += 1;
            if is_lowest {
                if (pool.guesses.count() as u64).is_multiple_of(BATCH) {
                    // A growing list may be half empty.
                    let bytes = 2 * length * BATCH as usize;
                    self.meter.reserve(bytes)?;
                    pool.bytes += bytes;
                }
                pool.guesses.push(guess);
            }
            Ok::<_, Error>(())
        };
        if self.game.is_word_list() {
            (self.game.guess_digits()).try_for_each(|guess| add(&guess, true))?;
        } else {
            symmetry.generate(&mut add)?;
        }
        Ok(pool)
    }
}
