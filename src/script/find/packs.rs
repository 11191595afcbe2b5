//! The packs that a catalog has: those that are installed, and those that were opened by path.
//!
//! It is told the folders, and asked for a `file` or for all `keys`. A pack is looked into only
//! when that is needed, so many of them do not slow the start.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::kind::Kind;
use super::listing::{Listing, ScriptFile};
use super::pack::{Pack, list_folder, pack_name};
use super::scope::Scope;
use super::watch::Watched;

/// Under the player's folder. It has a folder for each pack, named after it.
pub const PACKS_FOLDER: &str = "packs";
/// Before a pack's name, the version that an update is replacing. It counts until the new one is
/// there, so that there is no moment without either.
pub const REPLACED_PREFIX: &str = ".replaced-";

#[derive(Clone, Debug)]
enum Place {
    Installed(PathBuf),
    Opened(Pack),
}

#[derive(Clone, Debug)]
struct KnownPack {
    place: Place,
    scripts: OnceLock<Listing>,
}

#[derive(Clone, Debug, Default)]
pub struct Packs {
    folders: Vec<PathBuf>,
    /// Each takes the place of an installed one with its name.
    opened: Vec<Pack>,
    by_name: OnceLock<BTreeMap<String, KnownPack>>,
}

/// The folder of each pack in a [`PACKS_FOLDER`], by its name.
pub fn installed_packs(folder: &Path) -> BTreeMap<String, PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    // The dot sorts a replaced version before the one that wins over it.
    paths.sort();
    let mut packs = BTreeMap::new();
    for path in paths {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if let Ok(name) = pack_name(name.trim_start_matches(REPLACED_PREFIX))
            && path.is_dir()
        {
            packs.insert(name, path);
        }
    }
    packs
}

impl Packs {
    pub fn add_root(&mut self, root: &Path) {
        self.folders.push(root.join(PACKS_FOLDER));
    }

    pub fn add(&mut self, pack: Pack) {
        self.opened.retain(|other| other.name() != pack.name());
        self.opened.push(pack);
    }

    pub fn opened_from(&self, folder: &Path) -> Option<&Pack> {
        self.opened
            .iter()
            .find(|pack| pack.folder() == Some(folder))
    }

    pub fn installed_folder(&self, name: &str) -> Option<&Path> {
        match &self.by_name().get(name)?.place {
            Place::Installed(folder) => Some(folder),
            Place::Opened(_) => None,
        }
    }

    /// One that has no folder, and so is all in memory.
    pub fn zipped(&self, name: &str) -> Option<&Pack> {
        let mut all = self.opened.iter();
        all.find(|pack| pack.name() == name && pack.folder().is_none())
    }

    pub fn rescan(&mut self) {
        self.by_name = OnceLock::new();
    }

    fn by_name(&self) -> &BTreeMap<String, KnownPack> {
        self.by_name.get_or_init(|| {
            let installed = self.folders.iter().flat_map(|all| installed_packs(all));
            let installed = installed.map(|(name, folder)| (name, Place::Installed(folder)));
            let opened = self.opened.iter().cloned();
            let opened = opened.map(|pack| (pack.name().into(), Place::Opened(pack)));
            let unread = |(name, place)| {
                let scripts = OnceLock::new();
                (name, KnownPack { place, scripts })
            };
            installed.chain(opened).map(unread).collect()
        })
    }

    fn scripts(&self, name: &str) -> Option<&Listing> {
        let pack = self.by_name().get(name)?;
        Some(pack.scripts.get_or_init(|| match &pack.place {
            Place::Installed(folder) => list_folder(name, folder),
            Place::Opened(pack) => pack.list(),
        }))
    }

    pub fn file(&self, key: &str) -> Option<&ScriptFile> {
        self.scripts(Scope::pack_in(key)?)?.get(key)
    }

    /// One of a pack that was opened by its path.
    pub fn opened_file(&self, key: &str) -> Option<&ScriptFile> {
        let is_its = |pack: &Pack| Scope::pack_in(key) == Some(pack.name());
        self.opened.iter().any(is_its).then(|| self.file(key))?
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        let listings = self.by_name().keys().filter_map(|name| self.scripts(name));
        listings.flat_map(Listing::keys).map(String::as_str)
    }

    /// The keys of one pack's scripts of a kind, as those scripts know each other.
    pub fn plain_keys(&self, pack: &Scope, kind: Kind) -> Vec<String> {
        let start = pack.qualify(kind, "");
        let ids = self.keys().filter_map(|key| kind.id_in(key));
        let own = ids.filter_map(|id| id.strip_prefix(&start));
        own.map(|id| kind.key(id)).collect()
    }

    pub fn watched(&self) -> Vec<Watched> {
        let mut watched: Vec<Watched> =
            self.folders.iter().cloned().map(Watched::Scripts).collect();
        for pack in self.by_name().values() {
            let folder = match &pack.place {
                // One that is a link to elsewhere is not seen from the folder of packs.
                Place::Installed(folder) => Some(&**folder).filter(|folder| folder.is_symlink()),
                Place::Opened(pack) => pack.folder(),
            };
            watched.extend(folder.map(|folder| Watched::Scripts(folder.into())));
        }
        watched
    }
}
