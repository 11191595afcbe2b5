//! The stack of a library function that Lua calls directly, as it does its own.
//!
//! Unlike a function made by mlua, such a [`Native`] has Lua's own errors, passes on whatever is
//! thrown through it, and can hand its arguments to the function that it replaces.
//!
//! The methods are thin covers for Lua's C interface, and keep its rules: use slots that exist,
//! push no more than 20 values without `reserve`, and keep a string on the stack or in a table for
//! as long as its bytes are in use. An error leaves by a long jump, so a native function holds
//! nothing that needs dropping while it calls a method that can fail or allocate.

use std::ffi::{CStr, c_int};

use mlua::{Function, IntoLuaMulti, Lua, ffi};

use crate::script::sandbox::limits::{self, RAN_TOO_LONG};

/// Counts from 1 at the first argument, or from -1 at the top.
pub type Slot = c_int;

/// Returns how many of the values on top are its results.
pub type Native = extern "C-unwind" fn(LuaStack) -> c_int;

/// Only Lua makes one, by calling a function that takes it.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct LuaStack {
    pub(super) state: *mut ffi::lua_State,
}

fn as_c_function(native: Native) -> ffi::lua_CFunction {
    // SAFETY: a `LuaStack` is laid out as the pointer that Lua passes.
    unsafe { std::mem::transmute::<Native, ffi::lua_CFunction>(native) }
}

