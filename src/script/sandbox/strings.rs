//! `string.find`, `match`, `gmatch` and `gsub`, on our own matcher.

use mlua::{IntoLua, IntoLuaMulti, Lua, LuaString, MultiValue, Result, Table, Value};

use super::limits::{MAX_STRING, charge};
use super::pattern::{Capture, Match, Pattern};
use super::values::{expected, fail};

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

fn captures(lua: &Lua, text: &[u8], found: &Match) -> Result<MultiValue> {
    let value = |capture: &Capture| match capture {
        Capture::Text(range) => {
            charge(8 + range.len() / 64)?;
            lua.create_string(&text[range.clone()]).map(Value::String)
        }
        Capture::Position(at) => (at + 1).into_lua(lua),
    };
    let whole = [Capture::Text(found.whole.clone())];
    if found.captures.is_empty() {
        whole.iter()
    } else {
        found.captures.iter()
    }
    .map(value)
    .collect()
}

fn find(
    lua: &Lua,
    (text, pattern, from, plain): (LuaString, LuaString, Option<i64>, bool),
) -> Result<MultiValue> {
    let (text, pattern) = (text.as_bytes(), pattern.as_bytes());
    let pattern = if plain {
        Pattern::plain(&pattern)?
    } else {
        Pattern::parse(&pattern, true)?
    };
    let Some(found) = pattern.find(&text, start_of(from, text.len()), None)? else {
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
    match Pattern::parse(&pattern.as_bytes(), true)?.find(
        &text,
        start_of(from, text.len()),
        None,
    )? {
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
    let from = last_end.unwrap_or_else(|| start_of(from, text.len()));
    match Pattern::parse(&pattern.as_bytes(), false)?.find(&text, from, last_end)? {
        Some(found) => (found.whole.end, captures(lua, &text, &found)?).into_lua_multi(lua),
        None => Ok(MultiValue::new()),
    }
}

fn substitute(
    lua: &Lua,
    (text, pattern, replacement, limit): (LuaString, LuaString, Value, Option<i64>),
) -> Result<(LuaString, i64)> {
    let (text, pattern) = (text.as_bytes(), Pattern::parse(&pattern.as_bytes(), true)?);
    let limit = limit
        .unwrap_or(i64::MAX)
        .min(if pattern.anchored { 1 } else { i64::MAX });
    let (mut out, mut count, mut last_end) = (Vec::new(), 0, None);
    while count < limit
        && let Some(found) = pattern.find(&text, last_end.unwrap_or(0), last_end)?
    {
        append(&mut out, &text[last_end.unwrap_or(0)..found.whole.start])?;
        replace(lua, &mut out, &text, &found, &replacement)?;
        (count, last_end) = (count + 1, Some(found.whole.end));
    }
    append(&mut out, &text[last_end.unwrap_or(0)..])?;
    Ok((lua.create_string(out)?, count))
}

fn append(out: &mut Vec<u8>, bytes: &[u8]) -> Result<()> {
    charge(1 + bytes.len() / 64)?;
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
    found: &Match,
    replacement: &Value,
) -> Result<()> {
    let (whole, mut captures) = (&text[found.whole.clone()], captures(lua, text, found)?);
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
        match (byte, (byte == b'%').then(|| bytes.next()).flatten()) {
            (b'%', Some(b'%')) => append(out, b"%")?,
            (b'%', Some(b'0')) => append(out, whole)?,
            (b'%', Some(digit @ b'1'..=b'9')) => match captures.get(usize::from(digit - b'1')) {
                Some(capture) => append_value(lua, out, capture)?,
                None => return fail("the replacement names a capture that the pattern lacks"),
            },
            (b'%', _) => return fail("in a replacement, '%' must be followed by a digit or '%'"),
            _ => append(out, &[byte])?,
        }
    }
    Ok(())
}
