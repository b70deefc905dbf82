//! The null-window search: does the mover's score reach a target?

mod second_look;
mod together;

use std::cmp::Reverse;
use std::hint::select_unpredictable;
use std::ops::ControlFlow::{self, Break, Continue};

use fearless_simd::Simd;
use perfectplay_core::{Exhausted, Ticker};

use super::bits::{Bits, Lanes, Word};
use super::bounds::Bounds;
use super::copies::BoardKind;
use super::follow_up::{self, FollowUp};
use super::ordering::{self, Child, FAILED, Ordering};
use super::position::Node;
use super::table::{LocalTable, Record, SharedTable};
use super::tactics::Tactics;
use super::team::Team;
use crate::book::Books;

/// A step of the search that does not recurse. Unoptimised code keeps room for all that it inlines,
/// hundreds of kilobytes, so there the step gets a frame of its own.
macro_rules! leaf {
    ($search:ident.$step:ident($($argument:expr),*)) => {
        if cfg!(unoptimised) {
            $search.simd.vectorize(
                #[inline(always)]
                || $search.$step($($argument),*),
            )
        } else {
            $search.$step($($argument),*)
        }
    };
}

/// Why a search returned without an answer.
#[derive(Clone, Copy, Debug)]
pub(super) enum Interrupt {
    /// The budget has run out. Its meter can say how.
    Exhausted,
    /// Another thread has answered this question, or one that led to it.
    Overtaken,
}

impl From<Exhausted> for Interrupt {
    #[inline(always)]
    fn from(_: Exhausted) -> Self {
        Self::Exhausted
    }
}

/// One thread's search.
pub(super) struct Search<'a, G: BoardKind, S, T> {
    pub kind: G,
    pub simd: S,
    pub table: &'a T,
    pub local: &'a mut LocalTable<G::Word>,
    pub books: &'a Books,
    /// The books have no position of this ply or later.
    pub booked_plies: usize,
    pub ordering: &'a mut Ordering,
    pub team: Option<&'a Team>,
    /// The keys of the nodes that this thread is inside and shares with its team, with their targets.
    pub path: Vec<(G::Word, i32)>,
    pub ticker: Ticker<'a>,
    /// The stores left that may be the first to touch a page. The system can take milliseconds to
    /// supply a huge one, so the budget is checked after each.
    pub cold_stores: &'a mut usize,
    pub nodes: u64,
}

