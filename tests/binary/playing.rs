use crate::home::{Home, PROGRAM};
use crate::pty::{DOWN, ESC, LEFT, Pty, RIGHT, UP};

/// Deals only O pieces, and never moves them by itself.
pub const STILL: &str =
    "return { name = 'Still', rules = { pieces = 'O', previews = 0, gravity = math.huge } }";
pub const O_COLOR: u8 = 179;

pub fn home_with_still_mode() -> Home {
    let home = Home::new();
    home.write("modes/still.lua", STILL);
    home
}

pub fn see_piece_at(pty: &mut Pty, column: u16) {
    pty.until(&format!("the piece in column {column}"), |pty| {
        pty.cells_on(O_COLOR)
            .first()
            .is_some_and(|cell| cell.0 == 28 + 2 * column)
    });
}

/// The turn between the drops shows that the key is not being held.
pub fn top_out(pty: &mut Pty) -> &mut Pty {
    pty.send(&"a ".repeat(30))
}

#[test]
fn a_person_plays_from_the_title_to_a_record_and_its_replay() {
    let home = Home::new();
    let mut pty = Pty::start(&home, "");
    pty.see("PRESS ENTER")
        .send("\r")
        .see("[M] Marathon")
        .send("m")
        .see("Rules ◂ Modern ▸");
    pty.send(DOWN)
        .send("12")
        .see("Level ◂ 12 ▸")
        .send("\r")
        .await_go()
        .see("Level 12")
        .see("Space Drop");
    top_out(&mut pty)
        .see("Game over")
        .see("Congratulations!")
        .see("1st of all time")
        .send("bob")
        .see("B O B")
        .send("\r");
    pty.see("Pieces/second")
        .see("Keys/piece")
        .see("Pace")
        .send("w")
        .see("T Take over")
        .send(ESC)
        .see("[S] Same pieces");
    pty.send(ESC)
        .see("[L] Leaderboards")
        .send("l")
        .see("Marathon · Modern")
        .see("1 BOB")
        .send("\r")
        .see("Take over");
    assert!(pty.send("\x03").exit().success());

    let board = &home.run("scores --json").json()["boards"][0];
    let verified = home
        .run_with_input(
            &[
                "replay",
                board["today"][0]["replay"].as_str().unwrap(),
                "--verify",
            ],
            "",
        )
        .json();
    assert_eq!(
        (&verified["score"], &verified["outcome"]),
        (&board["all_time"][0]["figures"]["score"], &"lost".into())
    );
    Pty::start(&home, "")
        .see("PRESS ENTER")
        .send("\rm")
        .see("Level 12")
        .see("Best: BOB");

    assert_eq!(
        (
            home.run_with_input(&["scores", "--clear"], "n\n").code,
            home.run("scores").out.contains("BOB")
        ),
        (1, true)
    );
    assert_eq!(
        (
            home.run_with_input(&["scores", "--clear"], "y\n").code,
            home.files("records").len()
        ),
        (0, 0)
    );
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
    assert_eq!(
        (home.run("scores").out.trim(), home.files("replays").len()),
        ("No records yet.", 2)
    );
}

#[test]
fn pause_hides_the_well_and_giving_up_asks_first() {
    let home = home_with_still_mode();
    let mut pty = Pty::play(&home, "still");
    see_piece_at(&mut pty, 5);
    pty.send("p")
        .see("Paused")
        .until("an empty well", |pty| pty.cells_on(O_COLOR).is_empty());
    pty.send("p").send(LEFT).send(ESC).see("Give up?").send("n");
    see_piece_at(&mut pty, 4);
    pty.send("r").await_go();
    see_piece_at(&mut pty, 5);
    pty.send(ESC).send("y").see("Game over").see("[R] Retry");
}

#[test]
fn the_scale_follows_the_window() {
    let home = home_with_still_mode();
    let mut pty = Pty::play(&home, "still");
    pty.send(DOWN)
        .until("blocks of 2×1", |pty| pty.cells_on(O_COLOR).len() == 8);
    pty.resize(140, 45)
        .until("blocks of 4×2", |pty| pty.cells_on(O_COLOR).len() == 32);
    pty.resize(60, 14)
        .until("half-height blocks", |pty| pty.cells_on(O_COLOR).len() == 2);
}

#[test]
fn held_keys_slide_where_releases_are_reported_until_focus_is_lost() {
    let home = home_with_still_mode();
    let mut pty = Pty::play(&home, "still");
    pty.send("\x1b[120;1:3u").send("\x1b[1;1:1D");
    see_piece_at(&mut pty, 1);
    pty.send("\x1b[1;1:1C\x1b[1;2:3D");
    see_piece_at(&mut pty, 9);
    pty.send("\x1b[O")
        .see("Paused")
        .send("\r")
        .see_no("Paused")
        .send("\x1b[1;1:1D\x1b[1;1:3D")
        .send(" ")
        .see("Score 38");
    see_piece_at(&mut pty, 5);
    assert!(
        pty.cells_on(O_COLOR).iter().all(|cell| cell.0 < 48),
        "the right arrow was let go"
    );
}

