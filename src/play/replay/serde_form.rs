//! `Serialize` and `Deserialize` for [`Replay`], which programs use with formats of their choice.
//!
//! The form is version 1.0's, and cannot gain a field: formats such as postcard go by position, and
//! could no longer read what those programs have stored. So whatever layout 1 would lose travels as
//! one more entry among the scripts, the only place with room. That entry holds the fields of
//! layout 2 that would come back different, which is why a new field or input needs no code here.
//! A replay of 1.0 has no such entry, and comes out exactly as it did.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_json::{Map, Value};

use super::{Replay, damaged, layout1, layout2};
use crate::error::Result;

/// The key of that entry. No script can have it, since theirs end in `.lua`.
const ADDITIONS: &str = "additions.json";

impl Serialize for Replay {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        to_form(self)
            .map_err(ser::Error::custom)?
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Replay {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        from_form(layout1::Replay::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

fn to_form(replay: &Replay) -> Result<layout1::Replay> {
    let mut form = layout1::Replay::from(replay);
    let without_additions = Replay::from(form.clone());
    if without_additions != *replay {
        let additions = differences(fields_of(&without_additions)?, fields_of(replay)?);
        let entry = layout1::Source {
            name: ADDITIONS.into(),
            text: Value::Object(additions).to_string(),
        };
        form.setup.bundle.0.insert(ADDITIONS.into(), entry);
    }
    Ok(form)
}

fn from_form(mut form: layout1::Replay) -> Result<Replay> {
    let Some(entry) = form.setup.bundle.0.remove(ADDITIONS) else {
        return Ok(form.into());
    };
    let additions: Map<String, Value> = serde_json::from_str(&entry.text).map_err(|_| damaged())?;
    let mut fields = fields_of(&form.into())?;
    fields.extend(additions);
    fields.retain(|_, value| !value.is_null());
    layout2::from_json(Value::Object(fields))
}

fn fields_of(replay: &Replay) -> Result<Map<String, Value>> {
    match layout2::to_json(replay)? {
        Value::Object(fields) => Ok(fields),
        _ => Err(damaged()),
    }
}

/// What has to be laid over `from` to make `to`. A null takes a field away.
fn differences(mut from: Map<String, Value>, mut to: Map<String, Value>) -> Map<String, Value> {
    to.retain(|name, value| from.remove(name).as_ref() != Some(value));
    to.extend(from.into_iter().map(|(name, _)| (name, Value::Null)));
    to
}
