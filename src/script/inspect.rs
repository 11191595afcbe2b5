//! Telling what a file is when its folder does not say.

use std::path::Path;

use mlua::Value;

use crate::error::{Error, Result};
use crate::script::definition::{HOOKS, MODE_KEYS};
use crate::script::find::{Bundle, Catalog, Kind};
use crate::script::sandbox::{Sandbox, compile, values};

/// Loads a library, or any file standing in as one, and looks at what it returns.
fn inspect<T>(
    catalog: &Catalog,
    id: &str,
    look: impl FnOnce(Value) -> mlua::Result<T>,
) -> Result<T> {
    let key = Kind::Library.key(id);
    let source = catalog
        .read(&key)?
        .ok_or_else(|| Error::new("there is no such file"))?;
    let mut bundle = Bundle::default();
    bundle.gather(catalog, key, source.clone())?;
    Sandbox::new(bundle, 0)?.run(&source.name, |lua| look(compile(lua, &source)?.call(())?))
}

pub fn try_library(catalog: &Catalog, id: &str) -> Result<()> {
    inspect(catalog, id, |_| Ok(()))
}

/// Goes by the keys that it has and by what it extends. What gives no sign is a mode.
pub fn kind_of(catalog: &Catalog, path: &Path) -> Result<Kind> {
    let mut with_file = catalog.clone();
    // Under a name of its own, so that it hides no library.
    let id = with_file.add_file_as(Kind::Library, "-", path);
    inspect(&with_file, &id, |value| {
        let Some(table) = value.as_table() else {
            return Ok(Kind::Mode);
        };
        let has_any = |keys: &[&str]| {
            keys.iter().any(|key| {
                table
                    .raw_get::<Value>(*key)
                    .is_ok_and(|value| !value.is_nil())
            })
        };
        let parent = values::string(&table.raw_get("extends")?, 100).unwrap_or_default();
        let extends = |kind: Kind| catalog.has(&kind.key(&parent));
        Ok(match () {
            () if extends(Kind::Mode) || has_any(MODE_KEYS) => Kind::Mode,
            () if extends(Kind::Rules)
                && !has_any(&["colors", "tiles"])
                && (has_any(&["rules"]) || !extends(Kind::Theme)) =>
            {
                Kind::Rules
            }
            () if has_any(&HOOKS) => Kind::Mode,
            () if extends(Kind::Theme)
                || has_any(&[
                    "colors",
                    "tiles",
                    "frame",
                    "words",
                    "backdrop",
                    "block_color",
                ]) =>
            {
                Kind::Theme
            }
            () if has_any(&["run"]) => Kind::Scene,
            () if has_any(&["rows"]) => Kind::Art,
            () => Kind::Mode,
        })
    })
}
