//! One order for the keys of a table, in place of Lua's own, which follows their hashes.
//!
//! `pairs` and `next` go by [`Rank`], and Rust reads a script's tables with [`sorted_entries`].

use std::cmp::Ordering;

use mlua::{Result, Table, Value};

use super::limits::charge;
use super::values::fail;

/// What sorting one key costs, in instructions.
pub const KEY_COST: usize = 12;
/// A key costs one more instruction for this much of its text.
pub const KEY_BYTES_AN_INSTRUCTION: usize = 4;
pub const NO_ORDER: &str =
    "cannot go through keys that are tables or functions: their order differs between runs";
/// mlua holds each string on a stack of limited size.
const MAX_KEYS: usize = 100_000;

/// Where a key belongs. `Text` holds its bytes, or borrows them.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Rank<Text> {
    Number {
        value: f64,
        /// Tells apart the whole numbers that round to one float.
        whole: i64,
    },
    Text(Text),
    Flag(bool),
    /// A table, function or the like. One of them can go last, but two have no order.
    Unordered,
}

impl<Text: PartialOrd> Rank<Text> {
    pub fn integer(whole: i64) -> Self {
        let value = whole as f64;
        Self::Number { value, whole }
    }

    pub fn float(value: f64) -> Self {
        Self::Number { value, whole: 0 }
    }

    /// A total order, since no key is NaN.
    pub fn compare(&self, other: &Self) -> Ordering {
        self.partial_cmp(other).unwrap_or(Ordering::Equal)
    }
}

pub struct RankedKey {
    pub key: Value,
    pub rank: Rank<Vec<u8>>,
}

impl RankedKey {
    pub fn new(key: Value) -> Self {
        let rank = match &key {
            Value::Integer(number) => Rank::integer(*number),
            Value::Number(number) => Rank::float(*number),
            Value::String(text) => Rank::Text(text.as_bytes().to_vec()),
            Value::Boolean(flag) => Rank::Flag(*flag),
            _ => Rank::Unordered,
        };
        Self { key, rank }
    }

    /// Whether it is this string.
    pub fn is(&self, name: &str) -> bool {
        matches!(&self.rank, Rank::Text(bytes) if bytes == name.as_bytes())
    }

    pub fn pay_for_text(&self) -> Result<()> {
        match &self.rank {
            Rank::Text(bytes) => charge(bytes.len() / KEY_BYTES_AN_INSTRUCTION),
            _ => Ok(()),
        }
    }
}

/// Every key with what `keep` makes of its value, in no order, unless there is no telling their
/// order.
pub fn ranked<T>(table: &Table, keep: impl Fn(Value) -> T) -> Result<Vec<(RankedKey, T)>> {
    let mut entries = Vec::new();
    table.for_each(|key: Value, value: Value| {
        charge(KEY_COST)?;
        if entries.len() == MAX_KEYS {
            return fail(format!(
                "cannot go through a table of more than {MAX_KEYS} keys"
            ));
        }
        entries.push((RankedKey::new(key), keep(value)));
        Ok(())
    })?;
    let keys = || entries.iter().map(|(key, _)| key);
    // Only now, so that the cost of a refusal does not depend on which keys came first.
    keys().try_for_each(RankedKey::pay_for_text)?;
    if keys().filter(|key| key.rank == Rank::Unordered).count() > 1 {
        return fail(NO_ORDER);
    }
    Ok(entries)
}

/// Numbers, then strings, then `false` and `true`.
pub fn sorted_entries<T>(table: &Table, keep: impl Fn(Value) -> T) -> Result<Vec<(RankedKey, T)>> {
    let mut entries = ranked(table, keep)?;
    entries.sort_by(|(a, _), (b, _)| a.rank.compare(&b.rank));
    Ok(entries)
}

pub fn sorted_keys(table: &Table) -> Result<Vec<Value>> {
    let entries = sorted_entries(table, drop)?;
    Ok(entries.into_iter().map(|(ranked, ())| ranked.key).collect())
}
