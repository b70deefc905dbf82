//! Finding and proving periods.

use std::num::NonZeroU64;

use perfectplay_core::{Exhausted, Ticker};

use crate::rule::{Kind, Rule};

/// How a rule's Grundy values repeat for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Period {
    preperiod: u64,
    length: NonZeroU64,
}

impl Period {
    pub(crate) fn new(preperiod: u64, length: u64) -> Self {
        let length = NonZeroU64::new(length).expect("a period is at least 1");
        Self { preperiod, length }
    }

    /// The first heap from which the values repeat.
    pub fn preperiod(self) -> u64 {
        self.preperiod
    }

    /// The least period.
    pub fn length(self) -> u64 {
        self.length.get()
    }

    /// The smallest heap that the period gives the same value.
    #[inline]
    pub(crate) fn first_like(self, heap: u64) -> u64 {
        match heap.checked_sub(self.preperiod) {
            Some(past) if past >= self.length() => self.preperiod + past % self.length,
            _ => heap,
        }
    }
}

/// How much repetition proves a period, given the largest take.
#[derive(Clone, Copy)]
pub(crate) enum Proof {
    /// A subtraction game's value depends only on a window as long as the largest take.
    Window(usize),
    /// Guy and Smith: with largest take t, an octal game has period p from e ≥ 1 on
    /// if G(n + p) = G(n) for all e ≤ n < 2e + p + t.
    GuySmith(usize),
}

impl Proof {
    /// The proof that applies to a rule, if one does.
    pub(crate) fn of(rule: &Rule) -> Option<Self> {
        match rule.kind() {
            Kind::Takes(takes) if takes.largest() < 1 << 31 => {
                Some(Self::Window(takes.largest() as usize))
            }
            Kind::Octal(octal) if octal.has_equal_parts => {
                Some(Self::GuySmith(octal.largest_take()))
            }
            _ => None,
        }
    }

    /// The number of values at which to check first.
    pub(crate) fn first_check(self) -> usize {
        let (Self::Window(take) | Self::GuySmith(take)) = self;
        take + 64
    }

    /// The period if the values prove it, and the number of values at which to check again if not.
    pub(crate) fn check(
        self,
        values: &[u16],
        ticker: &mut Ticker,
    ) -> Result<(Option<Period>, usize), Exhausted> {
        let len = values.len();
        let later = len + len / 2;
        Ok(match self {
            Self::Window(take) => (last_repeat(values, take, ticker)?, later),
            // A short window finds the period before there are enough values to prove it, so the
            // table can stop at exactly the length that the proof needs.
            Self::GuySmith(take) => {
                let period = last_repeat(values, len / 8, ticker)?;
                let needed = |p: Period| 2 * (p.preperiod.max(1) + p.length()) as usize + take;
                let needed = period.map_or(later, needed);
                // A repetition may be chance. Spacing the checks keeps them cheaper than the values.
                let spaced = needed.clamp(len + len / 64, later);
                (period.filter(|_| needed <= len), spaced)
            }
        })
    }
}

/// The least shift under which the last `window` values repeat, and where the repetition starts.
///
/// A rolling hash finds it in linear time without extra memory.
pub(super) fn last_repeat<T: Copy + Eq + Into<u64>>(
    values: &[T],
    window: usize,
    ticker: &mut Ticker,
) -> Result<Option<Period>, Exhausted> {
    const BASE: u64 = 0x2545_f491_4f6c_dd1d;
    let prepend = |hash: u64, value: T| hash.wrapping_mul(BASE).wrapping_add(value.into());
    let (earlier, last) = values.split_at(values.len() - window);
    let mut wanted = 0;
    for &value in last.iter().rev() {
        ticker.tick()?;
        wanted = prepend(wanted, value);
    }
    let leaving_weight = BASE.wrapping_pow(window as u32);
    let mut hash = wanted;
    for (shift, (&entering, &leaving)) in (1..).zip(earlier.iter().rev().zip(values.iter().rev())) {
        ticker.tick()?;
        hash = prepend(hash, entering).wrapping_sub(leaving_weight.wrapping_mul(leaving.into()));
        if hash == wanted {
            let start = start_of_repetition(values, shift, ticker)?;
            if start + shift <= earlier.len() {
                return Ok(Some(Period::new(start as u64, shift as u64)));
            }
        }
    }
    Ok(None)
}

/// The first index from which every value equals the one `shift` later.
fn start_of_repetition(
    values: &[impl Eq],
    shift: usize,
    ticker: &mut Ticker,
) -> Result<usize, Exhausted> {
    let mut start = values.len() - shift;
    while start > 0 && values[start - 1] == values[start - 1 + shift] {
        ticker.tick()?;
        start -= 1;
    }
    Ok(start)
}
