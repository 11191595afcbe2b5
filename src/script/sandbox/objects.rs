//! What the objects that scripts are handed have in common: methods that name a wrong argument,
//! and members that cannot be misspelt unseen.
//!
//! A userdata type calls [`add_method`] for each method and then [`refuse_others`].

use mlua::{Lua, MetaMethod, MultiValue, Result, Table, UserDataMethods, Value};

use super::charge;
use super::values::{self, named};

/// What a call into Rust costs, in instructions.
const CALL_COST: usize = 20;
/// What one field of a record costs.
const FIELD_COST: usize = 20;
/// The name in Lua's registry of the metatable that records share.
const RECORD_METATABLE: &str = "strict fields";

/// What Lua's own errors call `game`, `match` and `screen`. Scripts can catch and read those.
pub const HANDLE: &str = "Handle";
/// The metamethod that makes a table of an object, which can then outlive a reload.
pub const AS_TABLE: &str = "as table";

/// The arguments of a method after `self`.
pub struct Arguments {
    given: MultiValue,
    /// Nil, to lend in place of one that was left out.
    missing: Value,
}

impl std::ops::Index<usize> for Arguments {
    type Output = Value;

    fn index(&self, index: usize) -> &Value {
        self.given.get(index).unwrap_or(&self.missing)
    }
}

/// Gives a userdata type methods that say what is wrong when they are called with a dot.
pub fn add_method<T: 'static>(
    methods: &mut impl UserDataMethods<T>,
    (object, name): (&'static str, &'static str),
    method: impl Fn(&Lua, &T, &Arguments) -> Result<MultiValue> + 'static,
) {
    methods.add_function(name, move |lua, mut given: MultiValue| {
        charge(CALL_COST)?;
        let first = given.pop_front();
        let this = first.as_ref().and_then(Value::as_userdata);
        let Some(this) = this.and_then(|this| this.borrow::<T>().ok()) else {
            return values::fail(format!(
                "write {object}:{name}(...) with a colon, not a dot"
            ));
        };
        let missing = Value::Nil;
        let result = method(lua, &this, &Arguments { given, missing });
        named(format_args!("{object}:{name}"), result)
    });
}

/// Makes any other member an error that suggests the nearest one, and names it for `tostring`.
pub fn refuse_others<T: 'static>(
    methods: &mut impl UserDataMethods<T>,
    object: &'static str,
    members: fn() -> Vec<&'static str>,
) {
    methods.add_meta_function(MetaMethod::Index, move |_, (_, key): (Value, Value)| {
        named(object, values::no_such::<()>("field", &key, &members()))
    });
    methods.add_meta_function(MetaMethod::NewIndex, move |_, (_, key): (Value, Value)| {
        match values::string(&key, values::LONGEST_KEY) {
            Ok(name) if members().contains(&name.as_str()) => {
                values::fail(format!("{object}.{name} cannot be changed"))
            }
            _ => named(object, values::no_such::<()>("field", &key, &members())),
        }
    });
    methods.add_meta_function(MetaMethod::ToString, move |_, _: Value| Ok(object));
}

/// A table in which a misspelt field is an error.
pub fn record<const N: usize>(lua: &Lua, fields: [(&str, Value); N]) -> Result<Table> {
    record_under(lua, RECORD_METATABLE, fields)
}

/// Likewise, with the metatable that Lua's registry has under this name.
pub fn record_under<const N: usize>(
    lua: &Lua,
    name: &str,
    fields: [(&str, Value); N],
) -> Result<Table> {
    charge(FIELD_COST * N)?;
    let table = lua.create_table_from(fields)?;
    let metatable = shared_metatable(lua, name, || values::strict(lua, "field"))?;
    table.set_metatable(Some(metatable))?;
    Ok(table)
}

/// An empty table that can have any of these keys, and no other. `kind` is what errors call a key,
/// and stands for one set of them.
pub fn open_record(lua: &Lua, kind: &'static str, keys: &'static [&str]) -> Result<Table> {
    charge(FIELD_COST * keys.len())?;
    let table = lua.create_table_with_capacity(0, keys.len())?;
    let metatable = shared_metatable(lua, kind, || open_metatable(lua, kind, keys))?;
    table.set_metatable(Some(metatable))?;
    Ok(table)
}

pub fn open_metatable(lua: &Lua, kind: &'static str, keys: &'static [&str]) -> Result<Table> {
    let check = move |key: &Value| match key.as_string() {
        Some(name) if keys.iter().any(|known| name == known) => Ok(()),
        _ => values::no_such(kind, key, keys),
    };
    let read = lua.create_function(move |_, (_, key): (Table, Value)| check(&key))?;
    let write = lua.create_function(move |_, (table, key, value): (Table, Value, Value)| {
        check(&key)?;
        table.raw_set(key, value)
    })?;
    lua.create_table_from([("__index", read), ("__newindex", write)])
}

/// Made once for each Lua state, and kept in its registry under `name`.
fn shared_metatable(lua: &Lua, name: &str, make: impl FnOnce() -> Result<Table>) -> Result<Table> {
    let Some(metatable) = lua.named_registry_value::<Option<Table>>(name)? else {
        let metatable = make()?;
        lua.set_named_registry_value(name, &metatable)?;
        return Ok(metatable);
    };
    // A script can reach this table, and a finalizer would run uncounted, when the collector likes.
    metatable.raw_set("__gc", Value::Nil)?;
    Ok(metatable)
}
