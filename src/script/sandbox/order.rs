//! One order for the keys of a table, where Lua's own differs from run to run.

use std::cmp::Ordering;

use mlua::{Result, Table, Value};

use super::limits::charge;
use super::values::fail;

/// What handling one key in Rust costs, in instructions.
const KEY_COST: usize = 12;
/// mlua holds each string on a stack of limited size.
const MAX_KEYS: usize = 100_000;

#[derive(PartialEq, PartialOrd)]
enum Rank {
    /// The whole number tells apart those that are one float.
    Number(f64, i64),
    Text(Vec<u8>),
    Flag(bool),
    Unordered,
}

fn rank(key: &Value) -> Result<Rank> {
    Ok(match key {
        Value::Integer(number) => Rank::Number(*number as f64, *number),
        Value::Number(number) => Rank::Number(*number, 0),
        Value::String(text) => {
            let bytes = text.as_bytes();
            charge(bytes.len() / 4)?;
            Rank::Text(bytes.to_vec())
        }
        Value::Boolean(flag) => Rank::Flag(*flag),
        _ => Rank::Unordered,
    })
}

/// Visits every key, unless there is no telling their order.
fn visit(table: &Table, mut visitor: impl FnMut(Rank, Value)) -> Result<()> {
    let (mut keys, mut unordered) = (0, 0);
    table.for_each(|key: Value, _: Value| {
        charge(KEY_COST)?;
        let rank = rank(&key)?;
        keys += 1;
        unordered += usize::from(rank == Rank::Unordered);
        visitor(rank, key);
        if keys > MAX_KEYS {
            fail(format!(
                "cannot go through a table of more than {MAX_KEYS} keys"
            ))
        } else {
            Ok(())
        }
    })?;
    if unordered > 1 {
        return fail(
            "cannot go through keys that are tables or functions: their order differs between runs",
        );
    }
    Ok(())
}

/// Numbers, then strings, then `false` and `true`.
pub fn sorted_keys(table: &Table) -> Result<Vec<Value>> {
    let mut keys = Vec::new();
    visit(table, |rank, key| keys.push((rank, key)))?;
    keys.sort_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(Ordering::Equal));
    Ok(keys.into_iter().map(|(_, key)| key).collect())
}

/// `next`, in the same order.
pub fn next(table: &Table, after: &Value) -> Result<(Value, Value)> {
    let after = if after.is_nil() {
        None
    } else {
        Some(rank(after)?)
    };
    let mut least: Option<(Rank, Value)> = None;
    visit(table, |rank, key| {
        if after.as_ref().is_none_or(|after| rank > *after)
            && least.as_ref().is_none_or(|least| rank < least.0)
        {
            least = Some((rank, key));
        }
    })?;
    least.map_or(Ok((Value::Nil, Value::Nil)), |(_, key)| {
        Ok((key.clone(), table.raw_get(key)?))
    })
}
