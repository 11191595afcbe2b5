//! The script files that there are on disk, by key. A catalog makes one when it first needs it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::beside::Beside;
use super::bundle::Source;
use super::kind::{Kind, is_script, tidy_id};
use super::scope::Scope;
use crate::error::{Error, Result};
use crate::text;

const MAX_FILE_SIZE: usize = 256 * 1024;
/// How many folders a script may be in, under a root.
pub const MAX_DEPTH: usize = 4;

/// What a file belongs to, which decides what the names in it mean.
#[derive(Clone, Debug)]
pub enum Origin {
    Player,
    /// A library that was found beside another file.
    Beside(Beside),
    /// With its contents, unless they are on disk.
    Pack(Scope, Option<Arc<[u8]>>),
}

#[derive(Clone, Debug)]
pub struct ScriptFile {
    /// What its errors call it.
    pub name: String,
    pub path: PathBuf,
    pub origin: Origin,
}

impl ScriptFile {
    pub fn new(name: String, path: PathBuf) -> Self {
        let origin = Origin::Player;
        Self { name, path, origin }
    }

    pub fn read(&self) -> Result<Source> {
        let text = self.text().map_err(|error| error.within(&self.name))?;
        let name = self.name.clone();
        let mut source = Source { name, text };
        if let Origin::Pack(scope, _) = &self.origin {
            scope.enclose(&mut source);
        }
        Ok(source)
    }

    fn text(&self) -> Result<String> {
        let Origin::Pack(_, Some(bytes)) = &self.origin else {
            let bytes = text::read_limited(&self.path, MAX_FILE_SIZE).map_err(Error::new)?;
            return Ok(text::decode(&bytes));
        };
        if bytes.len() > MAX_FILE_SIZE {
            let limit = MAX_FILE_SIZE / 1024;
            let why = format!("it is larger than the limit of {limit} KiB");
            return Err(Error::new(why));
        }
        Ok(text::decode(bytes))
    }

    /// Where this script, which has that key, finds others. A pack's have only the pack.
    pub fn beside(&self, key: &str) -> Option<Beside> {
        match &self.origin {
            Origin::Player => Some(Beside::new(Kind::of_key(key)?.0, &self.path)),
            Origin::Beside(beside) => Some(beside.clone()),
            Origin::Pack(..) => None,
        }
    }

    pub fn is_beside(&self) -> bool {
        matches!(self.origin, Origin::Beside(_))
    }

    pub fn is_in_pack(&self) -> bool {
        matches!(self.origin, Origin::Pack(..))
    }
}

pub type Listing = BTreeMap<String, ScriptFile>;

/// Adds the scripts in one folder of a root, over any that an earlier root had.
pub fn scan(root: &Path, folder: &str, listing: &mut Listing) {
    scan_to_depth(&root.join(folder), folder, MAX_DEPTH, listing);
}

/// Their names begin with `folder`, whatever `path` is.
pub fn scan_to_depth(path: &Path, folder: &str, depth: usize, listing: &mut Listing) {
    let Ok(entries) = std::fs::read_dir(path) else {
        return;
    };
    for entry in entries.flatten() {
        let file_name = entry.file_name();
        let file_name = file_name.to_string_lossy();
        let name = [folder, "/", &file_name].concat();
        let path = entry.path();
        if is_script(Path::new(&*file_name)) {
            add(ScriptFile::new(name, path), listing);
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
