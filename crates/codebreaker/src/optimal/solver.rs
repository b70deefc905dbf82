//! What a [`Solver`] offers of the exact search.

use perfectplay_core::{Budget, Meter};

use super::Task;
use crate::workers::Workers;
use crate::{Code, Error, MAX_OPTIMAL_SECRETS, Optimum, Policy, Ranking, Sieve, Solver};

impl Solver {
    /// The strategy with the least total, whatever the policy.
    ///
    /// If the budget runs out, the result is the best strategy so far, unproved, with a lower bound.
    /// The proof keeps a byte for each candidate and guess, and caches in the rest of the memory.
    /// If that table does not fit, or three quarters of a limit on time or nodes are gone, the rest
    /// goes to a search for a better tree, which needs no table. With no such limit it does a fixed
    /// amount of work.
    ///
    /// The budget's progress has the bounds on the total, and the first guesses tried as its steps.
    ///
    /// ```
    /// # use perfectplay_codebreaker::{Budget, Game, Sieve, Solver};
    /// let optimum = Solver::new().optimal(&Sieve::new(&Game::new(3, "1-7")?)?, &Budget::new())?;
    /// assert_eq!((optimum.strategy().total(), optimum.is_proved()), (1474, true));
    /// # Ok::<(), perfectplay_codebreaker::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::ImpossibleCap`] if no strategy keeps to [`with_max_guesses`](Self::with_max_guesses).
    /// [`Error::Exhausted`] only if the budget runs out before there is any strategy. Otherwise as
    /// for [`strategy`](Self::strategy), or if there are more than [`MAX_OPTIMAL_SECRETS`] candidates.
    pub fn optimal(&self, sieve: &Sieve, budget: &Budget) -> Result<Optimum, Error> {
        let (opener, meter) = (self.opener(sieve), &budget.start());
        self.search(sieve, opener, meter, |task| task.run_or_widen())
    }

    /// The strategy with the least total among those that start with `guess`.
    ///
    /// ```
    /// # use perfectplay_codebreaker::{Budget, Game, Sieve, Solver};
    /// let game = Game::mastermind();
    /// let (start, guess) = (Sieve::new(&game)?, game.parse_code("1234")?);
    /// let optimum = Solver::new().optimal_after(&start, &guess, &Budget::new())?;
    /// assert_eq!(optimum.strategy().total(), 5673);
    /// # Ok::<(), perfectplay_codebreaker::Error>(())
    /// ```
    ///
    /// # Errors
    /// If hard mode forbids the guess, or as for [`optimal`](Self::optimal).
    pub fn optimal_after(
        &self,
        sieve: &Sieve,
        guess: &Code,
        budget: &Budget,
    ) -> Result<Optimum, Error> {
        sieve.game().check_guess(guess, sieve.clues())?;
        let (opener, meter) = (Some(*guess), &budget.start());
        self.search(sieve, opener, meter, |task| task.run_or_widen())
    }

    /// The `count` guesses with the least totals, whatever the policy and the opener.
    ///
    /// If the budget runs out, the result holds the best of those whose totals are proved. Progress
    /// is reported as by [`optimal`](Self::optimal).
    ///
    /// ```
    /// # use perfectplay_codebreaker::{Budget, Game, Sieve, Solver};
    /// let start = Sieve::new(&Game::mastermind())?;
    /// let ranking = Solver::new().rank_optimal(&start, 2, &Budget::new())?;
    /// assert_eq!(ranking.guesses()[0].guess().to_string(), "1123");
    /// assert_eq!(ranking.totals(), [5625, 5625]);
    /// # Ok::<(), perfectplay_codebreaker::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Exhausted`] only if the budget runs out before any total is proved. Otherwise as for
    /// [`optimal`](Self::optimal).
    pub fn rank_optimal(
        &self,
        sieve: &Sieve,
        count: usize,
        budget: &Budget,
    ) -> Result<Ranking, Error> {
        self.search(sieve, None, &budget.start(), |task| task.rank(count))
    }

    /// Sets up an exact search, and lends it to `job` with its threads running.
    pub(crate) fn search<R: Send>(
        &self,
        sieve: &Sieve,
        opener: Option<Code>,
        meter: &Meter,
        job: impl FnOnce(Task) -> Result<R, Error> + Send,
    ) -> Result<R, Error> {
        check_optimal_size(sieve.count().into())?;
        let digits = opener.map(|code| sieve.game().played_digits(&code));
        let opener = opener.zip(digits.transpose()?);
        let start = self.start(sieve, meter)?;
        Workers::run(self.threads, |workers| {
            job(Task {
                sieve,
                start,
                opener,
                policies: &[Policy::Entropy],
                max_guesses: self.max_guesses.unwrap_or(u32::MAX),
                meter,
                workers,
            })
        })
    }
}

pub(crate) fn check_optimal_size(secrets: u128) -> Result<(), Error> {
    let what = "number of secrets for an optimal strategy";
    Error::check_limit(what, secrets, MAX_OPTIMAL_SECRETS)
}
