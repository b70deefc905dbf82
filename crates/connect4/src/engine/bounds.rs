//! What is known of a score, and which question to ask about it next.

/// The score lies in `lower..=upper`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub lower: i32,
    pub upper: i32,
}

impl Bounds {
    /// Wider than the scores of any board that the solver takes.
    pub const UNKNOWN: Self = Self::new(-100, 100);

    #[inline(always)]
    pub const fn new(lower: i32, upper: i32) -> Self {
        Self { lower, upper }
    }

    #[inline(always)]
    pub fn exact(score: i32) -> Self {
        Self::new(score, score)
    }

    /// What a search for `target` has proved by returning `found`.
    #[inline(always)]
    pub fn proved(found: i32, target: i32) -> Self {
        if found >= target {
            Self::new(found, Self::UNKNOWN.upper)
        } else {
            Self::new(Self::UNKNOWN.lower, found)
        }
    }

    /// The same, seen by the other player.
    pub fn for_opponent(self) -> Self {
        Self::new(-self.upper, -self.lower)
    }

    /// The bound that tells whether the score reaches `target`, if one does.
    #[inline(always)]
    pub fn decide(self, target: i32) -> Option<i32> {
        if self.lower >= target {
            Some(self.lower)
        } else {
            (self.upper < target).then_some(self.upper)
        }
    }

    pub fn intersect(self, other: Self) -> Self {
        Self::new(self.lower.max(other.lower), self.upper.min(other.upper))
    }

    /// The next target to search for, or `None` once the score is known or lies outside `window`.
    ///
    /// A quick win or loss takes only a shallow search, so those are ruled out first, from the
    /// outside in. Then come the sign and a climb away from zero: a target that is reached costs
    /// little, and only the last one fails.
    pub fn next_target(self, window: Self, empty_cells: i32) -> Option<i32> {
        const QUICK_PLIES: i32 = 14;
        let Self { lower, upper } = self.intersect(window);
        let slow = (empty_cells - QUICK_PLIES).max(0) / 2;
        let target = if upper > slow && upper >= -lower {
            (upper - 1).max(1)
        } else if lower < -slow {
            (lower + 2).min(0)
        } else {
            1
        };
        (lower < upper).then(|| target.clamp(lower + 1, upper))
    }
}
