//! Folders of replays that are named by when they were stored: past games, and saved ones.
//!
//! `files` lists them. `add` stores a past game and drops the oldest; a saved game is written by
//! its `SaveFile`, and is never dropped.

use std::iter::successors;
use std::path::{Path, PathBuf};
use std::time::Duration;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::files::{set_aside, write_atomically};
use super::paths::Paths;
use crate::error::{Error, ErrorKind, Result};
use crate::play::Replay;

/// Replays that push only each other out of the folder.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shelf {
    Games,
    /// Games that were retried early on, as a sprinter does dozens of times in a row.
    FalseStarts,
}

impl Shelf {
    fn room(self) -> usize {
        match self {
            Self::Games => 20,
            Self::FalseStarts => 5,
        }
    }

    /// Of a file's name, after the time.
    fn ending(self) -> &'static str {
        match self {
            Self::Games => ".replay",
            Self::FalseStarts => "-start.replay",
        }
    }

    fn time_of(self, path: &Path) -> Option<Timestamp> {
        let stamp = path.file_name()?.to_str()?.strip_suffix(self.ending())?;
        stamp.parse().ok()
    }
}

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

    /// The files that the game put here, newest first.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut files = self.files_where(|path| time_of(path).is_some());
        files.reverse();
        files
    }

    /// Those that a player has added or renamed, by name. They are never dropped or set aside.
    pub fn named_files(&self) -> Vec<PathBuf> {
        let is_replay = |path: &Path| {
            let extension = path.extension().unwrap_or_default();
            extension.eq_ignore_ascii_case("replay") && path.is_file()
        };
        self.files_where(|path| time_of(path).is_none() && is_replay(path))
    }

    fn files_where(&self, is_wanted: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(&self.path).into_iter().flatten();
        let paths = entries.flatten().map(|entry| entry.path());
        let mut files: Vec<PathBuf> = paths.filter(|path| is_wanted(path)).collect();
        files.sort();
        files
    }

    pub fn local_time_of(path: &Path) -> Option<String> {
        let local = time_of(path)?.to_zoned_datetime(TimeZone::system());
        Some(local.strftime("%Y-%m-%d %H:%M").to_string())
    }

    /// Unused names for a file that is stored now, the best first. A clock may stand still.
    pub(super) fn new_paths(&self, shelf: Shelf) -> impl Iterator<Item = PathBuf> {
        let later = |time: &Timestamp| time.checked_add(Duration::from_micros(1)).ok();
        let named = move |time: Timestamp| {
            let stamp = time.strftime("%Y%m%dT%H%M%S%.6fZ");
            self.path.join(format!("{stamp}{}", shelf.ending()))
        };
        let times = successors(Some(Timestamp::now()), later);
        times.map(named).filter(|path| !path.exists())
    }

    pub fn add(&self, replay: &Replay, shelf: Shelf) -> Result<PathBuf> {
        let path = self.new_paths(shelf).next().ok_or_else(out_of_time)?;
        write_atomically(&path, &replay.to_bytes()?)?;
        self.drop_oldest(&path, shelf);
        Ok(path)
    }

    /// `added` is kept even if the clock has been set back.
    fn drop_oldest(&self, added: &Path, shelf: Shelf) {
        let mut others = self.files();
        others.retain(|file| file != added && shelf.time_of(file).is_some());
        for old in others.into_iter().skip(shelf.room() - 1) {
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
            ErrorKind::Damaged | ErrorKind::Script if time_of(path).is_some() => {
                set_aside(path, "it cannot be played").unwrap_or_else(|failure: Error| failure)
            }
            _ => error,
        }
    }
}

pub(super) fn out_of_time() -> Error {
    Error::new("this computer's clock is too far ahead to name a file by")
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
    let shelves = [Shelf::Games, Shelf::FalseStarts];
    shelves.into_iter().find_map(|shelf| shelf.time_of(path))
}
