//! Building an opening book, and counting what is in one.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::Subcommand;
use indicatif::{ProgressBar, ProgressStyle};
use perfectplay_connect4::{Book, BookBuilder, BookFault, Connect4, Error, Outcome};

use crate::common::{Console, Output, spaced};
use crate::setup::{Setup, read_book};

#[derive(Subcommand)]
pub enum Command {
    /// Solves every position up to a depth. Run it again to resume from FILE.checkpoint
    #[command(after_help = "Example: connect4 book build 6x5.book --width 6 --height 5 --depth 6")]
    Build {
        /// Where the book goes [default: such as 7x6-connect4.book]
        file: Option<PathBuf>,
        /// The last ply that it covers
        #[arg(long, value_name = "PLIES", default_value_t = 8)]
        depth: usize,
    },
    /// Counts the positions of each ply that the first player wins, draws and loses
    #[command(after_help = "Example: connect4 book stats")]
    Stats {
        /// The book [default: --book, or the one that comes with the solver]
        file: Option<PathBuf>,
    },
}

impl Command {
    pub fn run(self, setup: &Setup, out: &mut Console) -> Result<()> {
        match self {
            Self::Build { file, depth } => {
                let rules = setup.rules()?;
                build(
                    &file.unwrap_or_else(|| usual_name(rules)),
                    depth,
                    setup,
                    out,
                )
            }
            Self::Stats { file: Some(file) } => stats(&read_book(&file)?, out),
            Self::Stats { file: None } => {
                let rules = setup.rules()?;
                let book = setup.book()?.or_else(|| Book::shipped(rules));
                stats(
                    &book
                        .with_context(|| format!("no book is shipped for {rules}: name a file"))?,
                    out,
                )
            }
        }
    }
}

fn usual_name(rules: Connect4) -> PathBuf {
    format!(
        "{}x{}-connect{}.book",
        rules.width(),
        rules.height(),
        rules.connect()
    )
    .into()
}

fn build(path: &Path, depth: usize, setup: &Setup, out: &mut Console) -> Result<()> {
    let (mut solver, budget) = (setup.solver()?.without_book(), setup.budget());
    check_target(path, solver.rules(), depth)?;
    let mut builder = BookBuilder::new(solver.rules(), depth, &budget)?;
    let total = builder.remaining();
    let checkpoint_path = path.with_added_extension("checkpoint");
    let mut checkpoint = resume(&mut builder, &checkpoint_path)
        .with_context(|| format!("cannot use the checkpoint {}", checkpoint_path.display()))?;
    let resumed = total - builder.remaining();
    writeln!(out, "positions: {total}\nresumed: {resumed}")?;
    out.flush()?;

    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} in {elapsed}, {eta} left")?;
    let bar = ProgressBar::new(total as u64)
        .with_style(style)
        .with_position(resumed as u64);
    bar.reset_eta();
    // One position can take minutes.
    bar.enable_steady_tick(Duration::from_secs(1));
    let book = builder.build(&mut solver, &budget, |bytes| {
        bar.inc(1);
        checkpoint
            .write_all(bytes)
            .context("cannot save the checkpoint")
    });
    bar.finish_and_clear();

    let book = book.context("the build stopped, and the same command resumes it")?;
    replace(path, book.as_bytes()).with_context(|| format!("cannot write {}", path.display()))?;
    fs::remove_file(checkpoint_path)?;
    writeln!(
        out,
        "book: {}\nbytes: {}",
        path.display(),
        book.as_bytes().len()
    )?;
    Ok(())
}

/// Refuses to replace anything but a damaged book, or one that the new book will include.
fn check_target(path: &Path, rules: Connect4, depth: usize) -> Result<()> {
    Output::new(path, "book", "PPC4BK")?;
    let old = match fs::read(path).map(Book::from_bytes) {
        Ok(Ok(book)) if book.rules() != rules => format!("a book for {}", book.rules()),
        Ok(Ok(book)) if book.depth() > depth => format!("a book of depth {}", book.depth()),
        Ok(Err(Error::Book(BookFault::Version(_)))) => "a book from a later release".into(),
        _ => return Ok(()),
    };
    bail!(
        "{} is {old}: remove it, or choose another name",
        path.display()
    )
}

/// Gives the builder what the checkpoint holds, and returns the file ready for more.
fn resume(builder: &mut BookBuilder, path: &Path) -> Result<File> {
    let mut file = File::options()
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .open(path)?;
    file.try_lock().context("another build is using it")?;
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    let whole = builder.resume(&bytes)? as u64;
    file.set_len(whole)?;
    file.seek(SeekFrom::Start(whole))?;
    Ok(file)
}

/// Writes a file so that nobody ever sees a part of it.
fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let draft_path = path.with_added_extension("part");
    let mut draft = File::create(&draft_path)?;
    draft.write_all(bytes)?;
    draft.sync_all()?;
    Ok(fs::rename(draft_path, path)?)
}

fn stats(book: &Book, out: &mut Console) -> Result<()> {
    writeln!(out, "board: {}", book.rules())?;
    for ply in 0..=book.depth() {
        let counts = [Outcome::Win, Outcome::Draw, Outcome::Loss].map(|end| book.count(ply, end));
        writeln!(out, "ply {ply}: {}", spaced(counts))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_build_resumes_from_a_torn_checkpoint_and_leaves_only_the_book() -> Result<()> {
        let folder = std::env::temp_dir().join(format!("connect4-book-{}", std::process::id()));
        fs::create_dir_all(&folder)?;
        let saved = include_bytes!("../../crates/connect4/tests/stored/4x4-connect3.v1.checkpoint");
        // The header, ten records and half of another.
        fs::write(
            folder.join("small.book.checkpoint"),
            &saved[..19 + 10 * 7 + 3],
        )?;

        let path = folder.join("small.book");
        let arguments = "connect4 book build --width 4 --height 4 --connect 3 --table-mib 1";
        let setup = <crate::Cli as clap::Parser>::try_parse_from(arguments.split(' '))?.setup;
        let (built, _) = Console::piped("", |out| build(&path, 3, &setup, out))?;
        assert!(built.starts_with("positions: 26\nresumed: 10\n"), "{built}");
        assert_eq!(fs::read_dir(&folder)?.count(), 1);

        let (counted, _) = Console::piped("", |out| stats(&read_book(&path)?, out))?;
        assert!(counted.contains("ply 0: 1 0 0\n"), "{counted}");

        let (notes, kept) = (folder.join("notes"), fs::read(&path)?);
        fs::write(&notes, "mine")?;
        for (target, cause) in [(&path, "depth 3"), (&notes, "else"), (&folder, "folder")] {
            let refusal = Console::piped("", |out| build(target, 2, &setup, out)).unwrap_err();
            assert!(refusal.to_string().contains(cause), "{refusal}");
        }
        assert_eq!(
            (fs::read(&path)?, fs::read(&notes)?),
            (kept, b"mine".into())
        );
        Ok(fs::remove_dir_all(folder)?)
    }
}
