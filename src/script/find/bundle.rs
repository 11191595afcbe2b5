//! The fixed set of scripts that one game, theme or scene can see.
//!
//! It is filled with `gather` while the scripts are first loaded. From then on it stands in for the
//! disk: a replay holds it, and a host sends it to its guests.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::built_in::BuiltIns;
use super::catalog::Catalog;
use super::links::Link;
use crate::error::{Error, Result};

/// All the text of one bundle. It has to fit a replay and cross a network.
const MAX_BUNDLE_SIZE: usize = 1024 * 1024;

/// A script's text, and the name that its errors carry. The name never holds a folder of this
/// machine.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn built_in(key: &str) -> Option<Self> {
        BuiltIns::default().source(key)
    }
}

/// By key. The bundles of a game that was reloaded share the scripts that stayed the same.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Bundle(BTreeMap<String, Arc<Source>>);

impl FromIterator<(String, Source)> for Bundle {
    fn from_iter<I: IntoIterator<Item = (String, Source)>>(scripts: I) -> Self {
        let mut bundle = Self::default();
        for (key, source) in scripts {
            bundle.insert(key, source);
        }
        bundle
    }
}

impl Bundle {
    /// Every script, with its key.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Source)> {
        self.0.iter().map(|(key, source)| (key.as_str(), &**source))
    }

    pub fn get(&self, key: &str) -> Option<&Source> {
        self.0.get(key).map(|source| &**source)
    }

    pub fn insert(&mut self, key: String, source: Source) {
        self.0.insert(key, Arc::new(source));
    }

    pub fn remove(&mut self, key: &str) {
        self.0.remove(key);
    }

    /// Keeps no second copy of a script that `other` has too.
    pub fn share_with(&mut self, other: &Self) {
        for (key, source) in &mut self.0 {
            if let Some(same) = other.0.get(key).filter(|&theirs| theirs == source) {
                *source = same.clone();
            }
        }
    }

    pub fn check_size(&self) -> Result<()> {
        let size_of =
            |(key, source): (&str, &Source)| key.len() + source.name.len() + source.text.len();
        if self.iter().map(size_of).sum::<usize>() > MAX_BUNDLE_SIZE {
            let limit = MAX_BUNDLE_SIZE / 1024;
            return Err(Error::script(format!(
                "the scripts add up to more than {limit} KiB"
            )));
        }
        Ok(())
    }

    /// Adds a script, and every library that it may `require`.
    pub fn gather(&mut self, catalog: &Catalog, key: String, source: Source) -> Result<()> {
        self.gather_linked(catalog, &Link::to(catalog, key), source)
    }

    /// Likewise, for a script that the catalog need not have under its key.
    pub fn gather_linked(&mut self, catalog: &Catalog, link: &Link, source: Source) -> Result<()> {
        let mut wanted = link.libraries(catalog, &source);
        self.insert(link.key.clone(), source);
        while let Some(link) = wanted.pop() {
            if !self.0.contains_key(&link.key)
                && let Some(source) = link.read(catalog)?
            {
                wanted.extend(link.libraries(catalog, &source));
                self.insert(link.key, source);
                self.check_size()?;
            }
        }
        self.check_size()
    }
}
