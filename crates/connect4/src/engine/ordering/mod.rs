//! Which move to try first. Nothing here can change a score, only the time that it takes.

mod forecast;
pub(super) mod general;
mod linear;
pub(super) mod standard;

use std::hint::select_unpredictable;

use fearless_simd::Simd;

pub use self::forecast::Forecast;
use self::general::{GeneralNet, Scratch};
pub use self::linear::Linear;
use self::standard::StandardNet;
use super::bits::Word;
use super::copies::BoardKind;
use super::geometry::Geometry;
use super::position::Node;
use crate::layout::bits;
use crate::{Connect4, segments};

/// A move under consideration.
#[derive(Clone, Copy, Default)]
pub(super) struct Child<W> {
    pub node: Node<W>,
    pub rank: i32,
    /// Stale unless a network has been consulted.
    pub forecast: Forecast,
}

/// Whether either network is consulted at this node and two plies below it.
#[inline(always)]
pub(super) fn sees_two_plies_on<W: Word>(node: &Node<W>, target: i32) -> bool {
    node.empty >= 24 && node.horizon(target) >= 20
}

/// Whose move it is, and whether he has to win. A network has weights of its own for each.
pub const ROLES: usize = 4;

#[inline(always)]
pub(super) fn role<W: Word>(node: &Node<W>, target: i32) -> usize {
    2 * node.side() + usize::from(target > 0)
}

/// The rank of a move that is known to miss the target.
pub(super) const FAILED: i32 = i32::MIN;

/// The moves that may still reach the target.
#[inline(always)]
fn open<W>(children: &mut [Child<W>]) -> impl Iterator<Item = &mut Child<W>> {
    children.iter_mut().filter(|child| child.rank != FAILED)
}

/// Near the root one good choice saves a whole subtree, and threats say little yet. There a network
/// forecasts each move's chance of reaching the target, and the size of its proof.
#[derive(Clone, Debug)]
pub enum Network {
    /// For the standard board alone.
    Standard(StandardNet),
    /// For any board.
    General(GeneralNet),
}

impl Network {
    pub(super) fn shipped(rules: Connect4) -> Self {
        if rules == Connect4::STANDARD {
            Self::Standard(StandardNet::shipped())
        } else {
            Self::General(GeneralNet::shipped())
        }
    }
}

/// A running mean of whether a move turned out better (up to `SWING`) or worse than its rank.
#[derive(Clone, Copy, Debug, Default)]
struct History(i16);

impl History {
    const SWING: i32 = 1 << 12;
    /// How fast the history of a move, and of a reply, follows the search, in 1024ths.
    const RATE: i32 = 128;
    const REPLY_RATE: i32 = 96;

    #[inline(always)]
    fn get(self) -> i32 {
        self.0.into()
    }

