//! `solve`: a score for each line of input.

use std::io::{BufRead, Write};
use std::time::Instant;

use anyhow::{Result, bail, ensure};
use clap::Args;
use perfectplay_connect4::{Budget, Connect4, Outcome, Solver};

use crate::common::{Console, open};
use crate::line::{ends_in_score, first_field, is_separator, is_title, may_be_title};
use crate::setup::Setup;

#[derive(Args)]
pub struct Solve {
    /// Give only -1, 0 or 1: a loss, a draw or a win
    #[arg(long)]
    weak: bool,
    /// Add the nodes and the microseconds
    #[arg(long)]
    stats: bool,
    /// Clear the table before each line, outside the timing
    #[arg(long)]
    cold: bool,
}

impl Solve {
    pub fn run(&self, setup: &Setup, console: &mut Console) -> Result<()> {
        let failures = self.lines(open(None)?, setup, console)?;
        ensure!(failures == 0, "lines not solved: {failures}");
        Ok(())
    }

    /// Answers each line as it arrives, and returns how many failed.
    pub fn lines(&self, input: impl BufRead, setup: &Setup, console: &mut Console) -> Result<u64> {
        let (rules, mut solver, budget) = (setup.rules()?, setup.solver()?, setup.budget());
        let (mut number, mut failures) = (0_u64, 0);
        let (mut is_at_top, mut title) = (true, None);
        for bytes in input.split(b'\n') {
            for line in String::from_utf8_lossy(&bytes?).trim_end().split('\r') {
                number += 1;
                if line.chars().all(is_separator) {
                    continue;
                }
                let is_first = is_at_top;
                // Below a header, `n/a,18` is a bad position and no part of the title.
                is_at_top &= is_title(line) && !(title.is_some() && ends_in_score(line));
                if is_at_top {
                    title = Some(number);
                    continue;
                }
                if let Some(number) = title.take() {
                    console.remark(format_args!("skipped a title, to line {number}"))?;
                }
                match self.answer(line, rules, &mut solver, &budget) {
                    Ok(answer) => {
                        if is_first && may_be_title(line) {
                            let doubt = "may be a title, but its first field is read as moves";
                            console.remark(format_args!("line {number} {doubt}"))?;
                        }
                        writeln!(console, "{answer}")?;
                    }
                    Err(cause) => {
                        failures += 1;
                        console.remark(format_args!("error: line {number}: {cause}"))?;
                    }
                }
                console.flush()?;
            }
        }
        if let Some(number) = title {
            bail!("line {number} is not a list of columns, and no position follows it");
        }
        Ok(failures)
    }

    fn answer(
        &self,
        line: &str,
        rules: Connect4,
        solver: &mut Solver,
        budget: &Budget,
    ) -> Result<String> {
        let moves = first_field(line, rules)?;
        let board = rules.parse_moves(&moves)?;
        if self.cold {
            solver.clear();
        }
        let started = Instant::now();
        let score = if self.weak {
            match solver.outcome(&board, budget)? {
                Outcome::Loss => -1,
                Outcome::Draw => 0,
                Outcome::Win => 1,
            }
        } else {
            solver.score(&board, budget)?.get()
        };
        let micros = started.elapsed().as_micros();
        Ok(if self.stats {
            format!("{moves} {score} {} {micros}", solver.nodes())
        } else {
            format!("{moves} {score}")
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::piped;

    #[test]
    fn bad_lines_are_reported_and_the_rest_solved() {
        let input = "4455 0\r\n\n40\n4, 4, 5, 5 18\r4343434\n4 4 5 5\n";
        let (scores, errors) = piped("connect4 solve --table-mib 1", input).unwrap();
        assert_eq!(scores, "4455 18\n4,4,5,5 18\n4343434 -18\n");
        let errors: Vec<_> = errors.lines().collect();
        assert!(errors[0].starts_with("error: line 3: move 2: cannot play column 0"));
        assert!(errors[1].starts_with("error: line 6: a space ends the moves"));
    }

    #[test]
    fn a_title_is_skipped_only_above_positions() {
        let input = "Openings\nmoves,score\n4455,18\n,\n\"4,4,5,5\";18\nmoves\n";
        let (scores, remarks) = piped("connect4 solve --table-mib 1", input).unwrap();
        assert_eq!(scores, "4455 18\n4,4,5,5 18\n");
        assert!(remarks.starts_with("skipped a title, to line 2\nerror: line 6:"));
        let (_, remarks) = piped("connect4 solve", "moves,score\nn/a,18\n").unwrap();
        assert!(remarks.contains("error: line 2:"), "{remarks}");
        assert!(piped("connect4 solve", "moves\n").is_err());
    }

    #[test]
    fn a_title_that_starts_like_a_game_is_pointed_out() {
        for (input, line) in [
            ("4 in a row\n44\n", 1),
            ("moves,score\n-,points\n44,1\n", 2),
        ] {
            let (_, remarks) = piped("connect4 solve", input).unwrap();
            assert!(remarks.contains(&format!("line {line} may be a title")));
        }
        let (_, remarks) = piped("connect4 solve", "4455 won\n4 lost\n").unwrap();
        assert_eq!(remarks, "");
    }
}
