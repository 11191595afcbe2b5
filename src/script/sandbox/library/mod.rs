//! Lua's standard library, changed only where a game could otherwise differ between runs or run
//! away unseen. `docs/sandbox.md` lists what a script can notice.
//!
//! `Sandbox::of_version` calls [`install`] on a new state. Each module has a table of functions,
//! and each of those gets the one that it replaces as its first upvalue. Nothing here may cost more
//! instructions than in `library1`, nor refuse what that accepts, since old scripts run here too.

mod base;
mod coroutines;
mod keys;
mod matcher;
mod maths;
mod pattern;
mod search;
mod strings;
mod tables;

use std::ffi::{CStr, c_int};

use mlua::{Lua, Result};

use super::chunks::load_text;
use super::interpreter::{LuaStack, Native, Slot};

type Replacements = &'static [(&'static CStr, Native)];

const LIBRARIES: &[(&str, Replacements)] = &[
    ("_G", base::FUNCTIONS),
    ("coroutine", coroutines::FUNCTIONS),
    ("math", maths::FUNCTIONS),
    ("string", search::FUNCTIONS),
    ("string", strings::FUNCTIONS),
    ("table", tables::FUNCTIONS),
    ("utf8", strings::UTF8_FUNCTIONS),
];

pub fn install(lua: &Lua) -> Result<()> {
    let sort_maker = load_text(lua, "=sandbox", include_str!("sort.lua"))?;
    LuaStack::run(lua, replace_functions, (lua.globals(), sort_maker))
}

extern "C-unwind" fn replace_functions(stack: LuaStack) -> c_int {
    const GLOBALS: Slot = 1;
    const SORT_MAKER: Slot = 2;
    coroutines::install_wrap(stack, GLOBALS);
    for (library, functions) in LIBRARIES {
        stack.push_field(GLOBALS, library);
        let library = stack.height();
        for &(name, native) in *functions {
            stack.push_text(name.to_bytes());
            stack.raw_get(library);
            stack.push_closure(native, 1);
            stack.set_field(library, name);
        }
        stack.pop(1);
    }
    keys::install_next(stack, GLOBALS);
    tables::install_sort(stack, GLOBALS, SORT_MAKER);
    0
}

/// A count from a script, where less than none is none.
fn count_of(number: i64) -> usize {
    usize::try_from(number.max(0)).unwrap_or(usize::MAX)
}
