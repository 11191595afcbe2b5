//! The JSON that `sim` reads: a game to start, and the keys or the bot that play it.
//!
//! [`Scenario::read`] checks all of it before anything is played.

use std::time::Duration;

use serde_json::Value;
use serde_json::value::RawValue;

use super::game_args;
use super::json::{self, JsonObject};
use super::sim_input;
use crate::bot::{Bot, Brain, Effort, MAX_DIFFICULTY};
use crate::engine::Action;
use crate::error::{Error, Result};
use crate::play::{DEFAULT_RULES, MAX_FRAMES, Plan};
use crate::script::{Catalog, Kind};
use crate::text;

const SCENARIO_KEYS: &[&str] = &[
    "mode", "rules", "seed", "options", "pieces", "board", "inputs", "bot", "frames",
];
const SCENARIO_BOT_KEYS: &[&str] = &["difficulty", "think_ms"];
const MOST_THINK_MS: u64 = 60_000;

pub struct Scenario {
    pub plan: Plan,
    /// In the order of their frames.
    pub inputs: Vec<ScenarioPress>,
    pub bot: Option<ScenarioBot>,
    pub frames: u32,
}

pub struct ScenarioPress {
    pub frame: u32,
    pub action: Action,
}

/// A bot in the first seat.
pub struct ScenarioBot {
    pub difficulty: u32,
    /// Without this, the difficulty decides how far it looks, and it plays the same in every run.
    pub think_ms: Option<u64>,
}

impl Scenario {
    pub fn read(json: &RawValue, catalog: &Catalog) -> Result<Self> {
        let (json, inputs) = sim_input::take_apart(json, "inputs")?;
        let object = JsonObject::open(&json, SCENARIO_KEYS)?;
        // Whatever is still under this key is no list.
        object.get("inputs", |odd| Err::<(), _>(json::expected("a list", odd)))?;
        let inputs = inputs.map(read_presses).transpose();
        let inputs = inputs.map_err(|error| error.within("inputs"))?;
        Ok(Self {
            plan: read_plan(&object, catalog)?,
            inputs: inputs.unwrap_or_default(),
            bot: object.get("bot", ScenarioBot::read)?,
            frames: object.get("frames", read_frame)?.unwrap_or(MAX_FRAMES),
        })
    }
}

fn read_presses(list: &RawValue) -> Result<Vec<ScenarioPress>> {
    let mut presses = Vec::new();
    sim_input::each_item(list, |item| {
        let room = presses.try_reserve(1);
        room.map_err(|_| sim_input::out_of_memory())?;
        presses.push(ScenarioPress::read(item)?);
        Ok(())
    })?;
    presses.shrink_to_fit();
    sim_input::require_memory(size_of_val(&presses[..]))?;
    presses.sort_by_key(|press| press.frame);
    Ok(presses)
}

fn read_plan(object: &JsonObject, catalog: &Catalog) -> Result<Plan> {
    let Some(mode) = object.get("mode", json::string)? else {
        let modes = catalog.ids(Kind::Mode).join(", ");
        return Err(Error::usage(format!(
            "'mode' is missing; choose from: {modes}"
        )));
    };
    let rules = object.get("rules", json::string)?;
    let mut plan = game_args::plan(&mut catalog.clone(), &mode, rules.as_deref(), DEFAULT_RULES)?;
    if let Some(options) = object.get("options", json::map)? {
        for (id, value) in options {
            plan = plan.with_option(id, json::as_typed(value))?;
        }
    }
    let seed = object.get("seed", |seed| json::whole(seed, u64::MAX))?;
    plan.setup.seed = seed.unwrap_or(0);
    plan.setup.pieces = object.get("pieces", json::string)?.unwrap_or_default();
    plan.setup.board = object.get("board", |rows| json::list(rows, json::string))?;
    Ok(plan)
}

fn read_frame(json: &Value) -> Result<u32> {
    Ok(json::whole(json, MAX_FRAMES.into())? as u32)
}

impl ScenarioPress {
    fn read(json: &Value) -> Result<Self> {
        let Some([frame, action]) = json.as_array().map(Vec::as_slice) else {
            return Err(json::expected("[frame, action]", json));
        };
        let frame = read_frame(frame)?;
        let name = json::string(action)?;
        let action = text::choose("action", &name, &Action::NAMED).map_err(Error::usage)?;
        Ok(Self { frame, action })
    }
}

impl ScenarioBot {
    fn read(json: &Value) -> Result<Self> {
        let object = JsonObject::open(json, SCENARIO_BOT_KEYS)?;
        let read_difficulty = |difficulty| json::whole(difficulty, MAX_DIFFICULTY.into());
        let Some(difficulty) = object.get("difficulty", read_difficulty)? else {
            let message = format!("'difficulty' is missing; choose from 0 to {MAX_DIFFICULTY}");
            return Err(Error::usage(message));
        };
        Ok(Self {
            difficulty: difficulty as u32,
            think_ms: object.get("think_ms", |time| json::whole(time, MOST_THINK_MS))?,
        })
    }

    pub fn start(&self) -> Bot {
        let Some(think_ms) = self.think_ms else {
            return Bot::new(self.difficulty);
        };
        let effort = Effort::Time(Duration::from_millis(think_ms));
        Bot::with_brain(Some(self.difficulty), Brain::Here(effort))
    }
}
