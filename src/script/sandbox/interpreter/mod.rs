//! Where Rust meets the inside of Lua.
//!
//! The build compiles Lua with `moonstack.h`, which has it call the functions here, and adds the
//! few that are declared here. [`LuaStack`] is for writing library functions as Lua's own are.

mod buffer;
mod stack;

use std::ffi::{c_int, c_void};

use mlua::ffi::lua_State;

pub use buffer::Buffer;
pub use stack::{LuaStack, Native, Slot};

use super::limits::{Work, running_version, work};
use super::{numbers, thrown};

/// What stands for an address in Lua's own messages, as `moonstack.h` writes it.
pub const NO_ADDRESS: &str = "(address)";

unsafe extern "C" {
    /// Zero if the table has gained a key since the last time of asking, or was never asked about.
    fn moonstack_has_same_keys(table: *const c_void) -> c_int;
    /// Lua turns hooks off within a hook, and so for whatever handles an error raised there.
    pub fn moonstack_allow_hooks(state: *mut lua_State);
    /// Makes `__mode` mean nothing, and pushes the name that takes its place.
    fn moonstack_push_secret_mode(state: *mut lua_State);
    /// Sets the count of nested C calls, which the compiler's limit on nesting starts from.
    pub fn moonstack_replace_depth(state: *mut lua_State, depth: c_int) -> c_int;
}

unsafe extern "C-unwind" {
    /// Lua's own, which mlua declares only for a Lua that it has built.
    fn lua_closethread(coroutine: *mut lua_State, from: *mut lua_State) -> c_int;
}

#[unsafe(no_mangle)]
extern "C" fn moonstack_power(base: f64, exponent: f64) -> f64 {
    if running_version().hides_the_platform() {
        numbers::power(base, exponent)
    } else {
        base.powf(exponent)
    }
}

/// The sign and other bits of a NaN differ between processors.
#[unsafe(no_mangle)]
extern "C" fn moonstack_shown_number(number: f64) -> f64 {
    const PLAIN_NAN: f64 = f64::from_bits(0x7ff8 << 48);
    if number.is_nan() && running_version().hides_the_platform() {
        PLAIN_NAN
    } else {
        number
    }
}

#[unsafe(no_mangle)]
extern "C" fn moonstack_hides_addresses() -> c_int {
    running_version().hides_the_platform().into()
}

#[unsafe(no_mangle)]
extern "C" fn moonstack_bytes_compared(count: usize) {
    work(Work::ByteCopied, count);
}

#[unsafe(no_mangle)]
extern "C" fn moonstack_bytes_examined(count: usize) {
    work(Work::ByteExamined, count);
}

#[unsafe(no_mangle)]
extern "C" fn moonstack_values_moved(count: usize) {
    work(Work::ValueMoved, count);
}

#[unsafe(no_mangle)]
extern "C" fn moonstack_number_written() {
    work(Work::NumberWritten, 1);
}

#[unsafe(no_mangle)]
extern "C-unwind" fn moonstack_table_step(stack: LuaStack) {
    if running_version().has_standard_library() {
        stack.charge(1);
    } else {
        // The first library has paid in advance, but the clock still needs its looks.
        work(Work::Step, 1);
        stack.charge(0);
    }
}

/// Called as any C or Rust function raises the error that is on top of the stack.
#[unsafe(no_mangle)]
extern "C-unwind" fn moonstack_raising(stack: LuaStack) {
    thrown::translate_top(stack);
}
