//! Files with a position on each line.
//!
//! ```text
//! file  = title ... line ...
//!       | title ... heading row ...    a table with the column `moves`
//! line  = object | position | field " " score ... | field ("," | ";" | tab) ...
//! field = 4455 | 4,4,5,5 | ddee | - | a position in quotes or brackets
//! ```

use perfectplay_core::{Outcome, Unreadable};
use perfectplay_support::{DELIMITERS, Table, is_blank, without_remark};

use super::moves::without_label;
use super::{Notation, Reading, checked, grid, is_number, is_separator, words};
use crate::{Connect4, Error};

/// Reads a file of positions line by line, as it arrives.
///
/// ```
/// use perfectplay_connect4::{Connect4, Line, Notation, PositionFile};
///
/// let mut file = PositionFile::new(Notation::new(Connect4::STANDARD));
/// assert_eq!(file.read_line("score,moves"), Line::Heading);
/// let Line::Position(_, Ok(reading)) = file.read_line("18,4455") else { panic!() };
/// assert_eq!(reading.board().ply(), 4);
/// ```
#[derive(Debug)]
pub struct PositionFile {
    notation: Notation,
    table: Option<Table>,
    last_title: String,
    has_position: bool,
    /// Whether the lines are indented below an open bracket, where `4,` is a move and no game.
    is_in_json: bool,
}

/// What a line of a [`PositionFile`] holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(clippy::large_enum_variant, reason = "nearly every line is a position")]
pub enum Line {
    /// Nothing, a ruler or a remark.
    Blank,
    /// A title, above the first position.
    Title,
    /// A table's heading. All the lines above it were its title, even those that were refused.
    Heading,
    /// The line's `id` if it has one, and its position or why that is refused.
    Position(Option<Id>, Result<Reading, Error>),
}

/// The field `id` of a [`Line`], as it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Id {
    /// A cell of a table.
    Cell(String),
    /// A JSON value.
    Json(String),
}

impl PositionFile {
    /// Starts at the top of a file.
    pub fn new(notation: Notation) -> Self {
        Self {
            notation,
            table: None,
            last_title: String::new(),
            has_position: false,
            is_in_json: false,
        }
    }

    /// Reads the next line. A bad one does not spoil the rest.
    pub fn read_line(&mut self, line: &str) -> Line {
        let line = (self.read(line)).unwrap_or_else(|cause| Line::Position(None, Err(cause)));
        self.has_position |= matches!(line, Line::Position(_, Ok(_)));
        line
    }

    /// A reader for one later line on another thread, once the lines do not depend on each other.
    pub fn fork(&self) -> Option<Self> {
        (self.has_position && self.table.is_none()).then(|| Self {
            table: None,
            last_title: self.last_title.clone(),
            ..*self
        })
    }

    /// Ends the file.
    ///
    /// # Errors
    /// If a quote in a table is still open, and so has swallowed the rows below it.
    pub fn finish(&self) -> Result<(), Error> {
        Ok(self.table.iter().try_for_each(Table::finish)?)
    }

    fn read(&mut self, whole: &str) -> Result<Line, Error> {
        let (notation, line) = (self.notation, checked(whole)?);
        if is_ruler(line) {
            return Ok(Line::Blank);
        }
        if let Some(table) = &mut self.table {
            let Some(row) = table.row(whole)? else {
                return Ok(Line::Blank);
            };
            table.column(|name| name == "moves")?;
            let cell = |name: &str| {
                let at = table.names().iter().position(|it| it == name)?;
                Some(row[at].clone()).filter(|cell| !cell.is_empty())
            };
            let moves = cell("moves").ok_or_else(empty_field);
            let reading = moves.and_then(|moves| notation.obeying(&cell)?.read_moves(&moves));
            return Ok(Line::Position(cell("id").map(Id::Cell), reading));
        }
        self.is_in_json &= whole.starts_with([' ', '\t']);
        self.is_in_json |= !self.has_position && without_remark(line).ends_with(['[', '{']);
        if self.is_in_json {
            let cause = "the JSON spans lines: write each game or object on a line of its own";
            return Err(Unreadable::new(cause).into());
        } else if line.starts_with('{') {
            let (id, reading) = notation.read_object(line);
            return Ok(Line::Position(id, reading));
        }
        let line = without_remark(line);
        if is_blank(line) {
            return Ok(Line::Blank);
        }
        if !self.has_position
            && let Some(table) = heading(whole)
        {
            self.table = Some(table);
            return Ok(Line::Heading);
        }
        // The heading of the UCI data set names the cells.
        if !self.has_position && (notation.is_title(line) || line.ends_with(",g6,class")) {
            self.last_title = line.into();
            return Ok(Line::Title);
        }
        check_not_a_row(line, &self.last_title)?;
        let position = first_field(notation.rules, without_label(line))?;
        Ok(Line::Position(None, notation.read_moves_or_cells(position)))
    }
}

/// Gives the field of a name in a row or an object.
pub(super) type Field<'a> = &'a dyn Fn(&str) -> Option<String>;

