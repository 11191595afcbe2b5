//! Keys that are held, pasted or bound in unusual ways, through the whole window.

use super::{COUNTDOWN_MS, ENDING_MS, menu};
use crate::engine::{Action, Stroke};
use crate::store::{Command, Config};
use crate::term::{Key, KeyCode, Keystroke, TerminalEvent};
use crate::ui::testing::TestWindow;

/// The delay before a system's first repeat, and the gap between repeats, in milliseconds.
const SYSTEM_REPEATS: [(u64, u64); 4] = [(500, 33), (250, 30), (660, 40), (1000, 90)];
/// Its hook shows the last press.
const ECHO: &str = "return { name = 'Echo', on_input = function(game, action, stroke)
    if stroke == 'press' then game:note('heard <' .. action .. '>') end
end }";

impl TestWindow {
    /// As a terminal without releases sends it.
    fn hold(&mut self, name: &str, (delay, gap): (u64, u64), repeats: u32) -> &mut Self {
        self.keys(name).wait(delay);
        for _ in 0..repeats {
            self.keys(name).wait(gap);
        }
        self.wait(300)
    }

    fn tap(&mut self, name: &str) -> &mut Self {
        self.keys(name).stroke(name, Stroke::Release)
    }

    /// As one read of unmarked text.
    fn receive(&mut self, text: &str) -> &mut Self {
        let keys = || text.chars().map(Keystroke::typing);
        let events: Vec<_> = keys().map(TerminalEvent::Key).collect();
        self.window.preview(&events);
        keys().for_each(|key| self.window.key(&key));
        self.wait(200).window.preview(&[]);
        self
    }

    fn keys_of(&mut self, command: Command) -> String {
        let (stored, _) = Config::load(&self.cx().home.paths);
        let names = stored.keys.keys(command).map(|key| key.to_string());
        Vec::from_iter(names).join(" ")
    }
}

fn with_releases() -> TestWindow {
    let mut ui = menu();
    ui.cx().reports_releases = true;
    ui
}

fn echoing(keys: &str) -> TestWindow {
    let mut ui = with_releases();
    ui.write("config.toml", format!("[keys]\n{keys}"));
    ui.write("modes/echo.lua", ECHO).play("echo");
    ui
}

fn pressed(name: &str, plain: &str) -> Keystroke {
    Keystroke {
        plain: Key::parse(plain).unwrap().code,
        has_release: true,
        ..Keystroke::of(Key::parse(name).unwrap())
    }
}

#[test]
fn no_held_key_answers_a_question() {
    let mut ui = menu();
    ui.play("marathon").wait(31_000);
    for system in SYSTEM_REPEATS {
        for repeats in [1, 2, 30] {
            ui.hold("r", system, repeats).assert_shows("Start again?");
            ui.keys("n");
        }
        ui.hold("Esc", system, 30).assert_shows("Give up?");
        ui.keys("n");
    }
}

#[test]
fn a_held_key_counts_once_and_one_that_is_tapped_twice_counts_twice() {
    for system in SYSTEM_REPEATS {
        for repeats in [2, 3] {
            let mut ui = menu();
            ui.hold("Enter", system, repeats).assert_shows("Start");
            ui.wait(2000).keys("Enter").wait(COUNTDOWN_MS);
            ui.hold("p", system, repeats).assert_shows("Paused");
        }
    }
    let mut ui = menu();
    ui.keys("Enter").wait(300).keys("Enter").wait(100);
    ui.assert_shows("│   3    │");
}

#[test]
fn a_key_that_is_held_past_the_end_of_a_game_types_no_initials() {
    let mut ui = with_releases();
    ui.play("marathon").top_out().keys("z").wait(ENDING_MS);
    ui.stroke("z", Stroke::Repeat).assert_shows("_ _ _");
    ui.keys("z")
        .stroke("z", Stroke::Repeat)
        .assert_shows("Z Z _");
}

#[test]
fn a_key_that_is_held_through_a_pause_or_a_retry_goes_on() {
    for interruption in [&["p", "p"][..], &["r"]] {
        let mut ui = with_releases();
        ui.play("marathon").keys("Left");
        for name in interruption {
            ui.tap(name);
        }
        ui.wait(COUNTDOWN_MS + 100);
        // Whatever the piece, it is at the wall if sliding there changes nothing.
        let before = ui.text();
        assert_eq!(ui.tap("Home").text(), before);
        assert_ne!(ui.tap("Right").text(), before);
    }
}

#[test]
fn a_paste_is_never_keys() {
    let mut ui = menu();
    ui.play("marathon").stack_a_few().assert_picture("game");
    ui.window.paste("ry");
    ui.receive("https://example.com/story");
    ui.receive(&"r".repeat(600));
    ui.wait(200);
    let mut untouched = menu();
    untouched.play("marathon").stack_a_few().wait(600);
    assert_eq!(ui.text(), untouched.text());

    // Keys that a slow link has held up are keys.
    ui.receive("xzxzxzxzp").assert_shows("Paused");
}

