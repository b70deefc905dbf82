//! Which characters count as the same symbol.
//!
//! A word has two forms. It is *folded* for scoring and *spelled* for print: with accents ignored,
//! `LIMÃO` folds to `limao` and is spelled `limão`. A spelling folds as the word itself does.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

use super::Code;
use super::characters::{lower_case, symbols_of};
use crate::{Error, Unreadable};

/// Which characters count as the same symbol. Case and full width never matter.
///
/// ```
/// # use perfectplay_codebreaker::{Folding, Game, WordList};
/// // Spanish games ignore accents, but ñ is a letter of its own.
/// let spanish = Folding::new().with_accents_ignored().with_same("ñ=ñ")?;
/// let game = Game::from_words(&WordList::parse_with("cañón canon", None, &spanish)?, None)?;
/// assert_eq!(game.secret_count(), 2);
/// assert_eq!(game.parse_code("CAÑON")?.to_string(), "cañón");
/// # Ok::<(), perfectplay_codebreaker::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Folding {
    /// Each declared symbol, in order, with what it is read as. Every reading is read as itself.
    pub(super) same: Vec<(char, char)>,
    pub(super) ignores_accents: bool,
}

impl Folding {
    /// Folds case and full width only.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads a letter with accents as its base letter, such as `ã` as `a`, and drops every other
    /// non-spacing mark.
    #[must_use]
    pub fn with_accents_ignored(mut self) -> Self {
        self.ignores_accents = true;
        self
    }

    /// Reads the left symbol of each pair as the right one, before case is folded: `I=ı,İ=i` for
    /// Turkish, or `ם=מ,ן=נ,ץ=צ,ף=פ,ך=כ` for Hebrew.
    ///
    /// The right symbol keeps its accent, even if accents are ignored.
    ///
    /// # Errors
    /// If the text is not such pairs, or they give a symbol two readings, as `a=b,b=c` does.
    pub fn with_same(mut self, pairs: &str) -> Result<Self, Error> {
        const PAIRS: &str = "pairs of single symbols, such as I=ı,İ=i";
        const ONE_READING: &str = "one reading for each symbol: write a=c,b=c, not a=b,b=c";
        for pair in symbols_of(pairs).collect::<Vec<_>>().chunks(3) {
            let &[mut left, '=' | '＝', right] = pair else {
                return Err(Error::unreadable(pairs, PAIRS));
            };
            // `Ё=Е` speaks of both cases, and `I=ı` of the capital alone.
            if right.is_uppercase() {
                left = lower_case(left);
            }
            let reading = lower_case(right);
            for symbol in [left, reading] {
                match self.same.binary_search_by_key(&symbol, |pair| pair.0) {
                    Err(at) => self.same.insert(at, (symbol, reading)),
                    Ok(at) if self.same[at].1 == reading => {}
                    Ok(_) => return Err(Error::unreadable(pairs, ONE_READING)),
                }
            }
        }
        Ok(self)
    }

    /// The symbol that a character is scored as.
    #[inline]
    pub(super) fn fold(&self, symbol: char) -> char {
        let lower = lower_case(symbol);
        if self.same.is_empty() && !self.ignores_accents {
            return lower;
        }
        let base = self.ignores_accents.then(|| base_letter(lower));
        let base = base.flatten().unwrap_or(lower);
        let declared = |form| self.same.iter().find(|pair| pair.0 == form);
        let pair = [symbol, lower, base].into_iter().find_map(declared);
        pair.map_or(base, |&(_, reading)| reading)
    }

    /// A word as it is scored.
    pub(super) fn fold_word(&self, word: &Code) -> Code {
        let symbols = word.symbols();
        Code::new(symbols.len(), |at| self.fold(symbols[at]))
    }

    /// A word as it prints: in lower case, with its accents and final letters.
    pub(super) fn spell(&self, symbols: &[char]) -> Code {
        Code::new(symbols.len(), |at| {
            let (lower, folded) = (lower_case(symbols[at]), self.fold(symbols[at]));
            let is_final_sigma = lower == 'σ' && at > 0 && at + 1 == symbols.len();
            let letter = if is_final_sigma { 'ς' } else { lower };
            // A declared capital may have another lower case than usual, as the Turkish `I` has.
            let scores_alike = letter == folded || self.fold(letter) == folded;
            if scores_alike { letter } else { folded }
        })
    }

    /// Beside the Turkish `ı` or `İ`, a capital `I` is refused unless its reading is declared.
    pub(super) fn check_capital_i(&self) -> Result<(), Unreadable> {
        if self.same.iter().any(|pair| pair.0 == 'I') {
            return Ok(());
        }
        Err(Unreadable::new(
            "the capital I could be i or ı: declare the same symbols I=ı,İ=i for Turkish, or else I=i",
        ))
    }

    /// The symbols of a text. Ignored accents that join no letter, such as Hebrew vowel points and
    /// Thai vowel signs, are left out.
    pub(super) fn symbols_of(&self, text: &str) -> impl Iterator<Item = char> {
        let is_accent = |c: char| c.general_category() == GeneralCategory::NonspacingMark;
        symbols_of(text).filter(move |&c| !(self.ignores_accents && is_accent(c)))
    }
}

/// The letter that is left without its accents. A Korean syllable also decomposes, but into letters.
fn base_letter(letter: char) -> Option<char> {
    let mut parts = letter.nfd();
    (parts.next()).filter(|base| base.is_alphabetic() && parts.all(is_combining_mark))
}
