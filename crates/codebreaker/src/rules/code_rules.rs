//! Which strings of an alphabet are codes, and their order.

use super::{Digits, MAX_LENGTH};

/// Which strings of digits are codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct CodeRules {
    pub length: usize,
    pub symbols: usize,
    pub repeats: bool,
    /// The digit that may not come first.
    pub banned_first: Option<u8>,
}

impl CodeRules {
    /// Every string of this length.
    pub fn new(length: usize, symbols: usize) -> Self {
        Self {
            length,
            symbols,
            repeats: true,
            banned_first: None,
        }
    }

    /// Whether `digit` may follow `start`.
    #[inline]
    pub fn allows_after(self, start: &[u8], digit: u8) -> bool {
        match start {
            [] => self.banned_first != Some(digit),
            _ => self.repeats || !start.contains(&digit),
        }
    }

    pub fn allows(self, code: &Digits) -> bool {
        (0..self.length).all(|at| self.allows_after(&code[..at], code[at]))
    }

    pub fn count(self) -> u128 {
        let choices = |at: usize| match at {
            0 => self.symbols - usize::from(self.banned_first.is_some()),
            _ if self.repeats => self.symbols,
            _ => self.symbols.saturating_sub(at),
        };
        (0..self.length).map(|at| choices(at) as u128).product()
    }

    /// Every code is equally likely. There must be one.
    pub fn random(self, rng: &mut fastrand::Rng) -> Digits {
        let mut code = [0; MAX_LENGTH];
        let mut at = 0;
        while at < self.length {
            code[at] = rng.u8(..self.symbols as u8);
            at += usize::from(self.allows_after(&code[..at], code[at]));
        }
        code
    }

    /// Every code, in order.
    pub fn codes(self) -> impl Iterator<Item = Digits> {
        std::iter::successors(self.first(), move |code| self.next(code))
    }

    pub fn first(self) -> Option<Digits> {
        self.fill([0; MAX_LENGTH], 0, 0)
    }

    /// As in an odometer, the last digit that can rise does, and those after it start again.
    pub fn next(self, code: &Digits) -> Option<Digits> {
        let mut wheels = (0..self.length).rev();
        wheels.find_map(|at| self.fill(*code, at, code[at] + 1))
    }

    /// The lowest code that starts with `code[..from]` and has at least `least` after that.
    fn fill(self, mut code: Digits, from: usize, mut least: u8) -> Option<Digits> {
        for at in from..self.length {
            let mut digits = least..self.symbols as u8;
            code[at] = digits.find(|&digit| self.allows_after(&code[..at], digit))?;
            least = 0;
        }
        Some(code)
    }
}
