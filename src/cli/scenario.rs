//! The JSON that `sim` reads.

use serde_json::{Map, Value};

use crate::bot::MAX_DIFFICULTY;
use crate::engine::Action;
use crate::error::{Error, Result};
use crate::play::{DEFAULT_RULES, MAX_FRAMES, Plan};
use crate::script::{Catalog, Kind};
use crate::text;

const KEYS: &[&str] = &[
    "mode", "rules", "seed", "options", "pieces", "board", "inputs", "bot", "frames",
];

pub struct BotSeat {
    pub difficulty: u32,
    pub think_ms: Option<u64>,
}

pub struct Scenario {
    pub plan: Plan,
    /// In the order of their frames.
    pub inputs: Vec<(u32, Action)>,
    pub bot: Option<BotSeat>,
    pub frames: u32,
}

impl Scenario {
    pub fn read(json: &Value, catalog: &Catalog) -> Result<Self> {
        let keys = object(json, KEYS)?;
        let mut inputs = get(keys, "inputs", |inputs| list(inputs, input))?.unwrap_or_default();
        inputs.sort_by_key(|&(frame, _)| frame);
        Ok(Self {
            plan: plan(keys, catalog)?,
            inputs,
            bot: get(keys, "bot", bot)?,
            frames: get(keys, "frames", frame)?.unwrap_or(MAX_FRAMES),
        })
    }
}

fn plan(keys: &Map<String, Value>, catalog: &Catalog) -> Result<Plan> {
    let missing = || {
        Error::usage(format!(
            "'mode' is missing; choose from: {}",
            catalog.ids(Kind::Mode).join(", ")
        ))
    };
    let mode = get(keys, "mode", string)?.ok_or_else(missing)?;
    let rules = get(keys, "rules", string)?;
    let mut plan =
        super::game_args::plan(&mut catalog.clone(), &mode, rules.as_deref(), DEFAULT_RULES)?;
    let options = get(keys, "options", |options| {
        options
            .as_object()
            .cloned()
            .ok_or_else(|| expected("an object", options))
    })?;
    for (id, value) in options.unwrap_or_default() {
        let whole = value
            .as_f64()
            .filter(|number| value.is_f64() && number.fract() == 0.0)
            .map(|number| number.to_string());
        plan = plan.with_option(
            &id,
            whole
                .or(value.as_str().map(String::from))
                .unwrap_or_else(|| value.to_string()),
        )?;
    }
    plan.setup.seed = get(keys, "seed", |seed| whole(seed, u64::MAX))?.unwrap_or(0);
    plan.setup.pieces = get(keys, "pieces", string)?.unwrap_or_default();
    plan.setup.board = get(keys, "board", |rows| list(rows, string))?;
    Ok(plan)
}

fn input(json: &Value) -> Result<(u32, Action)> {
    let Some([at, action]) = json.as_array().map(Vec::as_slice) else {
        return Err(expected("[frame, action]", json));
    };
    Ok((
        frame(at)?,
        text::choose("action", &string(action)?, &Action::NAMED).map_err(Error::usage)?,
    ))
}

fn bot(json: &Value) -> Result<BotSeat> {
    let keys = object(json, &["difficulty", "think_ms"])?;
    let difficulty = get(keys, "difficulty", |difficulty| {
        whole(difficulty, MAX_DIFFICULTY.into())
    })?;
    Ok(BotSeat {
        difficulty: difficulty
            .ok_or_else(|| Error::usage("'difficulty' is missing; choose from 0 to 29"))?
            as u32,
        think_ms: get(keys, "think_ms", |time| whole(time, 60_000))?,
    })
}

fn expected(what: &str, got: &Value) -> Error {
    Error::usage(format!("expected {what}, got {:.40}", got.to_string()))
}

fn object<'a>(json: &'a Value, known: &[&str]) -> Result<&'a Map<String, Value>> {
    let keys = json
        .as_object()
        .ok_or_else(|| expected(&format!("an object with any of {}", known.join(", ")), json))?;
    match keys.keys().find(|key| !known.contains(&key.as_str())) {
        Some(odd) => Err(Error::usage(text::unknown_choice("key", odd, known))),
        None => Ok(keys),
    }
}

fn get<T>(
    keys: &Map<String, Value>,
    key: &str,
    read: impl FnOnce(&Value) -> Result<T>,
) -> Result<Option<T>> {
    keys.get(key)
        .filter(|value| !value.is_null())
        .map(read)
        .transpose()
        .map_err(|error| error.within(key))
}

fn list<T>(json: &Value, read: impl Fn(&Value) -> Result<T>) -> Result<Vec<T>> {
    let items = json
        .as_array()
        .ok_or_else(|| expected("a list", json))?
        .iter()
        .zip(1..);
    items
        .map(|(item, at)| read(item).map_err(|error| error.within(format_args!("item {at}"))))
        .collect()
}

fn string(json: &Value) -> Result<String> {
    json.as_str()
        .map(String::from)
        .ok_or_else(|| expected("a string", json))
}

fn whole(json: &Value, most: u64) -> Result<u64> {
    let exact = json
        .as_f64()
        .filter(|number| number.fract() == 0.0 && (0.0..9e15).contains(number));
    let number = json
        .as_u64()
        .or(exact.map(|number| number as u64))
        .filter(|&number| number <= most);
    number.ok_or_else(|| expected(&format!("a whole number from 0 to {most}"), json))
}

fn frame(json: &Value) -> Result<u32> {
    whole(json, MAX_FRAMES.into()).map(|frame| frame as u32)
}
