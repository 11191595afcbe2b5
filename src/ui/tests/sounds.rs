//! Which sounds reach the mixer, and when there is one at all.

use std::sync::mpsc;

use super::{COUNTDOWN_MS, menu};
use crate::error::Error;
use crate::sound::{Connection, SAMPLES_A_SECOND};
use crate::ui::testing::TestWindow;

const RINGING: &str = "return {
    name = 'Ringing',
    actions = { 'Ring' },
    sounds = { bell = { notes = 'C6' }, gong = { file = 'gong.wav' } },
    on_action = function(game) game:sound('bell') game:sound('gong') game:sound('nothing') end,
}";

impl TestWindow {
    /// Those that have begun since it was last asked.
    fn heard(&mut self) -> Vec<String> {
        let Some(mixer) = self.cx().speaker.mixer() else {
            return Vec::new();
        };
        let mut mixer = mixer.lock();
        let names = mixer.names();
        mixer.fill(&mut vec![0.0; 2 * SAMPLES_A_SECOND as usize]);
        names
    }
}

#[test]
fn sound_is_off_until_its_key_and_stays_on() {
    let mut ui = menu();
    ui.cx().speaker.connect = |_, _| panic!("the device was opened");
    ui.play("marathon").keys("Left Space").wait(500);

    ui.cx().speaker.connect = |_, _| Connection::to_nothing();
    ui.keys("m").refresh().assert_shows("Sound on").heard();
    assert!(ui.cx().home.stored_config().sound);
    assert_eq!(
        ui.keys("Left x c Space").heard(),
        ["move", "turn", "hold", "drop"]
    );
    ui.keys("m").refresh().assert_shows("Sound off");
    assert!(ui.cx().speaker.mixer().is_none());
}

#[test]
fn the_boss_key_silences_at_once() {
    let mut ui = menu();
    ui.keys("F2").play("marathon").keys("Space");
    let mixer = ui.cx().speaker.mixer().unwrap().clone();
    ui.keys("b");
    mixer
        .lock()
        .fill(&mut [0.0; SAMPLES_A_SECOND as usize / 100]);
    ui.keys("F2 Space").wait(1000);
    assert!(mixer.lock().names().is_empty());
    assert_eq!(
        ui.keys("b p")
            .wait(COUNTDOWN_MS)
            .keys("x")
            .heard()
            .pop()
            .unwrap(),
        "turn"
    );
}

#[test]
fn a_machine_without_a_sound_card_is_told_so_once() {
    let mut ui = menu();
    ui.cx().speaker.connect = |_, _| {
        let ((keep_open, _), (report, failure)) = (mpsc::channel(), mpsc::channel());
        report.send(Error::new("there is no card")).unwrap();
        Connection { keep_open, failure }
    };
    ui.keys("F2")
        .refresh()
        .assert_shows("No sound: there is no card");
    ui.wait(8000).play("marathon").keys("Space").wait(100);
    assert!(!ui.text().contains("No sound"));
}

#[test]
fn a_mode_asks_for_sounds_by_name_and_a_missing_file_is_named() {
    let mut ui = menu();
    ui.write("modes/ringing.lua", RINGING)
        .keys("F2")
        .play("ringing")
        .heard();
    assert_eq!(ui.keys("v").heard(), ["bell"]);
    ui.refresh().assert_shows("gong.wav: there is no such file");
}
