//! The games on the general traits.

use perfectplay_core::{IllegalMove, Impartial, Rules};

use crate::{Move, Position};

/// Every game of this crate on the [`Rules`] trait, for use with general solvers.
///
/// It has no parameters, because a [`Position`] carries its rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct HeapGames;

impl Rules for HeapGames {
    type State = Position;
    type Move = Move;

    fn moves(&self, position: &Position) -> impl Iterator<Item = Move> {
        position.moves()
    }

    fn apply(&self, position: &Position, mv: &Move) -> Position {
        let mut after = position.clone();
        after.play(mv);
        after
    }

    fn try_apply(&self, position: &Position, mv: &Move) -> Result<Position, IllegalMove<Move>> {
        let mut after = position.clone();
        let played = after.try_play(mv).map(|()| after);
        played.map_err(|_| IllegalMove::new(mv.clone()))
    }
}

impl Impartial for HeapGames {}
