//! [`Data::whole`]: all of a state, for a reload or a new round. It loops where `bounded` recurses,
//! and shares long strings as Lua does, so the script's own memory is its only limit.

use std::collections::HashMap;
use std::ffi::c_void;
use std::sync::Arc;

use mlua::{AnyUserData, Function, LuaString, Result, Table, Value};

use super::{Data, Datum, KeyValue};
use crate::script::sandbox::objects::AS_TABLE;
use crate::script::sandbox::values::fail;

/// A string shorter than this is cheaper to copy than to look up.
const WORTH_SHARING: usize = 40;

impl Data {
    /// Fails rather than leave out anything but functions, coroutines and metatables.
    pub fn whole(root: &Table) -> Result<Self> {
        let mut copier = WholeCopier::default();
        copier.index_of(root);
        let mut tables = Vec::new();
        while let Some(table) = copier.found.get(tables.len()).cloned() {
            tables.push(copier.entries(&table)?);
        }
        Ok(Self { tables })
    }
}

#[derive(Default)]
struct WholeCopier {
    found: Vec<Table>,
    indices: HashMap<*const c_void, usize>,
    long_strings: HashMap<*const c_void, Arc<[u8]>>,
}

impl WholeCopier {
    fn entries(&mut self, table: &Table) -> Result<Vec<KeyValue>> {
        let mut entries = Vec::new();
        table.for_each(|key: Value, value: Value| {
            if let Some(key) = self.datum(&key)?
                && let Some(value) = self.datum(&value)?
            {
                entries.push(KeyValue { key, value });
            }
            Ok(())
        })?;
        // What `#` makes of a list with holes depends on the order in which it is filled.
        entries.sort_unstable();
        Ok(entries)
    }

    fn datum(&mut self, value: &Value) -> Result<Option<Datum>> {
        Ok(match value {
            Value::String(text) => Some(Datum::Text(self.bytes_of(text))),
            Value::Table(table) => Some(Datum::Table(self.index_of(table))),
            Value::UserData(object) => Some(Datum::Table(self.index_of(&as_table(object)?))),
            Value::Error(_) => return cannot_carry(),
            _ => Datum::of_simple(value),
        })
    }

    fn index_of(&mut self, table: &Table) -> usize {
        let next_index = self.found.len();
        let index = *self.indices.entry(table.to_pointer()).or_insert(next_index);
        if index == next_index {
            self.found.push(table.clone());
        }
        index
    }

    fn bytes_of(&mut self, text: &LuaString) -> Arc<[u8]> {
        let bytes = text.as_bytes();
        if bytes.len() < WORTH_SHARING {
            return bytes.as_ref().into();
        }
        let shared = self.long_strings.entry(text.to_pointer());
        shared.or_insert_with(|| bytes.as_ref().into()).clone()
    }
}

fn as_table(object: &AnyUserData) -> Result<Table> {
    match object.metatable()?.get::<Option<Function>>(AS_TABLE)? {
        Some(convert) => convert.call(object),
        None => cannot_carry(),
    }
}

fn cannot_carry<T>() -> Result<T> {
    fail(
        "game.state holds one of the game's own objects, such as `game` itself, which cannot be \
         carried over; keep the fields that you need instead",
    )
}
