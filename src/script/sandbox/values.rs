//! Checked reading of what scripts hand over. Access is raw, so reading never runs a script.

use std::fmt::Display;
use std::ops::RangeInclusive;

use mlua::{Function, Lua, Result, Table, Value};

use crate::script::sandbox;
use crate::term::Color;
use crate::text;

/// Whole numbers up to this survive a trip through a float or JSON.
pub const BIG: i64 = 1 << 53;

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
    value
        .as_boolean()
        .map_or_else(|| expected("true or false", value), Ok)
}

pub fn number(value: &Value, range: RangeInclusive<f64>) -> Result<f64> {
    match value
        .as_number()
        .or(value.as_integer().map(|whole| whole as f64))
    {
        Some(number) if range.contains(&number) => Ok(number),
        _ => expected(
            format_args!("a number from {} to {}", range.start(), range.end()),
            value,
        ),
    }
}

pub fn whole<T: TryFrom<i64>>(value: &Value, range: RangeInclusive<i64>) -> Result<T> {
    let exact = value
        .as_number()
        .filter(|number| number.fract() == 0.0)
        .map(|number| number as i64);
    match value
        .as_integer()
        .or(exact)
        .filter(|number| range.contains(number))
        .map(T::try_from)
    {
        Some(Ok(number)) => Ok(number),
        _ if *range.start() <= -BIG => expected("a whole number", value),
        _ => expected(
            format_args!("a whole number from {} to {}", range.start(), range.end()),
            value,
        ),
    }
}

/// Like [`whole`], but a fraction is rounded down, so that `score * 1.5` just works.
pub fn amount<T: TryFrom<i64>>(value: &Value, range: RangeInclusive<i64>) -> Result<T> {
    // The margin keeps a last-bit difference between platforms from changing the result.
    whole(
        &value.as_number().map_or_else(
            || value.clone(),
            |number| Value::Number((number + 1e-9).floor()),
        ),
        range,
    )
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
            Ok(text::printable(
                &String::from_utf8_lossy(&bytes[..bytes.len().min(limit * 4)]),
                limit,
            ))
        }
        Value::Integer(number) => Ok(number.to_string()),
        Value::Number(number) => Ok(((number * 100.0).round() / 100.0)
            .to_string()
            .chars()
            .take(limit)
            .collect()),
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
    color.map_or_else(
        || expected("a colour: \"#rrggbb\", 0 to 255, or \"terminal\"", value),
        Ok,
    )
}

pub fn choice<T: Copy>(value: &Value, table: &[(&str, T)]) -> Result<T> {
    checked(text::choose("value", &string(value, 60)?, table))
}

pub fn function(value: &Value) -> Result<Function> {
    value
        .as_function()
        .cloned()
        .map_or_else(|| expected("a function", value), Ok)
}

pub fn table(value: &Value) -> Result<Table> {
    value
        .as_table()
        .cloned()
        .map_or_else(|| expected("a table", value), Ok)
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
    if let Some(((key, _), _)) = entries
        .iter()
        .zip(1..)
        .find(|((key, _), at)| key.as_integer() != Some(*at))
    {
        return fail(format!(
            "expected a list, but it has the key {}",
            describe(key)
        ));
    }
    if !count.contains(&entries.len()) {
        return fail(format!(
            "expected {} to {} items, got {}",
            count.start(),
            count.end(),
            entries.len()
        ));
    }
    entries
        .iter()
        .zip(1..)
        .map(|((_, item), at)| named(format_args!("item {at}"), read(item)))
        .collect()
}

/// The items of a table whose keys are all strings, in the order of the keys.
pub fn map<T>(value: &Value, read: impl Fn(&str, &Value) -> Result<T>) -> Result<Vec<T>> {
    let read_entry = |(key, item): &(Value, Value)| {
        let key = named("key", string(key, 200))?;
        named(&key, read(&key, item))
    };
    entries(&table(value)?)?.iter().map(read_entry).collect()
}

/// A table's entries in the same order in every run.
pub fn entries(table: &Table) -> Result<Vec<(Value, Value)>> {
    sandbox::sorted_keys(table)?
        .into_iter()
        .map(|key| Ok((key.clone(), table.raw_get(key)?)))
        .collect()
}

/// A table with a known set of keys.
pub struct Fields(Table);

impl Fields {
    pub fn new(value: &Value, kind: &str, known: &[&str]) -> Result<Self> {
        Self::explaining(value, known, |name| text::unknown(kind, name, known))
    }

    /// Like [`Self::new`], with the caller's own words for an unknown key.
    pub fn explaining(
        value: &Value,
        known: &[&str],
        explain: impl Fn(&str) -> String,
    ) -> Result<Self> {
        let table = table(value)?;
        for key in sandbox::sorted_keys(&table)? {
            let name = string(&key, 200).unwrap_or_else(|_| describe(&key));
            if !known.contains(&name.as_str()) {
                return fail(explain(&name));
            }
        }
        Ok(Self(table))
    }

    pub fn get<T>(&self, key: &str, read: impl FnOnce(&Value) -> Result<T>) -> Result<Option<T>> {
        named(key, optional(&self.0.raw_get(key)?, read))
    }

    pub fn require<T>(&self, key: &str, read: impl FnOnce(&Value) -> Result<T>) -> Result<T> {
        self.get(key, read)?
            .map_or_else(|| fail(format!("'{key}' is missing")), Ok)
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
    fail(text::unknown(
        kind,
        &string(key, 200).unwrap_or_else(|_| describe(key)),
        known,
    ))
}

/// A metatable under which a missing key is an error, so that a typo never passes unseen.
pub fn strict(lua: &Lua, kind: &'static str) -> Result<Table> {
    let refuse = lua.create_function(move |_, (table, key): (Table, Value)| {
        let known = map(&Value::Table(table), |name, _| Ok(name.to_owned()))?;
        no_such::<()>(
            kind,
            &key,
            &known.iter().map(String::as_str).collect::<Vec<_>>(),
        )
    })?;
    lua.create_table_from([("__index", &refuse), ("__newindex", &refuse)])
}
