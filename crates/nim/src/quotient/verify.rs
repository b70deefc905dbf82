//! Finding the first sum whose outcome a candidate gets wrong.
//!
//! By induction a candidate is right unless one of two things happens:
//!
//! - A losing sum has a move to a losing sum. That depends only on the heap that is moved and on
//!   its *context*, the element of the other heaps, so it is one test of bits for each heap.
//! - A winning sum has moves, but none to a losing sum. Each of its heaps is then *stuck*: it has no
//!   winning move in its context.
//!
//! The second kind is searched for by taking a sum apart, largest heap first. All that matters on
//! the way is a pair of elements, x for the heaps that are taken and y for those to come. A heap h
//! leads from (x, hy) to (xh, y) if it is stuck beside xy, and a failure is a path from (1, winning)
//! to y = 1. There are infinitely many sums, but only order² pairs, and none is visited twice: had
//! an earlier sum reached the same pair, the same heaps would complete it to an earlier failure.

use std::iter;
use std::ops::Range;

use perfectplay_core::{Exhausted, Meter, Ticker};
use perfectplay_support::{all_ones, memory::filled};

use super::bits::{self, BitMatrix};
use super::candidate::{Candidate, Id, Sum};
use super::charge;

/// A heap that is stuck in some context in which no earlier sum of its element is.
struct Stuck {
    heap: u32,
    element: Id,
    contexts: Vec<u64>,
    /// The elements y of sums of heaps up to this one, as a linked list for each product
    /// `element` × y. An entry is y + 1, or 0 at the end.
    first_factor: Vec<Id>,
    next_factor: Vec<Id>,
}

impl Stuck {
    /// Each y for which `element` × y is this product.
    #[inline]
    fn factors(&self, product: Id) -> impl Iterator<Item = Id> {
        let first = self.first_factor[usize::from(product)].checked_sub(1);
        iter::successors(first, |&y| self.next_factor[usize::from(y)].checked_sub(1))
    }
}

/// One sum on the path of the search.
struct Frame {
    element: Id,
    /// Where its elements y start on the stack of them.
    first_rest: usize,
    /// The heaps that may still follow it, as indexes of [`Verifier::stuck`].
    next: Range<usize>,
}

/// Checks one candidate, heap by heap.
#[derive(Default)]
pub(super) struct Verifier {
    /// How many heaps it has been given.
    pub(super) heaps: u32,
    stuck: Vec<Stuck>,
    /// The pairs (x, y) that have been reached.
    visited: BitMatrix,
    /// The first losing sum with a move to a losing sum.
    false_loss: Option<Sum>,
}

impl Verifier {
    /// Takes in the next heap, with the contexts in which it has a winning move if it has moves.
    pub(super) fn add_heap(
        &mut self,
        candidate: &Candidate,
        winning: Option<&[u64]>,
        meter: &Meter,
    ) -> Result<(), Exhausted> {
        if self.heaps == 0 {
            self.visited = BitMatrix::new(candidate.order(), meter)?;
        }
        if let Some(winning) = winning {
            self.add_live_heap(candidate, winning, meter)?;
        }
        self.heaps += 1;
        Ok(())
    }

    fn add_live_heap(
        &mut self,
        candidate: &Candidate,
        winning: &[u64],
        meter: &Meter,
    ) -> Result<(), Exhausted> {
        let (heap, order) = (self.heaps, candidate.order());
        let element = candidate.element(heap.into());
        let losing = candidate.losing_with.row(element.into());
        if let Some(context) = bits::first_shared(losing, winning) {
            let mut sum = candidate.first_sum(context as Id);
            sum.insert(sum.partition_point(|&other| other > heap), heap);
            self.false_loss = self.false_loss.take().into_iter().chain([sum]).min();
        }

        let visited = self.visited.row_mut(element.into());
        let unexplained = |word: usize| !(losing[word] | winning[word] | visited[word]);
        let mut contexts: Vec<_> = (0..losing.len()).map(unexplained).collect();
        contexts[losing.len() - 1] &= u64::MAX >> (64 * losing.len() - order);
        if contexts.iter().all(|&word| word == 0) {
            return Ok(());
        }
        let (mut first_factor, mut next_factor) =
            (filled(0, order, meter)?, filled(0, order, meter)?);
        let products = &candidate.multiples(element)[..candidate.order_up_to(heap)];
        for (y, &product) in products.iter().enumerate() {
            next_factor[y] = first_factor[usize::from(product)];
            first_factor[usize::from(product)] = y as Id + 1;
        }
        meter.grow(&mut self.stuck, 1)?;
        iter::zip(visited, &contexts).for_each(|(visited, context)| *visited |= context);
        self.stuck.push(Stuck {
            heap,
            element,
            contexts,
            first_factor,
            next_factor,
        });
        Ok(())
    }

    /// The first wrong sum, given that the candidate is right without the latest heap.
    ///
    /// After an error or a wrong sum, the verifier is of no more use.
    pub(super) fn first_failure(
        &mut self,
        candidate: &Candidate,
        ticker: &mut Ticker,
    ) -> Result<Option<Sum>, Exhausted> {
        let false_loss = self.false_loss.take();
        let Some(latest) = self.stuck.last().filter(|last| last.heap + 1 == self.heaps) else {
            return Ok(false_loss);
        };
        let mut sum = vec![latest.heap];
        let mut rests: Vec<_> = all_ones(&latest.contexts).map(|y| y as Id).collect();
        if rests[0] == 0 {
            return Ok(Some(sum));
        }
        let mut path = vec![Frame {
            element: latest.element,
            first_rest: 0,
            next: 0..self.stuck.len(),
        }];
        while let Some(frame) = path.last_mut() {
            let Some(index) = frame.next.next() else {
                let tried = frame.next.end * (rests.len() - frame.first_rest);
                charge(ticker, 8 * tried)?;
                rests.truncate(frame.first_rest);
                sum.pop();
                path.pop();
                continue;
            };
            let (stuck, first_rest) = (&self.stuck[index], rests.len());
            let beside = candidate.multiples(frame.element);
            let element = beside[usize::from(stuck.element)];
            let visited = self.visited.row_mut(element.into());
            ticker.meter().grow(&mut rests, candidate.order())?;
            for rest in frame.first_rest..first_rest {
                for y in stuck.factors(rests[rest]) {
                    let context = beside[usize::from(y)].into();
                    if bits::contains(&stuck.contexts, context)
                        && !bits::contains(visited, y.into())
                    {
                        bits::insert(visited, y.into());
                        rests.push(y);
                    }
                }
            }
            if rests.len() == first_rest {
                continue;
            }
            sum.push(stuck.heap);
            if false_loss.as_ref().is_some_and(|first| *first < sum) {
                break;
            }
            if rests[first_rest..].contains(&0) {
                return Ok(Some(sum));
            }
            path.push(Frame {
                element,
                first_rest,
                next: 0..index + 1,
            });
        }
        Ok(false_loss)
    }

    pub(super) fn bytes(&self) -> usize {
        let lists = (self.stuck.iter()).map(|stuck| 2 * size_of_val(&*stuck.first_factor));
        self.visited.bytes() + size_of_val(&*self.stuck) + lists.sum::<usize>()
    }
}
