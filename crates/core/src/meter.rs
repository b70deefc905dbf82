//! How a solver keeps to a [`Budget`].

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::thread;
use std::time::Instant;

use crate::{Budget, CancelFlag, Exhausted, Progress};

/// The bytes that can be freed in a few milliseconds.
const MOST_FREED_IN_PLACE: usize = 64 << 20;

/// A running [`Budget`], for those who write solvers. Threads share it by reference.
#[derive(Debug)]
pub struct Meter {
    budget: Budget,
    started: Option<Instant>,
    nodes: AtomicU64,
    memory: AtomicUsize,
}

impl Meter {
    pub(crate) fn new(budget: Budget) -> Self {
        Self {
            started: budget.time.map(|_| Instant::now()),
            budget,
            nodes: AtomicU64::new(0),
            memory: AtomicUsize::new(0),
        }
    }

    /// Counts a batch of nodes, reports progress and checks the nodes, the clock and the flag.
    ///
    /// # Errors
    /// If the search has to stop. Every later call then fails too.
    pub fn spend(&self, nodes: u64) -> Result<(), Exhausted> {
        let budget = &self.budget;
        let spent = self.count(nodes);
        if let Some(report) = &budget.progress {
            report(self.progress());
        }
        if self.is_cancelled() {
            return Err(Exhausted::Cancelled);
        }
        if let Some(limit) = budget.nodes.filter(|&limit| spent > limit) {
            return Err(Exhausted::Nodes(limit));
        }
        match self.started.zip(budget.time) {
            Some((started, limit)) if started.elapsed() >= limit => Err(Exhausted::Time(limit)),
            _ => Ok(()),
        }
    }

    /// Charges memory. Call it before allocating.
    ///
    /// # Errors
    /// If the bytes do not fit. Nothing is charged then.
    pub fn reserve(&self, bytes: usize) -> Result<(), Exhausted> {
        let limit = self.budget.memory;
        let charge = |held: usize| held.checked_add(bytes).filter(|&total| total <= limit);
        match self.memory.fetch_update(Relaxed, Relaxed, charge) {
            Ok(_) => Ok(()),
            Err(_) => Err(Exhausted::Memory(limit)),
        }
    }

    /// Gives back memory that [`reserve`](Self::reserve) charged.
    pub fn release(&self, bytes: usize) {
        self.memory
            .update(Relaxed, Relaxed, |held| held.saturating_sub(bytes));
    }

    /// Drops what a search held. Call it last, once the result is ready.
    ///
    /// Freeing hundreds of megabytes takes tens of milliseconds, so a large search that has been
    /// cancelled leaves that to a thread of its own, where the system has threads.
    pub fn discard(&self, held: impl Send + 'static) {
        if self.is_cancelled() && self.progress().memory > MOST_FREED_IN_PLACE {
            // If the thread is refused, its closure is dropped here.
            let _ = thread::Builder::new().spawn(move || drop(held));
        }
    }

    /// What has been charged so far.
    pub fn progress(&self) -> Progress {
        Progress {
            nodes: self.nodes.load(Relaxed),
            memory: self.memory.load(Relaxed),
        }
    }

    /// A counter for one thread's hot loop. Its first tick checks the budget.
    pub fn ticker(&self) -> Ticker<'_> {
        Ticker {
            meter: self,
            batch: 1,
            left: 1,
        }
    }

    fn is_cancelled(&self) -> bool {
        self.budget
            .cancel_flag()
            .is_some_and(CancelFlag::is_cancelled)
    }

    fn count(&self, nodes: u64) -> u64 {
        let add = |spent: u64| spent.saturating_add(nodes);
        add(self.nodes.update(Relaxed, Relaxed, add))
    }
}

/// Counts nodes one by one and passes them to its [`Meter`] in batches, and when dropped.
#[derive(Debug)]
pub struct Ticker<'a> {
    meter: &'a Meter,
    batch: u64,
    left: u64,
}

impl Ticker<'_> {
    const BATCH: u64 = 1024;

    /// Counts one node.
    ///
    /// # Errors
    /// If the search has to stop. Every later call then fails too.
    #[inline]
    pub fn tick(&mut self) -> Result<(), Exhausted> {
        self.left -= 1;
        if self.left == 0 {
            self.settle()
        } else {
            Ok(())
        }
    }

    #[cold]
    fn settle(&mut self) -> Result<(), Exhausted> {
        let verdict = self.meter.spend(self.batch);
        // The last batch is cut short, so that one thread meets a node limit exactly.
        let limit = self.meter.budget.nodes.unwrap_or(u64::MAX);
        let allowed = limit.saturating_sub(self.meter.progress().nodes);
        self.batch = verdict.map_or(1, |()| allowed.saturating_add(1).min(Self::BATCH));
        self.left = self.batch;
        verdict
    }
}

impl Drop for Ticker<'_> {
    fn drop(&mut self) {
        self.meter.count(self.batch - self.left);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{Arc, mpsc};
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_ticker_meets_a_node_limit_exactly() {
        for limit in [0, 1, 1024, 1025, 5000] {
            let meter = Budget::new().with_nodes(limit).start();
            let mut ticker = meter.ticker();
            let allowed = (0..10_000).take_while(|_| ticker.tick().is_ok()).count();
            assert_eq!(allowed as u64, limit);
            assert_eq!(ticker.tick(), Err(Exhausted::Nodes(limit)));
        }
    }

    #[test]
    fn a_dropped_ticker_leaves_its_whole_count() {
        let meter = Budget::new().start();
        let mut ticker = meter.ticker();
        (0..1500).try_for_each(|_| ticker.tick()).unwrap();
        drop(ticker);
        assert_eq!(meter.progress().nodes(), 1500);
    }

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
    fn the_clock_and_the_flag_stop_a_search() {
        let no_time = Budget::new().with_time(Duration::ZERO).start();
        assert_eq!(no_time.spend(0), Err(Exhausted::Time(Duration::ZERO)));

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
    fn only_a_large_cancelled_search_is_freed_on_another_thread() {
        struct Witness(mpsc::Sender<thread::ThreadId>);
        impl Drop for Witness {
            fn drop(&mut self) {
                self.0.send(thread::current().id()).unwrap();
            }
        }
        let is_freed_here = |flag: &CancelFlag, bytes| {
            let meter = Budget::new().with_cancel(flag).start();
            meter.reserve(bytes).unwrap();
            let (sender, receiver) = mpsc::channel();
            meter.discard(Witness(sender));
            receiver.recv() == Ok(thread::current().id())
        };
        let flag = CancelFlag::new();
        assert!(is_freed_here(&flag, Budget::DEFAULT_MEMORY));
        flag.cancel();
        assert!(is_freed_here(&flag, MOST_FREED_IN_PLACE));
        assert!(!is_freed_here(&flag, MOST_FREED_IN_PLACE + 1));
    }

    #[test]
    fn progress_reports_the_running_total() {
        let seen = Arc::new(AtomicU64::new(0));
        let sink = Arc::clone(&seen);
        let meter = Budget::new()
            .with_progress(move |at| sink.store(at.nodes(), Relaxed))
            .start();
        meter.spend(3).and_then(|()| meter.spend(4)).unwrap();
        assert_eq!(seen.load(Relaxed), 7);
    }
}
