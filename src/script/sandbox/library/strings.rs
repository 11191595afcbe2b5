//! The functions of `string` and `utf8` that would show an address or the platform, or that go
//! through a whole string in one instruction. Each ends in Lua's own. Installed by the parent.

use std::ffi::c_int;

use super::base::is_object;
use super::{Replacements, count_of};
use crate::script::sandbox::interpreter::{LuaStack, Slot};
use crate::script::sandbox::limits::{Work, work};

pub const FUNCTIONS: Replacements = &[
    (c"byte", with_many_results),
    (c"format", format),
    (c"lower", through_text),
    (c"pack", with_fixed_sizes),
    (c"packsize", with_fixed_sizes),
    (c"rep", rep),
    (c"reverse", through_text),
    (c"unpack", with_fixed_sizes),
    (c"upper", through_text),
];

pub const UTF8_FUNCTIONS: Replacements = &[
    (c"codepoint", with_many_results),
    (c"len", utf8_len),
    (c"offset", utf8_offset),
];

const TEXT: Slot = 1;

extern "C-unwind" fn through_text(stack: LuaStack) -> c_int {
    work(Work::ByteExamined, stack.text(TEXT).len());
    stack.call_original()
}

extern "C-unwind" fn with_many_results(stack: LuaStack) -> c_int {
    let results = stack.call_original();
    work(Work::ValueMoved, count_of(results.into()));
    results
}

extern "C-unwind" fn utf8_len(stack: LuaStack) -> c_int {
    let results = stack.call_original();
    // The last result is the count, or the position at which counting failed.
    work(Work::ByteDecoded, count_of(stack.integer(LuaStack::TOP)));
    results
}

extern "C-unwind" fn utf8_offset(stack: LuaStack) -> c_int {
    let length = stack.text(TEXT).len();
    let characters = count_of(stack.check_integer(2).saturating_abs());
    work(Work::ByteExamined, characters.min(length));
    stack.call_original()
}

extern "C-unwind" fn rep(stack: LuaStack) -> c_int {
    const SEPARATOR: Slot = 3;
    let length = stack.text(TEXT).len();
    let times = count_of(stack.check_integer(2));
    let separator = if stack.is_absent(SEPARATOR) {
        0
    } else {
        stack.text(SEPARATOR).len()
    };
    let total = (length + separator).saturating_mul(times);
    if i32::try_from(total).is_err() {
        stack.fail("resulting string too large");
    }
    stack.check_length(total.saturating_sub(separator));
    stack.charge(times);
    stack.call_original()
}

/// Gives `long` and `size_t` 8 bytes, which on Windows or a small machine they may not have.
extern "C-unwind" fn with_fixed_sizes(stack: LuaStack) -> c_int {
    let layout = stack.text(TEXT);
    work(Work::ByteDecoded, layout.len());
    let fixed = |option: u8| match option {
        b'l' => b'j',
        b'L' | b'T' => b'J',
        other => other,
    };
    if layout.iter().any(|&option| fixed(option) != option) {
        stack.push_written(|buffer| {
            for &option in layout {
                buffer.add(&[fixed(option)]);
            }
        });
        stack.replace(TEXT);
    }
    stack.call_original()
}

extern "C-unwind" fn format(stack: LuaStack) -> c_int {
    let mut rest = stack.text(TEXT);
    work(Work::ByteDecoded, rest.len());
    let mut argument = TEXT;
    while let Some(conversion) = next_conversion(&mut rest) {
        argument += 1;
        if conversion == b'p' {
            stack.fail("%p is not available: addresses differ between runs");
        }
        if argument > stack.height() {
            break;
        }
        work(Work::NumberWritten, usize::from(conversion != b's'));
        if is_object(stack, argument) {
            name_object(stack, argument, conversion);
        }
    }
    stack.call_original()
}

/// The letter that ends the next `%` item, which is taken from `rest`.
fn next_conversion(rest: &mut &[u8]) -> Option<u8> {
    loop {
        let percent = rest.iter().position(|&byte| byte == b'%')?;
        let item = &rest[percent + 1..];
        let is_modifier = |byte: &u8| b"-+ #.0123456789".contains(byte);
        let end = item.iter().position(|byte| !is_modifier(byte))?;
        *rest = &item[end + 1..];
        if item[end] != b'%' {
            return Some(item[end]);
        }
    }
}

/// Replaces an argument with what `tostring` makes of it, where that can be of use.
fn name_object(stack: LuaStack, argument: Slot, conversion: u8) {
    if stack.has_metafield(argument, c"__tostring") {
        stack.push_shown(argument);
    } else if matches!(conversion, b's' | b'q') {
        stack.push_text(stack.kind_name(argument).to_bytes());
    } else {
        return;
    }
    stack.replace(argument);
}
