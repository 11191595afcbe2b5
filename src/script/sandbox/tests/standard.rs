//! The library gives what Lua's own gives, errors included.

use mlua::Lua;

use super::{result, run_in, sandbox, showing, shown};
use crate::engine::{EngineVersion, Random};
use crate::script::sandbox::Sandbox;

/// A sandbox beside a state with Lua's own library.
struct Comparison {
    ours: Sandbox,
    theirs: Lua,
}

impl Comparison {
    fn new() -> Self {
        Self {
            ours: sandbox(EngineVersion::CURRENT),
            theirs: Lua::new(),
        }
    }

    #[track_caller]
    fn assert_same(&self, expression: &str) {
        let code = showing(expression);
        let expected: String = self.theirs.load(&code).set_name("@x.lua").eval().unwrap();
        self.ours.top_up();
        assert_eq!(run_in(&self.ours, &code).unwrap(), expected, "{expression}");
    }
}

const WORKING: &[&str] = &[
    "2^10, 7 // 2, math.floor(math.sin(1) * 1000), math.log(8, 2), math.atan(1, 1) * 4",
    "math.log10(1000), math.cosh(0), math.pow(2, 3), math.sin('0'), math.random('1')",
    "select('#', table.unpack({ 1, nil, 3 }, 1, 3)), table.concat({ 1, 2, 3 }, ',', 2)",
    "table.remove({}), table.remove({ 1 }, 2), table.concat(table.move({ 1, 2, 3 }, 1, 3, 2))",
    "table.unpack({}, math.maxinteger, math.maxinteger), table.unpack('ab')",
    "(function(t) table.insert(t, 2, 9) return table.remove(t, 1), t[1], t[2] end)({ 1, 2 })",
    "(function(t) table.sort(t) return table.concat(t) end)({ 3, 1, 2, 5, 4, 0 })",
    "coroutine.wrap(function(a) return 2 * coroutine.yield(a + 1) end)(1)",
    "pcall(coroutine.wrap(function() error('x', 0) end))",
    "xpcall(error, function(e) return e .. '!' end, 'x', 0)",
    "tostring(setmetatable({}, { __tostring = function() return 'me' end, __metatable = 1 }))",
    "select('#', pairs(setmetatable({}, { __pairs = function() end, __metatable = 1 })))",
    "(function(f, t) return f(t), f(t), f(t, 1), f(t, 2) end)(pairs({ 7, 8 }))",
    "('%5.2f %s %d%%p %q'):format(1, 'a', 3, 'b'), ('ab'):rep(3, '-'), ('x'):rep(-1)",
    "('hello world'):gsub('(%w+) (%w+)', '%2 %1 %0 %%'), ('abc'):gsub('', '-')",
    "('abc'):gsub('%w', { a = 1, b = false }), ('abc'):gsub('.', string.upper, 2)",
    "('abc'):gsub('()', '%1'), ('aaa'):gsub('^a', 'b'), ('abc'):gsub('b', 5)",
    "('a.b'):find('.', 1, true), ('abc'):find('b', -2)",
    "('abc'):find('', 10), ('abc'):find('', 4)",
    "('smile :)'):find(':)')",
    "('a\\0b'):find('%z'), ('abc'):match('x['), ('abc'):find('x%1'), string.match(123, '%d%d')",
    "('THE (quick) fox'):find('%f[%a]%a+', 2), ('a(b(c))d'):match('%b()')",
    "('k = v'):match('^(%w+)%s*=%s*()(.-)$')",
    "(function(f) return f(), f(), f() end)(('a=1, b=2, c=3'):gmatch('%a=%d', 3))",
    "('^a^a'):gmatch('^a')(), ('a'):gmatch('', 9)()",
    "utf8.len('héé'), utf8.offset('héé', -1), utf8.len('\\255'), utf8.codepoint('héé', 1, -1)",
    "('<i2jz'):unpack(('<i2jz'):pack(1, -2, 'x'))",
    "'a\\0b' < 'a\\0c', ('a'):rep(256) < ('a'):rep(257), ('a'):rep(600) <= ('a'):rep(600)",
];

const FAILING: &[&str] = &[
    "table.insert({}, 5, 1)",
    "table.insert({}, 1, 2, 3)",
    "table.insert(nil, 1)",
    "table.concat({ {} })",
    "table.unpack({}, 1, 1e7)",
    "table.move({}, 1, math.maxinteger, 2)",
    "table.sort({ {}, {} })",
    "table.sort({ 1, 2 }, 3)",
    "table.sort(setmetatable({}, { __len = function() return 2^40 end }))",
    "('x'):rep(1 << 40)",
    "('x'):rep({})",
    "('%d'):format(1.5)",
    "('%d'):format({})",
    "('%d'):format()",
    "('%y'):format(1)",
    "string.find()",
    "('x'):find('x', 1.5)",
    "('x'):gmatch({})",
    "('x'):gsub('x', true)",
    "('x'):gsub('x', '%2')",
    "('x'):gsub('x', '%')",
    "('x'):gsub('x', { x = {} })",
    "('x'):match('(x')",
    "('x'):match(('()'):rep(33))",
    "('a'):rep(300):match(('.?'):rep(300))",
    "math.sin({})",
    "math.log()",
    "next()",
    "pairs()",
    "setmetatable(1, {})",
    "coroutine.wrap(1)",
    "coroutine.close(coroutine.running())",
];

#[test]
fn ordinary_lua_works() {
    let comparison = Comparison::new();
    for expression in WORKING {
        assert!(
            !shown(expression).starts_with("false|x.lua"),
            "{expression}"
        );
        comparison.assert_same(expression);
    }
}

#[test]
fn mistakes_get_the_words_of_lua() {
    let comparison = Comparison::new();
    for expression in FAILING {
        assert!(shown(expression).starts_with("false|"), "{expression}");
        comparison.assert_same(expression);
    }
}

#[test]
fn random_patterns_match_or_fail_as_in_lua() {
    const PIECES: [&str; 30] = [
        "a", "a", "b", ".", "%a", "%d", "%S", "[ab]", "[^a]", "[a-c1]", "[]]", "%(", "(a*)",
        "(.-)", "()", "%b()", "%f[a]", "(.)%1", "$", "^", "*", "+", "-", "?", "(", ")", "[", "]",
        "%", "%2",
    ];
    const LETTERS: [&str; 8] = ["a", "a", "b", "1", " ", "(", ")", "]"];
    let comparison = Comparison::new();
    let mut random = Random::new(7, 0);
    let mut string_of = |pieces: &[&str], longest: usize| -> String {
        let length = random.index(longest + 1);
        (0..length)
            .map(|_| pieces[random.index(pieces.len())])
            .collect()
    };
    for _ in 0..4000 {
        let arguments = format!("'{}', '{}'", string_of(&LETTERS, 8), string_of(&PIECES, 5));
        comparison.assert_same(&format!("string.find({arguments})"));
        comparison.assert_same(&format!("string.gsub({arguments}, '<%0%1>')"));
    }
}

#[test]
fn a_sort_that_fails_loses_no_item() {
    let code = "local list = { 4, 3, 6, 5, 2, 1, 8, 7 }
        local comparisons = 0
        pcall(table.sort, list, function(a, b)
          comparisons = comparisons + 1
          assert(comparisons < 11)
          return a < b
        end)
        table.sort(list)
        return table.concat(list)";
    assert_eq!(result(code), "12345678");
}
