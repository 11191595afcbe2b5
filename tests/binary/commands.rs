//! The commands that need no terminal, and the scripts that the docs show, run as a player would.

use std::fs;

use serde_json::json;

use crate::home::{Finished, Home, in_project};

const FAILED: i32 = 1;
const WRONG_REQUEST: i32 = 2;

fn sim(home: &Home, input: &str) -> Finished {
    home.run_with_input(&["sim", "-"], input)
}

fn check(home: &Home, path: &str) -> Finished {
    home.run_with_input(&["check", path], "")
}

#[track_caller]
fn assert_refused_in_one_line(finished: &Finished, words: &str) {
    finished.assert_complained(WRONG_REQUEST, words);
    assert_eq!(finished.err.lines().count(), 1, "{}", finished.err);
}

#[test]
fn sim_reports_locks_garbage_and_the_board() {
    let drops: Vec<_> = (0..6).map(|frame| json!([frame, "drop"])).collect();
    let result = Home::new().sim(&json!({
        "mode": "rising-garbage",
        "pieces": "I",
        "board": ["GGG....GGG"],
        "inputs": drops,
        "frames": 9,
    }));
    let first_lock = json!({
        "frame": 0,
        "piece": "I",
        "cells": [[4, 1], [5, 1], [6, 1], [7, 1]],
        "lines": 1,
        "spin": "none",
        "attack": 10,
    });
    assert_eq!(result["locks"][0], first_lock);
    assert_eq!(result["frames"], 9);
    assert_eq!(result["outcome"], "playing");
    let bottom_row = &result["board"][19];
    assert_eq!(result["garbage"], json!([{"frame": 5, "row": bottom_row}]));
}

#[test]
fn a_wrong_argument_gets_one_line_with_the_cause_and_the_choices() {
    let home = Home::new();
    for (arguments, words) in [
        (
            "play maraton",
            "did you mean 'marathon'?); choose from: big,",
        ),
        (
            "play marathon --rules x",
            "unknown rule set 'x'; choose from: arcade,",
        ),
        (
            "play marathon --theme x",
            "unknown theme 'x'; choose from: ascii,",
        ),
        (
            "play marathon --set hight=1",
            "unknown option 'hight'; choose from: level",
        ),
        (
            "play marathon --set level=21",
            "cannot be '21'; choose from 1 to 20",
        ),
        (
            "play puzzles --rules classic",
            "does not go with rule set 'classic'",
        ),
        ("play nowhere.lua", "there is no file nowhere.lua"),
    ] {
        assert_refused_in_one_line(&home.run(arguments), words);
    }
}