/// Declares methods that each make one call to Lua, with the state as the first argument.
macro_rules! covers {
    ($($(#[$doc:meta])* $name:ident($($arg:ident: $type:ty),*) $(-> $result:ty)? = $c:ident;)*) => {
        $($(#[$doc])*
        #[inline]
        pub fn $name(self, $($arg: $type),*) $(-> $result)? {
            // SAFETY: the state is the running one, and callers keep the rules above.
            unsafe { ffi::$c(self.state, $($arg),*) }
        })*
    };
}

// SAFETY, for every block below: as in `covers`.
impl LuaStack {
    pub const TOP: Slot = -1;
    pub const REGISTRY: Slot = ffi::LUA_REGISTRYINDEX;

    covers! {
        height() -> c_int = lua_gettop;
        set_height(height: c_int) = lua_settop;
        pop(count: c_int) = lua_pop;
        /// One of `ffi::LUA_TNIL` and the like.
        kind(slot: Slot) -> c_int = lua_type;
        /// Moves the top value to a slot, and shifts the others up.
        insert(slot: Slot) = lua_insert;
        /// Moves the top value to a slot, over what is there.
        replace(slot: Slot) = lua_replace;
        push_copy(slot: Slot) = lua_pushvalue;
        push_nil() = lua_pushnil;
        push_integer(number: i64) = lua_pushinteger;
        push_number(number: f64) = lua_pushnumber;
        push_table(items: c_int, fields: c_int) = lua_createtable;
        integer(slot: Slot) -> i64 = lua_tointeger;
        number(slot: Slot) -> f64 = lua_tonumber;
        check_kind(argument: Slot, kind: c_int) = luaL_checktype;
        check_integer(argument: Slot) -> i64 = luaL_checkinteger;
        check_number(argument: Slot) -> f64 = luaL_checknumber;
        integer_or(argument: Slot, default: i64) -> i64 = luaL_optinteger;
        /// As `#` gives it.
        length(slot: Slot) -> i64 = luaL_len;
        raw_length(slot: Slot) -> usize = lua_rawlen;
        /// Replaces the key on top with its value, and returns the kind of that.
        get(table: Slot) -> c_int = lua_gettable;
        raw_get(table: Slot) -> c_int = lua_rawget;
        /// Pops a value, and the key below it.
        raw_set(table: Slot) = lua_rawset;
        push_item(table: Slot, position: i64) -> c_int = lua_rawgeti;
        set_item(table: Slot, position: i64) = lua_rawseti;
        call(arguments: c_int, results: c_int) = lua_call;
    }

    pub const fn upvalue(number: c_int) -> Slot {
        ffi::lua_upvalueindex(number)
    }

    /// Runs `native` once, with these arguments.
    pub fn run(lua: &Lua, native: Native, arguments: impl IntoLuaMulti) -> mlua::Result<()> {
        Self::function(lua, native)?.call(arguments)
    }

    pub fn function(lua: &Lua, native: Native) -> mlua::Result<Function> {
        unsafe { lua.create_c_function(as_c_function(native)) }
    }

    pub fn state(self) -> *mut ffi::lua_State {
        self.state
    }

    pub fn is_absent(self, slot: Slot) -> bool {
        matches!(self.kind(slot), ffi::LUA_TNONE | ffi::LUA_TNIL)
    }

    pub fn is_true(self, slot: Slot) -> bool {
        unsafe { ffi::lua_toboolean(self.state, slot) != 0 }
    }

    pub fn is_integer(self, slot: Slot) -> bool {
        unsafe { ffi::lua_isinteger(self.state, slot) != 0 }
    }

    pub fn are_same(self, first: Slot, second: Slot) -> bool {
        unsafe { ffi::lua_rawequal(self.state, first, second) != 0 }
    }

    pub fn is_less(self, first: Slot, second: Slot) -> bool {
        unsafe { ffi::lua_compare(self.state, first, second, ffi::LUA_OPLT) != 0 }
    }

    pub fn kind_name(self, slot: Slot) -> &'static CStr {
        unsafe { CStr::from_ptr(ffi::luaL_typename(self.state, slot)) }
    }

    /// The bytes of a string. A number is made one, and anything else is a bad argument.
    pub fn text<'a>(self, slot: Slot) -> &'a [u8] {
        let mut length = 0;
        unsafe {
            let start = ffi::luaL_checklstring(self.state, slot, &raw mut length);
            std::slice::from_raw_parts(start.cast(), length)
        }
    }

    pub fn has_metafield(self, slot: Slot, name: &CStr) -> bool {
        let found =
            unsafe { ffi::luaL_getmetafield(self.state, slot, name.as_ptr()) } != ffi::LUA_TNIL;
        self.pop(found.into());
        found
    }

    /// False if the table may have gained a key since the last time of asking.
    pub fn has_same_keys(self, table: Slot) -> bool {
        assert_eq!(self.kind(table), ffi::LUA_TTABLE);
        unsafe { super::moonstack_has_same_keys(ffi::lua_topointer(self.state, table)) != 0 }
    }

    pub fn reserve(self, count: usize) {
        let count = c_int::try_from(count).unwrap_or(c_int::MAX);
        unsafe { ffi::luaL_checkstack(self.state, count, std::ptr::null()) }
    }

    pub fn push_flag(self, flag: bool) {
        unsafe { ffi::lua_pushboolean(self.state, flag.into()) }
    }

    pub fn push_text(self, text: &[u8]) {
        unsafe { ffi::lua_pushlstring(self.state, text.as_ptr().cast(), text.len()) };
    }

    /// Pushes a value as Lua's own `tostring` shows it.
    pub fn push_shown(self, slot: Slot) {
        unsafe { ffi::luaL_tolstring(self.state, slot, std::ptr::null_mut()) };
    }

    /// Pops the upvalues.
    pub fn push_closure(self, native: Native, upvalues: c_int) {
        unsafe { ffi::lua_pushcclosure(self.state, as_c_function(native), upvalues) }
    }

    /// Pushes a field without running a metamethod, and returns its kind.
    pub fn push_field(self, table: Slot, name: &str) -> c_int {
        let table = unsafe { ffi::lua_absindex(self.state, table) };
        self.push_text(name.as_bytes());
        self.raw_get(table)
    }

    /// Pops the value.
    pub fn set_field(self, table: Slot, name: &CStr) {
        unsafe { ffi::lua_setfield(self.state, table, name.as_ptr()) }
    }

    /// Pushes a table that does not keep its keys alive, and leaves no script able to make one.
    pub fn push_only_weak_table(self) {
        self.push_table(0, 0);
        self.push_table(0, 1);
        unsafe { super::moonstack_push_secret_mode(self.state) };
        self.push_text(b"k");
        self.raw_set(-3);
        unsafe { ffi::lua_setmetatable(self.state, -2) };
    }

    /// Replaces the key on top with the next in Lua's own order. At the end, pops it.
    pub fn next_key(self, table: Slot) -> bool {
        let found = unsafe { ffi::lua_next(self.state, table) } != 0;
        self.pop(found.into());
        found
    }

    /// Hands the stack to the C function in the first upvalue, as if Lua had called that instead.
    pub fn call_original(self) -> c_int {
        match unsafe { ffi::lua_tocfunction(self.state, Self::upvalue(1)) } {
            Some(original) => unsafe { original(self.state) },
            None => self.fail("the library is incomplete"),
        }
    }

    /// Calls the function in slot 1 with all the rest, and returns its results. It may yield.
    pub fn finish_with_call(self) -> c_int {
        extern "C-unwind" fn finish(
            state: *mut ffi::lua_State,
            _status: c_int,
            _context: ffi::lua_KContext,
        ) -> c_int {
            LuaStack { state }.height()
        }
        unsafe {
            ffi::lua_callk(
                self.state,
                self.height() - 1,
                ffi::LUA_MULTRET,
                0,
                Some(finish),
            )
        };
        self.height()
    }

    /// If the coroutine died of an error, closes its variables and pushes the last error.
    pub fn close_if_failed(self, coroutine: Slot) {
        self.check_kind(coroutine, ffi::LUA_TTHREAD);
        unsafe {
            let coroutine = ffi::lua_tothread(self.state, coroutine);
            if !matches!(ffi::lua_status(coroutine), ffi::LUA_OK | ffi::LUA_YIELD) {
                super::lua_closethread(coroutine, self.state);
                ffi::lua_xmove(coroutine, self.state, 1);
            }
        }
    }

    #[inline]
    pub fn charge(self, instructions: usize) {
        if !limits::spend(instructions) {
            self.push_text(RAN_TOO_LONG.to_bytes());
            self.throw_top();
        }
    }

    pub fn throw_top(self) -> ! {
        unsafe { ffi::lua_error(self.state) }
    }

    /// Raises a message, after the caller's file and line.
    pub fn fail(self, message: &str) -> ! {
        self.fail_with(&[message.as_bytes()])
    }

    /// Like [`Self::fail`], for a message in parts.
    pub fn fail_with(self, parts: &[&[u8]]) -> ! {
        unsafe { ffi::luaL_where(self.state, 1) };
        for part in parts {
            self.push_text(part);
            unsafe { ffi::lua_concat(self.state, 2) };
        }
        self.throw_top()
    }

    pub fn bad_argument(self, argument: Slot, problem: &CStr) -> ! {
        unsafe { ffi::luaL_argerror(self.state, argument, problem.as_ptr()) };
        self.throw_top()
    }

    /// Fails as the allocator would, if a string of this length is more than a script may have.
    pub fn check_length(self, length: usize) {
        if limits::is_too_long(length) {
            self.push_text(b"not enough memory");
            self.throw_top();
        }
    }
}
