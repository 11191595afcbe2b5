//! The JSON that `sim` reads: a game to start, and the keys or the bot that play it.
//!
//! [`Scenario::read`] checks all of it before anything is played.

use std::time::Duration;

use serde_json::Value;
use serde_json::value::RawValue;

use super::json::{self, JsonObject};
use super::sim_input;
use crate::bot::{Bot, Brain, Effort, MAX_DIFFICULTY, Strength, option_value};
use crate::engine::{Action, Plain, Stroke};
use crate::error::{Error, Result};
use crate::fumen;
use crate::play::{DEFAULT_RULES, MAX_FRAMES, Plan};
use crate::script::{Catalog, Kind, MAX_CHOICES, MAX_SAVED_SIZE};
use crate::text;

const SCENARIO_KEYS: &[&str] = &[
    "mode", "rules", "seed", "options", "pieces", "board", "inputs", "bot", "frames", "garbage",
    "saved", "fumen",
];
const SCENARIO_BOT_KEYS: &[&str] = &["difficulty", "think_ms"];
const MOST_CHOICES: u64 = MAX_CHOICES as u64;
const MOST_GARBAGE_ROWS: u64 = 1000;
const MOST_THINK_MS: u64 = 60_000;

pub struct Scenario {
    pub plan: Plan,
    /// In the order of their frames.
    pub inputs: Vec<ScenarioInput>,
    /// Likewise.
    pub garbage: Vec<ScenarioGarbage>,
    pub bot: Option<ScenarioBot>,
    pub frames: u32,
}

pub struct ScenarioInput {
    pub frame: u32,
    pub act: ScenarioAct,
}

#[derive(Clone, Copy)]
pub enum ScenarioAct {
    Key(Action, Stroke),
    /// Counting from 1. It waits for a question if there is none.
    Answer(u8),
}

pub struct ScenarioGarbage {
    pub frame: u32,
    pub rows: u32,
}

/// A bot in the first seat.
pub struct ScenarioBot {
    pub strength: Strength,
    /// Without this, the difficulty decides how far it looks, and it plays the same in every run.
    pub think_ms: Option<u64>,
}

impl Scenario {
    pub fn read(json: &RawValue, catalog: &Catalog) -> Result<Self> {
        let (json, inputs) = sim_input::take_apart(json, "inputs")?;
        let object = JsonObject::open(&json, SCENARIO_KEYS)?;
        // Whatever is still under this key is no list.
        object.get("inputs", |odd| Err::<(), _>(json::expected("a list", odd)))?;
        let inputs = inputs.map(read_inputs).transpose();
        let inputs = inputs.map_err(|error| error.within("inputs"))?;
        let garbage = object.get("garbage", |attacks| json::list(attacks, read_garbage))?;
        let mut garbage = garbage.unwrap_or_default();
        garbage.sort_by_key(|attack| attack.frame);
        Ok(Self {
            plan: read_plan(&object, catalog)?,
            garbage,
            inputs: inputs.unwrap_or_default(),
            bot: object.get("bot", ScenarioBot::read)?,
            frames: object.get("frames", read_frame)?.unwrap_or(MAX_FRAMES),
        })
    }
}

fn read_inputs(list: &RawValue) -> Result<Vec<ScenarioInput>> {
    let mut inputs = Vec::new();
    sim_input::each_item(list, |item| {
        let room = inputs.try_reserve(1);
        room.map_err(|_| sim_input::out_of_memory())?;
        inputs.push(ScenarioInput::read(item)?);
        Ok(())
    })?;
    inputs.shrink_to_fit();
    sim_input::require_memory(size_of_val(&inputs[..]))?;
    inputs.sort_by_key(|input| input.frame);
    Ok(inputs)
}