#[test]
fn a_wrong_scenario_gets_one_line_with_the_cause_and_the_choices() {
    let home = Home::new();
    for (scenario, words) in [
        (r#"{"mode": "#, "not valid JSON"),
        ("{}", "'mode' is missing"),
        (
            r#"{"mode": "marathon", "frame": 1}"#,
            "did you mean 'frames'?",
        ),
        (
            r#"{"mode": "marathon", "inputs": [[1, "up"]]}"#,
            "inputs: item 1: unknown action 'up'; choose from: left,",
        ),
        (
            r#"{"mode": "marathon", "inputs": "left"}"#,
            "inputs: expected a list, got",
        ),
        ("[1]", "expected an object with any of mode,"),
        (
            r#"{"mode": "marathon", "pieces": "TX"}"#,
            "there is no piece 'X'; the pieces are IJLOSTZ",
        ),
        (
            r#"{"mode": "marathon", "board": ["GG"]}"#,
            "the board is 10 wide",
        ),
    ] {
        assert_refused_in_one_line(&sim(&home, scenario), words);
    }
}

#[test]
fn no_terminal_gets_a_clear_message() {
    let finished = Home::new().run("play marathon");
    finished.assert_complained(FAILED, "needs a terminal");
}

#[test]
fn the_samples_of_the_interface_run_as_they_stand() {
    let home = Home::new();
    let checked = check(&home, &in_project("tests/samples"));
    checked.assert_succeeded();
    assert_eq!(checked.out.lines().count(), 3);
    let result = home.sim(&json!({
        "mode": in_project("tests/samples/modes/dash.lua"),
        "options": {"goal": 1},
        "pieces": "I",
        "board": ["GGG....GGG"],
        "inputs": [[0, "drop"]],
    }));
    assert_eq!(result["outcome"], "won");
}

#[test]
fn a_broken_script_names_its_line_and_keeps_no_other_from_working() {
    let home = Home::new();
    let bad = "return {\n  name = 'Bad',\n  on_frame = function(game) game:rase() end,\n}";
    home.write("modes/bad.lua", bad);
    home.write("modes/worse.lua", "while true do end");

    let typo = "modes/bad.lua:3: game: unknown field 'rase'; did you mean 'raise'?";
    sim(&home, r#"{"mode": "bad"}"#).assert_complained(FAILED, typo);
    check(&home, "modes/bad.lua").assert_complained(FAILED, typo);

    let listed = home.run("list");
    listed.assert_complained(0, "modes/worse.lua:1: the script ran for too long");
    assert!(listed.out.contains("marathon"));
}

#[test]
fn files_load_however_an_editor_saved_them() {
    let text = "return {\r\n  name = \"Café\",\r\n}\r\n";
    let marked = format!("\u{feff}{text}");
    let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1: Vec<u8> = text.chars().map(|character| character as u8).collect();
    let home = Home::new();
    home.write("modes/My Mode.LUA", marked);
    home.write("modes/wide.lua", utf16);
    home.write("modes/western.lua", latin1);
    for leftover in [".wide.lua.swp", "wide.lua~", ".#wide.lua", "#wide.lua#"] {
        home.write(&format!("modes/{leftover}"), "junk");
    }

    let listed = home.run("list");
    assert_eq!(listed.out.matches("Café").count(), 3);
    assert_eq!(listed.err, "");
    let result = home.sim(&json!({"mode": "My Mode", "frames": 1}));
    assert_eq!(result["mode"], "my-mode");
}

#[test]
fn a_huge_script_is_not_read() {
    let home = Home::new();
    home.write("modes/huge.lua", " ".repeat(300_000));
    let listed = home.run("list");
    listed.assert_complained(0, "modes/huge.lua: it is larger than the limit of 256 KiB");
}

#[test]
fn new_writes_starters_and_copies_that_pass_the_check() {
    let home = Home::new();
    for arguments in [
        "mode mine",
        "rules mine",
        "theme mine",
        "mode copy --from dig",
        "theme copy --from neon",
        "scene boss",
    ] {
        let made = home.run(&format!("new {arguments}"));
        made.assert_succeeded();
        check(&home, made.out.trim()).assert_succeeded();
    }
    assert!(home.read("modes/copy.lua").contains("name = \"Copy\""));
    assert!(
        home.read("scripts/types/moonstack.lua")
            .contains("@class Game")
    );
    assert!(home.read(".luarc.json").contains("Lua 5.4"));
}

#[test]
fn new_replaces_nothing_and_stays_in_its_folder() {
    let home = Home::new();
    home.write("modes/mine.lua", "my work");
    assert_eq!(home.run("new mode mine").code, FAILED);
    assert_eq!(home.read("modes/mine.lua"), "my work");
    assert_eq!(home.run("new mode ../x").code, WRONG_REQUEST);
    assert_eq!(home.run("new mode marathon").code, WRONG_REQUEST);
}

#[test]
fn a_replay_verifies_after_its_mode_has_been_changed() {
    let home = Home::new();
    home.write(
        "modes/mine.lua",
        "return { name = 'Mine', extends = 'garbage-heap' }",
    );
    let scenario = json!({
        "mode": "mine",
        "seed": 3,
        "inputs": [[5, "left"], [9, "drop"]],
        "frames": 500,
    });
    let arguments = ["sim", "-", "--record", "game.replay"];
    let played = home.run_with_input(&arguments, &scenario.to_string());
    home.write("modes/mine.lua", "broken");
    let verified = home.run("replay game.replay --verify");
    assert_eq!(verified.json(), played.json());

    let whole = fs::read(home.path("game.replay")).unwrap();
    home.write("cut.replay", &whole[..200]);
    let refused = home.run("replay cut.replay --verify");
    refused.assert_complained(FAILED, "cut short");
}

/// Every script in these folders is on the page, which has no other.
fn assert_shows_whole(page: &str, folders: &[&str]) {
    let page = fs::read_to_string(in_project(page)).unwrap();
    let mut scripts = 0;
    for entry in folders
        .iter()
        .flat_map(|folder| fs::read_dir(in_project(folder)).unwrap())
    {
        let path = entry.unwrap().path();
        let script = fs::read_to_string(&path).unwrap();
        assert!(page.contains(&script), "{}", path.display());
        scripts += 1;
    }
    assert_eq!(page.matches("```lua").count(), scripts);
}

#[test]
fn the_tutorial_shows_each_of_its_files_whole() {
    assert_shows_whole("docs/tutorial.md", &["examples/tutorial"]);
}

#[test]
fn the_cookbook_shows_each_recipe_whole_and_their_tests_pass() {
    let folders = ["examples/cookbook/modes", "examples/cookbook/scripts/rules"];
    assert_shows_whole("docs/cookbook.md", &folders);
    let cookbook = in_project("examples/cookbook");
    Home::new()
        .run_with_input(&["test", &cookbook], "")
        .assert_succeeded();
}

#[test]
fn a_scenarios_bot_answers_by_the_modes_hint_unless_an_answer_is_listed() {
    let home = Home::new();
    let mode = "return { name = 'Ask', bot = { answer = function() return 3 end },
      on_start = function(game) game:ask('Which?', { 'a', 'b', 'c' }) end,
      on_answer = function(game, _, _, label) game.state.label = label end }";
    home.write("modes/ask.lua", mode);
    let mut scenario = json!({"mode": "ask", "bot": {"difficulty": 29}, "frames": 5});
    assert_eq!(home.sim(&scenario)["state"]["label"], "c");
    scenario["inputs"] = json!([[0, "answer", 2]]);
    assert_eq!(home.sim(&scenario)["state"]["label"], "b");
}

#[test]
fn a_scenario_has_strokes_answers_garbage_and_saved_data() {
    let home = Home::new();
    home.write(
        "modes/asks.lua",
        "return { name = 'Asks', actions = { 'a', 'b', 'Ask' }, state = { heard = {} },
          on_input = function(game, key, stroke) table.insert(game.state.heard, stroke) end,
          on_action = function(game) game:ask('Which?', { 'One', 'Two' }) end,
          on_answer = function(game, _, choice)
            game.saved.sum = game.saved.sum * 10 + choice
            game:show('Meter', { bar = 0.5 })
          end }",
    );
    let inputs = json!([
        [1, "special-3"],
        [2, "answer", 2],
        [4, "special-3"],
        [5, "special-3", "release"],
        [6, "drop"]
    ]);
    let scenario = json!({
        "mode": "asks", "inputs": inputs, "garbage": [[6, 2]], "saved": {"sum": 9}, "frames": 9
    });
    let result = home.sim(&scenario);
    assert_eq!(result["saved"], json!({"sum": 912}));
    assert_eq!(
        result["state"],
        json!({"heard": ["press", "press", "release", "press"]})
    );
    assert_eq!(
        result["shown"],
        json!({"Score": 38, "Time": "0:00", "Level": 1, "Lines": 0, "Meter": 0.5})
    );
    assert_eq!(result["garbage"].as_array().unwrap().len(), 2);

    for (wrong, words) in [
        (
            json!({"inputs": [[0, "left", "tap"]]}),
            "choose from: press",
        ),
        (json!({"inputs": [[0, "answer"]]}), "the number of a choice"),
        (
            json!({"inputs": [[0, "answer", 3], [0, "special-3"]]}),
            "has 2 choices",
        ),
        (json!({"garbage": [[1]]}), "[frame, rows]"),
    ] {
        let mut scenario = wrong;
        scenario["mode"] = json!("asks");
        let refused = home.run_with_input(&["sim", "-"], &scenario.to_string());
        assert!(
            refused.code == 2 && refused.err.contains(words),
            "{}",
            refused.err
        );
    }
}

