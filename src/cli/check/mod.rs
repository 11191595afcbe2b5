//! `moonstack check`: `subjects` finds the files that were named and what kind each is, and
//! `examine` tries each. Every file gets a line, and any fault fails the command at the end.
//! Warnings fail nothing, and go to standard error.

mod examine;
mod subjects;
mod words;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::Args;

use self::examine::Verdict;
pub use self::subjects::{entries_of, kind_of_file, scripts_in};
use super::{complain, log, print};
use crate::error::{Error, Result};
use crate::script::{Catalog, Warning};
use crate::text;

const LONGEST_VERDICT: usize = 1000;

#[derive(Args, Debug)]
pub struct Check {
    /// Scripts, packs, folders of scripts, a config.toml or a server.toml; your own scripts and
    /// packs also by their ids
    #[arg(required = true)]
    paths: Vec<PathBuf>,
}

impl Check {
    pub fn run(self, catalog: &Catalog) -> Result<()> {
        let subjects = subjects::find(&self.paths, catalog)?;
        let mut faults = 0;
        for subject in &subjects {
            match examine::examine(subject) {
                Ok(verdict) => report(&verdict, &subject.path)?,
                Err(error) => {
                    faults += 1;
                    complain(&blame(error, &subject.path, &subject.script_name()));
                }
            }
        }
        if faults > 0 {
            let all = subjects.len();
            return Err(Error::new(format!("{faults} of {all} files failed")));
        }
        Ok(())
    }
}

fn report(verdict: &Verdict, path: &Path) -> Result<()> {
    let tidy = |line: String| text::printable(&line, LONGEST_VERDICT);
    let path = path.display();
    print(tidy(format!("ok  {path}: {}", verdict.summary)))?;
    for Warning { line, message } in &verdict.warnings {
        let line = line.map(|line| format!(":{line}")).unwrap_or_default();
        log(tidy(format!("warning: {path}{line}: {message}")));
    }
    if !verdict.never_ran.is_empty() {
        let stretches: Vec<String> = verdict.never_ran.iter().map(stretch).collect();
        let lines = stretches.join(", ");
        log(tidy(format!("note: {path}: lines that never ran: {lines}")));
    }
    Ok(())
}

fn stretch(lines: &RangeInclusive<u32>) -> String {
    match (lines.start(), lines.end()) {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first}-{last}"),
    }
}

/// Errors call a script by a short name, and here the whole path is known.
fn blame(error: Error, path: &Path, name: &str) -> Error {
    let message = error.to_string();
    match message.strip_prefix(&format!("{name}:")) {
        Some(rest) => error.reworded(format!("{}:{rest}", path.display())),
        None if message.starts_with(&format!("{}:", path.display())) => error,
        None => error.within(path.display()),
    }
}
