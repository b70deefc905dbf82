//! The arithmetic of small layers, in loops that compile to vector instructions.

/// Zero in place of each negative sum.
#[inline(always)]
pub fn rectified<const N: usize>(mut sums: [f32; N]) -> [f32; N] {
    for sum in &mut sums {
        *sum = if *sum > 0.0 { *sum } else { 0.0 };
    }
    sums
}

/// Adds `factor` times `term` to `sum`.
#[inline(always)]
pub fn add_scaled<const N: usize>(sum: &mut [f32; N], term: [f32; N], factor: f32) {
    for index in 0..N {
        sum[index] += factor * term[index];
    }
}

/// Adds up in halves, an order that vector instructions can follow. `N` is a power of two.
#[inline(always)]
pub fn dot<const N: usize>(mut terms: [f32; N], factors: &[f32; N]) -> f32 {
    for index in 0..N {
        terms[index] *= factors[index];
    }
    let mut half = N / 2;
    while half > 0 {
        for index in 0..half {
            terms[index] += terms[index + half];
        }
        half /= 2;
    }
    terms[0]
}
