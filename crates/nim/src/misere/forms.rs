//! Sums reduced to what matters in misère play.
//!
//! Heaps with the same options are the same *form*, whatever their rules and sizes. A heap with no
//! move is dropped, and two heaps that each allow just one last move cancel.

use std::hash::BuildHasher;
use std::iter;
use std::ops::Range;

use perfectplay_core::{Budget, Exhausted, Impartial, Rules, Ticker};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::sum::Heap;
use crate::{Error, MAX_MISERE_HEAP, Position, Remains, Rule};

/// An index into [`Forms`]. A form's options have smaller indexes.
type Form = u32;
/// The form with no move.
const DEAD: Form = 0;
/// The form whose only move ends it.
const STAR: Form = 1;

/// Live forms, ascending, with at most one star.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Sum(SmallVec<[Form; 6]>);

impl Sum {
    fn add(&mut self, form: Form) {
        match form {
            DEAD => {}
            STAR if self.0.first() == Some(&STAR) => drop(self.0.remove(0)),
            _ => self
                .0
                .insert(self.0.partition_point(|&other| other <= form), form),
        }
    }

    /// The sum with `parts` in place of one of its forms.
    fn replacing(&self, form: Form, parts: &Self) -> Self {
        let mut sum = Self(SmallVec::from_slice(&self.0));
        match sum.0.binary_search(&form) {
            Ok(slot) => drop(sum.0.remove(slot)),
            // The form is one of two stars that cancelled, so the other now stands alone.
            Err(_) => sum.add(form),
        }
        parts.0.iter().for_each(|&part| sum.add(part));
        sum
    }
}

impl FromIterator<Form> for Sum {
    fn from_iter<I: IntoIterator<Item = Form>>(forms: I) -> Self {
        let mut forms: SmallVec<[Form; 6]> = forms.into_iter().collect();
        forms.sort_unstable();
        let mut sum = Self::default();
        forms.into_iter().for_each(|form| sum.add(form));
        sum
    }
}

struct Entry {
    /// Where the form's options stand in [`Forms::options`].
    options: Range<usize>,
    /// Its Grundy value in normal play.
    nimber: u32,
}

/// The forms of all heaps up to some size under each rule.
#[derive(Default)]
pub(super) struct Forms {
    entries: Vec<Entry>,
    /// The distinct options of one form after another, ascending, and their Grundy values.
    options: Vec<Sum>,
    option_nimbers: Vec<u32>,
    by_heap: FxHashMap<Rule, Vec<Form>>,
    /// What they have been charged.
    pub(super) bytes: usize,
}

/// The forms by the hash of their options.
type Index = FxHashMap<u64, SmallVec<[Form; 2]>>;

impl Forms {
    /// Each option that it lists is a node.
    pub(super) fn new(position: &Position, budget: &Budget) -> Result<Self, Error> {
        let mut sizes = position.live_heaps().map(|heap| heap.size);
        if let Some(size) = sizes.find(|&size| size > MAX_MISERE_HEAP) {
            return Err(Error::MisereHeapTooLarge(size));
        }
        let (mut forms, mut index, meter) = (Self::default(), Index::default(), budget.start());
        let mut ticker = meter.ticker();
        forms.intern(iter::empty(), &mut index, &mut ticker)?;
        forms.intern(iter::once(Ok(Sum::default())), &mut index, &mut ticker)?;
        for Heap { rule, size, .. } in position.live_heaps() {
            let mut by_heap = forms.by_heap.remove(rule).unwrap_or_default();
            for heap in by_heap.len() as u64..=size {
                meter.grow(&mut by_heap, 1)?;
                let options = rule.checked_options(heap);
                let options = options.map(|remains| Ok(parts(&remains?, &by_heap)));
                let form = forms.intern(options, &mut index, &mut ticker)?;
                by_heap.push(form);
            }
            forms.by_heap.insert(rule.clone(), by_heap);
        }
        forms.bytes = meter.memory();
        Ok(forms)
    }

