//! What the objects that scripts are handed have in common: methods that name a wrong argument,
//! and members that cannot be misspelt unseen.

use mlua::{Lua, MetaMethod, MultiValue, Result, Table, UserDataMethods, Value};

use super::charge;
use super::values::{self, named};

/// What a call into Rust costs, in instructions.
const CALL_COST: usize = 20;

/// The arguments of a method after `self`, and the nil that stands for a missing one.
pub struct Arguments(MultiValue, Value);

impl std::ops::Index<usize> for Arguments {
    type Output = Value;

    fn index(&self, index: usize) -> &Value {
        self.0.get(index).unwrap_or(&self.1)
    }
}

/// Gives a userdata type methods that say what is wrong when they are called with a dot.
pub fn add_method<T: 'static>(
    methods: &mut impl UserDataMethods<T>,
    (object, name): (&'static str, &'static str),
    method: impl Fn(&Lua, &T, &Arguments) -> Result<MultiValue> + 'static,
) {
    methods.add_function(name, move |lua, mut arguments: MultiValue| {
        charge(CALL_COST)?;
        let first = arguments.pop_front();
        match first
            .as_ref()
            .and_then(Value::as_userdata)
            .and_then(|this| this.borrow::<T>().ok())
        {
            Some(this) => named(
                format_args!("{object}:{name}"),
                method(lua, &this, &Arguments(arguments, Value::Nil)),
            ),
            None => values::fail(format!(
                "write {object}:{name}(...) with a colon, not a dot"
            )),
        }
    });
}

/// Makes any other member an error that suggests the nearest one, and keeps addresses out of `tostring`.
pub fn refuse_others<T: 'static>(
    methods: &mut impl UserDataMethods<T>,
    object: &'static str,
    members: fn() -> Vec<&'static str>,
) {
    methods.add_meta_function(MetaMethod::Index, move |_, (_, key): (Value, Value)| {
        named(object, values::no_such::<()>("field", &key, &members()))
    });
    methods.add_meta_function(MetaMethod::NewIndex, move |_, (_, key): (Value, Value)| {
        match values::string(&key, 200) {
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
    const KEY: &str = "strict fields";
    if lua.named_registry_value::<Value>(KEY)?.is_nil() {
        lua.set_named_registry_value(KEY, values::strict(lua, "field")?)?;
    }
    charge(20 * N)?;
    let table = lua.create_table_from(fields)?;
    table.set_metatable(lua.named_registry_value(KEY)?)?;
    Ok(table)
}
