//! A `math` library that gives the same results on every machine.

use mlua::{Lua, Result, Table, Value};

use super::values::{fail, named, optional, whole};
use crate::engine::Random;

type Unary = fn(f64) -> f64;

/// The C library's versions differ in the last bit between platforms.
pub fn install(lua: &Lua, math: &Table) -> Result<()> {
    let unary: [(&str, Unary); 6] = [
        ("sin", libm::sin),
        ("cos", libm::cos),
        ("tan", libm::tan),
        ("asin", libm::asin),
        ("acos", libm::acos),
        ("exp", libm::exp),
    ];
    for (name, function) in unary {
        math.raw_set(name, lua.create_function(move |_, x: f64| Ok(function(x)))?)?;
    }
    math.raw_set(
        "atan",
        lua.create_function(|_, (y, x): (f64, Option<f64>)| Ok(libm::atan2(y, x.unwrap_or(1.0))))?,
    )?;
    math.raw_set(
        "log",
        lua.create_function(|_, (x, base): (f64, Option<f64>)| Ok(log(x, base)))?,
    )?;
    // The seed belongs to the game.
    math.raw_set("randomseed", lua.create_function(|_, ()| Ok(()))?)
}

fn log(x: f64, base: Option<f64>) -> f64 {
    match base {
        None => libm::log(x),
        Some(2.0) => libm::log2(x),
        Some(10.0) => libm::log10(x),
        Some(base) => libm::log(x) / libm::log(base),
    }
}

/// What `math.random` returns for these arguments.
pub fn roll(random: &mut Random, first: &Value, second: &Value) -> Result<Value> {
    let read = |value| {
        named(
            "random",
            optional(value, |value| whole::<i64>(value, i64::MIN..=i64::MAX)),
        )
    };
    let (low, high) = match (read(first)?, read(second)?) {
        (None, _) => return Ok(Value::Number(random.fraction())),
        (Some(0), None) => (i64::MIN, i64::MAX),
        (Some(high), None) => (1, high),
        (Some(low), Some(high)) => (low, high),
    };
    if low > high {
        return fail(format!("random: there is no number from {low} to {high}"));
    }
    Ok(Value::Integer(random.between(low, high)))
}
