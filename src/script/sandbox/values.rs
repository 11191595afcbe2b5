//! Checked reading of what scripts hand over. Access is raw, so reading never runs a script.
//!
//! Each reader takes a value and fails in words for the script's author. Readers nest, as in
//! `list(value, 1..=4, color)`, and are called within `Sandbox::run` or `Sandbox::read`.

use std::convert::identity;
use std::fmt::Display;
use std::ops::RangeInclusive;

use mlua::{Function, Lua, Result, Table, Value};

use super::library1::complaints;
use super::limits::running_version;
use super::order::{RankedKey, sorted_entries};
use crate::term::Color;
use crate::text;

/// Whole numbers up to this survive a trip through a float or JSON.
pub const BIG: i64 = 1 << 53;
/// In bytes.
pub const LONGEST_KEY: usize = 200;
const LONGEST_CHOICE: usize = 60;
/// Keeps a difference in the last bit from changing what a number is rounded down to.
const ROUNDING_MARGIN: f64 = 1e-9;

pub fn fail<T>(message: impl Display) -> Result<T> {
    Err(mlua::Error::runtime(message))
}

/// Puts the name of a key or argument in front of an error about its value.
pub fn named<T>(name: impl Display, result: Result<T>) -> Result<T> {
    result.map_err(|error| match error {
        mlua::Error::RuntimeError(message) => mlua::Error::runtime(format!("{name}: {message}")),
        other => other,
    })
}

pub fn checked<T>(result: std::result::Result<T, String>) -> Result<T> {
    result.map_err(mlua::Error::runtime)
}

pub fn expected<T>(what: impl Display, value: &Value) -> Result<T> {
    fail(format!("expected {what}, got {}", describe(value)))
}

/// A value in a few words, the same in every run.
pub fn describe(value: &Value) -> String {
    match value {
        Value::Nil => "nil".into(),
        Value::Boolean(flag) => flag.to_string(),
        Value::Integer(number) => number.to_string(),
        Value::Number(number) => format!("{number:?}"),
        Value::String(string) => format!("\"{:.40}\"", string.to_string_lossy()),
        other => format!("a {}", other.type_name()),
    }
}

pub fn is_false(value: &Value) -> bool {
    matches!(value, Value::Boolean(false))
}

pub fn boolean(value: &Value) -> Result<bool> {
    match value {
        Value::Boolean(flag) => Ok(*flag),
        _ => expected("true or false", value),
    }
}

pub fn number(value: &Value, range: RangeInclusive<f64>) -> Result<f64> {
    let number = match value {
        Value::Integer(whole) => Some(*whole as f64),
        _ => value.as_number(),
    };
    if let Some(number) = number.filter(|number| range.contains(number)) {
        return Ok(number);
    }
    match range.into_inner() {
        (f64::MIN, f64::MAX) => expected("a finite number", value),
        (low, high) => expected(format_args!("a number from {low} to {high}"), value),
    }
}

pub fn whole<T: TryFrom<i64>>(value: &Value, range: RangeInclusive<i64>) -> Result<T> {
    let number = match value {
        Value::Number(number) if number.fract() == 0.0 => Some(*number as i64),
        _ => value.as_integer(),
    };
    if let Some(number) = number.filter(|number| range.contains(number))
        && let Ok(number) = T::try_from(number)
    {
        return Ok(number);
    }
    let (low, high) = range.into_inner();
    if low <= -BIG {
        return expected("a whole number", value);
    }
    expected(format_args!("a whole number from {low} to {high}"), value)
}

/// Like [`whole`], but a fraction is rounded down, so that `score * 1.5` just works.
pub fn amount<T: TryFrom<i64>>(value: &Value, range: RangeInclusive<i64>) -> Result<T> {
    match value {
        Value::Number(number) => whole(&Value::Number((number + ROUNDING_MARGIN).floor()), range),
        _ => whole(value, range),
    }
}

/// A string as it is, of at most `limit` bytes.
pub fn string(value: &Value, limit: usize) -> Result<String> {
    match value {
        Value::String(string) if string.as_bytes().len() <= limit => Ok(string.to_string_lossy()),
        Value::String(_) => expected(format_args!("at most {limit} characters"), value),
        _ => expected("a string", value),
    }
}

/// A string or number to show, cut to `limit` characters and made safe for a terminal.
pub fn words(value: &Value, limit: usize) -> Result<String> {
    match value {
        Value::String(string) => {
            let bytes = string.as_bytes();
            let start = &bytes[..bytes.len().min(limit * char::MAX_LEN_UTF8)];
            Ok(text::printable(&String::from_utf8_lossy(start), limit))
        }
        Value::Integer(number) => Ok(number.to_string()),
        Value::Number(number) => {
            let to_hundredths = (number * 100.0).round() / 100.0;
            Ok(to_hundredths.to_string().chars().take(limit).collect())
        }
        _ => expected("a string", value),
    }
}

/// One character that can stand for a block.
pub fn letter(value: &Value) -> Result<u8> {
    match value.as_string().map(|string| string.as_bytes()).as_deref() {
        Some(&[letter]) if letter.is_ascii_graphic() => Ok(letter),
        _ => expected("a single letter or sign", value),
    }
}

pub fn color(value: &Value) -> Result<Color> {
    let color = match value {
        Value::String(text) => Color::parse(&text.to_string_lossy()),
        _ => whole(value, 0..=255).ok().map(Color::Palette),
    };
    match color {
        Some(color) => Ok(color),
        None => expected("a colour: \"#rrggbb\", 0 to 255, or \"terminal\"", value),
    }
}

