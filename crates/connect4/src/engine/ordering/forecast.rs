//! What a network expects of a search.

use super::linear::Traits;

/// The outlook for the question that a move leaves to the opponent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Forecast {
    /// The log-odds that he reaches his target.
    pub odds: f32,
    /// The logarithm of the nodes that it takes to prove that he does not.
    pub log_nodes: f32,
}

impl Forecast {
    /// What the move loses in rank.
    #[inline(always)]
    pub(super) fn penalty(self, weights: &Traits) -> i32 {
        // Close to minus the log of the chance that the move stands, without a logarithm.
        let doubt = 0.5 * (self.odds + (self.odds * self.odds + 2.0).sqrt());
        (weights.doubt as f32 * doubt + weights.log_nodes as f32 * self.log_nodes) as i32
    }
}
