//! Ranks the first guesses by their least totals.
//!
//! The guesses are taken with the lowest bound first. Once the shortlist is full, each further one
//! only has to be shown no better than the last on it, which is far quicker than solving it.

use std::sync::Mutex;

use perfectplay_support::{lock, memory, sort_by_number};

use super::choices::Choice;
use super::context::Search;
use super::floor::{IMPOSSIBLE, Total};
use super::problem::Problem;
use super::race::Race;
use super::task::Task;
use crate::lanes::Columns;
use crate::policy::{Rated, Shortlist};
use crate::{Advice, Error, Ranking};

impl Task<'_> {
    pub fn rank(&self, count: usize) -> Result<Ranking, Error> {
        let (game, meter) = (self.sieve.game(), self.meter);
        let candidates = Columns::try_new(game.length(), &self.start.candidates)?;
        if self.max_guesses < self.start.candidates.len().min(2) as u32 {
            return Err(Error::ImpossibleCap(self.max_guesses));
        }
        if let [only] = &self.start.candidates[..] {
            let count = count.min(1);
            return Ok(Ranking {
                totals: vec![1; count],
                ..Ranking::of(vec![Advice::among(game, only, &candidates); count])
            });
        }
        Shortlist::charge(game, count, meter)?;
        let problem = &Problem::new(self, meter)?;
        let (root, mut search) = (problem.root(), Search::new(problem));
        let symmetry = search.symmetry(root.set);
        let choices = search.choices(root, IMPOSSIBLE)?;
        let (branching, mut list) = (choices.branching, choices.list);
        sort_by_number(&mut list, |choice| choice.floor.into());

        let mut race = Race {
            floors: list.iter().map(|choice| choice.floor).collect(),
            best: IMPOSSIBLE,
            compared: 0,
        };
        let shortlist = Mutex::new(Shortlist::new(count));
        let outcome = race.run(&search, &|search, place| {
            let Choice { guess, floor, .. } = list[place];
            let rated = |total: Total| Rated {
                cost: total.into(),
                cannot_win: !root.can_win(guess),
                guess: problem.table.codes[guess],
            };
            // A guess has to stay below the last on the list, or equal it and win the tie.
            let beta = lock(&shortlist).cutoff().map_or(IMPOSSIBLE, |last| {
                last.cost as Total + Total::from(rated(last.cost as Total) < *last)
            });
            if floor >= beta {
                return Ok(floor);
            }
            let total = search.try_guess(root, branching, guess, beta)?;
            if total < beta {
                lock(&shortlist).insert_class(rated(total), &symmetry, meter)?;
            }
            Ok(total)
        });
        let shortlist = lock(&shortlist);
        if shortlist.iter().next().is_none() {
            outcome?;
            return Err(Error::ImpossibleCap(self.max_guesses));
        }
        let best = || shortlist.iter().take(count);
        let mut guesses = memory::with_capacity(best().count())?;
        guesses.extend(best().map(|rated| Advice::among(game, &rated.guess, &candidates)));
        Ok(Ranking {
            guesses,
            totals: best().map(|rated| rated.cost).collect(),
            remaining: (list.len() - race.compared) as u64,
            exhausted: outcome.err(),
        })
    }
}
