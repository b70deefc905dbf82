//! Rules under which each heap is played on its own.

mod custom;
mod octal;
mod takes;

use std::iter;
use std::ops::RangeInclusive;
use std::sync::Arc;

use custom::Custom;
pub use custom::HeapRule;
pub(crate) use octal::{Cut, Octal};
pub(crate) use takes::{Takes, squares};

use crate::Error;
use crate::closed::{TakeRange, lasker};
use crate::moves::{Lazy, Remains};

/// The moves allowed on one heap. It is cheap to clone, parses and prints.
///
/// | Text | Rule |
/// | --- | --- |
/// | `nim` | Take any number |
/// | `take:1,3,4`, `take:1-3` | Take one of these numbers |
/// | `squares` | Take a square number |
/// | `octal:0.77`, `kayles`, `dawson` | An octal game |
/// | `grundy` | Split into two unequal heaps |
/// | `lasker` | Take any number, or split into two heaps |
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rule(Arc<Kind>);

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Takes(Takes),
    Squares,
    Octal(Octal),
    Lasker,
    Custom(Custom),
}

impl Rule {
    /// A rule of your own. It equals only its clones, which share a table in a solver.
    pub fn custom(rule: impl HeapRule + 'static) -> Self {
        Self::of(Kind::Custom(Custom::new(rule)))
    }

    /// A rule of your own from a function, which lists what each move can leave of a heap.
    ///
    /// An option is an array or another list of heaps, in which 0 stands for no heap. The demands
    /// are those of [`HeapRule::options`]. The rule equals only its clones.
    ///
    /// ```
    /// use perfectplay_nim::{Budget, Nimber, Position, Rule, Solver};
    ///
    /// // Take one match, or split a heap in two.
    /// let rule = Rule::from_fn("one or split", |heap| {
    ///     let splits = (1..=heap / 2).map(move |part| [part, heap - part]);
    ///     splits.chain([[heap - 1, 0]])
    /// });
    /// let position = Position::sum([(rule, 1000)]);
    /// assert_eq!(Solver::new().nimber(&position, &Budget::new())?, Nimber::new(2));
    /// # Ok::<(), perfectplay_nim::Error>(())
    /// ```
    pub fn from_fn<I>(name: &str, options: impl Fn(u64) -> I + Send + Sync + 'static) -> Self
    where
        I: IntoIterator<Item: AsRef<[u64]>> + 'static,
    {
        Self::of(Kind::Custom(Custom::from_fn(name, options)))
    }

    /// Nim: take any number of matches.
    pub fn nim() -> Self {
        Self::of(Kind::Takes(Takes::any()))
    }

    /// A subtraction game: take one of these numbers, which may come in any order or repeated.
    ///
    /// ```
    /// # use perfectplay_nim::Rule;
    /// assert_eq!(Rule::subtraction([4, 1, 3])?.to_string(), "take:1,3,4");
    /// # Ok::<(), perfectplay_nim::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is no take, one is 0, or there are more than
    /// [`MAX_LISTED_TAKES`](crate::MAX_LISTED_TAKES), which
    /// [`subtraction_ranges`](Self::subtraction_ranges) avoids.
    pub fn subtraction(takes: impl IntoIterator<Item = u64>) -> Result<Self, Error> {
        Self::subtraction_ranges(takes.into_iter().map(|take| take..=take))
    }

    /// A subtraction game whose takes fill these ranges, which may be of any length.
    ///
    /// # Errors
    /// If there is no take, one is 0, or there are more ranges than
    /// [`MAX_LISTED_TAKES`](crate::MAX_LISTED_TAKES).
    pub fn subtraction_ranges(
        takes: impl IntoIterator<Item = RangeInclusive<u64>>,
    ) -> Result<Self, Error> {
        Ok(Self::of(Kind::Takes(Takes::new(takes)?)))
    }

    /// Subtract-a-square: take 1, 4, 9, ... matches.
    pub fn squares() -> Self {
        Self::of(Kind::Squares)
    }

    /// An octal game from its code, such as `0.77` or `4.3`.
    ///
    /// Digit k after the point says how k matches may be taken: add 1 if that may empty the heap,
    /// 2 if it may leave one heap, and 4 if it may leave two. A 4 before the point allows a split
    /// without a take.
    ///
    /// ```
    /// # use perfectplay_nim::Rule;
    /// assert_eq!(Rule::octal("0.77")?, Rule::kayles());
    /// # Ok::<(), perfectplay_nim::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the code is malformed or longer than [`MAX_OCTAL_DIGITS`](crate::MAX_OCTAL_DIGITS).
    pub fn octal(code: &str) -> Result<Self, Error> {
        Ok(Self::of(Kind::Octal(code.parse()?)))
    }

    /// Kayles, octal 0.77: take one match or two adjacent ones from a row.
    pub fn kayles() -> Self {
        Self::of(Kind::Octal(Octal::new(vec![0, 7, 7])))
    }

    /// Dawson's chess, octal 0.137: take a match from a row, together with its neighbours.
    pub fn dawson() -> Self {
        Self::of(Kind::Octal(Octal::new(vec![0, 1, 3, 7])))
    }

    /// Grundy's game: split a heap into two unequal ones.
    pub fn grundy() -> Self {
        Self::of(Kind::Octal(Octal::grundy()))
    }

    /// Lasker's Nim: take any number of matches, or split a heap in two.
    pub fn lasker() -> Self {
        Self::of(Kind::Lasker)
    }

    fn of(kind: Kind) -> Self {
        Self(Arc::new(kind))
    }

    pub(crate) fn kind(&self) -> &Kind {
        &self.0
    }

    /// What each move can leave. The built-in rules list the smallest take first.
    pub(crate) fn options(&self, heap: u64) -> Lazy<'_, Remains> {
        let after = move |take| Remains::new([heap - take]);
        match self.kind() {
            Kind::Takes(takes) => Box::new(takes.up_to(heap).map(after)),
            Kind::Squares => Box::new(squares(heap).map(after)),
            Kind::Octal(octal) => Box::new(octal.options(heap)),
            Kind::Lasker => Box::new(lasker::options(heap)),
            Kind::Custom(_) if heap == 0 => Box::new(iter::empty()),
            Kind::Custom(custom) => custom.rule.options(heap),
        }
    }

