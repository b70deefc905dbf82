//! The two ways to end an impartial game.

use crate::{IllegalMove, Impartial, Outcome, Rules, TwoPlayer};

/// An impartial game in which the player who moves last wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Normal<G>(pub G);

/// An impartial game in which the player who moves last loses.
///
/// It is not [`Impartial`], because Grundy values do not decide it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Misere<G>(pub G);

macro_rules! convention {
    ($wrapper:ident, $without_a_move:expr) => {
        impl<G: Impartial> Rules for $wrapper<G> {
            type State = G::State;
            type Move = G::Move;

            fn moves(&self, state: &G::State) -> impl Iterator<Item = G::Move> {
                self.0.moves(state)
            }

            fn apply(&self, state: &G::State, mv: &G::Move) -> G::State {
                self.0.apply(state, mv)
            }

            fn try_apply(
                &self,
                state: &G::State,
                mv: &G::Move,
            ) -> Result<G::State, IllegalMove<G::Move>> {
                self.0.try_apply(state, mv)
            }
        }

        impl<G: Impartial> TwoPlayer for $wrapper<G> {
            fn outcome(&self, state: &G::State) -> Option<Outcome> {
                let is_over = self.moves(state).next().is_none();
                is_over.then_some($without_a_move)
            }
        }
    };
}

convention!(Normal, Outcome::Loss);
convention!(Misere, Outcome::Win);
