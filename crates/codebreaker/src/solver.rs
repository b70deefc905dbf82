//! The entry point for guesses and strategies.

use std::slice::from_ref;

use perfectplay_core::{Budget, Meter};

use crate::allowed::Allowed;
use crate::policy::{BestGuesses, Likely, Planner, Position};
use crate::strategy::Tree;
use crate::workers::Workers;
use crate::{Advice, Boards, Code, Error, Game, Policy, Ranking, Sieve, Strategy};

/// Chooses guesses and builds strategies. It holds only options, so one solver serves any game.
///
/// No guess or total depends on the number of threads. For a [`Budget`], a node is one guess scored
/// against one secret. In [hard mode](crate::Game::with_hard_mode), only the guesses that it allows are
/// chosen.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Solver {
    policy: Option<Policy>,
    opener: Option<Code>,
    pub(crate) candidates_only: bool,
    pub(crate) max_guesses: Option<u32>,
    pub(crate) threads: usize,
    pub(crate) seed: u64,
}

impl Solver {
    /// The default [policy](Self::policy) over all guesses, on one thread.
    pub fn new() -> Self {
        Self::default()
    }

    /// How [`best_move`](Self::best_move), [`rank`](Self::rank) and [`strategy`](Self::strategy)
    /// choose.
    pub fn with_policy(mut self, policy: Policy) -> Self {
        self.policy = Some(policy);
        self
    }

    /// The policy that was chosen. Without a choice it is [`Policy::Likely`] where words
    /// [have weights](Game::has_weights), and [`Policy::Minimax`] elsewhere.
    pub fn policy(&self, game: &Game) -> &Policy {
        match &self.policy {
            Some(chosen) => chosen,
            None if game.has_weights() => &Policy::Likely,
            None => &Policy::Minimax,
        }
    }

    /// The guess to make while there are no clues. In a word game it need not be in any list.
    pub fn with_opener(mut self, opener: Code) -> Self {
        self.opener = Some(opener);
        self
    }

    /// Whether every guess but the opener must be a candidate.
    pub fn with_candidates_only(mut self, candidates_only: bool) -> Self {
        self.candidates_only = candidates_only;
        self
    }

    /// The most guesses that [`optimal`](Self::optimal), [`optimal_after`](Self::optimal_after) and
    /// [`rank_optimal`](Self::rank_optimal) may take from their position.
    pub fn with_max_guesses(mut self, guesses: u32) -> Self {
        self.max_guesses = Some(guesses);
        self
    }

    /// The most threads to build strategies with. It has no effect without the `parallel` feature.
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// The seed of the samples that [`best_move`](Self::best_move) takes in large games.
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// The policy's guess. Where a full scan would be slow or not fit in memory, it is the best of
    /// a sample and [says so](Advice::is_sampled). When no candidate is left, it carries on among
    /// the [further guesses](Sieve::unlisted).
    ///
    /// ```
    /// # use perfectplay_codebreaker::{Budget, Game, Sieve, Solver};
    /// let advice = Solver::new().best_move(&Sieve::new(&Game::mastermind())?, &Budget::new())?;
    /// assert_eq!((advice.guess().to_string(), advice.largest_part()), ("1122".into(), 256));
    /// # Ok::<(), perfectplay_codebreaker::Error>(())
    /// ```
    ///
    /// # Errors
    /// If no code or word fits, the opener is illegal, or the budget runs out.
    pub fn best_move(&self, sieve: &Sieve, budget: &Budget) -> Result<Advice, Error> {
        match self.opener(sieve) {
            Some(opener) => sieve.assess(&opener, budget),
            None => Ok(self.rank(sieve, 1, budget)?.guesses()[0]),
        }
    }

    /// The policy's `count` best guesses, whatever the opener. It samples where
    /// [`best_move`](Self::best_move) does.
    ///
    /// A guess that tells nothing is left out, and [`Policy::First`] lists only candidates.
    ///
    /// ```
    /// # use perfectplay_codebreaker::{Budget, Game, Sieve, Solver};
    /// let ranking = Solver::new().rank(&Sieve::new(&Game::mastermind())?, 3, &Budget::new())?;
    /// let guesses = ranking.guesses().iter().map(|advice| advice.guess().to_string());
    /// assert!(guesses.eq(["1122", "1133", "1144"]));
    /// # Ok::<(), perfectplay_codebreaker::Error>(())
    /// ```
    ///
    /// # Errors
    /// If no code or word fits, or the budget runs out.
    pub fn rank(&self, sieve: &Sieve, count: usize, budget: &Budget) -> Result<Ranking, Error> {
        let (sieve, meter) = (&sieve.to_solve()?, &budget.start());
        let guesses = match self.policy(sieve.game()) {
            Policy::Likely => Likely::new(self, sieve.game(), meter).rank(from_ref(sieve), count),
            _ => BestGuesses {
                solver: self,
                sieve,
                count,
                meter,
            }
            .find(),
        };
        guesses.map(Ranking::of)
    }

