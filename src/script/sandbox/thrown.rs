//! Errors as a script catches them: a string, or whatever a script threw.
//!
//! mlua raises Rust's errors as objects of its own. Lua shows each error to [`translate_top`] as it
//! is raised, before anything can catch it, and such an object becomes "file:line: message" there.
//! mlua also makes text of whatever is thrown at it, so Rust that a script has called uses [`call`]
//! to call back. In the first engine neither does anything.

use std::cell::{Cell, RefCell};
use std::ffi::{CStr, c_int};

use mlua::{Function, IntoLuaMulti, Lua, Result, Value, ffi};

use super::errors::Raised;
use super::interpreter::LuaStack;
use super::limits::{Work, running_version, work};

/// Names in Lua's registry.
const TRANSLATOR: &str = "error translator";
const XPCALL: &str = "xpcall";
const THROWN: &str = "thrown value";
const TRACEBACK: &CStr = c"thrown traceback";

thread_local! {
    /// A panic is raised anew by whatever reads it, the translator included.
    static IS_TRANSLATING: Cell<bool> = const { Cell::new(false) };
    /// Where the latest value to come through [`call`] was first thrown.
    static ORIGIN: RefCell<Option<Raised>> = const { RefCell::new(None) };
}

/// Stands in Rust for the value under [`THROWN`].
#[derive(Debug)]
pub struct Thrown {
    pub raised: Raised,
}

impl std::fmt::Display for Thrown {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.raised.message)
    }
}

impl std::error::Error for Thrown {}

pub fn install(lua: &Lua) -> Result<()> {
    lua.set_named_registry_value(XPCALL, lua.globals().raw_get::<Function>("xpcall")?)?;
    lua.set_named_registry_value(TRANSLATOR, lua.create_function(translate)?)
}

pub fn translate_top(stack: LuaStack) {
    if stack.kind(LuaStack::TOP) != ffi::LUA_TUSERDATA || IS_TRANSLATING.get() {
        return;
    }
    work(Work::ErrorRaised, 1);
    stack.reserve(2);
    if stack.push_field(LuaStack::REGISTRY, TRANSLATOR) != ffi::LUA_TFUNCTION {
        return stack.pop(1);
    }
    stack.insert(-2);
    IS_TRANSLATING.set(true);
    // SAFETY: a function and its argument are on top. Its result or its error takes their place.
    unsafe { ffi::lua_pcall(stack.state(), 1, 1, 0) };
    IS_TRANSLATING.set(false);
}

fn translate(lua: &Lua, raised: Value) -> Result<Value> {
    let Value::Error(error) = raised else {
        return Ok(raised);
    };
    if error.downcast_ref::<Thrown>().is_some() {
        let value = lua.named_registry_value(THROWN)?;
        lua.unset_named_registry_value(THROWN)?;
        return Ok(value);
    }
    let message = Raised::of(&error).placed_message();
    lua.create_string(message).map(Value::String)
}

/// Calls a script's function for its first result. What it throws is thrown on as it is.
pub fn call(function: &Function, arguments: impl IntoLuaMulti) -> Result<Value> {
    if !running_version().has_standard_library() {
        return function.call(arguments);
    }
    let lua = function.weak_lua().upgrade();
    let xpcall: Function = lua.named_registry_value(XPCALL)?;
    let handler = LuaStack::function(&lua, keep_traceback)?;
    ORIGIN.take();
    let (has_returned, value): (bool, Value) = xpcall.call((function, handler, arguments))?;
    if has_returned {
        return Ok(value);
    }
    let traceback: Option<mlua::LuaString> =
        lua.named_registry_value(&TRACEBACK.to_string_lossy())?;
    let traceback = traceback.map(|text| text.to_string_lossy());
    let raised = with_origin(Raised::of_value(&value, traceback.unwrap_or_default()));
    ORIGIN.set(Some(raised.clone()));
    lua.set_named_registry_value(THROWN, value)?;
    Err(mlua::Error::external(Thrown { raised }))
}

extern "C-unwind" fn keep_traceback(stack: LuaStack) -> c_int {
    work(Work::ErrorRaised, 1);
    // SAFETY: the state is the running one, with room for the text.
    unsafe { ffi::luaL_traceback(stack.state(), stack.state(), std::ptr::null(), 1) };
    stack.set_field(LuaStack::REGISTRY, TRACEBACK);
    1
}

/// An error that came through [`call`] was thrown twice, and the first time tells more.
pub fn with_origin(raised: Raised) -> Raised {
    let origin = ORIGIN.take();
    origin
        .filter(|origin| origin.message == raised.message)
        .unwrap_or(raised)
}
