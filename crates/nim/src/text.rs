//! Positions as people type them.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::position::{Position, Variant};
use crate::{Error, Game, Rule};

const SIZES_ONLY: &str = "a list of sizes: in this game a heap cannot have a rule of its own";

impl Position {
    /// Reads the heaps of a game: sizes between spaces or commas.
    ///
    /// In a sum, `RULE@SIZE` gives a heap a rule of its own. In Fibonacci nim, `max-take N` may
    /// follow the heap.
    ///
    /// ```
    /// use perfectplay_nim::Position;
    ///
    /// let position = Position::parse(&"kayles".parse()?, "3, 4 take:1-3@7")?;
    /// assert_eq!(position.heaps(), [3, 4, 7]);
    /// assert_eq!(position.to_string(), "kayles 3 4 take:1-3@7");
    /// assert_eq!(position.to_string().parse(), Ok(position));
    /// # Ok::<(), perfectplay_nim::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the text has another form or the wrong number of heaps. `1,000` and `1 000` are refused,
    /// since they could be one heap or two.
    pub fn parse(game: &Game, heaps: &str) -> Result<Self, Error> {
        if let (Game::Fibonacci, Some((heap, most))) =
            (game, heaps.to_ascii_lowercase().split_once("max-take"))
        {
            let heap = Self::parse(game, heap)?.heaps()[0];
            return Ok(Self::fibonacci(heap, parse_size(most.trim())?));
        }
        let (mut sizes, mut own_rules) = (Vec::new(), Vec::new());
        for word in heaps.split_whitespace() {
            let (rule, list) = match word.split_once('@') {
                Some((_, "")) => return Err(Error::unreadable(word, "a heap such as kayles@7")),
                Some((rule, list)) => (Some(rule.parse::<Rule>()?), list),
                None => (None, word),
            };
            sizes.extend(parse_sizes(list)?);
            own_rules.resize(sizes.len(), rule);
        }
        match game {
            Game::Sum(usual) => {
                let or_usual = |own: Option<Rule>| own.unwrap_or_else(|| usual.clone());
                Ok(Self::sum(own_rules.into_iter().map(or_usual).zip(sizes)))
            }
            _ if own_rules.iter().all(Option::is_none) => Self::new(game, sizes),
            _ => Err(Error::unreadable(heaps.trim(), SIZES_ONLY)),
        }
    }
}

/// Reads sizes between commas.
fn parse_sizes(list: &str) -> Result<Vec<u64>, Error> {
    let is_thousands = |group: &str| group.len() == 3 && group.parse::<u64>().is_ok();
    let is_padded = |group: &str| is_thousands(group) && group.starts_with('0');
    let is_grouped = list.contains(',') && list.split(',').skip(1).all(is_thousands);
    if is_grouped || list.split(',').any(is_padded) {
        let expected = "clearly one heap or several: write a size without separators, and put \
                        spaces between heaps";
        return Err(Error::unreadable(list, expected));
    }
    let sizes = list.split(',').filter(|size| !size.is_empty());
    sizes.map(parse_size).collect()
}

pub(crate) fn parse_size(text: &str) -> Result<u64, Error> {
    let expected = "a whole number from 0 to the limit of 18446744073709551615";
    text.parse().map_err(|_| Error::unreadable(text, expected))
}

/// Reads a [`Game`] with no space in it, and then its heaps as [`Position::parse`] does.
impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        let (game, heaps) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        // In `take:1, 3 10` the 3 could be a take or a heap.
        if game.ends_with([',', ';', ':']) || heaps.trim_start().starts_with(',') {
            let expected = "a position such as 'take:1,3,4 10 20', with no space inside the game";
            return Err(Error::unreadable(text, expected));
        }
        Self::parse(&game.parse()?, heaps)
    }
}

/// The game and then the heaps. A rule of your own prints as its name, which does not parse.
impl Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rules = self.rules().unwrap_or_default();
        match *self.variant() {
            Variant::Sum(_) => rules.first().unwrap_or(&Rule::nim()).fmt(f)?,
            Variant::Wythoff => Game::Wythoff.fmt(f)?,
            Variant::Fibonacci { .. } => Game::Fibonacci.fmt(f)?,
            Variant::Moore(most) => write!(f, "moore:{most}")?,
        }
        for (index, heap) in self.heaps().iter().enumerate() {
            match rules.get(index).filter(|&rule| *rule != rules[0]) {
                Some(rule) => write!(f, " {rule}@{heap}")?,
                None => write!(f, " {heap}")?,
            }
        }
        match self.max_take() {
            Some(most) if most != self.heaps()[0].saturating_sub(1) => {
                write!(f, " max-take {most}")
            }
            _ => Ok(()),
        }
    }
}
