//! The methods of `game` that deal with garbage, and that reach the referee.

use mlua::{IntoLuaMulti, Lua, MultiValue, Result, Value};

use super::steering::order;
use super::{GameMethod, nothing};
use crate::engine::{Engine, Event, FRAMES_A_SECOND, GarbageStyle};
use crate::script::definition::settings::{MAX_ATTACK, frames};
use crate::script::game::plain::{self, MAX_MESSAGE_SIZE};
use crate::script::game::state::{GameState, Order};
use crate::script::sandbox::objects::{Arguments, record};
use crate::script::sandbox::values::{self, Fields, amount, fail, optional};

pub const GARBAGE_KEYS: &[&str] = &["delay", "rows"];
const MAX_OWN_ROWS: usize = 32;
const MAX_MESSAGES_A_SECOND: u32 = 60;

pub const METHODS: &[(&str, GameMethod)] = &[
    ("add_garbage", add_garbage),
    ("take_garbage", take_garbage),
    ("attack", attack),
    ("send", send),
];

/// Whether the rows suit a board is for whoever has one to say.
pub fn read_garbage_style(value: &Value) -> Result<GarbageStyle> {
    // Version 1.0 passed over this argument, which may be the second result of a call.
    if !value.is_table() {
        return Ok(GarbageStyle::default());
    }
    let fields = Fields::new(value, "key", GARBAGE_KEYS)?;
    let read_row = |row: &Value| values::string(row, 32);
    let read_rows = |rows: &Value| match rows {
        Value::String(_) => Ok(vec![read_row(rows)?]),
        _ => values::list(rows, 0..=MAX_OWN_ROWS, read_row),
    };
    Ok(GarbageStyle {
        delay: fields.get("delay", frames)?,
        rows: fields.get("rows", read_rows)?.unwrap_or_default(),
    })
}

fn add_garbage(_: &Lua, state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    let rows = amount(&arguments[0], 0..=MAX_ATTACK)?;
    let style = read_garbage_style(&arguments[1])?;
    for row in &style.rows {
        values::checked(state.engine.board.check_row(row))?;
    }
    state.engine.receive_styled_garbage(rows, style);
    nothing()
}

fn take_garbage(lua: &Lua, state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    let most = optional(&arguments[0], |most| amount(most, 0..=MAX_ATTACK))?;
    let rows = std::iter::from_fn(|| state.engine.take_garbage_row());
    rows.take(most.unwrap_or(usize::MAX))
        .count()
        .into_lua_multi(lua)
}

fn attack(lua: &Lua, state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    let rows: u32 = amount(&arguments[0], 0..=MAX_ATTACK)?;
    let engine = &mut state.engine;
    engine.stats.attack = engine.stats.attack.saturating_add(rows);
    if let Some(lock) = engine.resolution.as_mut().and_then(|it| it.lock.as_mut()) {
        lock.attack = lock.attack.saturating_add(rows);
    }
    engine.report(|| Event::Earned { rows });
    let left = engine.counter_garbage(rows);
    order(state, Order::Attack(left))?;
    left.into_lua_multi(lua)
}

fn send(_: &Lua, state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    let message = plain::read(&arguments[0], MAX_MESSAGE_SIZE)?;
    let second = state.engine.frame / FRAMES_A_SECOND;
    if !state.messages_sent.take(second, MAX_MESSAGES_A_SECOND) {
        return fail(format!(
            "a game can send {MAX_MESSAGES_A_SECOND} messages in a second"
        ));
    }
    state.orders.push_back(Order::Message(message));
    nothing()
}

/// `game.incoming`.
pub fn incoming(lua: &Lua, engine: &Engine) -> Result<Value> {
    let list = lua.create_table()?;
    for attack in engine.waiting.attacks() {
        let delay = attack.ready_at.saturating_sub(engine.frame);
        let fields = [("rows", attack.rows), ("delay", delay)];
        list.raw_push(record(
            lua,
            fields.map(|(name, count)| (name, Value::Integer(count.into()))),
        )?)?;
    }
    Ok(Value::Table(list))
}
