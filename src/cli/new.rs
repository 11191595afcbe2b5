//! `moonstack new`: writes a starter, or a copy of a built-in script, into the player's folder.
//! A pack goes among the drafts there.
//!
//! It also puts the type definitions there, so that an editor can check the script.

use std::path::Path;

use clap::{Args, ValueEnum};

use crate::error::{Error, Result};
use crate::script::{
    Catalog, Kind, MANIFEST, Source, is_device_on_windows, is_of_first_release, pack_name, tidy_id,
};
use crate::store::{Paths, write_atomically};
use crate::text;

const TYPES: &str = "scripts/types/moonstack.lua";
const LONGEST_NAME: usize = 24;
/// Has lua-language-server find the libraries, and not offer what the sandbox lacks.
const EDITOR_SETTINGS: &str = r#"{
  "runtime.version": "Lua 5.4",
  "runtime.path": ["scripts/lib/?.lua", "scripts/?.lua", "scripts/types/lib/?.lua"],
  "runtime.builtin": { "io": "disable", "os": "disable", "debug": "disable" },
  "workspace.checkThirdParty": false
}
"#;
/// For a pack among the drafts, whose types are those of the player's folder.
const PACK_EDITOR_SETTINGS: &str = r#"{
  "runtime.version": "Lua 5.4",
  "runtime.path": ["scripts/lib/?.lua", "scripts/?.lua", "lib/?.lua"],
  "runtime.builtin": { "io": "disable", "os": "disable", "debug": "disable" },
  "workspace.library": ["../../scripts/types"],
  "workspace.checkThirdParty": false
}
"#;
const PACK_FILES: [(&str, &str); 5] = [
    (MANIFEST, include_str!("starters/pack/pack.toml")),
    ("modes/$ID.lua", include_str!("starters/pack/mode.lua")),
    (
        "scripts/lib/streaks.lua",
        include_str!("starters/pack/streaks.lua"),
    ),
    ("tests/$ID.lua", include_str!("starters/pack/test.lua")),
    (".luarc.json", PACK_EDITOR_SETTINGS),
];

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Starter {
    Mode,
    Rules,
    Theme,
    /// A replacement for the attract loop or the boss screen; NAME is attract or boss
    Scene,
    /// A folder with a mode, a library and a test, to hand to others
    Pack,
}

#[derive(Args, Debug)]
pub struct New {
    what: Starter,
    /// Its name; the file is named after it
    name: String,
    /// Starts from a copy of this built-in one
    #[arg(long, value_name = "ID")]
    from: Option<String>,
}

impl Starter {
    fn kind(self) -> Kind {
        match self {
            Self::Mode | Self::Pack => Kind::Mode,
            Self::Rules => Kind::Rules,
            Self::Theme => Kind::Theme,
            Self::Scene => Kind::Scene,
        }
    }

    /// A scene has none: it always starts as a copy. A pack has several.
    fn template(self) -> Option<&'static str> {
        match self {
            Self::Mode => Some(include_str!("starters/mode.lua")),
            Self::Rules => Some(include_str!("starters/rules.lua")),
            Self::Theme => Some(include_str!("starters/theme.lua")),
            Self::Scene | Self::Pack => None,
        }
    }
}

impl New {
    pub fn run(self, paths: &Paths) -> Result<()> {
        let name = plain_name(&self.name)?;
        if let Starter::Pack = self.what {
            return self.write_pack(name, paths);
        }
        let id = tidy_id(name);
        let text = self.text(&id, &text::label(name))?;
        let key = self.what.kind().key(&id);
        if let Some(taken) = Catalog::built_in().with_folder(&paths.config).path(&key) {
            return Err(there_already(taken));
        }
        prepare_for_editors(&paths.config)?;
        let path = paths.config.join(key);
        write_atomically(&path, text.as_bytes())?;
        super::print(path.display())
    }

