//! `moonstack test`, and the built-in scripts' own tests run through it.

use std::fs;
use std::path::Path;

use crate::home::{Finished, Home, in_project};

const FAILED: i32 = 1;
const COUNTER: &str = "return { name = 'Counter', state = { count = 0 },
  on_settle = function(game)
    game.state.count = game.state.count + require('step')
    if game.state.count == 30 then game:wni() end
  end,
  on_end = function(game, outcome) game:say(outcome) end }";

fn file_with(body: &str) -> String {
    format!(
        "return {{ mode = 'counter', pieces = 'OT', tests = {{\n\
         {{ name = 'it', run = function(game, t)\n{body}\nend }} }} }}"
    )
}

/// The test's body is line 3 of `tests/counter.lua`.
fn home_with(folder: &str, body: &str) -> Home {
    let home = Home::new();
    home.write(&format!("{folder}/modes/counter.lua"), COUNTER);
    home.write(&format!("{folder}/scripts/lib/step.lua"), "return 10");
    home.write(&format!("{folder}/tests/counter.lua"), file_with(body));
    home
}

#[track_caller]
fn assert_passed(finished: &Finished) {
    assert_eq!(finished.code, 0, "{}{}", finished.out, finished.err);
}

#[track_caller]
fn assert_failed(finished: &Finished, words: &str) {
    let out = finished.out.replace('\\', "/");
    assert!(out.contains(words), "{out}{}", finished.err);
    finished.assert_complained(FAILED, "tests failed");
}

#[test]
fn every_built_in_mode_and_rule_set_has_tests_that_pass() {
    let home = Home::new();
    for (scripts, tests) in [("modes", "tests/modes"), ("scripts/rules", "tests/rules")] {
        for script in fs::read_dir(in_project(scripts)).unwrap() {
            let test = Path::new(&in_project(tests)).join(script.unwrap().file_name());
            assert!(test.is_file(), "{} is missing", test.display());
        }
        assert_passed(&home.run_with_input(&["test", &in_project(tests)], ""));
    }
}

#[test]
fn the_examples_in_the_manual_pass() {
    let home = Home::new();
    let page = fs::read_to_string(in_project("docs/testing.md")).unwrap();
    for (index, rest) in page.split("```lua").skip(1).enumerate() {
        let (example, _) = rest.split_once("```").unwrap();
        home.write(&format!("tests/{index}.lua"), example);
    }
    let finished = home.run("test tests");
    assert_passed(&finished);
    assert!(finished.out.ends_with("2 tests passed\n"));
}

#[test]
fn tests_are_found_from_a_file_a_mode_a_folder_or_a_pack() {
    let body = "t:place('drop') t:equal(game.state.count, require('step'))";
    for is_pack in [false, true] {
        let home = home_with("all/mine", body);
        if is_pack {
            home.write("all/mine/pack.toml", "name = 'mine'");
        }
        for path in [
            "/tests/counter.lua",
            "/modes/counter.lua",
            "/modes",
            "",
            "/..",
        ] {
            let finished = home.run(&format!("test all/mine{path}"));
            assert_passed(&finished);
            assert!(finished.out.ends_with("1 test passed\n"), "{path}");
        }
    }
}

#[test]
fn a_loose_mode_is_tested_from_the_folder_beside_it() {
    let home = Home::new();
    home.write(
        "a/counter.lua",
        "return { name = 'x', rules = { width = 6 } }",
    );
    home.write("a/tests/counter.lua", file_with("t:equal(game.width, 6)"));
    for path in ["a", "a/counter.lua", "a/tests/counter.lua"] {
        assert_passed(&home.run(&format!("test {path}")));
    }
}

