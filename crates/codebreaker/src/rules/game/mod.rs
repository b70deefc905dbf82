//! The rules of one game.

#[cfg(feature = "english")]
mod english;
#[cfg(feature = "serde")]
mod stored;
mod text;
mod words;

use std::sync::Arc;

use perfectplay_core::Deduction;

use self::words::Words;
pub(crate) use self::words::{Role, Word};
use super::alphabet::Alphabet;
use super::code::check_length;
use super::names::Names;
use super::{Clue, Code, CodeRules, Digits, Feedback, Folding, Scorer, Scoring};
use crate::Error;

/// Which codes are secrets and guesses, and how a guess is answered. Clones are cheap.
///
/// Guesses obey the same rules as secrets. Codes sort in the order of the symbols.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    alphabet: Arc<Alphabet>,
    names: Option<Arc<Names>>,
    code_rules: CodeRules,
    scoring: Scoring,
    hard_mode: bool,
    words: Option<Arc<Words>>,
}

impl Game {
    /// Codes of `length` of the given symbols, with repeats, answered by counts.
    ///
    /// Each character is a symbol, apart from spaces, commas and semicolons. A hyphen that joins
    /// two digits or letters makes a range, as in `0-9a-f`; with spaces round it, it is a symbol.
    ///
    /// ```
    /// # use perfectplay_codebreaker::Game;
    /// let game = Game::new(3, "0-9a-f")?.with_repeats(false)?;
    /// assert_eq!(game.secret_count(), 16 * 15 * 14);
    /// # Ok::<(), perfectplay_codebreaker::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a range is malformed, a symbol is listed twice, there is none, or a size is past
    /// [`MAX_LENGTH`](crate::MAX_LENGTH) or [`MAX_SYMBOLS`](crate::MAX_SYMBOLS).
    pub fn new(length: usize, symbols: &str) -> Result<Self, Error> {
        Self::from_symbols(length, symbols, &Folding::new())
    }

