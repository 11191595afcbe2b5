//! `own-keys.json`: the player's own sets of keys, put by while others are in `config.toml`.
//!
//! The key screen has it `keep` a set before it goes to a preset. Changing a key of that preset
//! makes a second set, and so loses nothing of the first.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::bindings::{Bindings, Command};
use super::stored::Stored;
use crate::term::Key;

/// Another one drops the oldest.
const MOST_OWN_SETS: usize = 9;

/// As in `config.toml`.
type NamedKeys = BTreeMap<String, Vec<String>>;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct OwnKeys {
    /// Oldest first.
    sets: Vec<NamedKeys>,
}

impl Stored for OwnKeys {
    const FILE: &str = "own-keys.json";
    const VERSION: u64 = 1;
}

impl OwnKeys {
    pub fn keep(&mut self, bindings: &Bindings) {
        if self.sets().any(|kept| kept.is_same_as(bindings)) {
            return;
        }
        let mut set = NamedKeys::new();
        for command in Command::all() {
            set.insert(command.name().into(), bindings.names(command));
        }
        self.sets.push(set);
        let too_many = self.sets.len().saturating_sub(MOST_OWN_SETS);
        self.sets.drain(..too_many);
    }

    /// Oldest first.
    pub fn sets(&self) -> impl Iterator<Item = Bindings> {
        self.sets.iter().map(bindings_of)
    }
}

fn bindings_of(set: &NamedKeys) -> Bindings {
    let mut bindings = Bindings::default();
    for command in Command::all() {
        let Some(names) = set.get(command.name()) else {
            continue;
        };
        bindings.clear(command);
        for key in names.iter().flat_map(|name| Key::parse(name)) {
            bindings.bind(key, command);
        }
    }
    bindings
}
