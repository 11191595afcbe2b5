//! Loading a script together with those that it extends.
//!
//! Whatever reads a mode, rule set, theme, scene or picture starts with [`load`].

use mlua::Value;

use super::{Sandbox, locate, values};
use crate::error::{Error, Result};
use crate::script::find::{Catalog, Kind, Source, tidy_id};
use crate::text;

const MOST_FILES: usize = 16;
/// Before a key, marks the built-in script that a file of the same id has replaced and extends.
const ORIGINAL: &str = "original/";

/// One file, and the table that it returned.
pub struct LoadedFile {
    pub source: Source,
    pub table: Value,
}

impl LoadedFile {
    /// The id that it extends.
    fn parent(&self, sandbox: &Sandbox) -> Result<Option<String>> {
        let read_id = |id: &Value| Ok(tidy_id(&values::string(id, 100)?));
        sandbox.read(&self.source, |_| {
            let parent = values::table(&self.table)?.raw_get("extends")?;
            values::named("extends", values::optional(&parent, read_id))
        })
    }

    fn blame_extends(&self, why: &str) -> Error {
        locate(
            &mlua::Error::runtime(format!("extends: {why}")),
            &self.source,
        )
    }
}

/// The scripts behind an id, the most basic first. With a catalog they are added to the sandbox's
/// bundle; without one they have to be there already.
pub fn load(
    sandbox: &Sandbox,
    catalog: Option<&Catalog>,
    kind: Kind,
    id: &str,
) -> Result<Vec<LoadedFile>> {
    let unknown = |id: &str| {
        let ids = catalog.map(|catalog| catalog.ids(kind)).unwrap_or_default();
        text::unknown(kind.noun(), id, &ids)
    };
    let mut key = kind.key(id);
    let mut file = evaluate(sandbox, catalog, &key)?.ok_or_else(|| Error::usage(unknown(id)))?;
    let mut keys_seen = Vec::new();
    let mut files = Vec::new();
    while let Some(parent) = file.parent(sandbox)? {
        keys_seen.push(key.clone());
        let is_own_id = kind.key(&parent) == key;
        key = if is_own_id {
            format!("{ORIGINAL}{key}")
        } else {
            kind.key(&parent)
        };
        if keys_seen.contains(&key) || keys_seen.len() == MOST_FILES {
            return Err(file.blame_extends(&format!("'{parent}' leads round in a circle")));
        }
        let Some(next) = evaluate(sandbox, catalog, &key)? else {
            return Err(file.blame_extends(&unknown(&parent)));
        };
        files.push(std::mem::replace(&mut file, next));
    }
    files.push(file);
    files.reverse();
    Ok(files)
}

/// `None` if there is no such script.
fn evaluate(sandbox: &Sandbox, catalog: Option<&Catalog>, key: &str) -> Result<Option<LoadedFile>> {
    let source = match catalog {
        Some(catalog) => gather(sandbox, catalog, key)?,
        None => sandbox.bundle.borrow().get(key).cloned(),
    };
    let Some(source) = source else {
        return Ok(None);
    };
    Ok(Some(LoadedFile {
        table: sandbox.evaluate(&source)?,
        source,
    }))
}

fn gather(sandbox: &Sandbox, catalog: &Catalog, key: &str) -> Result<Option<Source>> {
    let source = match key.strip_prefix(ORIGINAL) {
        Some(key) => catalog.read_built_in(key)?,
        None => catalog.read(key)?,
    };
    if let Some(source) = source.clone() {
        sandbox
            .bundle
            .borrow_mut()
            .gather(catalog, key.into(), source)?;
    }
    Ok(source)
}
