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
    pack: Option<String>,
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
            pack: None,
        }
    }
}

fn definitions(catalog: &Catalog, kind: Kind) -> Vec<ListedScript> {
    let (loaded, faults) = Info::load_all(catalog, kind);
    for fault in &faults {
        complain(fault);
    }
    as_typed(catalog, kind, loaded.into_iter().map(Into::into).collect())
}

/// Gives each script its pack, and the shortest id that means it.
fn as_typed(catalog: &Catalog, kind: Kind, mut scripts: Vec<ListedScript>) -> Vec<ListedScript> {
    let ids = catalog.ids(kind);
    for script in &mut scripts {
        script.pack = catalog.pack_of(kind, &script.id).map(String::from);
        script.id = catalog.short_id(kind, &script.id, &ids).into();
    }
    scripts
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
                pack: None,
            }),
            Err(fault) => complain(&fault),
        }
    }
    as_typed(catalog, Kind::Theme, themes)
}

fn print_section(heading: &str, scripts: &[ListedScript]) -> Result<()> {
    print(heading)?;
    for script in scripts {
        let id = text::printable(&script.id, LONGEST_LISTED_ID);
        let mut line = format!("  {id:15} {:15} {}", script.name, script.about);
        if !script.options.is_empty() {
            line += &format!(" [{}]", script.options.join("; "));
        }
        if let Some(pack) = &script.pack {
            line = format!("{} (pack {pack})", line.trim_end());
        }
        print(line.trim_end())?;
    }
    Ok(())
}
