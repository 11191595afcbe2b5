//! The script files that there are on disk, by key. A catalog makes one when it first needs it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::bundle::Source;
use super::kind::{is_script, tidy_id};
use crate::error::{Error, Result};
use crate::text;

const MAX_FILE_SIZE: usize = 256 * 1024;
const MAX_DEPTH: usize = 4;

#[derive(Clone, Debug)]
pub struct ScriptFile {
    /// What its errors call it.
    pub name: String,
    pub path: PathBuf,
}

impl ScriptFile {
    pub fn read(&self) -> Result<Source> {
        let bytes = text::read_limited(&self.path, MAX_FILE_SIZE)
            .map_err(|error| Error::new(error).within(&self.name))?;
        Ok(Source {
            name: self.name.clone(),
            text: text::decode(&bytes),
        })
    }
}

pub type Listing = BTreeMap<String, ScriptFile>;

/// Adds the scripts in one folder of a root, over any that an earlier root had.
pub fn scan(root: &Path, folder: &str, listing: &mut Listing) {
    scan_to_depth(&root.join(folder), folder, MAX_DEPTH, listing);
}

fn scan_to_depth(path: &Path, folder: &str, depth: usize, listing: &mut Listing) {
    let Ok(entries) = std::fs::read_dir(path) else {
        return;
    };
    for entry in entries.flatten() {
        let file_name = entry.file_name();
        let file_name = file_name.to_string_lossy();
        let name = [folder, "/", &file_name].concat();
        let path = entry.path();
        if is_script(Path::new(&*file_name)) {
            add(ScriptFile { name, path }, listing);
        } else if depth > 1 && !file_name.starts_with('.') && path.is_dir() {
            scan_to_depth(&path, &name, depth - 1, listing);
        }
    }
}

/// Of two spellings in one folder the same one wins each time, in whatever order they are found.
fn add(file: ScriptFile, listing: &mut Listing) {
    let key = tidy_id(&file.name);
    let wins_over_it =
        |other: &ScriptFile| other.path.parent() == file.path.parent() && other.path > file.path;
    if !listing.get(&key).is_some_and(wins_over_it) {
        listing.insert(key, file);
    }
}
