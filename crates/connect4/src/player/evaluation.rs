//! What open segments and threats are worth.

use crate::Connect4;

/// Each disc in a segment that the opponent has not entered.
const DISC: i32 = 2;
/// More for such a segment that lacks only one disc, or only two.
const NEARLY_COMPLETE: [i32; 2] = [8, 4];
/// A threat that is not directly above one of the opponent's.
const THREAT: i32 = 12;
/// More for a column whose lowest threat that counts in the endgame is one's own.
pub(super) const DECISIVE_THREAT: i32 = 50;

pub(super) struct Weights {
    /// An open segment's worth, by its discs.
    pub(super) segments: Vec<i32>,
    /// For each side, the rows that fall to it in the last column to be filled.
    own_rows: [u128; 2],
}

impl Weights {
    pub(super) fn new(rules: Connect4) -> Self {
        const EVEN_ROWS: u128 = u128::MAX / 3;
        let worth = |discs: usize| {
            let missing = rules.connect() - discs;
            let bonus = NEARLY_COMPLETE.get(missing.wrapping_sub(1));
            DISC * discs as i32 + bonus.filter(|_| discs > 0).unwrap_or(&0)
        };
        let first_rows = EVEN_ROWS << ((rules.cells() - rules.height()) % 2);
        Self {
            segments: (0..=rules.connect()).map(worth).collect(),
            own_rows: [first_rows, !first_rows],
        }
    }

    /// What a player gains by a disc in a segment: by extending it, or by spoiling it.
    #[inline]
    pub(super) fn gain(&self, own: usize, other: usize) -> i32 {
        i32::from(other == 0) * (self.segments[own + 1] - self.segments[own])
            + i32::from(own == 0) * self.segments[other]
    }

    /// The worth to the first player of all the threats, given as rows by column and side.
    ///
    /// When the board fills up, a threat wins only in a row that falls to its owner, or under
    /// another of the owner's. The lowest such threat in a column ends the game there.
    pub(super) fn threats(&self, columns: &[[u128; 2]]) -> i32 {
        let (mut worth, mut decisive) = (0, [0; 2]);
        for &[first, second] in columns.iter().filter(|&&threats| threats != [0; 2]) {
            let live = [first & !(second << 1), second & !(first << 1)];
            worth += THREAT * (live[0].count_ones() as i32 - live[1].count_ones() as i32);
            let lowest = [0, 1].map(|side| {
                (live[side] & (self.own_rows[side] | live[side] >> 1)).trailing_zeros()
            });
            decisive[0] += i32::from(lowest[0] < lowest[1]);
            decisive[1] += i32::from(lowest[1] < lowest[0]);
        }
        worth + DECISIVE_THREAT * (decisive[0] - decisive[1])
    }
}