#[test]
fn a_path_without_tests_fails_and_so_does_a_file_that_does_not_load() {
    let home = home_with("mine", "");
    home.write("mine/modes/other.lua", "return { name = 'Other' }");
    let untested = home.run("test mine mine/modes/other.lua");
    untested.assert_complained(FAILED, "other.lua: there are no tests");
    home.run("test gone").assert_complained(FAILED, "gone: ");
    home.write("mine/tests/slip.lua", "return {");
    assert_failed(&home.run("test mine"), "mine/tests/slip.lua:1: ");
    home.write(
        "mine/tests/slip.lua",
        "return { mode = 'counter', test = {} }",
    );
    assert_failed(&home.run("test mine"), "did you mean 'tests'?");
}

#[test]
fn a_failure_shows_the_line_the_difference_and_the_board() {
    let body = "t:place('drop') print('placed') t:stack({ '...OO.....', '....??....' })";
    let finished = home_with("mine", body).run("test mine");
    let report = "FAIL  mine/tests/counter.lua: it
      placed
      mine/tests/counter.lua:3: the stack is not as expected
      expected      got
      ...OO.....    ....OO....  <- row 2
      ....??....    ....OO....

      frame 2, playing, score 38, lines 0, @ is the falling T, next LJSTO
       21 |....@.....|
       20 |...@@@....|
       19 |..........|
";
    assert_failed(&finished, report);
    assert_failed(&finished, "  1 |....OO....|");
}

#[test]
fn whatever_goes_wrong_in_a_test_is_named_with_its_line() {
    for (body, words) in [
        (
            "t:equal({ 1, { 2 } }, { 1, { 3 } })",
            "at [2][1]: expected 3, got 2",
        ),
        ("t:equal({ a = 1 }, {})", "at .a: expected nil, got 1"),
        ("t:equal(1, '1', 'it')", ":3: it: expected \"1\", got 1"),
        (
            "t:near(1.5, 1, 0.1)",
            ":3: expected 1, give or take 0.1, got 1.5",
        ),
        (
            "t:fails(print, 'x')",
            ":3: expected an error with \"x\", got none",
        ),
        ("assert(game.score > 0)", ":3: assertion failed"),
        ("t:press('lft')", ":3: t:press: unknown key 'lft'"),
        ("t:run(-1)", ":3: t:run: expected a whole number"),
        ("t.run(1)", ":3: write t:run(...) with a colon"),
        ("t:rnu(1)", ":3: t has no 'rnu'"),
        ("t:seat(2)", ":3: t:seat: expected a seat from 1 to 1"),
        ("t:next_round()", ":3: t:next_round: no round is due"),
        (
            "t:run_until(function() end, 5)",
            "did not come true in 5 frames",
        ),
        (
            "coroutine.wrap(t.run)(t, 1)",
            "works only in the test itself",
        ),
        ("coroutine.yield()", "a test cannot yield"),
        ("t:bot(3)", "modes/counter.lua:4: game: unknown field 'wni'"),
        ("t:bot(3)", "from mine/tests/counter.lua:3"),
        (
            "game:lose() t:place('drop')",
            ":3: t:place: the game is over",
        ),
        (
            "game.rules.gravity = math.huge t:place('')",
            "waited in vain",
        ),
        (
            "game:win() while true do t:run(60) end",
            ":3: the test was stopped",
        ),
        ("while true do end", ":3: the script ran for too long"),
    ] {
        assert_failed(&home_with("mine", body).run("test mine"), words);
    }
}

#[test]
fn a_test_can_end_the_game_catch_errors_and_go_on_after_a_reload() {
    let body = "t:place('drop')
        t:fails(function() t:press('up') end, 'unknown key')
        before_reload = true
      end, after_reload = function(game, t)
        t:equal({ game.state.count, before_reload }, { 10 })
        t:place('drop')
        game:win()
        t:equal({ game.state.count, t:outcome(), t:said() }, { 20, 'won', { 'won' } })
        print('to the end')";
    let finished = home_with("mine", body).run("test mine");
    assert_passed(&finished);
    assert!(finished.out.contains("to the end"));
}

#[test]
fn a_tests_work_is_not_charged_to_the_scripts() {
    let body = "for _ = 1, 30000000 do end t:place('drop') t:equal(game.state.count, 10)";
    assert_passed(&home_with("mine", body).run("test mine"));
}
