//! The JSON files that the game keeps in its data folder.
//!
//! A type that implements [`Stored`] is read with `load` and changed with `update`, usually by way
//! of a `Home`. A damaged file is set aside and reported. A newer one is an error, and is left
//! alone.

use std::io;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::files::{Access, lock, set_aside, write_with_access};
use crate::error::{Error, ErrorKind, Result};
use crate::text;

const MAX_SIZE: usize = 16 << 20;

pub trait Stored: Default + Serialize + DeserializeOwned {
    const FILE: &str;
    /// Raised with each new field, so that an older release does not write the file without it.
    const VERSION: u64;

    /// Anything that the player should hear about goes into `warnings`.
    fn load(folder: &Path, warnings: &mut Vec<Error>) -> Result<Self> {
        match read(folder) {
            // Another copy may be replacing the file just now, so look again under the lock.
            Err(error) if error.kind() == ErrorKind::Damaged => {
                let _lock = lock(folder)?;
                read_or_set_aside(folder, warnings)
            }
            result => result,
        }
    }

    /// Reads without reporting or repairing anything.
    fn peek(folder: &Path) -> Self {
        read(folder).unwrap_or_default()
    }

    /// Changes what is on disk now, which another copy of the game may have added to.
    fn update<T>(
        folder: &Path,
        warnings: &mut Vec<Error>,
        change: impl FnOnce(&mut Self) -> T,
    ) -> Result<T> {
        let _lock = lock(folder)?;
        let mut value = read_or_set_aside(folder, warnings)?;
        let result = change(&mut value);
        let mut json = serde_json::to_value(&value).map_err(Error::new)?;
        json["version"] = Self::VERSION.into();
        let text = format!("{json:#}\n");
        // One of these files holds the secret that claims seats.
        write_with_access(&folder.join(Self::FILE), text.as_bytes(), Access::OwnerOnly)?;
        Ok(result)
    }
}

fn read_or_set_aside<T: Stored>(folder: &Path, warnings: &mut Vec<Error>) -> Result<T> {
    match read(folder) {
        Err(error) if error.kind() == ErrorKind::Damaged => {
            warnings.push(set_aside(&folder.join(T::FILE), error)?);
            Ok(T::default())
        }
        result => result,
    }
}

fn read<T: Stored>(folder: &Path) -> Result<T> {
    let path = folder.join(T::FILE);
    match text::read_limited(&path, MAX_SIZE) {
        Ok(bytes) => parse(&bytes),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(T::default()),
        Err(error) if error.kind() == io::ErrorKind::FileTooLarge => Err(Error::damaged(error)),
        Err(error) => Err(Error::new(format!(
            "could not read {}: {error}",
            path.display()
        ))),
    }
}

pub fn parse<T: Stored>(bytes: &[u8]) -> Result<T> {
    let json: Value = serde_json::from_str(&text::decode(bytes)).map_err(Error::damaged)?;
    let Some(version) = json["version"].as_u64() else {
        return Err(Error::damaged("it has no version"));
    };
    if version > T::VERSION {
        let file = T::FILE;
        return Err(Error::newer(format!(
            "{file} is from a newer version of Moonstack, and is left as it is"
        )));
    }
    serde_json::from_value(json).map_err(Error::damaged)
}
