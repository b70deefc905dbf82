//! The takes of subtraction games.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use crate::{Error, MAX_LISTED_TAKES};

/// A finite set of takes, as ascending ranges `(first, last)` that do not touch.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Takes(Vec<(u64, u64)>);

impl Takes {
    pub(crate) fn new(takes: impl IntoIterator<Item = RangeInclusive<u64>>) -> Result<Self, Error> {
        let listed = takes.into_iter().take(MAX_LISTED_TAKES + 1);
        let listed: Vec<_> = listed.collect();
        if listed.len() > MAX_LISTED_TAKES {
            return Err(Error::TooManyTakes);
        }
        let ranges = listed.into_iter().filter(|range| !range.is_empty());
        let mut ranges: Vec<_> = ranges.map(RangeInclusive::into_inner).collect();
        ranges.sort_unstable();
        ranges.dedup_by(|next, merged| {
            let touches = next.0 <= merged.1.saturating_add(1);
            if touches {
                merged.1 = merged.1.max(next.1);
            }
            touches
        });
        ranges.shrink_to_fit();
        match ranges.first() {
            None => Err(Error::NoTakes),
            Some((0, _)) => Err(Error::ZeroTake),
            Some(_) => Ok(Self(ranges)),
        }
    }

    pub(crate) fn any() -> Self {
        Self(vec![(1, u64::MAX)])
    }

    /// The takes that a heap allows, ascending.
    #[inline]
    pub(crate) fn up_to(&self, heap: u64) -> impl Iterator<Item = u64> {
        let reached = self.0.iter().take_while(move |&&(first, _)| first <= heap);
        reached.flat_map(move |&(first, last)| first..=last.min(heap))
    }

    pub(crate) fn ranges(&self) -> &[(u64, u64)] {
        &self.0
    }

    pub(crate) fn contains(&self, take: u64) -> bool {
        let after = self.0.partition_point(|&(first, _)| first <= take);
        self.0[..after].last().is_some_and(|range| take <= range.1)
    }

    pub(crate) fn largest(&self) -> u64 {
        self.0.last().map_or(0, |&(_, last)| last)
    }
}

impl Display for Takes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, &(first, last)) in self.0.iter().enumerate() {
            let comma = if index == 0 { "" } else { "," };
            match last - first {
                0 => write!(f, "{comma}{first}")?,
                1 => write!(f, "{comma}{first},{last}")?,
                _ => write!(f, "{comma}{first}-{last}")?,
            }
        }
        Ok(())
    }
}

/// The squares that a heap allows, ascending.
#[inline]
pub(crate) fn squares(heap: u64) -> impl Iterator<Item = u64> {
    (0..heap.isqrt()).map(|root| (root + 1).pow(2))
}
