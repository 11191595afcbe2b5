//! A Lua state that reaches nothing outside its bundle, stops when it runs away,
//! and does the same in every run.

pub mod data;
mod errors;
pub mod extends;
mod limits;
mod maths;
pub mod objects;
mod order;
mod pattern;
mod strings;
#[cfg(test)]
mod tests;
pub mod values;

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use mlua::chunk::ChunkMode;
use mlua::state::{GcIncParams, GcMode};
use mlua::{Function, Lua, LuaOptions, MultiValue, StdLib, Table, Value};

pub use errors::locate;
pub use limits::charge;
pub use maths::roll;
pub use order::sorted_keys;

use self::data::Data;
use self::values::fail;
use crate::engine::{EngineVersion, Random};
use crate::error::Result;
use crate::script::find::{Bundle, Kind, Source, library_key};
use crate::text;

const KEPT_CHUNKS: usize = 16;
const PRINTED_LINES: usize = 100;

pub struct Sandbox {
    lua: Lua,
    pub bundle: Rc<RefCell<Bundle>>,
    /// The latest output of `print`.
    pub printed: Rc<RefCell<VecDeque<String>>>,
    /// Below zero once the script has been stopped, which is for good.
    allowance: Cell<i64>,
}

impl Sandbox {
    /// For what is not part of a game, and so need not behave as an older release did.
    pub fn new(bundle: Bundle, seed: u64) -> Result<Self> {
        Self::of_version(bundle, seed, EngineVersion::CURRENT)
    }

    pub fn of_version(bundle: Bundle, seed: u64, _version: EngineVersion) -> Result<Self> {
        let libraries =
            StdLib::COROUTINE | StdLib::TABLE | StdLib::STRING | StdLib::UTF8 | StdLib::MATH;
        let lua = Lua::new_with(libraries, LuaOptions::new())
            .map_err(|error| errors::explain(&error, "Lua"))?;
        let sandbox = Self {
            lua,
            bundle: Rc::new(RefCell::new(bundle)),
            printed: Rc::default(),
            allowance: Cell::new(limits::MAX_INSTRUCTIONS),
        };
        sandbox.run("Lua", |lua| sandbox.furnish(lua, seed))?;
        Ok(sandbox)
    }

    fn furnish(&self, lua: &Lua, seed: u64) -> mlua::Result<()> {
        let globals = lua.globals();
        let (string, math): (Table, Table) = (globals.raw_get("string")?, globals.raw_get("math")?);
        for name in ["load", "loadfile", "dofile", "collectgarbage", "warn"] {
            globals.raw_set(name, Value::Nil)?;
        }
        string.raw_set("dump", Value::Nil)?;
        strings::install(lua, &string)?;
        maths::install(lua, &math)?;
        let mut random = Random::new(seed, 0);
        math.raw_set(
            "random",
            lua.create_function_mut(move |_, (low, high)| roll(&mut random, &low, &high))?,
        )?;
        globals.raw_set(
            "next",
            lua.create_function(|_, (table, key)| order::next(&table, &key))?,
        )?;
        load_text(lua, "=sandbox", include_str!("library1/prelude.lua"))?.call::<()>((
            lua.create_function(|_, instructions: f64| charge(instructions as usize))?,
            lua.create_function(|_, ()| Ok(limits::is_spent()))?,
            lua.create_function(|_, table| sorted_keys(&table))?,
        ))?;
        globals.raw_set("print", self.printer(lua)?)?;
        globals.raw_set("require", self.requirer(lua)?)?;
        // At Lua's own 200, garbage that awaits its finalizer counts as live, and the heap creeps up for ever.
        lua.gc_set_mode(GcMode::Incremental(GcIncParams::default().pause(150)));
        limits::impose(lua)
    }

    fn printer(&self, lua: &Lua) -> mlua::Result<Function> {
        let (printed, tostring) = (
            self.printed.clone(),
            lua.globals().raw_get::<Function>("tostring")?,
        );
        lua.create_function(move |_, arguments: MultiValue| {
            let show = |value: Value| match value.as_table().filter(|table| !table.has_metatable())
            {
                Some(table) => Ok(text::printable(&Data::copy(table)?.summary(), 200)),
                None => values::words(&tostring.call(value)?, 200),
            };
            let parts = arguments
                .into_iter()
                .take(20)
                .map(show)
                .collect::<mlua::Result<Vec<_>>>()?;
            let mut printed = printed.borrow_mut();
            if printed.len() == PRINTED_LINES {
                printed.pop_front();
            }
            printed.push_back(parts.join("  "));
            Ok(())
        })
    }

