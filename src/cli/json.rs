//! Taking JSON apart, with errors that say where it is wrong and what was expected there.
//!
//! `scenario` opens a [`JsonObject`], and reads each of its keys with one of the functions here.

use serde_json::{Map, Value};

use crate::error::{Error, Result};
use crate::text;

/// Up to here, every whole number can be written as a float.
const LARGEST_EXACT_FLOAT: f64 = 9e15;

pub struct JsonObject<'a>(&'a Map<String, Value>);

impl<'a> JsonObject<'a> {
    /// Refuses one that has any key but the `known` ones.
    pub fn open(json: &'a Value, known: &[&str]) -> Result<Self> {
        let Some(fields) = json.as_object() else {
            let what = format!("an object with any of {}", known.join(", "));
            return Err(expected(&what, json));
        };
        match fields.keys().find(|key| !known.contains(&key.as_str())) {
            Some(odd) => Err(Error::usage(text::unknown_choice("key", odd, known))),
            None => Ok(Self(fields)),
        }
    }

    /// `None` if the key is missing or null.
    pub fn get<T>(
        &self,
        key: &str,
        read: impl FnOnce(&'a Value) -> Result<T>,
    ) -> Result<Option<T>> {
        match self.0.get(key) {
            None | Some(Value::Null) => Ok(None),
            Some(value) => read(value).map(Some).map_err(|error| error.within(key)),
        }
    }
}

pub fn expected(what: &str, got: &Value) -> Error {
    Error::usage(format!("expected {what}, got {:.40}", got.to_string()))
}

/// An object with any keys.
pub fn map(json: &Value) -> Result<&Map<String, Value>> {
    json.as_object().ok_or_else(|| expected("an object", json))
}

pub fn list<T>(json: &Value, read: impl Fn(&Value) -> Result<T>) -> Result<Vec<T>> {
    let items = json.as_array().ok_or_else(|| expected("a list", json))?;
    let mut list = Vec::new();
    for (item, number) in items.iter().zip(1..) {
        list.push(read(item).map_err(|error| error.within(format_args!("item {number}")))?);
    }
    Ok(list)
}

pub fn string(json: &Value) -> Result<String> {
    match json {
        Value::String(text) => Ok(text.clone()),
        _ => Err(expected("a string", json)),
    }
}

/// 5.0 counts as 5, since some languages write no other kind of number.
pub fn whole(json: &Value, most: u64) -> Result<u64> {
    let from_float = || {
        let float = json.as_f64()?;
        let is_exact = float.fract() == 0.0 && (0.0..LARGEST_EXACT_FLOAT).contains(&float);
        is_exact.then_some(float as u64)
    };
    match json.as_u64().or_else(from_float) {
        Some(number) if number <= most => Ok(number),
        _ => Err(expected(&format!("a whole number from 0 to {most}"), json)),
    }
}

/// A value as somebody would type it on a command line: a string without quotes, and 5.0 as 5.
pub fn as_typed(json: &Value) -> String {
    if let Some(text) = json.as_str() {
        return text.into();
    }
    match json.as_f64() {
        Some(float) if json.is_f64() && float.fract() == 0.0 => float.to_string(),
        _ => json.to_string(),
    }
}
