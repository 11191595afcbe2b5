//! What lies over and around every screen: notices, problems and the boss screen.

use super::menu;
use crate::engine::Stroke;
use crate::error::Error;

#[test]
fn notices_show_for_their_time() {
    let mut ui = menu();
    ui.cx().warn(&Error::new("something went wrong"));
    ui.cx().tell("Something went well");
    ui.refresh().assert_picture("notices");
    assert!(!ui.wait(1500).text().contains("went well"));
    ui.wait(5499).assert_shows("went wrong");
    ui.wait(1).assert_picture("menu");
}

#[test]
fn a_broken_mode_is_reported_until_it_is_fixed() {
    let mut ui = menu();
    ui.write("modes/mine.lua", "return { name = 'Mine', abuot = '' }");
    ui.wait(60_000).assert_picture("menu-with-problem");
    ui.write("modes/mine.lua", "return { name = 'Mine' }")
        .assert_picture("menu");
}

#[test]
fn a_warning_that_nobody_has_seen_is_the_error_at_the_end() {
    let mut unseen = menu();
    unseen.cx().warn(&Error::new("too late"));
    assert_eq!(
        unseen.keys("Esc").window.quit(),
        Err(Error::new("too late"))
    );

    let mut seen = menu();
    seen.cx().warn(&Error::new("in time"));
    assert_eq!(seen.refresh().keys("Esc").window.quit(), Ok(()));
}

#[test]
fn a_held_arrow_repeats_and_a_held_letter_does_not() {
    let mut ui = menu();
    ui.stroke("m", Stroke::Repeat).assert_picture("menu");
    ui.keys("Down").stroke("Down", Stroke::Repeat);
    ui.assert_shows("▸ [G]");
}

#[test]
fn the_boss_screen_covers_everything_and_leaves_the_game_paused() {
    let mut ui = menu();
    ui.play("marathon").stack_a_few();
    ui.keys("b")
        .wait(2000)
        .keys("p Space")
        .assert_picture("boss");
    assert_ne!(ui.window.title(), "Moonstack");
    ui.keys("b").assert_picture("paused");
    assert_eq!(ui.window.title(), "Moonstack");
}
