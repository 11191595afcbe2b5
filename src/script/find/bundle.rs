//! The fixed set of scripts that one game, theme or scene can see.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::catalog::{Catalog, Kind, Source};
use crate::error::{Error, Result};

/// All the text of one bundle. It has to fit a replay and cross a network.
pub const MAX_BUNDLE_SIZE: usize = 1024 * 1024;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Bundle(BTreeMap<String, Source>);

impl FromIterator<(String, Source)> for Bundle {
    fn from_iter<I: IntoIterator<Item = (String, Source)>>(scripts: I) -> Self {
        Self(scripts.into_iter().collect())
    }
}

impl Bundle {
    /// Every script, with its key.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Source)> {
        self.0.iter().map(|(key, source)| (key.as_str(), source))
    }

    pub fn get(&self, key: &str) -> Option<&Source> {
        self.0.get(key)
    }

    /// Whether every script is the built-in one, unedited.
    pub fn is_built_in(&self) -> bool {
        self.0
            .iter()
            .all(|(key, source)| Source::built_in(key).is_some_and(|own| own.text == source.text))
    }

    pub fn check_size(&self) -> Result<()> {
        let size: usize = self
            .0
            .iter()
            .map(|(key, source)| key.len() + source.name.len() + source.text.len())
            .sum();
        if size > MAX_BUNDLE_SIZE {
            return Err(Error::script(format!(
                "the scripts add up to more than {} KiB",
                MAX_BUNDLE_SIZE / 1024
            )));
        }
        Ok(())
    }

    /// Adds a script, and every library that it may `require`.
    pub fn gather(&mut self, catalog: &Catalog, key: String, source: Source) -> Result<()> {
        let mut wanted = required_keys(&source.text, catalog);
        self.0.insert(key, source);
        while let Some(key) = wanted.pop() {
            if !self.0.contains_key(&key)
                && let Some(source) = catalog.read(&key)?
            {
                wanted.extend(required_keys(&source.text, catalog));
                self.0.insert(key, source);
                self.check_size()?;
            }
        }
        self.check_size()
    }
}

/// `garbage` is in `scripts/lib`, and `art.animals.fox` in `scripts/art`.
pub fn library_key(name: &str) -> String {
    let path = name.replace('.', "/");
    path.strip_prefix("art/")
        .map_or_else(|| Kind::Library.key(&path), |art| Kind::Art.key(art))
}

/// A hook may call `require` long after the bundle is fixed, so this goes by the text.
fn required_keys(text: &str, catalog: &Catalog) -> Vec<String> {
    let code = text
        .lines()
        .filter(|line| !line.trim_start().starts_with("--"));
    let calls = code.flat_map(|line| line.split("require").skip(1));
    let calls = calls.filter(|rest| rest.trim_start().starts_with(['(', ',', '"', '\'', '[']));
    let mut keys = Vec::new();
    for rest in calls {
        let argument = rest.trim_start_matches([' ', '(', ',']);
        match argument
            .strip_prefix(['"', '\''])
            .and_then(|quoted| quoted.split_once(['"', '\'']))
        {
            Some((name, after)) if !after.trim_start().starts_with("..") => {
                keys.push(library_key(name))
            }
            start => keys.extend(keys_starting(start.map_or("", |(start, _)| start), catalog)),
        }
    }
    keys
}

/// Everything that a name which is worked out at run time could turn out to be.
fn keys_starting(start: &str, catalog: &Catalog) -> Vec<String> {
    let key = library_key(start);
    let all = [Kind::Library, Kind::Art]
        .map(|kind| catalog.ids(kind).into_iter().map(move |id| kind.key(id)));
    all.into_iter()
        .flatten()
        .filter(|other| other.starts_with(key.trim_end_matches(".lua")))
        .collect()
}