#[test]
fn the_bot_is_refused_a_mode_that_it_cannot_play() {
    let home = Home::new();
    home.write(
        "modes/mine.lua",
        "return { name = 'Mine', extends = 'versus', bot = false }",
    );
    let simulated = home.run_with_input(
        &["sim", "-"],
        r#"{"mode": "mine", "bot": {"difficulty": 5}}"#,
    );
    for refused in [simulated, home.run("duel --mode mine")] {
        assert!(
            refused.code == 2 && refused.err.contains("cannot play 'mine'"),
            "{}",
            refused.err
        );
    }
}

#[test]
fn the_examples_pass_the_check_and_the_tutorials_mode_can_be_won() {
    let home = Home::new();
    check(&home, &in_project("examples")).assert_succeeded();
    let result = home.sim(&json!({
        "mode": in_project("examples/tutorial/flood-3.lua"),
        "options": {"tides": 2},
    }));
    assert_eq!(result["outcome"], "won");
    assert_eq!(result["frames"], 901);
    let second_row = result["board"][18].as_str().unwrap();
    assert_eq!(second_row.matches('~').count(), 7);
}

#[test]
fn the_mode_in_the_readme_works() {
    let page = fs::read_to_string(in_project("README.md")).unwrap();
    let (_, from_script) = page.split_once("```lua").unwrap();
    let (script, _) = from_script.split_once("```").unwrap();
    let home = Home::new();
    home.write("modes/dash.lua", script);
    let scenario = json!({"mode": "dash", "options": {"goal": 2}, "bot": {"difficulty": 29}});
    assert_eq!(home.sim(&scenario)["outcome"], "won");
}

