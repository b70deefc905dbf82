//! Reads codes and clues, and refuses those that a game does not allow.

use super::{Game, Words};
use crate::Error;
use crate::error::excerpt;
use crate::rules::alphabet::symbols_of;
use crate::rules::{Clue, Code, Digits, Feedback, MAX_LENGTH, Scoring, notation};

impl Game {
    /// Reads a guess. Case, Unicode composition, spaces and commas do not matter.
    ///
    /// # Errors
    /// If the game does not allow it.
    pub fn parse_code(&self, text: &str) -> Result<Code, Error> {
        // A code prints as its symbols, even those that would compose with each other.
        let as_printed = self.check(&text.chars().collect::<Vec<_>>());
        let digits = as_printed.or_else(|_| self.check(&symbols_of(text).collect::<Vec<_>>()))?;
        Ok(self.code(&digits))
    }

    /// Reads a secret, as [`parse_code`](Self::parse_code) reads a guess.
    ///
    /// # Errors
    /// If the game does not allow it, or allows it only as a guess.
    pub fn parse_secret(&self, text: &str) -> Result<Code, Error> {
        let code = self.parse_code(text)?;
        match &self.words {
            Some(words) if words.secrets.binary_search(&self.digits(&code)?).is_err() => {
                Err(Error::NotASecret(code.to_string()))
            }
            _ => Ok(code),
        }
    }

    /// Reads an answer of this game's kind.
    ///
    /// # Errors
    /// If it is unreadable or ambiguous.
    pub fn parse_feedback(&self, text: &str) -> Result<Feedback, Error> {
        match self.scoring {
            Scoring::Counts if self.length() >= 10 && matches!(text.trim(), "10" | "１０") => {
                Err(Error::unreadable(
                    text,
                    "10,0 or 1,0, as it could be either",
                ))
            }
            Scoring::Counts if notation::parse_marks(text).is_some() => Err(Error::unreadable(
                text,
                "two numbers, as these rules do not have Wordle's marks",
            )),
            Scoring::Counts => notation::parse_counts(text),
            Scoring::Marks => notation::parse_marks(text)
                .filter(|&marks| self.scorer().key(marks).is_some())
                .ok_or_else(|| Error::unreadable(text, notation::MARKS)),
        }
    }

    /// Reads `GUESS=ANSWER`.
    ///
    /// # Errors
    /// If either half is refused.
    pub fn parse_clue(&self, text: &str) -> Result<Clue, Error> {
        let (guess, answer) = (text.rsplit_once(['=', '＝']))
            .ok_or_else(|| Error::unreadable(text, "a clue in the form GUESS=ANSWER"))?;
        let guess = self.parse_code(guess)?;
        Ok(Clue::new(guess, self.parse_feedback(answer)?))
    }

    /// The digits of a code, if it is a legal guess.
    pub(crate) fn digits(&self, code: &Code) -> Result<Digits, Error> {
        self.check(code.symbols())
    }

    fn check(&self, symbols: &[char]) -> Result<Digits, Error> {
        let text = || String::from_iter(symbols);
        let digits = self.spell(symbols).map_err(|error| match error {
            Error::UnknownSymbol { code, .. } if self.is_word_list() => Error::UnknownWord(code),
            other => other,
        })?;
        let is_unlisted = |words: &Words| words.guesses.binary_search(&digits).is_err();
        if self.shape.banned_first == Some(digits[0]) {
            Err(Error::LeadingZero(text()))
        } else if !self.shape.allows(&digits) {
            Err(Error::RepeatedSymbol(text()))
        } else if self.words.as_deref().is_some_and(is_unlisted) {
            Err(Error::UnknownWord(text()))
        } else {
            Ok(digits)
        }
    }

    /// The digits of any string of the right length and symbols.
    pub(super) fn spell(&self, symbols: &[char]) -> Result<Digits, Error> {
        let code = || excerpt(&String::from_iter(symbols));
        if symbols.len() != self.length() {
            return Err(Error::WrongLength {
                code: code(),
                found: symbols.len(),
                expected: self.length(),
            });
        }
        let mut digits = [0; MAX_LENGTH];
        for (digit, &symbol) in digits.iter_mut().zip(symbols) {
            *digit = (self.alphabet.digit(symbol)).ok_or_else(|| Error::UnknownSymbol {
                code: code(),
                symbol,
                symbols: String::from_iter(self.symbols()),
            })?;
        }
        Ok(digits)
    }
}
