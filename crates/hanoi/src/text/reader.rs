//! Parses a text a line at a time, in constant memory.

use std::io::{self, BufRead, Read};
use std::mem;
use std::ops::Range;

use perfectplay_core::Unreadable;
use perfectplay_support::DELIMITERS;

use super::grammar::{Grammar, LOOKAHEAD, Phrase};
use super::lexer::{Lexer, Token, Token::Number};
use super::table::MoveTable;
use super::written::{Form, Written};

/// A longer line may be read in pieces.
const BLOCK_BYTES: usize = 1 << 14;

/// The current line, or the current piece of a long one.
#[derive(Default)]
pub(super) struct Reader {
    /// The line's number, from 1.
    pub number: u64,
    pub is_heading: bool,
    /// Why the line is refused, if it is no row of its table or only looks like pairs.
    pub misfit: Option<Unreadable>,
    pub table: Option<MoveTable>,
    pub tokens: Vec<Token>,
    /// How many of the tokens are parsed. The rest wait for the next line or piece.
    parsed: usize,
    /// Whole lines or a piece of one, with the current line in it.
    block: String,
    line: Range<usize>,
    /// What has been read past the block.
    ahead: Vec<u8>,
    is_last_block: bool,
    lexer: Lexer,
    grammar: Grammar,
}

impl Reader {
    pub fn text(&self) -> &str {
        self.block[self.line.clone()].trim_ascii_end()
    }

    /// The text from the token with this index on.
    pub fn text_from(&self, token: usize) -> &str {
        let mut offsets = Vec::new();
        Lexer::default().lex(&self.block[self.line.clone()], |at, _| offsets.push(at));
        let start = offsets.iter().rev().nth(self.tokens.len() - 1 - token);
        &self.text()[start.copied().unwrap_or_default()..]
    }

    pub fn phrases(&self) -> &[Phrase] {
        &self.grammar.phrases
    }

    pub fn ends_line(&self) -> bool {
        self.number == 0 || self.block[..self.line.end].ends_with('\n')
    }

    pub fn is_last(&self) -> bool {
        self.is_last_block && self.line.end == self.block.len()
    }

    /// Goes on to the next line or piece.
    pub fn advance(&mut self, input: &mut impl BufRead) -> Result<(), Unreadable> {
        let starts_line = self.ends_line();
        if starts_line {
            (self.number, self.lexer) = (self.number + 1, Lexer::default());
        }
        if self.line.end == self.block.len() {
            let read = self.read_block(input);
            read.map_err(|error| {
                Unreadable::new(format!("cannot read it: {error}")).at_line(self.number)
            })?;
        }
        let rest = &self.block.as_bytes()[self.line.end..];
        let len = (rest.iter().position(|&byte| byte == b'\n')).map_or(rest.len(), |end| end + 1);
        self.line = self.line.end..self.line.end + len;
        self.grammar.phrases.clear();
        self.tokens.drain(..mem::take(&mut self.parsed));
        (self.is_heading, self.misfit) = (false, None);

        let is_whole = starts_line && self.ends_line();
        if self.take_row(is_whole) {
            return Ok(());
        }
        let text = &self.block[self.line.clone()];
        if is_whole
            && self.tokens.is_empty()
            && let Some(written) = quick_move(text)
        {
            self.grammar.push(Phrase::Move(written));
            return Ok(());
        }
        self.lexer.lex(text, |_, token| self.tokens.push(token));
        if starts_line && only_looks_like_pairs(text, &self.tokens) {
            let cause = "give each move its own line or brackets, and four columns a heading";
            self.misfit = Some(Unreadable::new(cause).at_line(self.number));
        }
        // An empty line ends a bracket that was only prose.
        let goes_on = !self.is_last() && text != "\n";
        let spare = if self.ends_line() { 0 } else { LOOKAHEAD };
        self.parsed = self.grammar.parse(&self.tokens, spare, goes_on);

        let is_stray = |phrase: &Phrase| matches!(phrase, Phrase::Stray(_));
        if is_whole && (self.phrases().is_empty() || self.phrases().iter().any(is_stray)) {
            self.table = MoveTable::with_heading(self.text());
            if self.table.is_some() {
                (self.is_heading, self.parsed) = (true, self.tokens.len());
                self.grammar.phrases.clear();
            }
        }
        Ok(())
    }

