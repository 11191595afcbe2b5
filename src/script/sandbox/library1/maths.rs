//! The functions of `math` whose C versions differ in the last bit between platforms.
//! Installed by [`super::install`].

use mlua::{Lua, Result, Table};

use crate::script::sandbox::numbers::logarithm;

type Unary = fn(f64) -> f64;

const UNARY: [(&str, Unary); 6] = [
    ("sin", libm::sin),
    ("cos", libm::cos),
    ("tan", libm::tan),
    ("asin", libm::asin),
    ("acos", libm::acos),
    ("exp", libm::exp),
];

pub fn install(lua: &Lua, math: &Table) -> Result<()> {
    for (name, function) in UNARY {
        math.raw_set(name, lua.create_function(move |_, x: f64| Ok(function(x)))?)?;
    }
    let atan = |_: &Lua, (y, x): (f64, Option<f64>)| Ok(libm::atan2(y, x.unwrap_or(1.0)));
    math.raw_set("atan", lua.create_function(atan)?)?;
    let log = |_: &Lua, (x, base): (f64, Option<f64>)| Ok(logarithm(x, base));
    math.raw_set("log", lua.create_function(log)?)?;
    math.raw_set("randomseed", lua.create_function(|_, ()| Ok(()))?)
}
