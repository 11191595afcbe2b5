//! What a script sees when it catches an error, and what a person sees when it does not.

use super::super::thrown::call;
use super::{run_in, source};
use crate::script::find::{Bundle, Catalog, Kind};
use crate::script::sandbox::Sandbox;

const LIBRARY: &str = "local function deep() error(thrown) end\ndeep()";

/// Has the library `throws`, and a function `through_rust` that calls its argument.
fn sandbox() -> Sandbox {
    let mut bundle = Bundle::default();
    let library = source("throws.lua", LIBRARY);
    let key = Kind::Library.key("throws");
    bundle.gather(&Catalog::built_in(), key, library).unwrap();
    let sandbox = Sandbox::new(bundle, 0).unwrap();
    let install = |lua: &mlua::Lua| {
        let through_rust = lua.create_function(|_, function| call(&function, ()))?;
        lua.globals().set("through_rust", through_rust)
    };
    sandbox.run("x.lua", install).unwrap();
    sandbox
}

/// Ways to get at the error of `f`.
const CATCHERS: [&str; 6] = [
    "select(2, pcall(f))",
    "select(2, xpcall(f, function(e) return { e } end))[1]",
    "select(2, coroutine.resume(coroutine.create(f)))",
    "select(2, pcall(coroutine.wrap(f)))",
    "(function()
       local c = coroutine.create(function()
         local _ <close> = setmetatable({}, { __close = f })
         coroutine.yield()
       end)
       coroutine.resume(c)
       return select(2, coroutine.close(c))
     end)()",
    "(function()
       local seen
       pcall(function()
         local _ <close> = setmetatable({}, { __close = function(_, e) seen = e end })
         f()
       end)
       return seen
     end)()",
];

#[test]
fn the_errors_of_rust_are_strings_with_a_place() {
    for (statement, message) in [
        (
            "math.random(2, 1)",
            "random: there is no number from 2 to 1",
        ),
        (
            "require('nope')",
            "there is no library 'nope' in scripts/lib",
        ),
    ] {
        for catcher in CATCHERS {
            let code = format!("local function f() {statement} end return 'got ' .. {catcher}");
            let caught = run_in(&sandbox(), &code).unwrap();
            assert_eq!(caught, format!("got x.lua:1: {message}"), "{catcher}");
        }
    }
}

#[test]
fn whatever_is_thrown_arrives_as_it_is() {
    for statement in [
        "('x'):gsub('x', throw)",
        "('x'):gsub('x', setmetatable({}, { __index = throw }))",
        "table.sort({ 1, 2 }, throw)",
        "require('throws')",
        "print(setmetatable({}, { __tostring = throw }))",
        "tostring(setmetatable({}, { __tostring = throw }))",
        "('%s'):format(setmetatable({}, { __tostring = throw }))",
        "through_rust(function() through_rust(throw) end)",
    ] {
        for thrown in ["setmetatable({}, { __tostring = error })", "42", "print"] {
            for catcher in CATCHERS {
                let code = format!(
                    "thrown = {thrown}
                     local function throw() error(thrown) end
                     local function f() {statement} end
                     return tostring(rawequal(thrown, {catcher}))"
                );
                assert_eq!(run_in(&sandbox(), &code).unwrap(), "true", "{code}");
            }
        }
    }
}

#[test]
fn an_error_in_a_library_keeps_its_place_and_trace() {
    let caught = "thrown = 'oops' return select(2, pcall(require, 'throws'))";
    assert_eq!(run_in(&sandbox(), caught).unwrap(), "throws.lua:1: oops");

    let error = run_in(&sandbox(), "thrown = 'oops'\nrequire('throws')").unwrap_err();
    assert_eq!(error.to_string(), "throws.lua:1: oops");
    assert_eq!(
        error.trace(),
        [
            "throws.lua:1: in local 'deep'",
            "throws.lua:2: in main chunk",
            "x.lua:2: in main chunk"
        ]
    );
}

#[test]
fn a_string_that_is_too_long_can_be_caught() {
    let code = "local s = ('x'):rep(200000) return select(2, pcall(function() return s .. s end))";
    assert_eq!(run_in(&sandbox(), code).unwrap(), "not enough memory");
}

#[test]
fn the_errors_of_the_game_are_strings_with_a_place() {
    for (mistake, start) in [
        ("game:show()", "game:show: expected a string, got nil"),
        ("game.score = {}", "game.score: expected a whole number"),
        ("local _ = game.scroe", "game: unknown field 'scroe'"),
        ("local _ = game.options.x", "unknown option 'x'"),
        ("game.rules.hold = 1", "hold: expected true or false"),
    ] {
        let mode = format!(
            "return {{ name = 'x', on_start = function(game)
               local _, problem = pcall(function() {mistake} end)
               print((problem:gsub('^.*%.lua', 'caught')))
             end }}"
        );
        let mut game = crate::play::testing::scripted(&mode);
        game.step();
        let printed = game.take_printed().next().unwrap();
        let expected = format!("caught:2: {start}");
        assert!(printed.starts_with(&expected), "{printed}");
    }
}
