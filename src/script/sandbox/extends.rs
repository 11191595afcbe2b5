//! Loading a script together with those that it extends.
//!
//! Whatever reads a mode, rule set, theme, scene or picture starts with [`load`].

use mlua::{Table, Value};

use super::{Sandbox, locate, values};
use crate::error::{Error, Result};
use crate::script::find::{Catalog, Kind, Link, Scope, Source, tidy_id};
use crate::text;

const MOST_FILES: usize = 16;
/// Before a key, marks the built-in script that a file of the same id has replaced and extends.
const ORIGINAL: &str = "original/";
/// The keys with which a mode names rule sets.
const RULE_SET_LISTS: [&str; 2] = ["only_rules", "except_rules"];

/// One file, and the table that it returned.
pub struct LoadedFile {
    pub source: Source,
    pub table: Value,
}

/// A file in a line of scripts that extend each other.
struct Generation {
    source: Source,
    table: Value,
    key: String,
    /// Where a catalog found it.
    link: Option<Link>,
}

impl Generation {
    /// The id that it extends.
    fn parent(&self, sandbox: &Sandbox) -> Result<Option<String>> {
        sandbox.read(&self.source, |_| {
            let parent = values::table(&self.table)?.raw_get("extends")?;
            values::named("extends", values::optional(&parent, read_id))
        })
    }

    /// The keys under which its parent may be, in order.
    fn parent_keys(&self, kind: Kind, parent: &str) -> Vec<String> {
        let key = kind.key(parent);
        match self.pack() {
            Some(pack) => pack.parent_keys(kind, &self.key, parent),
            None if key == self.key => vec![format!("{ORIGINAL}{key}")],
            None => vec![key],
        }
    }

    fn pack(&self) -> Option<Scope> {
        Scope::of(&self.source).filter(Scope::is_pack)
    }

    /// Gives the rule sets that a mode names their whole ids, such as `PACK/ID`.
    fn qualify_rule_sets(
        &self,
        sandbox: &Sandbox,
        whole: impl Fn(&String) -> String,
    ) -> Result<()> {
        sandbox.read(&self.source, |lua| {
            let table = values::table(&self.table)?;
            for key in RULE_SET_LISTS {
                // One that is no list of ids is left for its reader to refuse.
                if let Some(ids) = ids_in(&table, key) {
                    table.raw_set(key, lua.create_sequence_from(ids.iter().map(&whole))?)?;
                }
            }
            Ok(())
        })
    }

    fn blame_extends(&self, why: &str) -> Error {
        locate(
            &mlua::Error::runtime(format!("extends: {why}")),
            &self.source,
        )
    }
}

fn ids_in(table: &Table, key: &str) -> Option<Vec<String>> {
    values::list(&table.raw_get(key).ok()?, 0..=64, read_id).ok()
}

fn read_id(id: &Value) -> mlua::Result<String> {
    Ok(tidy_id(&values::string(id, 100)?))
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
    let file = evaluate(sandbox, catalog, kind.key(id), None)?;
    let mut file = file.ok_or_else(|| Error::usage(unknown(id)))?;
    let mut files: Vec<Generation> = Vec::new();
    while let Some(parent) = file.parent(sandbox)? {
        let mut next = None;
        for key in file.parent_keys(kind, &parent) {
            let is_seen = files.iter().chain([&file]).any(|seen| seen.key == key);
            if is_seen || files.len() + 1 == MOST_FILES {
                return Err(file.blame_extends(&format!("'{parent}' leads round in a circle")));
            }
            next = evaluate(sandbox, catalog, key, Some(&file))?;
            if next.is_some() {
                break;
            }
        }
        let next = next.ok_or_else(|| match file.pack() {
            Some(_) => {
                file.blame_extends(&format!("'{parent}' is neither the pack's nor built in"))
            }
            None => file.blame_extends(&unknown(&parent)),
        })?;
        files.push(std::mem::replace(&mut file, next));
    }
    files.push(file);
    if let Some(catalog) = catalog.filter(|_| kind == Kind::Mode) {
        qualify_rule_sets(sandbox, catalog, id, &files)?;
    }
    let loaded = |Generation { source, table, .. }| LoadedFile { source, table };
    Ok(files.into_iter().rev().map(loaded).collect())
}

/// A built-in script that extends none, whatever the player has under its id.
pub fn load_built_in(sandbox: &Sandbox, catalog: &Catalog, key: &str) -> Result<LoadedFile> {
    let file = evaluate(sandbox, Some(catalog), format!("{ORIGINAL}{key}"), None)?;
    let Generation { source, table, .. } = file.ok_or_else(|| Error::new("it is not built in"))?;
    Ok(LoadedFile { source, table })
}

fn qualify_rule_sets(
    sandbox: &Sandbox,
    catalog: &Catalog,
    mode: &str,
    files: &[Generation],
) -> Result<()> {
    let whole = |id: &String| {
        let known = catalog.known_id_for(mode, Kind::Rules, id);
        known.unwrap_or_else(|_| id.clone())
    };
    let mut files = files.iter();
    files.try_for_each(|file| file.qualify_rule_sets(sandbox, whole))
}

/// `None` if there is no such script. `child` is the one that extends it.
fn evaluate(
    sandbox: &Sandbox,
    catalog: Option<&Catalog>,
    key: String,
    child: Option<&Generation>,
) -> Result<Option<Generation>> {
    let link = catalog.map(|catalog| link_to(catalog, key.clone(), child));
    let source = match catalog.zip(link.as_ref()) {
        Some((catalog, link)) => gather(sandbox, catalog, link)?,
        None => sandbox.bundle.borrow().get(&key).cloned(),
    };
    let Some(source) = source else {
        return Ok(None);
    };
    Ok(Some(Generation {
        table: sandbox.evaluate(&source)?,
        source,
        key,
        link,
    }))
}

fn link_to(catalog: &Catalog, key: String, child: Option<&Generation>) -> Link {
    let outside_packs = child.filter(|child| child.pack().is_none() && !key.starts_with(ORIGINAL));
    match outside_packs.and_then(|child| child.link.as_ref()) {
        Some(child) => child.parent(catalog, key),
        None => Link::to(catalog, key),
    }
}

fn gather(sandbox: &Sandbox, catalog: &Catalog, link: &Link) -> Result<Option<Source>> {
    let source = match link.key.strip_prefix(ORIGINAL) {
        Some(key) => catalog.read_built_in(key)?,
        None => link.read(catalog)?,
    };
    if let Some(source) = source.clone() {
        let mut bundle = sandbox.bundle.borrow_mut();
        bundle.gather_linked(catalog, link, source)?;
    }
    Ok(source)
}
