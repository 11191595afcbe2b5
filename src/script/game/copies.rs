//! Finding changes that come to nothing, for `check`.
//!
//! Pieces and blocks are handed out as copies, and some settings are read only when they are set.
//! After [`Runtime::watch_copies`], each copy is looked at again when its hook returns, and
//! [`Runtime::warnings`] tells what was found. Ordinary games watch nothing.

use std::collections::BTreeSet;

use mlua::{Lua, Table, Value};

use super::runtime::Runtime;
use crate::script::definition::settings::SPINS;
use crate::script::definition::{HOOKS, Hook};
use crate::script::sandbox::data::Data;

/// In one call of a hook. Copying them costs the script instructions.
const MOST_WATCHED: usize = 16;

struct HandedOut {
    table: Table,
    as_it_was: Data,
    what: &'static str,
    /// What takes it back.
    remedy: &'static str,
}

#[derive(Default)]
struct Watch {
    copies: Vec<HandedOut>,
    warnings: BTreeSet<String>,
}

pub fn note_handed_out(lua: &Lua, table: &Table, what: &'static str, remedy: &'static str) {
    if let Some(mut watch) = lua.app_data_mut::<Watch>()
        && watch.copies.len() < MOST_WATCHED
    {
        watch.copies.push(HandedOut {
            table: table.clone(),
            as_it_was: Data::copy(table).unwrap_or_default(),
            what,
            remedy,
        });
    }
}

pub fn note_given_back(lua: &Lua, value: &Value) {
    if let Some(mut watch) = lua.app_data_mut::<Watch>() {
        watch
            .copies
            .retain(|copy| Some(&copy.table) != value.as_table());
    }
}

/// For a change to a copy that is not the script's.
pub fn filling_in<T>(lua: &Lua, table: &Table, change: impl FnOnce() -> T) -> T {
    let Some(mut watch) = lua.app_data_mut::<Watch>() else {
        return change();
    };
    let unchanged = watch
        .copies
        .iter_mut()
        .find(|copy| copy.table == *table && !copy.has_changed());
    let result = change();
    if let Some(copy) = unchanged {
        copy.as_it_was = Data::copy(table).unwrap_or_default();
    }
    result
}

impl HandedOut {
    fn has_changed(&self) -> bool {
        Data::copy(&self.table).is_ok_and(|now| now != self.as_it_was)
    }
}

impl Runtime {
    pub fn watch_copies(&mut self) {
        self.watches_copies = true;
        self.lua().set_app_data(Watch::default());
    }

    /// When the functions of a hook have returned.
    pub(super) fn look_at_copies(&self, hook: Hook) {
        let lua = self.lua();
        let Some(mut watch) = lua.app_data_mut::<Watch>() else {
            return;
        };
        let hook = HOOKS[hook as usize];
        for copy in std::mem::take(&mut watch.copies) {
            if copy.has_changed() {
                let HandedOut { what, remedy, .. } = copy;
                watch.warnings.insert(format!(
                    "{hook} changes {what}, which is a copy; give it to {remedy} for that to count"
                ));
            }
        }
    }

    /// What the scripts have done so far that is allowed, but comes to nothing.
    pub fn warnings(&self) -> Vec<String> {
        let lua = self.lua();
        let watch = lua.app_data_ref::<Watch>();
        let mut warnings = Vec::from_iter(watch.iter().flat_map(|watch| watch.warnings.clone()));
        for name in self.shared.rulebook.changed_in_place() {
            warnings.push(format!(
                "the table of {name} was changed in place; assign it to game.rules again \
                 for that to count"
            ));
        }
        warnings.extend(self.spins_of_no_piece());
        warnings
    }

    /// A rule set's letters may well be for pieces that a mode has replaced.
    fn spins_of_no_piece(&self) -> Option<String> {
        let letters = self
            .shared
            .rulebook
            .at(SPINS)
            .value
            .as_string()?
            .to_string_lossy();
        let pieces = self.shared.engine().rules.pieces.letters();
        let odd = letters
            .chars()
            .find(|&letter| !pieces.contains(letter) && !"IJLOSTZ".contains(letter))?;
        Some(format!(
            "spins = \"{letters}\" is a list of letters, and there is no piece '{odd}'; \
             for all of them write spins = true"
        ))
    }
}
