//! The global functions that differ from Lua's own, but for `next`. Installed by the parent.

use std::ffi::c_int;

use mlua::ffi;

use super::{Replacements, keys};
use crate::script::sandbox::interpreter::{LuaStack, Slot};

pub const FUNCTIONS: Replacements = &[
    (c"pairs", keys::pairs),
    (c"setmetatable", setmetatable),
    (c"tostring", tostring),
    (c"xpcall", xpcall),
];

/// Neither would have any effect if it were added later, but here it can be explained.
extern "C-unwind" fn setmetatable(stack: LuaStack) -> c_int {
    const METATABLE: Slot = 2;
    // A metatable that is left out is nil, as it was in version 1.0.
    stack.set_height(METATABLE);
    if stack.kind(METATABLE) == ffi::LUA_TTABLE {
        for name in ["__gc", "__mode"] {
            if stack.push_field(METATABLE, name) != ffi::LUA_TNIL {
                stack.fail(
                    "__gc and __mode are not available: they depend on when memory is collected",
                );
            }
            stack.pop(1);
        }
    }
    stack.call_original()
}

extern "C-unwind" fn tostring(stack: LuaStack) -> c_int {
    stack.set_height(1);
    if is_object(stack, 1) && !stack.has_metafield(1, c"__tostring") {
        stack.push_text(stack.kind_name(1).to_bytes());
        return 1;
    }
    stack.call_original()
}

/// Whether Lua would show this value by its address.
pub fn is_object(stack: LuaStack, slot: Slot) -> bool {
    matches!(
        stack.kind(slot),
        ffi::LUA_TTABLE | ffi::LUA_TFUNCTION | ffi::LUA_TTHREAD | ffi::LUA_TUSERDATA
    )
}

/// Any value will do as a handler until it is needed, as in `xpcall(f, debug and debug.traceback)`.
extern "C-unwind" fn xpcall(stack: LuaStack) -> c_int {
    const HANDLER: Slot = 2;
    stack.set_height(stack.height().max(HANDLER));
    if stack.kind(HANDLER) != ffi::LUA_TFUNCTION {
        stack.push_copy(HANDLER);
        stack.push_closure(call_upvalue, 1);
        stack.replace(HANDLER);
    }
    stack.call_original()
}

extern "C-unwind" fn call_upvalue(stack: LuaStack) -> c_int {
    stack.push_copy(LuaStack::upvalue(1));
    stack.insert(1);
    stack.finish_with_call()
}
