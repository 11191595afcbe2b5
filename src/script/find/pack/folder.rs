//! Reading a pack that is a folder. `Pack::open` calls [`read`].

use std::fs::{self, DirEntry, File};
use std::io;
use std::path::Path;

use super::contents::{self, Contents, Files, is_litter, refusal};
use super::manifest::{self, MANIFEST};
use crate::error::{Error, Result};

pub fn has_manifest(folder: &Path) -> bool {
    [MANIFEST, "Pack.toml", "PACK.TOML"]
        .iter()
        .any(|name| folder.join(name).is_file())
}

pub fn read(folder: &Path) -> Result<Files> {
    // Before the rest, which may be a whole home folder.
    if !has_manifest(folder) {
        return Err(manifest::missing());
    }
    let mut contents = Contents::default();
    add_folder(folder, "", &mut contents)?;
    Ok(contents.into_files())
}

/// `start` is the folder's path in the pack.
fn add_folder(folder: &Path, start: &str, contents: &mut Contents) -> Result<()> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let mut entries = entries.map_err(|error| Error::new(error).within(folder.display()))?;
    entries.sort_by_key(DirEntry::file_name);
    for entry in entries {
        let name = entry.file_name();
        let name = name.to_string_lossy();
        if !is_litter(&name) {
            add_entry(&entry, &format!("{start}{name}"), contents)?;
        }
    }
    Ok(())
}

fn add_entry(entry: &DirEntry, path: &str, contents: &mut Contents) -> Result<()> {
    let unreadable = |error: io::Error| refusal(path, &format!("cannot be read: {error}"));
    let kind = entry.file_type().map_err(unreadable)?;
    if kind.is_symlink() {
        Err(contents::is_a_link(path))
    } else if kind.is_dir() {
        contents::check_depth(path)?;
        add_folder(&entry.path(), &format!("{path}/"), contents)
    } else if kind.is_file() {
        contents.add(path, File::open(entry.path()).map_err(unreadable)?)
    } else {
        Err(contents::is_no_plain_file(path))
    }
}
