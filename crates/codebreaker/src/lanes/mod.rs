//! Works on 64 codes at once, with a byte for each.
//!
//! A function that takes `simd` is inlined into a `dispatch!`, which picks the instructions at run
//! time. WebAssembly has nothing to pick, and there the busiest stay apart: a browser optimises a
//! function only for its next call, and a small one sooner. An unoptimised build inlines none
//! of them, which would only make it slow to compile.

mod ceilings;
mod columns;
mod levels;
mod placements;
mod scoring;
mod secrets;
pub(crate) mod tally;

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x16, u8x64};

pub(crate) use self::ceilings::Ceilings;
pub(crate) use self::columns::Columns;
pub(crate) use self::levels::dispatch;
pub(crate) use self::placements::Placements;
pub(crate) use self::scoring::{Keys, copies, part_sizes, score};
pub(crate) use self::secrets::Secrets;
use crate::rules::{Digits, MAX_LENGTH};

pub(crate) const LANES: usize = 64;

/// Scores between two checks of the budget: a few milliseconds at the slowest.
pub(crate) const SCORES_PER_CHECK: u64 = 1 << 19;

pub(crate) type Vector<S> = u8x64<S>;

/// The bytes of a vector, aligned for loading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Lanes(pub [u8; LANES]);

impl Lanes {
    pub const ZERO: Self = Self([0; LANES]);

    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn load<S: Simd>(&self, simd: S) -> Vector<S> {
        Vector::load_array_ref(simd, &self.0)
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn store<S: Simd>(&mut self, vector: Vector<S>) {
        vector.store_array(&mut self.0);
    }

    /// A block with `code` in every lane.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn repeat(code: &Digits) -> [Self; MAX_LENGTH] {
        let mut block = [Self::ZERO; MAX_LENGTH];
        for (column, &digit) in block.iter_mut().zip(code) {
            column.0 = [digit; LANES];
        }
        block
    }
}

/// 255 where the mask is set and 0 elsewhere, so that subtracting it counts one.
#[cfg_attr(not(unoptimised), inline(always))]
pub(crate) fn flags<S: Simd>(mask: mask8x64<S>) -> Vector<S> {
    mask.to_vector().cast_unsigned()
}

/// `table[index]` in each lane. Indices are below 16.
#[cfg_attr(not(unoptimised), inline(always))]
pub(crate) fn look_up<S: Simd>(simd: S, table: &[u8; 16], indices: Vector<S>) -> Vector<S> {
    Vector::block_splat(u8x16::load_array_ref(simd, table)).swizzle_dyn_within_blocks(indices)
}
