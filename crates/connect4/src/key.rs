//! A position in one bit a cell.

use smallvec::{SmallVec, smallvec};

use crate::limits::MAX_SIDE;
use crate::{Connect4, Side};

/// Identifies a position exactly among those of the same rules, whatever order it was played in.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(SmallVec<[u64; 2]>);

// A column takes `height + 1` bits: a 1 for each disc of the first player, a 0 for each of the
// second, then a 1 that marks the top. A cell's bit is `column * (height + 1) + row`.
impl Key {
    pub(crate) const MAX_WORDS: usize = (MAX_SIDE * (MAX_SIDE + 1)).div_ceil(64);

    pub(crate) fn empty(rules: Connect4) -> Self {
        let stride = rules.height() + 1;
        let mut key = Self(smallvec![0; (rules.width() * stride).div_ceil(64)]);
        (0..rules.width()).for_each(|column| key.flip(column * stride));
        key
    }

    /// Puts a disc on top of a column, or takes it off again.
    #[inline]
    pub(crate) fn toggle(&mut self, bit: usize, side: Side) {
        self.flip(bit + 1);
        if side == Side::Second {
            self.flip(bit);
        }
    }

    /// The owner of a cell that holds a disc.
    #[inline]
    pub(crate) fn owner(&self, bit: usize) -> Side {
        match self.0[bit / 64] >> (bit % 64) & 1 {
            1 => Side::First,
            _ => Side::Second,
        }
    }

    #[inline]
    pub(crate) fn words(&self) -> &[u64] {
        &self.0
    }

    /// A hash that is the same on every platform, and best in its high bits.
    #[inline]
    pub(crate) fn digest(&self) -> u64 {
        let mix = |hash: u64| (hash ^ hash >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.0.iter().fold(0, |hash, word| mix(hash ^ word))
    }

    #[inline]
    fn flip(&mut self, bit: usize) {
        self.0[bit / 64] ^= 1 << (bit % 64);
    }
}
