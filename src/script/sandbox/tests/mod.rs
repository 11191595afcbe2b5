use super::*;

fn run(code: &str) -> Result<String> {
    let sandbox = Sandbox::new(Bundle::default(), 0)?;
    let source = Source {
        name: "x.lua".into(),
        text: code.into(),
    };
    sandbox
        .run("x.lua", |lua| {
            compile(lua, &source)?.call::<Option<String>>(())
        })
        .map(Option::unwrap_or_default)
}

/// The code gives the same with our library as with Lua's own.
fn assert_ordinary(expression: &str) {
    let code = format!(
        "local all = table.pack(pcall(function() return {expression} end))
         for i = 1, all.n do all[i] = tostring(all[i]) end
         return all[1] == 'true' and table.concat(all, '|') or 'error'"
    );
    assert_eq!(
        run(&code).unwrap(),
        Lua::new().load(&code).eval::<String>().unwrap(),
        "{expression}"
    );
}

#[test]
fn every_kind_of_runaway_is_stopped_and_named() {
    for code in [
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "pcall(function() while true do end end) return 'survived'",
        "xpcall(function() while true do end end, function() while true do end end)",
        "while true do xpcall(error, function() while true do end end) end",
        "setmetatable({}, { __gc = function() while true do end end })",
        "local x <close> = setmetatable({}, { __close = function() while true do end end }) while true do end",
        "local function f() local x <close> = setmetatable({}, { __close = f }) while true do end end f()",
        "coroutine.wrap(function() local x <close> = setmetatable({}, { __close = function() while true do end end }) while true do end end)()",
        "local c = coroutine.create(function() local x <close> = setmetatable({}, { __close = function() while true do end end }) while true do end end) coroutine.resume(c) coroutine.close(c)",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "local function f(n) if n > 0 then coroutine.wrap(f)(n - 1) coroutine.wrap(f)(n - 1) end end f(60)",
        "(''):rep(2^53)",
        "getmetatable('').__index.rep('', 2^53)",
        "table.move({}, 1, 2^53, 2)",
        "table.insert(setmetatable({}, { __len = function() return 2^53 end }), 1, 0)",
        "table.remove(setmetatable({}, { __len = function() return 2^53 end }), 1)",
        "table.sort(setmetatable({}, { __len = function() return 2^53 end, __index = rawlen }))",
        "table.concat(setmetatable({}, { __index = table.concat }), '', 1, 2^53)",
        "while true do pcall(table.unpack, {}, 1, 500000) end",
        "('a'):rep(40):find(('a*'):rep(30) .. 'b')",
        "('a'):rep(40):match(('a-'):rep(30) .. 'b')",
        "('a'):rep(200000):gsub('.-b', '')",
        "for _ in ('('):rep(200000):gmatch('%b()') do end",
        "('a'):rep(200000):find(('a'):rep(100000) .. 'b', 1, true)",
        "local a, b = ('\\0'):rep(250000), ('\\0'):rep(250000) while true do local _ = a < b end",
        "local a = ('9'):rep(250000) while true do local _ = a:upper(), tonumber(a), utf8.len(a) end",
        "local s = 'x' while true do s = s .. s end",
        "local t = {} while true do t[#t + 1] = {} end",
        "local t = {} while true do pcall(function() t[#t + 1] = {} end) end",
        "local t = {} for i = 1, 50000 do t['k' .. i] = i end while true do next(t) end",
        "local function f() return 1 + f() end f()",
        "local function f() return ('x'):gsub('x', f) end f()",
        "local t = setmetatable({}, {}) getmetatable(t).__index = function(t, k) return t[k] .. '' end return t.x",
    ] {
        let message = run(code).expect_err(code).to_string();
        assert!(message.starts_with("x.lua"), "{code}: {message}");
    }
}

#[test]
fn a_script_that_is_merely_too_slow_every_frame_is_stopped_too() {
    let sandbox = Sandbox::new(Bundle::default(), 0).unwrap();
    let frames_survived = |loops: u32| {
        let frame = |_: &u32| {
            sandbox.top_up();
            sandbox
                .run("x.lua", |lua| {
                    lua.load(format!("for _ = 1, {loops} do end")).exec()
                })
                .is_ok()
        };
        (0..100).take_while(frame).count()
    };
    assert_eq!(frames_survived(200_000), 100);
    assert!(frames_survived(1_000_000) < 20);
}

#[test]
fn nothing_reaches_files_or_the_system() {
    let reachable = "local all = {} for name in pairs(_G) do all[#all + 1] = name end return table.concat(all, ' ')";
    assert_eq!(
        run(reachable).unwrap(),
        "_G _VERSION assert coroutine error getmetatable ipairs math next pairs pcall print rawequal rawget rawlen rawset \
         require select setmetatable string table tonumber tostring type utf8 xpcall"
    );
    for name in ["os", "io", "../../etc/passwd", "/etc/passwd"] {
        assert!(
            run(&format!("require('{name}')"))
                .unwrap_err()
                .to_string()
                .contains("there is no library")
        );
    }
    assert!(
        run("\x1bLuaT\0")
            .unwrap_err()
            .to_string()
            .contains("only source text")
    );
    assert!(run("string.dump(print)").is_err());
}

