//! Folders of replays that are named by when they were stored: past games, and saved ones.
//!
//! `files` lists them. `add` stores a past game and drops the oldest; a saved game is written by
//! its `SaveFile`, and is never dropped.

use std::path::{Path, PathBuf};

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::files::{set_aside, write_atomically};
use super::paths::Paths;
use crate::error::{Error, ErrorKind, Result};
use crate::play::Replay;

const KEPT: usize = 20;

pub struct ReplayFolder {
    pub path: PathBuf,
}

impl ReplayFolder {
    pub fn recent(paths: &Paths) -> Self {
        Self {
            path: paths.data.join("replays"),
        }
    }

    pub fn saved(paths: &Paths) -> Self {
        Self {
            path: paths.data.join("saved"),
        }
    }

    /// The files that the game put here, newest first. Any that a player has added or renamed are
    /// left alone.
    pub fn files(&self) -> Vec<PathBuf> {
        let Ok(entries) = std::fs::read_dir(&self.path) else {
            return Vec::new();
        };
        let paths = entries.flatten().map(|entry| entry.path());
        let mut files: Vec<PathBuf> = paths.filter(|path| time_of(path).is_some()).collect();
        files.sort_by(|a, b| b.cmp(a));
        files
    }

    pub fn local_time_of(path: &Path) -> Option<String> {
        let local = time_of(path)?.to_zoned_datetime(TimeZone::system());
        Some(local.strftime("%Y-%m-%d %H:%M").to_string())
    }

    /// For a file that is stored now.
    pub(super) fn new_path(&self) -> PathBuf {
        let stamp = Timestamp::now().strftime("%Y%m%dT%H%M%S%.6fZ");
        self.path.join(format!("{stamp}.replay"))
    }

    pub fn add(&self, replay: &Replay) -> Result<PathBuf> {
        let path = self.new_path();
        write_atomically(&path, &replay.to_bytes()?)?;
        self.drop_oldest(&path);
        Ok(path)
    }

    /// `added` is kept even if the clock has been set back.
    fn drop_oldest(&self, added: &Path) {
        let others = self.files().into_iter().filter(|file| file != added);
        for old in others.skip(KEPT - 1) {
            if is_ours_to_drop(&old) {
                // One that stays behind does no harm.
                let _ = std::fs::remove_file(old);
            }
        }
    }

    /// Says why a file does not play. One that never will is set aside, so that it is reported only
    /// once. One that a newer version or a less busy machine would play is left as it is.
    pub fn refuse(path: &Path, error: Error) -> Error {
        match error.kind() {
            ErrorKind::Damaged | ErrorKind::Script => {
                set_aside(path, "it cannot be played").unwrap_or_else(|failure: Error| failure)
            }
            _ => error,
        }
    }
}

/// Not so a later release's file, nor one that cannot be looked into just now.
fn is_ours_to_drop(path: &Path) -> bool {
    match Replay::open(path) {
        Ok(replay) => !replay.is_from_later_release(),
        Err(error) => error.kind() == ErrorKind::Damaged,
    }
}

/// When the game stored a file, from its name.
fn time_of(path: &Path) -> Option<Timestamp> {
    let stamp = path.file_name()?.to_str()?.strip_suffix(".replay")?;
    stamp.parse().ok()
}
