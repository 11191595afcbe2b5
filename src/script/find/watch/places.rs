//! Where the system has to look, to see every change to what is [`Watched`].
//!
//! The watcher makes [`Places`] anew whenever anything may have moved. They go by real paths: an
//! editor saves to where a link points, and macOS reports changes by no other name.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::script::find::kind::is_script;

/// Links that lead round in a circle are followed no further.
const LONGEST_CHAIN_OF_LINKS: usize = 8;

/// It need not exist yet.
#[derive(Clone)]
pub enum Watched {
    File(PathBuf),
    /// With its subfolders.
    Scripts(PathBuf),
    /// Without its subfolders.
    ScriptsIn(PathBuf),
}

#[derive(Default)]
pub struct Places {
    /// Files, and the links on the way to anything.
    entries: Vec<PathBuf>,
    script_folders: Vec<PathBuf>,
    shallow_folders: Vec<PathBuf>,
}

impl Places {
    pub fn of(all: &[Watched]) -> Self {
        let mut places = Self::default();
        for watched in all {
            let (Watched::File(path) | Watched::Scripts(path) | Watched::ScriptsIn(path)) = watched;
            let chain = chain_of_links(path);
            match watched {
                Watched::File(_) => {}
                Watched::Scripts(_) => places.script_folders.extend(chain.last().cloned()),
                Watched::ScriptsIn(_) => places.shallow_folders.extend(chain.last().cloned()),
            }
            places.entries.extend(chain);
        }
        places
    }

    pub fn are_touched_by(&self, change: &Path) -> bool {
        let may_be_folder = || change.extension().is_none() && !change.is_file();
        let is_read = is_script(change) || change.extension().is_some_and(|it| it == "wav");
        let is_among_scripts = self.is_in_script_folder(change);
        let holds_it = |folder: &PathBuf| change.parent() == Some(folder);
        self.entries.iter().any(|entry| entry.starts_with(change))
            || (is_among_scripts && (is_read || may_be_folder()))
            || (is_read && self.shallow_folders.iter().any(holds_it))
    }

    fn is_in_script_folder(&self, path: &Path) -> bool {
        let mut folders = self.script_folders.iter();
        folders.any(|folder| path != folder && path.starts_with(folder))
    }

    /// The folders to watch, and whether with their subfolders. For each entry that is the nearest
    /// one above it that exists, which sees it come and go.
    pub fn folders(&self) -> BTreeMap<PathBuf, bool> {
        let mut folders = BTreeMap::new();
        for entry in &self.entries {
            if !self.is_in_script_folder(entry)
                && let Some(above) = entry.ancestors().skip(1).find(|path| path.is_dir())
            {
                folders.insert(above.to_owned(), false);
            }
        }
        for folder in self.shallow_folders.iter().filter(|path| path.is_dir()) {
            if !self.is_in_script_folder(folder) {
                folders.insert(folder.clone(), false);
            }
        }
        for folder in self.script_folders.iter().filter(|path| path.is_dir()) {
            folders.insert(folder.clone(), true);
        }
        folders
    }
}

/// The path itself, and then whatever each link points to.
fn chain_of_links(path: &Path) -> Vec<PathBuf> {
    let mut chain = Vec::new();
    let mut next = std::path::absolute(path).ok();
    while let Some(path) = next.filter(|_| chain.len() < LONGEST_CHAIN_OF_LINKS) {
        let entry = in_real_folder(&path);
        let target = fs::read_link(&entry).ok();
        next = target.map(|target| entry.with_file_name("").join(target));
        chain.push(entry);
    }
    chain
}

/// With no link in as much of its folder's path as exists.
fn in_real_folder(path: &Path) -> PathBuf {
    let through = |above: &Path| {
        let real = above.canonicalize().ok()?;
        Some(real.join(path.strip_prefix(above).ok()?))
    };
    let real = path.ancestors().skip(1).find_map(through);
    real.unwrap_or_else(|| path.into())
}