#[test]
fn caps_lock_and_a_cyrillic_layout_break_no_key() {
    let home = home_with_still_mode();
    let mut pty = Pty::play(&home, "still");
    pty.send("P")
        .see("Paused")
        .send("з")
        .see_no("Paused")
        .send("\x1b[1079;65u")
        .see("Paused");
    assert!(pty.send("\x1b[1089;5u").exit().success());
}

#[test]
fn keys_are_rebound_by_pressing_them_and_a_clash_swaps() {
    let home = home_with_still_mode();
    home.write("config.toml", "# my own words\nbell = true\n");
    let mut pty = Pty::start(&home, "");
    pty.see("PRESS ENTER")
        .send("\rk")
        .see("Preset ◂ Default ▸")
        .send(RIGHT)
        .see("Z/X and arrows")
        .send(LEFT);
    pty.send(DOWN)
        .send("\r")
        .see("Press the key")
        .send("c")
        .see("C is the key for Hold.")
        .send("y")
        .see("Shift left C")
        .see("Hold Left");
    pty.send("a")
        .see("Press the key")
        .send("\x1b[15~")
        .see("Shift left C F5");
    pty.send(ESC)
        .send("s")
        .see("does not report key releases")
        .send(UP)
        .send(UP)
        .send(UP)
        .send("\r")
        .see("Effects ◂ off");
    assert!(
        home.read("config.toml")
            .starts_with("# my own words\nbell = true\neffects = false")
    );
    let mut pty = Pty::play(&home, "still");
    pty.send("c\x1b[15~");
    see_piece_at(&mut pty, 3);
    top_out(&mut pty).until("the bell", |pty| pty.has_written("\x07"));
}

#[test]
fn a_faulty_config_is_reported_and_left_alone() {
    let home = Home::new();
    home.write("config.toml", "bell = true\ntheme = neon\n");
    let mut pty = Pty::start(&home, "");
    pty.see("config.toml:2:")
        .send("\rs")
        .see("Shift delay")
        .send(RIGHT)
        .see("160 ms")
        .see("not saved");
    assert_eq!(home.read("config.toml"), "bell = true\ntheme = neon\n");
}

#[test]
fn the_boss_screen_takes_the_whole_window_and_returns_paused() {
    let home = Home::new();
    let mut pty = Pty::play(&home, "marathon");
    pty.send("xb")
        .see("stable/main")
        .until("its title", |pty| pty.has_written("\x1b]2;sudo apt-get"));
    assert!(!pty.shows("Score") && pty.cells_on(16).is_empty());
    pty.send("b")
        .see("Paused")
        .send("q")
        .see("[U] Continue")
        .send("b")
        .see("stable/main")
        .send("b")
        .see("[U] Continue");
}

#[test]
fn the_viewer_pauses_steps_seeks_and_hands_over() {
    let home = home_with_still_mode();
    let scenario = r#"{"mode": "still", "frames": 1200, "inputs": [[500, "left"], [900, "left"]]}"#;
    home.run_with_input(&["sim", "-", "--record", "a.replay"], scenario)
        .json();
    let mut pty = Pty::start(&home, "replay a.replay");
    pty.see("1×")
        .send(UP)
        .see("2×")
        .send(" ")
        .see("Paused")
        .send("9")
        .see("0:18.00");
    see_piece_at(&mut pty, 3);
    pty.send(LEFT)
        .send(",")
        .see("0:12.98")
        .send("..")
        .see("0:13.01")
        .send("t")
        .await_go()
        .see("Practice")
        .send(LEFT);
    see_piece_at(&mut pty, 3);
}

#[test]
fn two_hundred_modes_stay_usable() {
    let home = Home::new();
    (0..200).for_each(|n| {
        home.write(
            &format!("modes/m{n}.lua"),
            format!("return {{ name = 'Mine {n:03}', about = 'Number {n}.' }}"),
        )
    });
    let mut pty = Pty::start(&home, "");
    pty.see("PRESS ENTER")
        .send("\r")
        .see("[I] Invisible")
        .send("o")
        .see("▸ Master")
        .send(LEFT)
        .see("▸ Mine 000 Number 0.");
    pty.send("\x1b[F")
        .see("▸ Mine 199")
        .send("\r")
        .see("[Enter] Start");
}

#[test]
fn the_look_degrades_with_the_terminal() {
    let home = home_with_still_mode();
    let start = |name, value| {
        Pty::spawn(
            home.command(PROGRAM)
                .env(name, value)
                .args(["play", "still"]),
            true,
        )
    };
    assert!(start("LANG", "C").see("[][]").output.is_ascii());
    let mut plain = start("NO_COLOR", "1");
    assert!(!plain.see("O O").has_written(";5;"));
    home.write("config.toml", "theme = 'neon'");
    assert!(
        start("COLORTERM", "truecolor")
            .see("Score")
            .has_written("48;2;")
    );
    assert!(!start("COLORTERM", "").see("Score").has_written("48;2;"));
}
