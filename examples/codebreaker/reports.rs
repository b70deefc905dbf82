//! The commands that print one result.

use std::io::Write;

use anyhow::Result;
use perfectplay_codebreaker::{Budget, Sieve, Strategy};

use crate::common::{Console, Output, spaced, yes_no};
use crate::computer::Computer;

const LISTED: usize = 20;

pub fn sieve(sieve: &Sieve, all: bool, budget: &Budget, console: &mut Console) -> Result<()> {
    writeln!(console, "candidates: {}", sieve.count())?;
    for code in sieve
        .candidates()
        .take(if all { usize::MAX } else { LISTED })
    {
        writeln!(console, "{code}")?;
    }
    suspects(sieve, budget, console)
}

/// Says which clues may be wrong, if no candidate is left.
pub fn suspects(sieve: &Sieve, budget: &Budget, console: &mut Console) -> Result<()> {
    if sieve.count() > 0 {
        return Ok(());
    }
    let suspects = sieve.suspects(budget)?;
    let numbers = spaced(suspects.iter().map(|suspect| suspect.index() + 1));
    writeln!(console, "{}", format!("suspects: {numbers}").trim_end())?;
    for suspect in &suspects {
        let (number, clue) = (suspect.index() + 1, suspect.clue());
        let answers = spaced(suspect.corrections());
        writeln!(console, "clue {number} ({clue}) could have been: {answers}")?;
    }
    if suspects.is_empty() {
        writeln!(console, "more than one clue is wrong")?;
    }
    Ok(())
}

pub fn next(computer: &Computer, sieve: &Sieve, console: &mut Console) -> Result<()> {
    suspects(sieve, computer.budget(), console)?;
    let advice = computer.advice(sieve, console)?;
    writeln!(console, "guess: {}", advice.guess())?;
    writeln!(console, "can win: {}", yes_no(advice.can_win()))?;
    writeln!(console, "largest part: {}", advice.largest_part())?;
    if advice.is_sampled() {
        writeln!(console, "sampled: yes")?;
    }
    Ok(())
}

pub fn tree(
    computer: &Computer,
    sieve: &Sieve,
    json: Option<Output>,
    console: &mut Console,
) -> Result<()> {
    suspects(sieve, computer.budget(), console)?;
    let strategy = if computer.is_optimal() {
        let optimum = computer.optimum(sieve, console)?;
        counts(optimum.strategy(), console)?;
        writeln!(console, "proved: {}", yes_no(optimum.is_proved()))?;
        if !optimum.is_proved() {
            writeln!(console, "lower bound: {}", optimum.lower_bound())?;
        }
        optimum.into_strategy()
    } else {
        let strategy = computer.strategy(sieve)?;
        counts(&strategy, console)?;
        strategy
    };
    json.map_or(Ok(()), |json| {
        json.write(&(serde_json::to_string(&strategy)? + "\n"), console)
    })
}

fn counts(strategy: &Strategy, console: &mut Console) -> Result<()> {
    writeln!(console, "guess: {}", strategy.root().guess())?;
    writeln!(console, "total: {}", strategy.total())?;
    writeln!(console, "worst: {}", strategy.worst())?;
    writeln!(console, "histogram: {}", spaced(strategy.histogram()))?;
    Ok(writeln!(console, "average: {:.4}", strategy.average())?)
}
