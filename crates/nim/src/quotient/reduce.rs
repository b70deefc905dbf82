//! Merging the elements that no context tells apart.
//!
//! This is the minimisation of an automaton whose letters are the generators. Losing and winning
//! elements start as two classes, and a class splits when a generator takes its members to
//! different classes. Since generators commute, one that splits nothing never will again, so each
//! is dealt with once.

use std::mem;

use perfectplay_core::{Exhausted, Ticker};
use perfectplay_support::memory::{self, filled};
use rustc_hash::FxHashMap;

use super::bits::BitMatrix;
use super::candidate::{Candidate, Id, Step, generators};
use super::charge;
use super::expand::Expansion;

/// The candidate that gives the same outcomes, or `None` if it has too many elements to number.
pub(super) fn reduce(
    expansion: &Expansion,
    is_losing: &[bool],
    ticker: &mut Ticker,
) -> Result<Option<Candidate>, Exhausted> {
    let meter = ticker.meter();
    let Some(mut classes) = classes(expansion, is_losing, ticker)? else {
        return Ok(None);
    };
    let firsts = renumber(&mut classes);
    let order = firsts.len();
    let mut steps = vec![Step::default(); order];
    let mut products = Vec::new();
    meter.grow(&mut products, order * order)?;
    products.extend(0..order as Id);
    // An element's row of products is that of the rest of its first sum, times one heap.
    let mut times_heap = Vec::new();
    for (id, &first) in firsts.iter().enumerate().skip(1) {
        charge(ticker, 2 * order)?;
        let Step { heap, rest } = expansion.steps[first];
        let rest = classes[rest as usize];
        if rest == 0 {
            let times = expansion.times(heap);
            times_heap = padded(firsts.iter().map(|&other| classes[times(other)]));
        }
        products.extend_from_within(usize::from(rest) * order..(usize::from(rest) + 1) * order);
        for product in &mut products[id * order..] {
            *product = look_up(&times_heap, *product);
        }
        let rest = rest.into();
        steps[id] = Step { heap, rest };
    }

    let is_losing = padded(firsts.iter().map(|&first| is_losing[first]));
    let mut losing_with = BitMatrix::new(order, meter)?;
    for (x, row) in products.chunks(order).enumerate() {
        charge(ticker, order)?;
        for (word, products) in losing_with.row_mut(x).iter_mut().zip(row.chunks(64)) {
            let losing = products.iter().map(|&xy| look_up(&is_losing, xy));
            *word = losing.rfold(0, |word, losing| word << 1 | u64::from(losing));
        }
    }
    meter.reserve(expansion.heap_elements().len() * size_of::<Id>())?;
    let elements = memory::collect(expansion.heap_elements().map(|index| classes[index]))?;
    Ok(Some(Candidate {
        steps,
        products,
        losing_with,
        elements,
        period: None,
    }))
}

/// An entry for each element, in a table whose length is a power of two.
fn padded<T: Clone + Default>(entries: impl Iterator<Item = T>) -> Vec<T> {
    let mut table: Vec<_> = entries.collect();
    table.resize(table.len().next_power_of_two(), T::default());
    table
}

/// The mask takes the place of a bounds check, so that loops of look-ups are unrolled.
#[inline(always)]
fn look_up<T: Copy>(padded: &[T], element: Id) -> T {
    padded[usize::from(element) & (padded.len() - 1)]
}

/// The class of each element, or `None` if there are too many to number.
fn classes(
    expansion: &Expansion,
    is_losing: &[bool],
    ticker: &mut Ticker,
) -> Result<Option<Vec<Id>>, Exhausted> {
    const UNSEEN: Id = Id::MAX;
    let (len, meter) = (is_losing.len(), ticker.meter());
    let (mut classes, mut refined) = (filled(0, len, meter)?, filled(0, len, meter)?);
    let mut products = filled(0_u32, len, meter)?;
    for (class, &losing) in classes.iter_mut().zip(is_losing) {
        *class = losing.into();
    }
    let mut count = 2;
    for heap in generators(&expansion.steps) {
        let times = expansion.times(heap);
        for (index, product) in products.iter_mut().enumerate() {
            *product = times(index) as u32;
        }
        loop {
            charge(ticker, 4 * len)?;
            // The members that go where a class's first member goes keep its number.
            let mut first_targets = vec![UNSEEN; count];
            let mut split_off = FxHashMap::default();
            for ((new, &class), &product) in refined.iter_mut().zip(&classes).zip(&products) {
                let target = classes[product as usize];
                let first_target = &mut first_targets[usize::from(class)];
                if *first_target == UNSEEN {
                    *first_target = target;
                }
                *new = class;
                if *first_target != target {
                    let next = count + split_off.len();
                    if next >= usize::from(UNSEEN) {
                        return Ok(None);
                    }
                    *new = *split_off.entry((class, target)).or_insert(next as Id);
                }
            }
            if split_off.is_empty() {
                break;
            }
            count += split_off.len();
            mem::swap(&mut classes, &mut refined);
        }
    }
    Ok(Some(classes))
}

/// Numbers the classes in the order of their first members, and returns those members.
fn renumber(classes: &mut [Id]) -> Vec<usize> {
    let count = usize::from(classes.iter().copied().max().unwrap_or(0)) + 1;
    let (mut numbers, mut firsts) = (vec![None; count], Vec::new());
    for (index, class) in classes.iter_mut().enumerate() {
        *class = *numbers[usize::from(*class)].get_or_insert_with(|| {
            firsts.push(index);
            (firsts.len() - 1) as Id
        });
    }
    firsts
}
