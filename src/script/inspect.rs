//! Running a file to see what it is, for `moonstack check`, where its folder does not say.

use std::path::Path;

use mlua::{Table, Value};

use super::definition::{HOOKS, MODE_KEYS};
use super::find::{Bundle, Catalog, Kind};
use super::sandbox::{Sandbox, compile, values};
use super::theme::event::THEME_HOOKS;
use crate::error::{Error, Result};

const THEME_SIGNS: &[&str] = &[
    "colors",
    // A likely slip, which a theme's error then puts right.
    "colours",
    "tiles",
    "frame",
    "words",
    "backdrop",
    "block_color",
    "layout",
    "panels",
    "scenery",
    "joins",
];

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
    let sandbox = Sandbox::new(bundle, 0)?;
    sandbox.run(&source.name, |lua| look(compile(lua, &source)?.call(())?))
}

pub fn try_library(catalog: &Catalog, id: &str) -> Result<()> {
    inspect(catalog, id, |_| Ok(()))
}

/// Goes by the keys that it has and by what it extends. `None` if it gives no sign.
pub fn kind_of(catalog: &Catalog, path: &Path) -> Result<Option<Kind>> {
    let mut with_file = catalog.clone();
    // Under a name of its own, so that it hides no library.
    let id = with_file.add_file_as(Kind::Library, "-", path);
    inspect(&with_file, &id, |value| match value {
        Value::Table(table) => kind_of_table(&table, catalog),
        _ => Ok(None),
    })
}

fn kind_of_table(table: &Table, catalog: &Catalog) -> mlua::Result<Option<Kind>> {
    let has = |key: &&str| {
        table
            .raw_get::<Value>(*key)
            .is_ok_and(|value| !value.is_nil())
    };
    let has_any = |keys: &[&str]| keys.iter().any(has);
    let parent = values::string(&table.raw_get("extends")?, 100).unwrap_or_default();
    let extends = |kind: Kind| catalog.has(&kind.key(&parent));
    // A rule set and a theme can have one id, as `cement` has.
    let may_be_theme = has_any(&["colors", "tiles"]) || extends(Kind::Theme) && !has(&"rules");

    let signs = [
        (Kind::Mode, extends(Kind::Mode) || has_any(MODE_KEYS)),
        (Kind::Rules, extends(Kind::Rules) && !may_be_theme),
        // Some of a theme's hooks have the names of a mode's.
        (
            Kind::Mode,
            has_any(HOOKS) && !may_be_theme && !has_any(THEME_SIGNS),
        ),
        (
            Kind::Theme,
            extends(Kind::Theme) || has_any(THEME_SIGNS) || has_any(&THEME_HOOKS),
        ),
        (Kind::Scene, has(&"run")),
        (Kind::Art, has(&"rows")),
    ];
    let first = signs.into_iter().find(|&(_, applies)| applies);
    Ok(first.map(|(kind, _)| kind))
}
