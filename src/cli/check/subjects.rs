//! What there is to check under some paths: [`find`] gives a [`Subject`] for each file, in a pack
//! or not, with its kind and the scripts that it sees.

use std::path::{Path, PathBuf};

use crate::cli::test::Suite;
use crate::error::{Error, Result};
use crate::script::{Catalog, Info, Kind, Pack, is_script, kind_of, tidy_id};
use crate::text;

const DEEPEST_CHECKED_FOLDER: usize = 5;
const LARGEST_NEIGHBOUR: usize = 256 * 1024;

/// The kinds whose folder holds nothing else.
const KINDS_WITH_OWN_FOLDER: [Kind; 5] = [
    Kind::Mode,
    Kind::Theme,
    Kind::Rules,
    Kind::Library,
    Kind::Art,
];

pub struct Subject {
    /// As it is shown. A file in a zip is under the zip's path.
    pub path: PathBuf,
    pub nature: Nature,
}

pub enum Nature {
    /// The game's or a server's, with the scripts that a server's rooms would see.
    Config(Box<Catalog>),
    Script(Box<Script>),
    Tests(Box<Suite>),
    /// It cannot even be told what it is.
    Broken(Error),
}

pub struct Script {
    pub catalog: Catalog,
    pub kind: Kind,
    pub id: String,
}

impl Subject {
    /// What its errors call it.
    pub fn script_name(&self) -> String {
        let source = match &self.nature {
            Nature::Script(script) => script.catalog.read(&script.kind.key(&script.id)).ok(),
            Nature::Tests(suite) => Some(Some(suite.source.clone())),
            Nature::Config(_) => return "config.toml".into(),
            Nature::Broken(_) => None,
        };
        let file_name = self.path.file_name().unwrap_or_default().to_string_lossy();
        (source.flatten()).map_or(file_name.into(), |source| source.name)
    }
}

pub fn find(paths: &[PathBuf], catalog: &Catalog) -> Result<Vec<Subject>> {
    let mut found = Vec::new();
    for path in paths {
        for path in catalog.paths_meant_by(path)? {
            collect(&path, 0, &|path| Pack::is_at(path), &mut found)?;
        }
    }
    let tests: Vec<_> = found.iter().map(|path| as_tests(path, catalog)).collect();
    // Files that are checked together may extend and require each other.
    let mut together = catalog.clone();
    for (path, _) in found.iter().zip(&tests).filter(|(_, test)| test.is_none()) {
        if let Some(kind) = kind_by_folder(path) {
            together.add_file(kind, path);
        }
    }
    let mut subjects = Vec::new();
    for (path, test) in found.into_iter().zip(tests) {
        let nature = match test {
            Some(suite) => Ok(Nature::Tests(Box::new(suite))),
            None if !Pack::is_at(&path) => nature_of_file(&path, &together),
            None => match in_pack(&path, catalog) {
                Ok(all) => {
                    subjects.extend(all);
                    continue;
                }
                Err(error) => Err(error),
            },
        };
        let nature = nature.unwrap_or_else(Nature::Broken);
        subjects.push(Subject { path, nature });
    }
    if subjects.is_empty() {
        return Err(Error::new("there are no .lua files there"));
    }
    Ok(subjects)
}

/// A library may return anything, so none is taken for tests.
fn as_tests(path: &Path, catalog: &Catalog) -> Option<Suite> {
    if !is_script(path) || kind_by_folder(path) == Some(Kind::Library) {
        return None;
    }
    Suite::open(path, catalog).ok().filter(Suite::is_test)
}

fn nature_of_file(path: &Path, catalog: &Catalog) -> Result<Nature> {
    let extension = path.extension().unwrap_or_default();
    if extension.eq_ignore_ascii_case("toml") {
        return Ok(Nature::Config(catalog.clone().into()));
    }
    let kind = kind_of_file(path, catalog)?;
    let mut catalog = catalog.clone();
    let id = catalog.add_file(kind, path);
    Ok(Nature::Script(Box::new(Script { catalog, kind, id })))
}

