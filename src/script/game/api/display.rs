//! The methods of `game` that put something on the screen, or make a sound. They only leave
//! data in the game's state, where drawing finds it.

use mlua::{Lua, MultiValue, Result, Value};

use super::{GameMethod, nothing};
use crate::engine::{Event, Offset};
use crate::script::definition::read_legend;
use crate::script::drawing::paint::{Paint, Role};
use crate::script::game::state::{Badge, GameState, Gauge, Readout};
use crate::script::sandbox::objects::Arguments;
use crate::script::sandbox::values::{
    self, BIG, Fields, fail, list, named, optional, whole, words,
};

const MAX_READOUTS: usize = 10;
const MAX_MARKS: usize = 2048;
pub const GAUGE_KEYS: &[&str] = &["bar", "timer"];

pub const METHODS: &[(&str, GameMethod)] = &[
    ("show", show),
    ("say", say),
    ("sound", sound),
    ("note", note),
    ("mark", mark),
    ("legend", legend),
    ("badge", badge),
    ("show_target", show_target),
];

fn show(_: &Lua, state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    let label = words(&arguments[0], 12)?;
    let readouts = &mut state.readouts;
    let Some(gauge) = optional(&arguments[1], read_gauge)? else {
        readouts.retain(|readout| readout.label != label);
        return nothing();
    };
    if let Some(shown) = readouts.iter_mut().find(|readout| readout.label == label) {
        shown.gauge = gauge;
    } else if readouts.len() < MAX_READOUTS {
        readouts.push(Readout { label, gauge });
    } else {
        return fail(format!("at most {MAX_READOUTS} labels fit"));
    }
    nothing()
}

pub fn read_gauge(value: &Value) -> Result<Gauge> {
    match value {
        Value::Boolean(false) => Ok(Gauge::Hidden),
        Value::Table(_) => read_bar_or_timer(value),
        Value::String(_) | Value::Integer(_) | Value::Number(_) => match whole(value, -BIG..=BIG) {
            Ok(number) => Ok(Gauge::Number(number)),
            Err(_) => words(value, 14).map(Gauge::Text),
        },
        _ => values::expected(
            "a string, a number, { bar = ... }, { timer = ... }, false or nil",
            value,
        ),
    }
}

fn read_bar_or_timer(value: &Value) -> Result<Gauge> {
    let fields = Fields::new(value, "key", GAUGE_KEYS)?;
    if let Some(part) = fields.get("bar", |part| values::number(part, f64::MIN..=f64::MAX))? {
        let thousandths = (part.clamp(0.0, 1.0) * 1000.0).round();
        return Ok(Gauge::Bar(thousandths as i32));
    }
    fields
        .require("timer", |name| values::string(name, 40))
        .map(Gauge::Timer)
}

fn say(_: &Lua, state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    let text = words(&arguments[0], 30)?;
    state.engine.report(|| Event::Said(text));
    nothing()
}

fn sound(_: &Lua, state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    let name = values::string(&arguments[0], 40)?;
    let count = optional(&arguments[1], |count| whole(count, 0..=1_000_000))?.unwrap_or(1);
    state.engine.report(|| Event::Sound { name, count });
    nothing()
}

fn note(_: &Lua, state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    state.note = optional(&arguments[0], |text| words(text, 120))?.unwrap_or_default();
    nothing()
}

fn mark(_: &Lua, state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    let marks = optional(&arguments[0], |cells| list(cells, 0..=MAX_MARKS, read_cell))?;
    state.marks = marks.unwrap_or_default();
    nothing()
}

fn read_cell(cell: &Value) -> Result<Offset> {
    let pair: Vec<i32> = list(cell, 2..=2, |part| whole(part, 1..=128))?;
    Ok((pair[0] - 1, pair[1] - 1))
}

fn legend(_: &Lua, state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    state.legend = optional(&arguments[0], read_legend)?.unwrap_or_default();
    nothing()
}

fn badge(_: &Lua, state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    let text = optional(&arguments[0], |text| words(text, 2))?;
    let paint = named("color", optional(&arguments[1], Paint::read))?;
    let paint = paint.unwrap_or(Paint::Role(Role::Frame));
    state.badge = text.map(|text| Badge { text, paint });
    nothing()
}

fn show_target(_: &Lua, state: &mut GameState, arguments: &Arguments) -> Result<MultiValue> {
    let read_seat = |seat: &Value| whole::<usize>(seat, 1..=state.seat.of as i64);
    state.target = named("seat", optional(&arguments[0], read_seat))?.map(|seat| seat - 1);
    nothing()
}
