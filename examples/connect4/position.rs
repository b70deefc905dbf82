//! `analyze` and `best`: questions about one position.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use perfectplay_connect4::{Assessment, Board};

use crate::common::{Console, read_text, spaced, yes_no};
use crate::draw::{Drawing, disc};
use crate::setup::Setup;

#[derive(Args)]
#[group(required = true, multiple = false)]
struct Position {
    /// The columns played, from 1: 4453, or 10,4,12; - is the empty board
    moves: Option<String>,
    /// Read the moves, or a grid of X, O and ., from a file (- is standard input)
    #[arg(long)]
    file: Option<PathBuf>,
}

impl Position {
    fn board(&self, setup: &Setup) -> Result<Board> {
        let text = match &self.file {
            Some(path) => read_text(path)?,
            None => self.moves.clone().unwrap_or_default(),
        };
        ensure!(
            !text.trim().is_empty(),
            "no position was given; - is the empty board"
        );
        Ok(setup.rules()?.parse(&text)?)
    }
}

#[derive(Args)]
pub struct Analyze {
    #[command(flatten)]
    position: Position,
    /// Add the line of best play
    #[arg(long)]
    line: bool,
}

impl Analyze {
    pub fn run(&self, setup: &Setup, out: &mut Console) -> Result<()> {
        let board = self.position.board(setup)?;
        let (mut solver, budget) = (setup.solver()?, setup.budget());
        writeln!(out, "{}", Drawing(&board))?;
        out.flush()?;

        let scores = solver.column_scores(&board, &budget)?;
        let cells = scores
            .iter()
            .map(|score| score.map_or(".".into(), |it| it.to_string()));
        writeln!(out, "scores: {}", spaced(cells))?;
        if let Some(column) = solver.best_move(&board, &budget)? {
            writeln!(out, "best: {}", column + 1)?;
        }
        let score = solver.score(&board, &budget)?;
        writeln!(out, "score: {score}")?;
        match (board.winner(), board.outcome()) {
            (Some(winner), _) => writeln!(out, "value: {} has won", disc(winner))?,
            (None, Some(_)) => writeln!(out, "value: the game is drawn")?,
            (None, None) => {
                let mover = disc(board.to_move());
                writeln!(
                    out,
                    "value: {} for {mover}, who is to move",
                    score.value(&board)
                )?;
            }
        }
        if self.line {
            out.flush()?;
            let line = solver.best_line(&board, &budget)?;
            writeln!(
                out,
                "line: {}",
                spaced(line.iter().map(|column| column + 1))
            )?;
        }
        Ok(())
    }
}

#[derive(Args)]
pub struct Best {
    #[command(flatten)]
    position: Position,
    /// The time to think [default: 1000]
    #[arg(long, value_name = "N")]
    millis: Option<u64>,
}

impl Best {
    pub fn run(&self, setup: &Setup, out: &mut Console) -> Result<()> {
        let board = self.position.board(setup)?;
        let budget = setup.timed_budget(self.millis, 1000);
        let choice = setup.player(&budget)?.choose_move(&board, &budget)?;
        let choice = choice.context("the game is over, so there is no move to make")?;
        writeln!(out, "best: {}", choice.best_move() + 1)?;
        writeln!(out, "proved: {}", yes_no(choice.is_proved()))?;
        match choice.assessment() {
            Assessment::Proved(value) => writeln!(out, "value: {value}")?,
            Assessment::Keeps(outcome) => writeln!(out, "keeps: {outcome}")?,
            Assessment::Estimate { plies, .. } => writeln!(out, "depth: {plies}")?,
            _ => writeln!(out, "The move is forced.")?,
        }
        Ok(())
    }
}