    /// As [`new`](Self::new), where `folding` says which characters are the same symbol.
    ///
    /// ```
    /// # use perfectplay_codebreaker::{Folding, Game};
    /// let game = Game::from_symbols(4, "a-z", &Folding::new().with_accents_ignored())?;
    /// assert_eq!(game.parse_code("Café")?.to_string(), "cafe");
    /// # Ok::<(), perfectplay_codebreaker::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn from_symbols(length: usize, symbols: &str, folding: &Folding) -> Result<Self, Error> {
        Self::from_alphabet(length, Alphabet::parse(symbols, folding)?)
    }

    /// As [`new`](Self::new), where each symbol is a word. Commas or spaces separate them.
    ///
    /// A [`Code`] holds `①` for the first name, `②` for the second and so on, and
    /// [`format_code`](Self::format_code) gives the names. The game reads both forms.
    ///
    /// ```
    /// # use perfectplay_codebreaker::Game;
    /// let game = Game::from_names(3, "red, green, blue")?;
    /// let code = game.parse_code("Blue Red Red")?;
    /// assert_eq!(game.format_code(&code), "blue red red");
    /// # Ok::<(), perfectplay_codebreaker::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a name has a space or is listed twice, there is none, or a size is past
    /// [`MAX_LENGTH`](crate::MAX_LENGTH) or [`MAX_SYMBOLS`](crate::MAX_SYMBOLS).
    pub fn from_names(length: usize, names: &str) -> Result<Self, Error> {
        let names = Names::parse(names)?;
        let alphabet = Alphabet::new(names.stand_ins.clone(), &Folding::new())?;
        Ok(Self {
            names: Some(Arc::new(names)),
            ..Self::from_alphabet(length, alphabet)?
        })
    }

    /// Four of `123456`, with repeats.
    #[expect(clippy::missing_panics_doc, reason = "these rules are valid")]
    pub fn mastermind() -> Self {
        Self::new(4, "123456").expect("valid rules")
    }

    /// Five of `12345678`, with repeats.
    #[expect(clippy::missing_panics_doc, reason = "these rules are valid")]
    pub fn super_mastermind() -> Self {
        Self::new(5, "12345678").expect("valid rules")
    }

    /// Four of `0123456789`, without repeats.
    #[expect(clippy::missing_panics_doc, reason = "these rules are valid")]
    pub fn bulls_and_cows() -> Self {
        let game = Self::new(4, "0123456789").and_then(|game| game.with_repeats(false));
        game.expect("valid rules")
    }

    fn from_alphabet(length: usize, alphabet: Alphabet) -> Result<Self, Error> {
        check_length(length)?;
        let code_rules = CodeRules::new(length, alphabet.symbols.len());
        let game = Self {
            alphabet: Arc::new(alphabet),
            names: None,
            code_rules,
            scoring: Scoring::Counts,
            hard_mode: false,
            words: None,
        };
        game.unless_empty("there are no symbols")
    }

    /// Whether a code may hold a symbol twice.
    ///
    /// # Errors
    /// If no secret is left.
    pub fn with_repeats(mut self, allowed: bool) -> Result<Self, Error> {
        self.code_rules.repeats = allowed;
        self.unless_empty("every code of this length repeats a symbol")
    }

    /// Whether a code may start with the symbol `0`.
    ///
    /// # Errors
    /// If no secret is left.
    pub fn with_leading_zero(mut self, allowed: bool) -> Result<Self, Error> {
        let zero = (self.names.as_ref()).map_or(Some('0'), |names| names.symbol("0"));
        let zero = zero.and_then(|zero| self.alphabet.digit(zero));
        self.code_rules.banned_first = zero.filter(|_| !allowed);
        self.unless_empty("every code has a leading zero")
    }

    /// How guesses are answered. Any scoring but [`Scoring::Marks`] ends hard mode.
    #[must_use]
    pub fn with_scoring(mut self, scoring: Scoring) -> Self {
        self.scoring = scoring;
        self.hard_mode &= scoring == Scoring::Marks;
        self
    }

    /// Wordle's hard mode: in every later guess each green stays in place, and a symbol that one
    /// guess had marked green or yellow `n` times appears at least `n` times.
    ///
    /// Blank symbols may return, and a yellow need not move.
    ///
    /// ```
    /// # use perfectplay_codebreaker::{Game, Scoring};
    /// let game = Game::new(5, "a-z")?.with_scoring(Scoring::Marks).with_hard_mode()?;
    /// assert!(game.is_hard_mode());
    /// # Ok::<(), perfectplay_codebreaker::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the game is not scored by [`Scoring::Marks`].
    pub fn with_hard_mode(mut self) -> Result<Self, Error> {
        if self.scoring != Scoring::Marks {
            return Err(Error::HardModeWithoutMarks);
        }
        self.hard_mode = true;
        Ok(self)
    }

    fn unless_empty(self, cause: &'static str) -> Result<Self, Error> {
        match self.secret_count() {
            0 => Err(Error::EmptyGame(cause)),
            _ => Ok(self),
        }
    }

    /// The number of symbols in a code.
    pub fn length(&self) -> usize {
        self.code_rules.length
    }

    /// The symbols in their order.
    pub fn symbols(&self) -> &[char] {
        &self.alphabet.symbols
    }

    /// The name of each symbol, if the game was made [`from_names`](Self::from_names).
    pub fn names(&self) -> Option<&[String]> {
        self.names.as_ref().map(|names| &names.names[..])
    }

    /// How guesses are answered.
    pub fn scoring(&self) -> Scoring {
        self.scoring
    }

    /// Whether guesses have to use what earlier marks revealed.
    pub fn is_hard_mode(&self) -> bool {
        self.hard_mode
    }

    /// The number of possible secrets.
    pub fn secret_count(&self) -> u128 {
        match self.words {
            Some(_) => self.secret_digits().count() as u128,
            None => self.code_rules.count(),
        }
    }

    /// A secret drawn evenly. The same seed gives the same secret.
    pub fn random_secret(&self, seed: u64) -> Code {
        let mut rng = fastrand::Rng::with_seed(seed);
        if !self.is_word_list() {
            return self.code(&self.code_rules.random(&mut rng));
        }
        let words: Vec<_> = self.secret_digits().collect();
        self.code(&words[rng.u64(..words.len() as u64) as usize])
    }

    /// The answer to `guess` when the secret is `secret`.
    ///
    /// ```
    /// # use perfectplay_codebreaker::{Feedback, Game};
    /// let game = Game::mastermind();
    /// let answer = game.score(&game.parse_code("1122")?, &game.parse_code("1234")?);
    /// assert_eq!(answer, Feedback::Counts { exact: 1, near: 1 });
    /// # Ok::<(), perfectplay_codebreaker::Error>(())
    /// ```
    ///
    /// # Panics
    /// If a code is from another game; [`try_score`](Self::try_score) does not.
    pub fn score(&self, guess: &Code, secret: &Code) -> Feedback {
        self.try_score(guess, secret).expect("codes of this game")
    }

    /// The answer to `guess` when the secret is `secret`.
    ///
    /// # Errors
    /// If a code has another length or other symbols than this game's. In a word game the guess
    /// may have any letters.
    pub fn try_score(&self, guess: &Code, secret: &Code) -> Result<Feedback, Error> {
        let guess = self.digits_of(guess.symbols(), self.is_word_list())?;
        let secret = self.digits_of(secret.symbols(), false)?;
        Ok(self.scorer().feedback(self.scorer().score(&guess, &secret)))
    }

    /// Whether this answer says that the guess was the secret.
    pub fn is_win(&self, feedback: Feedback) -> bool {
        self.scorer().key(feedback) == Some(self.scorer().win())
    }

    /// Checks an answer against a known secret.
    ///
    /// # Errors
    /// [`Error::WrongFeedback`] with the right answer, or those of [`try_score`](Self::try_score).
    pub fn check_clue(&self, clue: &Clue, secret: &Code) -> Result<(), Error> {
        match self.try_score(&clue.guess(), secret)? {
            expected if expected == clue.feedback() => Ok(()),
            expected => Err(Error::WrongFeedback {
                guess: self.format_code(&clue.guess()),
                given: clue.feedback().to_string(),
                expected: expected.to_string(),
            }),
        }
    }

    pub(crate) fn code_rules(&self) -> CodeRules {
        self.code_rules
    }

    pub(crate) fn scorer(&self) -> Scorer {
        Scorer {
            scoring: self.scoring,
            length: self.length(),
        }
    }

    pub(super) fn folding(&self) -> &Folding {
        &self.alphabet.folding
    }

    pub(crate) fn secret_digits(&self) -> impl Iterator<Item = Digits> {
        self.codes_up_to(Role::Secret)
    }

    pub(crate) fn guess_digits(&self) -> impl Iterator<Item = Digits> {
        self.codes_up_to(Role::Guess)
    }

    fn codes_up_to(&self, role: Role) -> impl Iterator<Item = Digits> {
        let counts = move |word: &&Word| word.role <= role && self.code_rules.allows(&word.digits);
        let listed = self.listed().iter().filter(counts).map(|word| word.digits);
        let generated = self.words.is_none().then(|| self.code_rules.codes());
        listed.chain(generated.into_iter().flatten())
    }

    pub(crate) fn code(&self, digits: &Digits) -> Code {
        let spelled = (self.words.as_ref()).and_then(|words| words.spellings.get(digits));
        let plain = || Code::new(self.length(), |at| self.symbols()[usize::from(digits[at])]);
        spelled.copied().unwrap_or_else(plain)
    }
}

impl Deduction for Game {
    type Code = Code;
    type Feedback = Feedback;

    fn secrets(&self) -> impl Iterator<Item = Code> {
        self.secret_digits().map(|digits| self.code(&digits))
    }

    fn guesses(&self) -> impl Iterator<Item = Code> {
        self.guess_digits().map(|digits| self.code(&digits))
    }

    fn feedback(&self, guess: &Code, secret: &Code) -> Feedback {
        self.score(guess, secret)
    }
}
