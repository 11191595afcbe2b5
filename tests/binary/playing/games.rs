//! Games: their keys, dialogs, records and replays.

use super::{O_COLOR, WELL_LEFT, home_with_still_mode, see_piece_at, start_at_menu, top_out};
use crate::home::{Home, PROGRAM};
use crate::pty::{CTRL_C, DOWN, ESC, LEFT, Pty, UP};

// As kitty's keyboard protocol reports them.
const X_RELEASED: &str = "\x1b[120;1:3u";
const LEFT_PRESSED: &str = "\x1b[1;1:1D";
const LEFT_RELEASED: &str = "\x1b[1;1:3D";
const LEFT_RELEASED_WITH_SHIFT: &str = "\x1b[1;2:3D";
const RIGHT_PRESSED: &str = "\x1b[1;1:1C";
const CYRILLIC_P_WITH_CAPS_LOCK: &str = "\x1b[1079;65u";
const CYRILLIC_CTRL_C: &str = "\x1b[1089;5u";
const FOCUS_LOST: &str = "\x1b[O";

#[test]
fn a_person_plays_from_the_title_to_a_record_and_its_replay() {
    let home = Home::new();
    set_a_record_at_level_12(&home);

    let board = &home.run("scores --json").json()["boards"][0];
    let replay = board["today"][0]["replay"].as_str().unwrap();
    let verified = home
        .run_with_input(&["replay", replay, "--verify"], "")
        .json();
    assert_eq!(verified["score"], board["all_time"][0]["figures"]["score"]);
    assert_eq!(verified["outcome"], "lost");
    start_at_menu(&home)
        .send("m")
        .see("Level 12")
        .see("Best: BOB");

    assert_eq!(home.run_with_input(&["scores", "--clear"], "n\n").code, 1);
    assert!(home.run("scores").out.contains("BOB"));
    assert_eq!(home.run_with_input(&["scores", "--clear"], "y\n").code, 0);
    assert_eq!(home.files("records").len(), 0);
}

fn set_a_record_at_level_12(home: &Home) {
    let mut pty = start_at_menu(home);
    pty.see_picture("menu");
    pty.send("m").see_picture("setup");
    pty.send(DOWN)
        .send("12")
        .see_picture("terminal-setup-level");
    pty.send("\r").await_go();
    pty.see("Level 12").see("Space Drop");
    top_out(&mut pty).see("Game over");
    pty.see("Congratulations!").see("1st of all time");
    pty.send("bob").see("B O B");
    pty.send("\r").see("Pieces/second");
    pty.see("Keys/piece").see("Pace");
    pty.send("w").see("T Take over");
    pty.send(ESC).see("[S] Same pieces");
    pty.send(ESC).see_picture("menu");
    pty.send("l").see("Marathon · Modern").see("1 BOB");
    pty.send("\r").see("Take over");
    assert!(pty.send(CTRL_C).exit().success());
}

#[test]
fn a_chosen_seed_or_edited_scripts_set_no_record() {
    let home = Home::new();
    top_out(&mut Pty::play(&home, "marathon --seed 1")).see("Practice: no record is kept");
    home.write(
        "modes/marathon.lua",
        "return { name = 'Marathon', rules = { previews = 7 } }",
    );
    top_out(&mut Pty::play(&home, "marathon")).see("Edited scripts: no record is kept");
    assert_eq!(home.run("scores").out.trim(), "No records yet.");
    home.run("scores marathn")
        .assert_complained(0, "did you mean 'marathon'?");
    assert_eq!(home.files("replays").len(), 2);
}

#[test]
fn pause_hides_the_well_and_giving_up_asks_first() {
    let home = home_with_still_mode();
    let mut pty = Pty::play(&home, "timeless");
    pty.see_picture("terminal-game");
    pty.send("p").see_picture("terminal-paused");
    pty.send("p").see_picture("terminal-game");
    pty.send(LEFT).see_picture("terminal-shifted");
    pty.send(ESC).see_picture("terminal-give-up");
    pty.send("n").see_picture("terminal-shifted");
    pty.send("r").await_go().see_picture("terminal-game");
    pty.send(ESC).send("y").see("Game over").see("[R] Retry");
}

#[test]
fn the_scale_follows_the_window() {
    let home = home_with_still_mode();
    let mut pty = Pty::play(&home, "timeless");
    pty.resize(140, 45).see_picture("terminal-large");
    pty.resize(60, 14).see_picture("terminal-small");
    pty.resize(80, 24).see_picture("terminal-game");
}

