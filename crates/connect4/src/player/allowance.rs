//! One budget, shared out among the stages of a move.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use perfectplay_core::{Budget, Exhausted, Meter};

use crate::{Error, Solver};

pub(super) struct Allowance<'a> {
    budget: &'a Budget,
    started: Option<Instant>,
    nodes_spent: u64,
    /// Passes the stages' progress on to the caller as one count.
    whole: Arc<Meter>,
    /// What ended the latest stage that did not finish, with the limit of the whole budget.
    pub(super) exhausted: Option<Exhausted>,
}

impl<'a> Allowance<'a> {
    pub(super) fn start(budget: &'a Budget) -> Self {
        Self {
            budget,
            started: budget.time().map(|_| Instant::now()),
            nodes_spent: 0,
            whole: Arc::new(budget.start()),
            exhausted: None,
        }
    }

    /// The budget for a stage that must end once `percent` of the whole is gone.
    pub(super) fn until(&self, percent: u8) -> Budget {
        let (whole, reported) = (Arc::clone(&self.whole), AtomicU64::new(0));
        let mut stage = self.budget.clone().with_progress(move |at| {
            let before = reported.fetch_max(at.nodes(), Relaxed);
            // The stage's own limits are the tighter ones.
            let _ = whole.spend(at.nodes().saturating_sub(before));
        });
        if let Some((time, started)) = self.budget.time().zip(self.started) {
            let end = time / 100 * u32::from(percent);
            stage = stage.with_time(end.saturating_sub(started.elapsed()));
        }
        if let Some(nodes) = self.budget.nodes() {
            let end = (u128::from(nodes) * u128::from(percent) / 100) as u64;
            stage = stage.with_nodes(end.saturating_sub(self.nodes_spent));
        }
        stage
    }

    /// Runs a stage on the solver. `None` means that it did not finish.
    pub(super) fn ask<T>(
        &mut self,
        solver: &mut Solver,
        percent: u8,
        question: impl FnOnce(&mut Solver, &Budget) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        let answer = question(solver, &self.until(percent));
        self.spend(solver.nodes());
        match answer {
            Err(Error::Unfinished { cause, .. }) => {
                self.stop(Some(cause));
                Ok(None)
            }
            answer => answer.map(Some),
        }
    }

    pub(super) fn stop(&mut self, cause: Option<Exhausted>) {
        self.exhausted = match cause {
            Some(Exhausted::Nodes(_)) => self.budget.nodes().map(Exhausted::Nodes),
            Some(Exhausted::Time(_)) => self.budget.time().map(Exhausted::Time),
            other => other,
        };
    }

    pub(super) fn spend(&mut self, nodes: u64) {
        self.nodes_spent = self.nodes_spent.saturating_add(nodes);
    }
}
