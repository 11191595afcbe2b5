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
    charge(FIELD_COST * N)?;
    let table = lua.create_table_from(fields)?;
    table.set_metatable(Some(record_metatable(lua)?))?;
    Ok(table)
}

fn record_metatable(lua: &Lua) -> Result<Table> {
    let Some(metatable) = lua.named_registry_value::<Option<Table>>(RECORD_METATABLE)? else {
        let metatable = values::strict(lua, "field")?;
        lua.set_named_registry_value(RECORD_METATABLE, &metatable)?;
        return Ok(metatable);
    };
    // A script can reach this table, and a finalizer would run uncounted, when the collector likes.
    metatable.raw_set("__gc", Value::Nil)?;
    Ok(metatable)
}
