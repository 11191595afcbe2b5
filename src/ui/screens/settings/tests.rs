//! Changing times, and trying them in the well.

use super::*;
use crate::engine::Action;
use crate::play::testing::TestGame;
use crate::ui::testing::TestWindow;

fn settings(reports_releases: bool) -> TestWindow {
    let mut ui = TestWindow::new();
    ui.cx().reports_releases = reports_releases;
    ui.open(SettingsScreen::default());
    ui
}

fn delay(ui: &mut TestWindow) -> u32 {
    Config::load(&ui.cx().home.paths).0.handling.shift_delay_ms
}

#[test]
fn a_time_goes_by_one_millisecond_and_faster_while_the_key_is_held() {
    let mut ui = settings(false);
    for _ in 0..20 {
        ui.keys("Left").wait(150);
    }
    assert_eq!(delay(&mut ui), 130);
    for _ in 0..20 {
        ui.keys("Right").wait(30);
    }
    assert_eq!(delay(&mut ui), 130 + 12 + 8 * 5);
}

#[test]
fn a_time_can_be_typed() {
    let mut ui = settings(true);
    assert_eq!(delay(ui.keys("1 1 7")), 117);
    assert_eq!(delay(ui.keys("8 3")), 83);
    assert_eq!(delay(ui.wait(2000).keys("0 Left")), 0);
    assert_eq!(delay(ui.keys("1 0 0 0 Right")), 1000);
}

#[test]
fn the_arrows_go_to_the_well_and_back_and_its_piece_follows_the_times() {
    let mut ui = settings(true);
    ui.keys("Tab 8 4 - Left");
    let pressed = ui.text();
    assert_eq!(ui.wait(82).text(), pressed);
    assert_ne!(ui.wait(1).text(), pressed);
    assert_eq!(delay(&mut ui), 83);
    ui.stroke("Left", Stroke::Release).keys("Esc Right");
    assert_eq!(delay(&mut ui), 84);
    assert!(ui.keys("Esc").window.is_closed());
}

#[test]
fn a_window_with_no_room_for_the_well_keeps_the_arrows_for_the_rows() {
    let mut ui = settings(true);
    ui.keys("Tab").resize(60, 20).keys("Tab Right");
    assert_eq!(delay(&mut ui), 151);
    assert!(!ui.text().contains("Tab"));
}

#[test]
fn the_well_never_fills_up() {
    let mut game = TrialWell::new(1).unwrap().game;
    for _ in 0..200 {
        game.press(Action::Drop);
    }
    assert!(game.is_running());
    assert_eq!(game.pieces(), 200);
}

#[test]
fn even_the_smallest_window_says_when_the_times_do_nothing() {
    let text = settings(false).resize(60, 20).text();
    assert!(text.contains("have no effect"), "{text}");
    assert!(text.contains("is set to."), "{text}");
}
