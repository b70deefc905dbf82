//! A position with a target, as the trainer keeps it and the network sees it.

use std::sync::LazyLock;

use fearless_simd::{Level, dispatch};
use rustc_hash::FxHashMap;

use crate::Connect4;
use crate::engine::bits::Word;
use crate::engine::geometry::Geometry;
use crate::engine::ordering::general::Scratch;
use crate::engine::ordering::general::inputs::{self, Scanner};
use crate::engine::ordering::standard::{self, StandardNet};
use crate::engine::ordering::{self, Forecast, Network};
use crate::engine::position::Node;

/// Does the score of the player to move reach a target?
#[derive(Clone, Copy, Debug)]
pub struct Query {
    rules: Connect4,
    discs: [u64; 2],
    pub(super) target: i32,
}

impl Query {
    pub(super) fn new(rules: Connect4, node: &Node<u64>, target: i32) -> Self {
        Self {
            rules,
            discs: node.position.discs(),
            target,
        }
    }

    pub(super) fn node(&self) -> Node<u64> {
        Node::new(self.discs, self.geometry())
    }

    /// The same question about the mirror image.
    #[must_use]
    pub fn mirrored(self) -> Self {
        let discs = self.discs.map(|discs| self.geometry().mirrored(discs));
        Self { discs, ..self }
    }

    /// The search's own forecast, from the rounded weights.
    pub fn forecast(&self, network: &Network) -> Forecast {
        match network {
            Network::Standard(net) => net.forecast(&self.node(), self.target),
            Network::General(net) => {
                let mut scratch = Scratch::new(self.rules.height(), self.rules.connect());
                let (node, geometry) = (self.node(), self.geometry());
                dispatch!(Level::new(), simd => net.forecast(simd, &node, self.target, geometry, &mut scratch))
            }
        }
    }

    /// The role whose outputs answer it, and the standard network's rows that are added up.
    pub fn standard_inputs(&self) -> (usize, Vec<usize>) {
        let (node, mut rows) = (self.node(), Vec::with_capacity(128));
        let patterns = StandardNet::shipped().patterns(&node);
        standard::inputs(&node, self.target, &patterns, |row| rows.push(row));
        (ordering::role(&node, self.target), rows)
    }

    fn geometry(&self) -> Geometry<u64> {
        Geometry::new(self.rules).map(u64::low_bits)
    }
}

/// Lists the general network's inputs of one query after another.
#[derive(Debug, Default)]
pub struct GeneralInputs {
    /// The role whose rows these are.
    pub role: usize,
    /// The number of columns.
    pub width: usize,
    /// The mover's safe moves.
    pub safe_moves: usize,
    /// Each column with each row that is added to it.
    pub rows: Vec<(u8, u16)>,
    scanners: FxHashMap<Connect4, Scanner>,
}

impl GeneralInputs {
    /// Takes the inputs of `query`.
    pub fn read(&mut self, query: &Query) {
        static GAP_ROWS: LazyLock<Vec<Option<[usize; 2]>>> =
            LazyLock::new(|| inputs::gap_rows().collect());
        let (rules, node, geometry) = (query.rules, query.node(), query.geometry());
        let [margin, horizon] = inputs::target_rows(&node, query.target);
        (self.role, self.width) = (ordering::role(&node, query.target), rules.width());
        self.safe_moves = node.safe_moves.count() as usize;
        self.rows.clear();
        let mut add = |column: usize, row: usize| self.rows.push((column as u8, row as u16));
        let scanner = (self.scanners.entry(rules))
            .or_insert_with(|| Scanner::new(rules.height(), rules.connect()));
        scanner.columns(&node, geometry, |column, row| {
            for row in [row, margin, horizon] {
                add(column, row);
            }
        });
        scanner.gaps(&node, geometry, |column, kind| {
            for &row in GAP_ROWS[kind].iter().flatten() {
                add(column, row);
            }
        });
    }
}
