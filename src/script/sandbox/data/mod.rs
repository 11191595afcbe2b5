//! A script's `state` as plain data, to carry it into another Lua state, to hash it and to show it.

use std::collections::HashMap;
use std::ffi::c_void;

use mlua::{Lua, Result, Table, Value};

use super::charge;

/// Tables nested deeper than this are left out.
const MAX_DEPTH: usize = 64;
/// Strings are shared in Lua but copied here, so what is carried needs a limit of its own.
const MAX_BYTES: usize = 4 << 20;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub enum Datum {
    Integer(i64),
    /// The bits of a float.
    Float(u64),
    Text(Vec<u8>),
    Flag(bool),
    /// An index into the tables.
    Table(usize),
}

/// Tables may refer to each other in circles. The first is the root.
/// Functions, coroutines and metatables are left out, and so are keys that are tables.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Data(Vec<Vec<(Datum, Datum)>>);

#[derive(Default)]
struct Copier {
    data: Data,
    seen: HashMap<*const c_void, usize>,
    bytes: usize,
}

impl Copier {
    fn scalar(&mut self, value: &Value) -> Option<Datum> {
        Some(match value {
            Value::Integer(number) => Datum::Integer(*number),
            // The sign of a NaN differs between processors.
            Value::Number(number) => {
                Datum::Float(if number.is_nan() { f64::NAN } else { *number }.to_bits())
            }
            Value::Boolean(flag) => Datum::Flag(*flag),
            Value::String(text) if self.bytes <= MAX_BYTES => {
                self.bytes += text.as_bytes().len();
                Datum::Text(text.as_bytes().to_vec())
            }
            _ => return None,
        })
    }

    fn table(&mut self, table: &Table, depth: usize) -> Result<usize> {
        if let Some(&index) = self.seen.get(&table.to_pointer()) {
            return Ok(index);
        }
        let index = self.data.0.len();
        self.seen.insert(table.to_pointer(), index);
        self.data.0.push(Vec::new());
        let mut keys = Vec::new();
        table.for_each(|key: Value, _: Value| {
            keys.extend(self.scalar(&key));
            Ok(())
        })?;
        keys.sort();
        let Some(lua) = table.weak_lua().try_upgrade() else {
            return Ok(index);
        };
        for key in keys {
            let value = match table.raw_get(restore_scalar(&lua, &key)?)? {
                Value::Table(inner) if depth < MAX_DEPTH => {
                    Some(Datum::Table(self.table(&inner, depth + 1)?))
                }
                other => self.scalar(&other),
            };
            self.data.0[index].extend(value.map(|value| (key, value)));
        }
        Ok(index)
    }
}

fn restore_scalar(lua: &Lua, datum: &Datum) -> Result<Value> {
    Ok(match datum {
        Datum::Integer(number) => Value::Integer(*number),
        Datum::Float(bits) => Value::Number(f64::from_bits(*bits)),
        Datum::Text(bytes) => Value::String(lua.create_string(bytes)?),
        Datum::Flag(flag) => Value::Boolean(*flag),
        Datum::Table(_) => Value::Nil,
    })
}

impl Data {
    pub fn copy(table: &Table) -> Result<Self> {
        let mut copier = Copier::default();
        copier.table(table, 0)?;
        // Only a script's own call has to stop here; for any other the allowance is of no concern.
        let _ = charge(20 * copier.data.0.iter().map(Vec::len).sum::<usize>() + copier.bytes / 16);
        Ok(copier.data)
    }

    /// Writes the root's entries into `root`, over whatever is there.
    pub fn restore(&self, lua: &Lua, root: &Table) -> Result<()> {
        let tables = lua.create_sequence_from([root])?;
        (1..self.0.len()).try_for_each(|_| tables.raw_push(lua.create_table()?))?;
        for (entries, at) in self.0.iter().zip(1..) {
            let table: Table = tables.raw_get(at)?;
            for (key, value) in entries {
                charge(10)?;
                let value = match value {
                    Datum::Table(index) => tables.raw_get(index + 1)?,
                    scalar => restore_scalar(lua, scalar)?,
                };
                table.raw_set(restore_scalar(lua, key)?, value)?;
            }
        }
        Ok(())
    }

    /// One line for each of the root's entries.
    pub fn lines(&self) -> Vec<String> {
        self.0
            .first()
            .into_iter()
            .flatten()
            .map(|entry| self.show_entry(entry, 2))
            .collect()
    }

    /// The root on one line.
    pub fn summary(&self) -> String {
        self.show(&Datum::Table(0), 2)
    }

    fn show_entry(&self, (key, value): &(Datum, Datum), depth: usize) -> String {
        format!(
            "{} = {}",
            self.show(key, 0).trim_matches('"'),
            self.show(value, depth)
        )
    }

    fn show(&self, datum: &Datum, depth: usize) -> String {
        match datum {
            Datum::Integer(number) => number.to_string(),
            Datum::Float(bits) => format!("{:?}", f64::from_bits(*bits)),
            Datum::Text(bytes) => format!("\"{:.60}\"", String::from_utf8_lossy(bytes)),
            Datum::Flag(flag) => flag.to_string(),
            Datum::Table(_) if depth == 0 => "{...}".into(),
            Datum::Table(index) => {
                let item = |(entry, at): (&(Datum, Datum), i64)| match entry {
                    (Datum::Integer(key), value) if *key == at => self.show(value, depth - 1),
                    _ => self.show_entry(entry, depth - 1),
                };
                format!(
                    "{{{}}}",
                    self.0[*index]
                        .iter()
                        .zip(1..)
                        .take(12)
                        .map(item)
                        .collect::<Vec<_>>()
                        .join(", ")
                )
            }
        }
    }
}
