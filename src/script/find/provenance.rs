//! Whose a game's scripts were, which decides whether it is ranked, and on which leaderboard.
//!
//! That is settled when the game is planned and is stored with it, so that a saved game stays
//! ranked however the built-in scripts change afterwards.

use serde::{Deserialize, Serialize};

use super::built_in::{BUILT_IN_MARK, BuiltIns, is_as_first_released, is_of_first_release};
use super::bundle::{Bundle, Source};
use super::catalog::Catalog;
use super::kind::Kind;
use crate::error::Error;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Provenance {
    /// A built-in script that version 1.0 did not have. Its leaderboard is apart from that of a
    /// player's own with the same id.
    pub is_newer_mode: bool,
    /// Likewise.
    pub is_newer_rules: bool,
    /// The leaderboard is that of a built-in mode and rule set, but the scripts are not theirs.
    pub is_edited: bool,
}

impl Provenance {
    pub fn of(catalog: &Catalog, mode: &str, rules: &str, bundle: &Bundle) -> Self {
        let mode = Kind::Mode.key(mode);
        let rules = Kind::Rules.key(rules);
        let is_newer_mode = catalog.is_newer_built_in(&mode);
        let is_newer_rules = catalog.is_newer_built_in(&rules);
        let has_built_in_board = (is_newer_mode || is_of_first_release(&mode))
            && (is_newer_rules || is_of_first_release(&rules));
        Self {
            is_newer_mode,
            is_newer_rules,
            is_edited: has_built_in_board && !is_unedited(bundle, catalog.built_ins),
        }
    }

    /// What version 1.0, which did not store this, would have found.
    pub fn in_first_release(mode: &str, rules: &str, bundle: &Bundle) -> Self {
        let catalog = Catalog::with_built_ins(BuiltIns(&[]));
        Self::of(&catalog, mode, rules, bundle)
    }
}

fn is_unedited(bundle: &Bundle, built_ins: BuiltIns) -> bool {
    let mut scripts = bundle.iter();
    scripts.all(|(key, source)| is_as_released(key, source, built_ins))
}

/// A copy of one of 1.0's scripts counts too, since it did then.
fn is_as_released(key: &str, source: &Source, built_ins: BuiltIns) -> bool {
    let key = key.replace(BUILT_IN_MARK, "");
    let text = source.text.replace(BUILT_IN_MARK, "");
    built_ins.source(&key).is_some_and(|own| own.text == text) || is_as_first_released(&key, &text)
}

impl Bundle {
    /// Names the files that replace built-in ones, unless the error does. Such a file mostly fails
    /// in a script that relies on it, which its owner has never seen.
    pub fn blame_replacements(&self, error: Error) -> Error {
        let is_replacement = |&(key, source): &(&str, &Source)| {
            is_of_first_release(key) && !is_as_released(key, source, BuiltIns::default())
        };
        let replacements = self.iter().filter(is_replacement);
        let names = Vec::from_iter(replacements.map(|(_, source)| source.name.as_str()));
        let message = error.to_string();
        if names.is_empty() || names.iter().any(|name| message.contains(name)) {
            return error;
        }
        let names = names.join(" or ");
        error.reworded(format!(
            "{message}; the cause may be {names}, which replaces a built-in script"
        ))
    }
}
