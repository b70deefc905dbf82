//! Counting nodes in a hot loop.

use crate::{Exhausted, Meter};

/// Counts one thread's nodes and passes them to its [`Meter`] in batches, and when dropped.
#[derive(Debug)]
pub struct Ticker<'a> {
    meter: &'a Meter,
    full_batch: u64,
    /// The size of the current batch, and what is left of it.
    batch: u64,
    left: u64,
}

impl Meter {
    /// A counter for one thread's hot loop. Its first tick checks the budget.
    #[inline]
    pub fn ticker(&self) -> Ticker<'_> {
        Ticker {
            meter: self,
            full_batch: 1024,
            batch: 1,
            left: 1,
        }
    }
}

impl<'a> Ticker<'a> {
    /// Checks the budget after this many nodes, not after 1,024. Aim at about a millisecond.
    #[must_use]
    pub fn with_batch(mut self, nodes: u64) -> Self {
        self.full_batch = nodes.max(1);
        self
    }

    /// The meter that this counts for.
    pub fn meter(&self) -> &'a Meter {
        self.meter
    }

    /// Counts one node.
    ///
    /// # Errors
    /// If the search has to stop. Every later call then fails too.
    #[inline]
    pub fn tick(&mut self) -> Result<(), Exhausted> {
        self.add(1)
    }

    /// Counts several nodes.
    ///
    /// # Errors
    /// If the search has to stop. Every later call then fails too.
    #[inline]
    pub fn add(&mut self, nodes: u64) -> Result<(), Exhausted> {
        if nodes < self.left {
            self.left -= nodes;
            Ok(())
        } else {
            self.end_batch(nodes)
        }
    }

    /// Passes on the nodes so far, and checks the budget now.
    ///
    /// # Errors
    /// If the search has to stop.
    pub fn check(&mut self) -> Result<(), Exhausted> {
        self.end_batch(0)
    }

    #[cold]
    fn end_batch(&mut self, nodes: u64) -> Result<(), Exhausted> {
        let verdict = (self.meter).spend((self.batch - self.left).saturating_add(nodes));
        // The last batch is cut short, so that one thread meets a node limit exactly.
        let limit = self.meter.budget().nodes.unwrap_or(u64::MAX);
        let allowed = limit.saturating_sub(self.meter.nodes());
        self.batch = verdict.map_or(0, |()| allowed.saturating_add(1).min(self.full_batch));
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
    use crate::{Budget, Exhausted};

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
        let mut ticker = meter.ticker().with_batch(100);
        (0..1500)
            .try_for_each(|nodes| ticker.add(nodes % 3))
            .unwrap();
        ticker.add(1000).and_then(|()| ticker.tick()).unwrap();
        drop(ticker);
        assert_eq!(meter.nodes(), 2501);
    }
}
