//! From what people type to the id of a script in a catalog.
//!
//! The id of a script in a pack or a subfolder is `PACK/ID` or `FOLDER/ID`. That is what games and
//! records go by, since it stays the same whatever else is installed. `resolve` and `known_id` also
//! take the last part alone, and `short_id` tells when that is enough.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::catalog::Catalog;
use super::kind::{Kind, is_script, tidy_id};
use super::links::Link;
use super::pack::Pack;
use super::scope::Scope;
use crate::error::{Error, Result};
use crate::text;

impl Catalog {
    /// In alphabetical order. Of packs, only what people choose: no libraries or pictures.
    pub(crate) fn ids(&self, kind: Kind) -> Vec<&str> {
        let mut keys = BTreeSet::new();
        keys.extend(self.built_ins.keys().map(|key| -> &str { key }));
        keys.extend(self.listing(kind.folder()).keys().map(String::as_str));
        if kind.is_chosen() {
            let libraries = self.libraries_among(kind);
            let is_library = |key: &str| self.path(key).is_some_and(|at| libraries.contains(at));
            keys.retain(|key| !is_in_subfolder(kind, key) || !is_library(key));
            keys.extend(self.packs.keys());
        }
        let ids: BTreeSet<&str> = keys.into_iter().filter_map(|key| kind.id_in(key)).collect();
        ids.into_iter().collect()
    }

    /// The files in a kind's subfolders that are there for other scripts to `require`.
    fn libraries_among(&self, kind: Kind) -> BTreeSet<PathBuf> {
        let listing = self.listing(kind.folder());
        let mut libraries = BTreeSet::new();
        if listing.keys().any(|key| is_in_subfolder(kind, key)) {
            for (key, file) in listing.iter().filter(|(key, _)| kind.id_in(key).is_some()) {
                libraries.extend(key.contains("/lib/").then(|| file.path.clone()));
                libraries.extend(self.files_required_by(key));
            }
        }
        libraries
    }

    /// Directly or not, as far as they can be read.
    pub(super) fn files_required_by(&self, key: &str) -> BTreeSet<PathBuf> {
        let mut files = BTreeSet::new();
        let mut to_visit = vec![Link::to(self, key.into())];
        while let Some(link) = to_visit.pop() {
            let Some(Ok(source)) = link.file.as_ref().map(|file| file.read()) else {
                continue;
            };
            for library in link.libraries(self, &source) {
                if let Some(file) = &library.file
                    && files.insert(file.path.clone())
                {
                    to_visit.push(library);
                }
            }
        }
        files
    }

    /// The id for what a person typed, which may be the path of a file or of a pack.
    pub(crate) fn resolve(&mut self, kind: Kind, name: &str) -> Result<String> {
        if let Some(pack) = self.pack_at(kind, name)? {
            let id = pack.main_script(kind)?;
            self.add_pack(pack);
            return Ok(id);
        }
        let path = Path::new(name);
        if !is_script(path) && !name.contains(std::path::is_separator) {
            let known = self.known_id(kind, name);
            return known.map_err(|error| self.near_miss(kind, name).unwrap_or(error));
        }
        if path.is_file() {
            return Ok(self.add_file(kind, path));
        }
        let no_file = || Error::usage(format!("there is no file {name}"));
        if is_script(path) || path.has_root() || path.extension().is_some() {
            return Err(no_file());
        }
        let unknown = |error| Error::usage(format!("{}, and {error}", no_file()));
        self.known_id(kind, name).map_err(unknown)
    }

    /// Why nothing has this name, if there is a file that was surely meant.
    fn near_miss(&self, kind: Kind, name: &str) -> Option<Error> {
        let id = tidy_id(name);
        if !self.meant_by(kind, &id, &self.ids(kind)).is_empty() {
            return None;
        }
        // Notepad adds this ending, and Explorer hides it.
        let as_text = |root: &PathBuf| root.join(kind.folder()).join(format!("{name}.lua.txt"));
        let is_other = |other: &Kind| self.has(&other.key(&id));
        let why = if let Some(file) = self.roots.iter().map(as_text).find(|it| it.is_file()) {
            format!("take .txt off the name of {}", file.display())
        } else if Path::new(&format!("{name}.lua")).is_file() {
            format!("for the file in this folder, write {name}.lua")
        } else {
            let other = Kind::CHOSEN.into_iter().find(is_other)?;
            let (folder, noun) = (other.folder(), other.noun());
            format!("the script of that name is in {folder}, where it counts as a {noun}")
        };
        let noun = kind.noun();
        Some(Error::usage(format!("unknown {noun} '{name}'; {why}")))
    }

    /// For `check` and `test`: where there is no such file, the installed pack of that name, or
    /// else the player's scripts with that id, modes first. There is at least one.
    pub(crate) fn paths_meant_by(&self, typed: &Path) -> Result<Vec<PathBuf>> {
        if typed.exists() || typed.extension().is_some() {
            return Ok(vec![typed.into()]);
        }
        let name = typed.to_string_lossy();
        if let Some(pack) = self.packs.installed_folder(&tidy_id(&name)) {
            return Ok(vec![pack.into()]);
        }
        let own = |kind: Kind| {
            let file = self.players_file(&kind.key(&self.known_id(kind, &name).ok()?))?;
            Some(file.path.clone())
        };
        let paths = Vec::from_iter(Kind::CHOSEN.into_iter().filter_map(own));
        if paths.is_empty() {
            return Err(Error::new(self.why_none_of_yours(&name)).within(name));
        }
        Ok(paths)
    }

