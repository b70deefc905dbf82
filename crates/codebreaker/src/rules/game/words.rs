//! Games whose codes are the words of a list.

use std::cmp::Reverse;
use std::sync::Arc;

use perfectplay_core::Exhausted;
use perfectplay_support::memory;
use rustc_hash::FxHashMap;

use super::Game;
use crate::Error;
use crate::rules::alphabet::Alphabet;
use crate::rules::{Code, Digits, MAX_SYMBOLS, WordList};

/// A list's weights are scaled so that this is the greatest.
const HEAVIEST: f64 = (1 << 24) as f64;

/// A code that a game knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Word {
    pub digits: Digits,
    pub role: Role,
    /// How likely it is to be the secret, beside the others. It is 0 if the list does not say.
    pub weight: u32,
}

impl Word {
    pub fn new(digits: Digits, role: Role, weight: u32) -> Self {
        Self {
            digits,
            role,
            weight,
        }
    }

    /// Puts the heaviest first. Equals keep their order.
    pub fn sort_by_weight(words: &mut [Self]) {
        words.sort_by_key(|word| Reverse(word.weight));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    /// A likely answer.
    Secret,
    /// A further guess.
    Guess,
    /// A word that the real game may reject, so it is guessed only once no likely answer fits.
    Rare,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Words {
    /// In order, even those that the rules for codes forbid.
    pub all: Vec<Word>,
    /// The words that print with other characters than the game's symbols.
    pub spellings: FxHashMap<Digits, Code>,
    /// Whether the real game has secrets that the lists lack.
    pub is_open: bool,
}

impl Game {
    /// The secret is one of `secrets`. A guess is one of them or of `guesses`.
    ///
    /// The game keeps the [`Folding`](crate::Folding) that `secrets` was read with. If both lists
    /// have weights, they are on one scale. If only `guesses` has, each secret weighs as much as
    /// the heaviest of those.
    ///
    /// ```
    /// # use perfectplay_codebreaker::{Game, Scoring, WordList};
    /// let secrets = WordList::parse("elder elite title", None)?;
    /// let guesses = WordList::parse("error", None)?;
    /// let game = Game::from_words(&secrets, Some(&guesses))?.with_scoring(Scoring::Marks);
    /// let (guess, secret) = (game.parse_code("error")?, game.parse_code("elder")?);
    /// assert_eq!(game.score(&guess, &secret).to_string(), "GBBBG");
    /// # Ok::<(), perfectplay_codebreaker::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the lists differ in length, or use more than [`MAX_SYMBOLS`].
    pub fn from_words(secrets: &WordList, guesses: Option<&WordList>) -> Result<Self, Error> {
        let lists = || [secrets].into_iter().chain(guesses);
        let (folding, mut symbols) = (&secrets.folding, Vec::new());
        for &symbol in lists().flat_map(WordList::words).flat_map(Code::symbols) {
            let symbol = folding.fold(symbol);
            if let Err(at) = symbols.binary_search(&symbol) {
                Error::check_limit("number of symbols", symbols.len() + 1, MAX_SYMBOLS as u64)?;
                symbols.insert(at, symbol);
            }
        }
        let alphabet = Alphabet::new(symbols, folding)?;

        let weights = lists().filter_map(WordList::weights).flatten();
        let heaviest = weights.copied().reduce(f64::max);
        let mut words = memory::with_capacity(lists().map(|list| list.words().len()).sum())?;
        for (list, role) in lists().zip([Role::Secret, Role::Guess]) {
            let weight = |index: usize| match (heaviest, list.weights()) {
                (Some(heaviest), Some(own)) => ((own[index] / heaviest * HEAVIEST) as u32).max(1),
                (Some(_), None) if role == Role::Secret => HEAVIEST as u32,
                _ => 0,
            };
            let numbered = list.words().iter().enumerate();
            words.extend(numbered.map(|(index, &word)| (word, role, weight(index))));
        }
        Self::from_alphabet(secrets.length(), alphabet)?.with_words(&words, false)
    }

    /// Allows only these words, each with its role and weight, and prints each as it is first
    /// spelled.
    pub(super) fn with_words(
        self,
        words: &[(Code, Role, u32)],
        is_open: bool,
    ) -> Result<Self, Error> {
        let (mut all, mut spellings) = (memory::with_capacity(words.len())?, FxHashMap::default());
        for &(word, role, weight) in words.iter().rev() {
            let digits = self.digits_of(word.symbols(), false)?;
            all.push(Word::new(digits, role, weight));
            if word != self.code(&digits) {
                (spellings.try_reserve(1)).map_err(|_| Exhausted::SystemMemory)?;
                spellings.insert(digits, word);
            } else if !spellings.is_empty() {
                spellings.remove(&digits);
            }
        }
        self.with_listed(Words {
            all,
            spellings,
            is_open,
        })
    }

    /// Allows only these words. One that is listed twice keeps the first of its roles.
    pub(super) fn with_listed(mut self, mut words: Words) -> Result<Self, Error> {
        words.all.sort();
        words.all.dedup_by_key(|word| word.digits);
        self.words = Some(Arc::new(words));
        self.unless_empty("the word list is empty")
    }

    /// The same game, but the listed words that pass a test are secrets too.
    pub(crate) fn with_more_secrets(mut self, passes: impl Fn(&Digits) -> bool) -> Self {
        let lists = self.words.iter_mut().map(Arc::make_mut);
        let words = lists.flat_map(|words| &mut words.all);
        for word in words.filter(|word| passes(&word.digits)) {
            word.role = Role::Secret;
        }
        self
    }

    pub(crate) fn without_words(mut self) -> Self {
        self.words = None;
        self
    }

    /// Whether the codes are the words of a list, which a real secret may be missing from.
    pub fn is_word_list(&self) -> bool {
        self.words.is_some()
    }

    /// Whether some words are likelier than others. The default policy is then
    /// [`Policy::Likely`](crate::Policy::Likely).
    pub fn has_weights(&self) -> bool {
        self.listed().iter().any(|word| word.weight > 0)
    }

    /// Whether the last word that fits can be taken for the secret. A user's list is trusted so
    /// far, but the built-in words are known to lack some of Wordle's.
    pub fn lists_every_secret(&self) -> bool {
        self.words.as_ref().is_none_or(|words| !words.is_open)
    }

    /// Whether two games differ at most in how likely their words are, and in rare words.
    pub fn has_the_rules_of(&self, other: &Self) -> bool {
        let rules = |game: &Self| {
            let common = game.listed().iter().filter(|word| word.role != Role::Rare);
            let roles: Vec<_> = common.map(|word| (word.digits, word.role)).collect();
            (game.clone().without_words(), roles)
        };
        rules(self) == rules(other)
    }

    /// A word game's words, even rare ones and those that its rules for codes forbid.
    pub(crate) fn listed(&self) -> &[Word] {
        self.words.as_ref().map_or(&[], |words| &words.all)
    }

    pub(crate) fn word(&self, digits: &Digits) -> Option<Word> {
        let words = self.listed();
        let found = words.binary_search_by_key(digits, |word| word.digits);
        found.ok().map(|index| words[index])
    }

    /// Whether a legal code is one of the game's guesses.
    pub(super) fn lists(&self, digits: &Digits) -> bool {
        !self.is_word_list() || self.word(digits).is_some()
    }
}
