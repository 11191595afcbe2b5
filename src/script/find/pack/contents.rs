//! What may be in a pack, whether it is a folder or a zip.
//!
//! A reader leaves out what [`is_litter`], hands every other file to [`Contents::add`], and takes
//! the [`Files`] at the end. Whatever passes can be written inside one folder on any computer.

use std::collections::BTreeMap;
use std::io::Read;
use std::sync::Arc;

use super::manifest::is_device_on_windows;
use crate::error::{Error, Result};
use crate::script::find::kind::tidy_id;
use crate::script::find::listing::MAX_DEPTH;

pub const MOST_FILES: usize = 1000;
/// Of all the files together, unpacked.
pub const LARGEST_PACK: usize = 16 << 20;
/// In bytes.
const LONGEST_PATH: usize = 200;
const NOT_IN_NAMES: &str = "<>:\"|?*\\";

const LITTER_NAMES: [&str; 4] = ["__macosx", "thumbs.db", "desktop.ini", "icon\r"];
const LITTER_STARTS: [char; 3] = ['.', '#', '~'];
/// A zip is most likely the pack itself, made earlier.
const LITTER_ENDS: [&str; 6] = ["~", ".bak", ".orig", ".swp", ".tmp", ".zip"];

/// By their paths from the pack's folder, with `/` between the names.
pub type Files = BTreeMap<String, Arc<[u8]>>;

/// Whether a file or folder was left by an editor, a desktop or version control.
pub fn is_litter(name: &str) -> bool {
    let name = name.to_lowercase();
    LITTER_NAMES.contains(&&*name)
        || name.starts_with(LITTER_STARTS)
        || LITTER_ENDS.iter().any(|end| name.ends_with(end))
}

pub fn refusal(path: &str, why: &str) -> Error {
    Error::new(format!("'{path:.LONGEST_PATH$}' {why}"))
}

pub fn is_a_link(path: &str) -> Error {
    refusal(path, "is a link, which a pack may not have")
}

pub fn is_no_plain_file(path: &str) -> Error {
    refusal(path, "is not a plain file")
}

pub fn too_large() -> Error {
    let limit = LARGEST_PACK >> 20;
    Error::new(format!("it is larger than the limit of {limit} MiB"))
}

pub fn too_many_files() -> Error {
    Error::new(format!("it has more than the limit of {MOST_FILES} files"))
}

pub fn check_depth(path: &str) -> Result<()> {
    if path.matches('/').count() > MAX_DEPTH {
        let why = format!("is more than {MAX_DEPTH} folders deep");
        return Err(refusal(path, &why));
    }
    Ok(())
}

#[derive(Default)]
pub struct Contents {
    files: Files,
    /// How each file and folder is spelt, by its tidy path. A folder's ends in `/`.
    spellings: BTreeMap<String, String>,
    size: usize,
}

impl Contents {
    /// Reads no more than there is room for, whatever size the file claims to have.
    pub fn add(&mut self, path: &str, file: impl Read) -> Result<()> {
        check_path(path)?;
        self.claim(path)?;
        if self.files.len() == MOST_FILES {
            return Err(too_many_files());
        }
        let room = LARGEST_PACK - self.size;
        let mut bytes = Vec::new();
        let read = file.take(room as u64 + 1).read_to_end(&mut bytes);
        read.map_err(|error| refusal(path, &format!("cannot be read: {error}")))?;
        if bytes.len() > room {
            return Err(too_large());
        }
        self.size += bytes.len();
        self.files.insert(path.into(), bytes.into());
        Ok(())
    }

    /// Names that differ only by case are one file on most computers, and one id on all.
    fn claim(&mut self, path: &str) -> Result<()> {
        let folders = path.match_indices('/').map(|(at, _)| &path[..=at]);
        for spelling in folders.chain([path]) {
            let tidy = tidy_id(spelling.trim_end_matches('/'));
            match self.spellings.insert(tidy, spelling.into()) {
                Some(other) if other == path => return Err(refusal(path, "is there twice")),
                Some(other) if other != spelling => {
                    let why = format!("and '{other}' would have the same name");
                    return Err(refusal(spelling, &why));
                }
                _ => {}
            }
        }
        Ok(())
    }

    pub fn into_files(self) -> Files {
        self.files
    }
}

fn check_path(path: &str) -> Result<()> {
    check_depth(path)?;
    if path.len() > LONGEST_PATH {
        return Err(refusal(path, "is too long a path"));
    }
    if !path.split('/').all(is_portable) {
        return Err(refusal(path, "is a name that not every computer allows"));
    }
    Ok(())
}

fn is_portable(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default();
    !name.is_empty()
        && !name.contains(|sign: char| sign.is_control() || NOT_IN_NAMES.contains(sign))
        && !name.ends_with(['.', ' '])
        && !is_device_on_windows(stem.trim_end())
}
