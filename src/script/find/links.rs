//! Which file a script gets when it names another.
//!
//! Make a [`Link`] to a script and `read` it. A bundle that is being gathered then asks for its
//! `libraries`, and whatever follows `extends` for its `parent`, which are links in their turn.

use super::built_in::is_of_first_release;
use super::bundle::Source;
use super::catalog::Catalog;
use super::kind::Kind;
use super::listing::{Origin, ScriptFile};
use super::references::{Required, required};
use super::scope::Scope;
use crate::error::Result;

/// A script that a bundle is to have.
#[derive(Clone, Debug)]
pub struct Link {
    /// In the bundle.
    pub key: String,
    /// Without one it is built in, or there is none.
    pub(super) file: Option<ScriptFile>,
}

impl Link {
    /// To whatever the catalog has under this key.
    pub fn to(catalog: &Catalog, key: String) -> Self {
        let file = catalog.players_file(&key).cloned();
        Self { key, file }
    }

    /// `None` if there is no such script.
    pub fn read(&self, catalog: &Catalog) -> Result<Option<Source>> {
        let Some(file) = &self.file else {
            return catalog.read_built_in(&self.key);
        };
        let mut source = file.read()?;
        // A script with nothing beside it stays as it was written.
        if let Some(beside) = file.beside(&self.key) {
            let is_beside = |link: &Link| link.file.as_ref().is_some_and(ScriptFile::is_beside);
            if self.libraries(catalog, &source).iter().any(is_beside) {
                beside.scope.enclose(&mut source);
            }
        }
        Ok(Some(source))
    }

    /// Every library and picture that this script, whose text is `source`, may `require`.
    pub fn libraries(&self, catalog: &Catalog, source: &Source) -> Vec<Self> {
        let pack = Scope::of(source).filter(Scope::is_pack);
        let mut keys = Vec::new();
        for wanted in required(source.as_written()) {
            match wanted {
                Required::Key(key) => keys.push(key),
                Required::Starting(start) => {
                    keys.extend(self.keys_starting(catalog, pack.as_ref(), &start));
                }
            }
        }
        let link = |key: String| match &pack {
            Some(pack) => {
                let [own, built_in] = pack.library_keys(&key);
                Self::to(catalog, if catalog.has(&own) { own } else { built_in })
            }
            None => self.library(catalog, key),
        };
        keys.into_iter().map(link).collect()
    }

    /// Everything that a name which is worked out at run time could turn out to be.
    fn keys_starting(&self, catalog: &Catalog, pack: Option<&Scope>, start: &str) -> Vec<String> {
        let mut keys = Vec::new();
        for kind in [Kind::Library, Kind::Art] {
            keys.extend(catalog.ids(kind).into_iter().map(|id| kind.key(id)));
            if let Some(pack) = pack {
                keys.extend(catalog.packs.plain_keys(pack, kind));
            }
        }
        if let Some(beside) = self.file.as_ref().and_then(|file| file.beside(&self.key)) {
            keys.extend(beside.keys_near(start));
        }
        keys.retain(|key| key.starts_with(start));
        keys
    }

    /// For a script that is not in a pack.
    fn library(&self, catalog: &Catalog, key: String) -> Self {
        let find_beside = || {
            let beside = self.file.as_ref()?.beside(&self.key)?;
            let loose = || is_free(catalog, &key).then(|| beside.loose(&key))?;
            let file = beside.filed(&key).or_else(loose)?;
            (!catalog.has_same(&key, &file)).then(|| Self {
                key: beside.scope.own_key(&key),
                file: Some(file),
            })
        };
        find_beside().unwrap_or_else(|| Self::to(catalog, key))
    }

    /// What this script, which is not in a pack, extends under a key.
    pub fn parent(&self, catalog: &Catalog, key: String) -> Self {
        let find_beside = || {
            let beside = self.file.as_ref()?.beside(&self.key)?;
            let file = beside.loose(&key).or_else(|| beside.filed(&key))?;
            let origin = Origin::Player;
            (!catalog.has_same(&key, &file)).then_some(ScriptFile { origin, ..file })
        };
        let find_by_short_id = || {
            let (kind, id) = Kind::of_key(&key)?;
            let id = catalog.known_id(kind, id).ok()?;
            catalog.players_file(&kind.key(&id)).cloned()
        };
        if !is_free(catalog, &key) {
            return Self::to(catalog, key);
        }
        let is_built_in = catalog.has(&key);
        let file = find_beside().or_else(|| (!is_built_in).then(find_by_short_id)?);
        Self { key, file }
    }
}

/// Whether a file that merely has this name may be taken for it. In version 1.0 none was, so the
/// names that meant something then still mean that.
fn is_free(catalog: &Catalog, key: &str) -> bool {
    catalog.players_file(key).is_none() && !is_of_first_release(key)
}
