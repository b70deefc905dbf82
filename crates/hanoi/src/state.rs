//! Where the discs are.

use std::fmt::{self, Display};
use std::str::FromStr;

use perfectplay_core::Unreadable;
use smallvec::SmallVec;

use crate::text::state_of_stacks;
use crate::{Error, MAX_PEGS, Move, Pegs, Reason, Violation};

/// The most discs. A tower of them takes `u128::MAX` moves on three pegs.
pub const MAX_DISCS: usize = 128;

/// The peg of each disc, largest disc first.
///
/// It prints as `0120`, or as `0,11,2` if a peg has two digits. It also parses from `ABCA`, from
/// `[0, 1, 2, 0]`, and from a list of stacks, each from the bottom: `[[4, 1], [3], [2]]`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State(SmallVec<[u8; 16]>);

impl State {
    /// The state with each disc on the given peg, largest disc first.
    ///
    /// # Errors
    /// If it goes beyond [`MAX_DISCS`] or [`MAX_PEGS`].
    pub fn new(pegs: &[u8]) -> Result<Self, Error> {
        if pegs.len() > MAX_DISCS {
            return Err(Error::TooManyDiscs(pegs.len()));
        }
        match pegs.iter().find(|&&peg| usize::from(peg) >= MAX_PEGS) {
            Some(&peg) => Err(Error::PegTooHigh(peg)),
            None => Ok(Self(SmallVec::from_slice(pegs))),
        }
    }

    /// All the discs on one peg.
    ///
    /// # Errors
    /// If it goes beyond [`MAX_DISCS`] or [`MAX_PEGS`].
    pub fn tower(discs: usize, peg: u8) -> Result<Self, Error> {
        let tallest = [peg; MAX_DISCS];
        Self::new(tallest.get(..discs).ok_or(Error::TooManyDiscs(discs))?)
    }

    /// How many discs there are.
    pub fn discs(&self) -> usize {
        self.0.len()
    }

    /// The peg of each disc, largest disc first.
    pub fn as_slice(&self) -> &[u8] {
        &self.0
    }

    /// The sizes of the discs on a peg, from the bottom up. The smallest disc of all has size 1.
    pub fn stack(&self, peg: u8) -> impl DoubleEndedIterator<Item = usize> {
        let discs = self.0.iter().enumerate();
        discs.filter_map(move |(at, &on)| (on == peg).then_some(self.discs() - at))
    }

    /// Makes a move.
    ///
    /// # Panics
    /// If the move is illegal; [`try_play`](Self::try_play) does not.
    pub fn play(&mut self, pegs: &Pegs, mv: Move) {
        if let Err(violation) = self.try_play(pegs, mv) {
            panic!("{violation}");
        }
    }

    /// Makes a move if it is legal.
    ///
    /// # Errors
    /// If it is not. The state is then unchanged.
    #[inline]
    pub fn try_play(&mut self, pegs: &Pegs, mv: Move) -> Result<(), Violation> {
        let refuse = |reason| Violation::new(mv, reason, pegs.count());
        let disc = self.mover(pegs, mv).map_err(refuse)?;
        self.0[disc] = mv.to();
        Ok(())
    }

    /// The index of the disc that a move takes.
    #[inline]
    pub(crate) fn mover(&self, pegs: &Pegs, mv: Move) -> Result<usize, Reason> {
        let (from, to) = (mv.from(), mv.to());
        if usize::from(from.max(to)) >= pegs.count() {
            return Err(Reason::NoSuchPeg);
        }
        if from == to {
            return Err(Reason::SamePeg);
        }
        if !pegs.allows(mv) {
            return Err(Reason::NotAllowed);
        }
        let top = self.0.iter().rposition(|&peg| peg == from);
        let disc = top.ok_or(Reason::EmptyPeg)?;
        if self.0[disc..].contains(&to) {
            return Err(Reason::LargerOnSmaller);
        }
        Ok(disc)
    }

    /// The peg of all the discs, if they make one tower.
    pub(crate) fn tower_peg(&self) -> Option<u8> {
        let bottom = *self.0.first()?;
        self.0.iter().all(|&peg| peg == bottom).then_some(bottom)
    }

    pub(crate) fn as_mut_slice(&mut self) -> &mut [u8] {
        &mut self.0
    }
}

impl Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pegs: Vec<_> = self.0.iter().map(u8::to_string).collect();
        f.pad(&match &pegs[..] {
            _ if self.0.iter().all(|&peg| peg < 10) => pegs.concat(),
            // Without the comma, `12` would be two discs.
            [only] => format!("{only},"),
            _ => pegs.join(","),
        })
    }
}

impl FromStr for State {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim_matches(|c: char| c.is_whitespace() || "\u{feff}\"'".contains(c));
        if text.matches(['[', '(']).count() > 1 {
            let expected = format_args!(
                "a list of stacks: give each of up to {MAX_DISCS} discs once, \
                 largest first on its peg, as in [[3, 2], [], [1]]"
            );
            return state_of_stacks(text)
                .ok_or_else(|| Unreadable::expected(text, expected).into());
        }
        let list = text.strip_prefix(['[', '(']);
        let list = list.and_then(|list| list.strip_suffix([']', ')']));
        let pegs: Result<Vec<_>, _> = if list.is_some() || text.contains(is_separator) {
            let names = list.unwrap_or(text).split(is_separator);
            names.filter(|name| !name.is_empty()).map(peg).collect()
        } else {
            text.split_inclusive(|_| true).map(peg).collect()
        };
        Self::new(&pegs?)
    }
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;'\"".contains(c)
}

fn peg(name: &str) -> Result<u8, Error> {
    match *name.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Ok(letter.to_ascii_uppercase() - b'A'),
        [units @ b'0'..=b'9'] => Ok(units - b'0'),
        [tens @ b'1'..=b'9', units @ b'0'..=b'9'] => Ok((tens - b'0') * 10 + (units - b'0')),
        _ => {
            let expected = "a peg: give each disc's peg, largest disc first, as in 0120";
            Err(Unreadable::expected(name, expected).into())
        }
    }
}

#[cfg(feature = "serde")]
perfectplay_support::stored_as!(State, String, Self::to_string, |text| text.parse());
