//! Sprague-Grundy values.

use perfectplay_core::{Budget, Impartial, Meter};

use crate::Error;
use crate::memory::push;
use crate::path::{Line, Path, Step};
use crate::table::Table;

/// Finds the Grundy values of an impartial game, and keeps them between calls.
#[derive(Clone, Debug)]
pub struct Grundy<G: Impartial> {
    game: G,
    known: Table<G::State, u32>,
    line: Line<G, usize>,
}

impl<G: Impartial> Grundy<G> {
    /// A solver that knows no values yet.
    pub fn new(game: G) -> Self {
        let (known, line) = (Table::new(), Line::new());
        Self { game, known, line }
    }

    /// The game that it solves.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The Grundy value, which is 0 if the player to move loses. A node is one state visited.
    ///
    /// # Errors
    /// If the budget runs out or the game has a cycle.
    pub fn nimber(&mut self, state: &G::State, budget: &Budget) -> Result<u64, Error> {
        let meter = budget.start();
        let path = Path::new(&self.game, &mut self.line, &meter)?;
        self.known
            .reuse(&meter, |known| search(path, state, known, &meter))
            .map(u64::from)
    }
}

fn search<G: Impartial>(
    mut path: Path<G, usize>,
    state: &G::State,
    known: &mut Table<G::State, u32>,
    meter: &Meter,
) -> Result<u32, Error> {
    let mut ticker = meter.ticker();
    // The children's values of every state on the path. A state notes where its own begin.
    let mut values = Vec::new();
    let mut next = Some(Step::Child(state.clone()));
    while let Some(step) = next {
        let settled = match step {
            Step::Child(state) => {
                ticker.tick()?;
                let value = known.get(&state).copied();
                if value.is_none() {
                    path.push(state, values.len())?;
                }
                value
            }
            Step::Done(state, first) => {
                let value = least_missing(&values[first..]);
                values.truncate(first);
                known.insert(state, value, meter)?;
                Some(value)
            }
        };
        if let Some(value) = settled {
            push(&mut values, value, 0, meter)?;
        }
        next = path.step()?;
    }
    Ok(values[0])
}

fn least_missing(values: &[u32]) -> u32 {
    let mut present = vec![false; values.len()];
    for &value in values {
        if let Some(slot) = present.get_mut(value as usize) {
            *slot = true;
        }
    }
    present.iter().take_while(|&&present| present).count() as u32
}
