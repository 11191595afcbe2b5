//! `string.find`, `match`, `gmatch` and `gsub`, on `matcher`. Installed by [`super::install`].

use mlua::{IntoLua, IntoLuaMulti, Lua, LuaString, MultiValue, Result, Table, Value};

use super::matcher::{Captured, Found, search};
use super::pattern::Pattern;
use crate::script::sandbox::limits::{MAX_STRING, charge};
use crate::script::sandbox::values::{expected, fail};

/// In instructions.
const CAPTURED_TEXT_COST: usize = 8;
/// One instruction pays for copying this much.
const BYTES_COPIED: usize = 64;

pub fn install(lua: &Lua, string: &Table) -> Result<()> {
    string.raw_set("find", lua.create_function(find)?)?;
    string.raw_set("match", lua.create_function(first_match)?)?;
    string.raw_set("gmatch", lua.create_function(every_match)?)?;
    string.raw_set("gsub", lua.create_function(substitute)?)
}

/// Lua counts from 1, and from the end if negative.
fn start_of(position: Option<i64>, length: usize) -> usize {
    match position.unwrap_or(1) {
        from @ 1.. => usize::try_from(from - 1).unwrap_or(usize::MAX),
        0 => 0,
        back => length.saturating_sub(usize::try_from(back.unsigned_abs()).unwrap_or(usize::MAX)),
    }
}

/// The captures, or the whole match if there are none.
fn captures(lua: &Lua, text: &[u8], found: &Found) -> Result<MultiValue> {
    let whole = [Captured::Text(found.whole.clone())];
    let captures = match found.captures.as_slice() {
        [] => &whole,
        captures => captures,
    };
    let mut values = MultiValue::new();
    for capture in captures {
        values.push_back(match capture {
            Captured::Text(range) => {
                charge(CAPTURED_TEXT_COST + range.len() / BYTES_COPIED)?;
                Value::String(lua.create_string(&text[range.clone()])?)
            }
            Captured::Position(at) => (at + 1).into_lua(lua)?,
        });
    }
    Ok(values)
}

fn find(
    lua: &Lua,
    (text, pattern, from, is_plain): (LuaString, LuaString, Option<i64>, bool),
) -> Result<MultiValue> {
    let text = text.as_bytes();
    let pattern = if is_plain {
        Pattern::plain(&pattern.as_bytes())?
    } else {
        Pattern::parse(&pattern.as_bytes())?
    };
    let Some(found) = search(&pattern, &text, start_of(from, text.len()), None)? else {
        return Value::Nil.into_lua_multi(lua);
    };
    let captures = if found.captures.is_empty() {
        MultiValue::new()
    } else {
        captures(lua, &text, &found)?
    };
    (found.whole.start + 1, found.whole.end, captures).into_lua_multi(lua)
}

fn first_match(
    lua: &Lua,
    (text, pattern, from): (LuaString, LuaString, Option<i64>),
) -> Result<MultiValue> {
    let text = text.as_bytes();
    let pattern = Pattern::parse(&pattern.as_bytes())?;
    match search(&pattern, &text, start_of(from, text.len()), None)? {
        Some(found) => captures(lua, &text, &found),
        None => Value::Nil.into_lua_multi(lua),
    }
}

/// One step of `gmatch`. The loop's state stays in Lua, where the memory limit sees it.
fn every_match(
    lua: &Lua,
    (text, pattern, from, last_end): (LuaString, LuaString, Option<i64>, Option<usize>),
) -> Result<MultiValue> {
    let text = text.as_bytes();
    let pattern = Pattern::parse_unanchored(&pattern.as_bytes())?;
    let from = last_end.unwrap_or_else(|| start_of(from, text.len()));
    match search(&pattern, &text, from, last_end)? {
        Some(found) => (found.whole.end, captures(lua, &text, &found)?).into_lua_multi(lua),
        None => Ok(MultiValue::new()),
    }
}

fn substitute(
    lua: &Lua,
    (text, pattern, replacement, limit): (LuaString, LuaString, Value, Option<i64>),
) -> Result<(LuaString, i64)> {
    let text = text.as_bytes();
    let pattern = Pattern::parse(&pattern.as_bytes())?;
    let mut limit = limit.unwrap_or(i64::MAX);
    if pattern.is_anchored {
        limit = limit.min(1);
    }
    let mut out = Vec::new();
    let mut count = 0;
    let mut copied = 0;
    while count < limit
        && let Some(found) = search(&pattern, &text, copied, (count > 0).then_some(copied))?
    {
        append(&mut out, &text[copied..found.whole.start])?;
        replace(lua, &mut out, &text, &found, &replacement)?;
        count += 1;
        copied = found.whole.end;
    }
    append(&mut out, &text[copied..])?;
    Ok((lua.create_string(out)?, count))
}

fn append(out: &mut Vec<u8>, bytes: &[u8]) -> Result<()> {
    charge(1 + bytes.len() / BYTES_COPIED)?;
    if out.len() + bytes.len() > MAX_STRING {
        return Err(mlua::Error::MemoryError(String::new()));
    }
    out.extend(bytes);
    Ok(())
}

fn append_value(lua: &Lua, out: &mut Vec<u8>, value: &Value) -> Result<()> {
    match lua.coerce_string(value.clone())? {
        Some(string) => append(out, &string.as_bytes()),
        None => expected("a string as the replacement", value),
    }
}

fn replace(
    lua: &Lua,
    out: &mut Vec<u8>,
    text: &[u8],
    found: &Found,
    replacement: &Value,
) -> Result<()> {
    let whole = &text[found.whole.clone()];
    let mut captures = captures(lua, text, found)?;
    let value: Value = match replacement {
        Value::Table(table) => table.get(captures.pop_front())?,
        Value::Function(function) => function.call(captures)?,
        template => {
            let mut bytes = Vec::new();
            append_value(lua, &mut bytes, template)?;
            return expand(lua, out, &bytes, whole, &captures);
        }
    };
    if matches!(value, Value::Nil | Value::Boolean(false)) {
        append(out, whole)
    } else {
        append_value(lua, out, &value)
    }
}

fn expand(
    lua: &Lua,
    out: &mut Vec<u8>,
    template: &[u8],
    whole: &[u8],
    captures: &MultiValue,
) -> Result<()> {
    let mut bytes = template.iter();
    while let Some(&byte) = bytes.next() {
        if byte != b'%' {
            append(out, &[byte])?;
            continue;
        }
        match bytes.next() {
            Some(b'%') => append(out, b"%")?,
            Some(b'0') => append(out, whole)?,
            Some(digit @ b'1'..=b'9') => match captures.get(usize::from(digit - b'1')) {
                Some(capture) => append_value(lua, out, capture)?,
                None => return fail("the replacement names a capture that the pattern lacks"),
            },
            _ => return fail("in a replacement, '%' must be followed by a digit or '%'"),
        }
    }
    Ok(())
}
