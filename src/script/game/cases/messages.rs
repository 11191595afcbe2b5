//! What passes between a test and whoever runs it: a command reads its arguments from a
//! [`Request`], and answers with a [`Reply`].

use std::ops::RangeInclusive;

use mlua::{IntoLua, Lua, Table, Value};
use serde_json::Value as Json;

use crate::engine::Lock;
use crate::error::{Error, Result};
use crate::script::game::runtime::Runtime;
use crate::script::sandbox::data::Data;
use crate::script::sandbox::values;

const LONGEST_TEXT: usize = 10_000;

/// A call of one of the commands of `t`.
pub struct Request {
    /// The command's place in the list that the run was begun with.
    pub command: usize,
    /// From 0.
    pub seat: usize,
    pub(super) arguments: Table,
}

impl Request {
    /// Arguments count from 0, after `t`.
    pub fn text(&self, index: usize) -> Result<String> {
        self.read(index, |text| values::string(text, LONGEST_TEXT))
    }

    pub fn whole<T: TryFrom<i64>>(&self, index: usize, range: RangeInclusive<i64>) -> Result<T> {
        self.read(index, |number| values::whole(number, range))
    }

    /// All of the arguments, for another Lua state.
    pub fn data(&self) -> Result<Data> {
        Data::whole(&self.arguments).map_err(wrong_argument)
    }

    fn read<T>(&self, index: usize, read: impl FnOnce(&Value) -> mlua::Result<T>) -> Result<T> {
        let argument = self.arguments.raw_get(index + 1);
        let value = argument.and_then(|argument| read(&argument));
        value.map_err(wrong_argument)
    }
}

fn wrong_argument(error: mlua::Error) -> Error {
    match error {
        mlua::Error::RuntimeError(message) => Error::usage(message),
        other => Error::usage(other),
    }
}

/// What a command returns to the test.
pub enum Reply {
    /// `null` is nil.
    Plain(Json),
    Lock(Lock),
    /// A list of any number of results.
    Copied(Data),
}

impl Reply {
    pub const NOTHING: Self = Self::Plain(Json::Null);

    pub fn of(value: impl Into<Json>) -> Self {
        Self::Plain(value.into())
    }

    /// As a list of results.
    pub(super) fn to_lua(&self, lua: &Lua, runtime: &Runtime) -> mlua::Result<Table> {
        let results = lua.create_table()?;
        match self {
            Self::Plain(json) => results.raw_set(1, json_to_lua(lua, json)?)?,
            Self::Lock(lock) => results.raw_set(1, runtime.last_lock.handle(lua, lock)?)?,
            Self::Copied(data) => data.restore(lua, &results)?,
        }
        Ok(results)
    }
}

fn json_to_lua(lua: &Lua, json: &Json) -> mlua::Result<Value> {
    match json {
        Json::Null => Ok(Value::Nil),
        Json::Bool(flag) => flag.into_lua(lua),
        Json::Number(number) if number.is_i64() => number.as_i64().into_lua(lua),
        Json::Number(number) => number.as_f64().into_lua(lua),
        Json::String(text) => text.as_str().into_lua(lua),
        Json::Array(items) => {
            let items = items.iter().map(|item| json_to_lua(lua, item));
            items.collect::<mlua::Result<Vec<_>>>()?.into_lua(lua)
        }
        Json::Object(fields) => {
            let table = lua.create_table()?;
            for (key, value) in fields {
                table.raw_set(key.as_str(), json_to_lua(lua, value)?)?;
            }
            table.into_lua(lua)
        }
    }
}
