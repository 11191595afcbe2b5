//! Making, installing, updating and removing packs.

#[cfg(unix)]
mod playing;

use std::fs;

use serde_json::{Value, json};

use crate::home::Home;

/// Its score at the start tells which library it got.
const SCORING_MODE: &str = "local tool = require('tool')
    return { name = 'Zig', on_start = function(game) game.score = tool end }";

/// In the folder `name`, with the mode `zig`.
fn write_pack(home: &Home, name: &str, score: i64) {
    home.write(&format!("{name}/pack.toml"), format!("name = '{name}'"));
    home.write(&format!("{name}/modes/zig.lua"), SCORING_MODE);
    home.write(
        &format!("{name}/scripts/lib/tool.lua"),
        format!("return {score}"),
    );
}

fn score_of(home: &Home, mode: &str) -> Value {
    home.sim(&json!({ "mode": mode, "frames": 1 }))["score"].clone()
}

/// Each as `ID of PACK`.
fn listed_in_packs(home: &Home, kind: &str) -> Vec<String> {
    let listed = home.run("list --json").json();
    let scripts = listed[kind].as_array().unwrap().iter();
    let named = |one: &Value| {
        Some(format!(
            "{} of {}",
            one["id"].as_str()?,
            one["pack"].as_str()?
        ))
    };
    scripts.filter_map(named).collect()
}

#[test]
fn a_starter_pack_is_tested_packed_and_installed_by_a_friend() {
    let (home, friend) = (Home::new(), Home::new());
    let run = |arguments: &[&str]| home.run_with_input(arguments, "");
    let printed = run(&["new", "pack", "My Game"]).out;
    let folder = printed.trim_end();
    assert_eq!(
        folder,
        home.path("drafts").join("my-game").to_str().unwrap()
    );
    run(&["new", "pack", "my-game"]).assert_complained(1, "there already");
    run(&["test", folder]).assert_succeeded();

    let file = friend.path("game.moon");
    run(&["pack", folder, "--out", file.to_str().unwrap()]).assert_succeeded();
    let installed = friend.run("install game.moon");
    assert_eq!(installed.out, "Installed my-game\n  modes: my-game\n");
    let result = friend.sim(&json!({ "mode": "my-game", "frames": 1 }));
    assert_eq!(result["mode"], "my-game/my-game");

    run(&["install", folder]).assert_succeeded();
    run(&["uninstall", "My Game"]).assert_succeeded();
    assert!(home.path("drafts/my-game/pack.toml").exists());
}

#[test]
fn an_update_replaces_the_whole_pack_and_a_broken_one_changes_nothing() {
    let home = Home::new();
    write_pack(&home, "one", 1);
    home.write("one/themes/gone.lua", "return { name = 'Gone' }");
    home.run("install one").assert_succeeded();
    assert_eq!(listed_in_packs(&home, "themes"), ["gone of one"]);

    write_pack(&home, "one", 2);
    for (file, text) in [
        (
            "modes/bad.lua",
            "return { name = 'x', rules = { width = 'wide' } }",
        ),
        (
            "scripts/rules/bad.lua",
            "return { name = 'x', rules = { widht = 5 } }",
        ),
        ("scripts/lib/bad.lua", "require('mine')"),
        ("themes/bad.lua", "return {"),
    ] {
        home.write("scripts/lib/mine.lua", "return 1");
        home.write(&format!("one/{file}"), text);
        for command in ["install one", "pack one --out one.zip"] {
            home.run(command)
                .assert_complained(1, &format!("one/{file}:1:"));
        }
        fs::remove_file(home.path(&format!("one/{file}"))).unwrap();
    }
    assert!(!home.path("one.zip").exists());
    assert_eq!(score_of(&home, "zig"), 1);

    fs::remove_file(home.path("one/themes/gone.lua")).unwrap();
    assert!(home.run("install one").out.starts_with("Updated one"));
    assert_eq!(score_of(&home, "zig"), 2);
    assert_eq!(listed_in_packs(&home, "themes"), [""; 0]);
}

