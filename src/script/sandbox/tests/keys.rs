//! `pairs` and `next`: their order, and their cost.

use super::{ENGINES, failure, result, result_under};
use crate::engine::EngineVersion;

#[test]
fn keys_come_in_order() {
    for version in ENGINES {
        for walk in ["pairs(t)", "next, t"] {
            let code = format!(
                "local t = {{ b = 1, a = 1, 5, [10] = 1, [2.5] = 1, [true] = 1, [print] = 1 }}
                 local all = {{}}
                 for key in {walk} do all[#all + 1] = tostring(key) end
                 return table.concat(all, ' ')"
            );
            assert_eq!(result_under(version, &code), "1 2.5 10 a b true function");
        }
    }
}

#[test]
fn strings_come_in_the_order_of_their_bytes() {
    let code = "
        local sorted = { '', '\\0', 'a', 'a\\0', 'abcdefgh', 'abcdefgh1', 'abcdefgh2', '\\200' }
        local t, all = {}, {}
        for position, key in ipairs(sorted) do t[key] = position end
        for _, position in pairs(t) do all[#all + 1] = position end
        return table.concat(all)";
    assert_eq!(result(code), "12345678");
}

#[test]
fn two_keys_without_an_order_are_refused() {
    for function in ["pairs", "next"] {
        let message = failure(&format!("{function}({{ [{{}}] = 1, [{{}}] = 2 }})")).to_string();
        assert!(message.starts_with("x.lua:1: cannot go through keys that are tables"));
    }
}

#[test]
fn every_way_of_walking_with_next_is_cheap() {
    for walk in [
        "for _, v in next, t do sum = sum + v end",
        "for k, v in next, t do sum = sum + v t[k] = nil end",
        "for k, v in next, t do sum = sum + v t[k] = 0 rawset(t, k, nil) end",
        "while next(t) do local k, v = next(t) sum = sum + v t[k] = nil end",
        "local k, v = next(t) while k do sum = sum + v k, v = next(t, k) end",
        "for k in next, t do sum = sum + t[k] next(t) next(t, k) end",
        "for _, v in next, t do for _, w in next, { v, 0, 0, 0, 0, 0 } do sum = sum + w end end",
    ] {
        let code = format!(
            "local t, sum = {{}}, 0
             for i = 1, 20000 do t['k' .. i] = 1 end
             {walk}
             return tostring(sum)"
        );
        assert_eq!(result(&code), "20000", "{walk}");
    }
}

/// The first engine keeps no list, so it cannot be out of date.
#[test]
fn next_sees_every_change_to_a_table() {
    let code = "local t, seen, cursor = {}, {}, nil
        local function any_key()
          local number = math.random(24)
          return number % 3 == 0 and 'k' .. number or number
        end
        local changes = {
          function() t[any_key()] = 1 end,
          function() rawset(t, any_key(), 2) end,
          function() table.insert(t, 3) t[25] = nil end,
          function() table.move({ 4 }, 1, 1, math.random(24), t) end,
        }
        for _ = 1, 8000 do
          local choice = math.random(40)
          if changes[choice] then changes[choice]()
          elseif choice < 7 then t[any_key()] = nil
          elseif choice < 9 then t[next(t) or 0] = nil
          elseif choice < 14 then seen[#seen + 1] = tostring((next(t, any_key())))
          else
            cursor = next(t, cursor)
            seen[#seen + 1] = tostring(cursor)
          end
        end
        return table.concat(seen, ' ')";
    assert_eq!(result(code), result_under(EngineVersion::FIRST, code));
}

#[test]
fn a_walk_that_is_abandoned_does_not_keep_its_table_alive() {
    let code = "local piece = ('x'):rep(1000):rep(200)
        for i = 1, 500 do
          local t = { 1, 2, 3, 4, 5, 6, piece .. i }
          next(t, next(t))
        end
        return 'done'";
    assert_eq!(result(code), "done");
}
