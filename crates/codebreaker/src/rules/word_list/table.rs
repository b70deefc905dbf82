//! A table with a column of words, as a spreadsheet saves it.

use perfectplay_support::{DELIMITERS, Table, is_blank, lines};

use super::plain::{has_number, is_like, unwrapped};
use super::{Collector, Fields, MOST_TITLES, names_words, parse_weight};
use crate::Error;

/// As many as a spreadsheet has. Plain words may stand in a single line of any length.
const MOST_HEADING_BYTES: usize = 1 << 18;

pub(super) struct Heading {
    table: Table,
    line: u64,
    /// Whether spaces separate the cells.
    is_spaced: bool,
}

/// The first of the top rows that names a column of words beside another. Since `guess` is also a
/// word, that row has to be unlike the one below it.
pub(super) fn find(text: &str, list: &Collector) -> Option<Heading> {
    let rows = lines(text).filter(|&(_, row)| !is_blank(row) && !row.starts_with("# "));
    let mut top = rows.clone().zip(rows.skip(1)).take(MOST_TITLES + 1);
    top.find_map(|((line, row), (_, below))| {
        if row.len() > MOST_HEADING_BYTES || row.trim_end().ends_with(':') || has_number(row) {
            return None;
        }
        let width = |row: &str| row.split_whitespace().count();
        let is_spaced = !row.contains(DELIMITERS) && width(row) == width(below);
        let table = Table::with_heading(&cells_apart(row, is_spaced), names_words)?;
        // `word list` and `Words, sorted` are prose, and no headings.
        let named = table.names().iter().filter(|name| names_words(name));
        let may_be_prose = is_spaced || row.contains(", ") && !below.contains(", ");
        let is_heading = table.names().len() > 1
            && !(is_like(row, below, list) && is_like(below, row, list))
            && (!may_be_prose || named.eq(["word"]));
        is_heading.then_some(Heading {
            table,
            line,
            is_spaced,
        })
    })
}

impl Heading {
    pub fn read(mut self, text: &str, list: &mut Collector) -> Result<(), Error> {
        let fields = Fields::among(self.table.names()).map_err(|it| it.at_line(self.line))?;
        let (mut rows, mut sum) = (lines(text), 0.0);
        for (_, title) in rows.by_ref().take_while(|&(number, _)| number < self.line) {
            list.skip_title(title);
        }
        for (number, line) in rows {
            let row = self.table.row(&cells_apart(line, self.is_spaced));
            let Some(row) = row.map_err(|it| it.at_line(number))? else {
                continue;
            };
            let weight = (fields.weight).map(|at| parse_weight(&row[at], line.contains(';')));
            let weight = weight.transpose().map_err(|it| it.at_line(number))?;
            let word = unwrapped(&row[fields.word]);
            let is_sum = |weight: f64| sum > 0.0 && (weight / sum - 1.0).abs() < 1e-3;
            if word.eq_ignore_ascii_case("total") && weight.is_some_and(is_sum) {
                list.remarks.push("skipped the total of the weights".into());
            } else {
                sum += weight.unwrap_or(0.0);
                list.push(word, weight)?;
            }
        }
        let names = self.table.names();
        let weights = (fields.weight).map(|at| format!(", with the weights in '{}'", names[at]));
        let (words, weights) = (&names[fields.word], weights.unwrap_or_default());
        (list.remarks).push(format!("read the column '{words}'{weights}"));
        Ok(self.table.finish()?)
    }
}

fn cells_apart(line: &str, is_spaced: bool) -> String {
    let cells = line.split(|c: char| is_spaced && c.is_whitespace());
    let cells: Vec<_> = cells.filter(|cell| !cell.is_empty()).collect();
    cells.join("\t")
}