    fn requirer(&self, lua: &Lua) -> mlua::Result<Function> {
        let (bundle, loaded, loading) = (
            self.bundle.clone(),
            lua.create_table()?,
            RefCell::new(Vec::new()),
        );
        lua.create_function(move |lua, name: Value| {
            let name = values::named("require", values::string(&name, 200))?;
            let key = library_key(&name);
            if let Some(library) = loaded.raw_get::<Option<Value>>(key.as_str())? {
                return Ok(library);
            }
            if loading.borrow().contains(&key) {
                return fail(format!("library '{name}' requires itself"));
            }
            let chunk = compile(
                lua,
                bundle.borrow().get(&key).ok_or_else(|| no_library(&name))?,
            )?;
            loading.borrow_mut().push(key.clone());
            let library = chunk.call::<Option<Value>>(());
            loading.borrow_mut().pop();
            let library = library?.unwrap_or(Value::Boolean(true));
            loaded.raw_set(key, &library)?;
            Ok(library)
        })
    }

    /// Lets Lua run, within the limits. `script` is blamed for an error that names no place.
    #[inline]
    pub fn run<T>(&self, script: &str, work: impl FnOnce(&Lua) -> mlua::Result<T>) -> Result<T> {
        self.try_run(work)
            .map_err(|error| errors::explain(&error, script))
    }

    /// Like [`Self::run`], for reading the table that `source` returned.
    pub fn read<T>(
        &self,
        source: &Source,
        work: impl FnOnce(&Lua) -> mlua::Result<T>,
    ) -> Result<T> {
        self.try_run(work).map_err(|error| locate(&error, source))
    }

    #[inline]
    fn try_run<T>(&self, work: impl FnOnce(&Lua) -> mlua::Result<T>) -> mlua::Result<T> {
        let was_stopped = self.allowance.get() < 0;
        let result = if was_stopped {
            Err(limits::out_of_time())
        } else {
            limits::metered(&self.allowance, || work(&self.lua))
        };
        // A script may catch the error and return before the hook fires again.
        result.and_then(|value| {
            if self.allowance.get() < 0 {
                Err(limits::out_of_time())
            } else {
                Ok(value)
            }
        })
    }

    /// Adds one frame's worth of instructions.
    #[inline]
    pub fn top_up(&self) {
        if self.allowance.get() >= 0 {
            self.allowance.set(
                (self.allowance.get() + limits::INSTRUCTIONS_A_FRAME).min(limits::MAX_INSTRUCTIONS),
            );
        }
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

/// Compiling is most of the cost of a new state, so the latest results are kept.
/// The only bytecode that is ever loaded is this, which was made here from text.
fn load_text(lua: &Lua, name: &str, text: &str) -> mlua::Result<Function> {
    thread_local!(static COMPILED: RefCell<VecDeque<(String, String, Vec<u8>)>> = RefCell::default());
    COMPILED.with_borrow_mut(|compiled| {
        let known = compiled
            .iter()
            .position(|entry| entry.0 == name && entry.1 == text)
            .and_then(|index| compiled.remove(index));
        let function = match &known {
            Some((.., code)) => lua.load(code).set_mode(ChunkMode::Binary).into_function()?,
            None => lua
                .load(text)
                .set_name(name)
                .set_mode(ChunkMode::Text)
                .into_function()?,
        };
        compiled.truncate(KEPT_CHUNKS);
        compiled
            .push_front(known.unwrap_or_else(|| (name.into(), text.into(), function.dump(false))));
        Ok(function)
    })
}

pub fn compile(lua: &Lua, source: &Source) -> mlua::Result<Function> {
    if source.text.starts_with('\x1b') {
        return fail(format!(
            "{} is compiled Lua; only source text is loaded",
            source.name
        ));
    }
    charge(source.text.len() * 2)?;
    let name = format!("@{}", text::printable(&source.name, 200));
    // Lua skips a "#!" line in a file, but not in a string.
    let text = if source.text.starts_with("#!") {
        format!("--{}", source.text)
    } else {
        source.text.clone()
    };
    load_text(lua, &name, &text)
}

fn no_library(name: &str) -> mlua::Error {
    mlua::Error::runtime(format!(
        "there is no library '{name}' in {}",
        Kind::Library.folder()
    ))
}
