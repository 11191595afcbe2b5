//! `moonstack list`: the modes, rule sets and themes, as a table or as JSON.
//!
//! A broken script is reported, and keeps no other off the list.

use clap::Args;
use serde::Serialize;
use serde_json::json;

use super::{complain, print, print_json};
use crate::error::Result;
use crate::script::{Catalog, Info, Kind, Theme};
use crate::text;

const LONGEST_LISTED_ID: usize = 100;

#[derive(Args, Debug)]
pub struct List {
    /// Prints one JSON object instead
    #[arg(long)]
    json: bool,
}

impl List {
    pub fn run(self, catalog: &Catalog) -> Result<()> {
        let modes = definitions(catalog, Kind::Mode);
        let rules = definitions(catalog, Kind::Rules);
        let themes = themes(catalog);
        if self.json {
            return print_json(&json!({ "modes": modes, "rules": rules, "themes": themes }));
        }
        print_section("Modes", &modes)?;
        print_section("\nRule sets", &rules)?;
        print_section("\nThemes", &themes)
    }
}

#[derive(Serialize)]
struct ListedScript {
    id: String,
    name: String,
    about: String,
    options: Vec<String>,
}

impl From<Info> for ListedScript {
    fn from(info: Info) -> Self {
        let shown = info.options.iter().filter(|option| option.is_shown());
        let options = shown.map(|option| format!("{}: {}", option.id, option.describe()));
        Self {
            options: options.collect(),
            id: info.id,
            name: info.name,
            about: info.about,
        }
    }
}

fn definitions(catalog: &Catalog, kind: Kind) -> Vec<ListedScript> {
    let (loaded, faults) = Info::load_all(catalog, kind);
    for fault in &faults {
        complain(fault);
    }
    loaded.into_iter().map(ListedScript::from).collect()
}

fn themes(catalog: &Catalog) -> Vec<ListedScript> {
    let mut themes = Vec::new();
    for id in catalog.ids(Kind::Theme) {
        match Theme::load(catalog, id) {
            Ok(theme) => themes.push(ListedScript {
                id: id.into(),
                name: theme.look.name,
                about: theme.look.about,
                options: Vec::new(),
            }),
            Err(fault) => complain(&fault),
        }
    }
    themes
}

fn print_section(heading: &str, scripts: &[ListedScript]) -> Result<()> {
    print(heading)?;
    for script in scripts {
        let id = text::printable(&script.id, LONGEST_LISTED_ID);
        let mut line = format!("  {id:15} {:15} {}", script.name, script.about);
        if !script.options.is_empty() {
            line += &format!(" [{}]", script.options.join("; "));
        }
        print(line.trim_end())?;
    }
    Ok(())
}
