//! The flags that describe a puzzle and a move list.

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use clap::error::ErrorKind;
use clap::{Args, CommandFactory, ValueEnum};
use perfectplay_hanoi::{Checker, Error, Hanoi, Move, Naming, Pegs, Reason, State};

#[derive(Args)]
pub struct Setup {
    /// The height of the tower
    #[arg(long, global = true, value_name = "N")]
    discs: Option<usize>,
    /// The tower's peg, from 0 [default: the first]
    #[arg(long, global = true, value_name = "PEG", value_parser = peg, conflicts_with = "start")]
    from: Option<u8>,
    /// The peg that the tower goes to [default: the last]
    #[arg(long, global = true, value_name = "PEG", value_parser = peg, conflicts_with = "goal")]
    to: Option<u8>,
    /// Start from this state: each disc's peg, largest disc first
    #[arg(long, global = true, value_name = "STATE")]
    start: Option<State>,
    /// End in this state
    #[arg(long, global = true, value_name = "STATE")]
    goal: Option<State>,
    /// The number of pegs
    #[arg(long, global = true, value_name = "P", default_value_t = 3)]
    pegs: usize,
    /// Which moves are allowed
    #[arg(
        long,
        global = true,
        value_enum,
        ignore_case = true,
        default_value = "free"
    )]
    variant: Variant,
    /// Allow only these moves, such as 0-1,1-2,2-0
    #[arg(long, global = true, value_delimiter = ',', conflicts_with = "variant")]
    arcs: Vec<Move>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Variant {
    /// Between any two pegs
    Free,
    /// To the next peg, wrapping round
    Cyclic,
    /// Between neighbours
    Linear,
    /// To or from peg 0
    Star,
}

impl Setup {
    /// Exits with a usage error if no puzzle is given, which clap cannot ask of global flags.
    pub fn require_puzzle<C: CommandFactory>(&self) {
        if self.discs.is_none() && self.start.is_none() && self.goal.is_none() {
            let message = "no puzzle is given: add --discs N, or --start STATE --goal STATE";
            let mut command = C::command().name("hanoi");
            command
                .error(ErrorKind::MissingRequiredArgument, message)
                .exit();
        }
    }

    pub fn puzzle(&self) -> Result<Hanoi> {
        let pegs = match self.variant {
            _ if !self.arcs.is_empty() => Pegs::new(
                self.pegs,
                self.arcs.iter().map(|arc| (arc.from(), arc.to())),
            ),
            Variant::Free => Pegs::free(self.pegs),
            Variant::Cyclic => Pegs::cyclic(self.pegs),
            Variant::Linear => Pegs::linear(self.pegs),
            Variant::Star => Pegs::star(self.pegs),
        }?;
        let given = self.start.as_ref().or(self.goal.as_ref()).map(State::discs);
        let discs = match (self.discs, given) {
            (Some(discs), Some(given)) if discs != given => {
                bail!("the state has {given} discs, not {discs}")
            }
            (discs, given) => discs.or(given).unwrap_or_default(),
        };
        let last = pegs.count() as u8 - 1;
        let (from, to) = (self.from.unwrap_or(0), self.to.unwrap_or(last));
        let towers = Hanoi::tower(pegs.clone(), discs, from, to)?;
        let start = self.start.as_ref().unwrap_or(towers.start());
        let goal = self.goal.as_ref().unwrap_or(towers.goal());
        Ok(Hanoi::new(pegs, start.clone(), goal.clone())?)
    }
}

fn peg(text: &str) -> Result<u8> {
    match *text.trim().to_ascii_uppercase().as_bytes() {
        [letter @ b'A'..=b'Z'] => Ok(letter - b'A'),
        _ => (text.trim().parse()).map_err(|_| anyhow!("a peg is a small number or a letter")),
    }
}

#[derive(Args, Default)]
pub struct List {
    /// A move list, or - for standard input
    pub file: Option<PathBuf>,
    /// The list numbers its pegs from 1. The other flags still count from 0
    #[arg(long)]
    one_based: bool,
    /// Do not check the numbers that the list gives its discs
    #[arg(long)]
    any_discs: bool,
}

impl List {
    pub fn checker<'a>(&self, hanoi: &'a Hanoi) -> Checker<'a> {
        let naming = if self.one_based {
            Naming::FromOne
        } else {
            Naming::FromZero
        };
        Checker::new(hanoi)
            .with_naming(naming)
            .with_disc_check(!self.any_discs)
    }
}

/// Adds a hint to the errors that a list with another numbering runs into.
pub fn explain(error: Error, checker: &Checker) -> anyhow::Error {
    let Error::IllegalMove(violation) = error else {
        return error.into();
    };
    let mv = violation.rejected();
    let may_be_one_based = checker.naming() == Naming::FromZero
        && violation.number() == Some(1)
        && mv.from().min(mv.to()) > 0;
    match violation.reason() {
        Reason::NoSuchPeg | Reason::EmptyPeg if may_be_one_based => {
            anyhow!("{error}\nIf the list numbers its pegs from 1, add --one-based.")
        }
        Reason::WrongDisc { .. } => {
            anyhow!(
                "{error}\nDiscs count from the smallest. To ignore their numbers, add --any-discs."
            )
        }
        _ => error.into(),
    }
}
