//! `next`, which looks at every key for each step. Installed by [`super::install`].

use mlua::{Result, Table, Value};

use crate::script::sandbox::order::{RankedKey, ranked};

/// The least key after `after`, and its value.
pub fn next(table: &Table, after: &Value) -> Result<(Value, Value)> {
    let after = RankedKey::new(after.clone());
    after.pay_for_text()?;
    let is_later = |key: &RankedKey| after.key.is_nil() || key.rank > after.rank;
    let keys = ranked(table, drop)?.into_iter().map(|(key, ())| key);
    let later = keys.filter(is_later);
    match later.min_by(|a, b| a.rank.compare(&b.rank)) {
        Some(least) => Ok((least.key.clone(), table.raw_get(least.key)?)),
        None => Ok((Value::Nil, Value::Nil)),
    }
}
