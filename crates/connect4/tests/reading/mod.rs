//! Reading text on behalf of the tests.

use perfectplay_connect4::{Connect4, Error, Line, Notation, PositionFile, Reading};

pub fn standard() -> Notation {
    Notation::new(Connect4::STANDARD)
}

pub fn read_file(notation: Notation, text: &str) -> Vec<Result<Reading, Error>> {
    let mut file = PositionFile::new(notation);
    let position = |line| match file.read_line(line) {
        Line::Position(_, reading) => Some(reading),
        _ => None,
    };
    text.lines().filter_map(position).collect()
}
