//! Reads and prints codes and clues, and refuses those that a game does not allow.

use super::Game;
use crate::Error;
use crate::error::excerpt;
use crate::rules::{Clue, Code, Digits, Feedback, Key, MAX_LENGTH, Marks, Scoring, notation};

impl Game {
    /// Reads a guess. Case, Unicode composition, spaces and commas do not matter.
    ///
    /// ```
    /// # use perfectplay_codebreaker::Game;
    /// let game = Game::bulls_and_cows();
    /// assert_eq!(game.parse_code("1 4 6 5")?.to_string(), "1465");
    /// assert!(game.parse_code("1123").is_err());
    /// # Ok::<(), perfectplay_codebreaker::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the game does not allow it. [`parse_played`](Self::parse_played) also takes a word that
    /// is in no list.
    pub fn parse_code(&self, text: &str) -> Result<Code, Error> {
        let code = self.parse_played(text)?;
        self.digits(&code).map(|_| code)
    }

    /// Reads a guess that someone played, which in a word game need not be in any list.
    ///
    /// ```
    /// # use perfectplay_codebreaker::{Game, WordList};
    /// let game = Game::from_words(&WordList::parse("crane slate", None)?, None)?;
    /// let played = game.parse_played("FJORD")?;
    /// assert!(!game.is_listed(&played));
    /// assert_eq!(game.score(&played, &game.parse_code("crane")?).to_string(), "0,1");
    /// # Ok::<(), perfectplay_codebreaker::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it has another length, breaks a ban on repeats or leading zeros, or has a symbol unlike
    /// the game's, such as a digit among letters.
    pub fn parse_played(&self, text: &str) -> Result<Code, Error> {
        let symbols = self.symbols_in(text)?;
        let digits = self.legal_digits(&symbols)?;
        if self.lists(&digits) {
            return Ok(self.code(&digits));
        }
        Ok(self.folding().spell(&symbols))
    }

    /// Reads an answer of this game's kind.
    ///
    /// # Errors
    /// If it is unreadable or ambiguous.
    pub fn parse_feedback(&self, text: &str) -> Result<Feedback, Error> {
        const NO_MARKS: &str = "two numbers, as these rules do not have Wordle's marks";
        match self.scoring {
            Scoring::Counts if self.length() >= 10 && matches!(text.trim(), "10" | "１０") => {
                Err(Error::unreadable(text, "clear: write 10,0 or 1,0"))
            }
            Scoring::Counts => match text.parse()? {
                Feedback::Marks(_) => Err(Error::unreadable(text, NO_MARKS)),
                counts => Ok(counts),
            },
            Scoring::Marks => match text.parse::<Marks>()? {
                marks if marks.len() == self.length() => Ok(Feedback::Marks(marks)),
                _ => Err(Error::unreadable(text, notation::MARKS)),
            },
        }
    }

    /// Reads `GUESS=ANSWER`, with the guess as [`parse_played`](Self::parse_played) reads it.
    ///
    /// ```
    /// # use perfectplay_codebreaker::Game;
    /// let clue = Game::bulls_and_cows().parse_clue("1465=2 cows, 1 bull")?;
    /// assert_eq!(clue.to_string(), "1465=1,2");
    /// # Ok::<(), perfectplay_codebreaker::Error>(())
    /// ```
    ///
    /// # Errors
    /// If either half is refused.
    pub fn parse_clue(&self, text: &str) -> Result<Clue, Error> {
        let (guess, answer) = Self::halves_of_clue(text)?;
        let guess = self.parse_played(guess)?;
        Ok(Clue::new(guess, self.parse_feedback(answer)?))
    }

    pub(crate) fn halves_of_clue(text: &str) -> Result<(&str, &str), Error> {
        let halves = text.rsplit_once(['=', '＝']);
        halves.ok_or_else(|| Error::unreadable(text, "a clue in the form GUESS=ANSWER"))
    }

    /// A code for people to read: its [names](Self::from_names) if the game has any, and otherwise
    /// the code as it prints.
    pub fn format_code(&self, code: &Code) -> String {
        self.format(code.symbols())
    }

