use crate::home::Home;
use crate::playing::{O_COLOR, STILL, home_with_still_mode, see_piece_at};
use crate::pty::{DOWN, ESC, LEFT, Pty};

fn counter(step: &str) -> String {
    format!(
        "return {{ name = 'Counter', extends = 'still', state = {{ n = 0 }},
           on_settle = function(game) game.state.n = game.state.n + {step} game:show('Count', game.state.n) print('now', game.state.n) end }}"
    )
}

#[test]
fn a_mode_and_a_theme_are_edited_in_mid_game() {
    let home = home_with_still_mode();
    home.write("modes/counter.lua", counter("1"));
    home.write("themes/mine.lua", "return { name = 'Mine' }");
    let mut pty = Pty::play(&home, "counter --theme mine");
    pty.send(" ").see("Count 1");

    // As editors do it: write another file, and rename that over the old one.
    home.write("modes/counter.tmp", counter("100"));
    std::fs::rename(
        home.path("modes/counter.tmp"),
        home.path("modes/counter.lua"),
    )
    .unwrap();
    pty.see("Practice").send("a ").see("Count 101");

    home.write(
        "themes/mine.lua",
        "return { name = 'Mine', colors = { O = 21 }, words = { Score = 'Tally' } }",
    );
    pty.see("Tally").until("three blue pieces", |pty| {
        pty.cells_on(21).len() == 24 && pty.cells_on(O_COLOR).is_empty()
    });
    home.write(
        "themes/mine.lua",
        "return { name = 'Mine',\ncolors = { O = 'blue' } }",
    );
    pty.see("themes/mine.lua:2: colors: O: expected a colour")
        .see("Tally");
}

#[test]
fn a_broken_save_leaves_the_game_running_and_a_failed_hook_waits_for_its_fix() {
    let home = home_with_still_mode();
    home.write("modes/counter.lua", counter("1"));
    let mut pty = Pty::play(&home, "counter");
    home.write("modes/counter.lua", counter("1 )"));
    pty.see("modes/counter.lua:2:").send(" ").see("Count 1");
    home.write("modes/counter.lua", counter("nil"));
    pty.see("Reloaded")
        .see_no("modes/counter.lua")
        .send("a ")
        .see("Script error")
        .see("attempt to perform arithmetic");
    home.write("modes/counter.lua", counter("10"));
    pty.await_go().send("a ").see("Count 11");

    pty.send("\x1bOR")
        .see("n = 11")
        .see("now 11")
        .see("[.] Step");
    // Once the piece has moved, the key before that has stopped the game.
    let before = pty.cells_on(O_COLOR);
    pty.send(".").send(LEFT).until("the shift", |pty| {
        pty.cells_on(O_COLOR)
            .first()
            .is_some_and(|cell| cell.0 + 2 == before[0].0)
    });
    let frame = |pty: &Pty| {
        pty.text()
            .split("Frame ")
            .nth(1)
            .and_then(|rest| rest.split(' ').next()?.parse::<u32>().ok())
    };
    let stopped_at = frame(&pty).unwrap();
    pty.send("...")
        .until("three frames on", |pty| frame(pty) == Some(stopped_at + 3));
    pty.send("\x1bOR").see("Time 0:01");
}

#[test]
fn files_and_folders_that_come_and_go_show_in_the_menus() {
    let home = Home::new();
    let mut pty = Pty::start(&home, "");
    pty.see("PRESS ENTER");
    home.write(
        "scripts/attract.lua",
        "return { run = function(screen) screen:text(1, 9, 'My own show') screen:wait(9) end }",
    );
    pty.see("My own show").send("\ro").see("Master").send(LEFT);
    for _ in 0..2 {
        home.write("modes/still.lua", STILL);
        pty.see("Still");
        std::fs::remove_dir_all(home.path("modes")).unwrap();
        pty.see_no("Still");
    }
}

#[test]
fn a_file_given_by_path_its_library_and_the_config_reload() {
    let (home, elsewhere) = (Home::new(), home_with_still_mode());
    home.write("scripts/lib/word.lua", "return 'first'");
    let mut pty = Pty::play(&home, elsewhere.path("modes/still.lua").to_str().unwrap());
    elsewhere.write(
        "modes/still.lua",
        STILL.replace(
            "name",
            "on_frame = function(game) game:note(require('word')) end, name",
        ),
    );
    pty.see("first");
    home.write("scripts/lib/word.lua", "return 'second'");
    pty.see("second");
    home.write("config.toml", "[keys]\nleft = 'j'");
    pty.see("J → Move").send("j");
    see_piece_at(&mut pty, 4);
}

#[test]
fn the_picker_previews_a_theme_and_keeps_it_only_when_told() {
    let home = Home::new();
    let mut pty = Pty::start(&home, "");
    pty.see("PRESS ENTER")
        .send("\re")
        .see("▸ Default")
        .send(DOWN)
        .see("▸ Handheld")
        .see("SCORE")
        .send(ESC)
        .see("[M] Marathon");
    assert_eq!(home.read("config.toml"), "");
    pty.send("e")
        .send(DOWN)
        .send("\r")
        .until("the setting", |_| {
            home.read("config.toml").contains("theme = \"handheld\"")
        });
}
