//! Each kind of runaway is stopped by the limit that is meant for it, and nothing else is.

use std::time::Duration;

use super::{ENGINES, failure, result, run_in, sandbox};
use crate::engine::EngineVersion;
use crate::error::ErrorKind;
use crate::script::find::Bundle;
use crate::script::sandbox::Sandbox;

const TOO_LONG: &str = "the script ran for too long and was stopped; is there an endless loop?";
const TOO_SLOW: &str =
    "the script ran for too long on this machine and was stopped; is there an endless loop?";
const TOO_BIG: &str = "out of memory: a script may use 16 MiB, and one string 256 KiB";

/// On the first line of every case.
const HELPERS: &str = "local function spin() while true do end end \
    local function closing(f) return setmetatable({}, { __close = f }) end \
    local endless = setmetatable({}, { __len = function() return 2^30 end, __index = rawlen });";

const OUT_OF_INSTRUCTIONS: &[&str] = &[
    "spin()",
    "while true do pcall(spin) end",
    "pcall(spin) return 'survived'",
    "xpcall(spin, spin)",
    "while true do xpcall(error, spin) end",
    "local x <close> = closing(spin) spin()",
    "local function f() local x <close> = closing(f) spin() end f()",
    "coroutine.wrap(function() local x <close> = closing(spin) spin() end)()",
    "local c = coroutine.create(function() local x <close> = closing(spin) spin() end) \
     coroutine.resume(c) coroutine.close(c)",
    "while true do coroutine.resume(coroutine.create(spin)) end",
    "local function f(n) if n > 0 then coroutine.wrap(f)(n - 1) coroutine.wrap(f)(n - 1) end end \
     f(60)",
    "print(setmetatable({}, { __tostring = spin }))",
    "(''):rep(2^53)",
    "getmetatable('').__index.rep('', 2^53)",
    "table.move({}, 1, 2^53, 2)",
    "table.insert(setmetatable({}, { __len = function() return 2^53 end }), 1, 0)",
    "table.remove(setmetatable({}, { __len = function() return 2^53 end }), 1)",
    "table.sort(endless)",
    "table.concat(setmetatable({}, { __index = table.concat }), '', 1, 2^53)",
    "while true do pcall(table.unpack, {}, 1, 500000) end",
    "('a'):rep(40):find(('a*'):rep(30) .. 'b')",
    "('a'):rep(40):match(('a-'):rep(30) .. 'b')",
    "('a'):rep(200000):gsub('.-b', '')",
    "for _ in ('('):rep(200000):gmatch('%b()') do end",
    "('a'):rep(200000):find(('a'):rep(100000) .. 'b', 1, true)",
    "local t = {} for i = 1, 50000 do t['k' .. i] = i end while true do pairs(t) end",
    "local t = {} for i = 1, 50000 do t['k' .. i] = i end while true do next(t) end",
    "local t = {} for i = 1, 50000 do t[i] = i end while true do t[#t + 1] = 1 next(t) end",
];

/// Few instructions, each of which does a great deal.
const OUT_OF_WORK: &[&str] = &[
    "local a, b = ('\\0'):rep(250000), ('\\0'):rep(250000) while true do local _ = a < b end",
    "local a = ('x'):rep(250000) local b = a .. 'y' while true do local _ = a < b end",
    "local a, b = ('x'):rep(250000), ('x'):rep(250000) while true do local _ = a == b end",
    "local a = ('x'):rep(250000) while true do local _ = a .. 'x' end",
    "local a = ('x'):rep(250000) while true do local _ = a:upper() end",
    "local a = ('x'):rep(250000) while true do a:byte(1, -1) end",
    "local a = ('9'):rep(250000) while true do local _ = tonumber(a) end",
    "local a = ('9'):rep(250000) while true do local _ = utf8.len(a) end",
    "local a = ('9'):rep(250000) while true do utf8.offset(a, 250000) end",
    "local a = ('x'):rep(250000) while true do a:format() end",
    "local a = ('x'):rep(250000) a:find('[' .. ('y'):rep(250000) .. 'x]*z')",
    "(function(...) while true do select(-1, ...) end end)(table.unpack({}, 1, 100000))",
    "while true do pcall(math.random, 2, 1) end",
    "while true do print(print) end",
    "local t = {} for i = 1, 1000 do t[i] = i + 0.5 end while true do table.concat(t) end",
];

const OUT_OF_MEMORY: &[&str] = &[
    "local s = 'x' while true do s = s .. s end",
    "local t = {} while true do t[#t + 1] = {} end",
    "local t = {} while true do t[#t + 1] = ('x'):rep(1000):rep(200) end",
    "local s = ('x'):rep(1000) s:gsub('.', s)",
];

/// Each read goes through 1,900 tables.
const UNCOUNTED: &str = "local t = {} for _ = 1, 1900 do t = setmetatable({}, { __index = t }) end";

/// With the usual limit on processor time.
fn timed_sandbox(version: EngineVersion) -> Sandbox {
    Sandbox::of_version(Bundle::default(), 0, version).unwrap()
}

