//! What a caller allows a search to use.

use std::error::Error;
use std::fmt::{self, Debug, Display};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::{Meter, Progress};

/// Limits on one call of a search. By default only memory is limited.
///
/// A budget can be used again: each call starts with all of it.
///
/// ```
/// use std::time::Duration;
/// use perfectplay_core::Budget;
///
/// let budget = Budget::new()
///     .with_time(Duration::from_millis(100))
///     .with_memory(64 << 20)
///     .with_progress(|at| eprintln!("{} nodes", at.nodes()));
/// assert_eq!((budget.nodes(), budget.memory()), (None, 64 << 20));
/// ```
#[derive(Clone)]
#[must_use]
pub struct Budget {
    pub(crate) nodes: Option<u64>,
    pub(crate) time: Option<Duration>,
    pub(crate) memory: usize,
    pub(crate) cancel: Option<CancelFlag>,
    pub(crate) progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    /// The running budget that this one is a part of.
    pub(crate) parent: Option<Meter>,
}

impl Budget {
    /// The bytes that a search may hold unless [`with_memory`](Self::with_memory) says otherwise.
    pub const DEFAULT_MEMORY: usize = 512 << 20;

    /// A budget of [`DEFAULT_MEMORY`](Self::DEFAULT_MEMORY) and no other limit.
    pub fn new() -> Self {
        Self {
            nodes: None,
            time: None,
            memory: Self::DEFAULT_MEMORY,
            cancel: None,
            progress: None,
            parent: None,
        }
    }

    /// Stops after about this many nodes. Each solver says what it counts as one.
    pub fn with_nodes(mut self, nodes: u64) -> Self {
        self.nodes = Some(nodes);
        self
    }

    /// Like [`with_nodes`](Self::with_nodes), but a lower limit stays.
    pub fn with_nodes_at_most(self, nodes: u64) -> Self {
        let nodes = self.nodes.map_or(nodes, |limit| limit.min(nodes));
        self.with_nodes(nodes)
    }

    /// Stops after this much time. Without it a search never reads the clock.
    pub fn with_time(mut self, time: Duration) -> Self {
        self.time = Some(time);
        self
    }

    /// Stops rather than hold more than this many bytes.
    pub fn with_memory(mut self, bytes: usize) -> Self {
        self.memory = bytes;
        self
    }

    /// Stops once `flag`, or a clone of it, is cancelled.
    pub fn with_cancel(mut self, flag: &CancelFlag) -> Self {
        self.cancel = Some(flag.clone());
        self
    }

    /// Calls `report` as the search goes. It is called often and from any of the search's threads.
    pub fn with_progress(mut self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.progress = Some(Arc::new(report));
        self
    }

    /// The node limit, if there is one.
    pub fn nodes(&self) -> Option<u64> {
        self.nodes
    }

    /// The time limit, if there is one.
    pub fn time(&self) -> Option<Duration> {
        self.time
    }

    /// The memory limit in bytes.
    pub fn memory(&self) -> usize {
        self.memory
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::new()
    }
}

impl Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("nodes", &self.nodes)
            .field("time", &self.time)
            .field("memory", &self.memory)
            .field("cancel", &self.cancel)
            .finish_non_exhaustive()
    }
}

/// Lets one thread stop another's search. Clones share the flag.
///
/// ```
/// use perfectplay_core::{Budget, CancelFlag, Exhausted};
///
/// let stop = CancelFlag::new();
/// let meter = Budget::new().with_cancel(&stop).start();
/// std::thread::spawn(move || stop.cancel()).join().unwrap();
/// assert_eq!(meter.check(), Err(Exhausted::Cancelled));
/// ```
#[derive(Clone, Debug, Default)]
pub struct CancelFlag(Arc<AtomicBool>);

impl CancelFlag {
    /// A flag that is not cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every search whose budget holds this flag, now and later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// The part of a [`Budget`] that ran out, with its limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Exhausted {
    /// The search needs more nodes than this.
    Nodes(u64),
    /// The search needs more time than this.
    Time(Duration),
    /// The search needs more bytes than this.
    Memory(usize),
    /// The [`CancelFlag`] was cancelled.
    Cancelled,
    /// The system refused memory that the budget allowed.
    SystemMemory,
}

impl Display for Exhausted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MIB: usize = 1 << 20;
        let limit = match *self {
            Self::Nodes(nodes) => format!("limit of {nodes} nodes"),
            Self::Time(time) => format!("time limit of {time:?}"),
            Self::Memory(bytes) if bytes % MIB == 0 => {
                format!("memory limit of {} MiB", bytes / MIB)
            }
            Self::Memory(bytes) => format!("memory limit of {bytes} bytes"),
            Self::Cancelled => return f.write_str("the search was cancelled"),
            Self::SystemMemory => {
                return f.write_str("the system has no more memory for the search");
            }
        };
        write!(f, "the search needs more than the {limit}")
    }
}

impl Error for Exhausted {}