#[cfg(target_os = "linux")]
#[test]
fn a_scenario_too_large_for_the_memory_is_refused_and_one_that_fits_runs() {
    let home = Home::new();
    let inputs = vec![r#"[1,"left"]"#; 1_000_000].join(",");
    let scenario = format!(r#"{{"mode": "marathon", "frames": 2, "inputs": [{inputs}]}}"#);
    home.write("big.json", scenario);
    let run_within = |megabytes: u32| {
        let script = format!(r#"ulimit -d {megabytes}000; exec "$0" sim big.json"#);
        let arguments = ["-c", &script, crate::home::PROGRAM];
        home.command("sh").args(arguments).output().unwrap()
    };
    assert!(run_within(120).status.success());
    for megabytes in [10, 20, 30, 50] {
        let refused = run_within(megabytes);
        let said = String::from_utf8_lossy(&refused.stderr);
        assert_eq!(refused.status.code(), Some(FAILED), "{said}");
        assert!(said.contains("memory"), "{said}");
    }
}

#[test]
fn there_is_a_manual_page_for_the_program_and_for_each_command() {
    let home = Home::new();
    home.run("man pages").assert_succeeded();
    assert!(
        home.read("pages/moonstack.1")
            .contains("moonstack\\-play(1)")
    );
    assert!(home.read("pages/moonstack-play.1").contains("\\-\\-rules"));
}

#[test]
fn a_scenario_takes_a_fumen_for_its_board_and_gives_one_back() {
    let home = Home::new();
    let fumen = "v115@RhhlHeF8AeC8JeAgH";
    let address = format!("https://example.com/?{fumen}");
    let result = home.sim(&json!({ "mode": "practice", "fumen": address, "frames": 1 }));
    assert_eq!(result["board"][19], "GGGGGG.GGG");
    assert_eq!(result["fumen"], fumen);
    assert_eq!(
        home.sim(&json!({ "mode": "big", "frames": 1 }))["fumen"],
        json!(null)
    );
    let bad = r#"{"mode": "practice", "fumen": "v115@Rhhl"}"#;
    home.run_with_input(&["sim", "-"], bad)
        .assert_complained(2, "cut short");
    home.run("play practice --fumen hello")
        .assert_complained(2, "not a fumen");
    let no_such_page = format!("play practice --fumen {fumen} --page 2");
    home.run(&no_such_page).assert_complained(2, "no page 2");
}