#[test]
fn held_keys_slide_where_releases_are_reported_until_focus_is_lost() {
    let home = home_with_still_mode();
    let mut pty = Pty::play(&home, "still");
    pty.send(X_RELEASED).send(LEFT_PRESSED);
    see_piece_at(&mut pty, 1);
    pty.send(RIGHT_PRESSED).send(LEFT_RELEASED_WITH_SHIFT);
    see_piece_at(&mut pty, 9);
    pty.send(FOCUS_LOST).see("Paused");
    pty.send("\r").await_go();
    pty.send(&format!("{LEFT_PRESSED}{LEFT_RELEASED} "))
        .see("Score 38");
    see_piece_at(&mut pty, 5);
    let last_column = WELL_LEFT + 2 * 9;
    let is_clear_of_wall = pty
        .cells_on(O_COLOR)
        .iter()
        .all(|cell| cell.column < last_column);
    assert!(is_clear_of_wall, "the right arrow was let go");
}

#[test]
fn caps_lock_and_a_cyrillic_layout_break_no_key() {
    let home = home_with_still_mode();
    let mut pty = Pty::play(&home, "timeless");
    pty.send("P").see_picture("terminal-paused");
    pty.send("з").see_picture("terminal-game");
    pty.send(CYRILLIC_P_WITH_CAPS_LOCK)
        .see_picture("terminal-paused");
    assert!(pty.send(CYRILLIC_CTRL_C).exit().success());
}

#[test]
fn the_boss_screen_takes_the_whole_window_and_returns_paused() {
    let default_background = 16;
    let home = Home::new();
    let mut pty = Pty::play(&home, "marathon");
    pty.send("xb").see("stable/main");
    pty.until("its title", |pty| pty.has_written("\x1b]2;sudo apt-get"));
    assert!(!pty.shows("Score"));
    assert_eq!(pty.cells_on(default_background), []);
    pty.send("b").see("Paused");
    pty.send("q").see_picture("terminal-continue");
    pty.send("b").see("stable/main");
    pty.send("b").see_picture("terminal-continue");
}

#[test]
fn the_viewer_pauses_steps_seeks_and_hands_over() {
    let home = home_with_still_mode();
    let scenario = r#"{"mode": "still", "frames": 1200, "inputs": [[500, "left"], [900, "left"]]}"#;
    home.run_with_input(&["sim", "-", "--record", "a.replay"], scenario)
        .assert_succeeded();
    let mut pty = Pty::start(&home, "replay a.replay");
    pty.see("1×");
    pty.send(UP).see("2×");
    pty.send(" ").see("Paused");
    pty.send("9").see_picture("terminal-viewer");
    pty.send(LEFT).send(",").see("0:12.98");
    pty.send("..").see("0:13.01");
    pty.send("t").await_go().see("Practice");
    pty.send(LEFT);
    see_piece_at(&mut pty, 3);
}

#[test]
fn the_look_degrades_with_the_terminal() {
    let home = home_with_still_mode();
    let start_with = |variable, value| {
        let mut command = home.command(PROGRAM);
        Pty::spawn(
            command.env(variable, value).args(["play", "timeless"]),
            true,
        )
    };
    let mut ascii = start_with("LANG", "C");
    let mut plain = start_with("NO_COLOR", "1");
    assert!(
        ascii
            .see("[][]")
            .see_picture("terminal-ascii")
            .output
            .is_ascii()
    );
    assert!(
        !plain
            .see("O O")
            .see_picture("terminal-no-colours")
            .has_written(";5;")
    );

    let true_color = "48;2;";
    home.write("config.toml", "theme = 'neon'");
    assert!(
        start_with("COLORTERM", "truecolor")
            .see("Score")
            .has_written(true_color)
    );
    assert!(
        !start_with("COLORTERM", "")
            .see("Score")
            .has_written(true_color)
    );
}

#[test]
fn the_first_key_slides_where_the_terminal_has_answered_that_it_reports_releases() {
    let home = home_with_still_mode();
    let mut pty = Pty::start(&home, "play still");
    pty.until("the question", |pty| pty.has_written("\x1b[?u"));
    see_piece_at(pty.send("\x1b[?31u").send(LEFT).await_go(), 1);
}

#[test]
fn alt_a_paste_and_a_bare_esc_are_each_taken_for_what_they_are() {
    let home = home_with_still_mode();
    let mut pty = Pty::play(&home, "timeless");
    assert!(pty.screen().bracketed_paste());
    let paste = format!("\x1b[200~{}\x1b[201~", " rb\x1b\ry\x03".repeat(15_000));
    pty.send(&paste).send(LEFT).see_picture("terminal-shifted");
    pty.send("\x1b\r").see_picture("terminal-paused");
    pty.send("\x1b").see_picture("terminal-give-up");
}

#[test]
fn two_people_play_a_battle_on_one_keyboard() {
    let home = Home::new();
    let mut pty = Pty::start(&home, "play versus --humans 2 --set wins=1");
    pty.see("Held keys get cut off here").await_go();
    pty.send(&"vw".repeat(30)).see("Right wins!");
    assert!(home.run("history").out.contains("(Right, one of two)"));

    let refused = home.run("play versus --humans 2 --bots 7");
    assert_eq!(refused.code, 2);
    assert!(refused.err.contains("takes 0 to 6 bots, not 7"));
}
