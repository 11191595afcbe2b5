//! No address, collector or platform shows through.

use super::{ENGINES, failure, result, result_under, run_in, sandbox, shown};
use crate::engine::EngineVersion;

#[test]
fn objects_are_shown_without_addresses() {
    let objects = "{}, print, coroutine.create(print), setmetatable({}, { __name = 'Mine' }), \
                   setmetatable({}, { __metatable = { __tostring = true } })";
    let each = format!(
        "local all = {{ {objects} }} for i = 1, #all do all[i] = tostring(all[i]) end \
         return table.concat(all, ' ')"
    );
    assert_eq!(result(&each), "table function thread table table");
    assert_eq!(
        shown(&format!("('%s %-9s %.3s %q %s'):format({objects})")),
        "table function  thr \"table\" table"
    );
    for kind in ["{}", "print"] {
        let message = failure(&format!("error({kind})")).to_string();
        assert!(message.ends_with("was raised as an error"), "{message}");
    }
}

#[test]
fn no_spelling_of_percent_p_works() {
    for form in ["%p", "%%%p", "%-20p", "a%%%%%5p", "%s%p", "\\0%p", "% p"] {
        assert_eq!(
            shown(&format!("('{form}'):format('x', 'y')")),
            "false|x.lua:1: %p is not available: addresses differ between runs"
        );
    }
    assert_eq!(shown("('%d%%p'):format(5)"), "5%p");
}

#[test]
fn no_table_is_ever_weak() {
    for name in ["__mode", "?_mode"] {
        let code = format!(
            "local meta = {{}}
             local cache = setmetatable({{}}, meta)
             meta['{name}'] = 'v'
             for i = 1, 100 do cache[i] = {{}} end
             for _ = 1, 100000 do local _ = {{}} end
             local kept = 0
             for _ in pairs(cache) do kept = kept + 1 end
             return tostring(kept)"
        );
        assert_eq!(result(&code), "100");
    }
    for name in ["__mode", "__gc"] {
        let message = failure(&format!("setmetatable({{}}, {{ {name} = false }})")).to_string();
        assert!(message.starts_with("x.lua:1: __gc and __mode are not available"));
    }
}

#[test]
fn no_finalizer_can_be_put_on_a_record() {
    for version in ENGINES {
        let sandbox = sandbox(version);
        let install = |lua: &mlua::Lua| {
            let record = lua.create_function(|lua, ()| super::super::objects::record(lua, []))?;
            lua.globals().set("record", record)
        };
        sandbox.run("x.lua", install).unwrap();
        let code = "local finalized = 0
            getmetatable(record()).__gc = function() finalized = finalized + 1 end
            for _ = 1, 10000 do record() end
            return tostring(finalized)";
        assert_eq!(run_in(&sandbox, code).unwrap(), "0");
    }
}

#[test]
fn every_nan_looks_the_same() {
    for nan in [
        "0/0",
        "-(0/0)",
        "math.sqrt(-1)",
        "(('<d'):unpack(('\\255'):rep(8)))",
    ] {
        for (expression, text) in [
            ("tostring(n), 'x' .. n, table.concat({ n })", "nan|xnan|nan"),
            ("('%f %g %5.1e %s'):format(n, n, n, n)", "nan nan   nan nan"),
            (
                "('x'):gsub('x', n), ('x'):gsub('x', { x = n })",
                "nan|nan|1",
            ),
            ("string.upper(n), ('%q'):format(n)", "NAN|(0/0)"),
            ("('>d'):pack(n):byte(1, 3)", "127|248|0"),
            ("('>f'):pack(n):byte(1, 3)", "127|192|0"),
        ] {
            let code = format!("(function(n) return {expression} end)({nan})");
            assert_eq!(shown(&code), text, "{code}");
        }
    }
}

#[test]
fn powers_are_correctly_rounded_whether_or_not_the_compiler_works_them_out() {
    // The exact value is very close to half way between two floats, and glibc picks the other.
    let code = "local base, exponent = 1.815, 22
        return ('%.17g %.17g %.17g'):format(
          1.815 ^ 22, base ^ exponent, math.pow(base, exponent))";
    result_under(EngineVersion::FIRST, code);
    assert_eq!(result(code), ["495776.39611223812"; 3].join(" "));
    assert_eq!(
        shown("2^53, 10^15, 0^0, 0^-1, (-2)^3, (-8)^0.5, 1^(0/0), 2^-1074 > 0"),
        "9.007199254741e+15|1e+15|1.0|inf|-8.0|nan|1.0|true"
    );
}

#[test]
fn packed_sizes_are_those_of_every_machine() {
    assert_eq!(shown("('lLT'):packsize(), #('l'):pack(1 << 40)"), "24|8");
}

#[test]
fn the_length_of_a_list_with_holes_depends_on_neither_run_nor_collector() {
    // Where `#` stops in such a table depends on when the table was rebuilt, and so on collisions.
    let code = "local borders = {}
        for round = 1, 40 do
          local t = {}
          for i = 1, 200 do
            t['k' .. math.random(round)] = true
            t['k' .. math.random(round)] = nil
            local _ = ('garbage'):rep(100)
            t[i * 7 % 23 + 1] = i % 3 > 0 or nil
            borders[#borders + 1] = #t
          end
        end
        return table.concat(borders)";
    let collected = sandbox(EngineVersion::CURRENT);
    let uncollected = sandbox(EngineVersion::CURRENT);
    uncollected.lua.gc_stop();
    let borders = run_in(&collected, code).unwrap();
    assert_eq!(borders, run_in(&uncollected, code).unwrap());
}

#[test]
fn sorting_and_drawing_go_as_in_the_first_engine() {
    let code = "local log = {}
        math.randomseed(7)
        for length = 0, 40 do
          local list = {}
          for i = 1, length do list[i] = math.random(9) * 100 + i end
          table.sort(list, function(a, b)
            log[#log + 1] = a .. '<' .. b
            if length % 2 == 0 then return a // 100 < b // 100 end
            return math.random() < 0.5
          end)
          log[#log + 1] = table.concat(list, ' ')
        end
        return table.concat(log, ',')";
    assert_eq!(result(code), result_under(EngineVersion::FIRST, code));
    let ties = "local t = {} for i = 1, 26 do t[i] = string.char(96 + i) end
        table.sort(t, function(a, b) return a:byte() % 2 < b:byte() % 2 end)
        return table.concat(t)";
    assert_eq!(result(ties), "bdfhjlnprtvxzacegikmoqsuwy");
}
