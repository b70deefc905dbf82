//! The arguments that describe a position.

use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};
use clap::Args;
use perfectplay_nim::{Game, Position, Rule, Solver};

#[derive(Args)]
pub struct Start {
    game: Game,
    /// The size of each heap; RULE@SIZE gives one a rule of its own
    #[arg(required = true, value_name = "HEAP", allow_negative_numbers = true)]
    heaps: Vec<Heaps>,
    /// In fibonacci, the most that the next move may take
    #[arg(long, value_name = "N")]
    max_take: Option<u64>,
    #[command(flatten)]
    pub convention: Convention,
}

impl Start {
    pub fn position(&self) -> Result<Position> {
        let sizes = self.heaps.iter().flat_map(|heaps| heaps.sizes.clone());
        let position = Position::new(&self.game, sizes)?;
        ensure!(
            self.max_take.is_none() || self.game == Game::Fibonacci,
            "only fibonacci has a largest take"
        );
        if let Game::Sum(usual) = &self.game {
            return Ok(Position::sum(self.heaps.iter().flat_map(|heaps| {
                let rule = heaps.rule.as_ref().unwrap_or(usual);
                heaps.sizes.iter().map(|&size| (rule.clone(), size))
            })));
        }
        ensure!(
            self.heaps.iter().all(|heaps| heaps.rule.is_none()),
            "a heap cannot have a rule of its own in {}",
            self.game
        );
        Ok(match self.max_take {
            Some(max_take) => Position::fibonacci(position.heaps()[0], max_take),
            None => position,
        })
    }
}

#[derive(Args, Clone, Copy)]
pub struct Convention {
    /// The player who moves last loses
    #[arg(long)]
    pub misere: bool,
}

impl Convention {
    pub fn solver(self) -> Solver {
        Solver::new().with_misere(self.misere)
    }
}

/// One argument: `7`, `3,4,5` or `kayles@7`.
#[derive(Clone)]
struct Heaps {
    rule: Option<Rule>,
    sizes: Vec<u64>,
}

impl FromStr for Heaps {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (rule, list) = match text.split_once('@') {
            Some((rule, list)) => (Some(rule.parse()?), list),
            None => (None, text),
        };
        let thousands = |group: &str| group.len() == 3 && group.parse::<u64>().is_ok();
        let is_grouped = |word: &str| {
            word.split_once(',')
                .is_some_and(|(_, rest)| rest.split(',').all(thousands))
        };
        let is_padded_group = |size: &str| thousands(size) && size.starts_with('0');
        ensure!(
            !list.split(' ').any(is_grouped) && !list.split([',', ' ']).any(is_padded_group),
            "this could be one heap or several: write a size without separators, and put spaces \
             between heaps"
        );
        let sizes = list.split([',', ' ']).filter(|size| !size.is_empty());
        let sizes: Option<Vec<_>> = sizes.map(|size| size.parse().ok()).collect();
        let sizes = sizes.filter(|sizes| !sizes.is_empty()).with_context(|| {
            format!(
                "a heap is a whole number from 0 to the limit of {}",
                u64::MAX
            )
        })?;
        Ok(Self { rule, sizes })
    }
}
