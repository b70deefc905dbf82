//! The games by name.

use std::fmt::{self, Display};
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::Error;
use crate::rule::{Kind, Rule};

/// A heap game, without its heaps. It parses and prints.
///
/// The text is that of a [`Rule`], or `wythoff`, `fibonacci` or `moore:K`, in any case.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Game {
    /// Any number of heaps under one rule. A move plays on one of them.
    Sum(Rule),
    /// Two heaps. Take any number from one, or the same number from both.
    Wythoff,
    /// One heap. The first move leaves a match, and each later one takes at most twice the last.
    Fibonacci,
    /// Moore's Nim: take any numbers from at least one heap and at most this many.
    Moore(NonZeroUsize),
}

impl From<Rule> for Game {
    fn from(rule: Rule) -> Self {
        Self::Sum(rule)
    }
}

impl FromStr for Game {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        let (name, detail) = match text.split_once(':') {
            Some((name, detail)) => (name.trim_end(), Some(detail.trim_start())),
            None => (text, None),
        };
        Ok(match (name.to_ascii_lowercase().as_str(), detail) {
            ("nim", None) => Rule::nim().into(),
            ("take", Some(takes)) => parse_takes(takes)?.into(),
            ("squares", None) => Rule::squares().into(),
            ("octal", Some(code)) => Rule::octal(code)?.into(),
            ("kayles", None) => Rule::kayles().into(),
            ("dawson", None) => Rule::dawson().into(),
            ("grundy", None) => Rule::grundy().into(),
            ("lasker", None) => Rule::lasker().into(),
            ("wythoff", None) => Self::Wythoff,
            ("fibonacci", None) => Self::Fibonacci,
            ("moore", Some(most)) => {
                let rejected = |_| Error::unreadable(most, "a number of heaps of at least 1");
                Self::Moore(most.parse().map_err(rejected)?)
            }
            _ => {
                let expected = "a game: try nim, take:1,3,4, take:1-3, squares, octal:0.77, \
                                kayles, dawson, grundy, lasker, wythoff, fibonacci or moore:2";
                return Err(Error::unreadable(text, expected));
            }
        })
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let expected = "a game in which each heap is played on its own";
        match text.parse()? {
            Game::Sum(rule) => Ok(rule),
            _ => Err(Error::unreadable(text.trim(), expected)),
        }
    }
}

/// Reads numbers and ranges between commas, semicolons or spaces, with or without brackets.
fn parse_takes(text: &str) -> Result<Rule, Error> {
    let text = text.trim_matches(['{', '}', '[', ']', '(', ')']);
    let ends: Vec<_> = text.split(['-', '–']).map(str::trim).collect();
    let text = ends.join("-");
    let items = text.split(|c: char| c == ',' || c == ';' || c.is_whitespace());
    let ranges = (items.filter(|item| !item.is_empty()))
        .map(|item| parse_range(item).map_err(|expected| Error::unreadable(item, expected)));
    Rule::subtraction_ranges(ranges.collect::<Result<Vec<_>, _>>()?)
}

/// Reads `3` or `1-3`. The error is what was expected in its place.
fn parse_range(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    if first.len() == 3 && first.starts_with('0') {
        return Err("a take: write thousands without a separator");
    }
    match (first.parse(), last.parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        (Ok(_), Ok(_)) => Err("a range with its smaller end first"),
        _ => Err("a take such as 3 or 1-3, from 1 to the limit of 18446744073709551615"),
    }
}

impl Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sum(rule) => rule.fmt(f),
            Self::Wythoff => f.write_str("wythoff"),
            Self::Fibonacci => f.write_str("fibonacci"),
            Self::Moore(most) => write!(f, "moore:{most}"),
        }
    }
}

/// A rule of your own prints as its [`name`](crate::HeapRule::name), which does not parse.
impl Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind() {
            _ if *self == Self::nim() => f.write_str("nim"),
            _ if *self == Self::kayles() => f.write_str("kayles"),
            _ if *self == Self::dawson() => f.write_str("dawson"),
            _ if *self == Self::grundy() => f.write_str("grundy"),
            Kind::Takes(takes) => write!(f, "take:{takes}"),
            Kind::Squares => f.write_str("squares"),
            Kind::Lasker => f.write_str("lasker"),
            Kind::Octal(octal) => write!(f, "octal:{octal}"),
            Kind::Custom(custom) => f.write_str(custom.rule.name()),
        }
    }
}
