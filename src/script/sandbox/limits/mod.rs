//! What stops a runaway script.
//!
//! Instructions are counted, and library functions that loop pay into the same count. One instruction
//! can still be slow (comparing long strings), so strings are capped and a clock is the last resort.

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use mlua::{Lua, ffi};

/// The most instructions that a script can have saved up.
pub const MAX_INSTRUCTIONS: i64 = 10_000_000;
/// What each frame and each input adds to that.
pub const INSTRUCTIONS_A_FRAME: i64 = 250_000;
pub const MAX_MEMORY: usize = 16 << 20;
pub const MAX_STRING: usize = 256 << 10;
const MAX_TIME: Duration = Duration::from_millis(450);
/// A longer gap between two looks at the clock is the system's doing, such as a suspend.
const LONGEST_GAP: Duration = Duration::from_millis(150);
const HOOK_INTERVAL: c_int = 50;
const STRING_HEADER: usize = 64;

const OUT_OF_TIME: &std::ffi::CStr =
    c"the script ran for too long and was stopped; is there an endless loop?";

thread_local! {
    /// The allowance of the script that is running on this thread.
    static LEFT: Cell<i64> = const { Cell::new(MAX_INSTRUCTIONS) };
    static CLOCK: Cell<(Option<Instant>, Duration)> = const { Cell::new((None, Duration::ZERO)) };
}

/// mlua's own allocator, which does the accounting.
static ACCOUNTING: OnceLock<ffi::lua_Alloc> = OnceLock::new();

/// Runs `work` on an allowance, and leaves in it what is left.
#[inline]
pub fn metered<T>(allowance: &Cell<i64>, work: impl FnOnce() -> T) -> T {
    let outer = (
        LEFT.replace(allowance.get()),
        CLOCK.replace((None, Duration::ZERO)),
    );
    let result = work();
    allowance.set(LEFT.replace(outer.0));
    CLOCK.set(outer.1);
    result
}

/// Pays for work done outside the interpreter.
#[inline]
pub fn charge(instructions: usize) -> mlua::Result<()> {
    if spend(instructions.min(i32::MAX as usize) as i64) {
        Ok(())
    } else {
        Err(out_of_time())
    }
}

pub fn out_of_time() -> mlua::Error {
    mlua::Error::runtime(OUT_OF_TIME.to_string_lossy())
}

pub fn is_spent() -> bool {
    LEFT.get() < 0
}

#[inline]
fn spend(instructions: i64) -> bool {
    LEFT.set(LEFT.get().saturating_sub(instructions));
    !is_spent()
}

fn has_time() -> bool {
    let (last, used) = CLOCK.get();
    let now = Instant::now();
    let used = used + last.map_or(Duration::ZERO, |last| (now - last).min(LONGEST_GAP));
    CLOCK.set((Some(now), used));
    used < MAX_TIME
}

unsafe extern "C-unwind" fn count(state: *mut ffi::lua_State, _: *mut ffi::lua_Debug) {
    if spend(HOOK_INTERVAL.into()) && has_time() {
        return;
    }
    LEFT.set(-1);
    // SAFETY: Lua calls this with a live state that has spare stack slots, and lets a count hook raise
    // an error. Nothing in this frame needs dropping.
    unsafe {
        // From now on every instruction fails, so `pcall` and `__close` cannot carry on.
        ffi::lua_sethook(state, Some(count), ffi::LUA_MASKCOUNT, 1);
        ffi::lua_pushstring(state, OUT_OF_TIME.as_ptr());
        ffi::lua_error(state);
    }
}

unsafe extern "C" fn allocate(
    data: *mut c_void,
    block: *mut c_void,
    old: usize,
    new: usize,
) -> *mut c_void {
    // For a new object, Lua passes its type in place of the old size.
    let is_long_string =
        block.is_null() && old == ffi::LUA_TSTRING as usize && new > MAX_STRING + STRING_HEADER;
    let result = match ACCOUNTING.get() {
        // SAFETY: the arguments are Lua's own, and `data` is what that allocator was set up with.
        Some(accounting) if !is_long_string => unsafe { accounting(data, block, old, new) },
        _ => std::ptr::null_mut(),
    };
    if result.is_null() && new > 0 {
        // Each refusal sets off a full collection.
        spend(MAX_INSTRUCTIONS / 16);
    }
    result
}

/// mlua's hooks cannot tighten once they fire, and its memory limit has no cap on one string.
pub fn impose(lua: &Lua) -> mlua::Result<()> {
    lua.set_memory_limit(MAX_MEMORY)?;
    // SAFETY: the state is live and idle. Blocks stay with the same allocator, behind our check.
    // Coroutines inherit the hook.
    unsafe {
        let mut data = std::ptr::null_mut();
        let accounting = ffi::lua_getallocf(lua.state(), &raw mut data);
        ACCOUNTING.get_or_init(|| accounting);
        ffi::lua_setallocf(lua.state(), allocate, data);
        ffi::lua_sethook(lua.state(), Some(count), ffi::LUA_MASKCOUNT, HOOK_INTERVAL);
    }
    Ok(())
}

/// mlua frees its accounts only if it finds its own allocator in place.
pub fn lift(lua: &Lua) {
    let Some(&accounting) = ACCOUNTING.get() else {
        return;
    };
    // SAFETY: as in `impose`.
    unsafe {
        let mut data = std::ptr::null_mut();
        ffi::lua_getallocf(lua.state(), &raw mut data);
        ffi::lua_setallocf(lua.state(), accounting, data);
    }
}