#[track_caller]
fn assert_stopped(sandbox: &Sandbox, code: &str, words: &str) {
    let error = run_in(sandbox, &format!("{HELPERS}{code}")).expect_err(code);
    let message = error.to_string();
    let placed = [format!("x.lua:1: {words}"), format!("x.lua: {words}")];
    assert!(placed.contains(&message), "{code}\n{message}");
    let kind = match words {
        TOO_SLOW => ErrorKind::Slow,
        _ => ErrorKind::Script,
    };
    assert_eq!(error.kind(), kind, "{code}");
}

#[test]
fn runaways_use_up_their_instructions() {
    for code in OUT_OF_INSTRUCTIONS {
        assert_stopped(&sandbox(EngineVersion::CURRENT), code, TOO_LONG);
    }
}

#[test]
fn runaways_of_the_first_engine_use_up_their_instructions() {
    for code in OUT_OF_INSTRUCTIONS {
        assert_stopped(&sandbox(EngineVersion::FIRST), code, TOO_LONG);
    }
}

#[test]
fn heavy_instructions_are_counted_too() {
    for code in OUT_OF_WORK {
        assert_stopped(&sandbox(EngineVersion::CURRENT), code, TOO_LONG);
    }
}

#[test]
fn hoarders_run_out_of_memory() {
    for version in ENGINES {
        for code in OUT_OF_MEMORY {
            assert_stopped(&sandbox(version), code, TOO_BIG);
        }
    }
}

#[test]
fn running_out_of_memory_cannot_be_caught() {
    for code in [
        "local t = {} pcall(function() while true do t[#t + 1] = {} end end) return 'survived'",
        "local t = {} while true do pcall(function() t[#t + 1] = {} end) end",
        "coroutine.resume(coroutine.create(function() local t while true do t = { t } end end))",
        "local s, t = ('x'):rep(250000), {} \
         local function f(n) if n > 0 then f(n - 1) end while true do t[#t + 1] = s .. 1 end end \
         pcall(f, 2000) return 'survived'",
    ] {
        assert_stopped(&sandbox(EngineVersion::CURRENT), code, TOO_BIG);
    }
}

#[test]
fn garbage_does_not_count_against_memory() {
    let code = "local piece, kept = ('x'):rep(1000):rep(250), {}
        for i = 1, 60 do kept[i] = piece .. i end
        for i = 1, 400 do local _ = table.concat({ piece, i }) end
        return tostring(#kept)";
    assert_eq!(result(code), "60");
}

#[test]
fn endless_recursion_is_an_ordinary_error() {
    for (code, words) in [
        (
            "local function f() return 1 + f() end f()",
            "stack overflow",
        ),
        ("local function f() f() end f()", "stack overflow"),
        (
            "local function f() return ('x'):gsub('x', f) end f()",
            "C stack overflow",
        ),
        (
            "return setmetatable({}, { __index = function(t, k) return t[k] .. '' end }).x",
            "C stack overflow",
        ),
    ] {
        assert_eq!(failure(code).to_string(), format!("x.lua:1: {words}"));
    }
    let caught = "local function f() return 1 + f() end
        local _, problem = pcall(f)
        for _ = 1, 1000 do local _ = {} end
        return problem";
    assert_eq!(result(caught), "x.lua:1: stack overflow");
}

#[test]
fn what_nothing_counts_is_stopped_by_the_clock() {
    for version in ENGINES {
        let code = format!("{UNCOUNTED} while true do local _ = t.x end");
        assert_stopped(&timed_sandbox(version), &code, TOO_SLOW);
    }
    let within_one_function = format!("{UNCOUNTED} table.move(t, 1, 9e6, 1, {{}})");
    let sandbox = timed_sandbox(EngineVersion::CURRENT);
    assert_stopped(&sandbox, &within_one_function, TOO_SLOW);
}

#[test]
fn time_without_the_processor_does_not_count() {
    const WAIT: Duration = Duration::from_millis(100);
    for version in ENGINES {
        let sandbox = timed_sandbox(version);
        let install_wait = |lua: &mlua::Lua| {
            let wait = lua.create_function(|_, ()| {
                std::thread::sleep(WAIT);
                Ok(())
            })?;
            lua.globals().set("wait", wait)
        };
        sandbox.run("x.lua", install_wait).unwrap();
        let code = "for _ = 1, 10 do wait() for _ = 1, 1000 do end end return 'done'";
        assert_eq!(run_in(&sandbox, code).unwrap(), "done");
    }
}

#[test]
fn a_call_may_use_its_whole_allowance() {
    for version in ENGINES {
        let code = "for _ = 1, 9990000 do end return 'done'";
        assert_eq!(run_in(&timed_sandbox(version), code).unwrap(), "done");
    }
}

#[test]
fn a_script_that_is_merely_too_slow_every_frame_is_stopped_for_good() {
    let sandbox = sandbox(EngineVersion::CURRENT);
    let frame = |loops: u32| {
        sandbox.top_up();
        run_in(&sandbox, &format!("for _ = 1, {loops} do end"))
    };
    assert!((0..100).all(|_| frame(200_000).is_ok()));
    let survived = (0..100).take_while(|_| frame(1_000_000).is_ok()).count();
    assert_eq!(survived, 12);
    for _ in 0..10 {
        let message = frame(1).unwrap_err().to_string();
        assert_eq!(message, format!("x.lua: {TOO_LONG}"));
    }
}
