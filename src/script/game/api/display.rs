//! The methods of `game` that put something on the screen.

use mlua::{Lua, MultiValue, Result, Value};

use super::{Arguments, Method};
use crate::engine::Event;
use crate::script::game::state::{GameState, Gauge, Readout};
use crate::script::sandbox::values::{self, BIG, Fields, fail, list, optional, whole, words};

const MAX_GAUGES: usize = 10;
pub const GAUGE_KEYS: &[&str] = &["bar", "timer"];

pub const METHODS: &[(&str, Method)] =
    &[("show", show), ("say", say), ("note", note), ("mark", mark)];

fn show(_: &Lua, game_state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    let (label, gauge) = (
        words(&arguments[0], 12)?,
        optional(&arguments[1], read_gauge)?,
    );
    match (
        game_state
            .readouts
            .iter()
            .position(|shown| shown.label == label),
        gauge,
    ) {
        (Some(index), Some(gauge)) => game_state.readouts[index].gauge = gauge,
        (Some(index), None) => drop(game_state.readouts.remove(index)),
        (None, Some(_)) if game_state.readouts.len() == MAX_GAUGES => {
            return fail(format!("at most {MAX_GAUGES} labels fit"));
        }
        (None, gauge) => game_state
            .readouts
            .extend(gauge.map(|gauge| Readout { label, gauge })),
    }
    Ok(MultiValue::new())
}

fn read_gauge(value: &Value) -> Result<Gauge> {
    match value {
        Value::Boolean(false) => Ok(Gauge::Hidden),
        Value::Table(_) => {
            let fields = Fields::new(value, "key", GAUGE_KEYS)?;
            match fields.get("bar", |part| values::number(part, f64::MIN..=f64::MAX))? {
                Some(part) => Ok(Gauge::Bar((part.clamp(0.0, 1.0) * 1000.0).round() as i32)),
                None => fields
                    .require("timer", |name| values::string(name, 40))
                    .map(Gauge::Timer),
            }
        }
        Value::String(_) | Value::Integer(_) | Value::Number(_) => whole(value, -BIG..=BIG)
            .map(Gauge::Number)
            .or_else(|_| words(value, 14).map(Gauge::Text)),
        _ => values::expected(
            "a string, a number, { bar = ... }, { timer = ... }, false or nil",
            value,
        ),
    }
}

fn say(_: &Lua, game_state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    let text = words(&arguments[0], 30)?;
    game_state.engine.report(|| Event::Said(text));
    Ok(MultiValue::new())
}

fn note(_: &Lua, game_state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    game_state.note = optional(&arguments[0], |text| words(text, 120))?.unwrap_or_default();
    Ok(MultiValue::new())
}

fn mark(_: &Lua, game_state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    let cell = |cell: &Value| {
        list(cell, 2..=2, |part| whole::<i32>(part, 1..=128)).map(|pair| (pair[0] - 1, pair[1] - 1))
    };
    game_state.marks =
        optional(&arguments[0], |cells| list(cells, 0..=2048, cell))?.unwrap_or_default();
    Ok(MultiValue::new())
}
