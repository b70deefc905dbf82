//! Text files and piped text: UTF-8, or UTF-16 with a byte-order mark.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// Streams a file as UTF-8. No path, or `-`, is standard input.
pub fn open(path: Option<&Path>) -> Result<impl BufRead + use<>> {
    let source: Box<dyn Read> = match path.filter(|&path| path != "-") {
        Some(path) => Box::new(File::open(path).with_context(|| cannot_read(path))?),
        None => Box::new(io::stdin()),
    };
    let text = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(source);
    Ok(BufReader::new(text))
}

pub fn read_text(path: &Path) -> Result<String> {
    io::read_to_string(open(Some(path))?).with_context(|| cannot_read(path))
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}