    fn why_none_of_yours(&self, name: &str) -> String {
        let ids = Kind::CHOSEN.map(|kind| self.ids(kind)).concat();
        let id = tidy_id(name);
        let none = "there is no such file, and no script or pack of yours has that name";
        match text::nearest(&id, &ids) {
            Some(near) if near == id => "it is built in; `moonstack new` makes a copy".into(),
            Some(near) => format!("{none}; did you mean '{near}'?"),
            None => (self.near_miss(Kind::Mode, name)).map_or(none.into(), |why| why.to_string()),
        }
    }

    /// The pack at the path that a person typed. An id is not a path, even if there is such a file.
    pub(crate) fn pack_at(&self, kind: Kind, name: &str) -> Result<Option<Pack>> {
        let path = Path::new(name);
        let is_folders_path = path.is_dir() && name.contains(['.', '/', '\\']);
        if !(is_folders_path || Pack::is_at(path)) || self.known_id(kind, name).is_ok() {
            return Ok(None);
        }
        match Pack::open(path) {
            Err(error) if !Pack::is_at(path) => Err(Error::usage(error)),
            opened => opened.map(Some),
        }
    }

    pub(crate) fn installed_pack(&self, name: &str) -> Result<Option<Pack>> {
        let folder = self.packs.installed_folder(&tidy_id(name));
        folder.map(Pack::open).transpose()
    }

    pub(crate) fn known_id(&self, kind: Kind, name: &str) -> Result<String> {
        let id = tidy_id(name);
        let favoured = self.favoured.iter().map(|pack| pack.qualify(kind, &id));
        if let Some(id) = favoured
            .chain([id.clone()])
            .find(|id| self.has(&kind.key(id)))
        {
            return Ok(id);
        }
        let ids = self.ids(kind);
        let noun = kind.noun();
        match self.meant_by(kind, &id, &ids)[..] {
            [only] => Ok(only.into()),
            [] => {
                let mut short = Vec::from_iter(ids.iter().map(|id| self.short_id(kind, id, &ids)));
                short.sort_unstable();
                Err(Error::usage(text::unknown_choice(noun, name, &short)))
            }
            ref several => Err(Error::usage(format!(
                "more than one {noun} is called '{id}'; choose from: {}",
                several.join(", ")
            ))),
        }
    }

    /// Like [`Self::known_id`], but a script of the same pack as `mode` comes first.
    pub(crate) fn known_id_for(&self, mode: &str, kind: Kind, name: &str) -> Result<String> {
        let own = self.in_pack_of(mode, kind, name);
        own.map_or_else(|| self.known_id(kind, name), Ok)
    }

    /// Like [`Self::resolve`], but a script of the same pack as `mode` comes first.
    pub(crate) fn resolve_for(&mut self, mode: &str, kind: Kind, name: &str) -> Result<String> {
        let own = self.in_pack_of(mode, kind, name);
        own.map_or_else(|| self.resolve(kind, name), Ok)
    }

    fn in_pack_of(&self, mode: &str, kind: Kind, name: &str) -> Option<String> {
        let pack = Scope::of_pack(self.pack_of(Kind::Mode, mode)?);
        Some(pack.qualify(kind, &tidy_id(name))).filter(|id| self.has(&kind.key(id)))
    }

    /// The least that has to be typed for one of `ids`, which are all of its kind.
    pub(crate) fn short_id<'a>(&self, kind: Kind, id: &'a str, ids: &[&'a str]) -> &'a str {
        let short = last_part(id);
        let is_enough = !ids.contains(&short) && self.meant_by(kind, short, ids) == [id];
        if is_enough { short } else { id }
    }

    /// Those of `ids` that end in `short`. A pack takes no name from the player's own.
    fn meant_by<'a>(&self, kind: Kind, short: &str, ids: &[&'a str]) -> Vec<&'a str> {
        let alike = ids
            .iter()
            .filter(|id| kind.is_chosen() && last_part(id) == short);
        let (in_packs, own): (Vec<&str>, _) =
            alike.partition(|id| self.pack_of(kind, id).is_some());
        if own.is_empty() { in_packs } else { own }
    }

    /// The name of the pack that a script is in.
    pub(crate) fn pack_of<'a>(&self, kind: Kind, id: &'a str) -> Option<&'a str> {
        let key = kind.key(id);
        let is_in_pack = self.players_file(&key)?.is_in_pack();
        id.get(..Scope::pack_in(&key).filter(|_| is_in_pack)?.len())
    }
}

fn last_part(id: &str) -> &str {
    id.rsplit_once('/').map_or(id, |(_, last)| last)
}

fn is_in_subfolder(kind: Kind, key: &str) -> bool {
    kind.id_in(key).is_some_and(|id| id.contains('/'))
}
