//! The title, the menu, and the pages that it leads to.

use super::menu;
use crate::store::{Command, Config};
use crate::ui::screens::TitleScreen;
use crate::ui::testing::TestWindow;

#[test]
fn the_title_leads_to_the_menu() {
    let mut ui = TestWindow::new();
    ui.open(TitleScreen::default())
        .wait(4000)
        .assert_picture("title");
    ui.keys("Enter").assert_picture("menu");
    ui.resize(140, 45).assert_picture("menu-large");
}

#[test]
fn a_scene_draws_over_a_demo_game() {
    let script = "return { run = function(screen)
        screen:play({ mode = 'marathon', difficulty = 5 })
        screen:text(2, 1, 'Over the game')
        screen:wait(60)
    end }";
    let mut ui = TestWindow::new();
    ui.write("scripts/attract.lua", script);
    ui.open(TitleScreen::default()).assert_picture("title-demo");
}

#[test]
fn a_scene_that_fails_still_says_how_to_go_on() {
    let mut ui = TestWindow::new();
    ui.write(
        "scripts/attract.lua",
        "return { run = function() error('no show') end }",
    );
    ui.open(TitleScreen::default())
        .assert_picture("title-failed");
}

#[test]
fn arrows_move_through_the_menu_and_across_it() {
    menu()
        .keys("Down Down Right")
        .assert_picture("menu-second-column");
}

#[test]
fn the_fullest_menu_fits_the_smallest_page() {
    let mut ui = menu();
    ui.play("marathon").wait(100).keys("Enter q");
    ui.resize(60, 20).assert_picture("menu-small");
}

#[test]
fn a_set_up_takes_arrows_and_digits() {
    let mut ui = menu();
    ui.keys("m").assert_picture("setup");
    ui.keys("Right Down 1 2").assert_picture("setup-changed");
}

#[test]
fn a_key_is_asked_for_and_a_clash_is_put_to_the_player() {
    let mut ui = menu();
    ui.keys("k").assert_picture("keys");
    ui.keys("Down Enter").assert_picture("keys-listening");
    ui.keys("c").assert_picture("keys-clash");
    ui.keys("y Down Delete").assert_picture("keys-changed");
}

#[test]
fn the_boss_key_can_be_bound_like_any_other() {
    let mut ui = menu();
    ui.keys("k Down Enter b y");
    assert_eq!(ui.cx().key_for(Command::Boss), "←");
}

#[test]
fn settings_change_and_are_stored() {
    let mut ui = menu();
    ui.keys("s Right Down Left Down Down Right Down Enter Down Down Enter Down Left Down Enter");
    let (stored, _) = Config::load(&ui.cx().home.paths);
    assert_eq!(stored.handling.shift_delay_ms, 151);
    assert_eq!(stored.handling.shift_rate_ms, 32);
    assert_eq!(stored.handling.shift_pause_ms, 1);
    assert!(stored.figures && stored.sound && stored.bell);
    assert_eq!(stored.volume, 60);

    // Nothing is written from here on, and the scratch home's name differs from run to run.
    ui.cx().home.paths.config = "home/".into();
    ui.refresh().assert_picture("settings");
    ui.cx().reports_releases = true;
    ui.keys("Home Tab Left Space").wait(20);
    ui.assert_picture("settings-with-releases");
}

#[test]
fn the_picker_shows_each_theme_and_puts_the_old_one_back() {
    let mut ui = menu();
    ui.keys("e").assert_picture("themes");
    ui.keys("Down").assert_picture("themes-handheld");
    ui.keys("Esc Home").assert_picture("menu");
}
