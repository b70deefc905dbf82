//! How a tower's transfer splits into smaller ones, and how long it takes.

use smallvec::{SmallVec, smallvec};

use super::transfer::Transfer;
use crate::Pegs;

/// A number of moves, or `None` if it overflows.
type Length = Option<u128>;

/// Sapir's rule for three strongly connected pegs, Frame and Stewart's for more free ones, or
/// Stockmeyer's from leaf to leaf of the four-peg star.
///
/// In the last two, some discs step aside to a spare peg while the rest move without it. On the
/// star they wait on the third leaf, and the other `k` take `3^k - 1` moves along a line of three
/// pegs. Bousch proved that the best such split is optimal, on four free pegs and on the star.
#[derive(Debug)]
pub(super) struct Recurrence {
    pegs: Pegs,
    /// The pegs that discs may wait on while another is spare too: all but the centre of a star.
    waiting_pegs: u32,
    /// A row for each height, and in it an entry for each [`Self::case`].
    table: Vec<Entry>,
    cases: usize,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    length: Length,
    /// How many discs step aside to a spare peg.
    aside: u8,
}

impl Recurrence {
    /// Covers towers of up to `discs` discs.
    pub fn new(pegs: &Pegs, discs: usize) -> Self {
        let kinds: Vec<_> = if pegs.count() == 3 {
            let routes = [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)];
            let tower = |(from, to)| Transfer::new(pegs, 0, from, to);
            routes.map(tower).into()
        } else if let Some(centre) = pegs.centre() {
            let tower = Transfer::new(pegs, 0, (centre + 1) % 4, (centre + 2) % 4);
            let spare = 1 << centre;
            vec![Transfer { spare, ..tower }, tower]
        } else {
            let tower = |spares: usize| Transfer {
                spare: ((1_u32 << spares) - 1) << 2,
                ..Transfer::single(0, 0, 1)
            };
            (1..pegs.count() - 1).map(tower).collect()
        };
        let mut recurrence = Self {
            pegs: pegs.clone(),
            waiting_pegs: !pegs.centre().map_or(0, |centre| 1 << centre),
            table: Vec::with_capacity(discs * kinds.len()),
            cases: kinds.len(),
        };
        for height in 1..=discs as u8 {
            for &kind in &kinds {
                let entry = recurrence.best_split(Transfer { height, ..kind });
                recurrence.table.push(entry);
            }
        }
        recurrence
    }

    pub fn length(&self, transfer: Transfer) -> Length {
        if transfer.height == 1 && self.pegs.allows(transfer.route()) {
            return Some(1);
        }
        self.entry(transfer).length
    }

    pub fn total(&self, transfers: &[Transfer]) -> Length {
        let add = |sum: u128, &transfer| sum.checked_add(self.length(transfer)?);
        transfers.iter().try_fold(0, add)
    }

    /// The parts of a transfer that takes more than one move, in order.
    pub fn split(&self, transfer: Transfer) -> SmallVec<[Transfer; 5]> {
        self.split_at(transfer, self.entry(transfer).aside)
    }

    fn entry(&self, transfer: Transfer) -> Entry {
        self.table[usize::from(transfer.height - 1) * self.cases + self.case(transfer)]
    }

    /// All that a length depends on besides the height: the route, or the number of spare pegs.
    fn case(&self, transfer: Transfer) -> usize {
        let Transfer { from, to, .. } = transfer;
        if self.pegs.count() == 3 {
            usize::from(2 * from + to - u8::from(to > from))
        } else {
            transfer.spare.count_ones() as usize - 1
        }
    }

    fn best_split(&self, tower: Transfer) -> Entry {
        // With one spare peg, only the largest disc can move while the others wait on it.
        let (most, has_one_spare) = (tower.height - 1, tower.spare.is_power_of_two());
        let fewest = if has_one_spare { most } else { most.min(1) };
        let entries = (fewest..=most).map(|aside| Entry {
            length: self.total(&self.split_at(tower, aside)),
            aside,
        });
        let best = entries.min_by_key(|entry| (entry.length.is_none(), entry.length));
        best.expect("the range of splits is never empty")
    }

    fn split_at(&self, tower: Transfer, aside: u8) -> SmallVec<[Transfer; 5]> {
        let has_one_spare = tower.spare.is_power_of_two();
        let waiting = tower.spare & self.waiting_pegs;
        let spare = if has_one_spare { tower.spare } else { waiting };
        let (from, to, via) = (tower.from, tower.to, spare.trailing_zeros() as u8);
        let top = |from, to| tower.top(aside, from, to);
        let base = |from, to| Transfer {
            smaller: tower.smaller + aside,
            height: tower.height - aside,
            from,
            to,
            spare: tower.spare & !(1 << via),
        };
        let mut parts: SmallVec<[Transfer; 5]> =
            if !has_one_spare || self.pegs.allows(tower.route()) {
                SmallVec::from_slice(&[top(from, via), base(from, to), top(via, to)])
            } else {
                let (there, back) = (top(from, to), top(to, from));
                smallvec![there, base(from, via), back, base(via, to), there]
            };
        parts.retain(|part| part.height > 0);
        parts
    }
}
