//! Folders that keep the latest few replays: finished games, and games to be continued.

use std::path::{Path, PathBuf};

use super::files::{set_aside, write_atomically};
use super::paths::Paths;
use crate::error::{Error, Result};
use crate::play::{Playback, Replay};

const KEPT: usize = 20;

pub struct Shelf(pub PathBuf);

impl Shelf {
    pub fn recent(paths: &Paths) -> Self {
        Self(paths.data.join("replays"))
    }

    pub fn saved(paths: &Paths) -> Self {
        Self(paths.data.join("saved"))
    }

    /// The files that the game put here, newest first. Any that a player has added or renamed are left alone.
    pub fn files(&self) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(&self.0).into_iter().flatten().flatten();
        let mut files: Vec<_> = entries
            .map(|entry| entry.path())
            .filter(|path| Self::time_of(path).is_some())
            .collect();
        files.sort_by(|a, b| b.cmp(a));
        files
    }

    /// When a file was put on a shelf, from its name.
    fn time_of(path: &Path) -> Option<jiff::Timestamp> {
        let stamp = path.file_name()?.to_str()?.strip_suffix(".replay")?;
        stamp.parse().ok()
    }

    pub fn local_time_of(path: &Path) -> Option<String> {
        Some(
            Self::time_of(path)?
                .to_zoned_datetime(jiff::tz::TimeZone::system())
                .strftime("%Y-%m-%d %H:%M")
                .to_string(),
        )
    }

    pub fn add(&self, replay: &[u8]) -> Result<PathBuf> {
        let path = self.0.join(format!(
            "{}.replay",
            jiff::Timestamp::now().strftime("%Y%m%dT%H%M%S%.6fZ")
        ));
        write_atomically(&path, replay)?;
        // The new file is kept even if the clock has been set back.
        for old in self
            .files()
            .iter()
            .filter(|&file| *file != path)
            .skip(KEPT - 1)
        {
            let _ = std::fs::remove_file(old);
        }
        Ok(path)
    }

    /// Plays a file of the shelf to its end. A damaged one is set aside, so that it is reported only once.
    pub fn open(path: &Path) -> Result<Playback> {
        Replay::open(path)
            .and_then(Playback::verified)
            .map_err(|error| match std::fs::read(path) {
                Ok(bytes) if !Replay::is_newer(&bytes) => {
                    set_aside(path, "it cannot be played").unwrap_or_else(|failure: Error| failure)
                }
                _ => error,
            })
    }
}
