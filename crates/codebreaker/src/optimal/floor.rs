//! Lower bounds that need only a few numbers about a set.

/// Guesses summed over a set of secrets.
pub(super) type Total = u32;

/// The total of a set that cannot be solved in the guesses left. Sums saturate at it.
pub(super) const IMPOSSIBLE: Total = Total::MAX;

/// What is known of a set's least total.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bound {
    pub total: Total,
    /// Otherwise `total` is only a lower bound.
    pub is_exact: bool,
}

impl Bound {
    pub fn new(total: Total, is_exact: bool) -> Self {
        Self { total, is_exact }
    }

    pub fn exactly(total: Total) -> Self {
        Self::new(total, true)
    }

    pub fn at_least(total: Total) -> Self {
        Self::new(total, false)
    }

    /// The outcome of a search for totals below `beta`.
    pub fn within(best: Total, beta: Total) -> Self {
        Self::new(best, best < beta)
    }
}

/// The least total of `size` secrets if no guess takes more than `split_off` from its largest part.
pub(super) fn family_floor(size: usize, split_off: usize, guesses: u32) -> Total {
    if size.div_ceil(split_off) > guesses as usize {
        return IMPOSSIBLE;
    }
    (1..=size as Total).rev().step_by(split_off).sum()
}

/// The most that any one guess achieves on a set, and so on each of its subsets.
#[derive(Clone, Copy, Debug)]
pub(super) struct MaxBranching {
    /// Parts made.
    pub parts: u32,
    /// Parts made, plus one if the guess can win.
    pub gain: u32,
}

impl MaxBranching {
    /// When the guess with the most parts may be one that can win.
    pub fn of_parts(parts: usize) -> Self {
        Self {
            parts: parts as u32,
            gain: parts as u32 + 1,
        }
    }

    /// The total of the fullest tree that holds `size` secrets.
    ///
    /// A total is the sum, over the guesses, of the secrets that are still hidden. One secret at
    /// most is found by the first guess, `parts` by the second, `parts` squared by the third, and
    /// so on; and the first two numbers add up to at most `gain`.
    #[inline]
    pub fn floor(self, size: usize, guesses: u32) -> Total {
        let size = size as u32;
        let mut total = 2 * size - 1 + (size + 1).saturating_sub(self.gain);
        let (mut found, mut used) = (1, 1);
        while found < size {
            (found, used) = (self.parts.max(2).saturating_mul(found), used + 1);
            if used > 2 {
                total += size.saturating_sub(found);
            }
        }
        if used > guesses { IMPOSSIBLE } else { total }
    }
}
