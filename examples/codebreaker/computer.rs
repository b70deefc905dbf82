//! The computer as a guesser: by a policy, by the optimal search, or from a saved strategy.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use perfectplay_codebreaker::{Advice, Budget, Code, Game, Optimum, Sieve, Solver, Strategy};

use crate::common::{Console, Output, read_text};
use crate::options::{Play, Rules};

pub struct Computer {
    solver: Solver,
    budget: Budget,
    is_optimal: bool,
    strategy: Option<Strategy>,
}

impl Computer {
    pub fn new(play: &Play, game: &Game) -> Result<Self> {
        Ok(Self {
            solver: play.solver(game)?,
            budget: play.limits.budget(),
            is_optimal: play.is_optimal(),
            strategy: None,
        })
    }

    pub fn is_optimal(&self) -> bool {
        self.is_optimal
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    pub fn follow(&mut self, strategy: Strategy) {
        self.strategy = Some(strategy);
    }

    pub fn strategy(&self, sieve: &Sieve) -> Result<Strategy> {
        Ok(with_spinner(|| self.solver.strategy(sieve, &self.budget))?)
    }

    pub fn optimum(&self, sieve: &Sieve, console: &mut Console) -> Result<Optimum> {
        let optimum = with_spinner(|| self.solver.optimal(sieve, &self.budget))?;
        if let Some(cause) = optimum.exhausted() {
            console.remark(format_args!("not proved optimal: {cause}"))?;
        }
        Ok(optimum)
    }

    pub fn advice(&self, sieve: &Sieve, console: &mut Console) -> Result<Advice> {
        if self.is_optimal {
            let guess = self.optimum(sieve, console)?.strategy().root().guess();
            return Ok(sieve.assess(&guess, &self.budget)?);
        }
        Ok(self.solver.best_move(sieve, &self.budget)?)
    }

    /// The next guess of a game in progress. A strategy is kept for as long as the game follows it.
    pub fn guess(&mut self, sieve: &Sieve, console: &mut Console) -> Result<Code> {
        if let Some(strategy) = &self.strategy {
            match strategy.follow(sieve.clues()) {
                Some(step) => return Ok(step.guess()),
                None => {
                    console.remark("the game has left the strategy, so the policy takes over")?;
                }
            }
        }
        if self.is_optimal {
            let strategy = self.optimum(sieve, console)?.into_strategy();
            return Ok(self.strategy.insert(strategy).root().guess());
        }
        let advice = self.advice(sieve, console)?;
        if advice.is_sampled() {
            console.remark("this guess is the best of a sample, as a full scan would be slow")?;
        }
        Ok(advice.guess())
    }
}

fn with_spinner<T>(search: impl FnOnce() -> T) -> T {
    let spinner = ProgressBar::new_spinner().with_message("searching");
    if !spinner.is_hidden() {
        spinner.enable_steady_tick(Duration::from_millis(200));
    }
    let result = search();
    spinner.finish_and_clear();
    result
}

pub fn load_strategy(path: &Path) -> Result<Strategy> {
    let loaded = serde_json::from_str(&read_text(path)?);
    loaded.with_context(|| format!("cannot load the strategy in {}", path.display()))
}

pub fn strategy_output<'a>(path: &'a Path, rules: &Rules) -> Result<Output<'a>> {
    ensure!(
        !rules.come_from(path),
        "{} is a word list: choose another name",
        path.display()
    );
    Output::new(path, "json", r#"{"version":"#)
}
