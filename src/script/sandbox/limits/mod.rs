//! What stops a runaway script.
//!
//! A new state is given to [`impose`], and every call into it goes through [`Allowance::run`].
//! Three things can then end a script, for good and past any `pcall`: what `meter` counts, what
//! `memory` weighs, and as a last resort the processor time that `clock` watches.

mod clock;
mod memory;
mod meter;

use std::ffi::{CStr, c_int};

use mlua::{Lua, ffi};

pub use clock::{processor_time, set_curfew};
pub use memory::{MAX_STRING, is_too_long, lift, out_of_memory};
pub use meter::{
    Allowance, Stop, Work, charge, is_stopped, running_version, spend, without_work, work,
};

use super::{coverage, interpreter};
use crate::engine::EngineVersion;

/// Instructions are paid for this many at a time.
const HOOK_INTERVAL: c_int = 50;

/// What a stopped script raises. Its caller is told the cause by [`Stop`].
pub const RAN_TOO_LONG: &CStr =
    c"the script ran for too long and was stopped; is there an endless loop?";

pub fn impose(lua: &Lua, version: EngineVersion) -> mlua::Result<()> {
    memory::impose(lua, version)?;
    let (hook, events): (ffi::lua_Hook, _) = if coverage::is_recording() {
        (count_or_cover, ffi::LUA_MASKCOUNT | ffi::LUA_MASKLINE)
    } else {
        (count, ffi::LUA_MASKCOUNT)
    };
    // mlua's own hooks cannot tighten once they fire.
    // SAFETY: the state is live and idle. Coroutines inherit the hook.
    unsafe { ffi::lua_sethook(lua.state(), Some(hook), events, HOOK_INTERVAL) };
    Ok(())
}

unsafe extern "C-unwind" fn count_or_cover(state: *mut ffi::lua_State, at: *mut ffi::lua_Debug) {
    // SAFETY: Lua calls this with a live state and the record of its event.
    unsafe {
        match (*at).event {
            ffi::LUA_HOOKLINE => coverage::note_line(state, at),
            _ => count(state, at),
        }
    }
}

unsafe extern "C-unwind" fn count(state: *mut ffi::lua_State, _: *mut ffi::lua_Debug) {
    // SAFETY: Lua calls this with a live state that has spare stack slots, and lets a count hook
    // collect garbage and raise an error. Nothing in this frame needs dropping.
    unsafe {
        if spend(HOOK_INTERVAL as usize) && memory::fits(state) {
            return;
        }
        // From now on every instruction fails, so `pcall`, `__close` and handlers cannot go on.
        ffi::lua_sethook(state, Some(count), ffi::LUA_MASKCOUNT, 1);
        interpreter::moonstack_allow_hooks(state);
        ffi::lua_pushstring(state, RAN_TOO_LONG.as_ptr());
        ffi::lua_error(state);
    }
}
