//! Files that the examples write.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::Console;

/// Where a result goes: a file, or standard output for `-`.
pub struct Output<'a>(&'a Path);

impl<'a> Output<'a> {
    /// Refuses to replace a file of another kind: one that neither has the `extension` nor starts
    /// with the `signature`. Call it before the work, so that a slip costs neither file nor time.
    pub fn new(path: &'a Path, extension: &str, signature: &str) -> Result<Self> {
        let name = path.display();
        let folder = path.parent().filter(|folder| *folder != "");
        ensure!(!path.is_dir(), "cannot write {name}: it is a folder");
        ensure!(
            folder.is_none_or(Path::is_dir),
            "cannot write {name}: there is no such folder"
        );
        let is_named_so = path
            .extension()
            .is_some_and(|own| own.eq_ignore_ascii_case(extension));
        if path.is_file() && !is_named_so {
            let mut start = Vec::new();
            File::open(path)
                .and_then(|file| file.take(signature.len() as u64).read_to_end(&mut start))
                .with_context(|| format!("cannot check what {name} holds"))?;
            ensure!(
                signature.as_bytes().starts_with(&start),
                "{name} exists and holds something else: remove it, or choose another name"
            );
        }
        Ok(Self(path))
    }

    pub fn write(&self, text: &str, out: &mut Console) -> Result<()> {
        if self.0 == "-" {
            return Ok(out.write_all(text.as_bytes())?);
        }
        fs::write(self.0, text).with_context(|| format!("cannot write {}", self.0.display()))
    }
}
