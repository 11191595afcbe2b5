//! Reading and writing in ways that lose nothing.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{Error, Result};
use crate::text;

const MAX_JSON_SIZE: usize = 16 << 20;

/// The file afterwards has either its old or its new contents, whatever happens meanwhile.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    write_with_mode(path, bytes, 0o666)
}

/// `mode` is for a new file on Unix.
fn write_with_mode(path: &Path, bytes: &[u8], mode: u32) -> Result<()> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(mode));
    #[cfg(not(unix))]
    let _ = (mode, &mut builder);
    let write = || -> io::Result<()> {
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
        let mut file = builder.tempfile_in(folder)?;
        file.write_all(bytes)?;
        old.map_or(Ok(()), |old| {
            file.as_file().set_permissions(old.permissions())
        })?;
        file.as_file().sync_all()?;
        file.persist(&path).map(drop).map_err(|error| error.error)
    };
    write().map_err(|error| Error::new(format!("could not write {}: {error}", path.display())))
}

/// Keeps other copies of the game from changing stored files until it is dropped.
pub fn lock(folder: &Path) -> Result<File> {
    let take = || -> io::Result<File> {
        fs::create_dir_all(folder)?;
        let file = File::options()
            .create(true)
            .append(true)
            .open(folder.join(".lock"))?;
        // A copy that was stopped while it held the lock must not freeze this one.
        for _ in 0..1000 {
            match file.try_lock() {
                Err(fs::TryLockError::WouldBlock) => {
                    std::thread::sleep(std::time::Duration::from_millis(5))
                }
                _ => return Ok(file),
            }
        }
        Err(io::Error::other("another copy of the game is holding it"))
    };
    take().map_err(|error| Error::new(format!("could not write in {}: {error}", folder.display())))
}

/// Renames a damaged file, and says so.
pub fn set_aside(path: &Path, why: impl std::fmt::Display) -> Result<Error> {
    let named = |number| PathBuf::from(format!("{}.damaged-{number}", path.display()));
    let aside = (1..)
        .map(named)
        .find(|aside| !aside.exists())
        .unwrap_or_default();
    let name = path.file_name().unwrap_or_default().display();
    fs::rename(path, &aside)
        .map_err(|error| Error::new(format!("{name} is damaged and cannot be moved: {error}")))?;
    Ok(Error::new(format!(
        "{name} was damaged ({why}), so it was set aside as {}",
        aside.display()
    )))
}

/// A JSON file that the game keeps in its data folder.
pub trait Stored: Default + Serialize + DeserializeOwned {
    const FILE: &str;
    const VERSION: u64;

    /// Anything that the player should hear about goes into `warnings`.
    fn load(folder: &Path, warnings: &mut Vec<Error>) -> Result<Self> {
        match read::<Self>(&folder.join(Self::FILE))? {
            Ok(value) => Ok(value),
            // Another copy may be replacing the file just now, so look again under the lock.
            Err(_) => lock(folder).and_then(|_lock| load_locked(folder, warnings)),
        }
    }

    /// Reads without reporting or repairing anything.
    fn peek(folder: &Path) -> Self {
        read(&folder.join(Self::FILE))
            .ok()
            .and_then(Result::ok)
            .unwrap_or_default()
    }

    /// Changes what is on disk now, which another copy of the game may have added to.
    fn update<T>(
        folder: &Path,
        warnings: &mut Vec<Error>,
        change: impl FnOnce(&mut Self) -> T,
    ) -> Result<T> {
        let _lock = lock(folder)?;
        let mut value = load_locked(folder, warnings)?;
        let result = change(&mut value);
        let mut json = serde_json::to_value(&value).map_err(Error::new)?;
        json["version"] = Self::VERSION.into();
        // Private, since one of them holds the secret that claims seats.
        write_with_mode(
            &folder.join(Self::FILE),
            format!("{json:#}\n").as_bytes(),
            0o600,
        )
        .map(|()| result)
    }
}

fn load_locked<T: Stored>(folder: &Path, warnings: &mut Vec<Error>) -> Result<T> {
    let path = folder.join(T::FILE);
    read(&path)?.or_else(|why| {
        warnings.push(set_aside(&path, why)?);
        Ok(T::default())
    })
}

/// The inner error says how the file is damaged.
fn read<T: Stored>(path: &Path) -> Result<Result<T, String>> {
    match text::read_limited(path, MAX_JSON_SIZE) {
        Ok(bytes) => parse(&bytes),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Ok(T::default())),
        Err(error) if error.kind() == io::ErrorKind::FileTooLarge => Ok(Err(error.to_string())),
        Err(error) => Err(Error::new(format!(
            "could not read {}: {error}",
            path.display()
        ))),
    }
}

pub fn parse<T: Stored>(bytes: &[u8]) -> Result<Result<T, String>> {
    let json = serde_json::from_str::<serde_json::Value>(&text::decode(bytes));
    Ok(match json.as_ref().map(|json| json["version"].as_u64()) {
        Ok(Some(version)) if version > T::VERSION => {
            return Err(Error::newer(format!(
                "{} is from a newer version of Moonstack, and is left as it is",
                T::FILE
            )));
        }
        Ok(None) => Err("it has no version".into()),
        _ => json
            .and_then(serde_json::from_value)
            .map_err(|error| error.to_string()),
    })
}
