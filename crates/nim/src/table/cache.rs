//! The values of each rule that a solver has met.

use perfectplay_core::{Budget, Meter};
use rustc_hash::FxHashMap;

use super::{Content, Period, ValueTable};
use crate::Error;
use crate::closed::{TakeRange, lasker};
use crate::rule::{Kind, Rule};

/// Where the values of one rule's heaps come from.
#[derive(Clone, Copy)]
pub(crate) enum Values<'a> {
    Range(TakeRange),
    Lasker,
    Table(&'a ValueTable),
}

impl Values<'_> {
    /// The closed form of a rule that needs no table.
    fn formula(rule: &Rule) -> Option<Self> {
        match rule.kind() {
            Kind::Lasker => Some(Self::Lasker),
            _ => rule.take_range().map(Self::Range),
        }
    }

    /// The value of a heap below `u64::MAX`.
    #[inline]
    pub(crate) fn get(self, heap: u64) -> u64 {
        self.get_wide(heap) as u64
    }

    /// The value of any heap. Only the largest in Lasker's Nim needs more than 64 bits.
    #[inline]
    pub(crate) fn get_wide(self, heap: u64) -> u128 {
        match self {
            Self::Range(range) => range.nimber(heap).into(),
            Self::Lasker => lasker::nimber(heap.into()),
            Self::Table(table) => table.get(heap).into(),
        }
    }

    /// The period, if it is known already.
    pub(crate) fn period(self) -> Option<Period> {
        match self {
            Self::Range(range) => range.period().map(|length| Period::new(0, length)),
            Self::Lasker => None,
            Self::Table(table) => table.period,
        }
    }
}

#[derive(Default)]
pub(crate) struct ValueTables(FxHashMap<(Rule, Content), ValueTable>);

impl ValueTables {
    /// Starts the budget of a question about `rules`, with the tables charged to it.
    ///
    /// Once they take half of it, those of other rules are dropped, so as not to starve the
    /// question. If the rest do not fit, so are they.
    pub(crate) fn start(&mut self, rules: &[Rule], budget: &Budget) -> Meter {
        let meter = budget.start();
        if self.bytes() > budget.memory() / 2 {
            self.0.retain(|(rule, _), _| rules.contains(rule));
        }
        if meter.reserve(self.bytes()).is_err() {
            self.0.clear();
        }
        meter
    }

    fn bytes(&self) -> usize {
        self.0.values().map(|table| table.bytes).sum()
    }

    /// What is known of a rule's values, if it has a formula or a table.
    pub(crate) fn get(&self, rule: &Rule, content: Content) -> Option<Values<'_>> {
        match Values::formula(rule) {
            None => self.0.get(&(rule.clone(), content)).map(Values::Table),
            formula => formula,
        }
    }

    /// The Grundy values that a rule's table holds.
    pub(crate) fn len(&self, rule: &Rule) -> u64 {
        let table = self.0.get(&(rule.clone(), Content::Nimbers));
        table.map_or(0, |table| table.values.len() as u64)
    }

    /// Makes the values of heaps up to this one available.
    pub(crate) fn cover(
        &mut self,
        rule: &Rule,
        content: Content,
        heap: u64,
        meter: &Meter,
    ) -> Result<Values<'_>, Error> {
        if let Some(formula) = Values::formula(rule) {
            return Ok(formula);
        }
        let table = self.table(rule, content);
        table.cover(heap, meter)?;
        Ok(Values::Table(table))
    }

    /// The Grundy value of a heap, if it takes no work.
    #[inline]
    pub(crate) fn known_nimber(&self, rule: &Rule, heap: u64) -> Option<u128> {
        if let Some(formula) = Values::formula(rule) {
            return Some(formula.get_wide(heap));
        }
        let table = self.0.get(&(rule.clone(), Content::Nimbers))?;
        table.covers(heap).then(|| table.get(heap).into())
    }

    pub(crate) fn prove_period(&mut self, rule: &Rule, meter: &Meter) -> Result<Period, Error> {
        if let Some(formula) = Values::formula(rule) {
            return formula.period().ok_or(Error::PeriodUnprovable);
        }
        self.table(rule, Content::Nimbers).prove_period(meter)
    }

    fn table(&mut self, rule: &Rule, content: Content) -> &mut ValueTable {
        let entry = self.0.entry((rule.clone(), content));
        entry.or_insert_with(|| ValueTable::new(rule, content))
    }
}
