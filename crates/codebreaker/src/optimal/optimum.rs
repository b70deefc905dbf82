//! What the optimal search returns.

use perfectplay_core::Exhausted;

use crate::Strategy;

/// The best strategy that [`Solver::optimal`](crate::Solver::optimal) found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Optimum {
    strategy: Strategy,
    lower_bound: u64,
    exhausted: Option<Exhausted>,
}

impl Optimum {
    /// A strategy that meets its lower bound is proved, even if the budget ran out.
    pub(super) fn new(strategy: Strategy, floor: u64, exhausted: Option<Exhausted>) -> Self {
        let exhausted = exhausted.filter(|_| floor < strategy.total());
        Self {
            lower_bound: exhausted.map_or(strategy.total(), |_| floor),
            strategy,
            exhausted,
        }
    }

    /// The strategy. It keeps to the cap on guesses, if there was one.
    pub fn strategy(&self) -> &Strategy {
        &self.strategy
    }

    /// Gives up the strategy.
    pub fn into_strategy(self) -> Strategy {
        self.strategy
    }

    /// Whether no strategy has a smaller total.
    pub fn is_proved(&self) -> bool {
        self.exhausted.is_none()
    }

    /// A total that no strategy can beat. Once proved, it is the strategy's own.
    pub fn lower_bound(&self) -> u64 {
        self.lower_bound
    }

    /// What ran out, if the strategy is not proved.
    pub fn exhausted(&self) -> Option<Exhausted> {
        self.exhausted
    }
}
