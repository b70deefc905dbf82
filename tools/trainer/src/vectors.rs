//! The arithmetic of small layers that only learning needs.

/// This much of a gradient passes where a sum is negative, so that no unit stays shut for good.
const LEAK: f32 = 0.01;

/// The gradient at `sums`, given that after they are rectified.
#[inline(always)]
pub fn before_rectifying<const N: usize>(sums: &[f32; N], mut gradient: [f32; N]) -> [f32; N] {
    for index in 0..N {
        gradient[index] *= if sums[index] >= 0.0 { 1.0 } else { LEAK };
    }
    gradient
}

/// Keeps weights within what a byte holds, in steps of one over `scale`.
pub fn clamp(weights: &mut [f32], scale: f32) {
    for weight in weights {
        *weight = weight.clamp(-127.0 / scale, 127.0 / scale);
    }
}

pub fn bytes(weights: &[f32], scale: f32) -> impl Iterator<Item = u8> {
    weights
        .iter()
        .map(move |weight| ((weight * scale).round() as i8).cast_unsigned())
}