    /// `GUESS=ANSWER`, with the guess as [`format_code`](Self::format_code) gives it.
    pub fn format_clue(&self, clue: &Clue) -> String {
        format!("{}={}", self.format_code(&clue.guess()), clue.feedback())
    }

    /// Whether a code is one of the game's guesses, and not only a word that may be played.
    pub fn is_listed(&self, code: &Code) -> bool {
        self.digits(code).is_ok()
    }

    /// The symbols of a code as it is typed.
    pub(super) fn symbols_in(&self, text: &str) -> Result<Vec<char>, Error> {
        if self.is_word_list() && text.contains('I') && self.symbols().contains(&'ı') {
            self.folding().check_capital_i()?;
        }
        // A code prints as its characters, even stand-ins and those that would compose.
        let printed: Vec<_> = text.chars().collect();
        let is_printed = printed.len() == self.length()
            && printed.iter().all(|&c| self.alphabet.digit(c).is_some());
        match &self.names {
            _ if is_printed => Ok(printed),
            Some(names) => names.symbols_of(text),
            None => Ok(self.folding().symbols_of(text).collect()),
        }
    }

    fn format(&self, symbols: &[char]) -> String {
        match &self.names {
            Some(names) => names.format(symbols),
            None => String::from_iter(symbols),
        }
    }

    /// The digits of a code, if it is one of the game's guesses.
    pub(crate) fn digits(&self, code: &Code) -> Result<Digits, Error> {
        match self.played_digits(code)? {
            digits if self.lists(&digits) => Ok(digits),
            _ => Err(Error::UnknownWord(code.to_string())),
        }
    }

    /// The digits of a code that may be played. Those of letters that no listed word has lie past
    /// the alphabet, so they are only good for scoring.
    pub(crate) fn played_digits(&self, code: &Code) -> Result<Digits, Error> {
        self.legal_digits(code.symbols())
    }

    /// A clue as it is scored, if its answer is of this game's kind.
    pub(crate) fn digits_and_key(&self, clue: &Clue) -> Result<(Digits, Key), Error> {
        let guess = self.played_digits(&clue.guess())?;
        let key = self.scorer().key(clue.feedback());
        (key.map(|key| (guess, key))).ok_or_else(|| Error::ImpossibleClue(self.format_clue(clue)))
    }

    fn legal_digits(&self, symbols: &[char]) -> Result<Digits, Error> {
        let digits = self.digits_of(symbols, self.is_word_list())?;
        let fault = match digits {
            _ if self.code_rules.allows(&digits) => return Ok(digits),
            [first, ..] if self.code_rules.banned_first == Some(first) => "has a leading zero",
            _ => "repeats a symbol",
        };
        let code = self.format(symbols);
        let message = format!("'{code}' {fault}, which this game forbids");
        Err(Error::IllegalCode(message))
    }

    /// The digits of any string of the right length and symbols. If it `adds_letters` to the
    /// alphabet, each of those gets a digit of its own.
    pub(super) fn digits_of(&self, symbols: &[char], adds_letters: bool) -> Result<Digits, Error> {
        let code = || excerpt(&self.format(symbols));
        if symbols.len() != self.length() {
            let (code, found, length) = (code(), symbols.len(), self.length());
            let fault = format!("'{code}' has length {found}, but codes have length {length}");
            return Err(Error::IllegalCode(fault));
        }
        let fold = |symbol| self.folding().fold(symbol);
        let spare_digit = |symbol| {
            let first = (symbols.iter()).position(|&other| fold(other) == fold(symbol))?;
            let digit = u8::try_from(self.symbols().len() + first).unwrap_or(u8::MAX);
            (adds_letters && self.alphabet.has_the_like_of(symbol)).then_some(digit)
        };
        let mut digits = [0; MAX_LENGTH];
        for (digit, &symbol) in digits.iter_mut().zip(symbols) {
            let Some(found) = self.alphabet.digit(symbol).or_else(|| spare_digit(symbol)) else {
                let (code, known) = (code(), self.format(self.symbols()));
                let fault = format!("the symbol '{symbol}' in '{code}' is not one of {known}");
                return Err(Error::IllegalCode(fault));
            };
            *digit = found;
        }
        Ok(digits)
    }
}