#[test]
fn a_paste_too_short_to_be_known_answers_no_question() {
    let mut ui = menu();
    ui.play("marathon").wait(31_000);
    ui.receive("try").assert_shows("Start again?");
    ui.wait(1000).keys("y").assert_shows("│   3    │");
}

#[test]
fn a_paste_is_text_in_a_text_field() {
    let mut ui = menu();
    ui.keys("h Down Down Down Delete")
        .window
        .paste("\n Ann\x1b \rBob");
    ui.refresh().assert_shows(" Ann?_");
    ui.receive("-Marie").assert_shows(" Ann?-Marie_");
}

#[test]
fn a_key_works_while_shift_is_down_and_a_bound_shift_shifts_nothing() {
    let mut ui = echoing("cw = ','");
    ui.keystroke(pressed("<", ",")).assert_shows("<cw>");
    ui.keys("Shift Shift+Left").assert_shows("<slide-left>");

    let mut ui = echoing("hold = 'Shift'");
    ui.keys("Shift").assert_shows("<hold>");
    ui.keys("Shift+Left").assert_shows("<left>");
}

#[test]
fn the_keypad_has_keys_of_its_own_and_otherwise_counts_as_what_it_types() {
    let mut ui = echoing("cw = 'Keypad4'\nccw = ['4', '6']");
    ui.keystroke(pressed("4", "Keypad4")).assert_shows("<cw>");
    ui.keystroke(pressed("6", "Keypad6")).assert_shows("<ccw>");
    ui.keystroke(pressed("Left", "Keypad4"))
        .assert_shows("<cw>");
    ui.keystroke(pressed("Down", "Keypad2"))
        .assert_shows("<down>");
}

#[test]
fn ctrl_with_a_key_of_the_game_is_no_shortcut_while_both_are_being_played() {
    let with_ctrl = |name| {
        TerminalEvent::Key(Keystroke {
            with_ctrl: true,
            ..pressed(name, name)
        })
    };
    let mut ui = echoing("flip = 'Ctrl'");
    ui.keys("Ctrl").assert_shows("<flip>");
    assert_eq!(ui.window.translate(with_ctrl("c")), with_ctrl("c"));
    assert_eq!(ui.window.translate(with_ctrl("l")), TerminalEvent::Redraw);
    ui.keys("p");
    assert_eq!(ui.window.translate(with_ctrl("c")), TerminalEvent::Quit);

    ui.keys("p")
        .wait(COUNTDOWN_MS)
        .top_out()
        .assert_shows("Game over");
    assert_eq!(ui.window.translate(with_ctrl("c")), with_ctrl("c"));

    let mut unbound = echoing("");
    unbound.keys("Ctrl");
    assert_eq!(
        unbound.window.translate(with_ctrl("c")),
        TerminalEvent::Quit
    );
}

#[test]
fn modifiers_and_the_keypad_are_bound_by_pressing_them() {
    let left = Command::Play(Action::Left);
    let mut ui = with_releases();
    ui.keys("k Down Enter").tap("Shift");
    assert_eq!(ui.keys_of(left), "Shift");
    ui.keys("a Shift Shift+Up").stroke("Shift", Stroke::Release);
    ui.keys("a")
        .keystroke(Keystroke::of(Key::new(KeyCode::Unknown, false)));
    ui.assert_picture("keys-refused");
    let with_ctrl = Keystroke {
        with_ctrl: true,
        ..pressed("j", "j")
    };
    ui.keys("Ctrl").keystroke(with_ctrl);
    ui.stroke("Ctrl", Stroke::Release)
        .assert_picture("keys-refused");
    ui.keystroke(pressed("5", "Keypad5"));
    assert_eq!(ui.keys_of(left), "Shift Shift+Up Keypad5");
}

#[test]
fn esc_cancels_a_rebinding() {
    let mut ui = menu();
    ui.keys("k Down Enter Esc Up").assert_picture("keys");
    assert_eq!(ui.keys_of(Command::GiveUp), "Esc");
}

#[test]
fn own_keys_outlast_a_look_at_the_presets() {
    let left = Command::Play(Action::Left);
    let mut ui = menu();
    ui.keys("k Down Enter j Up Right").assert_shows("Default");
    assert_eq!(ui.keys_of(left), "Left");
    ui.keys("Esc k Left").assert_shows("Your own");
    assert_eq!(ui.keys_of(left), "J");

    ui.keys("Right Down Enter h Up").assert_shows("Your own 2");
    assert_eq!(ui.keys("Left").keys_of(left), "J");
    assert_eq!(ui.keys("Right").keys_of(left), "H");
}
