//! Where the solvers refuse.

use perfectplay_core::Budget;

/// The largest heap that a table holds. A larger one needs a closed form or a proved period.
pub const MAX_TABLE_HEAP: u64 = 1 << 26;

/// The largest Grundy value that a table holds. Closed forms have no such limit.
pub const MAX_NIMBER: u64 = u16::MAX as u64;

/// The most digits after the point of an octal code.
pub const MAX_OCTAL_DIGITS: usize = 256;

/// The nodes that a rule's table spends in all before a hunt for its period is given up.
///
/// [`Solver::period`](crate::Solver::period) goes further if its budget limits time or nodes.
pub const MAX_PERIOD_NODES: u64 = 8_000_000_000;

/// The largest heap in a misère position that has to be searched.
pub const MAX_MISERE_HEAP: u64 = u16::MAX as u64;

/// The nodes of one misère search, unless its budget limits time or nodes.
pub const MAX_MISERE_NODES: u64 = 3_000_000;

/// The nodes to allow a search that may never end: `default`, unless the caller bounds it.
pub(crate) fn effort(budget: &Budget, default: u64) -> u64 {
    if budget.nodes().is_some() || budget.time().is_some() {
        u64::MAX
    } else {
        default
    }
}
