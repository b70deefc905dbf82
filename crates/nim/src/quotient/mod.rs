//! Misère quotients, after Plambeck and Siegel's "Misère quotients for impartial games".
//!
//! Call two sums of a rule's heaps alike if no third sum, added to each, gives them different
//! outcomes. The classes form a commutative monoid, the *quotient*, in which some elements are
//! losing. It does for misère play what nimbers do for normal play: multiply the heaps' elements,
//! and see whether the product is losing. For Nim heaps of 1 and 2 it has six elements:
//!
//! ```text
//! element   1     a     b     ab     b^2    ab^2        a^2 = 1, b^3 = b
//! sum       none  1     2     2+1    2+2    2+2+1
//! outcome   win   loss  win   win    loss   win
//! ```
//!
//! Sums are ordered by their largest heap, then by their next, and so on. Every move leads to an
//! earlier sum, and adding the same heap to two sums keeps their order.
//!
//! The [`builder`] adds one heap at a time. It guesses the heap's element, and then repeats:
//!
//! 1. [`verify`] finds the first sum whose outcome the [`candidate`] gets wrong. If there is none,
//!    the candidate is proved for sums of any number of these heaps.
//! 2. [`expand`] makes a larger monoid in which that sum has an element of its own, and works out
//!    the outcomes again.
//! 3. [`reduce`] merges the elements that nothing tells apart, which gives the next candidate.
//!
//! Each candidate is right for longer than the last. If the quotient is infinite, this never ends.

mod bits;
mod builder;
mod candidate;
mod expand;
mod moves;
mod reduce;
mod verify;

use perfectplay_core::{Exhausted, Ticker};
use perfectplay_support::brief_debug;
use rustc_hash::FxHashSet;

pub(crate) use self::builder::Builder;
use self::candidate::{Candidate, Id, generators};
use crate::Period;

/// Charges for table look-ups, at a rate that makes a node no slower than one of a search.
#[inline]
fn charge(ticker: &mut Ticker, look_ups: usize) -> Result<(), Exhausted> {
    ticker.add(1 + look_ups as u64 / 256)
}

/// The misère quotient of a rule: a commutative monoid that gives the outcome of every sum.
///
/// Each heap has an [`Element`], and a sum has the product of its heaps' elements. The player to
/// move loses just if that product is a losing element.
///
/// ```
/// use perfectplay_nim::{Budget, Rule, Solver};
///
/// let quotient = Solver::new().quotient(&Rule::nim(), 2, &Budget::new())?;
/// assert_eq!((quotient.order(), quotient.losing().count()), (6, 2));
/// assert_eq!(quotient.relations()[1], ("b^3".to_owned(), "b".to_owned()));
///
/// let two_twos = quotient.element_of([2, 2]).unwrap();
/// assert_eq!(quotient.name(two_twos), "b^2");
/// assert!(quotient.is_losing(two_twos));
/// # Ok::<(), perfectplay_nim::Error>(())
/// ```
///
/// # Panics
/// Its methods may panic if given an element of another quotient.
#[derive(Clone)]
pub struct Quotient {
    proved: Candidate,
}

brief_debug!(Quotient: order(), period());

/// An element of a [`Quotient`]: a class of sums that play alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Element(Id);

impl Quotient {
    /// The number of elements.
    pub fn order(&self) -> usize {
        self.proved.order()
    }

    /// The least period and preperiod of the heaps' elements, if the heaps that were asked for are
    /// enough to prove one. The quotient then holds for heaps of any size.
    pub fn period(&self) -> Option<Period> {
        self.proved.period
    }

    /// Every element, the identity first.
    pub fn elements(&self) -> impl Iterator<Item = Element> + use<> {
        (0..self.order()).map(|id| Element(id as Id))
    }

    /// The elements of the sums that the player to move loses.
    pub fn losing(&self) -> impl Iterator<Item = Element> {
        self.elements().filter(|&element| self.is_losing(element))
    }

    /// Whether the player to move loses the sums of this element.
    pub fn is_losing(&self, element: Element) -> bool {
        self.proved.is_losing(element.0)
    }

    /// The element of a sum of heaps, or `None` if the quotient does not reach one of them.
    pub fn element_of(&self, heaps: impl IntoIterator<Item = u64>) -> Option<Element> {
        heaps.into_iter().try_fold(Element(0), |sum, heap| {
            let is_reached = self.period().is_some() || heap < self.proved.elements.len() as u64;
            is_reached.then(|| self.product(sum, Element(self.proved.element(heap))))
        })
    }

    /// The element of two sums played together.
    pub fn product(&self, a: Element, b: Element) -> Element {
        Element(self.proved.product(a.0, b.0))
    }

    /// The heaps that play unlike every sum of smaller ones. Their elements generate the
    /// quotient, and are named `a` to `z`, then `a'` and so on.
    pub fn generators(&self) -> Vec<u64> {
        generators(&self.proved.steps).map(u64::from).collect()
    }

    /// An element as a product of the generators, such as `ab^2`. The identity is `1`.
    pub fn name(&self, element: Element) -> String {
        spell(&self.proved.first_sum(element.0), &self.generators())
    }

    /// Pairs of equal products, from which every other equation follows. Replacing left sides by
    /// right sides turns any product into its element's [`name`](Self::name).
    pub fn relations(&self) -> Vec<(String, String)> {
        let generators = self.generators();
        let first_sum = |element: Element| self.proved.first_sum(element.0);
        let names: FxHashSet<_> = self.elements().map(first_sum).collect();
        let mut relations = Vec::new();
        for &heap in &generators {
            for element in self.elements() {
                let sum = [vec![heap as u32], first_sum(element)].concat();
                let is_name_without = |at| names.contains(&[&sum[..at], &sum[at + 1..]].concat());
                if sum.is_sorted_by(|a, b| a >= b)
                    && !names.contains(&sum)
                    && (1..sum.len()).all(is_name_without)
                {
                    let equal = self.product(element, Element(self.proved.element(heap)));
                    let sides = [sum, first_sum(equal)];
                    relations.push(sides.map(|side| spell(&side, &generators)).into());
                }
            }
        }
        relations
    }
}

/// A sum of generators, largest first, as a product of their letters.
fn spell(sum: &[u32], generators: &[u64]) -> String {
    if sum.is_empty() {
        return "1".to_owned();
    }
    let powers = sum.chunk_by(u32::eq).rev().map(|alike| {
        let index = generators.partition_point(|&heap| heap < u64::from(alike[0]));
        let letter = char::from(b'a' + (index % 26) as u8);
        let primes = "'".repeat(index / 26);
        match alike.len() {
            1 => format!("{letter}{primes}"),
            exponent => format!("{letter}{primes}^{exponent}"),
        }
    });
    powers.collect()
}
