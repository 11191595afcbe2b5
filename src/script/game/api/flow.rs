//! The methods of `game` that steer its course.

use mlua::{IntoLuaMulti, Lua, MultiValue, Result, Value};

use super::{Arguments, Method};
use crate::engine::Stream;
use crate::script::definition::options::Choice;
use crate::script::definition::settings::{MAX_ATTACK, frames};
use crate::script::game::questions::MAX_DEAL;
use crate::script::game::state::{GameState, Outcome, Timer};
use crate::script::sandbox::roll;
use crate::script::sandbox::values::{self, fail, optional};

const MAX_TIMERS: usize = 32;

pub const METHODS: &[(&str, Method)] = &[
    ("win", |_, game_state, _| end(game_state, Outcome::Won)),
    ("lose", |_, game_state, _| end(game_state, Outcome::Lost)),
    ("random", random),
    ("deal", deal),
    ("insert", insert),
    ("wait", wait),
    ("set_timer", set_timer),
    ("timer", |lua, game_state, arguments| {
        game_state
            .timer(&values::string(&arguments[0], 40)?)
            .into_lua_multi(lua)
    }),
    ("add_garbage", add_garbage),
    ("remember", remember),
];

fn end(game_state: &mut GameState, outcome: Outcome) -> Result<MultiValue> {
    game_state.end(outcome);
    Ok(MultiValue::new())
}

fn random(lua: &Lua, game_state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    let streams = [
        ("pieces", Stream::Pieces),
        ("garbage", Stream::Garbage),
        ("script", Stream::Script),
    ];
    let stream = optional(&arguments[2], |name| values::choice(name, &streams))?
        .unwrap_or(game_state.stream);
    roll(
        game_state.engine.random(stream),
        &arguments[0],
        &arguments[1],
    )?
    .into_lua_multi(lua)
}

fn read_letters(game_state: &GameState, value: &Value) -> Result<String> {
    let letters = values::string(value, MAX_DEAL)?;
    values::checked(game_state.engine.rules.pieces.check_letters(&letters)).map(|()| letters)
}

fn insert(_: &Lua, game_state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    read_letters(game_state, &arguments[0])?
        .bytes()
        .rev()
        .for_each(|letter| game_state.engine.queue.push_front(letter));
    game_state.engine.queue.truncate(2 * MAX_DEAL);
    Ok(MultiValue::new())
}

fn deal(_: &Lua, game_state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    let letters = read_letters(game_state, &arguments[0])?;
    game_state.engine.take_piece();
    game_state.engine.empty_hold();
    game_state.engine.queue = letters.bytes().collect();
    Ok(MultiValue::new())
}

fn wait(_: &Lua, game_state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    game_state.engine.wait = game_state.engine.wait.max(frames(&arguments[0])?);
    Ok(MultiValue::new())
}

fn set_timer(_: &Lua, game_state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    let (name, delay) = (
        values::string(&arguments[0], 40)?,
        optional(&arguments[1], frames)?,
    );
    game_state.timers.retain(|timer| timer.name != name);
    if let Some(delay) = delay {
        if game_state.timers.len() == MAX_TIMERS {
            return fail(format!("at most {MAX_TIMERS} timers can run at once"));
        }
        let due = game_state.engine.frame.saturating_add(delay.max(1));
        game_state.timers.insert(
            game_state.timers.partition_point(|timer| timer.due <= due),
            Timer { name, due },
        );
    }
    Ok(MultiValue::new())
}

fn add_garbage(_: &Lua, game_state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    game_state
        .engine
        .receive_garbage(values::amount(&arguments[0], 0..=MAX_ATTACK)?);
    Ok(MultiValue::new())
}

fn remember(_: &Lua, game_state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    let id = values::string(&arguments[0], 200)?;
    if !game_state.options.contains_key(&id) {
        return values::no_such(
            "option",
            &arguments[0],
            &game_state
                .options
                .keys()
                .map(String::as_str)
                .collect::<Vec<_>>(),
        );
    }
    game_state
        .remembered
        .insert(id, Choice::read(&arguments[1])?);
    Ok(MultiValue::new())
}