fn in_pack(path: &Path, catalog: &Catalog) -> Result<Vec<Subject>> {
    let pack = Pack::open(path)?;
    let with_pack = catalog.clone().with_pack(pack.clone());
    let mut subjects = Vec::new();
    for kind in Pack::KINDS {
        for id in pack.ids(kind) {
            let source = with_pack.read(&kind.key(&id))?;
            let name = source.map(|source| source.name).unwrap_or_default();
            let catalog = with_pack.clone();
            subjects.push(Subject {
                path: path.join(name.split_once('/').unwrap_or_default().1),
                nature: Nature::Script(Box::new(Script { catalog, kind, id })),
            });
        }
    }
    for suite in Suite::all_in(&pack, path, catalog)? {
        let path = suite.path.clone();
        let nature = Nature::Tests(Box::new(suite));
        subjects.push(Subject { path, nature });
    }
    if subjects.is_empty() {
        return Err(Error::new("this pack has no scripts"));
    }
    Ok(subjects)
}

/// By its folder, or else by its keys. What is no mode and is named by a neighbour is a library.
pub fn kind_of_file(path: &Path, catalog: &Catalog) -> Result<Kind> {
    if let Some(kind) = kind_by_folder(path) {
        return Ok(kind);
    }
    let kind = kind_of(catalog, path)?.unwrap_or(Kind::Mode);
    if kind != Kind::Mode {
        return Ok(kind);
    }
    let mut catalog = catalog.clone();
    let id = catalog.add_file(kind, path);
    let is_library = Info::load(&catalog, kind, &id).is_err() && is_required(path);
    Ok(if is_library { Kind::Library } else { kind })
}

fn is_required(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let names_it = |rest: &str| {
        let quoted = rest
            .trim_start_matches([' ', '('])
            .split(['"', '\''])
            .nth(1);
        quoted.is_some_and(|name| tidy_id(name) == tidy_id(&stem))
    };
    let requires_it = |neighbour: &PathBuf| {
        let bytes = text::read_limited(neighbour, LARGEST_NEIGHBOUR).unwrap_or_default();
        text::decode(&bytes).split("require").skip(1).any(names_it)
    };
    let folder = std::path::absolute(path).map(|path| path.with_file_name(""));
    let neighbours = folder.ok().and_then(|folder| entries_of(&folder).ok());
    let mut scripts = neighbours.iter().flatten().filter(|file| is_script(file));
    scripts.any(requires_it)
}

fn kind_by_folder(path: &Path) -> Option<Kind> {
    if !is_script(path) {
        return None;
    }
    let path = std::path::absolute(path).ok()?;
    let folder = path.parent()?.file_name()?;
    let is_among_libraries = path
        .ancestors()
        .any(|it| it.ends_with(Kind::Library.folder()));
    KINDS_WITH_OWN_FOLDER
        .into_iter()
        .find(|kind| Path::new(kind.folder()).ends_with(folder))
        .or(is_among_libraries.then_some(Kind::Library))
}

/// In a folder and those within it, in order.
pub fn scripts_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    collect(folder, 0, &|_| false, &mut files)?;
    Ok(files)
}

/// A folder that `is_whole` is listed itself, in place of what is in it.
fn collect(
    path: &Path,
    depth: usize,
    is_whole: &dyn Fn(&Path) -> bool,
    found: &mut Vec<PathBuf>,
) -> Result<()> {
    if !path.is_dir() || is_whole(path) {
        found.push(path.into());
        return Ok(());
    }
    for inside in entries_of(path)? {
        let is_wanted = if inside.is_dir() {
            // Type definitions are for editors, and are never run.
            depth < DEEPEST_CHECKED_FOLDER && !inside.ends_with("scripts/types")
        } else {
            is_script(&inside)
        };
        if is_wanted {
            collect(&inside, depth + 1, is_whole, found)?;
        }
    }
    Ok(())
}

/// In order.
pub fn entries_of(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries =
        std::fs::read_dir(folder).map_err(|error| Error::new(error).within(folder.display()))?;
    let mut inside: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    inside.sort();
    Ok(inside)
}
