//! Reads word lists as people save them.

use super::alphabet::{fold, is_separator, symbols_of};
use super::code::check_length;
use super::{Code, MAX_LENGTH};
use crate::Error;
use crate::error::excerpt;

/// Distinct words of one length, in lower case and in order of code point.
///
/// ```
/// # use perfectplay_codebreaker::WordList;
/// let list = WordList::parse("Crane, slate\r\ncat\r\nCRANE", Some(5))?;
/// assert_eq!((list.words().len(), list.skipped()), (2, 1));
/// # Ok::<(), perfectplay_codebreaker::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WordList {
    words: Vec<Code>,
    skipped: usize,
    title: Option<String>,
}

impl WordList {
    /// Reads words that are separated by spaces, commas, semicolons or line ends.
    ///
    /// With a `length`, words of other lengths are skipped and counted. Quotes, brackets, numbers
    /// beside a word, lines that start with `#`, remarks after a spaced `#` and a title line are
    /// ignored. A title is a first line that ends in a colon, or that stands above a column of
    /// words and is unlike them.
    ///
    /// # Errors
    /// If the text has a NUL, no word is left, the words are longer than [`MAX_LENGTH`], or their
    /// lengths are mixed and none is given.
    pub fn parse(text: &str, length: Option<usize>) -> Result<Self, Error> {
        length.map(check_length).transpose()?;
        if text.contains('\0') {
            let shown = text.replace('\0', "␀");
            return Err(Error::unreadable(
                shown.lines().next().unwrap_or_default(),
                "text without NULs, such as UTF-8",
            ));
        }
        let lines = text.split('\n').zip(1..);
        let lines = lines.flat_map(|(line, number)| line.split('\r').map(move |at| (at, number)));
        let lines = lines.filter(|(line, _)| fields_of(line).next().is_some());
        let title = title(lines.clone().map(|(line, _)| line));

        let (mut words, mut skipped, mut wanted) = (Vec::new(), 0, length);
        for (text, line) in lines.skip(usize::from(title.is_some())) {
            for word in words_of(text) {
                let symbols: Vec<_> = symbols_of(word).map(fold).take(MAX_LENGTH + 1).collect();
                let expected = *wanted.get_or_insert(symbols.len());
                if symbols.len() == expected {
                    check_length(expected)?;
                    words.push(Code::new(expected, |at| symbols[at]));
                } else if length.is_some() {
                    skipped += 1;
                } else {
                    let word = excerpt(word);
                    return Err(Error::MixedLengths {
                        word,
                        line,
                        expected,
                    });
                }
            }
        }
        if words.is_empty() {
            return Err(Error::EmptyGame(match skipped {
                0 => "the word list is empty",
                _ => "no word has the chosen length",
            }));
        }
        words.sort_unstable_by(|a, b| a.symbols().cmp(b.symbols()));
        words.dedup();
        Ok(Self {
            words,
            skipped,
            title,
        })
    }

    /// The words. There is at least one.
    pub fn words(&self) -> &[Code] {
        &self.words
    }

    /// The length of each word.
    pub fn length(&self) -> usize {
        self.words[0].symbols().len()
    }

    /// How many words had another length.
    pub fn skipped(&self) -> usize {
        self.skipped
    }

    /// The start of the first line, if it was taken for a title.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }
}

fn title<'a>(mut lines: impl Iterator<Item = &'a str> + Clone) -> Option<String> {
    let first = lines.next()?.trim();
    let mut single = lines.clone().filter(|line| words_of(line).len() == 1);
    // A few damaged rows must not turn the heading into words, so two thirds make a column.
    let heads_a_column = single.next().is_some_and(|next| is_unlike(first, next))
        && 3 * (1 + single.count()) >= 2 * lines.count();
    (first.ends_with(':') || heads_a_column).then(|| excerpt(first))
}

/// Whether a first line is a heading, and not more of the words that follow it one to a line.
fn is_unlike(first: &str, next: &str) -> bool {
    const NAMES: [&str; 6] = ["word", "guess", "answer", "secret", "solution", "list"];
    let (words, length) = (words_of(first), |word: &str| symbols_of(word).count());
    let is_name = |word: &&str| {
        let word = word.to_lowercase();
        let mut endings = NAMES.iter().filter_map(|name| word.strip_prefix(name));
        endings.any(|ending| matches!(ending, "" | "s" | "es"))
    };
    let has_name = words.iter().any(is_name);
    let has_capital = |line: &str| line.contains(char::is_uppercase);
    let lacks_numbers = !fields_of(first).any(is_number) && fields_of(next).count() > 1;
    match words[..] {
        [word] => {
            has_name
                && (lacks_numbers
                    || has_capital(first) != has_capital(next)
                    || length(word) != length(words_of(next)[0]))
        }
        _ => has_name || lacks_numbers || words.iter().any(|word| length(word) != length(words[0])),
    }
}

fn words_of(line: &str) -> Vec<&str> {
    let mut words: Vec<_> = fields_of(line).collect();
    // Numbers beside one word are its rank or its frequency.
    if words.iter().filter(|word| !is_number(word)).count() == 1 {
        words.retain(|word| !is_number(word));
    }
    words
}

/// The words and numbers of a line, up to a remark.
fn fields_of(line: &str) -> impl Iterator<Item = &str> {
    let is_wrapping = |c| "\"'“”‘’«»[]".contains(c);
    let (line, _remark) = line.split_once(" # ").unwrap_or((line, ""));
    let mut fields = (line.split(is_separator))
        .map(move |field| {
            field
                .trim_start_matches('\u{feff}')
                .trim_matches(is_wrapping)
        })
        .filter(|field| symbols_of(field).next().is_some())
        .peekable();
    let is_remark = fields.peek().is_some_and(|field| field.starts_with('#'));
    fields.filter(move |_| !is_remark)
}

/// Such as `12`, `3.`, `3)`, `-0.5`, `1.2e-05` or `12%`.
fn is_number(field: &str) -> bool {
    let is_plain = field
        .chars()
        .all(|c| c.is_ascii_digit() || ".)".contains(c));
    let has_sign =
        field.contains(['-', '+', '.', '%']) && field.contains(|c: char| c.is_ascii_digit());
    is_plain || has_sign && field.trim_end_matches('%').parse::<f64>().is_ok()
}
