//! Breadth-first search.

use perfectplay_core::{Budget, Exhausted, Puzzle};

use crate::memory::{Table, heap_bytes, push};

/// A state, with the index of the visit and the move that first reached it.
struct Visit<G: Puzzle> {
    state: G::State,
    origin: Option<(usize, G::Move)>,
}

/// The fewest moves that reach a goal, or `None` if none can be reached.
///
/// Of equally short solutions it gives the first in the order of [`moves`](crate::Rules::moves).
/// A node is one move tried.
///
/// # Errors
/// If the budget runs out.
pub fn shortest_solution<G: Puzzle>(
    puzzle: &G,
    start: &G::State,
    budget: &Budget,
) -> Result<Option<Vec<G::Move>>, Exhausted> {
    if puzzle.is_goal(start) {
        return Ok(Some(Vec::new()));
    }
    let meter = budget.start();
    let mut ticker = meter.ticker();
    let mut seen = Table::new();
    seen.insert(start.clone(), (), &meter)?;
    let mut visits = vec![Visit::<G> {
        state: start.clone(),
        origin: None,
    }];
    let mut next = 0;
    while let Some(parent) = visits.get(next).map(|visit| visit.state.clone()) {
        for mv in puzzle.moves(&parent) {
            ticker.tick()?;
            let state = puzzle.apply(&parent, &mv);
            if seen.get(&state).is_some() {
                continue;
            }
            seen.insert(state.clone(), (), &meter)?;
            let (is_goal, heap) = (puzzle.is_goal(&state), heap_bytes(&state));
            let origin = Some((next, mv));
            push(&mut visits, Visit { state, origin }, heap, &meter)?;
            if is_goal {
                return Ok(Some(moves_to_last(&visits)));
            }
        }
        next += 1;
    }
    Ok(None)
}

fn moves_to_last<G: Puzzle>(visits: &[Visit<G>]) -> Vec<G::Move> {
    let mut moves = Vec::new();
    let mut index = visits.len() - 1;
    while let Some((parent, mv)) = &visits[index].origin {
        moves.push(mv.clone());
        index = *parent;
    }
    moves.reverse();
    moves
}
