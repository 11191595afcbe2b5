//! One game's file among the saved games. Whenever the program is killed, there is one such file,
//! and it plays.
//!
//! A new game's [`SaveFile`] is `new`, and a continued one's is `claim`ed. `replace` writes the
//! whole game, `append` adds to it, and `delete` ends it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::mem;
use std::path::{Path, PathBuf};

use super::claim::Claim;
use crate::error::{Error, Result};
use crate::play::{MAX_SEQUELS_SIZE, Replay};
use crate::store::{Paths, write_atomically};

pub struct SaveFile {
    paths: Paths,
    /// Absent until a new game is first written.
    claim: Option<Claim>,
    /// Absent unless the file is known to hold all that has been stored.
    extent: Option<Extent>,
}

/// In bytes.
struct Extent {
    whole: u64,
    appended: usize,
}

impl SaveFile {
    pub fn new(paths: &Paths) -> Self {
        Self {
            paths: paths.clone(),
            claim: None,
            extent: None,
        }
    }

    pub fn claim(path: PathBuf, paths: &Paths) -> Result<Self> {
        let Some(claim) = Claim::take(path, paths) else {
            return Err(Error::new("that game is being played in another window"));
        };
        Ok(Self {
            claim: Some(claim),
            ..Self::new(paths)
        })
    }

    pub fn path(&self) -> Option<&Path> {
        self.claim.as_ref().map(|claim| claim.save.as_path())
    }

    /// The file also takes the present time for its name, which puts it first in the list.
    pub fn replace(&mut self, replay: &Replay) -> Result<()> {
        self.extent = None;
        let bytes = replay.to_bytes()?;
        let fresh = Claim::fresh(&self.paths)?;
        match self.path().filter(|path| is_writable(path)) {
            // Writing the new name first would leave the game there twice for a moment.
            Some(old) => {
                write_atomically(old, &bytes)?;
                if fs::rename(old, &fresh.save).is_ok() {
                    self.claim = Some(fresh);
                }
            }
            None => {
                write_atomically(&fresh.save, &bytes)?;
                if let Some(old) = self.claim.replace(fresh) {
                    // If it stays, the game is offered twice, which loses nothing.
                    let _ = fs::remove_file(&old.save);
                }
            }
        }
        self.extent = Some(Extent {
            whole: bytes.len() as u64,
            appended: 0,
        });
        Ok(())
    }

    /// False if the game has to be written whole instead.
    pub fn append(&mut self, sequel: &[u8]) -> bool {
        let (Some(extent), Some(path)) = (mem::take(&mut self.extent), self.path()) else {
            return false;
        };
        let appended = extent.appended + sequel.len();
        let size = extent.whole + extent.appended as u64;
        if appended <= MAX_SEQUELS_SIZE && append_at(size, path, sequel).is_ok() {
            self.extent = Some(Extent { appended, ..extent });
        }
        self.extent.is_some()
    }

    pub fn delete(&mut self) -> Result<()> {
        self.extent = None;
        let Some(claim) = self.claim.take() else {
            return Ok(());
        };
        match fs::remove_file(&claim.save) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                Err(Error::new(error)
                    .within(format_args!("could not delete {}", claim.save.display())))
            }
            _ => Ok(()),
        }
    }
}

fn is_writable(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| !file.permissions().readonly())
}

/// Fails if the file is no longer of the size that it was left at.
fn append_at(size: u64, path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::options().append(true).open(path)?;
    if file.metadata()?.len() != size {
        return Err(io::ErrorKind::InvalidData.into());
    }
    file.write_all(bytes)?;
    file.sync_data()
}
