//! `moonstack check`: finds the files that were named, works out what kind of script each is, and
//! has `trial` run it. Every file gets a line, and any fault fails the command at the end.

use std::path::{Path, PathBuf};

use clap::Args;

use super::{complain, print, trial};
use crate::error::{Error, Result};
use crate::script::{Catalog, Kind, Picture, is_script, kind_of, try_library};
use crate::store::Config;
use crate::text;

const DEEPEST_CHECKED_FOLDER: usize = 5;
const LARGEST_CHECKED_CONFIG: usize = 1 << 20;
const LONGEST_VERDICT: usize = 1000;

/// The kinds whose folder holds nothing else.
const KINDS_WITH_OWN_FOLDER: [Kind; 5] = [
    Kind::Mode,
    Kind::Theme,
    Kind::Rules,
    Kind::Library,
    Kind::Art,
];

#[derive(Args, Debug)]
pub struct Check {
    /// Scripts, folders of scripts, or a config.toml
    #[arg(required = true)]
    paths: Vec<PathBuf>,
}

impl Check {
    pub fn run(self, catalog: &Catalog) -> Result<()> {
        let files = self.files()?;
        // Files that are checked together may extend and require each other.
        let mut catalog = catalog.clone();
        for path in &files {
            if let Some(kind) = kind_by_folder(path) {
                catalog.add_file(kind, path);
            }
        }
        let mut faults = 0;
        for path in &files {
            match check_file(path, &catalog) {
                Ok(summary) => {
                    let verdict = format!("ok  {}: {summary}", path.display());
                    print(text::printable(&verdict, LONGEST_VERDICT))?;
                }
                Err(error) => {
                    faults += 1;
                    complain(&blame(error, path));
                }
            }
        }
        if faults > 0 {
            let all = files.len();
            return Err(Error::new(format!("{faults} of {all} files failed")));
        }
        Ok(())
    }

    fn files(&self) -> Result<Vec<PathBuf>> {
        let mut files = Vec::new();
        for path in &self.paths {
            if path.is_dir() {
                files.extend(scripts_in(path)?);
            } else {
                files.push(path.clone());
            }
        }
        if files.is_empty() {
            return Err(Error::new("there are no .lua files there"));
        }
        Ok(files)
    }
}

/// In a folder and those within it, in order.
pub fn scripts_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    collect_scripts(folder, 0, &mut files)?;
    Ok(files)
}

fn collect_scripts(folder: &Path, depth: usize, files: &mut Vec<PathBuf>) -> Result<()> {
    let entries =
        std::fs::read_dir(folder).map_err(|error| Error::new(error).within(folder.display()))?;
    let mut inside: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    inside.sort();
    for path in inside {
        if path.is_dir() {
            // Type definitions are for editors, and are never run.
            if depth < DEEPEST_CHECKED_FOLDER && !path.ends_with("scripts/types") {
                collect_scripts(&path, depth + 1, files)?;
            }
        } else if is_script(&path) {
            files.push(path);
        }
    }
    Ok(())
}

fn kind_by_folder(path: &Path) -> Option<Kind> {
    if !is_script(path) {
        return None;
    }
    let path = std::path::absolute(path).ok()?;
    let folder = path.parent()?.file_name()?;
    KINDS_WITH_OWN_FOLDER
        .into_iter()
        .find(|kind| Path::new(kind.folder()).ends_with(folder))
}

/// Says what was tried.
fn check_file(path: &Path, catalog: &Catalog) -> Result<String> {
    let extension = path.extension().unwrap_or_default();
    if extension.eq_ignore_ascii_case("toml") {
        check_config(path)?;
        return Ok("settings".into());
    }
    let kind = match kind_by_folder(path) {
        Some(kind) => kind,
        None => kind_of(catalog, path)?,
    };
    let mut catalog = catalog.clone();
    let id = catalog.add_file(kind, path);
    let mut summary = String::from(kind.noun());
    match kind {
        Kind::Mode => {
            let rule_sets = trial::mode(&catalog, &id)?;
            summary += &format!(", played under {}", rule_sets.join(", "));
        }
        Kind::Rules => {
            let modes = trial::rule_set(&catalog, &id)?;
            summary += &format!(", played in {}", modes.join(" and "));
        }
        Kind::Theme => trial::theme(&catalog, &id)?,
        Kind::Scene => trial::scene(&catalog, &id)?,
        Kind::Art => drop(Picture::load(&catalog, &id)?),
        Kind::Library => try_library(&catalog, &id)?,
    }
    Ok(summary)
}

fn check_config(path: &Path) -> Result<()> {
    let bytes = text::read_limited(path, LARGEST_CHECKED_CONFIG).map_err(Error::new)?;
    match Config::parse(&text::decode(&bytes)) {
        (_, Some(fault)) => Err(fault),
        (_, None) => Ok(()),
    }
}

/// Errors name a script by its file name, and here the whole path is known.
fn blame(error: Error, path: &Path) -> Error {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    match error.to_string().strip_prefix(&format!("{name}:")) {
        Some(rest) => error.reworded(format!("{}:{rest}", path.display())),
        None => error.within(path.display()),
    }
}
