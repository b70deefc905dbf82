//! Several threads on one search.
//!
//! Every thread walks the same tree over the same table. Near the root each marks the move that it
//! is trying. Until a node's first move has failed, a newcomer joins the thread that is trying it,
//! since that move alone may settle the node; after that, marked moves are left for last.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use fearless_simd::Simd;

use super::bits::Word;
use super::bounds::Bounds;
use super::geometry::Shape;
use super::position::Node;
use super::search::{Address, Child, Interrupt, Search};
use super::table::{Table, hash, scale};

/// Deeper nodes and smaller trees are not worth the marks, which travel between the cores.
const SHARED_PLIES: i32 = 12;
const MIN_SHARED_EMPTY_CELLS: i32 = 20;
const NODES_BETWEEN_POLLS: u64 = 64;

/// What the threads of one search share besides the table. Marks are hints: one may be lost.
pub(super) struct Team {
    marks: Vec<AtomicU64>,
    min_empty_cells: i32,
    is_done: AtomicBool,
}

impl Team {
    pub fn new(threads: usize, empty_at_root: i32) -> Self {
        Self {
            marks: (0..threads * 1024).map(|_| AtomicU64::new(0)).collect(),
            min_empty_cells: MIN_SHARED_EMPTY_CELLS.max(empty_at_root - SHARED_PLIES),
            is_done: AtomicBool::new(false),
        }
    }

    pub fn member<G: Shape>(&self) -> Member<'_, G> {
        Member {
            team: self,
            path: Vec::new(),
        }
    }

    /// Calls the other threads back.
    pub fn finish(&self) {
        self.is_done.store(true, Relaxed);
    }

    pub fn is_done(&self) -> bool {
        self.is_done.load(Relaxed)
    }

    fn mark<W: Word>(&self, node: &Node<W>) -> Mark<'_> {
        let tag = hash(node.keys.shared().into());
        Mark {
            slot: &self.marks[scale(tag, self.marks.len())],
            tag,
        }
    }
}

struct Mark<'a> {
    slot: &'a AtomicU64,
    tag: u64,
}

impl Mark<'_> {
    fn is_set(&self) -> bool {
        self.slot.load(Relaxed) == self.tag
    }

    /// Runs `work` with the mark set, unless somebody else holds its slot.
    fn during<T>(&self, work: impl FnOnce() -> T) -> T {
        let is_ours = self
            .slot
            .compare_exchange(0, self.tag, Relaxed, Relaxed)
            .is_ok();
        let result = work();
        if is_ours {
            self.slot.store(0, Relaxed);
        }
        result
    }
}

/// One thread's place in a [`Team`].
pub(super) struct Member<'a, G: Shape> {
    team: &'a Team,
    /// The shared nodes that this thread is inside, with their targets.
    path: Vec<(Address<G>, i32)>,
}

impl<G: Shape> Member<'_, G> {
    /// Now and then, checks whether the work at hand is still wanted.
    #[inline(always)]
    pub fn poll(&self, nodes: u64, table: &G::Table) -> Result<(), Interrupt> {
        if nodes.is_multiple_of(NODES_BETWEEN_POLLS) && self.is_overtaken(table) {
            return Err(Interrupt::Overtaken);
        }
        Ok(())
    }

    #[cold]
    fn is_overtaken(&self, table: &G::Table) -> bool {
        let is_decided = |&(address, target)| table.get(address).decide(target).is_some();
        self.team.is_done() || self.path.iter().any(is_decided)
    }
}

impl<G: Shape, S: Simd> Search<'_, G, S> {
    #[inline(always)]
    pub(super) fn shares(&self, node: &Node<G::Word>) -> bool {
        self.team
            .as_ref()
            .is_some_and(|member| node.empty >= member.team.min_empty_cells)
    }

    /// Tries the children as [`search`](Self::search) does alone, but in step with the team.
    pub(super) fn try_together(
        &mut self,
        node: &Node<G::Word>,
        address: Address<G>,
        target: i32,
        children: &mut [Child<G>],
        stack: &mut [Child<G>],
    ) -> Result<i32, Interrupt> {
        let team = self.member().team;
        children.sort_unstable_by_key(|child| Reverse(child.rank));
        self.member().path.push((address, target));
        let result = loop {
            match self.take_turns(team, node, target, children, stack) {
                Err(Interrupt::Overtaken) => {}
                result => break result,
            }
            if let Some(bound) = self.table.get(address).decide(target) {
                break Ok(bound);
            }
            // The entry that interrupted us may have been evicted since; then carry on.
            let table = self.table;
            if self.member().is_overtaken(table) {
                break Err(Interrupt::Overtaken);
            }
        };
        self.member().path.pop();
        result
    }

    fn take_turns(
        &mut self,
        team: &Team,
        node: &Node<G::Word>,
        target: i32,
        children: &mut [Child<G>],
        stack: &mut [Child<G>],
    ) -> Result<i32, Interrupt> {
        let is_marked = |child: &Child<G>| team.mark(&child.node).is_set();
        let has_failed = |child: &Child<G>| -self.table.get(child.address).lower < target;
        let is_first_try = !children.iter().any(has_failed);
        let mut best = Bounds::UNKNOWN.lower;
        for tried in 0..children.len() {
            let joins = is_first_try && tried == 0;
            let pick = children[tried..]
                .iter()
                .position(|child| is_marked(child) == joins);
            children[tried..=tried + pick.unwrap_or(0)].rotate_right(1);

            let next = &children[tried].node;
            let found = -team
                .mark(next)
                .during(|| self.search(next, 1 - target, stack))?;
            if found >= target {
                if tried > 0 {
                    let failed = children[..tried].iter().map(|child| child.node.last);
                    self.ordering.learn(node, next.last, failed);
                }
                return Ok(found);
            }
            best = best.max(found);
        }
        Ok(best)
    }
}

impl<'a, G: Shape, S> Search<'a, G, S> {
    fn member(&mut self) -> &mut Member<'a, G> {
        self.team.as_mut().expect("only a team shares nodes")
    }
}
