//! Which scripts there are: built into the binary, or on disk in their place.
//!
//! Start from [`Catalog::built_in`], add folders and files, and `read` by key. After anything on
//! disk has changed, call `rescan`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::built_in::{BUILT_IN_MARK, BuiltIns, is_of_first_release};
use super::bundle::Source;
use super::kind::{Kind, is_script, tidy_id};
use super::listing::{self, Listing, ScriptFile};
use super::references;
use super::watch::Watched;
use crate::error::{Error, Result};
use crate::text;

/// The folders that hold scripts, under any root.
const FOLDERS: [&str; 3] = ["modes", "scripts", "themes"];

/// The scripts to choose from: the built-in ones, and any on disk, which take their place.
#[derive(Clone, Debug, Default)]
pub struct Catalog {
    pub(super) built_ins: BuiltIns,
    /// The project's own folder, whose files count as the built-in ones.
    checkout: Option<PathBuf>,
    roots: Vec<PathBuf>,
    /// Files that were named by their path.
    given: Listing,
    /// For each of [`FOLDERS`]. One is listed only when it is needed, so many modes do not slow the
    /// start.
    on_disk: [OnceLock<Listing>; 3],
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

    /// Reads the built-in scripts from the project's folder, so that they reload as they are saved.
    pub(crate) fn of_checkout(root: PathBuf) -> Self {
        Self {
            checkout: Some(root.clone()),
            ..Self::default()
        }
        .with_folder(root)
    }

    pub(super) fn with_built_ins(built_ins: BuiltIns) -> Self {
        Self {
            built_ins,
            ..Self::default()
        }
    }

    /// As in a later release, which has these built-in scripts over today's.
    #[cfg(test)]
    pub(crate) fn with_more_built_ins(mut self, more: &[(&'static str, &'static str)]) -> Self {
        let all = self.built_ins.0.iter().chain(more).copied();
        let by_key: std::collections::BTreeMap<_, _> = all.collect();
        self.built_ins = BuiltIns(Vec::from_iter(by_key).leak());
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
        self.on_disk[index].get_or_init(|| self.list(FOLDERS[index]))
    }

    fn list(&self, folder: &str) -> Listing {
        let mut listing = Listing::new();
        for root in &self.roots {
            listing::scan(root, folder, &mut listing);
        }
        for (key, file) in &self.given {
            if key.starts_with(folder) {
                listing.insert(key.clone(), file.clone());
            }
        }
        listing
    }

    /// Makes a file anywhere on disk a script of this kind, and returns its id.
    pub(crate) fn add_file(&mut self, kind: Kind, path: &Path) -> String {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        self.add_file_as(kind, &stem, path)
    }

    pub(crate) fn add_file_as(&mut self, kind: Kind, id: &str, path: &Path) -> String {
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into();
        self.given.insert(
            kind.key(id),
            ScriptFile {
                name,
                path: path.into(),
            },
        );
        self.rescan();
        tidy_id(id)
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
        self.listing(key).contains_key(key) || self.built_ins.has(key)
    }

    /// In alphabetical order.
    pub(crate) fn ids(&self, kind: Kind) -> Vec<&str> {
        let mut ids = BTreeSet::new();
        ids.extend(self.built_ins.keys().filter_map(|key| kind.id_in(key)));
        ids.extend(
            self.listing(kind.folder())
                .keys()
                .filter_map(|key| kind.id_in(key)),
        );
        ids.into_iter().collect()
    }

    pub(crate) fn path(&self, key: &str) -> Option<&Path> {
        Some(&self.listing(key).get(key)?.path)
    }

    /// The file that the player has under this key.
    pub(super) fn players_file(&self, key: &str) -> Option<&ScriptFile> {
        let file = self.listing(key).get(key)?;
        let is_projects = self
            .checkout
            .as_ref()
            .is_some_and(|root| file.path == root.join(key));
        (!is_projects).then_some(file)
    }

    /// Whether this key stands for a built-in script that version 1.0 did not have.
    pub(crate) fn is_newer_built_in(&self, key: &str) -> bool {
        self.built_ins.has(key) && !is_of_first_release(key) && self.players_file(key).is_none()
    }

    pub(crate) fn read(&self, key: &str) -> Result<Option<Source>> {
        match self.players_file(key) {
            Some(file) => file.read().map(Some),
            None => self.read_built_in(key),
        }
    }

    /// The built-in script, whether or not the player has replaced it. Where it refers to a name
    /// that the player's files must not take from it, that name is given [`BUILT_IN_MARK`].
    pub(crate) fn read_built_in(&self, key: &str) -> Result<Option<Source>> {
        let Some(mut source) = self.read_unmarked(&key.replace(BUILT_IN_MARK, ""))? else {
            return Ok(None);
        };
        references::keep_to_built_ins(&mut source.text, key, self);
        Ok(Some(source))
    }

    fn read_unmarked(&self, key: &str) -> Result<Option<Source>> {
        let in_checkout = self.checkout.as_ref().map(|root| root.join(key));
        match in_checkout.filter(|path| path.is_file()) {
            Some(path) => ScriptFile {
                name: key.into(),
                path,
            }
            .read()
            .map(Some),
            None => Ok(self.built_ins.source(key)),
        }
    }

    /// Where a change may matter. Each file is named too, since it may be a link to elsewhere.
    pub(crate) fn watched(&self) -> Vec<Watched> {
        let mut watched = Vec::new();
        for root in &self.roots {
            watched.extend(FOLDERS.map(|folder| Watched::Scripts(root.join(folder))));
        }
        let listed = FOLDERS
            .iter()
            .flat_map(|folder| self.listing(folder).values());
        for file in self.given.values().chain(listed) {
            watched.push(Watched::File(file.path.clone()));
        }
        watched
    }
}
