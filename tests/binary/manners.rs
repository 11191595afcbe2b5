use rustix::process::Signal;

use crate::home::{Home, PROGRAM};
use crate::playing::{home_with_still_mode, see_piece_at, top_out};
use crate::pty::{ESC, LEFT, Pty};

fn in_shell(home: &Home, script: &str) -> Pty {
    Pty::spawn(home.command("sh").args(["-c", script, PROGRAM]), true)
}

#[test]
fn the_terminal_is_restored_however_the_program_ends() {
    let endings: [fn(&mut Pty) -> &mut Pty; 4] = [
        |pty| pty.send(ESC),
        |pty| pty.send("\x03"),
        |pty| pty.signal(Signal::TERM),
        |pty| pty.signal(Signal::INT),
    ];
    for end in endings {
        let home = Home::new();
        let mut pty = Pty::start(&home, "");
        assert!(
            !pty.until("the title", |pty| pty.screen().alternate_screen())
                .is_restored()
        );
        assert!(end(&mut pty).exit().success() && pty.is_restored());
    }
}

#[test]
fn no_key_release_reaches_the_shell() {
    let home = Home::new();
    let mut pty = in_shell(&home, "\"$0\"; echo ready; read line; echo \"got <$line>\"");
    pty.until("the title", |pty| pty.screen().alternate_screen())
        .send("\x1b[97;1:3u\x1b[99;5u\x1b[99;5:3u\x1b[57442;1:3u");
    pty.see("ready").send("ls\n").see("got <ls>");
}

#[test]
fn ctrl_z_and_fg_work() {
    let home = home_with_still_mode();
    let mut pty = in_shell(
        &home,
        "set -m; \"$0\" play still; echo stopped; read line; fg",
    );
    pty.await_go().send("\x1a").see("stopped");
    assert!(pty.is_restored());
    pty.send("\n").see("Paused").send("p").send(LEFT);
    see_piece_at(&mut pty, 4);
}

#[test]
fn a_hang_up_ends_the_program_and_saves_the_game() {
    let home = home_with_still_mode();
    let mut pty = in_shell(&home, "trap '' HUP; exec \"$0\" play still");
    pty.await_go().send(" ").see("Score 38").send(LEFT);
    see_piece_at(&mut pty, 4);
    pty.hang_up().exit();

    std::fs::remove_file(home.path("modes/still.lua")).unwrap();
    let mut pty = Pty::start(&home, "");
    pty.see("PRESS ENTER")
        .send("\r")
        .see("▸ [U] Continue")
        .send("\r")
        .see("Paused")
        .send("p")
        .see("Score 38");
    see_piece_at(&mut pty, 4);
    top_out(&mut pty).see("Congratulations!");
    assert_eq!(home.files("saved").len(), 0);
}

#[test]
fn losing_a_terminal_that_sends_no_signal_ends_the_program_too() {
    let home = Home::new();
    let mut pty = Pty::spawn(&mut home.command(PROGRAM), false);
    assert!(
        pty.see("PRESS ENTER")
            .send("\r")
            .see("Marathon")
            .send("\x1b[")
            .hang_up()
            .exit()
            .success()
    );
}

#[test]
fn any_window_size_is_safe_on_every_screen() {
    let home = home_with_still_mode();
    let mut pty = Pty::play(&home, "still");
    pty.resize(30, 6).see("needs 26×12");
    let screens = [
        ("", "Paused"),
        ("\x1bOR", "game.state"),
        ("\x1b[27uy", "Retry"),
        ("w", "Seek"),
        ("\x1b[27u\x1b[27u", "Themes"),
    ];
    let menus = [
        ("e", "Neon"),
        ("\x1b[27uk", "Preset"),
        ("\x1b[27uo", "Master"),
        ("\r", "Start"),
        ("b", "stable/main"),
    ];
    for (keys, words) in screens.into_iter().chain(menus) {
        pty.resize(80, 24).send(keys).see(words);
        for (columns, rows) in [
            (0, 0),
            (1, 1),
            (3, 50),
            (200, 2),
            (38, 12),
            (60, 20),
            (250, 70),
        ] {
            let written = pty.output.len();
            pty.resize(columns, rows).until("a redraw", |pty| {
                String::from_utf8_lossy(&pty.output[written..]).contains("\x1b[2J")
            });
        }
    }
    assert!(pty.send("\x03").exit().success());
}

#[test]
fn a_full_disk_loses_no_record() {
    let home = home_with_still_mode();
    top_out(&mut Pty::play(&home, "still"))
        .see("Congratulations!")
        .send("abc\r")
        .see("Retry");
    let before = home.read("records.json");
    // A limit on the size of files makes every write fail partway, as a full disk or a kill does.
    let mut pty = in_shell(&home, "ulimit -f 0; exec \"$0\" play still");
    top_out(pty.await_go()).see("could not write").see("Retry");
    assert!(before.contains("ABC") && home.read("records.json") == before);
}

#[test]
fn damaged_files_are_set_aside_and_reported() {
    let home = Home::new();
    home.write("records.json", "{ nonsense");
    home.write(
        "saved/20260101T000000.000000Z.replay",
        "MOONSTACK\x01\x01 nonsense",
    );
    let mut pty = Pty::start(&home, "");
    pty.see("PRESS ENTER")
        .send("\ru")
        .see("set aside")
        .send("l")
        .see("records.json was damaged");
    assert_eq!(home.read("records.json.damaged-1"), "{ nonsense");
}

#[test]
fn script_text_cannot_put_control_sequences_on_the_screen() {
    let home = Home::new();
    let nasty = "'\\27]0;owned\\7\\u{9b}2J'";
    home.write("modes/x.lua", format!("return {{ name = {nasty}, on_spawn = function(g) g:show({nasty}, {nasty}) g:note({nasty}) error({nasty}) end }}"));
    let mut pty = Pty::start(&home, "play x");
    pty.see("Script error").see("?]0;owned??2J");
    assert!(
        !pty.has_written("\x1b]0")
            && !pty.has_written("\u{9b}")
            && !home.run("list").out.contains('\x1b')
    );
}
