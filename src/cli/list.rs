//! `moonstack list`

use clap::Args;
use serde::Serialize;

use crate::error::Result;
use crate::script::{Catalog, Info, Kind, Theme};

#[derive(Args, Debug)]
pub struct List {
    /// Prints one JSON object instead
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Entry {
    id: String,
    name: String,
    about: String,
    options: Vec<String>,
}

/// A broken script is reported, and keeps no other off the list.
fn definitions(catalog: &Catalog, kind: Kind) -> Vec<Entry> {
    let (all, errors) = Info::load_all(catalog, kind);
    errors.iter().for_each(super::complain);
    let entry = |Info {
                     id,
                     name,
                     about,
                     options,
                     ..
                 }| {
        let options = options
            .iter()
            .filter(|option| option.is_shown())
            .map(|option| format!("{}: {}", option.id, option.describe()));
        Entry {
            id,
            name,
            about,
            options: options.collect(),
        }
    };
    all.into_iter().map(entry).collect()
}

fn themes(catalog: &Catalog) -> Vec<Entry> {
    let entry = |id: &str| {
        let look = Theme::load(catalog, id)
            .inspect_err(super::complain)
            .ok()?
            .look;
        Some(Entry {
            id: id.into(),
            name: look.name,
            about: look.about,
            options: Vec::new(),
        })
    };
    catalog
        .ids(Kind::Theme)
        .into_iter()
        .filter_map(entry)
        .collect()
}

impl List {
    pub fn run(self, catalog: &Catalog) -> Result<()> {
        let (modes, rules, themes) = (
            definitions(catalog, Kind::Mode),
            definitions(catalog, Kind::Rules),
            themes(catalog),
        );
        if self.json {
            return super::print_json(
                &serde_json::json!({ "modes": modes, "rules": rules, "themes": themes }),
            );
        }
        for (heading, entries) in [
            ("Modes", modes),
            ("\nRule sets", rules),
            ("\nThemes", themes),
        ] {
            super::print(heading)?;
            for Entry {
                id,
                name,
                about,
                options,
            } in entries
            {
                let options = if options.is_empty() {
                    String::new()
                } else {
                    format!(" [{}]", options.join("; "))
                };
                super::print(
                    format!(
                        "  {:15} {name:15} {about}{options}",
                        crate::text::printable(&id, 100)
                    )
                    .trim_end(),
                )?;
            }
        }
        Ok(())
    }
}