pub fn choice<T: Copy>(value: &Value, table: &[(&str, T)]) -> Result<T> {
    let name = string(value, LONGEST_CHOICE)?;
    checked(text::choose("value", &name, table))
}

pub fn function(value: &Value) -> Result<Function> {
    match value {
        Value::Function(function) => Ok(function.clone()),
        _ => expected("a function", value),
    }
}

pub fn table(value: &Value) -> Result<Table> {
    match value {
        Value::Table(table) => Ok(table.clone()),
        _ => expected("a table", value),
    }
}

pub fn optional<T>(value: &Value, read: impl FnOnce(&Value) -> Result<T>) -> Result<Option<T>> {
    if value.is_nil() {
        Ok(None)
    } else {
        read(value).map(Some)
    }
}

/// `false` turns something off.
pub fn unless_false<T>(value: &Value, read: impl FnOnce(&Value) -> Result<T>) -> Result<Option<T>> {
    if is_false(value) {
        Ok(None)
    } else {
        read(value).map(Some)
    }
}

/// The items of a list that has no other keys.
pub fn list<T>(
    value: &Value,
    count: RangeInclusive<usize>,
    read: impl Fn(&Value) -> Result<T>,
) -> Result<Vec<T>> {
    let entries = entries(&table(value)?)?;
    for ((key, _), position) in entries.iter().zip(1..) {
        if key.as_integer() != Some(position) {
            let key = describe(key);
            return fail(format!("expected a list, but it has the key {key}"));
        }
    }
    let length = entries.len();
    if !count.contains(&length) {
        let (fewest, most) = count.into_inner();
        return fail(format!("expected {fewest} to {most} items, got {length}"));
    }
    let mut items = Vec::with_capacity(length);
    for ((_, item), position) in entries.iter().zip(1..) {
        items.push(named(format_args!("item {position}"), read(item))?);
    }
    Ok(items)
}

/// The items of a table whose keys are all strings, in the order of the keys.
pub fn map<T>(value: &Value, read: impl Fn(&str, &Value) -> Result<T>) -> Result<Vec<T>> {
    let mut items = Vec::new();
    for (key, item) in entries(&table(value)?)? {
        let key = named("key", string(&key, LONGEST_KEY))?;
        items.push(named(&key, read(&key, &item))?);
    }
    Ok(items)
}

/// A table's keys and values, in the same order in every run.
pub fn entries(table: &Table) -> Result<Vec<(Value, Value)>> {
    let entries = sorted_entries(table, identity)?.into_iter();
    Ok(entries.map(|(ranked, value)| (ranked.key, value)).collect())
}

fn name_of_key(key: &Value) -> String {
    string(key, LONGEST_KEY).unwrap_or_else(|_| describe(key))
}

/// A table with a known set of keys. It is copied once, since asking Lua for each key is slow.
pub struct Fields {
    entries: Vec<(RankedKey, Value)>,
}

impl Fields {
    pub fn new(value: &Value, kind: &str, known: &[&str]) -> Result<Self> {
        Self::explaining(value, known, |name| unknown(kind, name, known))
    }

    /// Like [`Self::new`], with the caller's own words for an unknown key.
    pub fn explaining(
        value: &Value,
        known: &[&str],
        explain: impl Fn(&str) -> String,
    ) -> Result<Self> {
        let entries = sorted_entries(&table(value)?, identity)?;
        let is_known = |key: &RankedKey| known.iter().any(|name| key.is(name));
        match entries.iter().find(|(key, _)| !is_known(key)) {
            Some((unknown, _)) => fail(explain(&name_of_key(&unknown.key))),
            None => Ok(Self { entries }),
        }
    }

    pub fn get<T>(&self, key: &str, read: impl FnOnce(&Value) -> Result<T>) -> Result<Option<T>> {
        let entry = self.entries.iter().find(|(other, _)| other.is(key));
        named(key, entry.map(|(_, value)| read(value)).transpose())
    }

    pub fn require<T>(&self, key: &str, read: impl FnOnce(&Value) -> Result<T>) -> Result<T> {
        match self.get(key, read)? {
            Some(value) => Ok(value),
            None => fail(format!("'{key}' is missing")),
        }
    }

    /// Overwrites `target` if the key is there.
    pub fn update<T>(
        &self,
        key: &str,
        target: &mut T,
        read: impl FnOnce(&Value) -> Result<T>,
    ) -> Result<()> {
        if let Some(value) = self.get(key, read)? {
            *target = value;
        }
        Ok(())
    }
}

/// The error for reading or writing a field that does not exist.
pub fn no_such<T>(kind: &str, key: &Value, known: &[&str]) -> Result<T> {
    fail(unknown(kind, &name_of_key(key), known))
}

fn unknown(kind: &str, name: &str, known: &[&str]) -> String {
    if running_version().has_standard_library() {
        text::unknown(kind, name, known)
    } else {
        complaints::unknown(kind, name, known)
    }
}

/// A metatable under which a missing key is an error, so that a typo never passes unseen.
pub fn strict(lua: &Lua, kind: &'static str) -> Result<Table> {
    let refuse = lua.create_function(move |_, (table, key): (Table, Value)| {
        let known = map(&Value::Table(table), |name, _| Ok(name.to_owned()))?;
        let known: Vec<&str> = known.iter().map(String::as_str).collect();
        no_such::<()>(kind, &key, &known)
    })?;
    lua.create_table_from([("__index", &refuse), ("__newindex", &refuse)])
}