impl<G: BoardKind, S: Simd, T: SharedTable<Word = G::Word>> Search<'_, G, S, T> {
    /// A lower bound on the score if that reaches `target`, else an upper bound below `target`.
    ///
    /// The mover must have a safe move and no win in one. `stack` is room for the children of this
    /// node and of those below it.
    #[inline(never)]
    pub fn search(
        &mut self,
        node: &Node<G::Word>,
        target: i32,
        stack: &mut [Child<G::Word>],
    ) -> Result<i32, Interrupt> {
        self.recurse(node, target, stack)
    }

    /// The same, for this module alone: it is compiled afresh for each module that calls it.
    #[inline(always)]
    fn recurse(
        &mut self,
        node: &Node<G::Word>,
        target: i32,
        stack: &mut [Child<G::Word>],
    ) -> Result<i32, Interrupt> {
        self.simd.vectorize(
            #[inline(always)]
            move || {
                leaf!(self.tick())?;
                if let Some(bound) = leaf!(self.known_bound(node, target)) {
                    Ok(bound)
                } else if node.safe_moves == node.safe_moves.lowest() {
                    match leaf!(self.play_forced(node, target)) {
                        Break(bound) => Ok(bound),
                        Continue(child) => Ok(-self.recurse(&child, 1 - target, stack)?),
                    }
                } else {
                    self.search_choice(node, target, stack)
                }
            },
        )
    }

    #[inline(always)]
    fn tick(&mut self) -> Result<(), Interrupt> {
        const NODES_BETWEEN_POLLS: u64 = 128;
        self.nodes += 1;
        self.ticker.tick()?;
        if let Some(team) = self.team
            && self.nodes.is_multiple_of(NODES_BETWEEN_POLLS)
            && team.has_overtaken(&self.path, self.table)
        {
            return Err(Interrupt::Overtaken);
        }
        Ok(())
    }

    #[inline(always)]
    fn prefetch(&self, node: &Node<G::Word>, target: i32) {
        if node.horizon(target) > T::LOCAL_PLIES {
            self.table.prefetch(node.key);
        } else {
            self.local.prefetch(node.key);
        }
    }

    #[inline(always)]
    fn recall(&self, node: &Node<G::Word>, target: i32) -> Bounds {
        if node.horizon(target) > T::LOCAL_PLIES {
            self.table.get(node.key).bounds()
        } else {
            self.local.get(node.key)
        }
    }

    #[inline(always)]
    fn store(
        &mut self,
        node: &Node<G::Word>,
        target: i32,
        record: Record,
    ) -> Result<(), Interrupt> {
        if node.horizon(target) <= T::LOCAL_PLIES {
            self.local.put(node.key, record);
            return Ok(());
        }
        self.table.put(node.key, record);
        if *self.cold_stores > 0 {
            *self.cold_stores -= 1;
            self.ticker.check()?;
        }
        Ok(())
    }

    /// An answer from the length of the game or from the book.
    #[inline(always)]
    fn known_bound(&self, node: &Node<G::Word>, target: i32) -> Option<i32> {
        let possible = Bounds::new(node.loss_on(2), node.win_on(2));
        self.booked_score(node).or(possible.decide(target))
    }

    #[inline(always)]
    fn ply(&self, node: &Node<G::Word>) -> usize {
        self.kind.geometry().rules.cells() - node.empty as usize
    }

    #[inline(always)]
    fn booked_score(&self, node: &Node<G::Word>) -> Option<i32> {
        if self.ply(node) >= self.booked_plies {
            return None;
        }
        let discs = node.position.discs().map(Into::into);
        Some(self.books.lookup(discs, self.ply(node), false)?.get())
    }

    /// Breaks if the books have a move that reaches the target.
    #[cold]
    fn consult_books(&self, target: i32, children: &[Child<G::Word>]) -> ControlFlow<i32> {
        let score = |child: &Child<_>| self.booked_score(&child.node);
        match children.iter().filter_map(score).min() {
            Some(score) if -score >= target => Break(-score),
            _ => Continue(()),
        }
    }

    /// A single safe move is cheaper to play than to look up. Breaks if it needs no search.
    #[inline(always)]
    fn play_forced(&self, node: &Node<G::Word>, target: i32) -> ControlFlow<i32, Node<G::Word>> {
        let (geometry, cell) = (self.kind.geometry(), node.safe_moves);
        let threats = node.position.threats_after(cell, geometry);
        let replies = node.position.after(cell, threats).safe_moves(geometry);
        if !replies.any() {
            return Break(node.win_on(2));
        }
        let child = self.child(node, cell, threats, replies);
        self.prefetch(&child, 1 - target);
        match follow_up::ceiling(child.position, child.empty, geometry) {
            Some(ceiling) if -ceiling >= target => Break(-ceiling),
            _ => Continue(child),
        }
    }

    #[inline(always)]
    fn search_choice(
        &mut self,
        node: &Node<G::Word>,
        target: i32,
        stack: &mut [Child<G::Word>],
    ) -> Result<i32, Interrupt> {
        if let Some(bound) = leaf!(self.recall(node, target)).decide(target) {
            return Ok(bound);
        }
        if target > 0 && node.win_on(4) < target {
            return leaf!(self.search_tactics(node, target));
        }
        let (children, stack) = stack.split_at_mut(node.safe_moves.count() as usize);
        if let Break(bound) = leaf!(self.expand(node, target, children)) {
            return Ok(bound);
        }

        let nodes_before = self.nodes;
        let found = match leaf!(self.consult_table(node, target, children)) {
            Break(bound) => bound,
            Continue(known) => {
                let has_forecasts = ordering::sees_two_plies_on(node, target);
                if has_forecasts {
                    self.take_second_look(target, children, stack)?;
                }
                if has_forecasts && let Some(team) = self.team_for(children) {
                    self.try_together(team, node, target, children, stack)?
                } else {
                    self.try_in_order(node, target, known, children, stack)?
                }
            }
        };
        let record = Record::new(Bounds::proved(found, target), self.nodes - nodes_before);
        leaf!(self.store(node, target, record))?;
        Ok(found)
    }

    /// The mover has to win within three moves.
    #[inline(always)]
    fn search_tactics(&mut self, node: &Node<G::Word>, target: i32) -> Result<i32, Interrupt> {
        let mut tactics = Tactics {
            simd: self.simd,
            kind: self.kind,
            nodes: 0,
        };
        if tactics.wins_in_two(node.position, node.safe_moves).any() {
            return Ok(node.win_on(2));
        }
        if node.win_on(3) < target {
            return Ok(node.win_on(3));
        }
        let wins = tactics.wins_in_three(node.position, node.safe_moves);
        let found = node.win_on(if wins { 3 } else { 4 });
        self.nodes += tactics.nodes;
        self.ticker.add(tactics.nodes)?;
        let record = Record::new(Bounds::proved(found, target), tactics.nodes);
        self.store(node, target, record)?;
        Ok(found)
    }

    /// Makes the children, several at a time. Breaks if one reaches the target without a search.
    #[inline(always)]
    fn expand(
        &self,
        node: &Node<G::Word>,
        target: i32,
        children: &mut [Child<G::Word>],
    ) -> ControlFlow<i32> {
        let splat = |word| G::Lanes::<S>::repeat(self.simd, word);
        let (geometry, parent) = (self.kind.geometry().map(splat), node.position.map(splat));
        let mut moves = node.safe_moves;
        for batch in children.chunks_mut(G::Lanes::<S>::COUNT) {
            let cells = G::Lanes::<S>::deal(self.simd, moves);
            let threats = parent.threats_after(cells, geometry);
            let positions = parent.after(cells, threats);
            let replies = positions.safe_moves(geometry);
            let chances = FollowUp::new(positions, node.empty - 1, geometry).mover_chances;

            for (lane, slot) in batch.iter_mut().enumerate() {
                if !replies.lane(lane).any() {
                    return Break(node.win_on(2));
                }
                let child = self.child(node, moves.pop(), threats.lane(lane), replies.lane(lane));
                if !chances.lane(lane).any()
                    && let Some(ceiling) =
                        follow_up::ceiling(child.position, child.empty, self.kind.geometry())
                    && -ceiling >= target
                {
                    return Break(-ceiling);
                }
                slot.node = child;
                self.prefetch(&child, 1 - target);
            }
        }
        Continue(())
    }

    #[inline(always)]
    fn child(
        &self,
        node: &Node<G::Word>,
        cell: G::Word,
        threats: G::Word,
        replies: G::Word,
    ) -> Node<G::Word> {
        let position = node.position.after(cell, threats);
        Node {
            position,
            safe_moves: replies,
            key: position.key(node.empty - 1, self.kind.geometry()),
            empty: node.empty - 1,
            last: cell.index() as u8,
        }
    }

    /// Ranks the children while their buckets load, and breaks if one is known to reach the target.
    /// Otherwise gives an upper bound on those that are known to miss it.
    #[inline(always)]
    fn consult_table(
        &mut self,
        node: &Node<G::Word>,
        target: i32,
        children: &mut [Child<G::Word>],
    ) -> ControlFlow<i32, i32> {
        if self.ply(node) + 1 < self.booked_plies {
            self.consult_books(target, children)?;
        }
        let (mut best, geometry) = (Bounds::UNKNOWN.lower, self.kind.geometry());
        for child in &mut *children {
            child.rank = self.ordering.rank(node, &child.node, target, geometry);
        }
        for child in &mut *children {
            let known = self.recall(&child.node, 1 - target);
            if -known.upper >= target {
                return Break(-known.upper);
            }
            let has_failed = -known.lower < target;
            child.rank = select_unpredictable(has_failed, FAILED, child.rank);
            best = select_unpredictable(has_failed, best.max(-known.lower), best);
        }
        self.ordering
            .consult_network(self.simd, node, target, children, self.kind);
        Continue(best)
    }

    #[inline(always)]
    fn try_in_order(
        &mut self,
        node: &Node<G::Word>,
        target: i32,
        mut best: i32,
        children: &mut [Child<G::Word>],
        stack: &mut [Child<G::Word>],
    ) -> Result<i32, Interrupt> {
        let mut is_first = true;
        while let Some(next) = most_promising(children) {
            let found = -self.recurse(&children[next].node, 1 - target, stack)?;
            if found >= target {
                if !is_first {
                    let failed = children.iter().filter(|child| child.rank == FAILED);
                    let failed = failed.map(|child| child.node.last());
                    self.ordering
                        .learn(node, children[next].node.last(), failed);
                }
                return Ok(found);
            }
            children[next].rank = FAILED;
            best = best.max(found);
            is_first = false;
        }
        Ok(best)
    }
}

/// Most nodes end on their first move, so picking one at a time beats sorting.
#[inline(always)]
fn most_promising<W>(children: &[Child<W>]) -> Option<usize> {
    let (mut best, mut best_rank) = (0, FAILED);
    for (index, child) in children.iter().enumerate() {
        best = select_unpredictable(child.rank > best_rank, index, best);
        best_rank = best_rank.max(child.rank);
    }
    (best_rank != FAILED).then_some(best)
}

/// Outside the search, so that all its copies share one sort.
#[inline(never)]
fn sort_by_rank<W>(children: &mut [Child<W>]) {
    children.sort_unstable_by_key(|child| Reverse(child.rank));
}
