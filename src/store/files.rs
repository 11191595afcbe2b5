//! Writing files in ways that lose nothing.
//!
//! Take the [`lock`] before reading what is to be changed, and replace the file with
//! [`write_atomically`]. A file that cannot be read is never overwritten: [`set_aside`] renames it.

use std::fmt::Display;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::NamedTempFile;

use crate::error::{Error, Result};

const LOCK_TRIES: u32 = 1000;
const BETWEEN_LOCK_TRIES: Duration = Duration::from_millis(5);

/// Who may read a new file. One that replaces another keeps that one's permissions.
#[derive(Clone, Copy)]
pub enum Access {
    Usual,
    OwnerOnly,
}

/// The file afterwards has either its old or its new contents, whatever happens meanwhile.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    write_with_access(path, bytes, Access::Usual)
}

pub fn write_with_access(path: &Path, bytes: &[u8], access: Access) -> Result<()> {
    replace(path, bytes, access)
        .map_err(|error| Error::new(format!("could not write {}: {error}", path.display())))
}

fn replace(path: &Path, bytes: &[u8], access: Access) -> io::Result<()> {
    // A link, as dotfile managers make, stays a link.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let old = fs::metadata(&path).ok();
    if old
        .as_ref()
        .is_some_and(|old| !old.is_file() || old.permissions().readonly())
    {
        return Err(io::Error::other("it is read-only or not a plain file"));
    }
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut file = temporary_file(folder, access)?;
    file.write_all(bytes)?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}

#[cfg(unix)]
fn temporary_file(folder: &Path, access: Access) -> io::Result<NamedTempFile> {
    use std::os::unix::fs::PermissionsExt;
    let mode = match access {
        Access::Usual => 0o666,
        Access::OwnerOnly => 0o600,
    };
    tempfile::Builder::new()
        .permissions(fs::Permissions::from_mode(mode))
        .tempfile_in(folder)
}

#[cfg(not(unix))]
fn temporary_file(folder: &Path, _: Access) -> io::Result<NamedTempFile> {
    NamedTempFile::new_in(folder)
}

/// Keeps other copies of the game from changing stored files until it is dropped.
pub fn lock(folder: &Path) -> Result<File> {
    take_lock(folder)
        .map_err(|error| Error::new(format!("could not write in {}: {error}", folder.display())))
}

fn take_lock(folder: &Path) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    let file = File::options()
        .create(true)
        .append(true)
        .open(folder.join(".lock"))?;
    // A copy that was stopped while it held the lock must not freeze this one.
    for _ in 0..LOCK_TRIES {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => std::thread::sleep(BETWEEN_LOCK_TRIES),
            // Some file systems have no locks, and going without is better than storing nothing.
            Ok(()) | Err(TryLockError::Error(_)) => return Ok(file),
        }
    }
    Err(io::Error::other("another copy of the game is holding it"))
}

/// Renames a damaged file. Returns the warning that tells the player so.
pub fn set_aside(path: &Path, why: impl Display) -> Result<Error> {
    let numbered = |number| PathBuf::from(format!("{}.damaged-{number}", path.display()));
    let aside = (1..)
        .map(numbered)
        .find(|aside| !aside.exists())
        .unwrap_or_default();
    let name = path.file_name().unwrap_or_default().display();
    match fs::rename(path, &aside) {
        Ok(()) => Ok(Error::damaged(format!(
            "{name} was damaged ({why}), so it was set aside as {}",
            aside.display()
        ))),
        Err(error) => Err(Error::damaged(format!(
            "{name} is damaged and cannot be moved: {error}"
        ))),
    }
}