    /// The sum of a position's heaps, unless one of them has no form here.
    pub(super) fn sum(&self, position: &Position) -> Option<Sum> {
        let form = |Heap { rule, size, .. }| {
            let size = usize::try_from(size).ok()?;
            self.by_heap.get(rule)?.get(size).copied()
        };
        position.live_heaps().map(form).collect()
    }

    /// A sum after a move on one of its heaps.
    pub(super) fn after(&self, sum: &Sum, heap: Heap, remains: &Remains) -> Sum {
        let by_heap = &self.by_heap[heap.rule];
        sum.replacing(by_heap[heap.size as usize], &parts(remains, by_heap))
    }

    /// The form with these options, which is added if it is new.
    fn intern(
        &mut self,
        listed: impl Iterator<Item = Result<Sum, Error>>,
        index: &mut Index,
        ticker: &mut Ticker,
    ) -> Result<Form, Error> {
        let meter = ticker.meter();
        let mut options = Vec::new();
        for option in listed {
            ticker.tick()?;
            meter.grow(&mut options, 1)?;
            options.push(option?);
        }
        meter.release(options.capacity() * size_of::<Sum>());
        options.sort_unstable();
        options.dedup();

        index.try_reserve(1).map_err(|_| Exhausted::SystemMemory)?;
        let alike = index.entry(FxBuildHasher.hash_one(&options)).or_default();
        let is_same = |&&form: &&Form| self.options[self.entry(form).options.clone()] == *options;
        if let Some(&known) = alike.iter().find(is_same) {
            return Ok(known);
        }
        meter.grow(&mut self.entries, 1)?;
        meter.grow(&mut self.options, options.len())?;
        meter.grow(&mut self.option_nimbers, options.len())?;
        let (form, first) = (self.entries.len() as Form, self.options.len());
        for option in options {
            self.option_nimbers.push(self.nimber(&option));
            self.options.push(option);
        }
        let reached: FxHashSet<_> = self.option_nimbers[first..].iter().collect();
        let nimber = (0..u32::MAX).take_while(|it| reached.contains(it)).count() as u32;
        let options = first..self.options.len();
        self.entries.push(Entry { options, nimber });
        alike.push(form);
        Ok(form)
    }

    fn entry(&self, form: Form) -> &Entry {
        &self.entries[form as usize]
    }

    fn nimber(&self, sum: &Sum) -> u32 {
        let nimbers = sum.0.iter().map(|&form| self.entry(form).nimber);
        nimbers.fold(0, |total, nimber| total ^ nimber)
    }
}

fn parts(remains: &Remains, by_heap: &[Form]) -> Sum {
    let heaps = remains.heaps().iter();
    heaps.map(|&part| by_heap[part as usize]).collect()
}

impl Rules for Forms {
    type State = Sum;
    /// A form, and the index of one of its options.
    type Move = (Form, u32);

    /// The moves that win in normal play come first, as they mostly win in misère play too.
    fn moves(&self, sum: &Sum) -> impl Iterator<Item = Self::Move> {
        let total = self.nimber(sum);
        [true, false].into_iter().flat_map(move |balancing| {
            sum.0.chunk_by(Form::eq).rev().flat_map(move |alike| {
                let (form, entry) = (alike[0], self.entry(alike[0]));
                let options = (0..).zip(&self.option_nimbers[entry.options.clone()]);
                options
                    .filter(move |&(_, &nimber)| (nimber == total ^ entry.nimber) == balancing)
                    .map(move |(option, _)| (form, option))
            })
        })
    }

    fn apply(&self, sum: &Sum, &(form, option): &Self::Move) -> Sum {
        let options = &self.options[self.entry(form).options.clone()];
        sum.replacing(form, &options[option as usize])
    }
}

impl Impartial for Forms {}
