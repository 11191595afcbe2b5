//! The host's journal on disk. Whoever runs the host reads it first, and applies each change.
//!
//! It is not synced: that would cost more than a frame, and guests resend what a power cut loses.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::host::JournalChange;
use crate::error::{Error, Result};
use crate::text;

/// No guest waits for as long as this.
const JOURNAL_STALE_AFTER: Duration = Duration::from_secs(90);
const MAX_JOURNAL_SIZE: usize = 256 << 20;

pub struct JournalFile {
    path: PathBuf,
    /// While the room is being written down.
    file: Option<File>,
    size: usize,
    most: usize,
}

impl JournalFile {
    pub fn at(path: PathBuf) -> Self {
        Self::limited(path, MAX_JOURNAL_SIZE)
    }

    /// It is given up when it would be larger than `most` bytes.
    pub fn limited(path: PathBuf, most: usize) -> Self {
        Self {
            path,
            file: None,
            size: 0,
            most,
        }
    }

    /// What an earlier run left, if that was a moment ago.
    pub fn read_if_recent(&self) -> Option<Vec<u8>> {
        let modified = fs::metadata(&self.path).ok()?.modified().ok()?;
        let age = modified.elapsed().unwrap_or_default();
        if age > JOURNAL_STALE_AFTER {
            return None;
        }
        self.read()
    }

    pub fn read(&self) -> Option<Vec<u8>> {
        text::read_limited(&self.path, self.most).ok()
    }

    /// After an error, nothing is written down until the journal starts afresh.
    pub fn apply(&mut self, change: &JournalChange) -> Result<()> {
        let Err(error) = self.try_apply(change) else {
            return Ok(());
        };
        // Half a journal would bring back a match that the guests have left behind.
        let _ = fs::remove_file(&self.path);
        self.file = None;
        let path = self.path.display();
        Err(Error::new(format!(
            "Could not write {path}, so this room will not survive a restart: {error}"
        )))
    }

    fn try_apply(&mut self, change: &JournalChange) -> io::Result<()> {
        self.size = match change {
            JournalChange::Replace(bytes) => bytes.len(),
            JournalChange::Append(bytes) if self.file.is_some() => self.size + bytes.len(),
            _ => 0,
        };
        if self.size > self.most {
            return Err(io::Error::other(format!(
                "it may have {} MiB at most",
                self.most >> 20
            )));
        }
        match (change, &mut self.file) {
            (JournalChange::Replace(bytes), _) => self.replace(bytes),
            (JournalChange::Append(bytes), Some(file)) => file.write_all(bytes),
            (JournalChange::Remove, Some(_)) => {
                self.file = None;
                fs::remove_file(&self.path)
            }
            (JournalChange::Abandon(why), _) => Err(io::Error::other(why.clone())),
            (_, None) => Ok(()),
        }
    }

    fn replace(&mut self, bytes: &[u8]) -> io::Result<()> {
        // Windows does not replace a file that is open.
        self.file = None;
        self.file = Some(write_whole(&self.path, bytes)?);
        Ok(())
    }
}

/// Takes the place of any file that is there. Only this user can read it.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<File> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut fresh = tempfile::NamedTempFile::with_prefix_in(text::TEMPORARY_PREFIX, folder)?;
    fresh.write_all(bytes)?;
    Ok(fresh.persist(path)?)
}
