//! The first engine keeps its quirks, and its scripts still work in the current one.

use super::{ENGINES, result, result_under, showing};
use crate::engine::EngineVersion;

fn shown_by_first(expression: &str) -> String {
    result_under(EngineVersion::FIRST, &showing(expression))
}

#[test]
fn its_quirks_are_kept() {
    for (expression, text) in [
        ("type(select(2, pcall(math.random, 2, 1)))", "userdata"),
        ("(pcall(string.find, 'smile :)', ':)'))", "false"),
        ("('z'):find('%z')", "1|1"),
        (
            "table.insert({}, 5, 1)",
            "false|table.insert expected a value, or a position in the list and a value",
        ),
        (
            "('%d'):format('x')",
            "false|sandbox:89: bad argument #2 to 'format' (number expected, got string)",
        ),
    ] {
        assert_eq!(shown_by_first(expression), text, "{expression}");
    }
    // A NaN is written by the system's C library, and only Linux's give it a sign.
    if cfg!(target_os = "linux") {
        assert_eq!(shown_by_first("'' .. 0/0 ~= '' .. -(0/0)"), "true");
    }
}

#[test]
fn what_it_forgave_is_still_forgiven() {
    for (expression, text) in [
        ("table.remove({ 1, 2 }, false)", "2"),
        ("table.concat({ 1, 2 }, '', false, false)", "12"),
        ("table.unpack({ 1, 2 }, false, false)", "1|2"),
        ("#table.move({ 1 }, 1, 1, 2, false)", "2"),
        (
            "table.sort({ 2, 1 }, false), table.sort({ 1 }, 'up')",
            "nil",
        ),
        (
            "table.sort({ 1, 1, 1, 1, 1 }, function() return true end)",
            "",
        ),
        (
            "coroutine.wrap(table.sort)({ 1, 2 }, coroutine.yield)",
            "2|1",
        ),
        ("xpcall(type, nil, 1)", "true|number"),
        ("tostring(), pairs({ 'a' })()", "nil|1|a"),
        ("#setmetatable({ 1 })", "1"),
        ("next({ a = 1, c = 2 }, 'b')", "c|2"),
        ("('x'):gsub('y', nil)", "x|0"),
        ("math.random(1, 1, 1)", "1"),
        (
            "('%d'):format(setmetatable({}, { __tostring = function() return '7' end }))",
            "7",
        ),
        ("coroutine.wrap(error)('stop', 0)", "false|stop"),
    ] {
        for version in ENGINES {
            let shown = result_under(version, &showing(expression));
            assert_eq!(shown, text, "{expression}");
        }
    }
}

/// The most times that a statement can be run in one call, give or take a few.
fn repeats_within_allowance(version: EngineVersion, statement: &str) -> i64 {
    const SPARE: i64 = 9_700_000;
    let sandbox = super::sandbox(version);
    let code = format!(
        "for _ = 1, {SPARE} do end
         local list, map, text = {{ 5, 3, 8, 1, 9, 2 }}, {{ a = 1, b = 2 }}, 'one two, three'
         local big = {{}} for i = 1, 30 do big['k' .. i] = i end
         repeats = 0
         while true do {statement} repeats = repeats + 1 end"
    );
    let message = super::run_in(&sandbox, &code).unwrap_err().to_string();
    assert!(message.contains("ran for too long and"), "{message}");
    sandbox.lua.globals().get("repeats").unwrap()
}

#[test]
fn nothing_costs_more_than_it_did() {
    for statement in [
        "for _ in pairs(map) do end",
        "next(map) next(big) next(big, 'k9')",
        "big.new = 1 next(big) next(big) big.new = nil",
        "table.insert(list, 1, 0) table.remove(list, 2)",
        "table.sort(list) table.move(list, 1, 6, 1, {})",
        "table.concat(list) table.unpack(list)",
        "text:find('three', 1, true) text:match('(%a+),')",
        "text:gsub('', '') text:gsub('.', '%0%0')",
        "for _ in text:gmatch('%a+') do end",
        "text:rep(3):upper():format(tostring(map))",
        "coroutine.wrap(type)(1) xpcall(type, type, 1) setmetatable({}, map)",
    ] {
        let [first, current] = ENGINES.map(|version| repeats_within_allowance(version, statement));
        assert!(current >= first, "{statement}: {first}, now {current}");
    }
}

#[test]
fn recursion_goes_as_deep_as_it_did() {
    let code = "local function sum(n) return n > 0 and n + sum(n - 1) or 0 end
        return tostring(sum(100000))";
    assert_eq!(result(code), "5000050000");
}