    /// The options, with an error for any that would let play go on for ever.
    pub(crate) fn checked_options(
        &self,
        heap: u64,
    ) -> impl Iterator<Item = Result<Remains, Error>> {
        self.options(heap)
            .map(move |remains| match remains.heaps().last() {
                Some(&left) if left >= heap => Err(Error::HeapNotReduced { heap, left }),
                _ => Ok(remains),
            })
    }

    pub(crate) fn allows(&self, heap: u64, remains: &Remains) -> bool {
        let take = remains.unsplit().and_then(|left| heap.checked_sub(left));
        match self.kind() {
            Kind::Takes(takes) => take.is_some_and(|take| takes.contains(take)),
            Kind::Squares => take.is_some_and(|take| take > 0 && take.isqrt().pow(2) == take),
            Kind::Octal(octal) => octal.allows(heap, remains),
            Kind::Lasker => lasker::allows(heap, remains),
            Kind::Custom(_) => self.options(heap).any(|option| option == *remains),
        }
    }

    /// Whether a move only ever takes one of a fixed set of numbers.
    pub(crate) fn is_subtraction(&self) -> bool {
        matches!(self.kind(), Kind::Takes(_) | Kind::Squares)
    }

    /// Whether this is a built-in rule under which a move can split a heap.
    pub(crate) fn is_known_to_split(&self) -> bool {
        match self.kind() {
            Kind::Octal(octal) => !octal.takes_leaving(2).is_empty(),
            Kind::Lasker => true,
            Kind::Takes(_) | Kind::Squares | Kind::Custom(_) => false,
        }
    }

    /// The takes, if this is a subtraction game that has all from its least to its greatest.
    pub(crate) fn take_range(&self) -> Option<TakeRange> {
        match self.kind() {
            Kind::Takes(takes) if let &[(least, most)] = takes.ranges() => {
                Some(TakeRange { least, most })
            }
            _ => None,
        }
    }
}
