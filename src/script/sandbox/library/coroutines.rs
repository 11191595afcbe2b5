//! Making coroutines, which has to be paid for: each starts a new count of instructions, and a
//! short-lived one never reaches its first payment. Installed by the parent.

use std::ffi::c_int;

use super::Replacements;
use crate::script::sandbox::interpreter::{LuaStack, Slot};

const COROUTINE_COST: usize = 200;

pub const FUNCTIONS: Replacements = &[(c"create", create)];

extern "C-unwind" fn create(stack: LuaStack) -> c_int {
    stack.charge(COROUTINE_COST);
    stack.call_original()
}

/// Has to come before `create` is replaced.
pub fn install_wrap(stack: LuaStack, globals: Slot) {
    stack.push_field(globals, "coroutine");
    let library = stack.height();
    stack.push_field(library, "create");
    stack.push_field(library, "resume");
    stack.push_closure(wrap, 2);
    stack.set_field(library, c"wrap");
    stack.pop(1);
}

/// Unlike Lua's own, this passes an error on as it is, without the caller's place in front.
extern "C-unwind" fn wrap(stack: LuaStack) -> c_int {
    const RESUME: Slot = LuaStack::upvalue(2);
    create(stack);
    stack.push_copy(RESUME);
    stack.insert(-2);
    stack.push_closure(resume_wrapped, 2);
    1
}

extern "C-unwind" fn resume_wrapped(stack: LuaStack) -> c_int {
    const COROUTINE: Slot = LuaStack::upvalue(2);
    stack.push_copy(COROUTINE);
    stack.insert(1);
    let results = stack.call_original();
    if stack.is_true(-results) {
        return results - 1;
    }
    stack.close_if_failed(COROUTINE);
    stack.throw_top()
}