#[test]
fn two_packs_with_the_same_ids_are_told_apart() {
    let home = Home::new();
    for (name, score) in [("one", 1), ("two", 2)] {
        write_pack(&home, name, score);
        home.run(&format!("install {name}")).assert_succeeded();
    }
    assert_eq!(
        listed_in_packs(&home, "modes"),
        ["one/zig of one", "two/zig of two"]
    );
    assert_eq!(
        [score_of(&home, "one/zig"), score_of(&home, "two/zig")],
        [1, 2]
    );
    home.run("play zig")
        .assert_complained(2, "choose from: one/zig, two/zig");

    home.run("uninstall ../two")
        .assert_complained(2, "choose from: one, two");
    home.run("uninstall one").assert_succeeded();
    assert_eq!(score_of(&home, "zig"), 2);
    assert!(home.run("list").out.contains("(pack two)"));
}

#[test]
fn a_pack_is_simulated_without_being_installed() {
    let home = Home::new();
    write_pack(&home, "one", 1);
    assert_eq!(home.run("pack one").out.trim(), "one.zip");
    for mode in ["one", "./one/", "one.zip", "one/modes/zig.lua"] {
        assert_eq!(score_of(&home, mode), 1, "{mode}");
    }
    assert!(!home.path("packs").exists());
}

#[test]
fn what_is_no_pack_is_refused_and_nothing_is_written() {
    let home = Home::new();
    home.write("notes.zip", "text");
    home.write("empty/pack.toml", "name = 'empty'");
    home.write("loose/modes/zig.lua", "return { name = 'Zig' }");
    write_pack(&home, "one", 1);
    home.write("modes/one/zig.lua", "return { name = 'Mine' }");
    for (command, code, why) in [
        ("install notes.zip", 1, "notes.zip: it is not a zip"),
        ("install gone.zip", 1, "gone.zip: "),
        ("install empty", 1, "nothing in modes"),
        ("install loose", 1, "no pack.toml"),
        ("install one", 1, "rename that file"),
        ("play ./loose", 2, "no pack.toml"),
        ("play one --mode zag", 2, "choose from: one/zig"),
        (
            "pack one --out one/modes/zig.lua",
            2,
            "would be part of the pack",
        ),
        ("uninstall one", 2, "there are none"),
    ] {
        home.run(command).assert_complained(code, why);
    }
    assert!(!home.path("packs").exists());
}

#[test]
fn installing_a_pack_from_its_own_place_loses_nothing() {
    let home = Home::new();
    write_pack(&home, "one", 1);
    home.run("install one").assert_succeeded();
    home.write("packs/one/.git/HEAD", "work");
    home.run("install packs/one").assert_succeeded();
    assert_eq!(home.read("packs/one/.git/HEAD"), "work");
}

#[test]
fn check_and_play_agree_about_what_is_beside_a_mode() {
    let home = Home::new();
    home.write("work/zig.lua", SCORING_MODE);
    home.run("check work/zig.lua")
        .assert_complained(1, "no library 'tool'");
    home.write("work/lib/tool.lua", "return 5");
    home.run("check work/zig.lua").assert_succeeded();
    assert_eq!(score_of(&home, "work/zig.lua"), 5);
}

#[test]
fn a_pack_has_to_bring_the_sounds_that_it_names() {
    let home = Home::new();
    write_pack(&home, "one", 1);
    let theme = "return { name = 'x', sounds = { drop = { file = 'plop.wav' } } }";
    home.write("one/themes/wet.lua", theme);
    home.run("install one")
        .assert_complained(1, "plop.wav: there is no such file");

    // Two samples of eight bits, at 8,000 a second.
    let header = b"RIFF&\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0@\x1f\0\0@\x1f\0\0\x01\0\x08\0";
    home.write(
        "one/sounds/plop.wav",
        [&header[..], b"data\x02\0\0\0\x80\x80"].concat(),
    );
    home.run("pack one --out one.zip").assert_succeeded();
    home.run("install one.zip").assert_succeeded();
    home.run("check packs/one").assert_succeeded();
}
