//! The commands that talk to a person.

use std::cmp::Ordering;
use std::io::Write;

use anyhow::{Context, Result};
use perfectplay_codebreaker::{Budget, Clue, Code, Game, Scoring, Sieve};

use crate::common::{Console, Reply};
use crate::computer::Computer;
use crate::reports;

/// The computer's side of a game: it guesses, and the person answers.
struct Seeker {
    computer: Computer,
    sieve: Sieve,
    /// The person's secret, if they gave it so that their answers are checked.
    secret: Option<Code>,
}

impl Seeker {
    /// Makes one guess and takes its answer, with any corrections that the answer calls for.
    fn turn(&mut self, console: &mut Console) -> Result<Reply<Clue>> {
        let guess = self.computer.guess(&self.sieve, console)?;
        writeln!(console, "guess: {guess}")?;
        let prompt = match self.sieve.game().scoring() {
            Scoring::Marks => "marks (G, Y, B), undo or quit?",
            _ => "exact and near, undo or quit?",
        };
        loop {
            let reply = console.ask(prompt, |line| self.answer(guess, line))?;
            match reply {
                Reply::Answer(_) if self.sieve.count() == 0 => match self.mend(console)? {
                    Reply::Answer(()) => return Ok(Reply::Answer(self.last_clue())),
                    Reply::Undo => {
                        self.sieve.undo();
                        writeln!(console, "guess: {guess}")?;
                    }
                    Reply::Quit => return Ok(Reply::Quit),
                },
                _ => return Ok(reply),
            }
        }
    }

    fn answer(&mut self, guess: Code, line: &str) -> Result<Clue> {
        let game = self.sieve.game();
        let clue = Clue::new(guess, game.parse_feedback(line)?);
        if let Some(secret) = &self.secret {
            game.check_clue(&clue, secret)?;
        }
        self.sieve.add(clue, &Budget::new())?;
        Ok(clue)
    }

    /// Asks for corrections until the clues agree.
    fn mend(&mut self, console: &mut Console) -> Result<Reply<()>> {
        while self.sieve.count() == 0 {
            console.remark("no secret fits all the answers")?;
            reports::suspects(&self.sieve, &Budget::new(), console)?;
            let prompt = "NUMBER=ANSWER to correct a clue, a new last answer, undo or quit?";
            match console.ask(prompt, |line| self.correct(line))? {
                Reply::Answer(()) => {}
                other => return Ok(other),
            }
        }
        Ok(Reply::Answer(()))
    }

    fn correct(&mut self, line: &str) -> Result<()> {
        let clues = self.sieve.clues();
        let (number, answer) = match line.split_once('=') {
            None => (Some(clues.len()), line),
            Some((name, answer)) => {
                // A clue is named by its guess, or by its number.
                let guess = self.sieve.game().parse_code(name).ok();
                let index = clues.iter().rposition(|clue| Some(clue.guess()) == guess);
                let number = name
                    .trim()
                    .parse()
                    .ok()
                    .filter(|number| (1..=clues.len()).contains(number));
                (number.or(index.map(|index| index + 1)), answer)
            }
        };
        let number =
            number.with_context(|| format!("the clues are numbered 1 to {}", clues.len()))?;
        let feedback = self.sieve.game().parse_feedback(answer)?;
        Ok(self.sieve.correct(number - 1, feedback, &Budget::new())?)
    }

    fn last_clue(&self) -> Clue {
        self.sieve.clues()[self.sieve.clues().len() - 1]
    }
}

pub fn assist(
    computer: Computer,
    sieve: Sieve,
    secret: Option<Code>,
    console: &mut Console,
) -> Result<()> {
    for clue in sieve.clues() {
        console.remark(format_args!("starting after {clue}"))?;
        if let Some(secret) = &secret {
            sieve.game().check_clue(clue, secret)?;
        }
    }
    let mut seeker = Seeker {
        computer,
        sieve,
        secret,
    };
    loop {
        if let Some(secret) = seeker.sieve.secret() {
            return Ok(writeln!(console, "secret: {secret}")?);
        }
        match seeker.turn(console)? {
            Reply::Answer(_) => {}
            Reply::Undo => undo(seeker.sieve.undo(), console)?,
            Reply::Quit => return Ok(()),
        }
    }
}

pub fn play(game: &Game, hidden: Code, console: &mut Console) -> Result<()> {
    introduce(game, console)?;
    let mut guesses = Vec::new();
    while guesses.last() != Some(&hidden) {
        match take_guess(game, hidden, guesses.len() + 1, console)? {
            Reply::Answer(guess) => guesses.push(guess),
            Reply::Undo => undo(guesses.pop(), console)?,
            Reply::Quit => return Ok(writeln!(console, "secret: {hidden}")?),
        }
    }
    Ok(writeln!(console, "guesses: {}", guesses.len())?)
}

/// The person guesses first, and the computer always gets the same number of turns.
pub fn duel(
    computer: Computer,
    sieve: Sieve,
    secret: Option<Code>,
    hidden: Code,
    console: &mut Console,
) -> Result<()> {
    let game = sieve.game().clone();
    introduce(&game, console)?;
    console.remark("think of a secret too: we take turns")?;
    let mut seeker = Seeker {
        computer,
        sieve,
        secret,
    };
    let mut guesses = Vec::new();
    let computer_won = loop {
        if guesses.len() == seeker.sieve.clues().len() {
            match take_guess(&game, hidden, guesses.len() + 1, console)? {
                Reply::Answer(guess) => guesses.push(guess),
                Reply::Undo => undo(seeker.sieve.undo(), console)?,
                Reply::Quit => return Ok(writeln!(console, "secret: {hidden}")?),
            }
            continue;
        }
        match seeker.turn(console)? {
            Reply::Answer(clue) => {
                let won = game.is_win(clue.feedback());
                if won || guesses.last() == Some(&hidden) {
                    break won;
                }
            }
            Reply::Undo => undo(guesses.pop(), console)?,
            Reply::Quit => return Ok(writeln!(console, "secret: {hidden}")?),
        }
    };
    let winner = match (guesses.last() == Some(&hidden)).cmp(&computer_won) {
        Ordering::Greater => "you",
        Ordering::Less => "computer",
        Ordering::Equal => "draw",
    };
    writeln!(console, "secret: {hidden}")?;
    Ok(writeln!(console, "winner: {winner}")?)
}

fn introduce(game: &Game, console: &mut Console) -> Result<()> {
    let (length, symbols) = (game.length(), String::from_iter(game.symbols()));
    let secrets = game.secret_count();
    Ok(console.remark(format_args!(
        "my secret is {length} of {symbols}, one of {secrets}"
    ))?)
}

fn take_guess(
    game: &Game,
    hidden: Code,
    number: usize,
    console: &mut Console,
) -> Result<Reply<Code>> {
    let prompt = format_args!("your guess {number}, undo or quit?");
    let reply = console.ask(prompt, |line| game.parse_code(line))?;
    if let Reply::Answer(guess) = &reply {
        writeln!(console, "feedback: {}", game.score(guess, &hidden))?;
    }
    Ok(reply)
}

fn undo(taken_back: Option<impl ToString>, console: &mut Console) -> Result<()> {
    Ok(console.remark(match taken_back {
        Some(last) => format!("took back {}", last.to_string()),
        None => "there is nothing to undo".to_owned(),
    })?)
}
