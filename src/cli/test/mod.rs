//! `moonstack test`: `find` turns paths into test files, and `run` plays each of their cases on a
//! `bench`, with the `commands`. Every case gets a line, and any failure fails the command.

mod bench;
mod commands;
mod find;
mod looking;
mod picture;
mod run;

use std::collections::BTreeSet;
use std::path::PathBuf;

use clap::Args;

pub use self::find::Suite;
use self::run::{Failure, Verdict};
use super::print;
use crate::error::{Error, Result};
use crate::script::{Catalog, TestFile};
use crate::text;

const LONGEST_LINE: usize = 1000;
const INDENT: &str = "      ";

#[derive(Args, Debug)]
pub struct Test {
    /// Test files, modes, rule sets, packs or folders; your own also by their ids
    #[arg(required = true)]
    paths: Vec<PathBuf>,
}

#[derive(Default)]
struct Tally {
    all: usize,
    failed: usize,
}

impl Test {
    pub fn run(self, catalog: &Catalog) -> Result<()> {
        let mut tally = Tally::default();
        for suite in self.suites(catalog)? {
            tally.run_suite(&suite)?;
        }
        match tally {
            Tally { all: 1, failed: 0 } => print("1 test passed"),
            Tally { all, failed: 0 } => print(format!("{all} tests passed")),
            Tally { all, failed } => Err(Error::new(format!("{failed} of {all} tests failed"))),
        }
    }

    /// Each file once. Every path has to have some.
    fn suites(&self, catalog: &Catalog) -> Result<Vec<Suite>> {
        let mut suites = Vec::new();
        for path in &self.paths {
            let path = catalog.paths_meant_by(path)?.swap_remove(0);
            let found = find::suites(&path, catalog)?;
            if found.is_empty() {
                let problem = "there are no tests; those of modes/ID.lua go in tests/ID.lua";
                return Err(Error::new(problem).within(path.display()));
            }
            suites.extend(found);
        }
        let mut seen = BTreeSet::new();
        suites.retain(|suite| seen.insert(suite.identity()));
        Ok(suites)
    }
}

/// For `check`: loads a file and starts each case's game, without running any. Tells how many.
pub fn rehearse(suite: &Suite) -> Result<usize> {
    let file = TestFile::load(&suite.catalog, suite.source.clone())?;
    for case in &file.cases {
        let bench = bench::Bench::set_up(suite, &file, case);
        bench.map_err(|error| error.within(format!("'{}'", case.name)))?;
    }
    Ok(file.cases.len())
}

impl Tally {
    fn run_suite(&mut self, suite: &Suite) -> Result<()> {
        let file = match TestFile::load(&suite.catalog, suite.source.clone()) {
            Ok(file) => file,
            Err(error) => {
                let verdict = Verdict {
                    failure: Some(error.into()),
                    ..Verdict::default()
                };
                return self.report(suite, "the file does not load", &verdict);
            }
        };
        for (index, case) in file.cases.iter().enumerate() {
            self.report(suite, &case.name, &run::run_case(suite, &file, index))?;
        }
        Ok(())
    }

    fn report(&mut self, suite: &Suite, name: &str, verdict: &Verdict) -> Result<()> {
        let has_failed = verdict.failure.is_some();
        self.all += 1;
        self.failed += usize::from(has_failed);
        let mark = if has_failed { "FAIL" } else { "ok  " };
        print_line(&format!("{mark}  {}: {name}", suite.path.display()))?;
        let mut lines = verdict.printed.clone();
        if let Some(failure) = &verdict.failure {
            lines.extend(explain(failure, suite));
        }
        (lines.iter()).try_for_each(|line| print_line(&format!("{INDENT}{line}")))
    }
}

fn explain(Failure { error, details }: &Failure, suite: &Suite) -> Vec<String> {
    // Errors name the file from its root, and here the whole path is known.
    let place = format!("{}:", suite.source.name);
    let with_path = |line: &str| match line.strip_prefix(&place) {
        Some(rest) => format!("{}:{rest}", suite.path.display()),
        None => line.into(),
    };
    let message = error.to_string();
    let mut lines = vec![with_path(&message)];
    for call in error.trace() {
        let (call_place, _) = call.split_once(' ').unwrap_or_default();
        if !message.starts_with(call_place) {
            let call_place = with_path(call_place);
            lines.push(format!("  from {}", call_place.trim_end_matches(':')));
        }
    }
    lines.extend(details.iter().cloned());
    lines.push(String::new());
    lines
}

fn print_line(line: &str) -> Result<()> {
    print(text::printable(line.trim_end(), LONGEST_LINE))
}
