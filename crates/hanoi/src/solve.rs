//! Which method solves which puzzle.

use perfectplay_core::{Budget, Exhausted};

use crate::plan::Plan;
use crate::{Census, Error, Hanoi, Move, Solution, State, search};

/// Up to this many states, confirming a presumed solution takes only a moment.
const QUICK_PROOF_STATES: u64 = 1 << 21;

impl Hanoi {
    /// A shortest solution, or for a tall tower on five or more pegs the shortest known.
    ///
    /// | Puzzle | Method |
    /// | --- | --- |
    /// | Three free pegs | A formula, between any two states |
    /// | A tower on three strongly connected pegs | A recurrence |
    /// | A tower on more free pegs | Frame-Stewart, confirmed by a search if that is quick |
    /// | A tower from leaf to leaf of the four-peg star | Stockmeyer's recurrence |
    /// | Anything else | A search from both ends |
    ///
    /// Only a search uses the budget. Its node is a group of up to 64 states, and its progress has
    /// bounds on the moves, up to `i64::MAX` while no solution is known. The same puzzle always
    /// gets the same solution.
    ///
    /// ```
    /// use perfectplay_hanoi::{Budget, Hanoi, Move};
    ///
    /// let solution = Hanoi::classic(2)?.solve(&Budget::new())?;
    /// assert!(solution.moves().eq([Move::new(0, 1), Move::new(0, 2), Move::new(1, 2)]));
    /// # Ok::<(), perfectplay_hanoi::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the goal is unreachable, the number of moves overflows, or a search that is needed has
    /// too many states or runs out of budget.
    pub fn solve(&self, budget: &Budget) -> Result<Solution, Error> {
        self.solve_knowing(self.without_search()?, budget)
    }

    /// Like [`solve`](Self::solve), from a state that a player has reached.
    ///
    /// A state on this puzzle's own solution needs no search if that solution needs none.
    ///
    /// ```
    /// use perfectplay_hanoi::{Budget, Hanoi, Pegs};
    ///
    /// let (hanoi, budget) = (Hanoi::tower(Pegs::free(4)?, 64, 0, 3)?, Budget::new());
    /// let state = hanoi.solve(&budget)?.state_after(433).unwrap();
    /// assert_eq!(hanoi.solve_from(&state, &budget)?.len(), 18000);
    /// # Ok::<(), perfectplay_hanoi::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `state` does not fit this puzzle, and as for [`solve`](Self::solve).
    pub fn solve_from(&self, state: &State, budget: &Budget) -> Result<Solution, Error> {
        let (rest, known) = self.rest(state)?;
        rest.solve_knowing(known, budget)
    }

    /// The puzzle from `state` on, and its solution if that is known without a search. The end of
    /// a shortest solution is a shortest one too.
    pub(crate) fn rest(&self, state: &State) -> Result<(Self, Option<Solution>), Error> {
        let rest = Self::new(self.pegs().clone(), state.clone(), self.goal().clone())?;
        let known = (rest.without_search()?).or_else(|| self.without_search().ok()??.ending(&rest));
        Ok((rest, known))
    }

    fn solve_knowing(&self, known: Option<Solution>, budget: &Budget) -> Result<Solution, Error> {
        let Some(known) = known else {
            return self.by_search(None, budget);
        };
        let states = (self.pegs().count() as u64).saturating_pow(self.unsettled().0.len() as u32);
        if known.is_proved() || states > QUICK_PROOF_STATES {
            return Ok(known);
        }
        match self.confirm(known.clone(), budget) {
            Err(Error::Exhausted(why)) if why != Exhausted::Cancelled => Ok(known),
            confirmed => confirmed,
        }
    }

