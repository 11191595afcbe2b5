//! Arithmetic that gives the same on every machine, for both libraries and for `game:random`.

use mlua::{Result, Value};

use super::limits::running_version;
use super::values::{fail, named, optional, whole};
use crate::engine::Random;

/// `base ^ exponent`, correctly rounded, which is nearly always what a C library gives too.
pub fn power(base: f64, exponent: f64) -> f64 {
    pxfm::f_pow(base, exponent)
}

pub fn logarithm(x: f64, base: Option<f64>) -> f64 {
    match base {
        None => libm::log(x),
        Some(2.0) => libm::log2(x),
        Some(10.0) => libm::log10(x),
        Some(base) => libm::log(x) / libm::log(base),
    }
}

/// What `math.random` returns for these arguments.
pub fn roll(random: &mut Random, first: &Value, second: &Value) -> Result<Value> {
    let first = named("random", optional(first, bound))?;
    let second = named("random", optional(second, bound))?;
    let Some(first) = first else {
        return Ok(Value::Number(random.fraction()));
    };
    let (low, high) = match second {
        Some(second) => (first, second),
        None if first == 0 => (i64::MIN, i64::MAX),
        None => (1, first),
    };
    if low > high {
        return fail(format!("random: there is no number from {low} to {high}"));
    }
    Ok(Value::Integer(random.between(low, high)))
}

fn bound(value: &Value) -> Result<i64> {
    if let Value::String(text) = value
        && running_version().has_standard_library()
        && let Ok(number) = text.to_string_lossy().trim().parse()
    {
        return bound(&Value::Number(number));
    }
    whole(value, i64::MIN..=i64::MAX)
}
