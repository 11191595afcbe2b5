//! Trying one file: [`examine`] has `trial` run it, and then reads the code for what that missed.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::path::Path;

use super::subjects::{Nature, Script, Subject};
use super::words;
use crate::cli::test::{self, Suite};
use crate::cli::trial::{self, Findings};
use crate::error::{Error, Result};
use crate::net::server::ServerConfig;
use crate::script::{
    Catalog, Coverage, Info, Kind, Picture, Review, Theme, Warning, kind_of, try_library,
};
use crate::store::Config;
use crate::text;

const LARGEST_CHECKED_CONFIG: usize = 1 << 20;

/// Of a file without a fault.
#[derive(Default)]
pub struct Verdict {
    /// What it is, and what was tried.
    pub summary: String,
    pub warnings: BTreeSet<Warning>,
    pub never_ran: Vec<RangeInclusive<u32>>,
}

pub fn examine(subject: &Subject) -> Result<Verdict> {
    match &subject.nature {
        Nature::Config(catalog) => config(&subject.path, catalog),
        Nature::Script(found) => {
            script(found).map_err(|error| misplaced(found, &subject.path).unwrap_or(error))
        }
        Nature::Tests(suite) => tests(suite),
        Nature::Broken(error) => Err(error.clone()),
    }
}

fn config(path: &Path, catalog: &Catalog) -> Result<Verdict> {
    let bytes = text::read_limited(path, LARGEST_CHECKED_CONFIG).map_err(Error::new)?;
    let text = text::decode(&bytes);
    let summary = if path.ends_with("server.toml") || ServerConfig::is_meant_by(&text) {
        ServerConfig::parse(&text)?.arrangements(catalog, path.parent().unwrap_or(path))?;
        "a server's settings"
    } else {
        Config::parse(&text).1.map_or(Ok("settings"), Err)?
    };
    Ok(Verdict {
        summary: summary.into(),
        ..Verdict::default()
    })
}

fn script(script: &Script) -> Result<Verdict> {
    let Script { catalog, kind, id } = script;
    let source = catalog.read(&kind.key(id))?;
    let source = source.ok_or_else(|| Error::new("there is no such file"))?;
    let mut findings = Findings::default();
    let (summary, coverage) = Coverage::record(&source.name, || try_out(script, &mut findings));
    let summary = summary?;
    let mut review = Review::new(&source, &coverage, false)?;
    if *kind == Kind::Mode {
        review.know_options(&findings.options);
    }
    let mut warnings = findings.warnings;
    warnings.extend(review.warnings());
    warnings.extend(words::warnings(&findings.words, &source, catalog)?);
    // Nothing calls a library's functions here.
    let never_ran = (!kind.is_required()).then(|| review.never_ran());
    Ok(Verdict {
        summary,
        warnings,
        never_ran: never_ran.unwrap_or_default(),
    })
}

/// For a script that has failed as the kind that its folder holds, and would load as another.
fn misplaced(Script { catalog, kind, .. }: &Script, path: &Path) -> Option<Error> {
    let meant = kind_of(catalog, path).ok()??;
    if meant == *kind || !kind.is_chosen() || !meant.is_chosen() {
        return None;
    }
    let mut catalog = catalog.clone();
    let id = catalog.add_file(meant, path);
    match meant {
        Kind::Theme => drop(Theme::load(&catalog, &id).ok()?),
        _ => drop(Info::load(&catalog, meant, &id).ok()?),
    }
    let (noun, folder) = (meant.noun(), meant.folder());
    Some(Error::new(format!(
        "this is a {noun}, and belongs in {folder}"
    )))
}

/// Says what was tried.
fn try_out(Script { catalog, kind, id }: &Script, findings: &mut Findings) -> Result<String> {
    let mut summary = String::from(kind.noun());
    match kind {
        Kind::Mode => {
            let rule_sets = trial::mode(catalog, id, findings)?;
            summary += &format!(", played under {}", rule_sets.join(", "));
        }
        Kind::Rules => {
            let modes = trial::rule_set(catalog, id, findings)?;
            summary += &format!(", played in {}", modes.join(" and "));
        }
        Kind::Theme => trial::theme(catalog, id, findings)?,
        Kind::Scene => trial::scene(catalog, id)?,
        Kind::Art => drop(Picture::load(catalog, id)?),
        Kind::Library => try_library(catalog, id)?,
    }
    Ok(summary)
}

fn tests(suite: &Suite) -> Result<Verdict> {
    let (count, coverage) = Coverage::record(&suite.source.name, || test::rehearse(suite));
    let summary = match count? {
        1 => "1 test, for `moonstack test` to run".into(),
        count => format!("{count} tests, for `moonstack test` to run"),
    };
    Ok(Verdict {
        summary,
        warnings: Review::new(&suite.source, &coverage, true)?.warnings(),
        never_ran: Vec::new(),
    })
}
