//! The policies as integer costs.

use perfectplay_core::{Exhausted, Meter};
use perfectplay_support::memory;

use super::Policy;

/// Bits after the point in a logarithm. The cost of 2^20 candidates still fits in 64 bits.
const FRACTION_BITS: i32 = 38;

pub(super) struct Cost<'a> {
    policy: &'a Policy,
    /// `size * log2(size)`, for entropy.
    pub weights: Vec<u64>,
    /// What a guess that cannot win costs on top of its parts. For a policy it only loses ties.
    pub miss: u64,
}

impl<'a> Cost<'a> {
    pub fn new(policy: &'a Policy, largest_part: usize, meter: &Meter) -> Result<Self, Exhausted> {
        let mut weights = Vec::new();
        if matches!(policy, Policy::Entropy) {
            weights = memory::filled(0, largest_part + 1, meter)?;
            add_logarithms(&mut weights);
            for (weight, size) in weights.iter_mut().zip(0..) {
                *weight *= size;
            }
        }
        Ok(Self {
            policy,
            weights,
            miss: 0,
        })
    }

    #[inline]
    pub fn of(&self, parts: &mut [u32]) -> u64 {
        let excesses = parts.iter().map(|&size| self.excess(size));
        match self.policy {
            Policy::Minimax => excesses.max().unwrap_or(0),
            Policy::Custom(heuristic) => {
                parts.sort_unstable_by(|a, b| b.cmp(a));
                heuristic.cost(parts)
            }
            _ => excesses.sum(),
        }
    }

    /// The size from which one part alone makes a guess cost `cost` or more, if that is below `most`.
    pub fn ceiling(&self, cost: u64, most: u32) -> u32 {
        let (mut low, mut high) = (1, most);
        while low < high {
            let middle = low.midpoint(high);
            if self.excess(middle) < cost {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        high
    }

    /// The least that each member of a part but its first adds, if the parts' costs add up.
    pub fn of_pair(&self) -> Option<u64> {
        let is_sum = !matches!(self.policy, Policy::Minimax);
        is_sum.then(|| self.excess(2)).filter(|&cost| cost > 0)
    }

    /// How much more a part costs than its members would apart.
    #[inline]
    fn excess(&self, size: u32) -> u64 {
        let others = u64::from(size - 1);
        match self.policy {
            Policy::Minimax | Policy::MostParts => others,
            Policy::ExpectedSize => others * u64::from(size),
            Policy::Entropy => self.weights[size as usize],
            Policy::First | Policy::Likely | Policy::Custom(_) => 0,
        }
    }
}

/// Fills a list of zeros with the logarithm of each index, as the sum over its prime factors.
/// Only those of primes are rounded, so equal products have equal sums of logarithms.
fn add_logarithms(logarithms: &mut [u64]) {
    let last = logarithms.len() - 1;
    for prime in 2..=last {
        if logarithms[prime] == 0 {
            let rounded = ((prime as f64).log2() * 2_f64.powi(FRACTION_BITS)).round() as u64;
            let powers = std::iter::successors(Some(prime), |power| power.checked_mul(prime));
            for power in powers.take_while(|&power| power <= last) {
                for logarithm in logarithms[power..].iter_mut().step_by(power) {
                    *logarithm += rounded;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splits_of_equal_entropy_tie() {
        let cost = Cost::new(&Policy::Entropy, 16, &crate::Budget::new().start()).unwrap();
        assert_eq!(cost.of(&mut [4, 1, 1, 1, 1]), cost.of(&mut [2, 2, 2, 2]));
        assert_eq!(
            cost.of(&mut [6, 1, 1, 1, 1, 1, 1]),
            cost.of(&mut [3, 3, 2, 2, 2])
        );
        assert!(cost.of(&mut [3, 3]) < cost.of(&mut [4, 2]));
    }
}
