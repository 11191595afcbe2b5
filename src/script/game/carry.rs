//! Carrying `game.state` over a reload, and starting it afresh for a new round.

use mlua::Lua;

use super::rulebook::{Owner, Setting};
use super::runtime::Runtime;
use crate::error::Result;
use crate::script::definition::settings::SETTINGS;
use crate::script::sandbox::data::Data;
use crate::script::sandbox::values;

impl Runtime {
    /// Takes over what outlives a reload: both states, and the settings changed in play.
    pub fn inherit(&self, old: &Self) -> Result<()> {
        self.sandbox
            .printed
            .replace(old.sandbox.printed.borrow().clone());
        self.sandbox.run(&self.pairing.mode.id, |lua| {
            for owner in [Owner::RuleSet, Owner::Mode] {
                old.state(owner).restore(lua, &self.shared.state(owner))?;
            }
            (0..SETTINGS.len()).try_for_each(|index| self.inherit_setting(lua, index, old))
        })
    }

    fn inherit_setting(&self, lua: &Lua, index: usize, old: &Self) -> mlua::Result<()> {
        let setting = old.shared.rulebook.at(index);
        if !setting.changed_in_play || setting.value.is_function() {
            return Ok(());
        }
        let carried = lua.create_table()?;
        let boxed = old
            .shared
            .options
            .weak_lua()
            .upgrade()
            .create_sequence_from([&setting.value])?;
        Data::copy(&boxed)?.restore(lua, &carried)?;
        self.shared.rulebook.change(
            &self.shared.view,
            index,
            Setting {
                value: carried.raw_get(1)?,
                ..setting
            },
        )
    }

    /// Puts both states back to their starting values, for a new round.
    pub fn reset_states(&self) -> Result<()> {
        self.sandbox.run(&self.pairing.mode.id, |lua| {
            [Owner::RuleSet, Owner::Mode]
                .into_iter()
                .try_for_each(|owner| {
                    let state = self.shared.state(owner);
                    let functions = values::entries(&state)?
                        .into_iter()
                        .filter(|(_, value)| value.is_function());
                    state.clear()?;
                    functions
                        .into_iter()
                        .try_for_each(|(key, value)| state.raw_set(key, value))?;
                    self.fresh_states[owner as usize].restore(lua, &state)
                })
        })
    }
}
