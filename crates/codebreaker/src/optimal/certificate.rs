//! Writes a certificate: the game, a strategy, and the [claims] that rule out a better one.
//! The crate `perfectplay-certificate` checks it, and defines the format.

use perfectplay_core::Budget;

use super::claims;
use super::floor::Total;
use crate::{Clue, Code, Error, Feedback, Game, Sieve, Solver, Step, Strategy};

/// The checker lists every guess, and keeps its answer to every candidate.
const MOST_GUESSES: u64 = 1 << 20;
const MOST_ANSWERS: u64 = 1 << 28;
const BREAKS_OPTIONS: Error = Error::NotCertifiable("the strategy breaks the solver's options");

impl Solver {
    /// A proof that no strategy has a smaller total than this one, as text that the crate
    /// `perfectplay-certificate` checks without trusting this crate.
    ///
    /// It speaks of the strategies that keep to this solver's opener, cap and choice of guesses.
    /// Writing it takes a search of its own, of about the length of [`optimal`](Self::optimal)'s.
    /// Several threads may find other claims from run to run; one thread always writes the same text.
    ///
    /// ```
    /// # use perfectplay_codebreaker::{Budget, Game, Sieve, Solver};
    /// let (solver, budget) = (Solver::new(), Budget::new());
    /// let optimum = solver.optimal(&Sieve::new(&Game::new(3, "1-4")?)?, &budget)?;
    /// let certificate = solver.certify(optimum.strategy(), &budget)?;
    /// assert!(certificate.lines().any(|line| line == "total 206"));
    /// # Ok::<(), perfectplay_codebreaker::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::NotCertifiable`] if there is a better strategy, or this one breaks the solver's
    /// options. Also if the budget runs out, or as for [`check_certifiable`](Self::check_certifiable).
    pub fn certify(&self, strategy: &Strategy, budget: &Budget) -> Result<String, Error> {
        let (game, meter) = (strategy.game(), &budget.start());
        let sieve = Sieve::with_clues(game, strategy.clues(), meter)?;
        self.check_certifiable(&sieve)?;
        let (opener, total) = (self.opener(&sieve), strategy.total());
        let mut text = self.heading(&sieve);
        if self.max_guesses.is_some_and(|cap| strategy.worst() > cap) {
            return Err(BREAKS_OPTIONS);
        }
        self.write_plays(&sieve, strategy.root(), "", &mut text)?;
        text += &line("total", [total]);
        self.search(&sieve, opener, meter, |task| {
            Ok(claims::append(&task, total as Total, text)? + "end\n")
        })
    }

    /// Says, before any search, whether [`certify`](Self::certify) covers this position.
    ///
    /// # Errors
    /// [`Error::NotCertifiable`] in hard mode. [`Error::Limit`] past 2^20 guesses, or 2^28 pairs of
    /// a guess and a candidate.
    pub fn check_certifiable(&self, sieve: &Sieve) -> Result<(), Error> {
        let game = sieve.game();
        if game.is_hard_mode() {
            return Err(Error::NotCertifiable("the checker does not know hard mode"));
        }
        let guesses = game.guess_digits().take(MOST_GUESSES as usize + 1).count() as u64;
        Error::check_limit("number of guesses in a certificate", guesses, MOST_GUESSES)?;
        let what = "number of guesses times candidates in a certificate";
        Error::check_limit(what, guesses * sieve.count(), MOST_ANSWERS)
    }

    /// The lines that say which game is meant.
    fn heading(&self, sieve: &Sieve) -> String {
        let (game, rules) = (sieve.game(), sieve.game().code_rules());
        let scoring = format!("{:?}", game.scoring()).to_lowercase();
        let mut text = line("perfectplay certificate", [1]);
        text += &line("scoring", [scoring]);
        text += &line("length", [game.length()]);
        if game.is_word_list() {
            let word = |digits| spell(game, &game.code(&digits));
            text += &line("secrets", game.secret_digits().map(word));
            text += &line("guesses", game.guess_digits().map(word));
        } else {
            let symbol = |digit| game.symbols()[usize::from(digit)];
            text += &line("symbols", [String::from_iter(game.symbols())]);
            text += if rules.repeats { "" } else { "no-repeats\n" };
            text += &line("not-first", rules.banned_first.map(symbol));
        }
        let given = |given: &Clue| clue(game, &given.guess(), given.feedback());
        let cap = self.max_guesses.filter(|&cap| cap < u32::MAX);
        text += &line("clues", sieve.clues().iter().map(given));
        text += &line("opener", self.opener(sieve).map(|code| spell(game, &code)));
        text += &line("max-guesses", cap);
        text.extend(self.candidates_only.then_some("candidates-only\n"));
        text
    }

    /// A line for each step: its guess, and the clues that lead to it.
    fn write_plays(
        &self,
        start: &Sieve,
        step: Step,
        path: &str,
        text: &mut String,
    ) -> Result<(), Error> {
        let (game, guess) = (start.game(), spell(start.game(), &step.guess()));
        let is_allowed = match self.opener(start) {
            Some(opener) if path.is_empty() => guess == spell(game, &opener),
            _ if self.candidates_only => step.can_win(),
            _ => game.is_listed(&step.guess()),
        };
        if !is_allowed {
            return Err(BREAKS_OPTIONS);
        }
        text.extend(["play ", &guess, path, "\n"]);
        for (feedback, next) in step.branches() {
            let path = format!("{path} {}", clue(game, &step.guess(), feedback));
            self.write_plays(start, next, &path, text)?;
        }
        Ok(())
    }
}

/// A keyword and its words, or nothing if there are none.
fn line(keyword: &str, words: impl IntoIterator<Item: ToString>) -> String {
    let words: Vec<_> = words.into_iter().map(|word| word.to_string()).collect();
    if words.is_empty() {
        return String::new();
    }
    format!("{keyword} {}\n", words.join(" "))
}

pub(super) fn clue(game: &Game, guess: &Code, feedback: Feedback) -> String {
    format!("{}={feedback}", spell(game, guess))
}

/// A code in the game's own symbols, since the checker knows nothing of case or accents.
fn spell(game: &Game, code: &Code) -> String {
    let digits = game.played_digits(code).unwrap_or([u8::MAX; _]);
    let symbol =
        |(typed, digit): (&char, u8)| *game.symbols().get(usize::from(digit)).unwrap_or(typed);
    code.symbols().iter().zip(digits).map(symbol).collect()
}
