//! Folds, checks and sorts the entries of a list, and keeps the remarks on them.

use perfectplay_core::Unreadable;
use perfectplay_support::{is_blank, memory, starts_with_error_value};
use smallvec::SmallVec;

use super::WordList;
use crate::Error;
use crate::error::excerpt;
use crate::rules::characters::is_separator;
use crate::rules::code::check_length;
use crate::rules::{Code, Folding, MAX_LENGTH};

#[derive(Default)]
pub(super) struct Collector {
    pub folding: Folding,
    pub chosen_length: Option<usize>,
    pub remarks: Vec<String>,
    entries: Vec<(Code, f64)>,
    is_weighted: bool,
    /// How many entries were skipped for their length, and how many as no word at all.
    other_lengths: usize,
    non_words: usize,
    has_capital_i: bool,
    has_turkish_i: bool,
}

impl Collector {
    pub fn new(chosen_length: Option<usize>, folding: &Folding) -> Self {
        Self {
            folding: folding.clone(),
            chosen_length,
            ..Self::default()
        }
    }

    pub fn skip_title(&mut self, line: &str) {
        let remark = format!("skipped the title '{}'", excerpt(line.trim()));
        self.remarks.extend((!is_blank(line)).then_some(remark));
    }

    pub fn push(&mut self, word: &str, weight: Option<f64>) -> Result<(), Error> {
        let word = word.trim_matches(is_separator);
        let symbols: SmallVec<[char; MAX_LENGTH + 1]> =
            self.folding.symbols_of(word).take(MAX_LENGTH + 1).collect();
        let first_length = (self.entries.first()).map(|(first, _)| first.symbols().len());
        let expected = (self.chosen_length.or(first_length)).unwrap_or(symbols.len());
        let is_one_word = word.contains(char::is_alphanumeric) && !word.contains(is_separator);
        if !is_one_word || starts_with_error_value(word) {
            self.non_words += 1;
            return Ok(());
        }
        check_length(expected)?;
        if symbols.len() != expected && self.chosen_length.is_some() {
            self.other_lengths += 1;
            return Ok(());
        } else if symbols.len() != expected {
            let word = excerpt(word);
            return Err(Error::MixedLengths { word, expected });
        } else if let Some(weight) = weight.filter(|weight| !(0.0..=f64::MAX).contains(weight)) {
            let cause = format!("'{word}' weighs {weight}, but a weight is a number from 0 up");
            return Err(Unreadable::new(cause).into());
        }
        self.is_weighted |= weight.is_some();
        self.has_capital_i |= symbols.contains(&'I');
        self.has_turkish_i |= (symbols.iter()).any(|&c| c == 'İ' || self.folding.fold(c) == 'ı');
        memory::reserve(&mut self.entries, 1)?;
        (self.entries).push((self.folding.spell(&symbols), weight.unwrap_or(0.0)));
        Ok(())
    }

    pub fn finish(mut self) -> Result<WordList, Error> {
        if self.entries.is_empty() {
            return Err(Error::EmptyGame(match self.other_lengths {
                0 => "the word list is empty",
                _ => "no word has the chosen length",
            }));
        } else if self.has_capital_i && self.has_turkish_i {
            self.folding.check_capital_i()?;
        }
        if let (count @ 1.., Some(length)) = (self.other_lengths, self.chosen_length) {
            (self.remarks).push(format!("skipped {count} not of length {length}"));
        }
        if let count @ 1.. = self.non_words {
            (self.remarks).push(format!("skipped {count} empty or not of one word"));
        }
        self.merge_equals();
        let (words, weights) = self.entries.into_iter().unzip();
        Ok(WordList {
            words,
            weights: self.is_weighted.then_some(weights),
            folding: self.folding,
            remarks: self.remarks,
        })
    }

    /// Of the words that score alike, keeps the first by code point, with all their weight.
    fn merge_equals(&mut self) {
        let (before, mut example) = (self.entries.len(), None);
        let fold = |symbol: &char| self.folding.fold(*symbol);
        let order = |a: &Code, b: &Code| {
            let [a, b] = [a, b].map(|word| word.symbols().iter().map(fold));
            a.cmp(b)
        };
        (self.entries).sort_by(|(a, _), (b, _)| order(a, b).then(a.symbols().cmp(b.symbols())));
        self.entries.dedup_by(|(word, weight), (kept, total)| {
            let is_same = order(word, kept).is_eq();
            if is_same {
                *total = f64::MAX.min(*total + *weight);
                example.get_or_insert((*word, *kept));
            }
            is_same
        });
        // Even plain repeats get a remark: many betray a second column that was taken for words.
        if let (count, Some((word, kept))) = (before - self.entries.len(), example) {
            let remark = format!("merged {count} alike, such as '{word}' with '{kept}'");
            self.remarks.push(remark);
        }
    }
}
