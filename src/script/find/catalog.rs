//! Finding scripts: built into the binary, or on disk in their place.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::text;

/// Paths from the project's top, sorted, with their text.
const BUILT_IN: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

/// The folders that hold scripts, under any root.
pub const FOLDERS: [&str; 3] = ["modes", "scripts", "themes"];
pub const MAX_FILE_SIZE: usize = 256 * 1024;
const MAX_DEPTH: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Mode,
    Rules,
    Theme,
    Scene,
    Library,
    Art,
}

impl Kind {
    pub fn folder(self) -> &'static str {
        [
            "modes",
            "scripts/rules",
            "themes",
            "scripts",
            "scripts/lib",
            "scripts/art",
        ][self as usize]
    }

    pub fn noun(self) -> &'static str {
        ["mode", "rule set", "theme", "scene", "library", "picture"][self as usize]
    }

    /// The name under which catalogs and bundles keep a script.
    pub fn key(self, id: &str) -> String {
        format!("{}/{}.lua", self.folder(), tidy_id(id))
    }

    /// The id in a key, if the key is of this kind.
    pub fn id_in(self, key: &str) -> Option<&str> {
        let id = key
            .strip_prefix(self.folder())?
            .strip_prefix('/')?
            .strip_suffix(".lua")?;
        (matches!(self, Self::Library | Self::Art) || !id.contains('/')).then_some(id)
    }
}

/// `My Mode` and `my-mode` are one id.
pub fn tidy_id(name: &str) -> String {
    name.trim().to_lowercase().replace(' ', "-")
}

/// Whether a file is a script, as opposed to an editor's swap, lock or backup file.
pub fn is_script(path: &Path) -> bool {
    let is_hidden = path
        .file_name()
        .is_some_and(|name| name.to_string_lossy().starts_with(['.', '#', '~']));
    !is_hidden
        && path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("lua"))
}

/// A script's text, and the name that its errors carry. The name never holds a folder of this machine.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn built_in(key: &str) -> Option<Self> {
        built_in_text(key).map(|text| Self {
            name: key.into(),
            text: text::decode(text.as_bytes()),
        })
    }
}

fn built_in_text(key: &str) -> Option<&'static str> {
    BUILT_IN
        .binary_search_by_key(&key, |&(name, _)| name)
        .ok()
        .map(|index| BUILT_IN[index].1)
}

pub fn is_built_in(key: &str) -> bool {
    built_in_text(key).is_some()
}

/// The scripts to choose from: the built-in ones, and any on disk, which take their place.
#[derive(Clone, Debug, Default)]
pub struct Catalog {
    roots: Vec<PathBuf>,
    given: Vec<(String, PathBuf)>,
    /// For each of [`FOLDERS`]. One is listed only when it is needed, so many modes do not slow the start.
    on_disk: [OnceLock<Listing>; 3],
}

/// By key: the name that errors carry, and the file.
type Listing = BTreeMap<String, (String, PathBuf)>;

fn scan(path: &Path, folder: &str, depth: usize, listing: &mut Listing) {
    for entry in std::fs::read_dir(path).into_iter().flatten().flatten() {
        let (file, path) = (entry.file_name(), entry.path());
        let name = [folder, "/", &file.to_string_lossy()].concat();
        if is_script(Path::new(&file)) {
            let found = listing
                .entry(tidy_id(&name))
                .or_insert((String::new(), PathBuf::new()));
            // Of two spellings in one folder the same one wins each time; a later root wins over an earlier.
            if found.1.parent() != path.parent() || found.1 < path {
                *found = (name, path);
            }
        } else if depth > 1 && !file.to_string_lossy().starts_with('.') && path.is_dir() {
            scan(&path, &name, depth - 1, listing);
        }
    }
}

impl Catalog {
    /// Only the scripts that are part of the program.
    pub fn built_in() -> Self {
        Self::default()
    }

    /// Adds the scripts in the `modes`, `scripts` and `themes` folders under `root`.
    #[must_use]
    pub fn with_folder(mut self, root: impl Into<PathBuf>) -> Self {
        self.roots.push(root.into());
        self.rescan();
        self
    }