fn read_plan(object: &JsonObject, catalog: &Catalog) -> Result<Plan> {
    let Some(mode) = object.get("mode", json::string)? else {
        let modes = catalog.ids(Kind::Mode).join(", ");
        return Err(Error::usage(format!(
            "'mode' is missing; choose from: {modes}"
        )));
    };
    let rules = object.get("rules", json::string)?;
    let mut plan = Plan::as_typed(&mut catalog.clone(), &mode, rules.as_deref(), DEFAULT_RULES)?;
    if let Some(options) = object.get("options", json::map)? {
        for (id, value) in options {
            let value = option_value(&plan.pairing.mode, id, &json::as_typed(value))?;
            plan = plan.with_option(id, value)?;
        }
    }
    let seed = object.get("seed", |seed| json::whole(seed, u64::MAX))?;
    plan.setup.seed = seed.unwrap_or(0);
    plan.setup.pieces = object.get("pieces", json::string)?.unwrap_or_default();
    plan.setup.board = object.get("board", |rows| json::list(rows, json::string))?;
    if let Some(rows) = object.get("fumen", read_fumen)?
        && plan.setup.board.replace(rows).is_some()
    {
        return Err(Error::usage("give either 'board' or 'fumen', but not both"));
    }
    plan.setup.saved = object.get("saved", read_saved)?;
    Ok(plan)
}

fn read_fumen(json: &Value) -> Result<Vec<String>> {
    let (first_page, _) = fumen::read(&json::string(json)?, 1).map_err(Error::usage)?;
    Ok(first_page.rows)
}

fn read_frame(json: &Value) -> Result<u32> {
    Ok(json::whole(json, MAX_FRAMES.into())? as u32)
}

impl ScenarioInput {
    fn read(json: &Value) -> Result<Self> {
        let (frame, name, detail) = match json.as_array().map(Vec::as_slice) {
            Some([frame, name]) => (frame, name, None),
            Some([frame, name, detail]) => (frame, name, Some(detail)),
            _ => {
                return Err(json::expected(
                    r#"[frame, action], [frame, action, stroke] or [frame, "answer", n]"#,
                    json,
                ));
            }
        };
        let frame = read_frame(frame)?;
        let act = match json::string(name)?.as_str() {
            "answer" => ScenarioAct::Answer(read_answer(detail.unwrap_or(&Value::Null))?),
            _ => {
                let stroke = detail.map(|stroke| read_word("stroke", stroke, &Stroke::NAMED));
                ScenarioAct::Key(
                    read_word("action", name, &Action::NAMED)?,
                    stroke.unwrap_or(Ok(Stroke::Press))?,
                )
            }
        };
        Ok(Self { frame, act })
    }
}

fn read_word<T: Copy>(kind: &str, json: &Value, named: &[(&str, T)]) -> Result<T> {
    text::choose(kind, &json::string(json)?, named).map_err(Error::usage)
}

/// Counting from 1.
fn read_answer(json: &Value) -> Result<u8> {
    match json::whole(json, MOST_CHOICES) {
        Ok(number @ 1..) => Ok(number as u8),
        _ => Err(json::expected(
            &format!("the number of a choice, from 1 to {MOST_CHOICES}"),
            json,
        )),
    }
}

fn read_garbage(json: &Value) -> Result<ScenarioGarbage> {
    let Some([frame, rows]) = json.as_array().map(Vec::as_slice) else {
        return Err(json::expected("[frame, rows]", json));
    };
    Ok(ScenarioGarbage {
        frame: read_frame(frame)?,
        rows: json::whole(rows, MOST_GARBAGE_ROWS)? as u32,
    })
}

fn read_saved(json: &Value) -> Result<Plain> {
    json::map(json)?;
    let saved = Plain::of(json);
    if saved.size() > MAX_SAVED_SIZE {
        return Err(Error::usage(format!(
            "it is larger than {MAX_SAVED_SIZE} bytes"
        )));
    }
    Ok(saved)
}

impl ScenarioBot {
    fn read(json: &Value) -> Result<Self> {
        let object = JsonObject::open(json, SCENARIO_BOT_KEYS)?;
        let read_difficulty = |difficulty: &Value| match difficulty.as_str() {
            Some(name) if name.trim().parse::<u32>().is_err() => name.parse().map_err(Error::usage),
            _ => Ok(Strength::Numbered(
                json::whole(difficulty, MAX_DIFFICULTY.into())? as u32,
            )),
        };
        let Some(strength) = object.get("difficulty", read_difficulty)? else {
            let message = format!("'difficulty' is missing; choose from 0 to {MAX_DIFFICULTY}");
            return Err(Error::usage(message));
        };
        Ok(Self {
            strength,
            think_ms: object.get("think_ms", |time| json::whole(time, MOST_THINK_MS))?,
        })
    }

    pub fn start(&self) -> Bot {
        let timed = |think_ms| Brain::Here(Effort::Time(Duration::from_millis(think_ms)));
        self.strength
            .bot(self.think_ms.map_or_else(Brain::usual, timed))
    }
}
