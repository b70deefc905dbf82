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
    composed(text).filter(|&c| !is_separator(c))
}

fn composed(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&c| !is_invisible(c)).nfc()
}

/// The symbols of an alphabet as it is typed, in which `a-z` or `0-9` is a range.
pub(super) fn alphabet_of(text: &str) -> Result<Vec<char>, Error> {
    const RANGE: &str = "ranges of single symbols, such as 0-9a-f, or spaces round a hyphen";
    let typed: Vec<_> = composed(text).collect();
    let kind = |c: char| (c.is_numeric(), c.is_lowercase(), c.is_uppercase());
    let is_digit_at = |at: usize| typed.get(at).is_some_and(|c| c.is_numeric());
    let (mut symbols, mut at) = (Vec::new(), 0);
    while symbols.len() <= MAX_SYMBOLS {
        at += match typed[at..] {
            [first, '-' | '–', last, ..] if first.is_alphanumeric() && last.is_alphanumeric() => {
                let has_long_end =
                    first.is_numeric() && (is_digit_at(at.wrapping_sub(1)) || is_digit_at(at + 3));
                if first >= last || kind(first) != kind(last) || has_long_end {
                    return Err(Error::unreadable(text, RANGE));
                }
                symbols.extend((first..=last).filter(|c| c.is_alphanumeric()));
                3
            }
            [symbol, ..] => {
                symbols.extend((!is_separator(symbol)).then_some(symbol));
                1
            }
            [] => break,
        };
    }
    Ok(symbols)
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
