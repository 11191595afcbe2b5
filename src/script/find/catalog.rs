//! Which scripts there are: built into the binary, or on disk in their place.
//!
//! Start from [`Catalog::built_in`], add folders, files and packs, and `read` by key. After
//! anything on disk has changed, call `rescan`. What people type is looked up in `ids.rs`.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::beside::Beside;
use super::built_in::{BUILT_IN_MARK, BuiltIns, is_of_first_release};
use super::bundle::Source;
use super::kind::{Kind, tidy_id};
use super::links::Link;
use super::listing::{self, Listing, ScriptFile};
use super::pack::{Pack, place_in_pack};
use super::packs::Packs;
use super::references;
use super::scope::Scope;
use super::watch::Watched;
use crate::error::Result;

/// The folders that hold scripts, under any root.
const FOLDERS: [&str; 3] = ["modes", "scripts", "themes"];

/// The scripts to choose from: the built-in ones, and any on disk, which take their place.
#[derive(Clone, Debug, Default)]
pub struct Catalog {
    pub(super) built_ins: BuiltIns,
    /// The project's own folder, whose files count as the built-in ones.
    checkout: Option<PathBuf>,
    pub(super) roots: Vec<PathBuf>,
    /// Files that were named by their path.
    given: Listing,
    pub(super) packs: Packs,
    /// The pack whose scripts are meant by their plain ids, whoever else has those.
    pub(super) favoured: Option<Scope>,
    /// For each of [`FOLDERS`]. One is listed only when it is needed, so many modes do not slow the
    /// start.
    on_disk: [OnceLock<Listing>; 3],
}

impl Catalog {
    /// Only the scripts that are part of the program.
    pub fn built_in() -> Self {
        Self::default()
    }

    /// Adds the scripts in the `modes`, `scripts` and `themes` folders under `root`, and the packs
    /// in its `packs` folder.
    #[must_use]
    pub fn with_folder(mut self, root: impl Into<PathBuf>) -> Self {
        let root = root.into();
        self.packs.add_root(&root);
        self.roots.push(root);
        self.rescan();
        self
    }

    /// Adds a pack, whose plain ids win over all others.
    pub(crate) fn with_pack(mut self, pack: Pack) -> Self {
        self.favoured = Some(Scope::of_pack(pack.name()));
        self.add_pack(pack);
        self
    }

    /// Adds a pack as if it were installed.
    pub(crate) fn add_pack(&mut self, pack: Pack) {
        self.packs.add(pack);
        self.rescan();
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
        self.packs.rescan();
    }

    /// The files in the one of [`FOLDERS`] that a key or folder belongs to.
    pub(super) fn listing(&self, key: &str) -> &Listing {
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
            } else if Kind::Rules.folder().starts_with(folder) && Kind::Mode.id_in(key).is_some() {
                self.list_rule_sets_beside(file, &mut listing);
            }
        }
        listing
    }

    /// A mode that is given by its path may need one of them. They replace no others.
    fn list_rule_sets_beside(&self, mode: &ScriptFile, listing: &mut Listing) {
        for (key, file) in Beside::new(Kind::Mode, &mode.path).all_filed(Kind::Rules) {
            if !self.built_ins.has(&key) {
                listing.entry(key).or_insert(file);
            }
        }
    }

    /// Makes a file anywhere on disk a script of this kind, and returns its id. It sees the scripts
    /// beside it, and one that is part of a pack brings the pack.
    pub(crate) fn add_file(&mut self, kind: Kind, path: &Path) -> String {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        self.add_pack_around(kind, path)
            .unwrap_or_else(|| self.add_file_as(kind, &stem, path))
    }

    fn add_pack_around(&mut self, kind: Kind, path: &Path) -> Option<String> {
        let (folder, id) = place_in_pack(kind, path)?;
        let known = self.packs.opened_from(&folder).cloned();
        let pack = known.or_else(|| Pack::open(&folder).ok())?;
        let id = Scope::of_pack(pack.name()).qualify(kind, &id);
        self.add_pack(pack);
        self.has(&kind.key(&id)).then_some(id)
    }

    pub(crate) fn add_file_as(&mut self, kind: Kind, id: &str, path: &Path) -> String {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let file = ScriptFile::new(name.into(), path.into());
        self.given.insert(kind.key(id), file);
        self.rescan();
        tidy_id(id)
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        self.built_ins.has(key) || self.path(key).is_some() || self.packs.file(key).is_some()
    }

    /// Whether `file` is what the catalog has under this key anyway, or a copy of it.
    pub(super) fn has_same(&self, key: &str, file: &ScriptFile) -> bool {
        let own = match self.players_file(key) {
            Some(own) if own.path == file.path => return true,
            Some(own) => own.read().ok(),
            None => self.read_unmarked(key).ok().flatten(),
        };
        own.is_some_and(|own| file.read().is_ok_and(|other| other.text == own.text))
    }

    /// For a script that is not in a pack.
    pub(crate) fn path(&self, key: &str) -> Option<&Path> {
        Some(&self.listing(key).get(key)?.path)
    }

    /// The file that the player has under this key, in a pack or not.
    pub(super) fn players_file(&self, key: &str) -> Option<&ScriptFile> {
        if let Some(file) = self.packs.opened_file(key) {
            return Some(file);
        }
        let Some(file) = self.listing(key).get(key) else {
            return self.packs.file(key);
        };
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
        Link::to(self, key.into()).read(self)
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
            Some(path) => ScriptFile::new(key.into(), path).read().map(Some),
            None => Ok(self.built_ins.source(key)),
        }
    }

    /// Where a change may matter. Each file is named too, since it may be a link to elsewhere.
    pub(crate) fn watched(&self) -> Vec<Watched> {
        let mut watched = self.packs.watched();
        for root in &self.roots {
            watched.extend(FOLDERS.map(|folder| Watched::Scripts(root.join(folder))));
        }
        let listed = FOLDERS
            .iter()
            .flat_map(|folder| self.listing(folder).values());
        for file in self.given.values().chain(listed) {
            watched.push(Watched::File(file.path.clone()));
        }
        for (key, file) in &self.given {
            watched.extend(file.beside(key).iter().flat_map(Beside::watched));
            watched.extend(self.files_required_by(key).into_iter().map(Watched::File));
        }
        watched
    }
}
