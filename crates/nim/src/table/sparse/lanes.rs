//! The two vector loops over splits.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x16};

/// The totals that are split at once.
pub(super) const LANES: usize = 32;

/// The values that planes can tell apart. A byte numbers the planes, and 255 stands for beyond.
pub(super) const MAX_WIDTH: usize = 8 * 255;

/// A bit for each of eight consecutive values, in a byte for each total.
pub(super) type Plane = [u8; LANES];

/// A heap of at least [`LANES`], with its Grundy value.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    pub(super) heap: usize,
    pub(super) value: u16,
}

/// The nodes charged for trying a probe against a block of totals.
pub(super) fn probe_nodes(width: usize) -> usize {
    width / 8 + 4
}

/// Marks the values of the splits that have a probe as one part, for the [`LANES`] totals from
/// `values.len()` on.
#[inline(always)]
pub(super) fn mark_splits<S: Simd>(
    simd: S,
    values: &[u16],
    probes: &[Probe],
    planes: &mut [Plane],
) {
    let (nothing, one) = (u8x32::splat(simd, 0), u8x32::splat(simd, 1));
    // Four probes stay in registers while the planes pass by. A short group repeats its last.
    for group in probes.chunks(4) {
        let last = group.len() - 1;
        let marks = [
            locate(simd, values, group[0]),
            locate(simd, values, group[last.min(1)]),
            locate(simd, values, group[last.min(2)]),
            locate(simd, values, group[last]),
        ];
        let mut number = nothing;
        for plane in &mut *planes {
            let mut reached = u8x32::from_slice(simd, plane);
            for (numbers, bits) in marks {
                reached |= numbers.simd_eq(number).select(bits, nothing);
            }
            reached.store_slice(plane);
            number += one;
        }
    }
}

/// For each total, the plane and the bit of the value of its split by a probe.
#[inline(always)]
fn locate<S: Simd>(simd: S, values: &[u16], probe: Probe) -> (u8x32<S>, u8x32<S>) {
    const BITS: [[u8; 8]; 4] = [[1, 2, 4, 8, 16, 32, 64, 128]; 4];
    let others = &values[values.len() - probe.heap..][..LANES];
    let low = u16x16::from_slice(simd, &others[..16]) ^ probe.value;
    let high = u16x16::from_slice(simd, &others[16..]) ^ probe.value;
    let numbers = (low >> 3).saturating_narrow(high >> 3);
    let bits = u8x32::from_slice(simd, BITS.as_flattened());
    let places = (low & 7).relaxed_narrow(high & 7);
    (numbers, bits.swizzle_dyn_within_blocks(places))
}

/// Whether `values.len()` has a split worth `value` whose smaller part is at most `last`.
/// Adds a node for each vector of splits that it tries.
#[inline(always)]
pub(super) fn has_split<S: Simd>(
    simd: S,
    values: &[u16],
    last: usize,
    value: u16,
    nodes: &mut usize,
) -> bool {
    let (smaller, smaller_rest) = values[1..=last].as_chunks::<LANES>();
    let (larger_rest, larger) = values[values.len() - last..].as_rchunks::<LANES>();
    for (smaller, larger) in smaller.iter().zip(larger.iter().rev()) {
        *nodes += 2;
        let low = u16x16::from_slice(simd, &smaller[..16]);
        let high = u16x16::from_slice(simd, &smaller[16..]);
        let low = low ^ u16x16::from_slice(simd, &larger[16..]).reverse();
        let high = high ^ u16x16::from_slice(simd, &larger[..16]).reverse();
        if (low.simd_eq(value) | high.simd_eq(value)).any_true() {
            return true;
        }
    }
    let mut rest = smaller_rest.iter().zip(larger_rest.iter().rev());
    rest.any(|(smaller, larger)| smaller ^ larger == value)
}
