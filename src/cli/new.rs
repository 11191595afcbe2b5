//! `moonstack new`

use std::path::Path;

use clap::{Args, ValueEnum};

use crate::error::{Error, Result};
use crate::script::{Catalog, Kind, Source, is_of_first_release, tidy_id};
use crate::store::{Paths, write_atomically};
use crate::text;

const TYPES: &str = "scripts/types/moonstack.lua";
/// Has lua-language-server find the libraries, and not offer what the sandbox lacks.
const EDITOR_SETTINGS: &str = r#"{
  "runtime.version": "Lua 5.4",
  "runtime.path": ["scripts/lib/?.lua", "scripts/?.lua", "scripts/types/lib/?.lua"],
  "runtime.builtin": { "io": "disable", "os": "disable", "debug": "disable" },
  "workspace.checkThirdParty": false
}
"#;

#[derive(Clone, Copy, Debug, ValueEnum)]
enum What {
    Mode,
    Rules,
    Theme,
    /// A replacement for the attract loop or the boss screen; NAME is attract or boss
    Scene,
}

#[derive(Args, Debug)]
pub struct New {
    what: What,
    /// Its name; the file is named after it
    name: String,
    /// Starts from a copy of this built-in one
    #[arg(long, value_name = "ID")]
    from: Option<String>,
}

impl New {
    pub fn run(self, paths: &Paths) -> Result<()> {
        let (kind, starter) = match self.what {
            What::Mode => (Kind::Mode, include_str!("starters/mode.lua")),
            What::Rules => (Kind::Rules, include_str!("starters/rules.lua")),
            What::Theme => (Kind::Theme, include_str!("starters/theme.lua")),
            What::Scene => (Kind::Scene, ""),
        };
        let (id, name) = self.id_and_name()?;
        let text = match self
            .from
            .as_deref()
            .or((kind == Kind::Scene).then_some(&*id))
        {
            Some(original) => copy_of(kind, original, &id, &name)?,
            None if is_of_first_release(&kind.key(&id)) => {
                return Err(Error::usage(format!(
                    "'{id}' is a built-in {}; choose another name, or add --from {id} to edit it",
                    kind.noun()
                )));
            }
            None => starter.replace("$ID", &id).replace("$NAME", &name),
        };
        let path = paths.config.join(kind.key(&id));
        if let Some(taken) = Catalog::built_in()
            .with_folder(&paths.config)
            .path(&kind.key(&id))
        {
            return Err(Error::new(format!(
                "{} is there already, and was left as it is",
                taken.display()
            )));
        }
        prepare_for_editors(&paths.config)?;
        write_atomically(&path, text.as_bytes())?;
        super::print(path.display())
    }

    fn id_and_name(&self) -> Result<(String, String)> {
        let name = self.name.trim().trim_end_matches(".lua");
        let is_plain = name
            .chars()
            .all(|c| c.is_alphanumeric() || " -_".contains(c))
            && name.starts_with(char::is_alphanumeric);
        if !is_plain || name.chars().count() > 24 {
            return Err(Error::usage(format!(
                "'{name}' cannot be a name: use up to 24 letters, digits, spaces, - and _"
            )));
        }
        Ok((tidy_id(name), text::label(name)))
    }
}

/// Under another id, the copy gets its own name and leaves the original's place in the menu.
fn copy_of(kind: Kind, original: &str, id: &str, name: &str) -> Result<String> {
    let original = Catalog::built_in().known_id(kind, original)?;
    let text = Source::built_in(&kind.key(&original))
        .map(|source| source.text)
        .unwrap_or_default();
    if original == id {
        return Ok(text);
    }
    let renamed = |line: &str| {
        if line.starts_with("  name = ") {
            format!("  name = \"{name}\",\n")
        } else {
            format!("{line}\n")
        }
    };
    Ok(text
        .lines()
        .filter(|line| !line.starts_with("  menu = "))
        .map(renamed)
        .collect())
}

/// The type definitions are ours and are kept up to date. The settings are the player's once they exist.
fn prepare_for_editors(folder: &Path) -> Result<()> {
    let catalog = Catalog::built_in();
    let libraries = catalog
        .ids(Kind::Library)
        .into_iter()
        .map(|id| (Kind::Library.key(id), format!("scripts/types/lib/{id}.lua")));
    for (key, place) in libraries.chain([(TYPES.into(), TYPES.into())]) {
        Source::built_in(&key).map_or(Ok(()), |source| {
            write_atomically(&folder.join(place), source.text.as_bytes())
        })?;
    }
    let settings = folder.join(".luarc.json");
    if settings.exists() {
        Ok(())
    } else {
        write_atomically(&settings, EDITOR_SETTINGS.as_bytes())
    }
}
