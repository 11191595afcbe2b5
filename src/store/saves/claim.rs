//! Keeping two copies of the program from playing, or deleting, the same saved game.
//!
//! A [`Claim`] locks an empty file of the save's name in `locks`. The save itself would not do,
//! since it is replaced by renaming. The system ends the lock with the process, however that ends.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::error::Result;
use crate::store::files::open_for_locking;
use crate::store::replay_folder::out_of_time;
use crate::store::{Paths, ReplayFolder, Shelf};

/// A copy that is only looking holds the lock for an instant.
const CLAIM_TRIES: u32 = 4;
const BETWEEN_CLAIM_TRIES: Duration = Duration::from_millis(2);

pub struct Claim {
    pub save: PathBuf,
    /// Absent where there can be none: on a full disk, say. Playing matters more.
    lock: Option<HeldLock>,
}

struct HeldLock {
    path: PathBuf,
    _file: File,
}

impl Claim {
    /// `None` if another copy has the game.
    pub fn take(save: PathBuf, paths: &Paths) -> Option<Self> {
        let path = lock_of(&save, paths);
        let Ok(file) = open_for_locking(&path) else {
            return Some(Self { save, lock: None });
        };
        for _ in 0..CLAIM_TRIES {
            if !matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
                let lock = Some(HeldLock { path, _file: file });
                return Some(Self { save, lock });
            }
            std::thread::sleep(BETWEEN_CLAIM_TRIES);
        }
        None
    }

    /// On a name that no file has yet.
    pub fn fresh(paths: &Paths) -> Result<Self> {
        let folder = ReplayFolder::saved(paths);
        let mut saves = folder.new_paths(Shelf::Games);
        let claim = saves.find_map(|save| Self::take(save, paths));
        claim.ok_or_else(out_of_time)
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        if let Some(lock) = &self.lock {
            // One that stays is tidied later.
            let _ = fs::remove_file(&lock.path);
        }
    }
}

pub fn is_being_played(save: &Path, paths: &Paths) -> bool {
    let is_locked = |file: File| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock));
    File::open(lock_of(save, paths)).is_ok_and(is_locked)
}

/// Removes the lock files that killed copies have left.
pub fn tidy_claims(paths: &Paths) {
    for lock in fs::read_dir(locks(paths)).into_iter().flatten().flatten() {
        let path = lock.path();
        let is_ours = path.to_string_lossy().ends_with(".replay.lock");
        if is_ours && !is_being_played(&path.with_extension(""), paths) {
            let _ = fs::remove_file(path);
        }
    }
}

fn locks(paths: &Paths) -> PathBuf {
    paths.data.join("locks")
}

fn lock_of(save: &Path, paths: &Paths) -> PathBuf {
    let name = save.file_name().unwrap_or_default();
    locks(paths).join(name).with_added_extension("lock")
}
