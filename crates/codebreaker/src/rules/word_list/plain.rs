//! Plain words, with what people put round them: quotes, numbers, remarks and titles.

use perfectplay_core::Unreadable;
use perfectplay_support::{is_blank, is_title, lines, without_remark};
use smallvec::SmallVec;

use super::{Collector, MOST_TITLES, names_words};
use crate::Error;
use crate::rules::characters::{is_invisible, is_separator};

pub(super) fn read(text: &str, list: &mut Collector) -> Result<(), Error> {
    let rows = lines(text).map(|(number, line)| (number, before_remark(line)));
    let rows = rows.filter(|(_, row)| fields_of(row).next().is_some());
    let top: Vec<_> = (rows.clone().take(MOST_TITLES + 2).map(|(_, row)| row)).collect();
    // A column starts at two rows of one word each. Only a row above it can be unlike the data.
    let is_entry = |row: &&str| words_of(row).count() == 1 && !is_label(row) && !is_heading(row);
    let column = (top.windows(2).position(|pair| pair.iter().all(is_entry))).unwrap_or(0);
    let is_unlike =
        |at: usize, list: &Collector| at < column && !is_like(top[at], top[column], list);
    let heading = (0..column).rfind(|&at| is_heading(top[at]) && is_unlike(at, list));
    for (index, (number, row)) in rows.enumerate() {
        let refuse = |expected| Err(Unreadable::expected(row, expected).at_line(number).into());
        let is_data = !is_unlike(index, list) && (index >= MOST_TITLES || !is_label(row));
        let words: SmallVec<[_; 4]> = words_of(row).collect();
        if row.trim_start_matches(['[', ' ']).starts_with('{') {
            return refuse("plain words: JSON must stand alone, with the feature `word-files`");
        } else if words.iter().any(|word| has_flags(word)) {
            return refuse("plain words: a Hunspell dictionary has to be named .dic");
        } else if is_data {
            if let Some(word) = words.iter().find(|word| index == 0 && names_words(word)) {
                (list.remarks).push(format!("read '{word}' as a word, not as a heading"));
            }
            words.iter().try_for_each(|word| list.push(word, None))?;
        } else if is_title(row) || heading.is_some_and(|heading| index <= heading) {
            list.skip_title(row);
        } else {
            return refuse("a word like those below it: if it is a title, end it with a colon");
        }
    }
    Ok(())
}

/// `#2` starts no remark here, since it may number a word.
fn before_remark(line: &str) -> &str {
    let mut after_hashes = line.split('#').skip(1);
    let numbers = after_hashes.all(|rest| rest.starts_with(char::is_numeric));
    if numbers { line } else { without_remark(line) }
}

/// Whether a row could hold more words of a list that has the row `other`. A name such as `Words`
/// also has to match it in its capitals.
pub(super) fn is_like(row: &str, other: &str, list: &Collector) -> bool {
    let length_of = |word| list.folding.symbols_of(word).count();
    let length = (list.chosen_length).or(words_of(other).next().map(length_of));
    let agree = |has: fn(&str) -> bool| has(row) == has(other);
    words_of(row).all(|word| Some(length_of(word)) == length)
        && agree(has_number)
        && (agree(|row| row.contains(char::is_uppercase)) || !is_heading(row))
}

/// Whether a row has a name such as `word`.
fn is_heading(row: &str) -> bool {
    words_of(row).any(names_words)
}

/// Whether a row ends in a colon, but for the filling of a spreadsheet.
fn is_label(row: &str) -> bool {
    (row.rsplit_once(':')).is_some_and(|(_, rest)| is_blank(rest.trim_matches(is_invisible)))
}

/// Such as `cat/S`, but not `8/2=4`.
fn has_flags(word: &str) -> bool {
    (word.split_once('/'))
        .is_some_and(|(stem, _)| stem.len() > 1 && stem.chars().all(char::is_alphabetic))
}

fn words_of(row: &str) -> impl Iterator<Item = &str> {
    // Numbers beside one word may be its rank as well as its frequency, so they are no weights.
    let others = fields_of(row).filter(|field| !is_number(field));
    let is_numbered = others.take(2).count() == 1;
    fields_of(row).filter(move |field| !(is_numbered && is_number(field)))
}

pub(super) fn has_number(row: &str) -> bool {
    fields_of(row).any(|field| field != "#" && is_number(field))
}

fn fields_of(row: &str) -> impl Iterator<Item = &str> {
    let fields = row.split(is_separator).map(unwrapped);
    fields.filter(|field| !field.is_empty())
}

/// A field without the quotes and brackets round it, or a colon after it.
pub(super) fn unwrapped(field: &str) -> &str {
    const MARKS: [char; 10] = ['"', '\'', '“', '”', '‘', '’', '«', '»', '[', ']'];
    let is_wrapping = |c: char| MARKS.contains(&c) || c.is_whitespace() || is_invisible(c);
    let field = field.trim_start_matches(is_wrapping);
    field.trim_end_matches(|c| c == ':' || is_wrapping(c))
}

/// Such as `12`, `3.`, `3)`, `#3`, `-0.5`, `1.2e-05` or `12%`.
fn is_number(field: &str) -> bool {
    let is_plain = (field.chars()).all(|c| c.is_ascii_digit() || matches!(c, '.' | ')' | '#'));
    let has_sign =
        field.contains(['-', '+', '.', '%']) && field.contains(|c: char| c.is_ascii_digit());
    is_plain || has_sign && field.trim_end_matches('%').parse::<f64>().is_ok()
}
