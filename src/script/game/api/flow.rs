//! The methods of `game` that steer its course: its end, its pieces, its timers and its garbage.

use mlua::{IntoLuaMulti, Lua, MultiValue, Result, Value};

use super::{GameMethod, nothing};
use crate::engine::Stream;
use crate::script::definition::options::Choice;
use crate::script::definition::settings::{MAX_ATTACK, frames};
use crate::script::game::questions::MAX_DEAL;
use crate::script::game::state::{GameState, Outcome, Timer};
use crate::script::sandbox::objects::Arguments;
use crate::script::sandbox::roll;
use crate::script::sandbox::values::{self, fail, optional};

const MAX_TIMERS: usize = 32;
const LONGEST_TIMER_NAME: usize = 40;
const LONGEST_QUEUE: usize = 2 * MAX_DEAL;
const STREAMS: &[(&str, Stream)] = &[
    ("pieces", Stream::Pieces),
    ("garbage", Stream::Garbage),
    ("script", Stream::Script),
];

pub const METHODS: &[(&str, GameMethod)] = &[
    ("win", |_, state, _| end(state, Outcome::Won)),
    ("lose", |_, state, _| end(state, Outcome::Lost)),
    ("random", random),
    ("deal", deal),
    ("insert", insert),
    ("wait", wait),
    ("set_timer", set_timer),
    ("timer", timer),
    ("add_garbage", add_garbage),
    ("remember", remember),
];

fn end(state: &mut GameState, outcome: Outcome) -> Result<MultiValue> {
    state.end(outcome);
    nothing()
}

fn random(lua: &Lua, state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    let chosen = optional(&arguments[2], |name| values::choice(name, STREAMS))?;
    let generator = state.engine.random(chosen.unwrap_or(state.stream));
    roll(generator, &arguments[0], &arguments[1])?.into_lua_multi(lua)
}

fn read_letters(state: &GameState, value: &Value) -> Result<String> {
    let letters = values::string(value, MAX_DEAL)?;
    values::checked(state.engine.rules.pieces.check_letters(&letters))?;
    Ok(letters)
}

fn insert(_: &Lua, state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    for letter in read_letters(state, &arguments[0])?.bytes().rev() {
        state.engine.queue.push_front(letter);
    }
    state.engine.queue.truncate(LONGEST_QUEUE);
    nothing()
}

fn deal(_: &Lua, state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    let letters = read_letters(state, &arguments[0])?;
    state.engine.take_piece();
    state.engine.empty_hold();
    state.engine.queue = letters.bytes().collect();
    nothing()
}

fn wait(_: &Lua, state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    state.engine.wait = state.engine.wait.max(frames(&arguments[0])?);
    nothing()
}

fn set_timer(_: &Lua, state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    let name = values::string(&arguments[0], LONGEST_TIMER_NAME)?;
    let delay = optional(&arguments[1], frames)?;
    state.timers.retain(|timer| timer.name != name);
    let Some(delay) = delay else {
        return nothing();
    };
    if state.timers.len() == MAX_TIMERS {
        return fail(format!("at most {MAX_TIMERS} timers can run at once"));
    }
    // Never in this frame, or a timer that sets itself would keep the frame from ending.
    let due = state.engine.frame.saturating_add(delay.max(1));
    let place = state.timers.partition_point(|timer| timer.due <= due);
    state.timers.insert(place, Timer { name, due });
    nothing()
}

fn timer(lua: &Lua, state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    let name = values::string(&arguments[0], LONGEST_TIMER_NAME)?;
    state.timer(&name).into_lua_multi(lua)
}

fn add_garbage(_: &Lua, state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    let rows = values::amount(&arguments[0], 0..=MAX_ATTACK)?;
    state.engine.receive_garbage(rows);
    nothing()
}

fn remember(_: &Lua, state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    let id = values::string(&arguments[0], 200)?;
    if !state.options.contains_key(&id) {
        let ids: Vec<&str> = state.options.keys().map(String::as_str).collect();
        return values::no_such("option", &arguments[0], &ids);
    }
    state.remembered.insert(id, Choice::read(&arguments[1])?);
    nothing()
}