impl Notation {
    /// Obeys the fields that give the rules or the order.
    pub(super) fn obeying(mut self, field: Field) -> Result<Self, Error> {
        let size = |ours, kaggles, default| {
            // A list under `columns` is their scores.
            let size = field(ours).or(field(kaggles).filter(|it| !it.starts_with('[')));
            size.map_or(Ok(default), |size| {
                let whole = size.trim_end_matches(".0").parse();
                whole.map_err(|_| Error::expected(&size, "a size of a board or a line"))
            })
        };
        let flag = |name, default| {
            field(name).map_or(Ok(default), |flag| {
                (flag.to_lowercase().parse()).map_err(|_| Error::expected(&flag, "true or false"))
            })
        };
        self.rules = Connect4::new(
            size("width", "columns", self.rules.width())?,
            size("height", "rows", self.rules.height())?,
            size("connect", "inarow", self.rules.connect())?,
        )?;
        self.is_bottom_first = flag("bottom_first", self.is_bottom_first)?;
        Ok(self.with_zero_based(flag("zero_based", self.first_column == 0)?))
    }
}

/// The table that a line heads. `moves` on its own is only a title, so commas may follow it.
pub(super) fn heading(line: &str) -> Option<Table> {
    let is_alone = || !line.starts_with(DELIMITERS) && words(line).count() == 1;
    let is_remark = || without_remark(line).is_empty() && !line.starts_with("#,");
    Table::with_heading(line, |name| name == "moves").filter(|_| !is_alone() && !is_remark())
}

/// Refuses `1,4` under a title such as `move,column`, where it is a row and not two moves.
pub(super) fn check_not_a_row(line: &str, title: &str) -> Result<(), Unreadable> {
    let fields = |line: &str| line.split(DELIMITERS).filter(|it| !is_blank(it)).count();
    let is_row = fields(title) > 1 && fields(line) == fields(title);
    let first = line.split(is_separator).next().unwrap_or_default();
    if is_row && is_number(first) && !is_run(first) {
        let expected = "a heading with the column `moves`";
        return Err(Unreadable::expected(title, expected));
    }
    Ok(())
}

/// Such as `-,-` or `---|---`. One dash is the empty board.
fn is_ruler(line: &str) -> bool {
    let is_stroke = |symbol| "-=+:".contains(symbol);
    words(line).all(|word| word.chars().all(is_stroke)) && line.matches(is_stroke).count() > 1
}

fn empty_field() -> Error {
    Unreadable::new("the field for the moves is empty: write - for the empty board").into()
}

/// The position that starts a line. What follows must not look like more of it.
fn first_field(rules: Connect4, line: &str) -> Result<&str, Error> {
    let (field, rest) = line.split_at(field_end(rules, line).unwrap_or(line.len()));
    let field = field.trim_matches('"');
    if is_blank(field) {
        return Err(empty_field());
    }
    let Some(next) = words(rest).next() else {
        return Ok(field);
    };
    let is_column = |word: &str| word.parse().is_ok_and(|it: usize| it <= rules.width());
    let is_spaced_list = is_column(field) && is_column(next) && words(rest).count() > 1;
    let is_score = (next.parse()).is_ok_and(|it: f64| 2.0 * it.abs() <= rules.cells() as f64);
    let is_result = is_score || next.parse::<Outcome>().is_ok();
    let is_delimited = rest.trim_start_matches(' ').starts_with(DELIMITERS);
    if is_spaced_list || is_run(next) || !is_delimited && !is_result {
        let expected = "a position and its score: put commas between columns, \
                        a colon after a title, or the heading `moves` above a table";
        return Err(Error::expected(line, expected));
    }
    Ok(field)
}

/// Where the position ends, unless it fills the line, as cells and moves such as `1. d1` do.
fn field_end(rules: Connect4, line: &str) -> Option<usize> {
    let first = line.split(is_separator).next()?;
    let has_score = || (words(line).nth(1)).is_some_and(|next| next.parse::<f64>().is_ok());
    let is_gap = |&at: &usize| {
        line[..at].ends_with(char::is_numeric) && !line[at..].trim_start().starts_with(DELIMITERS)
    };
    match line.chars().next()? {
        _ if is_run(first) || first.is_empty() => Some(first.len()),
        '[' if line.contains("]]") => Some(line.find("]]")? + 2),
        '[' | '(' => Some(line.find([']', ')'])? + 1),
        // `-,1` is the empty board and its score, but `-,X` starts a list of cells.
        _ if grid::is_cells(rules, line)
            && (!has_score() || words(line).count() >= rules.cells()) =>
        {
            None
        }
        '"' => Some(line[1..].find('"')? + 2),
        _ if is_number(first) => {
            (line.match_indices(char::is_whitespace).map(|it| it.0)).find(is_gap)
        }
        _ if first == "-" || first.chars().all(char::is_alphabetic) && has_score() => {
            Some(first.len())
        }
        _ => None,
    }
}

/// No column or score on a board that the solver takes has three digits.
fn is_run(word: &str) -> bool {
    word.len() >= 3 && is_number(word)
}
