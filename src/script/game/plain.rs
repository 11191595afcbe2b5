//! Lua values as [`Plain`] ones, and back: numbers, strings, booleans and tables of those.
//!
//! A list is a JSON array, and any other table an object. There a whole-number key is written
//! `"[3]"`, a string key that begins with `[` gets another, and an infinite number is
//! `{"[infinity]": 1}` or `-1`. Replays and `progress.json` hold this form.

use std::collections::BTreeMap;

use mlua::{IntoLua, Lua, Result, Table, Value};
use serde_json::{Map, Value as Json, json};

use crate::engine::Plain;
use crate::script::sandbox::charge;
use crate::script::sandbox::values::{self, fail};

/// In bytes of JSON.
pub const MAX_DATA_SIZE: usize = 256;
pub const MAX_MESSAGE_SIZE: usize = 1024;
pub const MAX_SAVED_SIZE: usize = 64 * 1024;
const DEEPEST_TABLE: usize = 16;
const INFINITY: &str = "[infinity]";
/// What one value costs, in instructions.
const VALUE_COST: usize = 20;

pub fn read(value: &Value, limit: usize) -> Result<Plain> {
    let mut reader = Reader { size: 0, limit };
    let plain = Plain::of(&reader.value(value, 0)?);
    reader.size = 0;
    reader.count(plain.size())?;
    Ok(plain)
}

struct Reader {
    /// No more than the text will have, so that reading can stop early.
    size: usize,
    limit: usize,
}

impl Reader {
    fn count(&mut self, bytes: usize) -> Result<()> {
        self.size += bytes;
        if self.size > self.limit {
            return fail(format!(
                "it is larger than {} bytes, written as JSON",
                self.limit
            ));
        }
        Ok(())
    }

    fn value(&mut self, value: &Value, depth: usize) -> Result<Json> {
        charge(VALUE_COST)?;
        self.count(1)?;
        Ok(match value {
            Value::Boolean(flag) => json!(flag),
            Value::Integer(number) => json!(number),
            Value::Number(number) if number.is_finite() => json!(number),
            Value::Number(number) if number.is_infinite() => {
                json!({ INFINITY: number.signum() as i64 })
            }
            Value::String(text) => json!(self.text(&text.as_bytes())?),
            Value::Table(table) if depth < DEEPEST_TABLE => self.table(table, depth + 1)?,
            Value::Table(_) => {
                return fail(format!(
                    "its tables nest more than {DEEPEST_TABLE} deep, or in a circle"
                ));
            }
            Value::Number(_) => return fail("it holds a NaN"),
            _ => return values::expected("numbers, strings, booleans or tables of those", value),
        })
    }

    fn text(&mut self, bytes: &[u8]) -> Result<String> {
        self.count(bytes.len())?;
        String::from_utf8(bytes.into()).or_else(|_| fail("it holds a string that is not UTF-8"))
    }

    fn table(&mut self, table: &Table, depth: usize) -> Result<Json> {
        let entries = values::entries(table)?;
        let mut places = entries.iter().zip(1..);
        let is_list = places.all(|((key, _), place)| key.as_integer() == Some(place));
        if is_list && !entries.is_empty() {
            return entries
                .iter()
                .map(|(_, item)| self.value(item, depth))
                .collect();
        }
        let mut object = Map::new();
        for (key, item) in &entries {
            object.insert(self.key(key)?, self.value(item, depth)?);
        }
        Ok(object.into())
    }

    fn key(&mut self, key: &Value) -> Result<String> {
        match key {
            Value::Integer(number) => Ok(format!("[{number}]")),
            Value::String(text) => {
                let text = self.text(&text.as_bytes())?;
                Ok(if text.starts_with('[') {
                    format!("[{text}")
                } else {
                    text
                })
            }
            _ => values::expected("keys that are strings or whole numbers", key),
        }
    }
}

pub fn to_lua(lua: &Lua, plain: &Plain) -> Result<Value> {
    json_to_lua(lua, &plain.to_json())
}

fn json_to_lua(lua: &Lua, json: &Json) -> Result<Value> {
    charge(VALUE_COST)?;
    match json {
        Json::Null => Ok(Value::Nil),
        Json::Bool(flag) => flag.into_lua(lua),
        Json::Number(number) => match number.as_i64() {
            Some(whole) => whole.into_lua(lua),
            None => number.as_f64().into_lua(lua),
        },
        Json::String(text) => text.as_str().into_lua(lua),
        Json::Array(items) => {
            let table = lua.create_table()?;
            for (item, place) in items.iter().zip(1..) {
                table.raw_set(place, json_to_lua(lua, item)?)?;
            }
            Ok(Value::Table(table))
        }
        Json::Object(object) => object_to_lua(lua, object),
    }
}

fn object_to_lua(lua: &Lua, object: &Map<String, Json>) -> Result<Value> {
    if let Some(sign) = object.get(INFINITY).and_then(Json::as_f64) {
        return Ok(Value::Number(f64::INFINITY.copysign(sign)));
    }
    let table = lua.create_table()?;
    for (key, item) in object {
        let unbracketed = key.strip_prefix('[');
        let number = unbracketed.and_then(|rest| rest.strip_suffix(']')?.parse::<i64>().ok());
        let key = match number {
            Some(number) => Value::Integer(number),
            None => unbracketed.unwrap_or(key).into_lua(lua)?,
        };
        table.raw_set(key, json_to_lua(lua, item)?)?;
    }
    Ok(Value::Table(table))
}

/// Makes in `target` the changes that lead from `before` to `after`, and leaves the rest of it as
/// it is. Lists change as a whole.
pub fn merge_changes(target: &mut Json, before: &Json, after: &Json) {
    let is_table = |json: &Json| {
        json.as_object()
            .is_some_and(|keys| !keys.contains_key(INFINITY))
    };
    let can_merge = is_table(target) && is_table(after);
    let (Json::Object(kept), Json::Object(keys), true) = (&mut *target, after, can_merge) else {
        return target.clone_from(after);
    };
    kept.retain(|key, _| before.get(key).is_none() || keys.contains_key(key));
    for (key, value) in keys {
        if before[key] != *value {
            merge_changes(kept.entry(key).or_insert(Json::Null), &before[key], value);
        }
    }
}

/// What is listed under a message's `topic`, if it has one.
pub fn by_topic<'a, T>(message: &Plain, topics: &'a BTreeMap<String, T>) -> Option<&'a T> {
    topics.get(message.to_json().get("topic")?.as_str()?)
}
