//! `progress.json`: what modes keep in `game.saved` from one game to the next.
//!
//! A session reads it with `Home::load` when a game starts, and stores each change with
//! `Home::update`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::stored::Stored;
use crate::engine::Plain;
use crate::script::{BUILT_IN_MARK, Setup, merge_changes};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// By the mode's id, marked as on the leaderboards.
    modes: BTreeMap<String, Value>,
}

impl Stored for Progress {
    const FILE: &str = "progress.json";
    const VERSION: u64 = 1;
}

impl Progress {
    /// For a new game of this mode.
    pub fn saved(&self, setup: &Setup) -> Option<Plain> {
        let saved = self.modes.get(&key_of(setup))?;
        (saved.is_object() || saved.is_array()).then(|| Plain::of(saved))
    }

    /// Takes in only what a game has changed, so that one which is continued after a week does not
    /// undo the games between.
    pub fn record(&mut self, setup: &Setup, before: &Plain, after: &Plain) {
        let saved = self.modes.entry(key_of(setup)).or_insert(Map::new().into());
        merge_changes(saved, &before.to_json(), &after.to_json());
    }
}

fn key_of(setup: &Setup) -> String {
    let mark = if setup.provenance.is_newer_mode {
        BUILT_IN_MARK
    } else {
        ""
    };
    format!("{}{mark}", setup.mode)
}
