//! Putting a string together in Lua's memory, so that an error on the way leaks nothing.
//! A native function calls [`LuaStack::push_written`], and adds to the [`Buffer`] that it is lent.

use std::mem::MaybeUninit;

use mlua::ffi;

use super::LuaStack;

impl LuaStack {
    /// Pushes the string that `write` puts together. It has to leave the stack as it finds it.
    pub fn push_written(self, write: impl FnOnce(Buffer)) {
        let mut buffer = MaybeUninit::uninit();
        // SAFETY: the buffer stays in its place from here until its result is pushed.
        unsafe { ffi::luaL_buffinit(self.state, buffer.as_mut_ptr()) };
        write(Buffer {
            stack: self,
            raw: buffer.as_mut_ptr(),
        });
        // SAFETY: as above.
        unsafe { ffi::luaL_pushresult(buffer.as_mut_ptr()) };
    }
}

/// A string in the making, within [`LuaStack::push_written`].
#[derive(Clone, Copy)]
pub struct Buffer {
    stack: LuaStack,
    raw: *mut ffi::luaL_Buffer,
}

impl Buffer {
    pub fn add(self, bytes: &[u8]) {
        self.check_room(bytes.len());
        // SAFETY: the buffer is alive, and its own slot is on top of the stack.
        unsafe { ffi::luaL_addlstring(self.raw, bytes.as_ptr().cast(), bytes.len()) }
    }

    /// Pops a string or number, and adds it.
    pub fn add_top(self) {
        // SAFETY: the buffer is alive, and its own slot is below the value.
        unsafe { ffi::luaL_addvalue(self.raw) };
        self.check_room(0);
    }

    fn check_room(self, more: usize) {
        // SAFETY: the buffer is alive, and nothing else refers to it meanwhile.
        let length = unsafe { (*self.raw).n };
        self.stack.check_length(length + more);
    }
}
