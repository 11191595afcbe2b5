use serde_json::json;

use crate::home::{Home, in_project};

#[test]
fn sim_reports_locks_garbage_and_the_board() {
    let inputs: Vec<_> = (0..6).map(|frame| json!([frame, "drop"])).collect();
    let result = Home::new()
        .sim(&json!({"mode": "rising-garbage", "pieces": "I", "board": ["GGG....GGG"], "inputs": inputs, "frames": 9}));
    let first = json!({"frame": 0, "piece": "I", "cells": [[4, 1], [5, 1], [6, 1], [7, 1]], "lines": 1, "spin": "none", "attack": 10});
    assert_eq!(
        (&result["locks"][0], &result["frames"], &result["outcome"]),
        (&first, &json!(9), &json!("playing"))
    );
    assert_eq!(
        result["garbage"],
        json!([{"frame": 5, "row": result["board"][19]}])
    );
}

#[test]
fn a_wrong_request_gets_one_line_with_the_cause_and_the_choices() {
    let home = Home::new();
    let sim = |scenario: &str| home.run_with_input(&["sim", "-"], scenario);
    for (finished, words) in [
        (
            home.run("play maraton"),
            "did you mean 'marathon'?); choose from: big,",
        ),
        (
            home.run("play marathon --rules x"),
            "unknown rule set 'x'; choose from: arcade,",
        ),
        (
            home.run("play marathon --theme x"),
            "unknown theme 'x'; choose from: ascii,",
        ),
        (
            home.run("play marathon --set hight=1"),
            "unknown option 'hight'; choose from: level",
        ),
        (
            home.run("play marathon --set level=21"),
            "cannot be '21'; choose from 1 to 20",
        ),
        (
            home.run("play puzzles --rules classic"),
            "does not go with rule set 'classic'",
        ),
        (home.run("play nowhere.lua"), "there is no file nowhere.lua"),
        (sim("{\"mode\": "), "not valid JSON"),
        (sim("{}"), "'mode' is missing"),
        (
            sim(r#"{"mode": "marathon", "frame": 1}"#),
            "did you mean 'frames'?",
        ),
        (
            sim(r#"{"mode": "marathon", "inputs": [[1, "up"]]}"#),
            "inputs: item 1: unknown action 'up'; choose from: left,",
        ),
        (
            sim(r#"{"mode": "marathon", "pieces": "TX"}"#),
            "there is no piece 'X'; the pieces are IJLOSTZ",
        ),
        (
            sim(r#"{"mode": "marathon", "board": ["GG"]}"#),
            "the board is 10 wide",
        ),
    ] {
        assert!(finished.err.contains(words), "{}", finished.err);
        assert_eq!(
            (finished.code, finished.err.lines().count()),
            (2, 1),
            "{}",
            finished.err
        );
    }
}

#[test]
fn no_terminal_gets_a_clear_message() {
    let finished = Home::new().run("play marathon");
    assert_eq!(
        (finished.code, finished.err.contains("needs a terminal")),
        (1, true)
    );
}

#[test]
fn the_samples_of_the_interface_run_as_they_stand() {
    let home = Home::new();
    let checked = home.run_with_input(&["check", &in_project("tests/samples")], "");
    assert_eq!(
        (checked.code, checked.out.lines().count()),
        (0, 3),
        "{}",
        checked.err
    );
    let dash = in_project("tests/samples/modes/dash.lua");
    let result = home.sim(
        &json!({"mode": dash, "options": {"goal": 1}, "pieces": "I", "board": ["GGG....GGG"], "inputs": [[0, "drop"]]}),
    );
    assert_eq!(result["outcome"], "won");
}

#[test]
fn a_broken_script_names_its_line_and_keeps_no_other_from_working() {
    let home = Home::new();
    home.write(
        "modes/bad.lua",
        "return {\n  name = 'Bad',\n  on_frame = function(game) game:rase() end,\n}",
    );
    home.write("modes/worse.lua", "while true do end");
    for finished in [
        home.run_with_input(&["sim", "-"], r#"{"mode": "bad"}"#),
        home.run("check modes/bad.lua"),
    ] {
        assert_eq!(finished.code, 1);
        assert!(
            finished
                .err
                .contains("modes/bad.lua:3: game: unknown field 'rase'; did you mean 'raise'?"),
            "{}",
            finished.err
        );
    }
    let listed = home.run("list");
    assert!(
        listed.code == 0
            && listed.out.contains("marathon")
            && listed
                .err
                .contains("modes/worse.lua:1: the script ran for too long")
    );
}

#[test]
fn files_load_however_an_editor_saved_them() {
    let (home, text) = (Home::new(), "return {\r\n  name = \"Café\",\r\n}\r\n");
    home.write("modes/My Mode.LUA", format!("\u{feff}{text}"));
    home.write(
        "modes/wide.lua",
        [0xff, 0xfe]
            .into_iter()
            .chain(text.encode_utf16().flat_map(u16::to_le_bytes))
            .collect::<Vec<_>>(),
    );
    home.write(
        "modes/western.lua",
        text.chars().map(|c| c as u8).collect::<Vec<_>>(),
    );
    [
        "modes/.wide.lua.swp",
        "modes/wide.lua~",
        "modes/.#wide.lua",
        "modes/#wide.lua#",
    ]
    .iter()
    .for_each(|name| home.write(name, "junk"));
    let listed = home.run("list");
    assert_eq!(
        (listed.out.matches("Café").count(), listed.err.as_str()),
        (3, "")
    );
    assert_eq!(
        home.sim(&json!({"mode": "My Mode", "frames": 1}))["mode"],
        "my-mode"
    );
    home.write("modes/huge.lua", " ".repeat(300_000));
    assert!(
        home.run("list")
            .err
            .contains("modes/huge.lua: it is larger than the limit of 256 KiB")
    );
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
        let checked = home.run_with_input(&["check", made.out.trim()], "");
        assert_eq!(
            (made.code, checked.code),
            (0, 0),
            "{}{}",
            made.err,
            checked.err
        );
    }
    assert!(
        home.read("modes/copy.lua").contains("name = \"Copy\"")
            && home
                .read("scripts/types/moonstack.lua")
                .contains("@class Game")
    );
    assert!(home.read(".luarc.json").contains("Lua 5.4"));
    home.write("modes/mine.lua", "my work");
    assert_eq!(
        (
            home.run("new mode mine").code,
            home.read("modes/mine.lua").as_str()
        ),
        (1, "my work")
    );
    assert_eq!(
        (
            home.run("new mode ../x").code,
            home.run("new mode marathon").code
        ),
        (2, 2)
    );
}

#[test]
fn a_replay_verifies_after_its_mode_has_been_changed() {
    let home = Home::new();
    home.write(
        "modes/mine.lua",
        "return { name = 'Mine', extends = 'garbage-heap' }",
    );
    let scenario =
        json!({"mode": "mine", "seed": 3, "inputs": [[5, "left"], [9, "drop"]], "frames": 500})
            .to_string();
    let played = home
        .run_with_input(&["sim", "-", "--record", "game.replay"], &scenario)
        .json();
    home.write("modes/mine.lua", "broken");
    assert_eq!(home.run("replay game.replay --verify").json(), played);
    home.write(
        "cut.replay",
        &std::fs::read(home.path("game.replay")).unwrap()[..200],
    );
    let refused = home.run("replay cut.replay --verify");
    assert_eq!((refused.code, refused.err.contains("cut short")), (1, true));
}

#[test]
fn the_tutorial_shows_its_files_and_they_work() {
    let (home, page) = (
        Home::new(),
        std::fs::read_to_string(in_project("docs/tutorial.md")).unwrap(),
    );
    let steps: Vec<_> = std::fs::read_dir(in_project("examples/tutorial"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    assert_eq!(page.matches("```lua").count(), steps.len());
    assert!(
        steps
            .iter()
            .all(|step| page.contains(&std::fs::read_to_string(step).unwrap()))
    );
    let checked = home.run_with_input(&["check", &in_project("examples")], "");
    assert_eq!(checked.code, 0, "{}", checked.err);
    let result = home.sim(
        &json!({"mode": in_project("examples/tutorial/flood-3.lua"), "options": {"tides": 2}}),
    );
    assert_eq!(
        (
            &result["outcome"],
            &result["frames"],
            result["board"][18].as_str().unwrap().matches('~').count()
        ),
        (&json!("won"), &json!(901), 7)
    );
}

#[test]
fn the_mode_in_the_readme_works() {
    let (home, page) = (
        Home::new(),
        std::fs::read_to_string(in_project("README.md")).unwrap(),
    );
    home.write(
        "modes/dash.lua",
        page.split("```lua")
            .nth(1)
            .unwrap()
            .split("```")
            .next()
            .unwrap(),
    );
    assert_eq!(
        home.sim(&json!({"mode": "dash", "options": {"goal": 2}, "bot": {"difficulty": 29}}))["outcome"],
        "won"
    );
}
