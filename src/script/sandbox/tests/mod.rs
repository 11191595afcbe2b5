//! The sandbox from a script's side. The helpers here run a piece of Lua as the file `x.lua`.

mod catching;
mod first_engine;
mod keys;
mod runaways;
mod sameness;
mod standard;
mod state;

use super::{Sandbox, compile};
use crate::engine::EngineVersion;
use crate::error::{Error, Result};
use crate::script::find::{Bundle, Source};

const ENGINES: [EngineVersion; 2] = [EngineVersion::FIRST, EngineVersion::CURRENT];

fn source(name: &str, text: &str) -> Source {
    Source {
        name: name.into(),
        text: text.into(),
    }
}

/// With time to spare, so that in a slow build a count is still reached before the clock runs out.
fn sandbox(version: EngineVersion) -> Sandbox {
    let mut sandbox = Sandbox::of_version(Bundle::default(), 0, version).unwrap();
    sandbox.allowance.time_a_call *= 40;
    sandbox
}

/// The string that the code returns, if any.
fn run_in(sandbox: &Sandbox, code: &str) -> Result<String> {
    let source = source("x.lua", code);
    let call = |lua: &mlua::Lua| compile(lua, &source)?.call::<Option<String>>(());
    Ok(sandbox.run("x.lua", call)?.unwrap_or_default())
}

#[track_caller]
fn result_under(version: EngineVersion, code: &str) -> String {
    match run_in(&sandbox(version), code) {
        Ok(text) => text,
        Err(error) => panic!("{code}\n{error}"),
    }
}

#[track_caller]
fn result(code: &str) -> String {
    result_under(EngineVersion::CURRENT, code)
}

#[track_caller]
fn failure(code: &str) -> Error {
    run_in(&sandbox(EngineVersion::CURRENT), code).expect_err(code)
}

/// Code that returns the values of an expression, or `false` and its error, joined by `|`.
fn showing(expression: &str) -> String {
    format!(
        "local all = table.pack(pcall(function() return {expression} end))
         for i = 1, all.n do all[i] = tostring(all[i]) end
         return table.concat(all, '|', all[1] == 'true' and 2 or 1)"
    )
}

#[track_caller]
fn shown(expression: &str) -> String {
    result(&showing(expression))
}

#[test]
fn nothing_reaches_files_or_the_system() {
    let list_globals = "local all = {}
        for name in pairs(_G) do all[#all + 1] = name end
        return table.concat(all, ' ')";
    for version in ENGINES {
        assert_eq!(
            result_under(version, list_globals),
            "_G _VERSION assert coroutine error getmetatable ipairs math next pairs pcall print \
             rawequal rawget rawlen rawset require select setmetatable string table tonumber \
             tostring type utf8 xpcall"
        );
        assert_eq!(result_under(version, "return type(string.dump)"), "nil");
    }
    for name in ["os", "io", "../../etc/passwd", "/etc/passwd"] {
        let message = failure(&format!("require('{name}')")).to_string();
        assert!(message.contains("there is no library"), "{message}");
    }
    let message = failure("\x1bLuaT\0").to_string();
    assert!(message.contains("only source text"), "{message}");
}
