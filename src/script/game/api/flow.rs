//! The methods of `game` that steer its course.

use mlua::{IntoLuaMulti, Lua, MultiValue, Result, Value};

use super::{Arguments, Method};
use crate::engine::Stream;
use crate::script::definition::options::Choice;
use crate::script::definition::settings::{MAX_ATTACK, frames};
use crate::script::game::questions::MAX_DEAL;
use crate::script::game::state::{Outcome, View};
use crate::script::sandbox::roll;
use crate::script::sandbox::values::{self, fail, optional};

const MAX_TIMERS: usize = 32;

pub const METHODS: &[(&str, Method)] = &[
    ("win", |_, view, _| end(view, Outcome::Won)),
    ("lose", |_, view, _| end(view, Outcome::Lost)),
    ("random", random),
    ("deal", deal),
    ("insert", insert),
    ("wait", wait),
    ("set_timer", set_timer),
    ("timer", |lua, view, arguments| {
        view.timer(&values::string(&arguments[0], 40)?)
            .into_lua_multi(lua)
    }),
    ("add_garbage", add_garbage),
    ("remember", remember),
];

fn end(view: &mut View, outcome: Outcome) -> Result<MultiValue> {
    view.end(outcome);
    Ok(MultiValue::new())
}

fn random(lua: &Lua, view: &mut View, arguments: &Arguments) -> Result<MultiValue> {
    let streams = [
        ("pieces", Stream::Pieces),
        ("garbage", Stream::Garbage),
        ("script", Stream::Script),
    ];
    let stream =
        optional(&arguments[2], |name| values::choice(name, &streams))?.unwrap_or(view.stream);
    roll(view.engine.random(stream), &arguments[0], &arguments[1])?.into_lua_multi(lua)
}

fn read_letters(view: &View, value: &Value) -> Result<String> {
    let letters = values::string(value, MAX_DEAL)?;
    values::checked(view.engine.rules.pieces.check_letters(&letters)).map(|()| letters)
}

fn insert(_: &Lua, view: &mut View, arguments: &Arguments) -> Result<MultiValue> {
    read_letters(view, &arguments[0])?
        .bytes()
        .rev()
        .for_each(|letter| view.engine.queue.push_front(letter));
    view.engine.queue.truncate(2 * MAX_DEAL);
    Ok(MultiValue::new())
}

fn deal(_: &Lua, view: &mut View, arguments: &Arguments) -> Result<MultiValue> {
    let letters = read_letters(view, &arguments[0])?;
    view.engine.take_piece();
    view.engine.empty_hold();
    view.engine.queue = letters.bytes().collect();
    Ok(MultiValue::new())
}

fn wait(_: &Lua, view: &mut View, arguments: &Arguments) -> Result<MultiValue> {
    view.engine.wait = view.engine.wait.max(frames(&arguments[0])?);
    Ok(MultiValue::new())
}

fn set_timer(_: &Lua, view: &mut View, arguments: &Arguments) -> Result<MultiValue> {
    let (name, delay) = (
        values::string(&arguments[0], 40)?,
        optional(&arguments[1], frames)?,
    );
    view.timers.retain(|timer| timer.0 != name);
    if let Some(delay) = delay {
        if view.timers.len() == MAX_TIMERS {
            return fail(format!("at most {MAX_TIMERS} timers can run at once"));
        }
        let due = view.engine.frame.saturating_add(delay.max(1));
        view.timers.insert(
            view.timers.partition_point(|timer| timer.1 <= due),
            (name, due),
        );
    }
    Ok(MultiValue::new())
}

fn add_garbage(_: &Lua, view: &mut View, arguments: &Arguments) -> Result<MultiValue> {
    view.engine
        .receive_garbage(values::amount(&arguments[0], 0..=MAX_ATTACK)?);
    Ok(MultiValue::new())
}

fn remember(_: &Lua, view: &mut View, arguments: &Arguments) -> Result<MultiValue> {
    let id = values::string(&arguments[0], 200)?;
    if !view.options.contains_key(&id) {
        return values::no_such(
            "option",
            &arguments[0],
            &view.options.keys().map(String::as_str).collect::<Vec<_>>(),
        );
    }
    view.saved.insert(id, Choice::read(&arguments[1])?);
    Ok(MultiValue::new())
}
