//! Which test files a path stands for, and which scripts each of them sees.
//!
//! [`suites`] gives a [`Suite`] for each file. Its *root* is the folder that holds its `tests`
//! folder, or else its own. The scripts there go over the player's.

use std::path::{Path, PathBuf};

use crate::cli::check::scripts_in;
use crate::error::{Error, Result};
use crate::script::{Catalog, Kind, Source, TestFile, is_script, tidy_id};
use crate::text;

const TESTS: &str = "tests";
/// Where a script's tests may be, under a root.
const TEST_FOLDERS: [&str; 3] = [TESTS, "tests/modes", "tests/rules"];
const LARGEST_TEST_FILE: usize = 256 * 1024;

/// A test file, and the scripts that it is to test.
pub struct Suite {
    /// As it is shown.
    pub path: PathBuf,
    pub source: Source,
    pub catalog: Catalog,
    root: PathBuf,
    /// The mode or rule set that was named, which takes the place of any other with its id.
    subject: Option<PathBuf>,
}

impl Suite {
    pub fn open(path: &Path, catalog: &Catalog) -> Result<Self> {
        let whole_path = whole(path)?;
        let root = root_of(&whole_path);
        let name = whole_path.strip_prefix(root).unwrap_or(path);
        let bytes = text::read_limited(path, LARGEST_TEST_FILE)
            .map_err(|error| Error::new(error).within(path.display()))?;
        Ok(Self {
            path: path.into(),
            source: Source {
                name: name.to_string_lossy().replace('\\', "/"),
                text: text::decode(&bytes),
            },
            catalog: catalog.clone().with_folder(root),
            root: root.into(),
            subject: None,
        })
    }

    /// A file that does not load is taken for tests if it lies where they do or speaks of them, so
    /// that a slip in one fails the run.
    pub fn is_test(&self) -> bool {
        TestFile::recognises(&self.catalog, &self.source).unwrap_or_else(|_| {
            let folder = Path::new(&self.source.name).parent();
            let has_their_place = TEST_FOLDERS.map(|name| Some(Path::new(name)));
            has_their_place.contains(&folder) || self.source.text.contains("tests = {")
        })
    }

    /// The id for a case's `mode` or `rules`, which may also be a file that lies loose in the root.
    pub fn resolve(&self, catalog: &mut Catalog, kind: Kind, id: &str) -> Result<String> {
        let loose = self.root.join(format!("{id}.lua"));
        let is_it = |file: &&PathBuf| {
            id_of(file) == tidy_id(id)
                && file.is_file()
                && whole(file).ok() != whole(&self.path).ok()
        };
        match self.subject.iter().chain([&loose]).find(is_it) {
            Some(file) => Ok(catalog.add_file(kind, file)),
            None => catalog.known_id(kind, id),
        }
    }
}

pub fn suites(path: &Path, catalog: &Catalog) -> Result<Vec<Suite>> {
    if path.join(TESTS).is_dir() {
        return suites(&path.join(TESTS), catalog);
    }
    if path.is_dir() {
        let mut found = Vec::new();
        for file in scripts_in(path)? {
            found.extend(suites(&file, catalog)?);
        }
        return Ok(found);
    }
    if path.exists() && !is_script(path) {
        let problem = "this is not a .lua file, a pack or a folder";
        return Err(Error::new(problem).within(path.display()));
    }
    let file = Suite::open(path, catalog)?;
    if file.is_test() {
        return Ok(vec![file]);
    }
    let mut found = Vec::new();
    for test in tests_of(path)? {
        let mut suite = Suite::open(&test, catalog)?;
        suite.subject = Some(path.into());
        found.extend(suite.is_test().then_some(suite));
    }
    Ok(found)
}

/// The files that have a script's name, in the nearest `tests` folder around it.
fn tests_of(script: &Path) -> Result<Vec<PathBuf>> {
    let script = whole(script)?;
    let Some(root) = script.ancestors().find(|root| root.join(TESTS).is_dir()) else {
        return Ok(Vec::new());
    };
    let here = whole(Path::new("."))?;
    let root = root.strip_prefix(here).unwrap_or(root);
    let name = script.file_name().unwrap_or_default();
    let places = TEST_FOLDERS.map(|folder| root.join(folder).join(name));
    Ok(places.into_iter().filter(|file| file.is_file()).collect())
}

fn root_of(file: &Path) -> &Path {
    // `tests` itself, or the folder above.
    let mut near = file.ancestors().skip(1).take(2);
    let tests = near.find(|folder| folder.ends_with(TESTS));
    tests.unwrap_or(file).parent().unwrap_or(file)
}

fn id_of(file: &Path) -> String {
    tidy_id(&file.file_stem().unwrap_or_default().to_string_lossy())
}

pub fn whole(path: &Path) -> Result<PathBuf> {
    let whole_path = path.canonicalize();
    whole_path.map_err(|error| Error::new(error).within(path.display()))
}