#[test]
fn nothing_differs_between_runs() {
    let keys = "local all = {} for key in pairs({ b = 1, a = 1, 5, [10] = 1, [2.5] = 1, [true] = 1 }) do all[#all + 1] = tostring(key) end";
    assert_eq!(
        run(&format!("{keys} return table.concat(all, ' ')")).unwrap(),
        "1 2.5 10 a b true"
    );
    assert_eq!(
        run("local t = { z = 1, m = 2, a = 3 } return next(t) .. next(t, 'a') .. tostring(next(t, 'z'))").unwrap(),
        "amnil"
    );
    assert_eq!(
        run("return tostring({}) .. ('%s %s'):format(print, {}) .. tostring(0/0)").unwrap(),
        "tablefunction tablenan"
    );
    assert!(
        run("return ('%p'):format({})").is_err() && run("pairs({ [{}] = 1, [{}] = 2 })").is_err()
    );
    let ties = "local t = {} for i = 1, 26 do t[i] = string.char(96 + i) end
        table.sort(t, function(a, b) return a:byte() % 2 < b:byte() % 2 end) return table.concat(t)";
    assert_eq!(run(ties).unwrap(), "bdfhjlnprtvxzacegikmoqsuwy");
    let rolls = "math.randomseed(os and os.time()) return math.random() .. math.random(1000)";
    assert_eq!(run(rolls).unwrap(), run(rolls).unwrap());
}

#[test]
fn ordinary_lua_works() {
    for expression in [
        "2^10, 7 // 2, math.floor(math.sin(1) * 1000), math.log(8, 2), math.atan(1, 1) * 4",
        "select('#', table.unpack({ 1, nil, 3 }, 1, 3)), table.concat({ 1, 2, 3 }, ',', 2), table.concat({})",
        "(function(t) table.insert(t, 2, 9) table.insert(t, 7) return table.remove(t, 1), table.remove(t), table.concat(t) end)({ 1, 2, 3 })",
        "table.remove({}), table.remove({ 1 }, 2), table.concat(table.move({ 1, 2, 3 }, 1, 3, 2))",
        "table.insert({}, 5, 1)",
        "(function(t) table.sort(t) return table.concat(t) end)({ 3, 1, 2, 5, 4, 0 })",
        "coroutine.wrap(function(a) return 2 * coroutine.yield(a + 1) end)(1), coroutine.isyieldable()",
        "pcall(coroutine.wrap(function() error('x', 0) end))",
        "xpcall(error, function(e) return e .. '!' end, 'x', 0)",
        "tostring(setmetatable({}, { __tostring = function() return 'me' end })), setmetatable({}, { __index = { a = 1 } }).a",
        "('%5.2f %s %d%%p %q'):format(1, 'a', 3, 'b'), ('ab'):rep(3, '-'), ('x'):rep(-1)",
        "('hello world'):gsub('(%w+) (%w+)', '%2 %1 %0 %%'), ('abc'):gsub('', '-'), ('abc'):gsub('%w', { a = 1, b = false })",
        "('a.b'):find('.', 1, true), ('abc'):find('b', -2), ('abc'):find('', 10), string.match(123, '%d%d'), ('abc'):gsub('.', string.upper, 2)",
        "('THE (quick) fox'):find('%f[%a]%a+', 2), ('a(b(c))d'):match('%b()'), ('k = v'):match('^(%w+)%s*=%s*()(.-)$')",
        "(function() local all = {} for a, b in ('a=1, b=2'):gmatch('(%a)=(%d)') do all[#all + 1] = b .. a end return table.concat(all) end)()",
    ] {
        assert_ordinary(expression);
    }
}

#[test]
fn random_patterns_match_as_in_lua() {
    const ITEMS: [&str; 19] = [
        "a", "b", ".", "%a", "%d", "%S", "[ab]", "[^a]", "[a-c1]", "[]]", "%(", "(a*)", "(.-)",
        "()", "%b()", "%f[a]", "(.)%1", "$", "^",
    ];
    let mut random = Random::new(7, 0);
    for _ in 0..1500 {
        let item = |random: &mut Random| match ITEMS[random.index(ITEMS.len())] {
            single if single.len() < 3 && single != "()" || single.starts_with('[') => {
                format!("{single}{}", ["", "", "*", "+", "-", "?"][random.index(6)])
            }
            other => other.into(),
        };
        let pattern: String = (0..=random.index(4)).map(|_| item(&mut random)).collect();
        let text: String = (0..random.index(9))
            .map(|_| ['a', 'a', 'b', '1', ' ', '(', ')', ']'][random.index(8)])
            .collect();
        assert_ordinary(&format!("string.find('{text}', '{pattern}')"));
        assert_ordinary(&format!("string.gsub('{text}', '{pattern}', '<%0>')"));
    }
}