    /// Whether the line belongs to the table. A damaged row does, and prose ends the table.
    fn take_row(&mut self, is_whole: bool) -> bool {
        let Some(table) = &mut self.table else {
            return false;
        };
        let text = self.block[self.line.clone()].trim_ascii_end();
        let row = is_whole.then(|| table.row(text));
        match row.unwrap_or_else(|| Err(Unreadable::new("the row is longer than 16 KiB"))) {
            Ok(row) => self.grammar.phrases.extend(row.map(Phrase::Move)),
            Err(_) if is_whole && (text.contains("...") || text.contains('…')) => {
                self.grammar.phrases.push(Phrase::Sign(Token::Ellipsis));
            }
            Err(_) if text.starts_with("```") => self.table = None,
            Err(cause) => {
                self.misfit = Some(cause.at_line(self.number));
                let after_number = text.trim_start_matches(char::is_numeric);
                if !after_number.starts_with(DELIMITERS) {
                    self.table = None;
                }
            }
        }
        self.table.is_some()
    }

    /// Reads what has come and the rest of its last line, and cuts after a line or a separator.
    fn read_block(&mut self, input: &mut impl BufRead) -> io::Result<()> {
        let come = input.fill_buf().map_or(0, <[u8]>::len).min(BLOCK_BYTES) as u64;
        (input.take(come.saturating_sub(1))).read_to_end(&mut self.ahead)?;
        let mut line = input.take(BLOCK_BYTES as u64);
        line.read_until(b'\n', &mut self.ahead)?;
        self.is_last_block = line.limit() > 0 && !self.ahead.ends_with(b"\n");
        // A return at the very end may be half of a line end.
        let bytes = self.ahead.strip_suffix(b"\r").unwrap_or(&self.ahead);
        let after = |ends: &[u8]| Some(bytes.iter().rposition(|it| ends.contains(it))? + 1);
        let cut = after(b"\n\r").or_else(|| after(b" \t,;])"));
        let cut = cut.filter(|_| !self.is_last_block);
        let rest = self.ahead.split_off(cut.unwrap_or(self.ahead.len()));
        let text = String::from_utf8(mem::replace(&mut self.ahead, rest));
        self.block = text.unwrap_or_else(|bad| String::from_utf8_lossy(bad.as_bytes()).into());
        if self.block.contains('\r') {
            self.block = self.block.replace("\r\n", "\n").replace('\r', "\n");
        }
        if self.is_last_block {
            self.block.push('\n');
        }
        self.line = 0..0;
        Ok(())
    }
}

/// Such as the triples `1 0 1, 2 0 2`, or `1,1,0,2`, which is step 1 and disc 1.
fn only_looks_like_pairs(line: &str, tokens: &[Token]) -> bool {
    let numbers = |group: &str| group.matches(char::is_numeric).take(4).count();
    let has_triples = |mark| line.trim().split(mark).take(2).map(numbers).eq([3, 3]);
    match tokens {
        [Number(1), Number(1), Number(_), Number(_)] => true,
        [Number(0..10), Number(0..10), Number(0..10), Number(_), ..] => {
            [',', ';', ' '].into_iter().any(has_triples)
        }
        _ => false,
    }
}

/// The move of a line such as `0 2` or `A -> C`, as programs write the longest lists.
fn quick_move(line: &str) -> Option<Written> {
    let (from, to, form) = match *line.as_bytes() {
        [from, b' ' | b',', to, b'\n'] => (from, to, Form::Pair),
        [from, b' ', b'-', b'>', b' ', to, b'\n'] => (from, to, Form::Worded),
        _ => return None,
    };
    let peg = |name| match name {
        b'0'..=b'9' => Number((name - b'0').into()),
        b'A'..=b'Z' => Token::Letter(name - b'A'),
        _ => Token::Stray,
    };
    Written::new(peg(from), peg(to), None, form)
}
