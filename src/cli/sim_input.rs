//! Reading what `sim` is given, in little more memory than its own size.
//!
//! [`read`] gets the text. [`take_apart`] then makes a tree of one scenario, but for its list of
//! inputs, of which there can be millions: [`each_item`] goes through those one at a time.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::File;
use std::hint::black_box;
use std::io::{self, Read};
use std::path::Path;

use serde::de::{self, Deserializer, SeqAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::error::{Error, Result};
use crate::text;

const LARGEST_INPUT_MIB: usize = 512;
/// Text that is not plain UTF-8 is copied, and grows, while it is decoded.
const MEMORY_TO_DECODE: usize = 8;
/// At worst, a tree takes this many times as much as its text.
const MEMORY_FOR_A_TREE: usize = 128;
/// Less is not worth asking about.
const LITTLE_MEMORY: usize = 1 << 20;

pub fn read(path: &Path) -> Result<String> {
    let in_file = |error: io::Error| Error::new(error).within(path.display());
    let source: Box<dyn Read> = if path == "-" {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).map_err(in_file)?)
    };
    let limit = LARGEST_INPUT_MIB << 20;
    let mut bytes = Vec::new();
    let mut source = source.take(limit as u64);
    source.read_to_end(&mut bytes).map_err(in_file)?;
    if bytes.len() == limit {
        return Err(Error::new(format!(
            "the input is larger than {LARGEST_INPUT_MIB} MiB"
        )));
    }
    bytes.shrink_to_fit();
    text::as_it_is(bytes).or_else(|bytes| {
        require_memory(bytes.len() * MEMORY_TO_DECODE)?;
        Ok(text::decode(&bytes))
    })
}

/// Running out of memory would end the program without a word, so this asks beforehand.
pub fn require_memory(bytes: usize) -> Result<()> {
    let mut room = Vec::<u8>::new();
    if bytes > LITTLE_MEMORY && black_box(&mut room).try_reserve_exact(bytes).is_err() {
        return Err(out_of_memory());
    }
    Ok(())
}

pub fn out_of_memory() -> Error {
    Error::new("there is not enough memory for so large a scenario")
}

pub fn not_json(error: impl fmt::Display) -> Error {
    Error::usage(error).within("not valid JSON")
}

fn tree_of(json: &RawValue) -> Result<Value> {
    require_memory(json.get().len() * MEMORY_FOR_A_TREE)?;
    serde_json::from_str(json.get()).map_err(not_json)
}

/// A tree without the list under `long_key`, and that list if there is one.
pub fn take_apart<'a>(json: &'a RawValue, long_key: &str) -> Result<(Value, Option<&'a RawValue>)> {
    let Ok(fields) = serde_json::from_str::<BTreeMap<String, &RawValue>>(json.get()) else {
        return Ok((tree_of(json)?, None));
    };
    let mut tree = serde_json::Map::new();
    let mut list = None;
    for (key, value) in fields {
        if key == long_key && value.get().starts_with('[') {
            list = Some(value);
        } else {
            tree.insert(key, tree_of(value)?);
        }
    }
    Ok((tree.into(), list))
}

pub fn each_item(list: &RawValue, take: impl FnMut(&Value) -> Result<()>) -> Result<()> {
    let mut failure = None;
    let visitor = EachItem {
        take,
        failure: &mut failure,
    };
    let visited = list.deserialize_seq(visitor);
    visited.map_err(|error| failure.unwrap_or_else(|| not_json(error)))
}

struct EachItem<'a, F> {
    take: F,
    /// serde can carry only errors of its own.
    failure: &'a mut Option<Error>,
}

impl<'de, F: FnMut(&Value) -> Result<()>> Visitor<'de> for EachItem<'_, F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        let mut number = 0;
        while let Some(item) = items.next_element()? {
            number += 1;
            if let Err(error) = tree_of(item).and_then(|item| (self.take)(&item)) {
                *self.failure = Some(error.within(format_args!("item {number}")));
                return Err(de::Error::custom("stopped"));
            }
        }
        Ok(())
    }
}
