//! Reads a move list as people write it, in constant memory.

mod flaw;
mod grammar;
mod heading;
mod lexer;

use std::collections::VecDeque;
use std::io::BufRead;
use std::str::FromStr;

pub use flaw::Flaw;
use grammar::Grammar;
pub(crate) use grammar::Listed;
use heading::Heading;
use lexer::{Lexer, Token};

use crate::{Error, MAX_PEGS, Move, Naming};

/// A line is understood whole before its moves are given out, or in pieces of this many tokens.
const PIECE_TOKENS: usize = 256;

pub(crate) struct Reader<R> {
    lexer: Lexer<R>,
    grammar: Grammar,
    heading: Option<Heading>,
    line: u64,
    tokens: Vec<Token>,
    moves: VecDeque<Listed>,
    /// Why the first title is not a move. That is the error if no move follows.
    title: Option<Error>,
    has_ended: bool,
}

impl<R: BufRead> Reader<R> {
    pub fn new(input: R, pegs: usize, naming: Naming) -> Self {
        Self {
            lexer: Lexer::new(input, pegs),
            grammar: Grammar::new(pegs, naming),
            heading: None,
            line: 1,
            tokens: Vec::new(),
            moves: VecDeque::new(),
            title: None,
            has_ended: false,
        }
    }

    pub fn naming(&self) -> Naming {
        self.grammar.naming()
    }

    pub fn next_move(&mut self) -> Result<Option<Listed>, Error> {
        while self.moves.is_empty() && !self.has_ended {
            self.read_piece().map_err(|flaw| self.locate(flaw))?;
        }
        match self.title.take() {
            Some(error) if self.moves.is_empty() => Err(error),
            _ => Ok(self.moves.pop_front()),
        }
    }

    fn read_piece(&mut self) -> Result<(), Flaw> {
        let (starts_line, mut ends_line) = (self.tokens.is_empty(), false);
        while !ends_line && self.tokens.len() < PIECE_TOKENS {
            let token = self.lexer.token()?;
            self.has_ended = token == Token::End;
            ends_line = self.has_ended || token == Token::LineEnd;
            self.tokens.push(token);
        }
        if starts_line && ends_line && self.grammar.is_outside_brackets() {
            self.mind_heading()?;
        }
        // In the middle of a line, the last token waits until the one after it is known.
        let ready = self.tokens.len() - usize::from(!ends_line);
        let before = self.grammar;
        if let Err(flaw) = self.parse(ready) {
            if before.has_begun() || !ends_line || !before.is_title(&self.tokens) {
                return Err(flaw);
            }
            let error = self.locate(flaw);
            self.title.get_or_insert(error);
            self.grammar = before;
            self.moves.clear();
        }
        self.tokens.drain(..ready);
        self.line += u64::from(ends_line);
        Ok(())
    }

    /// Notes a heading above the moves, and applies it to the rows below.
    fn mind_heading(&mut self) -> Result<(), Flaw> {
        if !self.grammar.has_begun() {
            let words = &self.tokens[..self.tokens.len() - 1];
            self.heading = Heading::of(words)?.or(self.heading.take());
        }
        if let Some(heading) = &mut self.heading {
            heading.label(&mut self.tokens)?;
        }
        Ok(())
    }

    fn parse(&mut self, ready: usize) -> Result<(), Flaw> {
        for (at, token) in self.tokens[..ready].iter().enumerate() {
            let next = self.tokens.get(at + 1).unwrap_or(&Token::End);
            if let Some(listed) = self.grammar.accept(token, next)? {
                self.moves.push_back(listed);
            }
        }
        Ok(())
    }

    fn locate(&self, flaw: Flaw) -> Error {
        let line = self.line;
        Error::BadList { line, flaw }
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        // Few pegs let `02` be a move, and many let `10 2` be one.
        let only_move = |pegs| {
            let mut reader = Reader::new(text.as_bytes(), pegs, Naming::FromZero);
            let mv = reader.next_move().ok()??.mv;
            (reader.next_move() == Ok(None)).then_some(mv)
        };
        let mv = only_move(MAX_PEGS).or_else(|| only_move(10));
        mv.ok_or_else(|| Error::NotAMove(text.to_owned()))
    }
}
