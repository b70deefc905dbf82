//! How a solver keeps to a [`Budget`].

use std::ops::RangeInclusive;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
use std::time::Instant;

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
use web_time::Instant;

use crate::{Budget, CancelFlag, Exhausted, Progress};

/// A running [`Budget`], for those who write solvers. Clones share the counts, and so may threads.
#[derive(Clone, Debug)]
pub struct Meter(Arc<Account>);

/// What one budget has been charged. A stage also charges the budgets that it is part of.
#[derive(Debug)]
struct Account {
    budget: Budget,
    started: Option<Instant>,
    nodes: AtomicU64,
    memory: AtomicUsize,
    /// The steps and bounds. Its nodes and memory are not kept up to date.
    reported: Mutex<Progress>,
}

impl Budget {
    /// Starts the clock and the counts. A solver calls this once for each call made to it.
    pub fn start(&self) -> Meter {
        Meter(Arc::new(Account {
            budget: self.clone(),
            started: self.time.map(|_| Instant::now()),
            nodes: AtomicU64::new(0),
            memory: AtomicUsize::new(0),
            reported: Mutex::default(),
        }))
    }
}

impl Meter {
    /// The limits that this meter keeps to.
    pub fn budget(&self) -> &Budget {
        &self.0.budget
    }

    /// The nodes counted so far.
    pub fn nodes(&self) -> u64 {
        self.0.nodes.load(Relaxed)
    }

    /// The bytes now charged.
    pub fn memory(&self) -> usize {
        self.0.memory.load(Relaxed)
    }

    /// Counts a batch of nodes, then does what [`check`](Self::check) does.
    ///
    /// # Errors
    /// If the search has to stop. Every later call then fails too.
    pub fn spend(&self, nodes: u64) -> Result<(), Exhausted> {
        self.count(nodes);
        self.check()
    }

    /// Reports progress, and checks the flag, the nodes and the clock.
    ///
    /// # Errors
    /// If the search has to stop. Every later call then fails too.
    pub fn check(&self) -> Result<(), Exhausted> {
        self.parent().map_or(Ok(()), Self::check)?;
        let budget = self.budget();
        if let Some(report) = &budget.progress {
            report(self.progress());
        }
        if budget.cancel.as_ref().is_some_and(CancelFlag::is_cancelled) {
            return Err(Exhausted::Cancelled);
        }
        match (budget.nodes, self.0.started.zip(budget.time)) {
            (Some(limit), _) if self.nodes() > limit => Err(Exhausted::Nodes(limit)),
            (_, Some((started, limit))) if started.elapsed() >= limit => {
                Err(Exhausted::Time(limit))
            }
            _ => Ok(()),
        }
    }

    /// Charges memory. Call it before allocating.
    ///
    /// # Errors
    /// If the bytes do not fit. Nothing is charged then.
    pub fn reserve(&self, bytes: usize) -> Result<(), Exhausted> {
        (self.parent()).map_or(Ok(()), |parent| parent.reserve(bytes))?;
        let (memory, limit) = (&self.0.memory, self.budget().memory);
        let charge = |held: usize| held.checked_add(bytes).filter(|&total| total <= limit);
        if memory.fetch_update(Relaxed, Relaxed, charge).is_err() {
            self.0.release_from_parent(bytes);
            return Err(Exhausted::Memory(limit));
        }
        Ok(())
    }

    /// Gives back memory that [`reserve`](Self::reserve) charged.
    pub fn release(&self, bytes: usize) {
        let held = (self.0.memory).update(Relaxed, Relaxed, |held| held.saturating_sub(bytes));
        self.0.release_from_parent(bytes.min(held));
    }

    /// Makes room in `list` for `additional` more items, and charges what that allocates.
    ///
    /// # Errors
    /// If the budget or the system has no room. Nothing is charged then.
    #[inline]
    pub fn grow<T>(&self, list: &mut Vec<T>, additional: usize) -> Result<(), Exhausted> {
        if list.capacity() - list.len() >= additional {
            return Ok(());
        }
        self.reallocate(list, additional)
    }

    #[cold]
    fn reallocate<T>(&self, list: &mut Vec<T>, additional: usize) -> Result<(), Exhausted> {
        // Growing by an eighth, not by doubling, leaves little of a budget unused.
        let held = list.capacity();
        let capacity = list.len().saturating_add(additional).max(held + held / 8);
        let bytes = (capacity - held).saturating_mul(size_of::<T>());
        self.reserve(bytes)?;
        list.try_reserve_exact(capacity - list.len()).map_err(|_| {
            self.release(bytes);
            Exhausted::SystemMemory
        })
    }

    /// Tells the progress callback that `done` of the job's `total` steps are done.
    ///
    /// Like [`report_bounds`](Self::report_bounds), it is passed on by the next check, and what a
    /// [stage](Self::stage) reports stays with the stage.
    pub fn report_steps(&self, done: u64, total: u64) {
        self.reported().steps = Some((done, total));
    }

    /// Tells the progress callback that the answer is known to lie within `bounds`.
    pub fn report_bounds(&self, bounds: RangeInclusive<i64>) {
        self.reported().bounds = Some(bounds.into_inner());
    }

    /// What has been charged and reported so far.
    pub fn progress(&self) -> Progress {
        Progress {
            nodes: self.nodes(),
            memory: self.memory(),
            ..*self.reported()
        }
    }