    /// Like [`solve`](Self::solve), but searches rather than presume: the result is always proved.
    ///
    /// ```
    /// use perfectplay_hanoi::{Budget, Hanoi, Pegs};
    ///
    /// let hanoi = Hanoi::tower(Pegs::free(5)?, 10, 0, 4)?;
    /// assert!(!hanoi.solve(&Budget::new())?.is_proved());
    /// assert!(hanoi.prove(&Budget::new())?.is_proved());
    /// # Ok::<(), perfectplay_hanoi::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn prove(&self, budget: &Budget) -> Result<Solution, Error> {
        self.prove_knowing(self.without_search()?, budget)
    }

    pub(crate) fn prove_knowing(
        &self,
        known: Option<Solution>,
        budget: &Budget,
    ) -> Result<Solution, Error> {
        match known {
            Some(known) if known.is_proved() => Ok(known),
            Some(presumed) => self.confirm(presumed, budget),
            None => self.by_search(None, budget),
        }
    }

    /// The first move that [`solve_from`](Self::solve_from) gives, or `None` at the goal.
    ///
    /// ```
    /// use perfectplay_hanoi::{Budget, Hanoi, Move};
    ///
    /// let hint = Hanoi::classic(3)?.best_move(&"011".parse()?, &Budget::new())?;
    /// assert_eq!(hint, Some(Move::new(0, 2)));
    /// # Ok::<(), perfectplay_hanoi::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `state` does not fit this puzzle, and as for [`solve`](Self::solve).
    pub fn best_move(&self, state: &State, budget: &Budget) -> Result<Option<Move>, Error> {
        Ok(self.solve_from(state, budget)?.moves().next())
    }

    /// Counts the states at each distance from the start.
    ///
    /// A node is a group of up to 64 states. The steps of its progress are the states counted, and
    /// its lower bound is on the radius.
    ///
    /// ```
    /// use perfectplay_hanoi::{Budget, Hanoi};
    ///
    /// let census = Hanoi::classic(2)?.census(&Budget::new())?;
    /// assert_eq!(census.layers(), [1, 2, 2, 4]);
    /// # Ok::<(), perfectplay_hanoi::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there are too many states, or the budget runs out.
    pub fn census(&self, budget: &Budget) -> Result<Census, Error> {
        search::census(self, &budget.start())
    }

    fn without_search(&self) -> Result<Option<Solution>, Error> {
        let pegs = self.pegs();
        let (start, goal) = self.unsettled();
        let discs = start.len();
        let tower = |state: &[u8]| state.iter().all(|&peg| peg == state[0]).then(|| state[0]);
        if discs == 0 {
            return Ok(Some(Solution::new(self, Plan::listed(Vec::new()), true)));
        }
        let (plan, is_proved) = match (pegs.count(), tower(start).zip(tower(goal))) {
            (3, _) if pegs.is_free() => (Plan::between_states(pegs, start, goal)?, true),
            (3, Some((from, to))) if pegs.is_strongly_connected() => {
                (Plan::tower(pegs, discs, from, to)?, true)
            }
            // Bousch proved four pegs. With a peg for each disc, all but the largest move twice.
            (count, Some((from, to))) if pegs.is_free() => {
                let is_proved = count == 4 || discs < count;
                (Plan::tower(pegs, discs, from, to)?, is_proved)
            }
            (4, Some((from, to))) if pegs.centre().is_some_and(|hub| hub != from && hub != to) => {
                (Plan::tower(pegs, discs, from, to)?, true)
            }
            _ => return Ok(None),
        };
        Ok(Some(Solution::new(self, plan, is_proved)))
    }

    fn by_search(&self, most: Option<u128>, budget: &Budget) -> Result<Solution, Error> {
        let moves = search::shortest(self, most, &budget.start())?;
        Ok(Solution::new(self, Plan::listed(moves), true))
    }

    /// Keeps the presumed moves if they are as few as a search's, so that proof changes no move.
    fn confirm(&self, mut presumed: Solution, budget: &Budget) -> Result<Solution, Error> {
        let shortest = self.by_search(Some(presumed.len()), budget)?;
        if shortest.len() < presumed.len() {
            return Ok(shortest);
        }
        presumed.is_proved = true;
        Ok(presumed)
    }
}
