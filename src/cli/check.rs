//! `moonstack check`

use std::path::{Path, PathBuf};

use clap::Args;

use super::trial;
use crate::error::{Error, Result};
use crate::script::{Catalog, Kind, Picture, is_script, kind_of, try_library};
use crate::store::Config;
use crate::text;

#[derive(Args, Debug)]
pub struct Check {
    /// Scripts, folders of scripts, or a config.toml
    #[arg(required = true)]
    paths: Vec<PathBuf>,
}

impl Check {
    pub fn run(self, catalog: &Catalog) -> Result<()> {
        let mut files = Vec::new();
        self.paths
            .iter()
            .try_for_each(|path| collect(path, 5, &mut files))?;
        if files.is_empty() {
            return Err(Error::new("there are no .lua files there"));
        }
        // Files that are checked together may extend and require each other.
        let mut catalog = catalog.clone();
        for (path, kind) in files
            .iter()
            .filter_map(|path| Some((path, kind_by_folder(path)?)))
        {
            catalog.add_file(kind, path);
        }
        let mut faults = 0;
        for path in &files {
            match check_file(path, catalog.clone()) {
                Ok(summary) => super::print(text::printable(
                    &format!("ok  {}: {summary}", path.display()),
                    1000,
                ))?,
                Err(error) => {
                    faults += 1;
                    super::complain(&blame(error, path));
                }
            }
        }
        if faults > 0 {
            Err(Error::new(format!(
                "{faults} of {} files failed",
                files.len()
            )))
        } else {
            Ok(())
        }
    }
}

/// Errors name a script by its file name, and here the whole path is known.
fn blame(error: Error, path: &Path) -> Error {
    let (message, name) = (
        error.to_string(),
        path.file_name().unwrap_or_default().to_string_lossy(),
    );
    match message
        .strip_prefix(&*name)
        .filter(|rest| rest.starts_with(':'))
    {
        Some(rest) => error.reworded(format!("{}{rest}", path.display())),
        None => error.within(path.display()),
    }
}

fn collect(path: &Path, depth: usize, files: &mut Vec<PathBuf>) -> Result<()> {
    if !path.is_dir() {
        files.push(path.into());
        return Ok(());
    }
    let entries =
        std::fs::read_dir(path).map_err(|error| Error::new(error).within(path.display()))?;
    let mut inside: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    inside.sort();
    // Type definitions are for editors, and are never run.
    let is_wanted = |path: &&PathBuf| {
        if path.is_dir() {
            depth > 0 && !path.ends_with("scripts/types")
        } else {
            is_script(path)
        }
    };
    inside
        .iter()
        .filter(is_wanted)
        .try_for_each(|path| collect(path, depth - 1, files))
}

fn kind_by_folder(path: &Path) -> Option<Kind> {
    let folder = std::path::absolute(path).ok()?.parent()?.to_owned();
    let kinds = [
        Kind::Mode,
        Kind::Theme,
        Kind::Rules,
        Kind::Library,
        Kind::Art,
    ];
    kinds.into_iter().find(|kind| {
        is_script(path)
            && kind
                .folder()
                .rsplit('/')
                .next()
                .is_some_and(|name| folder.ends_with(name))
    })
}

/// Says what was tried.
fn check_file(path: &Path, mut catalog: Catalog) -> Result<String> {
    if path
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
    {
        let bytes = text::read_limited(path, 1 << 20).map_err(Error::new)?;
        return Config::parse(&text::decode(&bytes))
            .1
            .map_or(Ok("settings".into()), Err);
    }
    let kind = kind_by_folder(path).map_or_else(|| kind_of(&catalog, path), Ok)?;
    let id = catalog.add_file(kind, path);
    let tried = match kind {
        Kind::Mode => trial::mode(&catalog, &id)?,
        Kind::Rules => trial::rule_set(&catalog, &id)?,
        Kind::Theme => trial::theme(&catalog, &id).map(|()| String::new())?,
        Kind::Scene => trial::scene(&catalog, &id).map(|()| String::new())?,
        Kind::Art => Picture::load(&catalog, &id).map(|_| String::new())?,
        Kind::Library => try_library(&catalog, &id).map(|()| String::new())?,
    };
    Ok(format!("{}{tried}", kind.noun()))
}
