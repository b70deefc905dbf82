//! A table as a spreadsheet saves it, or as Markdown draws it, read by the names of its columns.

use std::mem;

use perfectplay_core::Unreadable;

use crate::lines::{is_blank, starts_with_error_value};

/// What may stand between cells.
pub const DELIMITERS: [char; 4] = ['\t', ';', ',', '|'];

/// The heading of a table, which reads the lines below it one at a time.
///
/// The heading is the first row that names a wanted column, and what stands above it is a title.
///
/// ```
/// use perfectplay_support::Table;
///
/// let is_moves = |name: &str| name == "moves";
/// assert!(Table::with_heading("My moves", is_moves).is_none());
/// let mut table = Table::with_heading("id;Moves", is_moves).unwrap();
/// let column = table.column(is_moves)?.unwrap();
/// assert_eq!(table.row("1; \"4;4\"")?.unwrap()[column], "4;4");
/// table.finish()?;
/// # Ok::<(), perfectplay_core::Unreadable>(())
/// ```
#[derive(Debug)]
pub struct Table {
    names: Vec<String>,
    splitter: Splitter,
}

impl Table {
    /// The table that `line` heads, if one of its cells is wanted. Cells are separated by tabs,
    /// semicolons, commas or bars. Names are compared in lower case, with `_` for a space.
    pub fn with_heading(line: &str, is_wanted: impl Fn(&str) -> bool) -> Option<Self> {
        let name_of = |cell: &str| cell.to_lowercase().replace(' ', "_");
        // Few lines get past this test, which keeps no cells.
        let mut pieces = line.split(|symbol| DELIMITERS.contains(&symbol) || symbol == '"');
        pieces.find(|piece| is_wanted(&name_of(piece.trim())))?;

        let used = DELIMITERS.into_iter().filter(|&mark| line.contains(mark));
        used.chain([',']).find_map(|delimiter| {
            let mut splitter = Splitter {
                delimiter,
                ..Splitter::default()
            };
            let names: Vec<_> = splitter.split(line)?.iter().map(|it| name_of(it)).collect();
            let has_wanted = names.iter().any(|name| is_wanted(name));
            has_wanted.then_some(Self { names, splitter })
        })
    }

    /// The columns' names, in lower case and with `_` for a space.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The index of the wanted column, if there is one.
    ///
    /// # Errors
    /// If there are two.
    pub fn column(&self, is_wanted: impl Fn(&str) -> bool) -> Result<Option<usize>, Unreadable> {
        let mut wanted = (self.names.iter().enumerate()).filter(|(_, name)| is_wanted(name));
        match (wanted.next(), wanted.next()) {
            (Some((_, first)), Some((_, second))) => Err(Unreadable::new(format_args!(
                "the columns '{first}' and '{second}' mean the same: keep one"
            ))),
            (first, _) => Ok(first.map(|(index, _)| index)),
        }
    }

    /// Reads the next line, and gives a trimmed cell for each column. An empty row, a rule such as
    /// `---|---`, a remark and a line that ends inside quotes give `None`.
    ///
    /// # Errors
    /// If the row has more cells than the heading, since they may have shifted.
    pub fn row(&mut self, line: &str) -> Result<Option<Vec<String>>, Unreadable> {
        let is_rule = line.contains("--") && is_blank(&line.replace(['-', ':', '+'], ""));
        let is_remark = line.starts_with('#')
            && !starts_with_error_value(line)
            && !line[1..].starts_with(char::is_numeric);
        if self.splitter.place == Place::Start && (is_blank(line) || is_rule || is_remark) {
            return Ok(None);
        }
        let Some(mut cells) = self.splitter.split(line) else {
            return Ok(None);
        };
        let width = self.names.len();
        if cells.iter().skip(width).any(|cell| !cell.is_empty()) {
            let found = cells.len();
            return Err(Unreadable::new(format_args!(
                "the row has {found} cells, and the heading has {width}"
            )));
        }
        cells.resize(width, String::new());
        Ok(Some(cells))
    }

    /// Ends the table.
    ///
    /// # Errors
    /// If a quote is still open, and so has swallowed the rows below it.
    pub fn finish(&self) -> Result<(), Unreadable> {
        if self.splitter.place == Place::InQuotes {
            return Err(Unreadable::new("a quote in the table is never closed"));
        }
        Ok(())
    }
}

/// Cuts lines into cells by the rules of CSV, and keeps those of a row whose quotes span several.
#[derive(Debug, Default)]
struct Splitter {
    delimiter: char,
    cells: Vec<String>,
    cell: String,
    place: Place,
}

/// A place in a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Place {
    #[default]
    Start,
    InQuotes,
    /// After a quote that closes them, unless another follows: two stand for one.
    AfterQuote,
    Plain,
}

impl Splitter {
    /// The cells of the row, if it ends with this line.
    fn split(&mut self, line: &str) -> Option<Vec<String>> {
        for symbol in line.chars().chain(['\n']) {
            self.place = match (self.place, symbol) {
                // CSV takes a quote after a space as text, but people mean it to open a cell.
                (Place::Start, ' ') => Place::Start,
                (Place::Start, '"') => Place::InQuotes,
                (Place::InQuotes, '"') => Place::AfterQuote,
                (Place::InQuotes, _) | (Place::AfterQuote, '"') => {
                    self.cell.push(symbol);
                    Place::InQuotes
                }
                _ if symbol == self.delimiter || symbol == '\n' => {
                    self.cells.push(self.cell.trim().to_owned());
                    self.cell.clear();
                    Place::Start
                }
                _ => {
                    self.cell.push(symbol);
                    Place::Plain
                }
            };
        }
        (self.place == Place::Start).then(|| mem::take(&mut self.cells))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The column `word` of a text whose first line is the heading.
    fn words(text: &str) -> Result<Vec<String>, Unreadable> {
        let (mut lines, is_word) = (text.lines(), |name: &str| name == "word");
        let mut table = Table::with_heading(lines.next().unwrap(), is_word).unwrap();
        let column = table.column(is_word)?.unwrap();
        let mut words = Vec::new();
        for line in lines {
            words.extend(table.row(line)?.map(|row| row[column].clone()));
        }
        table.finish().map(|()| words)
    }

    #[test]
    fn a_column_is_found_by_name_however_the_table_is_saved() {
        for text in [
            "word\ncrane\n\nslate",
            "rank,Word,\n1,crane,\n,,\n# a remark\n#2, \"slate\",,,",
            "a, b;WORD\n0,5;crane\n1;slate",
            "note\tword\n\"two\n\n\"\"lines\"\"\"\tcrane\n\tslate",
            "| n | word |\n|---|:---|\n| 1 | crane |\n| 2 | slate |",
        ] {
            assert_eq!(words(text).unwrap(), ["crane", "slate"], "{text}");
        }
        let quoted = words("word,n\n\"a,\"\"b\"\"\nc\",1\n5\" nail,2").unwrap();
        assert_eq!(quoted, ["a,\"b\"\nc", "5\" nail"]);
        assert_eq!(words("word,n\n#N/A,1\n,2").unwrap(), ["#N/A", ""]);
    }

    #[test]
    fn a_table_that_could_be_misread_is_refused() {
        for (text, cause) in [
            ("word,Word\na,b", "mean the same"),
            ("n,word\n1,000,crane", "3 cells"),
            ("word,note\ncrane,\"open\nslate,x", "never closed"),
        ] {
            assert!(words(text).unwrap_err().to_string().contains(cause));
        }
    }
}
