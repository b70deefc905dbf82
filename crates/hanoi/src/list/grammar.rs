//! Pairs a list's tokens into moves.

use super::Flaw;
use super::lexer::Token;
use crate::{Move, Naming};

/// What the words before a number or a letter say that it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    From,
    To,
    Disc,
    Step,
}

/// A move of a list, with the number that the list gives its disc.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Listed {
    pub mv: Move,
    pub disc: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Grammar {
    pegs: usize,
    /// The number of the first peg.
    first: u32,
    uses_letters: Option<bool>,
    /// How many brackets are open. Inside them a move may span lines.
    depth: u64,
    role: Option<Role>,
    from: Option<u8>,
    to: Option<u8>,
    disc: Option<u32>,
    /// The last move, while the number of its disc may still follow.
    held: Option<Listed>,
}

impl Grammar {
    pub fn new(pegs: usize, naming: Naming) -> Self {
        Self {
            pegs,
            first: u32::from(naming == Naming::FromOne),
            uses_letters: None,
            depth: 0,
            role: None,
            from: None,
            to: None,
            disc: None,
            held: None,
        }
    }

    pub fn naming(&self) -> Naming {
        match (self.uses_letters, self.first) {
            (Some(true), _) => Naming::Letters,
            (_, 0) => Naming::FromZero,
            _ => Naming::FromOne,
        }
    }

    pub fn has_begun(&self) -> bool {
        self.uses_letters.is_some()
    }

    pub fn is_outside_brackets(&self) -> bool {
        self.depth == 0
    }

    /// Whether a line is a title: it has a strange word, and nothing that looks like a move.
    pub fn is_title(&self, line: &[Token]) -> bool {
        let is_peg = |token: &Token| match *token {
            Token::Number { value, digits, .. } => {
                digits == 1 && (value.wrapping_sub(self.first) as usize) < self.pegs
            }
            Token::Letter(peg) => usize::from(peg) < self.pegs,
            _ => false,
        };
        let is_strange = |token: &Token| match token {
            Token::Unknown(word) => word.contains(char::is_alphabetic),
            _ => false,
        };
        let words = || line.iter().filter(|&token| *token != Token::To);
        let mut pairs = words().zip(words().skip(1));
        let mut after_from = line
            .iter()
            .skip_while(|&token| *token != Token::From)
            .skip(1);
        let has_move = pairs.any(|(one, other)| is_peg(one) && is_peg(other))
            || after_from.next().is_some_and(is_peg) && after_from.any(is_peg)
            || words().any(|token| matches!(token, Token::Letters(..)));
        let may_be_damaged_move = match line {
            [Token::Open, ..] | [Token::Disc | Token::Step, Token::Number { .. }, ..] => true,
            [one, other, _line_end] => is_peg(one) || is_peg(other),
            _ => line.first().is_some_and(is_peg),
        };
        line.iter().any(is_strange) && !has_move && !may_be_damaged_move
    }

    /// Takes in a token, given the one after it, and returns a move of which all is now said.
    pub fn accept(&mut self, token: &Token, next: &Token) -> Result<Option<Listed>, Flaw> {
        match *token {
            Token::Number { .. } if self.role == Some(Role::Step) => self.role = None,
            Token::Number { value, .. } if self.role == Some(Role::Disc) => self.name_disc(value),
            Token::Number {
                value,
                digits,
                is_punctuated,
            } => return self.number(value, digits, is_punctuated, next),
            // The article in `move a disk`.
            Token::Letter(0) if *next == Token::Disc && self.is_between_moves() => {}
            Token::Letter(peg) => return self.peg(peg, true),
            Token::Letters(from, to) => {
                self.end_move()?;
                self.peg(from, true)?;
                return self.peg(to, true);
            }
            Token::From if self.role == Some(Role::To) => return Err(Flaw::Backwards),
            Token::From => self.role = Some(Role::From),
            Token::To => self.role = Some(Role::To),
            Token::Disc => self.role = Some(Role::Disc),
            Token::Step => self.role = Some(Role::Step),
            // The name in `moves = [` or `array(`.
            Token::Unknown(_) if *next == Token::Open && !self.has_begun() => {}
            Token::Unknown(ref word) => return Err(Flaw::NotAPeg(word.clone())),
            Token::LeftArrow => return Err(Flaw::Backwards),
            Token::Open => {
                self.end_move()?;
                self.depth += 1;
            }
            Token::Close => {
                self.end_move()?;
                self.depth = self.depth.saturating_sub(1);
                return Ok(self.held.take_if(|_| *next != Token::Disc));
            }
            Token::LineEnd if self.depth > 0 => {}
            Token::LineEnd | Token::End => {
                self.end_move()?;
                self.disc = None;
                return Ok(self.held.take());
            }
        }
        Ok(None)
    }

    fn number(
        &mut self,
        value: u32,
        digits: usize,
        is_punctuated: bool,
        next: &Token,
    ) -> Result<Option<Listed>, Flaw> {
        if self.is_between_moves() {
            // It numbers the move or the disc in `1. 0 2`, `1 A C` and `move 1 from 0 to 2`.
            let heads_words = matches!(
                next,
                Token::Letter(_) | Token::Letters(..) | Token::From | Token::Disc | Token::Step
            );
            if heads_words || (is_punctuated && self.depth == 0) {
                return Ok(None);
            }
            if digits == 2 && self.pegs + self.first as usize <= 10 {
                self.numbered_peg(value / 10)?;
                return self.numbered_peg(value % 10);
            }
        }
        self.numbered_peg(value)
    }

    fn numbered_peg(&mut self, number: u32) -> Result<Option<Listed>, Flaw> {
        let peg = u8::try_from(number.wrapping_sub(self.first));
        self.peg(peg.map_err(|_| Flaw::NotAPeg(number.to_string()))?, false)
    }

    fn peg(&mut self, peg: u8, is_letter: bool) -> Result<Option<Listed>, Flaw> {
        if *self.uses_letters.get_or_insert(is_letter) != is_letter {
            return Err(Flaw::MixedNames);
        }
        let end = match self.role.take() {
            Some(Role::To) => &mut self.to,
            None if self.from.is_some() => &mut self.to,
            _ => &mut self.from,
        };
        if end.replace(peg).is_some() {
            return Err(Flaw::IncompleteMove);
        }
        let Some((from, to)) = self.from.zip(self.to) else {
            return Ok(None);
        };
        (self.from, self.to) = (None, None);
        let (mv, disc) = (Move::new(from, to), self.disc.take());
        Ok(self.held.replace(Listed { mv, disc }))
    }

    /// The number belongs to the move before it if that has none, as in `A C (disk 1)`.
    fn name_disc(&mut self, number: u32) {
        self.role = None;
        let follows = self.is_between_moves();
        match &mut self.held {
            Some(Listed {
                disc: disc @ None, ..
            }) if follows => *disc = Some(number),
            _ => self.disc = Some(number),
        }
    }

    fn is_between_moves(&self) -> bool {
        self.role.is_none() && self.from.is_none() && self.to.is_none()
    }

    fn end_move(&mut self) -> Result<(), Flaw> {
        self.role = None;
        if self.is_between_moves() {
            Ok(())
        } else {
            Err(Flaw::IncompleteMove)
        }
    }
}
