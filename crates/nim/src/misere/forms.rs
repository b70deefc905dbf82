//! Sums reduced to what matters in misère play.
//!
//! Heaps with the same options are the same *form*, whatever their rules and sizes. A heap with no
//! move is dropped, and two heaps that each allow just one last move cancel.

use std::hash::BuildHasher;

use perfectplay_core::{Impartial, Meter, Rules};
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use crate::error::Error;
use crate::limits::MAX_MISERE_HEAP;
use crate::moves::Remains;
use crate::rule::Rule;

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
            // A star that has cancelled comes back once its twin is gone.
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
    options: Box<[Sum]>,
    /// The normal-play values of the options, and of the form itself.
    option_nimbers: Vec<u32>,
    nimber: u32,
}

/// The forms of all heaps up to some size under each rule.
#[derive(Default)]
pub(super) struct Forms {
    entries: Vec<Entry>,
    by_heap: FxHashMap<Rule, Vec<Form>>,
    /// By the hash of their options. With the options as keys, growing would read them all again.
    by_hash: FxHashMap<u64, SmallVec<[Form; 2]>>,
    bytes: usize,
}

impl Forms {
    /// Each option that it lists is a node, of which it may spend `effort`.
    pub(super) fn new(
        rules: &[Rule],
        heaps: &[u64],
        effort: u64,
        meter: &Meter,
    ) -> Result<Self, Error> {
        let mut forms = Self::default();
        match forms.fill(rules, heaps, effort, meter) {
            Ok(()) => Ok(forms),
            Err(error) => {
                meter.discard(forms);
                Err(error)
            }
        }
    }

    fn fill(
        &mut self,
        rules: &[Rule],
        heaps: &[u64],
        effort: u64,
        meter: &Meter,
    ) -> Result<(), Error> {
        let live = || {
            rules
                .iter()
                .zip(heaps)
                .filter(|&(rule, &heap)| rule.has_move(heap))
        };
        if let Some((_, &heap)) = live().find(|&(_, &heap)| heap > MAX_MISERE_HEAP) {
            return Err(Error::MisereHeapTooLarge(heap));
        }
        let before = meter.progress();
        self.intern(Vec::new());
        self.intern(vec![Sum::default()]);
        for (rule, &largest) in live() {
            let mut by_heap = self.by_heap.remove(rule).unwrap_or_default();
            for heap in by_heap.len() as u64..=largest {
                let options = options(rule, heap, &by_heap, meter)?;
                if meter.progress().nodes() > effort {
                    return Err(Error::MisereSearchTooLong);
                }
                by_heap.push(self.intern(options));
            }
            self.by_heap.insert(rule.clone(), by_heap);
        }
        self.bytes = meter.progress().memory() - before.memory();
        Ok(())
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    pub(super) fn covers(&self, rules: &[Rule], heaps: &[u64]) -> bool {
        let mut heaps = rules.iter().zip(heaps);
        heaps.all(|(rule, &heap)| self.form(rule, heap).is_some() || !rule.has_move(heap))
    }

    /// The sum of heaps that are covered.
    pub(super) fn sum(&self, rules: &[Rule], heaps: &[u64]) -> Sum {
        let heaps = rules.iter().zip(heaps);
        heaps
            .filter_map(|(rule, &heap)| self.form(rule, heap))
            .collect()
    }

    /// A sum after a move on one of its heaps.
    pub(super) fn after(&self, sum: &Sum, rule: &Rule, heap: u64, remains: &Remains) -> Sum {
        let by_heap = &self.by_heap[rule];
        sum.replacing(by_heap[heap as usize], &parts(remains, by_heap))
    }

    fn form(&self, rule: &Rule, heap: u64) -> Option<Form> {
        self.by_heap
            .get(rule)?
            .get(usize::try_from(heap).ok()?)
            .copied()
    }

    /// The form with these options, which is added if it is new.
    fn intern(&mut self, options: Vec<Sum>) -> Form {
        let alike = self
            .by_hash
            .entry(FxBuildHasher.hash_one(&options))
            .or_default();
        let is_same = |&&form: &&Form| *self.entries[form as usize].options == *options;
        if let Some(&known) = alike.iter().find(is_same) {
            return known;
        }
        let form = self.entries.len() as Form;
        alike.push(form);
        let option_nimbers: Vec<_> = options.iter().map(|sum| self.nimber(sum)).collect();
        let mut sorted = option_nimbers.clone();
        sorted.sort_unstable();
        let nimber = sorted
            .iter()
            .fold(0, |mex, &value| mex + u32::from(value == mex));
        self.entries.push(Entry {
            options: options.into(),
            option_nimbers,
            nimber,
        });
        form
    }

    fn entry(&self, form: Form) -> &Entry {
        &self.entries[form as usize]
    }

    fn nimber(&self, sum: &Sum) -> u32 {
        sum.0
            .iter()
            .fold(0, |total, &form| total ^ self.entry(form).nimber)
    }
}

fn parts(remains: &Remains, by_heap: &[Form]) -> Sum {
    let heaps = remains.heaps().iter();
    heaps.map(|&part| by_heap[part as usize]).collect()
}

/// The distinct options of a heap, ascending, from the forms of the smaller heaps.
fn options(rule: &Rule, heap: u64, by_heap: &[Form], meter: &Meter) -> Result<Vec<Sum>, Error> {
    meter.reserve(4 * size_of::<Entry>())?;
    let (mut options, mut ticker) = (Vec::new(), meter.ticker());
    for remains in rule.checked_options(heap) {
        ticker.tick()?;
        meter.reserve(size_of::<Sum>() + size_of::<u32>())?;
        options.push(parts(&remains?, by_heap));
    }
    options.sort_unstable();
    options.dedup();
    Ok(options)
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
                let options = (0..).zip(&entry.option_nimbers);
                options
                    .filter(move |&(_, &nimber)| (nimber == total ^ entry.nimber) == balancing)
                    .map(move |(option, _)| (form, option))
            })
        })
    }

    fn apply(&self, sum: &Sum, &(form, option): &Self::Move) -> Sum {
        sum.replacing(form, &self.entry(form).options[option as usize])
    }
}

impl Impartial for Forms {}
