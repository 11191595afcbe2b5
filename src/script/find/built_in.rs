//! The scripts that are part of the program, and which of them version 1.0 had.
//!
//! A player's file with the key of one of 1.0's was written to replace it. One with the key of a
//! *newer* built-in script may have been there first, and stays the player's own.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::bundle::Source;
use crate::text;

/// After an id, this stands for the built-in script even where the player has one of that name.
pub const BUILT_IN_MARK: &str = "@built-in";

/// A line for each of 1.0's scripts: the start of its BLAKE3 hash, and its key. This never changes.
const FIRST_RELEASE: &str = include_str!("first-release.txt");

/// Each key with its text, sorted by key. The build makes the list.
#[derive(Clone, Copy)]
pub struct BuiltIns(pub &'static [(&'static str, &'static str)]);

impl Default for BuiltIns {
    fn default() -> Self {
        Self(include!(concat!(env!("OUT_DIR"), "/built_in.rs")))
    }
}

impl std::fmt::Debug for BuiltIns {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} scripts", self.0.len())
    }
}

impl BuiltIns {
    pub fn keys(self) -> impl Iterator<Item = &'static str> {
        self.0.iter().map(|&(key, _)| key)
    }

    pub fn has(self, key: &str) -> bool {
        self.text(key).is_some()
    }

    pub fn source(self, key: &str) -> Option<Source> {
        // A checkout on Windows may have given it other line ends.
        let text = text::decode(self.text(key)?.as_bytes());
        Some(Source {
            name: key.into(),
            text,
        })
    }

    fn text(self, key: &str) -> Option<&'static str> {
        let index = self.0.binary_search_by_key(&key, |&(key, _)| key).ok()?;
        let (_, text) = self.0[index];
        Some(text)
    }
}

pub fn is_of_first_release(key: &str) -> bool {
    hash_in_first_release(key).is_some()
}

/// Whether this is, to the letter, a script that version 1.0 came with.
pub fn is_as_first_released(key: &str, text: &str) -> bool {
    hash_in_first_release(key)
        .is_some_and(|hash| blake3::hash(text.as_bytes()).to_hex().starts_with(hash))
}

fn hash_in_first_release(key: &str) -> Option<&'static str> {
    static BY_KEY: LazyLock<BTreeMap<&str, &str>> = LazyLock::new(|| {
        let lines = FIRST_RELEASE.lines().filter_map(|it| it.split_once(' '));
        lines.map(|(hash, key)| (key, hash)).collect()
    });
    BY_KEY.get(key).copied()
}