    fn write_pack(&self, name: &str, paths: &Paths) -> Result<()> {
        if self.from.is_some() {
            return Err(Error::usage(
                "--from copies one script, and cannot start a pack",
            ));
        }
        let id = pack_name(name).map_err(Error::usage)?;
        let folder = paths.drafts().join(&id);
        if folder.symlink_metadata().is_ok() {
            return Err(there_already(&folder));
        }
        prepare_for_editors(&paths.config)?;
        for (path, template) in PACK_FILES {
            let text = template
                .replace("$ID", &id)
                .replace("$NAME", &text::label(name));
            write_atomically(&folder.join(path.replace("$ID", &id)), text.as_bytes())?;
        }
        super::print(folder.display())
    }

    fn text(&self, id: &str, name: &str) -> Result<String> {
        let kind = self.what.kind();
        if let Some(original) = &self.from {
            return copy_of(kind, original, id, name);
        }
        let Some(template) = self.what.template() else {
            return copy_of(kind, id, id, name);
        };
        // The id of a newer built-in script is still the player's to take.
        if is_of_first_release(&kind.key(id)) {
            let noun = kind.noun();
            return Err(Error::usage(format!(
                "'{id}' is a built-in {noun}; choose another name, or add --from {id} to edit it"
            )));
        }
        Ok(template.replace("$ID", id).replace("$NAME", name))
    }
}

fn there_already(path: &Path) -> Error {
    let path = path.display();
    Error::new(format!("{path} is there already, and was left as it is"))
}

fn plain_name(typed: &str) -> Result<&str> {
    let name = typed.trim().trim_end_matches(".lua");
    let is_plain = |character: char| character.is_alphanumeric() || " -_".contains(character);
    let is_short = name.chars().count() <= LONGEST_NAME;
    if cfg!(windows) && is_device_on_windows(name) {
        return Err(Error::usage(format!(
            "Windows keeps the name '{name}' for a device; choose another"
        )));
    }
    if name.starts_with(char::is_alphanumeric) && name.chars().all(is_plain) && is_short {
        return Ok(name);
    }
    Err(Error::usage(format!(
        "'{name}' cannot be a name: use up to {LONGEST_NAME} letters, digits, spaces, - and _"
    )))
}

/// Under another id, the copy gets its own name and leaves the original's place in the menu.
fn copy_of(kind: Kind, original: &str, id: &str, name: &str) -> Result<String> {
    let original = Catalog::built_in().known_id(kind, original)?;
    let text = built_in_text(&kind.key(&original));
    if original == id {
        return Ok(text);
    }
    let mut copy = String::new();
    for line in text.lines() {
        if line.starts_with("  name = ") {
            copy += &format!("  name = \"{name}\",\n");
        } else if !line.starts_with("  menu = ") {
            copy += &format!("{line}\n");
        }
    }
    Ok(copy)
}

fn built_in_text(key: &str) -> String {
    Source::built_in(key)
        .map(|source| source.text)
        .unwrap_or_default()
}

/// The type definitions are ours and are kept up to date. The settings are the player's once they
/// exist.
fn prepare_for_editors(folder: &Path) -> Result<()> {
    for id in Catalog::built_in().ids(Kind::Library) {
        let place = folder.join(format!("scripts/types/lib/{id}.lua"));
        write_atomically(&place, built_in_text(&Kind::Library.key(id)).as_bytes())?;
    }
    write_atomically(&folder.join(TYPES), built_in_text(TYPES).as_bytes())?;
    let settings = folder.join(".luarc.json");
    if !settings.exists() {
        write_atomically(&settings, EDITOR_SETTINGS.as_bytes())?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_names_of_devices_are_refused_only_on_windows() {
        for name in ["con", "Aux", "COM1", "lpt²"] {
            assert!(is_device_on_windows(name), "{name}");
            assert_eq!(plain_name(name).is_err(), cfg!(windows), "{name}");
        }
        for name in ["combo", "com", "com10", "null"] {
            assert_eq!(plain_name(name), Ok(name));
        }
    }
}
