//! [`Data::copy`]: the part of a state that checksums cover, and that the first engine carries.
//! Where it cuts, and the order in which it numbers tables, are in every stored checksum.

use std::collections::HashMap;
use std::ffi::c_void;

use mlua::{Lua, Result, Table, Value};

use super::{Data, Datum, KeyValue};
use crate::script::sandbox::limits::spend;

/// Tables nested deeper than this are left out.
const DEEPEST_TABLE: usize = 64;
/// Strings are left out once this much has been copied.
const MAX_BYTES: usize = 4 << 20;
/// In instructions.
const ENTRY_COST: usize = 20;
const BYTES_AN_INSTRUCTION: usize = 16;

impl Data {
    /// Also leaves out what is too deep or too large, and keys that are tables.
    pub fn copy(table: &Table) -> Result<Self> {
        let Some(lua) = table.weak_lua().try_upgrade() else {
            return Ok(Self::default());
        };
        let mut copier = BoundedCopier::default();
        copier.table(&lua, table, 0)?;
        // A script that asked for this and cannot pay is stopped at its next payment.
        spend(ENTRY_COST * copier.data.entry_count() + copier.bytes / BYTES_AN_INSTRUCTION);
        Ok(copier.data)
    }
}

#[derive(Default)]
struct BoundedCopier {
    data: Data,
    indices: HashMap<*const c_void, usize>,
    bytes: usize,
}

impl BoundedCopier {
    fn scalar(&mut self, value: &Value) -> Option<Datum> {
        match value {
            Value::String(text) if self.bytes <= MAX_BYTES => {
                let bytes = text.as_bytes();
                self.bytes += bytes.len();
                Some(Datum::Text(bytes.as_ref().into()))
            }
            _ => Datum::of_simple(value),
        }
    }

    fn table(&mut self, lua: &Lua, table: &Table, depth: usize) -> Result<usize> {
        if let Some(&index) = self.indices.get(&table.to_pointer()) {
            return Ok(index);
        }
        let index = self.data.tables.len();
        self.indices.insert(table.to_pointer(), index);
        self.data.tables.push(Vec::new());
        for key in self.sorted_keys(table)? {
            let value = match table.raw_get(key.to_scalar(lua)?)? {
                Value::Table(inner) if depth < DEEPEST_TABLE => {
                    Some(Datum::Table(self.table(lua, &inner, depth + 1)?))
                }
                other => self.scalar(&other),
            };
            if let Some(value) = value {
                self.data.tables[index].push(KeyValue { key, value });
            }
        }
        Ok(index)
    }

    fn sorted_keys(&mut self, table: &Table) -> Result<Vec<Datum>> {
        let mut keys = Vec::new();
        table.for_each(|key: Value, _: Value| {
            keys.extend(self.scalar(&key));
            Ok(())
        })?;
        keys.sort();
        Ok(keys)
    }
}
