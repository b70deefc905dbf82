//! Where the solvers refuse.

use perfectplay_core::{Budget, Exhausted, Meter};

use crate::Error;

/// The largest Grundy value that a table holds. Closed forms have no such limit.
pub const MAX_NIMBER: u64 = u16::MAX as u64;

/// The most takes, or ranges of takes, that a subtraction game is given.
pub const MAX_LISTED_TAKES: usize = 1 << 22;

/// The most digits after the point of an octal code.
pub const MAX_OCTAL_DIGITS: usize = 256;

/// The nodes that a rule's table spends in all before the search for its period is given up.
///
/// An octal game is given up sooner: at 2^25 values, or once it has cost a sixth of these nodes and
/// 1,000 more for each value. That is enough for the long periods of 0.16, 0.376 and 0.354. With
/// more than the default memory only the last rule holds, which is enough for 0.454.
///
/// A budget that limits time or nodes takes the place of all these.
pub const MAX_PERIOD_NODES: u64 = 6_000_000_000;

/// The largest heap in a misère position that has to be searched.
pub const MAX_MISERE_HEAP: u64 = u16::MAX as u64;

/// The nodes of the longest turn of a misère search, unless its budget limits time or nodes or the
/// position has at most 40 matches in all.
pub const MAX_MISERE_NODES: u64 = 2_000_000;

/// The nodes that a solver spends in all on a rule's misère quotient, unless the budget limits time
/// or nodes. It is about a second of work, and enough for heap 33 of 0.07.
pub const MAX_QUOTIENT_NODES: u64 = 5_000_000;

/// The largest heap that a quotient reaches without a period.
pub(crate) const MAX_QUOTIENT_HEAP: u64 = 1 << 26;

/// A misère position with no more matches than this is searched to the end.
pub(crate) const SURE_MISERE_MATCHES: u64 = 40;

/// One of the node limits here, or no limit if the caller's budget bounds the search in its place.
pub(crate) fn unless_bounded(limit: u64, meter: &Meter) -> u64 {
    match (meter.budget().nodes(), meter.budget().time()) {
        (None, None) => limit,
        _ => u64::MAX,
    }
}

/// Runs a stage of at most `nodes`. `None` means that those ran out, and not the caller's budget.
pub(crate) fn within<T>(
    nodes: u64,
    meter: &Meter,
    stage: impl FnOnce(&Budget) -> Result<T, Error>,
) -> Result<Option<T>, Error> {
    match stage(&meter.stage(100).with_nodes_at_most(nodes)) {
        Err(Error::Exhausted(Exhausted::Nodes(_))) => Ok(meter.check().map(|()| None)?),
        result => result.map(Some),
    }
}
