//! The saved form of the rules, which a saved strategy holds too. Every later release has to read
//! each version.

use perfectplay_support::stored_as;
use serde::{Deserialize, Serialize};

use super::{Folding, Game, Role, Scoring, Word};
use crate::Error;

#[derive(Serialize, Deserialize)]
#[expect(clippy::struct_excessive_bools, reason = "the format has them")]
struct StoredGame {
    length: usize,
    /// Spaces keep neighbours from composing into one symbol.
    symbols: String,
    repeats: bool,
    leading_zero: bool,
    scoring: Scoring,
    words: Option<StoredWords>,

    // Version 2 adds these. Each is left out unless it is in use.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    hard: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    ignore_accents: bool,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    same: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    names: Option<Vec<String>>,
}

#[derive(Serialize, Deserialize)]
struct StoredWords {
    secrets: Vec<String>,
    other_guesses: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rare: Vec<String>,
    /// One for each word of the three lists, in their order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    weights: Vec<u32>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    open: bool,
}

impl StoredWords {
    const ROLES: [Role; 3] = [Role::Secret, Role::Guess, Role::Rare];

    fn new(game: &Game) -> Self {
        let with = |role| game.listed().iter().filter(move |word| word.role == role);
        let text = |word: &Word| game.code(&word.digits).to_string();
        let [secrets, other_guesses, rare] = Self::ROLES.map(|role| with(role).map(text).collect());
        let has_weights = game.has_weights();
        let weighted = Self::ROLES.into_iter().filter(|_| has_weights);
        Self {
            secrets,
            other_guesses,
            rare,
            weights: weighted.flat_map(with).map(|word| word.weight).collect(),
            open: !game.lists_every_secret(),
        }
    }

    fn load(self, game: Game) -> Result<Game, Error> {
        let (mut words, mut weights) = (Vec::new(), self.weights.into_iter());
        let lists = [self.secrets, self.other_guesses, self.rare];
        for (list, role) in lists.iter().zip(Self::ROLES) {
            for word in list {
                let symbols = game.symbols_in(word)?;
                // Only a word of the right length can be spelled.
                game.digits_of(&symbols, false)?;
                let weight = weights.next().unwrap_or(0);
                words.push((game.folding().spell(&symbols), role, weight));
            }
        }
        game.with_words(&words, self.open)
    }
}

stored_as!(Game, StoredGame, StoredGame::new, StoredGame::load);

impl StoredGame {
    fn new(game: &Game) -> Self {
        let symbols: Vec<_> = game.symbols().iter().map(char::to_string).collect();
        let pair = |&(left, right)| format!("{left}={right}");
        let pairs: Vec<_> = game.folding().same.iter().map(pair).collect();
        Self {
            length: game.length(),
            symbols: symbols.join(" "),
            repeats: game.code_rules.repeats,
            leading_zero: game.code_rules.banned_first.is_none(),
            scoring: game.scoring,
            words: game.is_word_list().then(|| StoredWords::new(game)),
            hard: game.hard_mode,
            ignore_accents: game.folding().ignores_accents,
            same: pairs.join(","),
            names: game.names().map(<[String]>::to_vec),
        }
    }

    fn load(self) -> Result<Game, Error> {
        let mut folding = Folding::new().with_same(&self.same)?;
        folding.ignores_accents = self.ignore_accents;
        let mut game = match &self.names {
            Some(names) => Game::from_names(self.length, &names.join(","))?,
            None => Game::from_symbols(self.length, &self.symbols, &folding)?,
        };
        if let Some(words) = self.words {
            game = words.load(game)?;
        }
        game = game.with_scoring(self.scoring);
        if self.hard {
            game = game.with_hard_mode()?;
        }
        game = game.with_repeats(self.repeats)?;
        game.with_leading_zero(self.leading_zero)
    }
}
