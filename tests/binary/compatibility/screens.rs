//! What only shows in a terminal. The words that are waited for are the recorded scripts' own.

use std::fs;

use super::files::{home_with, items, lived_in_home, read_lines, recorded, text};
use super::results::{Differences, digest};
use crate::home::Home;
use crate::pty::Pty;

const SAVED_AS: &str = "saved/20261225T101500.000000Z.replay";
const CTRL_C: &str = "\x03";

/// What a terminal sends for a key, and the action that `stored/config.toml` gives that key.
const KEYS: [(&str, &str); 17] = [
    ("\x1b[C", "left"),
    ("\x1b[D", "right"),
    ("\x1b[A", "down"),
    (" ", "drop"),
    ("\t", "cw"),
    ("\x7f", "ccw"),
    ("\x1b[3~", "flip"),
    ("\x1b[2~", "hold"),
    ("\x1b[5~", "slide-left"),
    ("\x1b[1;2D", "slide-right"),
    ("\x1b[H", "special-1"),
    ("\x1b[F", "special-2"),
    (",", "left"),
    ("\x1b[15~", "cw"),
    ("2", "down"),
    ("w", "hold"),
    ("l", "right"),
];

/// Keys do nothing during the countdown, so this sends them until they have had their effect.
fn insist(pty: &mut Pty, keys: &str, mut is_done: impl FnMut(&Pty) -> bool) {
    pty.until(&format!("the effect of {keys:?}"), |pty| {
        let has_worked = is_done(pty);
        if !has_worked {
            pty.send(keys);
        }
        has_worked
    });
}

#[test]
fn settings_keys_and_remembered_options_still_apply() {
    let home = lived_in_home("v1");
    let mut pty = Pty::start(&home, "play echo");
    pty.see("4 high true").see("Visits <2>").see("Previews <1>");
    pty.see("Booty").see("~tide~").see("heard <nothing>");
    for (key, action) in KEYS {
        let heard = format!("heard <{action}>");
        insist(&mut pty, key, |pty| pty.shows(&heard));
    }
    pty.send("$").see("Hard at work");
    pty.until("the title", |pty| pty.has_written("Quarterly figures"));
    assert!(pty.send(CTRL_C).exit().success());
    Pty::start(&home, "play echo")
        .see("4 high true")
        .see("Visits <3>");
}

#[test]
fn what_a_mode_shows_is_on_the_screen() {
    let home = home_with("v1/players");
    let mut pty = Pty::start(&home, "play display --rules bare --seed 1 --theme my-paper");
    pty.see("Apples 4,711")
        .see("Pears ripe")
        .see("Mind the gap");
    pty.see("{}");
    pty.until("the call-out", |pty| {
        pty.text().to_lowercase().contains("ahoy")
    });
}

#[test]
fn a_players_attract_scene_runs() {
    let home = lived_in_home("v1");
    let mut pty = Pty::start(&home, "");
    pty.see("Window 80x24")
        .see("1234.5")
        .see("Bold words")
        .see("BOB");
}

/// The theme's word for the score shows that the game is on the screen.
fn continue_saved_game(home: &Home) -> Pty {
    home.write("config.toml", "theme = 'everything'");
    let mut pty = Pty::start(home, "");
    pty.see("Window 80x24").send("\r").see("Long haul");
    pty.send("u").see("Booty");
    pty
}

/// Likewise, with the scenery of 1.1's theme, or the name of a second player whose keys hide that.
fn continue_saved_game_of_1_1(home: &Home) -> Pty {
    home.write("config.toml", "theme = 'worded'");
    let mut pty = open_menu(home);
    let is_game = |pty: &mut Pty| pty.shows("Afloat") || pty.shows("Right");
    pty.send("u").until("the game", is_game);
    pty
}

fn open_menu(home: &Home) -> Pty {
    let mut pty = Pty::start(home, "");
    pty.until("the title", |pty| !pty.text().trim().is_empty());
    pty.send("\r").see("Long haul");
    pty
}

fn home_with_saved_game(release: &str, file: &str) -> Home {
    let home = home_with(&format!("{release}/players"));
    let path = recorded(release).join("replays/saved").join(file);
    home.write(SAVED_AS, fs::read(path).unwrap());
    home
}

#[test]
fn saved_games_continue_and_save_again() {
    continue_all_and_save_again("v1", continue_saved_game);
    continue_all_and_save_again("v1.1", continue_saved_game_of_1_1);
}

fn continue_all_and_save_again(release: &str, go_on: fn(&Home) -> Pty) {
    let mut differences = Differences::default();
    for case in read_lines(&format!("{release}/replays/saved/results.jsonl")) {
        let name = text(&case, "file");
        let home = home_with_saved_game(release, name);
        assert!(go_on(&home).send(CTRL_C).exit().success());
        let mut saved = home.files("saved");
        saved.retain(|path| path.extension() == Some("replay".as_ref()));
        assert_eq!(saved.len(), 1, "{name}");
        let arguments = ["replay", saved[0].to_str().unwrap(), "--verify"];
        let verified = home.run_with_input(&arguments, "").json();
        differences.compare(name, &case["result"], &digest(&verified));
    }
    differences.assert_none();
}

/// Plays a saved game to its end, which has to set a record whose replay verifies.
fn finish_for_a_record(file: &str, mode: &str) {
    let home = home_with_saved_game("v1", file);
    let mut pty = continue_saved_game(&home);
    pty.send("p");
    // The turn between the drops shows that the key is not being held.
    insist(&mut pty, "x ", |_| home.path("records.json").exists());
    let scores = home.run("scores --json").json();
    let board = &items(&scores, "boards")[0];
    assert_eq!(board["mode"], mode);
    let path = text(&board["all_time"][0], "replay");
    let verified = home
        .run_with_input(&["replay", path, "--verify"], "")
        .json();
    assert_eq!(verified["outcome"], "lost");
}

#[test]
fn a_saved_game_of_a_built_in_mode_stays_ranked() {
    finish_for_a_record("built-in.replay", "rising-garbage");
}

#[test]
fn a_saved_game_of_a_players_mode_stays_ranked() {
    finish_for_a_record("own-mode.replay", "sprint");
}

#[test]
fn progress_the_best_game_and_new_settings_still_apply() {
    let home = lived_in_home("v1.1");
    let mut pty = Pty::start(&home, "play errand --set pieces=2");
    pty.see("<4>").see("<1>").see("Afloat");
    insist(&mut pty, "\t", |pty| pty.shows("<Three>"));
    Pty::start(&home, "play versus --humans 2")
        .see("Ann")
        .see("Bob");
}

#[test]
fn own_keys_and_the_modes_last_played_are_still_offered() {
    let home = lived_in_home("v1.1");
    open_menu(&home).send("o").see("Savings");
    let mut pty = open_menu(&home);
    let is_own_set_chosen = |_: &mut Pty| home.read("config.toml").contains("\nleft = [\"N\"]");
    // One's own sets come after the presets.
    pty.send("k\x1b[D").until("the old set", is_own_set_chosen);
}
