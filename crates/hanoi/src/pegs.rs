//! The pegs, and the moves that they allow.

use std::fmt::{self, Display};

use perfectplay_support::ones;

use crate::Error;

/// The most pegs: one for each letter.
pub const MAX_PEGS: usize = 26;

/// Takes the top disc from one peg to another. Pegs count from 0.
///
/// It prints as `0 2`, and parses from any form that a [`MoveList`](crate::MoveList) does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Move {
    from: u8,
    to: u8,
}

impl Move {
    /// The move from one peg to another, legal or not.
    #[inline]
    pub const fn new(from: u8, to: u8) -> Self {
        Self { from, to }
    }

    /// The peg that the disc leaves.
    #[inline]
    pub const fn from(self) -> u8 {
        self.from
    }

    /// The peg that the disc lands on.
    #[inline]
    pub const fn to(self) -> u8 {
        self.to
    }

    pub(crate) const fn reversed(self) -> Self {
        Self::new(self.to, self.from)
    }
}

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.from, self.to)
    }
}

/// What a person calls the pegs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Naming {
    /// 0, 1, 2.
    #[default]
    FromZero,
    /// 1, 2, 3.
    FromOne,
    /// A, B, C.
    Letters,
}

impl Naming {
    /// The name of a peg.
    pub fn name(self, peg: u8) -> String {
        match self {
            Self::Letters if usize::from(peg) < MAX_PEGS => char::from(b'A' + peg).to_string(),
            Self::FromOne => (usize::from(peg) + 1).to_string(),
            Self::FromZero | Self::Letters => peg.to_string(),
        }
    }
}

/// Some pegs, and the directed graph of the moves allowed between them.
///
/// Every constructor takes from 3 to [`MAX_PEGS`] pegs.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pegs {
    /// For each peg, a bit for every peg that a disc may go to.
    targets: Vec<u32>,
}

impl Pegs {
    /// Pegs between which only `arcs` are allowed, each a pair of from and to.
    ///
    /// ```
    /// use perfectplay_hanoi::Pegs;
    ///
    /// assert_eq!(Pegs::new(3, [(0, 1), (1, 2), (2, 0)])?, Pegs::cyclic(3)?);
    /// # Ok::<(), perfectplay_hanoi::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `count` is out of range, or an arc does not join two of the pegs.
    pub fn new(count: usize, arcs: impl IntoIterator<Item = (u8, u8)>) -> Result<Self, Error> {
        let mut pegs = Self::allowing(count, |_, _| false)?;
        for (from, to) in arcs {
            pegs.require(from.max(to))?;
            if from == to {
                return Err(Error::Loop(from));
            }
            pegs.targets[usize::from(from)] |= 1 << to;
        }
        Ok(pegs)
    }

    /// A disc may go from any peg to any other.
    ///
    /// # Errors
    /// If `count` is out of range.
    pub fn free(count: usize) -> Result<Self, Error> {
        Self::allowing(count, |_, _| true)
    }

    /// A disc goes to the next peg, and from the last to the first.
    ///
    /// # Errors
    /// If `count` is out of range.
    pub fn cyclic(count: usize) -> Result<Self, Error> {
        Self::allowing(count, |from, to| to == (from + 1) % count)
    }

    /// A disc goes to a neighbouring peg.
    ///
    /// # Errors
    /// If `count` is out of range.
    pub fn linear(count: usize) -> Result<Self, Error> {
        Self::allowing(count, |from, to| from.abs_diff(to) == 1)
    }

    /// A disc goes to or from peg 0.
    ///
    /// # Errors
    /// If `count` is out of range.
    pub fn star(count: usize) -> Result<Self, Error> {
        Self::allowing(count, |from, to| from == 0 || to == 0)
    }

    fn allowing(count: usize, allows: impl Fn(usize, usize) -> bool) -> Result<Self, Error> {
        if !(3..=MAX_PEGS).contains(&count) {
            return Err(Error::PegCount(count));
        }
        let targets = |from| {
            let allowed = (0..count).filter(|&to| from != to && allows(from, to));
            allowed.map(|to| 1 << to).sum()
        };
        let targets = (0..count).map(targets).collect();
        Ok(Self { targets })
    }

    /// How many pegs there are.
    #[inline]
    pub fn count(&self) -> usize {
        self.targets.len()
    }

    /// Whether the graph has this move, wherever the discs are.
    #[inline]
    pub fn allows(&self, mv: Move) -> bool {
        usize::from(mv.from.max(mv.to)) < self.count() && self.targets(mv.from) >> mv.to & 1 == 1
    }

    /// Every move of the graph, in ascending order.
    pub fn arcs(&self) -> impl Iterator<Item = Move> {
        let leaving = |from| members(self.targets(from)).map(move |to| Move::new(from, to));
        members(self.all()).flat_map(leaving)
    }

    pub(crate) fn require(&self, peg: u8) -> Result<(), Error> {
        let pegs = self.count();
        if usize::from(peg) >= pegs {
            return Err(Error::NoSuchPeg { peg, pegs });
        }
        Ok(())
    }

    /// A bit for every peg.
    pub(crate) fn all(&self) -> u32 {
        (1 << self.count()) - 1
    }

    #[inline]
    pub(crate) fn targets(&self, from: u8) -> u32 {
        self.targets[usize::from(from)]
    }

    pub(crate) fn is_free(&self) -> bool {
        members(self.all()).all(|peg| self.targets(peg) | 1 << peg == self.all())
    }

    /// The peg that every move leaves or enters, if the graph is a star.
    pub(crate) fn centre(&self) -> Option<u8> {
        members(self.all()).find(|&centre| {
            let leaves = self.all() ^ 1 << centre;
            self.targets(centre) == leaves
                && members(leaves).all(|leaf| self.targets(leaf) == 1 << centre)
        })
    }

    pub(crate) fn is_strongly_connected(&self) -> bool {
        members(self.all()).all(|peg| self.reach(peg) == self.all())
    }

    /// The pegs that a lone disc can get to.
    pub(crate) fn reach(&self, from: u8) -> u32 {
        let widen = |set| members(set).fold(set, |set, peg| set | self.targets(peg));
        (0..self.count()).fold(1 << from, |set, _| widen(set))
    }

    pub(crate) fn reversed(&self) -> Self {
        let mut targets = vec![0; self.count()];
        for arc in self.arcs() {
            targets[usize::from(arc.to)] |= 1 << arc.from;
        }
        Self { targets }
    }
}

/// The pegs of a bit set, in ascending order.
#[inline]
pub(crate) fn members(set: u32) -> impl Iterator<Item = u8> + Clone {
    ones(set.into()).map(|peg| peg as u8)
}