    #[inline(always)]
    fn pull(&mut self, towards: i32, rate: i32) {
        self.0 += (((towards - self.get()) * rate) >> 10) as i16;
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct CellStats {
    /// The worth of the cell itself, to a mover who only has to hold out and to one who has to win.
    worth: [i16; 2],
    history: History,
}

/// One thread's opinion of moves. It learns from the search.
#[derive(Clone, Debug)]
pub(super) struct Ordering {
    linear: Linear,
    network: Network,
    scratch: Box<Scratch>,
    /// By side and bit.
    cells: [[CellStats; 128]; 2],
    /// By the last move's bit, then side and bit.
    replies: Vec<[[History; 128]; 2]>,
}

impl Ordering {
    pub fn new(rules: Connect4, linear: Linear, network: Network) -> Self {
        let (width, height) = (rules.width(), rules.height());
        let mut segments = [0; 128];
        for cell in segments::all(rules).flat_map(segments::Segment::cells) {
            segments[cell] += 1;
        }
        let mut cells = [[CellStats::default(); 128]; 2];
        for (side, cells) in cells.iter_mut().enumerate() {
            for (column, row) in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
                cells[column * (height + 1) + row].worth = [false, true].map(|has_to_win| {
                    let weights = linear.traits(has_to_win);
                    let worth = weights.segment * segments[column * height + row]
                        + weights.own_row * i32::from((height - row) % 2 == side)
                        + weights.row * row as i32
                        + weights.half_column_off_centre * (2 * column).abs_diff(width - 1) as i32
                        + weights.fills_column * i32::from(row + 1 == height);
                    worth as i16
                });
            }
        }
        Self {
            linear,
            network,
            scratch: Box::new(Scratch::new(height, rules.connect())),
            cells,
            replies: vec![[[History::default(); 128]; 2]; bits(rules)],
        }
    }

    /// How promising the move from `node` to `child` is for reaching `target`.
    #[inline(always)]
    pub fn rank<W: Word>(
        &self,
        node: &Node<W>,
        child: &Node<W>,
        target: i32,
        geometry: Geometry<W>,
    ) -> i32 {
        let (side, bit) = (node.side(), child.last());
        let weights = self.linear.traits(target > 0);
        let after = child.position;
        let playable = after.playable(geometry);
        // A threat just above an enemy threat is never reached.
        let threats = after.opponent_threats & !playable & !(after.mover_threats << 1);
        let top_rows = geometry.top_rows;
        let own_rows = if side == 0 { !top_rows } else { top_rows };
        let cell = after.opponent ^ node.position.mover;

        let learned = weights.history * self.cells[side][bit].history.get()
            + weights.history_as_reply * self.replies[node.last()][side][bit].get()
            + weights.opponent_history_above * self.cells[1 - side][(bit + 1) % 128].history.get();
        i32::from(self.cells[side][bit].worth[usize::from(target > 0)])
            + (learned >> History::SWING.ilog2())
            + weights.own_row_threat * (threats & own_rows).count()
            + select_unpredictable((threats & own_rows).any(), weights.any_own_row_threat, 0)
            + weights.other_row_threat * (threats & !own_rows).count()
            + weights.near_threat * (threats & (playable << 1)).count()
            + weights.stacked_threat * (threats & (threats >> 1)).count()
            + weights.playable_threat * (after.opponent_threats & playable).count()
            + weights.safe_reply * child.safe_moves.count()
            + weights.on_own_disc * (cell & (node.position.mover << 1)).count()
            + select_unpredictable(bit == node.last() + 1, weights.on_last_move, 0)
    }

    /// The size of proof from which a second look pays. The general network takes longer.
    pub fn second_look_log_nodes(&self) -> f32 {
        match self.network {
            Network::Standard(_) => 6.25,
            Network::General(_) => 8.0,
        }
    }

    /// What a move loses in rank when the logarithm of its proof's size grows by one.
    pub fn rank_per_log_node(&self, target: i32) -> f32 {
        self.linear.traits(target > 0).log_nodes as f32
    }

    /// Adds the network's opinion to the ranks, where the subtree is large enough to repay it.
    #[inline(always)]
    pub fn consult_network<G: BoardKind>(
        &mut self,
        simd: impl Simd,
        node: &Node<G::Word>,
        target: i32,
        children: &mut [Child<G::Word>],
        kind: G,
    ) {
        let weights = self.linear.traits(target > 0);
        match &self.network {
            Network::Standard(net) if StandardNet::covers(node, target) => {
                net.advise(simd, node, target, children, weights);
            }
            // The constant keeps this network's code out of the standard board's search.
            Network::General(net) if !G::IS_STANDARD && GeneralNet::covers(node, target) => {
                let scratch = &mut self.scratch;
                // In a function of its own, so that it is compiled once for both its callers.
                simd.vectorize(
                    #[inline(always)]
                    || {
                        for child in open(children) {
                            let (node, geometry) = (&child.node, kind.geometry());
                            child.forecast =
                                net.forecast(simd, node, 1 - target, geometry, scratch);
                            child.rank -= child.forecast.penalty(weights);
                        }
                    },
                );
            }
            _ => {}
        }
    }

    /// Notes that the move to bit `best` reached the target after those to `failed` had not.
    #[inline(always)]
    pub fn learn<W: Word>(
        &mut self,
        node: &Node<W>,
        best: usize,
        failed: impl Iterator<Item = usize>,
    ) {
        let side = node.side();
        let mut pull = |bit: usize, towards| {
            self.cells[side][bit].history.pull(towards, History::RATE);
            self.replies[node.last()][side][bit].pull(towards, History::REPLY_RATE);
        };
        failed.for_each(|bit| pull(bit, -History::SWING));
        pull(best, History::SWING);
    }
}
