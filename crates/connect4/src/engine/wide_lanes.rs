//! Boards of up to 128 bits in vectors, whose lanes have only 64.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use fearless_simd::{prelude::*, u64x4};

use super::bits::{Bits, Lanes, Word};

/// The boards' low halves in one vector, and their high halves in another.
#[derive(Clone, Copy)]
pub(crate) struct WideLanes<S: Simd> {
    low: u64x4<S>,
    high: u64x4<S>,
}

impl<S: Simd> WideLanes<S> {
    #[inline(always)]
    fn new(low: u64x4<S>, high: u64x4<S>) -> Self {
        Self { low, high }
    }
}

macro_rules! half_by_half {
    ($($operator:ident $method:ident),*) => {$(
        impl<S: Simd> $operator for WideLanes<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::new(self.low.$method(other.low), self.high.$method(other.high))
            }
        }
    )*};
}

half_by_half!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<S: Simd> Not for WideLanes<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::new(!self.low, !self.high)
    }
}

impl<S: Simd> Shl<u32> for WideLanes<S> {
    type Output = Self;

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        let Self { low, high } = self;
        match bits {
            0 => self,
            1..64 => Self::new(low << bits, (high << bits) | (low >> (64 - bits))),
            _ => Self::new(u64x4::splat(low.simd, 0), low << (bits - 64)),
        }
    }
}

impl<S: Simd> Shr<u32> for WideLanes<S> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        let Self { low, high } = self;
        match bits {
            0 => self,
            1..64 => Self::new((low >> bits) | (high << (64 - bits)), high >> bits),
            _ => Self::new(high >> (bits - 64), u64x4::splat(low.simd, 0)),
        }
    }
}

impl<S: Simd> Bits for WideLanes<S> {
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        let (low, high) = (self.low + other.low, self.high + other.high);
        Self::new(low, low.simd_lt(self.low).select(high + 1, high))
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        let (low, high) = (self.low - other.low, self.high - other.high);
        Self::new(low, self.low.simd_lt(other.low).select(high - 1, high))
    }

    #[inline(always)]
    fn if_none(self) -> Self {
        let half = (self.low | self.high).if_none();
        Self::new(half, half)
    }

    #[inline(always)]
    fn lowest(self) -> Self {
        Self::new(self.low.lowest(), self.high.lowest() & self.low.if_none())
    }
}

impl<S: Simd> Lanes<S, u128> for WideLanes<S> {
    #[inline(always)]
    fn repeat(simd: S, word: u128) -> Self {
        let (low, high) = (word as u64, (word >> 64) as u64);
        Self::new(u64x4::splat(simd, low), u64x4::splat(simd, high))
    }

    #[inline(always)]
    fn deal(simd: S, mut word: u128) -> Self {
        let (mut low, mut high) = ([0; 4], [0; 4]);
        for lane in 0..4 {
            let cell = word.pop();
            (low[lane], high[lane]) = (cell as u64, (cell >> 64) as u64);
        }
        Self::new(low.simd_into(simd), high.simd_into(simd))
    }

    #[inline(always)]
    fn lane(&self, index: usize) -> u128 {
        u128::from(self.high[index]) << 64 | u128::from(self.low[index])
    }

    #[inline(always)]
    fn union(self) -> u128 {
        u128::from(self.high.union()) << 64 | u128::from(self.low.union())
    }
}