    /// Forgets which files there are, to look again when that is next needed.
    pub(crate) fn rescan(&mut self) {
        self.on_disk = Default::default();
    }

    /// The files in the one of [`FOLDERS`] that a key or folder belongs to.
    fn listing(&self, key: &str) -> &Listing {
        let index = FOLDERS
            .iter()
            .position(|folder| key.starts_with(folder))
            .unwrap_or(0);
        self.on_disk[index].get_or_init(|| {
            let (mut listing, folder) = (Listing::new(), FOLDERS[index]);
            self.roots
                .iter()
                .for_each(|root| scan(&root.join(folder), folder, MAX_DEPTH, &mut listing));
            let given = self.given.iter().filter(|(key, _)| key.starts_with(folder));
            listing.extend(given.map(|(key, path)| (key.clone(), (file_name(path), path.clone()))));
            listing
        })
    }

    /// Makes a file anywhere on disk a script of this kind, and returns its id.
    pub(crate) fn add_file(&mut self, kind: Kind, path: &Path) -> String {
        self.add_file_as(kind, &file_stem(path), path)
    }

    pub(crate) fn add_file_as(&mut self, kind: Kind, name: &str, path: &Path) -> String {
        let id = tidy_id(name);
        self.given.push((kind.key(&id), path.into()));
        self.rescan();
        id
    }

    /// The id for what a person typed, which may be the path of a file.
    pub(crate) fn resolve(&mut self, kind: Kind, name: &str) -> Result<String> {
        let path = Path::new(name);
        if !is_script(path) && !name.contains(std::path::is_separator) {
            return self.known_id(kind, name);
        }
        if !path.is_file() {
            return Err(Error::usage(format!("there is no file {name}")));
        }
        Ok(self.add_file(kind, path))
    }

    pub(crate) fn known_id(&self, kind: Kind, name: &str) -> Result<String> {
        if self.has(&kind.key(name)) {
            return Ok(tidy_id(name));
        }
        Err(Error::usage(text::unknown_choice(
            kind.noun(),
            name,
            &self.ids(kind),
        )))
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        self.listing(key).contains_key(key) || is_built_in(key)
    }

    pub(crate) fn ids(&self, kind: Kind) -> Vec<&str> {
        let keys = BUILT_IN
            .iter()
            .map(|&(key, _)| key)
            .chain(self.listing(kind.folder()).keys().map(String::as_str));
        keys.filter_map(|key| kind.id_in(key))
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect()
    }

    pub(crate) fn path(&self, key: &str) -> Option<&Path> {
        self.listing(key).get(key).map(|(_, path)| path.as_path())
    }

    pub(crate) fn read(&self, key: &str) -> Result<Option<Source>> {
        let Some((name, path)) = self.listing(key).get(key) else {
            return Ok(Source::built_in(key));
        };
        let bytes = text::read_limited(path, MAX_FILE_SIZE)
            .map_err(|error| Error::new(error).within(name))?;
        Ok(Some(Source {
            name: name.clone(),
            text: text::decode(&bytes),
        }))
    }

    /// The folders in which a change may matter, with whether their subfolders do too.
    pub(crate) fn folders(&self) -> Vec<(PathBuf, bool)> {
        let roots = self
            .roots
            .iter()
            .flat_map(|root| FOLDERS.map(|folder| (root.join(folder), true)));
        // An editor saves to where a link points, so that folder counts as well.
        let links = FOLDERS
            .iter()
            .flat_map(|folder| self.listing(folder).values())
            .filter(|(_, path)| path.is_symlink())
            .map(|(_, path)| path);
        let files = self
            .given
            .iter()
            .map(|(_, path)| path)
            .chain(links)
            .filter_map(|path| path.canonicalize().ok());
        roots
            .chain(files.filter_map(|path| Some((path.parent()?.into(), false))))
            .collect()
    }
}

fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}

fn file_stem(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}
