//! A game's symbols, however they are typed.

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use crate::Error;

/// The most symbols in an alphabet.
pub const MAX_SYMBOLS: usize = 255;

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Alphabet {
    symbols: Vec<char>,
    digits: FxHashMap<char, u8>,
}

impl Alphabet {
    pub fn new(symbols: Vec<char>) -> Result<Self, Error> {
        Error::check_limit("number of symbols", symbols.len(), MAX_SYMBOLS as u64)?;
        let mut digits = FxHashMap::default();
        for (digit, &symbol) in symbols.iter().enumerate() {
            if digits.insert(fold(symbol), digit as u8).is_some() {
                return Err(Error::DuplicateSymbol(symbol));
            }
        }
        Ok(Self { symbols, digits })
    }

    pub fn symbols(&self) -> &[char] {
        &self.symbols
    }

    pub fn digit(&self, symbol: char) -> Option<u8> {
        let known = self.digits.get(&symbol);
        known.or_else(|| self.digits.get(&fold(symbol))).copied()
    }
}

/// The symbols in a text, composed, without separators or invisible characters.
pub(super) fn symbols_of(text: &str) -> impl Iterator<Item = char> {
    let visible = text.chars().filter(|&c| !is_invisible(c));
    visible.nfc().filter(|&c| !is_separator(c))
}

/// The symbols of an alphabet as it is typed, in which `a-z` or `0-9` is a range.
pub(super) fn alphabet_of(text: &str) -> Vec<char> {
    let typed: Vec<_> = text.chars().filter(|&c| !is_invisible(c)).nfc().collect();
    let is_range = |first: char, last: char| {
        let kinds = [char::is_numeric, char::is_lowercase, char::is_uppercase];
        first < last && kinds.iter().any(|is_kind| is_kind(first) && is_kind(last))
    };
    let (mut symbols, mut rest) = (Vec::new(), &typed[..]);
    while symbols.len() <= MAX_SYMBOLS {
        rest = match *rest {
            [first, '-', last, ..] if is_range(first, last) => {
                symbols.extend((first..=last).filter(|c| c.is_alphanumeric()));
                &rest[3..]
            }
            [symbol, ..] => {
                symbols.extend((!is_separator(symbol)).then_some(symbol));
                &rest[1..]
            }
            [] => break,
        };
    }
    symbols
}

pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || c.is_control() || ",;，；、".contains(c)
}

/// Byte-order marks, zero-width spaces, and the selectors that follow some emoji.
pub(super) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{feff}' | '\u{200b}' | '\u{fe0e}' | '\u{fe0f}')
}

/// One form for a symbol's upper case, lower case and full width.
pub(super) fn fold(symbol: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    let narrow = match symbol {
        '！'..='～' => char::from((symbol as u32 - FULL_WIDTH_OFFSET) as u8),
        // Both sigmas have the same capital.
        'ς' => 'σ',
        _ => symbol,
    };
    narrow.to_lowercase().next().unwrap_or(narrow)
}