    /// A budget for one stage of a job, which ends once `percent` of this meter's nodes or time
    /// are gone.
    ///
    /// What the stage spends also counts here, and its memory is given back when it and its own
    /// stages have ended. Once this meter has run out, that is the cause that the stage gives.
    ///
    /// ```
    /// use perfectplay_core::{Budget, Exhausted};
    ///
    /// let whole = Budget::new().with_nodes(100).start();
    /// let stage = whole.stage(30).start();
    /// assert_eq!(stage.spend(40), Err(Exhausted::Nodes(30)));
    /// assert_eq!(whole.stage(100).nodes(), Some(60));
    /// assert_eq!(whole.whole_limit(Exhausted::Nodes(30)), Exhausted::Nodes(100));
    /// ```
    pub fn stage(&self, percent: u8) -> Budget {
        let (budget, spent) = (self.budget(), self.nodes());
        let share = |nodes| u64::try_from(u128::from(nodes) * u128::from(percent) / 100);
        let time = self.0.started.zip(budget.time).map(|(started, time)| {
            let end = (time / 100).saturating_mul(percent.into());
            end.saturating_sub(started.elapsed())
        });
        Budget {
            nodes: (budget.nodes).map(|nodes| share(nodes).unwrap_or(nodes).saturating_sub(spent)),
            time,
            memory: budget.memory - self.memory(),
            cancel: budget.cancel.clone(),
            progress: None,
            parent: Some(self.clone()),
        }
    }

    /// What ended a [stage](Self::stage), with this meter's limit in place of the stage's share.
    pub fn whole_limit(&self, cause: Exhausted) -> Exhausted {
        match cause {
            Exhausted::Nodes(_) => self.budget().nodes.map_or(cause, Exhausted::Nodes),
            Exhausted::Time(_) => self.budget().time.map_or(cause, Exhausted::Time),
            _ => cause,
        }
    }

    /// Counts nodes without checking them.
    pub(crate) fn count(&self, nodes: u64) {
        (self.0.nodes).update(Relaxed, Relaxed, |spent| spent.saturating_add(nodes));
        self.parent().inspect(|parent| parent.count(nodes));
    }

    fn parent(&self) -> Option<&Self> {
        self.budget().parent.as_ref()
    }

    fn reported(&self) -> MutexGuard<'_, Progress> {
        (self.0.reported.lock()).unwrap_or_else(PoisonError::into_inner)
    }
}

impl Account {
    fn release_from_parent(&self, bytes: usize) {
        (self.budget.parent.as_ref()).inspect(|parent| parent.release(bytes));
    }
}

impl Drop for Account {
    fn drop(&mut self) {
        self.release_from_parent(self.memory.load(Relaxed));
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn refused_memory_is_not_charged() {
        let meter = Budget::new().with_memory(100).start();
        assert_eq!(meter.reserve(60), Ok(()));
        assert_eq!(meter.reserve(41), Err(Exhausted::Memory(100)));
        assert_eq!(meter.reserve(usize::MAX), Err(Exhausted::Memory(100)));
        meter.release(10);
        assert_eq!(meter.reserve(50), Ok(()));
    }

    #[test]
    fn a_list_is_charged_its_capacity_and_survives_a_refusal() {
        let meter = Budget::new().with_memory(usize::MAX).start();
        let mut list = Vec::new();
        for item in 0..1000_u32 {
            meter.grow(&mut list, 1).unwrap();
            list.push(item);
        }
        let refusal = meter.grow(&mut list, usize::MAX / 8 + 1);
        assert_eq!(refusal, Err(Exhausted::SystemMemory));
        assert_eq!(meter.memory(), 4 * list.capacity());
    }

    #[test]
    fn the_clock_and_the_flag_stop_a_search() {
        let no_time = Budget::new().with_time(Duration::ZERO).start();
        assert_eq!(no_time.check(), Err(Exhausted::Time(Duration::ZERO)));

        let flag = CancelFlag::new();
        let meter = Budget::new()
            .with_time(Duration::MAX)
            .with_cancel(&flag)
            .start();
        assert_eq!(meter.spend(1), Ok(()));
        flag.cancel();
        assert_eq!(meter.spend(1), Err(Exhausted::Cancelled));
    }

    #[test]
    fn progress_reports_the_running_total_of_all_stages() {
        let seen = Arc::new(AtomicU64::new(0));
        let sink = Arc::clone(&seen);
        let meter = Budget::new()
            .with_progress(move |at| sink.store(at.nodes(), Relaxed))
            .start();
        meter.spend(3).unwrap();
        meter.stage(50).start().spend(4).unwrap();
        assert_eq!(seen.load(Relaxed), 7);
    }

    #[test]
    fn progress_has_the_steps_and_bounds_of_the_whole_job_only() {
        let whole = Budget::new().start();
        whole.report_steps(2, 7);
        whole.report_bounds(-1..=3);
        whole.stage(100).start().report_bounds(5..=5);
        assert_eq!(whole.progress().steps(), Some((2, 7)));
        assert_eq!(whole.progress().bounds(), Some(-1..=3));
    }

    #[test]
    fn a_stage_shares_the_limits_and_gives_its_memory_back() {
        let whole = Budget::new().with_nodes(10).with_memory(100).start();
        whole.reserve(30).unwrap();
        let stage = whole.stage(100).start();
        assert_eq!(stage.reserve(70), Ok(()));
        assert_eq!(stage.reserve(1), Err(Exhausted::Memory(100)));
        assert_eq!(stage.spend(11), Err(Exhausted::Nodes(10)));
        drop(stage);
        assert_eq!(whole.memory(), 30);
    }
}
