//! The scripts that lie beside a file: in its folder, in `lib`, or in a folder that is laid out
//! like the player's.
//!
//! Make a [`Beside`] of a script's file, and ask it for what the script names. Nothing is listed
//! beforehand, since the folder may be anything, such as the one for downloads.

use std::fs;
use std::path::{Path, PathBuf};

use super::kind::{Kind, tidy_id};
use super::listing::{self, Listing, MAX_DEPTH, Origin, ScriptFile};
use super::scope::Scope;
use super::watch::Watched;

/// A folder that holds one of these is laid out for scripts.
const TELLING_FOLDERS: [&str; 5] = ["modes", "themes", "scripts", "rules", "lib"];
/// `lib`, `art` and `rules` may be under `scripts`, as in the player's folder, or not.
const LAYOUTS: [&str; 2] = ["scripts/", ""];

#[derive(Clone, Debug)]
pub struct Beside {
    pub scope: Scope,
    file: PathBuf,
}

impl Beside {
    pub fn new(kind: Kind, file: &Path) -> Self {
        Self {
            scope: Scope::beside(kind),
            file: std::path::absolute(file).unwrap_or_else(|_| file.into()),
        }
    }

    fn folder(&self) -> &Path {
        self.file.parent().unwrap_or(&self.file)
    }

    /// The file's folder, and those above it that are laid out for scripts. The nearest first.
    fn bases(&self) -> impl Iterator<Item = &Path> {
        let is_telling = |folder: &&Path| TELLING_FOLDERS.iter().any(|name| folder.ends_with(name));
        let telling = self.folder().ancestors().take(MAX_DEPTH).filter(is_telling);
        std::iter::once(self.folder()).chain(telling.filter_map(Path::parent))
    }

    /// Each base with where a key or a kind's folder would be in it.
    fn places(&self, key: &str) -> Vec<(&Path, String)> {
        let short = key.strip_prefix("scripts/");
        let mut places = Vec::new();
        for base in self.bases() {
            match short {
                Some(short) => places.extend(LAYOUTS.map(|start| (base, [start, short].concat()))),
                None => places.push((base, key.into())),
            }
        }
        places
    }

    /// In a folder for its kind.
    pub fn filed(&self, key: &str) -> Option<ScriptFile> {
        let mut places = self.places(key).into_iter();
        places.find_map(|(base, name)| self.script_at(base, name))
    }

    /// In the same folder, where nothing tells what kind of script it is.
    pub fn loose(&self, key: &str) -> Option<ScriptFile> {
        let (_, id) = Kind::of_key(key).filter(|&(kind, _)| kind != Kind::Art)?;
        self.script_at(self.folder(), format!("{id}.lua"))
    }

    fn script_at(&self, base: &Path, name: String) -> Option<ScriptFile> {
        let path = walk(base, &name).filter(|path| path.is_file() && *path != self.file)?;
        let origin = Origin::Beside(self.clone());
        Some(ScriptFile { name, path, origin })
    }

    /// Every script in the folders for a kind.
    pub fn all_filed(&self, kind: Kind) -> Listing {
        let mut listing = Listing::new();
        for (base, name) in self.places(kind.folder()).into_iter().rev() {
            listing::scan_to_depth(&base.join(name), kind.folder(), MAX_DEPTH, &mut listing);
        }
        listing
    }

    /// The keys of the libraries and pictures that may begin like this.
    pub fn keys_near(&self, start: &str) -> Vec<String> {
        let mut listing = self.all_filed(Kind::Library);
        listing.extend(self.all_filed(Kind::Art));
        // With nothing to go by, every stranger in the folder would end up in replays.
        let name = start.strip_prefix("scripts/lib/").unwrap_or_default();
        let subfolder = name.rsplit_once('/').map_or("", |(subfolder, _)| subfolder);
        if let Some(path) = walk(self.folder(), subfolder).filter(|_| !name.is_empty()) {
            let folder = format!("scripts/lib/{subfolder}");
            listing::scan_to_depth(&path, folder.trim_end_matches('/'), 1, &mut listing);
        }
        listing.into_keys().collect()
    }

    /// Where a script may come or go.
    pub fn watched(&self) -> Vec<Watched> {
        let mut watched = vec![Watched::ScriptsIn(self.folder().into())];
        for kind in [Kind::Library, Kind::Art, Kind::Rules] {
            let places = self.places(kind.folder()).into_iter();
            watched.extend(places.map(|(base, name)| Watched::Scripts(base.join(name))));
        }
        watched
    }
}

/// Follows a tidy name down from a folder, however the files spell it. It cannot lead up.
fn walk(base: &Path, name: &str) -> Option<PathBuf> {
    let mut steps = name.split('/').filter(|step| !step.is_empty());
    steps.try_fold(base.to_owned(), |folder, step| {
        let exact = folder.join(step);
        if !step.starts_with('.') && !step.contains(['\\', ':']) && exact.exists() {
            return Some(exact);
        }
        let entries = fs::read_dir(folder).ok()?.flatten();
        let alike = entries.filter(|entry| tidy_id(&entry.file_name().to_string_lossy()) == step);
        alike.map(|entry| entry.path()).max()
    })
}
