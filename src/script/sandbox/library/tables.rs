//! `table`. Lua's own functions pay for their loops through `moonstack.h`, so only `sort` is new.
//! Installed by the parent.

use std::ffi::c_int;

use mlua::ffi;

use super::Replacements;
use crate::script::sandbox::interpreter::{LuaStack, Slot};

pub const FUNCTIONS: Replacements = &[
    (c"concat", with_optional_from::<3>),
    (c"move", with_optional_from::<5>),
    (c"remove", with_optional_from::<2>),
    (c"unpack", with_optional_from::<2>),
];

/// Takes `false` for an argument that was left out, as in `table.remove(list, from_front and 1)`.
extern "C-unwind" fn with_optional_from<const OPTIONAL: Slot>(stack: LuaStack) -> c_int {
    for argument in OPTIONAL..=stack.height().min(OPTIONAL + 1) {
        if !stack.is_true(argument) {
            stack.push_nil();
            stack.replace(argument);
        }
    }
    stack.call_original()
}

/// `maker` is the chunk of `sort.lua`.
pub fn install_sort(stack: LuaStack, globals: Slot, maker: Slot) {
    stack.push_field(globals, "table");
    let library = stack.height();
    stack.push_copy(maker);
    stack.push_field(library, "move");
    stack.call(1, 1);
    stack.push_closure(sort, 1);
    stack.set_field(library, c"sort");
    stack.pop(1);
}

/// Checks the arguments, for the sort in the first upvalue.
extern "C-unwind" fn sort(stack: LuaStack) -> c_int {
    const LIST: Slot = 1;
    const BEFORE: Slot = 2;
    stack.check_kind(LIST, ffi::LUA_TTABLE);
    stack.set_height(BEFORE);
    let length = stack.length(LIST);
    if length >= i32::MAX.into() {
        stack.bad_argument(LIST, c"array too big");
    }
    if !stack.is_true(BEFORE) {
        stack.push_closure(is_less, 0);
        stack.replace(BEFORE);
    } else if length > 1 && !stack.has_metafield(BEFORE, c"__call") {
        stack.check_kind(BEFORE, ffi::LUA_TFUNCTION);
    }
    stack.push_integer(length);
    stack.push_copy(LuaStack::upvalue(1));
    stack.insert(1);
    stack.finish_with_call()
}

/// Written in Lua, its error would name a line of `sort.lua`.
extern "C-unwind" fn is_less(stack: LuaStack) -> c_int {
    stack.push_flag(stack.is_less(1, 2));
    1
}
