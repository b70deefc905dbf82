//! What `crates/trainer` needs of the search. It may change in any release.
//!
//! The search has no hooks for it. It runs on a table that keeps whole keys, and what it left
//! there is read back afterwards.

mod query;
mod table;

use fearless_simd::Level;
use perfectplay_core::Budget;
use perfectplay_support::brief_debug;

pub use self::query::Query;
use self::table::OpenTable;
use super::bits::{Bits, Word};
pub use super::ordering::{Forecast, Linear, Network, ROLES};
use super::position::Node;
use super::table::SharedTable;
use super::{Bounds, Settings, Shared, Worker};
use crate::book::Books;
use crate::{Board, Connect4};

/// The network for any board.
pub mod general {
    pub use super::query::GeneralInputs as Inputs;
    pub use crate::engine::ordering::general::GeneralNet as Net;
    pub use crate::engine::ordering::general::inputs::{ROWS, reply_row};
    pub use crate::engine::ordering::general::weights::{CHANNELS, FINE_SCALE, HIDDEN, SCALE};
}

/// The network for the standard board.
pub mod standard {
    pub use crate::engine::ordering::standard::{
        BIAS_SCALE, HIDDEN, INPUTS, OUTPUT_SCALE, SCALE, StandardNet as Net,
    };
}

/// Reading the table back would take longer than a smaller search did.
const FEWEST_SURVEYED_NODES: u64 = 10_000;

/// A solver with weights on trial, for boards of up to 64 bits.
pub struct Trial {
    shared: Shared<OpenTable>,
    worker: Box<Worker<u64>>,
}

brief_debug!(Trial);

/// How a search ended.
#[derive(Clone, Copy, Debug)]
pub struct Answer {
    /// What was asked.
    pub query: Query,
    /// Whether the score reaches the target.
    pub is_reached: bool,
    /// The base-2 logarithm of the nodes that it took, rounded down.
    pub log_nodes: u8,
}

impl Trial {
    /// # Panics
    /// If the system has no room for the table.
    pub fn new(rules: Connect4, linear: Linear, network: Network, table_bytes: usize) -> Self {
        let shared = Shared::new(rules, table_bytes, Level::new()).expect("a small table");
        let worker = shared.new_worker(linear, network);
        Self { shared, worker }
    }

    /// The nodes that the score takes, or about `limit` if it takes more.
    pub fn nodes(mut self, board: &Board, limit: u64) -> u64 {
        let (books, meter) = (Books::default(), Budget::new().with_nodes(limit).start());
        let (settings, lead) = (Settings::new(&books, 1, &meter), &mut self.worker);
        let _ = (self.shared).narrow_with(lead, board, Bounds::UNKNOWN, settings);
        meter.nodes()
    }

    /// Works out the score, or stops at `limit` nodes. After each search for a target, gives `visit`
    /// the nodes that it stored, where `wants` the logarithm of their size.
    pub fn survey(
        &mut self,
        board: &Board,
        limit: u64,
        mut wants: impl FnMut(u8) -> bool,
        mut visit: impl FnMut(&Self, Answer),
    ) {
        let (books, meter) = (Books::default(), Budget::new().with_nodes(limit).start());
        let (settings, root) = (Settings::new(&books, 1, &meter), self.shared.root(board));
        let mut bounds = self.shared.first_bounds(&root);
        while let Some(target) = bounds.next_target(Bounds::UNKNOWN, root.empty) {
            let before = meter.nodes();
            let found = self.shared.probe(&mut self.worker, &root, target, settings);
            if meter.nodes() - before >= FEWEST_SURVEYED_NODES {
                let entries = self.shared.table.entries();
                for (key, _) in entries.filter(|(_, record)| wants(record.log_nodes())) {
                    let node = self.decode(key);
                    let is_movers = node.side() == root.side();
                    let target = if is_movers { target } else { 1 - target };
                    if let Some(answer) = self.answer(&node, target) {
                        visit(self, answer);
                    }
                }
                self.shared.table.forget();
            }
            let Ok(found) = found else { break };
            bounds = bounds.intersect(Bounds::proved(found, target));
        }
    }

    /// During a survey, what the search found for the opponent after each move that it tried.
    pub fn replies(&self, answer: Answer) -> impl Iterator<Item = Answer> {
        let (node, target) = (answer.query.node(), 1 - answer.query.target);
        node.children(self.shared.geometry)
            .filter_map(move |child| {
                // Where every move failed, one that left no record was refuted without a search.
                let refuted = (!answer.is_reached).then(|| self.answered(&child, target, true, 0));
                self.answer(&child, target).or(refuted)
            })
    }

    /// What the table shows. It has no forced moves, so those are played.
    fn answer(&self, node: &Node<u64>, target: i32) -> Option<Answer> {
        let (is_reached, log_nodes) = if !node.safe_moves.any() {
            (node.loss_on(1) >= target, 0)
        } else if node.safe_moves == node.safe_moves.lowest() {
            let reply = self.answer(&node.children(self.shared.geometry).next()?, 1 - target)?;
            (!reply.is_reached, reply.log_nodes)
        } else {
            let record = self.shared.table.get(node.key);
            let bound = record.bounds().decide(target)?;
            (bound >= target, record.log_nodes())
        };
        Some(self.answered(node, target, is_reached, log_nodes))
    }

    fn answered(&self, node: &Node<u64>, target: i32, is_reached: bool, log_nodes: u8) -> Answer {
        Answer {
            query: Query::new(self.shared.geometry.rules, node, target),
            is_reached,
            log_nodes,
        }
    }

    /// The position with this key.
    fn decode(&self, key: u64) -> Node<u64> {
        let geometry = self.shared.geometry;
        let (marked, stride) = (key + geometry.bottom, geometry.rules.height() + 1);
        let tops = (0..geometry.rules.width()).map(|column| {
            let bits = (marked >> (column * stride)) & ((1 << stride) - 1);
            1 << (column * stride + bits.ilog2() as usize)
        });
        let tops: u64 = tops.sum();
        let (taken, opponent) = (tops - geometry.bottom, marked - tops);
        Node::new([taken ^ opponent, opponent], geometry)
    }
}
