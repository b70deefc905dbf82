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
    /// With a `length`, words of other lengths are skipped and counted. Quotes, brackets, a number
    /// beside a word, lines that start with `#` and a title line are ignored. A title is a first
    /// line that ends in a colon, or has words of several lengths where every other line has one word.
    ///
    /// # Errors
    /// If no word is left, the words are longer than [`MAX_LENGTH`], or their lengths are mixed
    /// and none is given.
    pub fn parse(text: &str, length: Option<usize>) -> Result<Self, Error> {
        length.map(check_length).transpose()?;
        let lines = text.split('\n').zip(1..);
        let lines = lines.flat_map(|(line, number)| line.split('\r').map(move |at| (at, number)));
        let lines = lines.filter(|(line, _)| !words_of(line).is_empty());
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

fn title<'a>(mut lines: impl Iterator<Item = &'a str>) -> Option<String> {
    let first = lines.next()?.trim();
    let mut lengths = words_of(first)
        .into_iter()
        .map(|word| symbols_of(word).count());
    let is_prose = lengths
        .next()
        .is_some_and(|length| lengths.any(|other| other != length));
    let mut counts = lines.map(|line| words_of(line).len());
    let heads_a_column = is_prose && counts.next() == Some(1) && counts.all(|words| words == 1);
    (first.ends_with(':') || heads_a_column).then(|| excerpt(first))
}

fn words_of(line: &str) -> Vec<&str> {
    let is_wrapping = |c| "\"'“”‘’«»[]".contains(c);
    let is_number = |word: &&str| word.chars().all(|c| c.is_ascii_digit() || ".)".contains(c));
    let mut words: Vec<_> = (line.split(is_separator))
        .map(|word| {
            word.trim_start_matches('\u{feff}')
                .trim_matches(is_wrapping)
        })
        .filter(|word| symbols_of(word).next().is_some())
        .collect();
    if words.first().is_some_and(|word| word.starts_with('#')) {
        words.clear();
    }
    // Numbers beside one word are its rank or its frequency.
    if words.iter().filter(|word| !is_number(word)).count() == 1 {
        words.retain(|word| !is_number(word));
    }
    words
}
