//! The limits on memory, kept so that a script cannot tell when garbage is collected.
//!
//! The allocator refuses only what is too large in itself, which a script may catch. The heap is
//! weighed by [`fits`], from the count hook: only what is alive counts, and too much stops the
//! script for good. In the first engine the allocator refuses whatever would pass the limit.

use std::ffi::{c_int, c_void};
use std::mem::MaybeUninit;
use std::sync::OnceLock;

use mlua::state::{GcIncParams, GcMode};
use mlua::{Lua, ffi};

use super::meter::{self, Stop, Work};
use crate::engine::EngineVersion;

const MAX_MEMORY: usize = 16 << 20;
pub const MAX_STRING: usize = 256 << 10;
const STRING_HEADER: usize = 64;
/// Lua shares strings smaller than this, so whether it makes a new one is up to the collector.
const UNSHARED_STRING: usize = 128;
/// Endless recursion needs up to 80 MiB before Lua calls it a stack overflow, which is an
/// ordinary error. So calls nested deeper than this are not weighed.
const DEEP_CALLS: c_int = 1000;
/// What the heap can never pass, weighed or not.
const CEILING: usize = 96 << 20;
/// A collection that frees less than this is not worth another.
const WORTH_COLLECTING: usize = 16 << 10;
/// Each refusal sets off a full collection, which costs this many instructions.
const REFUSAL_COST: usize = 625_000;
/// At Lua's own 200, garbage that awaits its finalizer counts as live, and the heap creeps up.
const COLLECTOR_PAUSE: c_int = 150;

/// mlua's own allocator, which keeps to the total that it is given.
static ACCOUNTING: OnceLock<ffi::lua_Alloc> = OnceLock::new();

pub fn out_of_memory() -> String {
    let memory = MAX_MEMORY >> 20;
    let string = MAX_STRING >> 10;
    format!("out of memory: a script may use {memory} MiB, and one string {string} KiB")
}

/// Whether a string that takes this many bytes would be refused.
pub fn is_too_long(size: usize) -> bool {
    size > MAX_STRING + STRING_HEADER
}

pub fn impose(lua: &Lua, version: EngineVersion) -> mlua::Result<()> {
    let parameters = GcIncParams::default().pause(COLLECTOR_PAUSE);
    lua.gc_set_mode(GcMode::Incremental(parameters));
    lua.set_memory_limit(if version.hides_the_collector() {
        CEILING
    } else {
        MAX_MEMORY
    })?;
    let accounting = replace_allocator(lua, allocate);
    ACCOUNTING.get_or_init(|| accounting);
    Ok(())
}

/// Must precede the end of a state: mlua frees its accounts only if it finds its own allocator.
pub fn lift(lua: &Lua) {
    if let Some(&accounting) = ACCOUNTING.get() {
        replace_allocator(lua, accounting);
    }
}

fn replace_allocator(lua: &Lua, new: ffi::lua_Alloc) -> ffi::lua_Alloc {
    // SAFETY: the state is live and idle, and its blocks stay with mlua's allocator either way.
    unsafe {
        let mut data = std::ptr::null_mut();
        let old = ffi::lua_getallocf(lua.state(), &raw mut data);
        ffi::lua_setallocf(lua.state(), new, data);
        old
    }
}

unsafe extern "C" fn allocate(
    data: *mut c_void,
    block: *mut c_void,
    old_size: usize,
    size: usize,
) -> *mut c_void {
    // For a new object, Lua passes its type in place of the old size.
    if size >= UNSHARED_STRING && block.is_null() && old_size == ffi::LUA_TSTRING as usize {
        if is_too_long(size) {
            return refuse();
        }
        meter::work(Work::ByteCopied, size);
    }
    let Some(accounting) = ACCOUNTING.get().filter(|_| size <= MAX_MEMORY) else {
        return refuse();
    };
    // SAFETY: the arguments are Lua's own, and `data` is what that allocator was set up with.
    let result = unsafe { accounting(data, block, old_size, size) };
    if result.is_null() && size > 0 {
        if meter::running_version().hides_the_collector() {
            meter::stop(Stop::Memory);
        }
        return refuse();
    }
    result
}

#[cold]
fn refuse() -> *mut c_void {
    meter::spend(REFUSAL_COST);
    meter::look_at_clock();
    std::ptr::null_mut()
}

/// False, with the script stopped, if what it keeps alive is too much.
///
/// # Safety
/// `state` is the running thread, at a point where garbage may be collected.
#[inline]
pub unsafe fn fits(state: *mut ffi::lua_State) -> bool {
    // SAFETY: the caller's promise.
    unsafe {
        heap_size(state) <= MAX_MEMORY
            || !meter::running_version().hides_the_collector()
            || is_deep(state)
            || fits_without_garbage(state)
    }
}

#[cold]
unsafe fn fits_without_garbage(state: *mut ffi::lua_State) -> bool {
    // One collection is not always enough: finalizers and spare call frames take more.
    while !meter::is_stopped() {
        // SAFETY: as for `fits`.
        let (before, after) = unsafe {
            let before = heap_size(state);
            ffi::lua_gc(state, ffi::LUA_GCCOLLECT);
            (before, heap_size(state))
        };
        meter::look_at_clock();
        if after <= MAX_MEMORY {
            break;
        }
        if before.saturating_sub(after) < WORTH_COLLECTING {
            meter::stop(Stop::Memory);
        }
    }
    !meter::is_stopped()
}

unsafe fn heap_size(state: *mut ffi::lua_State) -> usize {
    // SAFETY: as for `fits`.
    let kibibytes = unsafe { ffi::lua_gc(state, ffi::LUA_GCCOUNT) };
    usize::try_from(kibibytes).unwrap_or(0) << 10
}

unsafe fn is_deep(state: *mut ffi::lua_State) -> bool {
    let mut frame = MaybeUninit::uninit();
    // SAFETY: as for `fits`. The frame is only written to.
    unsafe { ffi::lua_getstack(state, DEEP_CALLS, frame.as_mut_ptr()) != 0 }
}
