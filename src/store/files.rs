//! Writing files in ways that lose nothing.
//!
//! Take the [`lock`] before reading what is to be changed, and replace the file with
//! [`write_atomically`]. A file that cannot be read is never overwritten: [`set_aside`] renames it.

use std::fmt::Display;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::error::{Error, Result};
use crate::text::TEMPORARY_PREFIX;

const WRITE_TRIES: u32 = 5;
const BETWEEN_WRITE_TRIES: Duration = Duration::from_millis(20);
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
    let mut result = replace(path, bytes, access);
    for _ in 1..WRITE_TRIES {
        if !result.as_ref().is_err_and(may_pass) {
            break;
        }
        std::thread::sleep(BETWEEN_WRITE_TRIES);
        result = replace(path, bytes, access);
    }
    result.map_err(|error| Error::new(format!("could not write {}: {error}", path.display())))
}

/// A copy that is just starting may have tidied the temporary file away. On Windows, nothing can be
/// renamed over a file while a virus scanner or a backup program has it open.
fn may_pass(error: &io::Error) -> bool {
    const SHARING_VIOLATION: i32 = 32;
    let is_denied = error.kind() == io::ErrorKind::PermissionDenied;
    let is_in_use = cfg!(windows) && (is_denied || error.raw_os_error() == Some(SHARING_VIOLATION));
    error.kind() == io::ErrorKind::NotFound || is_in_use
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
    let (file, temporary) = temporary_file(folder, access)?;
    // Unlike tempfile's own, this rename replaces a file that another copy is reading on Windows.
    let written = fill(file, bytes, old).and_then(|()| fs::rename(&temporary, &path));
    if written.is_err() {
        let _ = fs::remove_file(temporary);
    } else if cfg!(unix) {
        // So that the new name outlasts a power cut. Not every file system can.
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
    }
    written
}

fn fill(mut file: File, bytes: &[u8], old: Option<fs::Metadata>) -> io::Result<()> {
    file.write_all(bytes)?;
    if let Some(old) = old {
        file.set_permissions(old.permissions())?;
    }
    file.sync_all()
}

fn temporary_file(folder: &Path, access: Access) -> io::Result<(File, PathBuf)> {
    let mode = match access {
        Access::Usual => 0o666,
        Access::OwnerOnly => 0o600,
    };
    let mut builder = tempfile::Builder::new();
    builder.prefix(TEMPORARY_PREFIX);
    set_mode(&mut builder, mode);
    Ok(builder.tempfile_in(folder)?.keep()?)
}

#[cfg(unix)]
fn set_mode(builder: &mut tempfile::Builder, mode: u32) {
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(mode));
}

/// A user's folders are private there as they are.
#[cfg(not(unix))]
fn set_mode(_: &mut tempfile::Builder, _: u32) {}

/// Keeps other copies of the game from changing stored files until it is dropped.
pub fn lock(folder: &Path) -> Result<File> {
    take_lock(folder)
        .map_err(|error| Error::new(format!("could not write in {}: {error}", folder.display())))
}

/// Windows locks no file that was opened only for appending.
pub fn open_for_locking(path: &Path) -> io::Result<File> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let mut options = File::options();
    options.read(true).write(true).create(true).open(path)
}

fn take_lock(folder: &Path) -> io::Result<File> {
    let file = open_for_locking(&folder.join(".lock"))?;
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
