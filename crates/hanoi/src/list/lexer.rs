//! Cuts a move list into tokens.

use std::io::{BufRead, Bytes};

use super::Flaw;

/// Longer words are cut, so that no input is held whole.
const WORD_BYTES: usize = 24;

const SEPARATORS: &[u8] = b" \t,;:.-=>|/\"'`*#";
const TYPOGRAPHIC_SEPARATORS: &str = "→⇒⟶⟹↦⇨➔➜➝➞➡–—‘’“”•，\u{200b}\u{fe0f}\u{feff}";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Number {
        value: u32,
        digits: usize,
        /// Followed by `.`, `:` or `)`, as the number of an item is.
        is_punctuated: bool,
    },
    Letter(u8),
    /// Two letters that name pegs, as in `AC`.
    Letters(u8, u8),
    From,
    To,
    /// A word such as `disk`, whose number says which disc moves.
    Disc,
    /// The word `step`, whose number is passed over.
    Step,
    Unknown(String),
    LeftArrow,
    Open,
    Close,
    LineEnd,
    End,
}

pub(super) struct Lexer<R> {
    bytes: Bytes<R>,
    /// The byte before the current one, the current one and the next. `None` is past the end.
    window: [Option<u8>; 3],
    pegs: usize,
    word: Vec<u8>,
}

impl<R: BufRead> Lexer<R> {
    pub fn new(input: R, pegs: usize) -> Self {
        Self {
            bytes: input.bytes(),
            window: [Some(b' '); 3],
            pegs,
            word: Vec::new(),
        }
    }

    pub fn token(&mut self) -> Result<Token, Flaw> {
        loop {
            self.shift()?;
            let [before, Some(byte), next] = self.window else {
                return Ok(Token::End);
            };
            let starts_number = next.is_some_and(|next| next.is_ascii_digit())
                && before.is_some_and(|before| !before.is_ascii_alphanumeric() && before != b'-');
            let heads_column = matches!(next, Some(b',' | b';' | b'"'));
            let token = match byte {
                b'\r' if next == Some(b'\n') => None,
                b'\n' | b'\r' => Some(Token::LineEnd),
                b'(' | b'[' | b'{' => Some(Token::Open),
                b')' | b']' | b'}' => Some(Token::Close),
                b'<' => Some(Token::LeftArrow),
                b'-' | b'.' if starts_number => self.word()?,
                b'#' if !starts_number && !heads_column => self.skip_remark()?,
                b'/' if next == Some(b'/') => self.skip_remark()?,
                _ if byte.is_ascii_alphanumeric() => self.word()?,
                _ if SEPARATORS.contains(&byte) => None,
                _ => self.sign(byte)?,
            };
            if let Some(token) = token {
                return Ok(token);
            }
        }
    }

    #[inline]
    fn shift(&mut self) -> Result<(), Flaw> {
        let [_, current, next] = self.window;
        // A terminal gives more after the end of its input, so the end is never read twice.
        let after = next.and_then(|_| self.bytes.next()).transpose();
        let after = after.map_err(|error| Flaw::Unreadable(error.to_string()))?;
        self.window = [current, next, after];
        Ok(())
    }

    /// Takes the current byte and the run after it as the word.
    fn take_while(&mut self, belongs: impl Fn(u8) -> bool) -> Result<(), Flaw> {
        self.word.clear();
        loop {
            if self.word.len() < WORD_BYTES {
                self.word.extend(self.window[1]);
            }
            if !self.window[2].is_some_and(&belongs) {
                return Ok(());
            }
            self.shift()?;
        }
    }

    fn skip_remark(&mut self) -> Result<Option<Token>, Flaw> {
        self.take_while(|byte| byte != b'\n' && byte != b'\r')?;
        Ok(None)
    }

    /// Any other character.
    fn sign(&mut self, first: u8) -> Result<Option<Token>, Flaw> {
        self.take_while(|byte| !first.is_ascii() && byte & 0xc0 == 0x80)?;
        let sign = String::from_utf8_lossy(&self.word);
        Ok(match sign.parse() {
            Ok('←' | '⇐' | '⟵' | '⬅') => Some(Token::LeftArrow),
            Ok(sign) if sign.is_whitespace() || TYPOGRAPHIC_SEPARATORS.contains(sign) => None,
            _ => Some(Token::Unknown(sign.into_owned())),
        })
    }

    fn number(&mut self) -> Result<Token, Flaw> {
        let is_punctuated = self.is_punctuated()?;
        if self.window[1] == Some(b'.') && !is_punctuated {
            let whole = String::from_utf8_lossy(&self.word).into_owned();
            self.take_while(|byte| byte.is_ascii_digit())?;
            let fraction = String::from_utf8_lossy(&self.word);
            return Ok(Token::Unknown(whole + &fraction));
        }
        let digit = |value, byte: &u8| value * 10 + u32::from(byte - b'0');
        Ok(Token::Number {
            value: self.word.iter().fold(0, digit),
            digits: self.word.len(),
            is_punctuated,
        })
    }

    /// Whether a number is followed as in `1. ` or `1) `, and not as in `0:2`.
    fn is_punctuated(&mut self) -> Result<bool, Flaw> {
        if !matches!(self.window[2], Some(b'.' | b':')) {
            return Ok(self.window[2] == Some(b')'));
        }
        self.shift()?;
        Ok(!self.window[2].is_some_and(|next| next.is_ascii_digit()))
    }

    fn word(&mut self) -> Result<Option<Token>, Flaw> {
        self.take_while(|byte| byte.is_ascii_alphanumeric() || byte == b'_')?;
        if self.word.len() < 10 && self.word.iter().all(u8::is_ascii_digit) {
            return self.number().map(Some);
        }
        let mut lowercase = [0; WORD_BYTES];
        let word = &mut lowercase[..self.word.len()];
        word.copy_from_slice(&self.word);
        word.make_ascii_lowercase();
        let is_peg = |letter: u8| usize::from(letter.wrapping_sub(b'a')) < self.pegs;
        Ok(Some(match &*word {
            b"from" | b"source" | b"src" => Token::From,
            b"to" | b"onto" | b"target" | b"destination" | b"dest" | b"dst" => Token::To,
            b"disc" | b"disk" | b"ring" => Token::Disc,
            b"step" => Token::Step,
            b"move" | b"moved" | b"moving" | b"the" | b"top" | b"peg" | b"rod" | b"pole"
            | b"tower" | b"stack" | b"number" => return Ok(None),
            &[letter @ b'a'..=b'z'] => Token::Letter(letter - b'a'),
            &[from, to] if is_peg(from) && is_peg(to) => Token::Letters(from - b'a', to - b'a'),
            _ => Token::Unknown(String::from_utf8_lossy(&self.word).into_owned()),
        }))
    }
}
