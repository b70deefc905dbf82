//! A monoid that claims to give the outcomes of sums.

use std::iter;

use perfectplay_core::Ticker;

use super::bits::{self, BitMatrix};
use super::charge;
use crate::rule::{Cut, Kind, Rule};
use crate::{Error, Period};

/// An element. They are numbered in the order of their first sums, so the identity is 0.
pub(super) type Id = u16;

/// Heaps, largest first. Such lists compare in the order of sums.
pub(super) type Sum = Vec<u32>;

/// An element's first sum: its largest heap, and the element whose first sum is the rest.
#[derive(Clone, Copy, Default)]
pub(super) struct Step {
    pub(super) heap: u32,
    pub(super) rest: u32,
}

/// The first sum of the element at `index`.
pub(super) fn first_sum(steps: &[Step], index: usize) -> Sum {
    let chain = iter::successors(Some(index), |&index| Some(steps[index].rest as usize));
    let chain = chain.take_while(|&index| index != 0);
    chain.map(|index| steps[index].heap).collect()
}

/// The heaps whose elements no sum of smaller heaps has, ascending.
pub(super) fn generators(steps: &[Step]) -> impl Iterator<Item = u32> {
    let alone = steps[1..].iter().filter(|step| step.rest == 0);
    alone.map(|step| step.heap)
}

/// A commutative monoid in which no two elements play alike, with an element for each heap.
#[derive(Clone)]
pub(super) struct Candidate {
    pub(super) steps: Vec<Step>,
    /// The multiplication table, row by row.
    pub(super) products: Vec<Id>,
    /// For each x, the y that make xy losing.
    pub(super) losing_with: BitMatrix,
    /// The element of each heap from 0.
    pub(super) elements: Vec<Id>,
    /// How those go on, once that is proved.
    pub(super) period: Option<Period>,
}

impl Candidate {
    /// The quotient of the empty heap. With no move to make, the player has won.
    pub(super) fn trivial() -> Self {
        Self {
            steps: vec![Step::default()],
            products: vec![0],
            losing_with: BitMatrix::of_one_element(),
            elements: vec![0],
            period: None,
        }
    }

    #[inline]
    pub(super) fn order(&self) -> usize {
        self.steps.len()
    }

    /// The products of `x` with each element.
    #[inline]
    pub(super) fn multiples(&self, x: Id) -> &[Id] {
        &self.products[usize::from(x) * self.order()..][..self.order()]
    }

    #[inline]
    pub(super) fn product(&self, x: Id, y: Id) -> Id {
        self.products[usize::from(x) * self.order() + usize::from(y)]
    }

    #[inline]
    pub(super) fn is_losing(&self, x: Id) -> bool {
        bits::contains(self.losing_with.row(0), x.into())
    }

    /// The element of a heap that is listed, or that the period reaches.
    #[inline]
    pub(super) fn element(&self, heap: u64) -> Id {
        self.elements[self.period.map_or(heap, |period| period.first_like(heap)) as usize]
    }

    pub(super) fn element_of(&self, heaps: &[u64]) -> Id {
        let elements = heaps.iter().map(|&heap| self.element(heap));
        elements.fold(0, |sum, element| self.product(sum, element))
    }

    pub(super) fn first_sum(&self, x: Id) -> Sum {
        first_sum(&self.steps, x.into())
    }

    /// How many elements the sums of heaps up to this one have. They are the first so many.
    pub(super) fn order_up_to(&self, heap: u32) -> usize {
        self.steps.partition_point(|step| step.heap <= heap)
    }

    /// The elements beside which a move on this heap wins, or `None` if it has no move.
    pub(super) fn winning_contexts(
        &self,
        rule: &Rule,
        heap: u32,
        ticker: &mut Ticker,
    ) -> Result<Option<Vec<u64>>, Error> {
        let mut is_option = vec![false; self.order()];
        if let Kind::Octal(octal) = rule.kind() {
            for cut in octal.cuts(heap.into()) {
                match cut {
                    Cut::Leave(left) => is_option[usize::from(self.element(left))] = true,
                    Cut::Split { total, last } => {
                        charge(ticker, last as usize)?;
                        let parts = &self.elements[..total as usize];
                        let smaller = parts.get(1..=last as usize).unwrap_or_default();
                        for (&small, &large) in iter::zip(smaller, parts.iter().rev()) {
                            is_option[usize::from(self.product(small, large))] = true;
                        }
                    }
                }
            }
        } else {
            for (count, remains) in rule.checked_options(heap.into()).enumerate() {
                ticker.add((count % 16 == 0).into())?;
                is_option[usize::from(self.element_of(remains?.heaps()))] = true;
            }
        }
        let mut contexts = vec![0; self.order().div_ceil(64)];
        for option in (0..self.order()).filter(|&option| is_option[option]) {
            for (context, losing) in iter::zip(&mut contexts, self.losing_with.row(option)) {
                *context |= losing;
            }
        }
        charge(ticker, 2 * self.order())?;
        Ok(is_option.contains(&true).then_some(contexts))
    }

    /// The only element that a new heap can have, if it can have any. This generalises the mex.
    ///
    /// The heap loses beside each sum in turn, unless a move wins. So it never loses in a winning
    /// context, and of the elements that respect this, it is the one that loses earliest.
    pub(super) fn guess(&self, winning_contexts: &[u64]) -> Id {
        let row = |x: usize| self.losing_with.row(x);
        let earliest_first = |x: usize| row(x).iter().map(|word| word.reverse_bits());
        (0..self.order())
            .filter(|&x| bits::first_shared(row(x), winning_contexts).is_none())
            .max_by(|&x, &y| earliest_first(x).cmp(earliest_first(y)))
            .unwrap_or(0) as Id
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.steps)
            + size_of::<Id>() * (self.products.len() + self.elements.capacity())
            + self.losing_with.bytes()
    }
}
