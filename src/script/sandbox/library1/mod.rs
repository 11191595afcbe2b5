//! The standard library as Moonstack 1.0 had it, for games of the first engine.
//!
//! `Sandbox::of_version` calls [`install`] in place of `library::install`. Old tapes depend on
//! everything here: what it returns, what it charges, the words of its errors, and even the line
//! numbers of `prelude.lua`, which a script can read in an error. None of that may change.

pub mod complaints;
mod matcher;
mod maths;
mod next;
mod pattern;
mod strings;

use mlua::{Lua, Result, Table};

use super::chunks::load_text;
use super::limits::{charge, is_stopped};
use super::order::sorted_keys;

pub fn install(lua: &Lua) -> Result<()> {
    let globals = lua.globals();
    strings::install(lua, &globals.raw_get::<Table>("string")?)?;
    maths::install(lua, &globals.raw_get::<Table>("math")?)?;
    let next = lua.create_function(|_, (table, key)| next::next(&table, &key))?;
    globals.raw_set("next", next)?;

    let charge = lua.create_function(|_, instructions: f64| charge(instructions as usize))?;
    let is_spent = lua.create_function(|_, ()| Ok(is_stopped()))?;
    let sorted_keys = lua.create_function(|_, table| sorted_keys(&table))?;
    let prelude = load_text(lua, "=sandbox", include_str!("prelude.lua"))?;
    prelude.call((charge, is_spent, sorted_keys))
}
