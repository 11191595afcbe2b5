//! `own-keys.json`: the player's own keys, put by while a preset is in `config.toml`.
//!
//! The key screen stores them with `Home::update` before it goes to a preset.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::bindings::{Bindings, Command};
use super::stored::Stored;
use crate::term::Key;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct OwnKeys {
    /// As in `config.toml`.
    keys: BTreeMap<String, Vec<String>>,
}

impl Stored for OwnKeys {
    const FILE: &str = "own-keys.json";
    const VERSION: u64 = 1;
}

impl OwnKeys {
    pub fn keep(&mut self, bindings: &Bindings) {
        for command in Command::all() {
            let names = bindings.keys(command).map(|key| key.to_string());
            self.keys.insert(command.name().into(), names.collect());
        }
    }

    /// `None` if none have been put by.
    pub fn bindings(&self) -> Option<Bindings> {
        let mut bindings = Bindings::default();
        for command in Command::all() {
            let Some(names) = self.keys.get(command.name()) else {
                continue;
            };
            bindings.clear(command);
            for key in names.iter().flat_map(|name| Key::parse(name)) {
                bindings.bind(key, command);
            }
        }
        (!self.keys.is_empty()).then_some(bindings)
    }
}
