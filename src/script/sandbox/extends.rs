//! Loading a script together with those that it extends.

use mlua::Value;

use super::{Sandbox, values};
use crate::error::{Error, Result};
use crate::script::find::{Catalog, Kind, Source, tidy_id};
use crate::text;

const MAX_CHAIN: usize = 16;
/// Marks the built-in script that a file of the same id has replaced and extends.
const ORIGINAL: &str = "original/";

/// One file, and the table that it returned.
pub struct Link {
    pub source: Source,
    pub table: Value,
}

/// The scripts behind an id, the most basic first. With a catalog they are added to the sandbox's
/// bundle; without one they have to be there already.
pub fn load(
    sandbox: &Sandbox,
    catalog: Option<&Catalog>,
    kind: Kind,
    id: &str,
) -> Result<Vec<Link>> {
    let (mut keys, mut links) = (vec![kind.key(id)], Vec::<Link>::new());
    let mut id = id.to_owned();
    loop {
        let key = keys[keys.len() - 1].clone();
        let Some(source) = fetch(sandbox, catalog, &key)? else {
            let missing = text::unknown(
                kind.noun(),
                &id,
                &catalog.map(|catalog| catalog.ids(kind)).unwrap_or_default(),
            );
            return Err(links
                .last()
                .map_or(Error::usage(&missing), |link| blame_extends(link, &missing)));
        };
        let link = Link {
            table: sandbox.evaluate(&source)?,
            source,
        };
        let parent = parent_of(sandbox, &link)?;
        links.push(link);
        let Some(parent) = parent else { break };
        let parent_key = if kind.key(&parent) == key {
            format!("{ORIGINAL}{key}")
        } else {
            kind.key(&parent)
        };
        if keys.contains(&parent_key) || keys.len() == MAX_CHAIN {
            return Err(blame_extends(
                &links[links.len() - 1],
                &format!("'{parent}' leads round in a circle"),
            ));
        }
        keys.push(parent_key);
        id = parent;
    }
    links.reverse();
    Ok(links)
}

fn fetch(sandbox: &Sandbox, catalog: Option<&Catalog>, key: &str) -> Result<Option<Source>> {
    let Some(catalog) = catalog else {
        return Ok(sandbox.bundle.borrow().get(key).cloned());
    };
    let source = key
        .strip_prefix(ORIGINAL)
        .map_or_else(|| catalog.read(key), |key| catalog.read_built_in(key))?;
    if let Some(source) = &source {
        sandbox
            .bundle
            .borrow_mut()
            .gather(catalog, key.into(), source.clone())?;
    }
    Ok(source)
}

fn parent_of(sandbox: &Sandbox, link: &Link) -> Result<Option<String>> {
    sandbox.read(&link.source, |_| {
        let parent = values::table(&link.table)?.raw_get("extends")?;
        values::named(
            "extends",
            values::optional(&parent, |id| Ok(tidy_id(&values::string(id, 100)?))),
        )
    })
}

fn blame_extends(link: &Link, message: &str) -> Error {
    super::locate(
        &mlua::Error::runtime(format!("extends: {message}")),
        &link.source,
    )
}
