//! Which test files a path stands for, and which scripts each of them sees.
//!
//! [`suites`] gives a [`Suite`] for each file. Its *root* is its pack, or the folder that holds its
//! `tests` folder, or else its own. The scripts there go over the player's.

use std::path::{Path, PathBuf};

use crate::cli::check::{entries_of, kind_of_file, scripts_in};
use crate::error::{Error, Result};
use crate::script::{Catalog, Kind, Pack, Source, TestFile, is_script, tidy_id};
use crate::text;

const TESTS: &str = "tests";
/// Besides `tests` itself, the folders in it where a script's tests may be.
const SUBFOLDERS: [(Kind, &str); 2] = [(Kind::Mode, "modes"), (Kind::Rules, "rules")];
const LARGEST_TEST_FILE: usize = 256 * 1024;
const DEEPEST_SEARCHED_FOLDER: usize = 5;

/// A test file, and the scripts that it is to test.
pub struct Suite {
    /// As it is shown.
    pub path: PathBuf,
    pub source: Source,
    pub catalog: Catalog,
    /// Where modes and rule sets may lie loose. A pack has no such place.
    root: Option<PathBuf>,
    /// The mode or rule set that was named, which takes the place of any other with its id.
    subject: Option<(Kind, PathBuf)>,
}

impl Suite {
    pub fn open(path: &Path, catalog: &Catalog) -> Result<Self> {
        let whole_path = whole(path)?;
        let root = root_of(&whole_path);
        if Pack::is_at(root) {
            let in_pack = Self::all_in(&Pack::open(root)?, root, catalog)?;
            if let Some(suite) = in_pack.into_iter().find(|suite| suite.path == whole_path) {
                let path = path.into();
                return Ok(Self { path, ..suite });
            }
        }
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
            root: Some(root.into()),
            subject: None,
        })
    }

    /// Every script under the `tests` of a pack that was opened from `path`.
    pub fn all_in(pack: &Pack, path: &Path, catalog: &Catalog) -> Result<Vec<Self>> {
        let catalog = catalog.clone().with_pack(pack.clone());
        let suite = |source: Source| Self {
            path: path.join(source.name.split_once('/').unwrap_or_default().1),
            source,
            catalog: catalog.clone(),
            root: None,
            subject: None,
        };
        let tests = pack.tests().map_err(|error| error.within(path.display()))?;
        Ok(tests.into_iter().map(suite).collect())
    }

    /// Going by what it returns, or by its text if it does not load.
    pub fn is_test(&self) -> bool {
        let is_test = TestFile::recognises(&self.catalog, &self.source);
        is_test.unwrap_or_else(|_| self.source.text.contains("tests = {"))
    }

    /// Also a file that lies where tests do and does not load, since a slip has to fail the run.
    fn has_to_run(&self) -> bool {
        let lies_with_tests = self.root.is_none() || tests_folder_of(&self.path).is_some();
        self.is_test()
            || lies_with_tests && TestFile::recognises(&self.catalog, &self.source).is_err()
    }

    /// The same for two suites that would do the same.
    pub fn identity(&self) -> [Option<PathBuf>; 2] {
        let subject = self.subject.as_ref().map(|(_, file)| file);
        [Some(&self.path), subject].map(|path| path.map(|path| whole(path).unwrap_or(path.clone())))
    }

    /// The id for a case's `mode` or `rules`, which may also be a file that lies loose in the root.
    pub fn resolve(&self, catalog: &mut Catalog, kind: Kind, id: &str) -> Result<String> {
        if let Some((own_kind, file)) = &self.subject
            && *own_kind == kind
            && tidy_id(&file.file_stem().unwrap_or_default().to_string_lossy()) == tidy_id(id)
        {
            return Ok(catalog.add_file(kind, file));
        }
        let loose = self
            .root
            .as_ref()
            .map(|root| root.join(format!("{id}.lua")));
        match loose.filter(|file| file.is_file() && whole(file).ok() != whole(&self.path).ok()) {
            Some(file) => Ok(catalog.add_file(kind, &file)),
            None => catalog.known_id(kind, id),
        }
    }
}

