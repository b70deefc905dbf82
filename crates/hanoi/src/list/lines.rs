//! Parses a text a line at a time, in constant memory.

use std::io::{self, BufRead, ErrorKind};

use super::Flaw;
use super::grammar::{Grammar, Phrase, Shape};
use super::lexer::{Token, Word, lex};
use super::table::Table;

/// A longer line is read in pieces.
const PIECE_BYTES: usize = 1 << 14;
/// The most tokens that the grammar looks ahead, which a state of every disc on every peg needs.
const LOOKAHEAD: usize = 256;

/// The current line, or the current piece of a long one.
pub(crate) struct Lines<R> {
    input: R,
    bytes: Vec<u8>,
    tokens: Vec<Token>,
    grammar: Grammar,
    table: Option<Table>,
    /// How many of the tokens are still to be parsed, with the next piece.
    unparsed: usize,
    /// The byte that ended the last line. `None` in the middle of one.
    line_end: Option<u8>,
    has_ended: bool,
    /// Whether a line that starts with `##` is a heading of Markdown, and so no remark.
    reads_headings: bool,
    remark: Vec<Token>,
    in_table: InTable,
}

/// What the current line is to a table.
#[derive(Default)]
struct InTable {
    is_heading: bool,
    misfits: bool,
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R, shape: Shape, reads_headings: bool) -> Self {
        Self {
            input,
            bytes: Vec::new(),
            tokens: Vec::new(),
            grammar: Grammar::new(shape),
            table: None,
            unparsed: 0,
            line_end: Some(b'\n'),
            has_ended: false,
            reads_headings,
            remark: Vec::new(),
            in_table: InTable::default(),
        }
    }

    /// Goes on to the next line or piece, if there is one.
    pub fn advance(&mut self) -> Result<bool, Flaw> {
        if self.has_ended {
            return Ok(false);
        }
        self.tokens.drain(..self.tokens.len() - self.unparsed);
        self.grammar.phrases.clear();
        self.remark.clear();
        let starts_line = self.ends_line();
        while self
            .lex_piece()
            .map_err(|error| Flaw::Unreadable(error.to_string()))?
        {}

        self.in_table = InTable::default();
        if starts_line && self.ends_line() {
            self.read_table();
        }
        self.tokens
            .retain(|token| !matches!(token, Token::Delimiter(_)));
        let spare = if self.ends_line() { 0 } else { LOOKAHEAD };
        self.unparsed = self.tokens.len() - self.grammar.parse(&self.tokens, spare);
        Ok(true)
    }

    /// Appends the tokens of a piece. Returns whether a move goes on in the next line, as in JSON
    /// with one value to a line.
    fn lex_piece(&mut self) -> io::Result<bool> {
        self.grammar.line += u64::from(self.ends_line());
        self.read_piece()?;
        // The longest lists are written by programs, in this form.
        if let [from @ b'0'..=b'9', b' ', to @ b'0'..=b'9'] = self.bytes[..]
            && self.tokens.is_empty()
        {
            self.tokens.extend([from, to].map(Token::digit));
            return Ok(false);
        }
        let (text, old) = (String::from_utf8_lossy(&self.bytes), self.tokens.len());
        let is_heading = self.reads_headings && text.starts_with("##");
        let text = if is_heading {
            text.trim_start_matches('#')
        } else {
            &text
        };
        lex(text, self.grammar.shape.pegs, &mut self.tokens);
        if let Some(at) = self.tokens[old..]
            .iter()
            .position(|&token| token == Token::Remark)
        {
            self.remark.extend(self.tokens.drain(old + at..));
            while !self.ends_line() {
                self.read_piece()?;
            }
        }

        let is_bracket = |token: &Token| matches!(token, Token::Open | Token::Close | Token::Fence);
        let last = self.tokens.iter().rposition(is_bracket);
        let Some(open) = last.filter(|&at| self.tokens[at] == Token::Open && self.ends_line())
        else {
            return Ok(false);
        };
        let inside = &self.tokens[old.max(open)..];
        let values = inside
            .iter()
            .filter(|token| matches!(token, Token::Value(_) | Token::Letters(..)))
            .count();
        let has_words = inside.iter().any(|token| matches!(token, Token::Word(_)));
        let is_partial = if open < old { values <= 1 } else { !has_words };
        let is_short = self.tokens.len() - open < 32
            && self.tokens.len() + self.remark.len() < 2 * PIECE_BYTES;
        Ok(is_partial && is_short && !self.has_ended)
    }

    /// Reads to the end of the line, or in a long one to a space or a comma.
    fn read_piece(&mut self) -> io::Result<()> {
        let mut follows_return = self.line_end.take() == Some(b'\r');
        self.bytes.clear();
        while self.bytes.len() < 2 * PIECE_BYTES {
            let buffer = match self.input.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                buffer => buffer?,
            };
            if buffer.is_empty() {
                (self.line_end, self.has_ended) = (Some(b'\n'), true);
                break;
            }
            let start = usize::from(follows_return && buffer[0] == b'\n');
            let room = PIECE_BYTES.saturating_sub(self.bytes.len());
            let buffer = &buffer[start
                ..buffer
                    .len()
                    .min(start + if room > 0 { room } else { PIECE_BYTES })];
            let ends =
                |byte: &u8| matches!(byte, b'\n' | b'\r') || room == 0 && b" \t,;)]".contains(byte);
            let end = buffer.iter().position(ends);
            let len = end.map_or(buffer.len(), |at| at + 1);
            self.bytes.extend(&buffer[..len]);
            self.input.consume(start + len);
            follows_return = false;
            if end.is_some() {
                self.line_end = self.bytes.pop_if(|byte| matches!(byte, b'\n' | b'\r'));
                break;
            }
        }
        Ok(())
    }

    fn read_table(&mut self) {
        let outcome = if let Some(table) = Table::headed_by(&self.tokens) {
            self.tokens.clear();
            self.in_table.is_heading = true;
            self.table.insert(table).flaw().map_or(Ok(()), Err)
        } else {
            self.table
                .as_mut()
                .map_or(Ok(()), |table| table.spell_out(&mut self.tokens))
        };
        if let Err(flaw) = outcome {
            self.tokens.clear();
            self.in_table.misfits = true;
            self.grammar.phrases.push(Phrase::Flaw(flaw));
        }
    }

    /// Reads no more lines by the last heading.
    pub fn end_table(&mut self) {
        self.table = None;
    }

    /// The number of the line, from 1.
    pub fn number(&self) -> u64 {
        self.grammar.line
    }

    pub fn ends_line(&self) -> bool {
        self.line_end.is_some()
    }

    pub fn is_last(&self) -> bool {
        self.has_ended
    }

    /// Whether the line heads a table.
    pub fn is_heading(&self) -> bool {
        self.in_table.is_heading
    }

    /// Whether the line is a table's heading or row that cannot be read. It has only its flaw.
    pub fn misfits_table(&self) -> bool {
        self.in_table.misfits
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(super) fn tokens(&self) -> &[Token] {
        &self.tokens
    }

    pub fn phrases(&self) -> &[Phrase] {
        &self.grammar.phrases
    }

    /// The words of the line's remark, with `None` for an ellipsis.
    pub fn remark(&self) -> impl Iterator<Item = Option<Word>> {
        self.remark.iter().filter_map(|token| match *token {
            Token::Word(word) => Some(Some(word)),
            Token::Ellipsis => Some(None),
            _ => None,
        })
    }
}
