//! A Lua state that reaches nothing outside its bundle, stops when it runs away, and does the same
//! in every run.
//!
//! Make a [`Sandbox`], and do everything that touches Lua within its `run`, `read` or `evaluate`.
//! Call `top_up` once a frame. `values` reads what scripts hand over, `objects` makes what they are
//! handed, and `data` copies their state. Scripts get `library`, or `library1` in a game of the
//! first engine; `limits` stops them; and `interpreter` has what is changed inside Lua itself.

pub mod bytecode;
mod chunks;
pub mod coverage;
pub mod data;
mod errors;
pub mod extends;
mod globals;
mod interpreter;
mod library;
mod library1;
mod limits;
mod numbers;
pub mod objects;
mod order;
#[cfg(test)]
mod tests;
pub mod thrown;
pub mod values;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use mlua::{Lua, LuaOptions, StdLib, Table, Value};

pub use chunks::compile;
pub use errors::{explain, locate};
pub use limits::{Allowance, charge};
pub use limits::{processor_time, set_curfew};
pub use numbers::roll;

use crate::engine::EngineVersion;
use crate::error::{Error, Result};
use crate::script::find::{Bundle, Source};

pub struct Sandbox {
    lua: Lua,
    pub bundle: Rc<RefCell<Bundle>>,
    /// The latest output of `print`.
    pub printed: Rc<RefCell<VecDeque<String>>>,
    allowance: Allowance,
}

impl Sandbox {
    /// For what is not part of a game, and so need not behave as an older release did.
    pub fn new(bundle: Bundle, seed: u64) -> Result<Self> {
        Self::of_version(bundle, seed, EngineVersion::CURRENT)
    }

    /// In bytes, with any garbage that has yet to be collected.
    pub fn memory_used(&self) -> usize {
        self.lua.used_memory()
    }

    pub fn of_version(bundle: Bundle, seed: u64, version: EngineVersion) -> Result<Self> {
        let libraries =
            StdLib::COROUTINE | StdLib::TABLE | StdLib::STRING | StdLib::UTF8 | StdLib::MATH;
        let lua =
            Lua::new_with(libraries, LuaOptions::new()).map_err(|error| explain(&error, "Lua"))?;
        let sandbox = Self {
            lua,
            bundle: Rc::new(RefCell::new(bundle)),
            printed: Rc::default(),
            allowance: Allowance::new(version),
        };
        sandbox.run("Lua", |lua| sandbox.furnish(lua, seed))?;
        Ok(sandbox)
    }

    pub fn version(&self) -> EngineVersion {
        self.allowance.version
    }

    fn furnish(&self, lua: &Lua, seed: u64) -> mlua::Result<()> {
        globals::remove_unsafe(lua)?;
        if self.version().has_standard_library() {
            thrown::install(lua)?;
            library::install(lua)?;
        } else {
            library1::install(lua)?;
        }
        let names = lua.globals();
        let math: Table = names.raw_get("math")?;
        math.raw_set("random", globals::random(lua, seed)?)?;
        names.raw_set("print", globals::print(lua, self.printed.clone())?)?;
        names.raw_set("require", globals::require(lua, self.bundle.clone())?)?;
        limits::impose(lua, self.version())
    }

    /// Lets Lua run, within the limits. `script` is blamed for an error that names no place.
    #[inline]
    pub fn run<T>(&self, script: &str, work: impl FnOnce(&Lua) -> mlua::Result<T>) -> Result<T> {
        self.run_on(&self.allowance, script, work)
    }

    /// Like [`Self::run`], at another's expense, so that the scripts have as much left as before.
    #[inline]
    pub fn run_on<T>(
        &self,
        allowance: &Allowance,
        script: &str,
        work: impl FnOnce(&Lua) -> mlua::Result<T>,
    ) -> Result<T> {
        let result = self.unless_stopped(allowance, script, work)?;
        result.map_err(|error| self.blame(explain(&error, script)))
    }

    /// Like [`Self::run`], for reading the table that `source` returned.
    pub fn read<T>(
        &self,
        source: &Source,
        work: impl FnOnce(&Lua) -> mlua::Result<T>,
    ) -> Result<T> {
        let result = self.unless_stopped(&self.allowance, &source.name, work)?;
        result.map_err(|error| self.blame(locate(&error, source)))
    }

    #[cold]
    fn blame(&self, error: Error) -> Error {
        self.bundle.borrow().blame_replacements(error)
    }

    #[inline]
    fn unless_stopped<T>(
        &self,
        allowance: &Allowance,
        script: &str,
        work: impl FnOnce(&Lua) -> mlua::Result<T>,
    ) -> Result<mlua::Result<T>> {
        if let Some(cause) = allowance.stop() {
            return Err(errors::stopped(cause, None, script));
        }
        let result = allowance.run(|| work(&self.lua));
        // Whatever came of it: a script may catch the error, and return before the next hook.
        match allowance.stop() {
            Some(cause) => Err(self.blame(errors::stopped(cause, result.err().as_ref(), script))),
            None => Ok(result),
        }
    }

    /// Adds one frame's worth of instructions. A script that was stopped stays so.
    #[inline]
    pub fn top_up(&self) {
        self.allowance.top_up();
    }

    /// Runs a file, which has to return a table.
    pub fn evaluate(&self, source: &Source) -> Result<Value> {
        self.run(&source.name, |lua| match compile(lua, source)?.call(())? {
            table @ Value::Table(_) => Ok(table),
            other => values::expected("the file to end with `return { ... }`", &other),
        })
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        limits::lift(&self.lua);
    }
}
