//! A pack: modes, rule sets, themes, libraries and tests that are handed on as one.
//!
//! [`Pack::open`] reads a folder or a zip whole, and refuses it if anything in it is unsafe or too
//! large; nothing is ever unpacked to look at it. Give it to `Catalog::with_pack` to run its
//! scripts. `to_zip` and `files` are for writing it out.

mod archive;
mod contents;
mod folder;
mod manifest;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use self::manifest::{MANIFEST, is_device_on_windows, pack_name};

use self::contents::Files;
use super::bundle::Source;
use super::kind::{Kind, is_script, tidy_id};
use super::listing::{self, Listing, MAX_DEPTH, Origin, ScriptFile};
use super::scope::Scope;
use crate::error::{Error, Result};
use crate::text;

const TESTS_FOLDER: &str = "tests/";

#[derive(Clone, Debug)]
pub struct Pack {
    name: String,
    files: Arc<Files>,
    /// Where its scripts are read from as they change. A zip has none.
    folder: Option<PathBuf>,
}

impl Pack {
    /// The kinds of script that a pack can have. A scene would replace everybody's.
    pub const KINDS: [Kind; 5] = [
        Kind::Library,
        Kind::Art,
        Kind::Rules,
        Kind::Mode,
        Kind::Theme,
    ];

    /// Whether this is a folder with a `pack.toml`, or a zip by its name or its first bytes.
    pub fn is_at(path: &Path) -> bool {
        folder::has_manifest(path) || archive::is_zip(path)
    }

    /// `path` is a folder with a `pack.toml`, or a zip of one.
    pub fn open(path: &Path) -> Result<Self> {
        let opened = if path.is_dir() {
            Self::of_folder(path)
        } else if is_script(path) {
            Err(Error::new(
                "this is one script and no pack; `moonstack paths` shows where it goes",
            ))
        } else {
            archive::read_file(path).and_then(|bytes| Self::of_zip(&bytes))
        };
        opened.map_err(|error| error.within(path.display()))
    }

    pub fn of_zip(bytes: &[u8]) -> Result<Self> {
        Self::new(archive::unzip(bytes)?, None)
    }

    fn of_folder(path: &Path) -> Result<Self> {
        let path = path.canonicalize().map_err(Error::new)?;
        Self::new(folder::read(&path)?, Some(path))
    }

    fn new(files: Files, folder: Option<PathBuf>) -> Result<Self> {
        Ok(Self {
            name: manifest::name_in(&files)?,
            files: Arc::new(files),
            folder,
        })
    }

    /// Tidy, like an id, and safe as the name of a folder.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// With the scripts as they were when it was opened, whatever becomes of its folder.
    pub fn frozen(&self) -> Self {
        let folder = None;
        Self {
            folder,
            ..self.clone()
        }
    }

    /// Each with its path from the pack's folder, in which `/` is the separator.
    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        let files = self.files.iter();
        files.map(|(path, bytes)| (path.as_str(), &**bytes))
    }

    /// The same files always give the same bytes.
    pub fn to_zip(&self) -> Result<Vec<u8>> {
        archive::zip(&self.files)
    }

    /// What a catalog with this pack calls its scripts of a kind, in alphabetical order.
    pub fn ids(&self, kind: Kind) -> Vec<String> {
        let listing = self.list();
        let ids = listing.keys().filter_map(|key| kind.id_in(key));
        ids.map(String::from).collect()
    }

    /// The one of [`Self::ids`] that a person means, with or without the pack's name.
    pub fn known_id(&self, kind: Kind, name: &str) -> Result<String> {
        let (ids, typed) = (self.ids(kind), tidy_id(name));
        let qualified = Scope::of_pack(&self.name).qualify(kind, &typed);
        let known = [qualified, typed].into_iter().find(|id| ids.contains(id));
        let choices: Vec<&str> = ids.iter().map(String::as_str).collect();
        known.ok_or_else(|| Error::usage(text::unknown_choice(kind.noun(), name, &choices)))
    }

    /// The script that the pack as a whole stands for: its only one, or the one with its name.
    pub fn main_script(&self, kind: Kind) -> Result<String> {
        let ids = self.ids(kind);
        let namesake = Scope::of_pack(&self.name).qualify(kind, &self.name);
        let (name, noun) = (&self.name, kind.noun());
        match &ids[..] {
            [only] => Ok(only.clone()),
            _ if ids.contains(&namesake) => Ok(namesake),
            [] => Err(Error::usage(format!("pack '{name}' has no {noun}"))),
            _ => Err(Error::usage(format!(
                "pack '{name}' has more than one {noun} ({}); choose one",
                ids.join(", ")
            ))),
        }
    }

    /// The scripts under `tests`, in alphabetical order. They `require` as the pack's others do.
    pub fn tests(&self) -> Result<Vec<Source>> {
        let scripts = self.scripts_as_opened();
        let tests = scripts.filter(|(path, _)| tidy_id(path).starts_with(TESTS_FOLDER));
        tests.map(|(_, file)| file.read()).collect()
    }

    pub(super) fn list(&self) -> Listing {
        match &self.folder {
            Some(folder) => list_folder(&self.name, folder),
            None => by_key(&self.name, self.scripts_as_opened()),
        }
    }

    fn scripts_as_opened(&self) -> impl Iterator<Item = (String, ScriptFile)> {
        let files = self.files.iter();
        let scripts = files.filter(|(path, _)| is_script(Path::new(path)));
        scripts.map(|(path, bytes)| {
            let file = ScriptFile {
                name: format!("{}/{path}", self.name),
                path: path.into(),
                origin: Origin::Pack(Scope::of_pack(&self.name), Some(bytes.clone())),
            };
            (path.clone(), file)
        })
    }
}

/// The scripts that are in a pack's folder now.
pub fn list_folder(name: &str, folder: &Path) -> Listing {
    let mut found = Listing::new();
    listing::scan_to_depth(folder, name, MAX_DEPTH + 1, &mut found);
    let scripts = found.into_values().map(|file| {
        let origin = Origin::Pack(Scope::of_pack(name), None);
        let path = file.name[name.len() + 1..].to_owned();
        (path, ScriptFile { origin, ..file })
    });
    by_key(name, scripts)
}

/// From scripts with their paths in the pack.
fn by_key(name: &str, scripts: impl Iterator<Item = (String, ScriptFile)>) -> Listing {
    let scope = Scope::of_pack(name);
    let mut listing = Listing::new();
    for (path, file) in scripts {
        let key = tidy_id(&path);
        if Kind::of_key(&key).is_some_and(|(kind, _)| Pack::KINDS.contains(&kind)) {
            listing.insert(scope.own_key(&key), file);
        }
    }
    listing
}

/// The folder of the pack in which this file is a script of this kind, and the file's id there.
pub fn place_in_pack(kind: Kind, file: &Path) -> Option<(PathBuf, String)> {
    let folder = std::path::absolute(file).ok()?.parent()?.canonicalize();
    let file = folder.ok()?.join(file.file_name()?);
    let mut above = file.ancestors().skip(1).take(MAX_DEPTH + 1);
    let root = above.find(|folder| folder::has_manifest(folder))?;
    let steps = file.strip_prefix(root).ok()?.iter();
    let steps: Vec<_> = steps.map(|step| step.to_string_lossy()).collect();
    let key = tidy_id(&steps.join("/"));
    let id = kind.id_in(&key).filter(|_| Pack::KINDS.contains(&kind))?;
    Some((root.into(), id.into()))
}
