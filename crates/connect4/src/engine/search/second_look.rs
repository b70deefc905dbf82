//! A second look at the best few moves, where a wrong choice would cost thousands of nodes.
//!
//! To prove a move, the search has to answer every reply. So the proof is as large as the proofs of
//! those answers together. Forecasting each of them takes fifty times as long as forecasting the
//! move, but their errors partly cancel, and answers that are already proved count for nothing.

use fearless_simd::Simd;

use super::{Interrupt, Search, most_promising, sort_by_rank};
use crate::engine::bits::Word;
use crate::engine::copies::BoardKind;
use crate::engine::ordering::Child;
use crate::engine::position::Node;
use crate::engine::table::SharedTable;

/// With greater odds against the best move, all will probably fail, and then in any order.
const MAX_ODDS: f32 = 2.0;
/// A move contends if it trails the best by less than this share of the best's `log_nodes`.
const REACH: f32 = 0.125;
const MAX_CONTENDERS: usize = 4;
/// The share of the second forecast in the blend with the first.
const TRUST: f32 = 0.75;
/// Added to the ranks of the contenders, so that they stay ahead of the other moves.
const HEAD_START: i32 = 1 << 16;

impl<G: BoardKind, S: Simd, T: SharedTable<Word = G::Word>> Search<'_, G, S, T> {
    /// Ranks the contenders among `children` again, if that is likely to pay.
    #[inline(never)]
    pub(super) fn take_second_look(
        &mut self,
        target: i32,
        children: &mut [Child<G::Word>],
        stack: &mut [Child<G::Word>],
    ) -> Result<(), Interrupt> {
        let Some(best) = most_promising(children) else {
            return Ok(());
        };
        let Child { rank, forecast, .. } = children[best];
        if forecast.log_nodes < self.ordering.second_look_log_nodes() || forecast.odds > MAX_ODDS {
            return Ok(());
        }
        let unit = self.ordering.rank_per_log_node(target);
        let least_rank = rank - (unit * REACH * forecast.log_nodes) as i32;
        let close = children.iter().filter(|child| child.rank >= least_rank);
        let contenders = close.count().min(MAX_CONTENDERS);
        if contenders < 2 {
            return Ok(());
        }
        sort_by_rank(children);
        for child in &mut children[..contenders] {
            // On a very wide board each look takes as long as a batch of nodes.
            self.ticker.check()?;
            child.rank += match self.proof_size(&child.node, 1 - target, stack) {
                Some(nodes) => {
                    let saving = child.forecast.log_nodes - nodes.ln();
                    HEAD_START + (unit * TRUST * saving) as i32
                }
                None => -HEAD_START,
            };
        }
        Ok(())
    }

    /// A guess at the nodes that prove that the mover misses `target`, or `None` if he reaches it.
    fn proof_size(
        &mut self,
        node: &Node<G::Word>,
        target: i32,
        stack: &mut [Child<G::Word>],
    ) -> Option<f32> {
        let replies = node.children(self.kind.geometry());
        let size = |reply| self.answer_size(&reply, 1 - target, stack);
        replies.map(size).sum()
    }

    /// A guess at the nodes that prove that the mover reaches `target`, or `None` if he misses it.
    fn answer_size(
        &mut self,
        node: &Node<G::Word>,
        target: i32,
        stack: &mut [Child<G::Word>],
    ) -> Option<f32> {
        let children = &mut stack[..node.safe_moves.count() as usize];
        self.simd.vectorize(
            #[inline(always)]
            || {
                let is_proved = self.expand(node, target, children).is_break()
                    || self.consult_table(node, target, children).is_break();
                if is_proved {
                    return Some(1.0);
                }
                Some(children[most_promising(children)?].forecast.log_nodes.exp())
            },
        )
    }
}
