//! `string.find`, `match`, `gmatch` and `gsub`, on a [`Matcher`]. Installed by the parent.

use std::ffi::c_int;
use std::ops::Range;

use mlua::ffi;

use super::matcher::Matcher;
use super::{Replacements, count_of};
use crate::script::sandbox::interpreter::{Buffer, LuaStack, Slot};
use crate::script::sandbox::limits::{Work, work};

pub const FUNCTIONS: Replacements = &[
    (c"find", find),
    (c"gmatch", gmatch),
    (c"gsub", gsub),
    (c"match", first_match),
];

const TEXT: Slot = 1;
const PATTERN: Slot = 2;
const FROM: Slot = 3;
const REPLACEMENT: Slot = 3;

/// What a replacement and a capture cost, in instructions.
const REPLACEMENT_COST: usize = 4;
const CAPTURE_COST: usize = 2;
/// Plain text costs an instruction for each place tried, and one for this many bytes that fit.
const BYTES_COMPARED: usize = 8;

/// `find` takes a pattern with none of these as plain text.
const SPECIAL: &[u8] = b"^$*+?.([%-";

/// Where a search starts. Lua counts from 1, and from the end if negative.
fn start_in(stack: LuaStack, text: &[u8]) -> usize {
    match stack.integer_or(FROM, 1) {
        from @ 0.. => count_of(from - 1),
        back => text.len().saturating_sub(count_of(back.saturating_abs())),
    }
}

fn not_found(stack: LuaStack) -> c_int {
    stack.push_nil();
    1
}

fn push_captures(stack: LuaStack, matcher: &Matcher, count: usize) -> c_int {
    stack.charge(count * CAPTURE_COST);
    stack.reserve(count + 2);
    for index in 0..count {
        matcher.push_capture(index);
    }
    count as c_int
}

/// Pushes the captures, or the whole match if there are none.
fn push_match(stack: LuaStack, matcher: &Matcher) -> c_int {
    push_captures(stack, matcher, matcher.capture_count().max(1))
}

extern "C-unwind" fn find(stack: LuaStack) -> c_int {
    const IS_PLAIN: Slot = 4;
    let text = stack.text(TEXT);
    let pattern = stack.text(PATTERN);
    let from = start_in(stack, text);
    let mut matcher = Matcher::new(stack, text, pattern);
    work(Work::ByteExamined, pattern.len());
    let is_plain = stack.is_true(IS_PLAIN) || !pattern.iter().any(|byte| SPECIAL.contains(byte));
    let found = if is_plain {
        find_plain(stack, text, pattern, from)
    } else {
        matcher.find(from, None)
    };
    let Some(found) = found else {
        return not_found(stack);
    };
    stack.push_integer(found.start as i64 + 1);
    stack.push_integer(found.end as i64);
    2 + push_captures(stack, &matcher, matcher.capture_count())
}

fn find_plain(stack: LuaStack, text: &[u8], wanted: &[u8], from: usize) -> Option<Range<usize>> {
    for start in from..=text.len().checked_sub(wanted.len())? {
        let pairs = text[start..].iter().zip(wanted);
        let alike = pairs.take_while(|(a, b)| a == b).count();
        if alike == wanted.len() {
            return Some(start..start + alike);
        }
        stack.charge(1 + alike / BYTES_COMPARED);
    }
    None
}

extern "C-unwind" fn first_match(stack: LuaStack) -> c_int {
    let text = stack.text(TEXT);
    let mut matcher = Matcher::new(stack, text, stack.text(PATTERN));
    match matcher.find(start_in(stack, text), None) {
        Some(_) => push_match(stack, &matcher),
        None => not_found(stack),
    }
}

extern "C-unwind" fn gmatch(stack: LuaStack) -> c_int {
    let text = stack.text(TEXT);
    stack.text(PATTERN);
    let from = start_in(stack, text).min(text.len() + 1);
    stack.set_height(PATTERN);
    stack.push_integer(from as i64);
    stack.push_flag(false);
    stack.push_closure(step_of_gmatch, 4);
    1
}

extern "C-unwind" fn step_of_gmatch(stack: LuaStack) -> c_int {
    const OWN_FROM: Slot = LuaStack::upvalue(3);
    const HAS_MATCHED: Slot = LuaStack::upvalue(4);
    let text = stack.text(LuaStack::upvalue(TEXT));
    let pattern = stack.text(LuaStack::upvalue(PATTERN));
    let from = count_of(stack.integer(OWN_FROM));
    let mut matcher = Matcher::unanchored(stack, text, pattern);
    let Some(found) = matcher.find(from, stack.is_true(HAS_MATCHED).then_some(from)) else {
        return 0;
    };
    stack.push_integer(found.end as i64);
    stack.replace(OWN_FROM);
    stack.push_flag(true);
    stack.replace(HAS_MATCHED);
    push_match(stack, &matcher)
}

extern "C-unwind" fn gsub(stack: LuaStack) -> c_int {
    const LIMIT: Slot = 4;
    let text = stack.text(TEXT);
    let mut matcher = Matcher::new(stack, text, stack.text(PATTERN));
    let mut limit = stack.integer_or(LIMIT, i64::MAX);
    if matcher.is_anchored {
        limit = limit.min(1);
    }
    stack.set_height(LIMIT);
    let mut count = 0;
    stack.push_written(|out| {
        let mut copied = 0;
        while count < limit
            && let Some(found) = matcher.find(copied, (count > 0).then_some(copied))
        {
            stack.charge(REPLACEMENT_COST);
            out.add(&text[copied..found.start]);
            add_replacement(stack, out, &matcher);
            copied = found.end;
            count += 1;
        }
        out.add(&text[copied..]);
    });
    stack.push_integer(count);
    2
}

fn add_replacement(stack: LuaStack, out: Buffer, matcher: &Matcher) {
    match stack.kind(REPLACEMENT) {
        ffi::LUA_TSTRING | ffi::LUA_TNUMBER => return add_template(stack, out, matcher),
        ffi::LUA_TFUNCTION => {
            stack.push_copy(REPLACEMENT);
            stack.call(push_match(stack, matcher), 1);
        }
        ffi::LUA_TTABLE => {
            matcher.push_capture(0);
            stack.get(REPLACEMENT);
        }
        // Lua's own function has the words for it.
        _ => {
            stack.call_original();
        }
    }
    if !stack.is_true(LuaStack::TOP) {
        stack.pop(1);
        out.add(matcher.whole());
    } else if matches!(
        stack.kind(LuaStack::TOP),
        ffi::LUA_TSTRING | ffi::LUA_TNUMBER
    ) {
        out.add_top();
    } else {
        let kind = stack.kind_name(LuaStack::TOP).to_bytes();
        stack.fail_with(&[b"invalid replacement value (a ", kind, b")"]);
    }
}

fn add_template(stack: LuaStack, out: Buffer, matcher: &Matcher) {
    let mut template = stack.text(REPLACEMENT);
    work(Work::ByteExamined, template.len());
    while let Some(percent) = template.iter().position(|&byte| byte == b'%') {
        stack.charge(1);
        out.add(&template[..percent]);
        match template.get(percent + 1) {
            Some(b'%') => out.add(b"%"),
            Some(b'0') => out.add(matcher.whole()),
            Some(digit @ b'1'..=b'9') => {
                matcher.push_capture(usize::from(digit - b'1'));
                out.add_top();
            }
            _ => stack.fail("invalid use of '%' in replacement string"),
        }
        template = &template[percent + 2..];
    }
    out.add(template);
}