pub fn suites(path: &Path, catalog: &Catalog) -> Result<Vec<Suite>> {
    if path.exists() && !path.is_dir() && !is_script(path) && !Pack::is_at(path) {
        let problem = "this is not a .lua file, a pack or a folder";
        return Err(Error::new(problem).within(path.display()));
    }
    suites_to_depth(path, catalog, DEEPEST_SEARCHED_FOLDER)
}

fn suites_to_depth(path: &Path, catalog: &Catalog, depth: usize) -> Result<Vec<Suite>> {
    let mut found = Vec::new();
    if Pack::is_at(path) {
        found = Suite::all_in(&Pack::open(path)?, path, catalog)?;
    } else if !path.is_dir() {
        let file = Suite::open(path, catalog)?;
        if !file.has_to_run() {
            return tests_of(path, catalog);
        }
        found.push(file);
    } else if let Some(tests) = tests_folder_in(path) {
        for file in scripts_in(&tests)? {
            found.push(Suite::open(&file, catalog)?);
        }
    } else {
        for inside in entries_of(path)? {
            if is_script(&inside) || inside.is_dir() && depth > 0 {
                found.extend(suites_to_depth(&inside, catalog, depth.saturating_sub(1))?);
            }
        }
    }
    found.retain(Suite::has_to_run);
    Ok(found)
}

/// The files with the name of a mode or rule set, in the nearest `tests` folder around it.
fn tests_of(script: &Path, catalog: &Catalog) -> Result<Vec<Suite>> {
    // What does not load is taken for a mode, whose tests will then say why.
    let kind = kind_of_file(script, catalog).unwrap_or(Kind::Mode);
    let whole_path = whole(script)?;
    let root = whole_path
        .ancestors()
        .find(|root| root.join(TESTS).is_dir());
    let subfolder = SUBFOLDERS.iter().find(|&&(tested, _)| tested == kind);
    let Some((root, (_, subfolder))) = root.zip(subfolder) else {
        return Ok(Vec::new());
    };
    let here = whole(Path::new(".")).unwrap_or_default();
    let tests = root.strip_prefix(here).unwrap_or(root).join(TESTS);
    let name = script.file_name().unwrap_or_default();
    let mut found = Vec::new();
    for file in [tests.join(name), tests.join(subfolder).join(name)] {
        if file.is_file() {
            let mut suite = Suite::open(&file, catalog)?;
            suite.subject = Some((kind, script.into()));
            found.extend(suite.has_to_run().then_some(suite));
        }
    }
    Ok(found)
}

/// The folder itself if it is called `tests`, or else one of that name in it.
fn tests_folder_in(folder: &Path) -> Option<PathBuf> {
    let places = [folder.into(), folder.join(TESTS)];
    (places.into_iter()).find(|place| place.ends_with(TESTS) && place.is_dir())
}

/// The `tests` folder that a file is in, directly or in a subfolder for a kind of script.
fn tests_folder_of(file: &Path) -> Option<&Path> {
    let mut folder = file.parent()?;
    if SUBFOLDERS.iter().any(|(_, name)| folder.ends_with(name)) {
        folder = folder.parent()?;
    }
    folder.ends_with(TESTS).then_some(folder)
}

fn root_of(file: &Path) -> &Path {
    let is_packs =
        |tests: &&Path| tests.ends_with(TESTS) && tests.parent().is_some_and(Pack::is_at);
    let tests = tests_folder_of(file).or_else(|| file.ancestors().find(is_packs));
    tests.unwrap_or(file).parent().unwrap_or(file)
}

fn whole(path: &Path) -> Result<PathBuf> {
    let whole_path = path.canonicalize();
    whole_path.map_err(|error| Error::new(error).within(path.display()))
}
