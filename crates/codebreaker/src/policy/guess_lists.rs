//! Lists one guess of each class, and shares the list among positions of the same symmetry.

use std::sync::{Arc, Mutex};

use perfectplay_core::Meter;
use perfectplay_support::lock;
use rustc_hash::FxHashMap;

use crate::lanes::Columns;
use crate::rules::Digits;
use crate::symmetry::Symmetry;
use crate::{Error, Game};

/// The most guesses that a policy compares in one position, once interchangeable symbols are merged.
pub const MAX_SCAN_GUESSES: u64 = 1 << 24;

/// Lists are forgotten when together they grow past this.
const REMEMBERED_BYTES: usize = 32 << 20;
const GUESSES_PER_CHECK: u64 = 1 << 10;

pub(crate) struct GuessLists<'a> {
    game: &'a Game,
    known: Mutex<Known>,
}

#[derive(Default)]
struct Known {
    lists: FxHashMap<Symmetry, Arc<GuessList>>,
    bytes: usize,
}

pub(crate) struct GuessList {
    pub guesses: Columns,
    /// Keeps the guesses charged to the budget for as long as they live.
    meter: Meter,
}

impl<'a> GuessLists<'a> {
    pub fn new(game: &'a Game) -> Self {
        let known = Mutex::default();
        Self { game, known }
    }

    /// The guesses to compare, unless more than `limit` would have to be looked at.
    pub fn get(
        &self,
        symmetry: &Symmetry,
        limit: u64,
        meter: &Meter,
    ) -> Result<Arc<GuessList>, Error> {
        if let Some(list) = lock(&self.known).lists.get(symmetry) {
            return Ok(Arc::clone(list));
        }
        let list = Arc::new(self.list(symmetry, limit, meter)?);
        let mut known = lock(&self.known);
        if known.bytes > REMEMBERED_BYTES {
            *known = Known::default();
        }
        known.bytes += list.meter.memory();
        known.lists.insert(symmetry.clone(), Arc::clone(&list));
        Ok(list)
    }

    fn list(&self, symmetry: &Symmetry, limit: u64, meter: &Meter) -> Result<GuessList, Error> {
        let length = self.game.length();
        // Symmetry only shortens the list, so a small game needs no count.
        if self.game.code_rules().count() > u128::from(limit) {
            let count = if self.game.is_word_list() {
                self.game.guess_digits().count() as u128
            } else {
                symmetry.generated_count()
            };
            check_scan_size(count, limit)?;
        }
        let mut list = GuessList {
            guesses: Columns::new(length, []),
            meter: meter.stage(100).start(),
        };
        // Listing scores nothing, so it counts no nodes against the budget.
        let mut listed = 0_u64;
        let mut add = |guess: &Digits, is_lowest: bool| {
            if listed.is_multiple_of(GUESSES_PER_CHECK) {
                meter.check()?;
            }
            listed += 1;
            if is_lowest {
                list.guesses.grow(&list.meter)?;
                list.guesses.push(guess);
            }
            Ok::<_, Error>(())
        };
        if self.game.is_word_list() {
            (self.game.guess_digits()).try_for_each(|guess| add(&guess, true))?;
        } else {
            symmetry.generate(&mut add)?;
        }
        Ok(list)
    }
}

pub(super) fn check_scan_size(guesses: u128, limit: u64) -> Result<(), Error> {
    Error::check_limit("number of guesses to compare", guesses, limit)
}