    /// The `count` best guesses for all the open boards together, by [`Policy::Likely`]. A word that
    /// is certain on one board comes first. Before any clue, an opener is the only guess. Hard mode
    /// allows what [`Boards::check_guess`] does.
    ///
    /// The figures are sums over the boards, but for the largest part. A board that no word fits
    /// is left out.
    ///
    /// # Errors
    /// If another policy was chosen, no open board has a word that fits, or the budget runs out.
    pub fn rank_boards(
        &self,
        boards: &Boards,
        count: usize,
        budget: &Budget,
    ) -> Result<Ranking, Error> {
        if !matches!(self.policy, None | Some(Policy::Likely)) {
            return Err(Error::NeedsOneBoard);
        }
        let (mut open, mut refusal) = (Vec::new(), Error::EmptyGame("every board is solved"));
        for sieve in boards.sieves().iter().filter(|sieve| !sieve.is_solved()) {
            match sieve.to_solve() {
                Ok(sieve) => open.push(sieve),
                Err(error) => refusal = error,
            }
        }
        let (first, meter) = (open.first().ok_or(refusal)?, &budget.start());
        Ok(Ranking::of(match self.opener(first) {
            Some(opener) => vec![Advice::on_all(&open, &opener, meter)?],
            None => Likely::new(self, first.game(), meter).rank(&open, count)?,
        }))
    }

    /// The policy's guess for every position that can follow. Only [`Policy::Likely`] ever samples.
    ///
    /// ```
    /// # use perfectplay_codebreaker::{Budget, Game, Sieve, Solver};
    /// let knuth = Solver::new().strategy(&Sieve::new(&Game::mastermind())?, &Budget::new())?;
    /// assert_eq!(knuth.histogram(), [1, 6, 62, 533, 694]);
    /// # Ok::<(), perfectplay_codebreaker::Error>(())
    /// ```
    ///
    /// # Errors
    /// If no candidate is left, the opener is illegal, the budget runs out, or a size is past
    /// [`MAX_STRATEGY_SECRETS`](crate::MAX_STRATEGY_SECRETS) or
    /// [`MAX_SCAN_GUESSES`](crate::MAX_SCAN_GUESSES).
    pub fn strategy(&self, sieve: &Sieve, budget: &Budget) -> Result<Strategy, Error> {
        let (game, meter) = (sieve.game(), budget.start());
        let first = self.opener(sieve);
        let opener = first.map(|code| game.played_digits(&code)).transpose()?;
        let start = self.start(sieve, &meter)?;
        let tree = Workers::run(self.threads, |workers| match self.policy(game) {
            Policy::Likely => Likely::new(self, game, &meter).tree(sieve, opener, workers),
            policy => Planner::new(game, policy, start.candidates.len(), &meter)?
                .tree(start, opener, workers),
        })?;
        Ok(Strategy::new(sieve, &tree, first)?)
    }

    /// Lists the candidates, and charges for a strategy that finds them.
    pub(crate) fn start(&self, sieve: &Sieve, meter: &Meter) -> Result<Position, Error> {
        Strategy::check_size(sieve)?;
        meter.reserve(sieve.count() as usize * Tree::BYTES_PER_SECRET)?;
        self.position(sieve, meter)
    }

    pub(crate) fn position(&self, sieve: &Sieve, meter: &Meter) -> Result<Position, Error> {
        Ok(Position {
            candidates: sieve.select(0..sieve.count(), meter)?,
            history: sieve.history(),
            allowed: self.allowed(sieve),
        })
    }

    pub(crate) fn allowed(&self, sieve: &Sieve) -> Allowed {
        if self.candidates_only {
            Allowed::Candidates
        } else {
            sieve.allowed()
        }
    }

    pub(crate) fn opener(&self, sieve: &Sieve) -> Option<Code> {
        self.opener.filter(|_| sieve.clues().is_empty())
    }
}
