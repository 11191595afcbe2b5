//! Stepping by piece, the coach, and going on from a moment of a replay.

use super::*;
use crate::engine::Action;
use crate::play::{Match, Replay};

/// Paused at the start of a game of seven careless pieces.
fn viewer(mode: &str) -> TestWindow {
    let mut ui = menu();
    ui.play(mode);
    for keys in ["Home", "End", "c", "x", "Left", "z", "Right"] {
        ui.wait(900).keys(keys).wait(100).keys("Space");
    }
    ui.keys("Esc").wait(1200).keys("y").wait(1200);
    if ui.text().contains("Congratulations") {
        ui.keys("Enter");
    }
    ui.keys("w Space");
    ui
}

#[test]
fn the_viewer_steps_by_piece_either_way() {
    let mut ui = viewer("marathon");
    ui.keys("] ] ]")
        .assert_shows("0:03.00")
        .assert_shows("Piece 3");
    ui.keys("[").assert_shows("0:02.00").assert_shows("Piece 2");
    ui.keys("Shift+Left Shift+Left").assert_shows("0:00.00");
}

#[test]
fn a_moment_opens_in_the_practice_room_and_retry_returns_to_it() {
    let mut ui = viewer("marathon");
    ui.keys("] ] ] ] o").wait(20).assert_shows("Undo");
    let moment = ui.copied_page();
    let blocks = moment.rows.concat().replace('.', "");
    assert_eq!((blocks.len(), moment.held.is_some()), (12, true));
    assert!(moment.queue.len() > 100);
    assert_ne!(ui.keys("Space").wait(20).copied_page(), moment);
    assert_eq!(ui.keys("r").wait(20).copied_page(), moment);
}

#[test]
fn a_game_of_other_pieces_is_taken_over_and_retry_returns_there_too() {
    let mut ui = viewer("pentominoes");
    ui.keys("] ] o")
        .assert_shows("These pieces stay")
        .wait(COUNTDOWN_MS);
    let moment = ui.text();
    ui.keys("Space").wait(500).keys("r").wait(COUNTDOWN_MS);
    assert_eq!(ui.text(), moment);
}

#[test]
fn the_coach_works_while_the_replay_plays_and_leads_to_each_finding() {
    let mut ui = viewer("marathon");
    ui.keys("c");
    while !ui.refresh().text().contains("The coach is ready") {
        assert!(ui.text().contains("Coach "), "{}", ui.text());
        std::thread::yield_now();
    }
    ui.wait(1200).keys("c").assert_picture("coach");
    ui.keys("Down Enter").assert_picture("viewer-reviewed");
}

#[test]
fn the_coach_shows_both_moves_when_one_is_on_top_of_a_tower() {
    let mut ui = menu();
    let mut played = Match::filled(&ui.plan("marathon").with_seed(1).setup, 1).unwrap();
    while !played.is_over() {
        played.games[0].press(Action::Drop);
        for _ in 0..30 {
            played.step();
        }
    }
    let replay = Replay::of(&played, true).to_bytes().unwrap();
    ui.write("replays/tower.replay", replay);
    ui.keys("w Enter Space c");
    while !ui.refresh().text().contains("The coach is ready") {
        std::thread::yield_now();
    }
    ui.keys("c");
    for _ in 0..5 {
        let text = ui.text();
        assert_eq!(text.matches("[]").count(), 2 * 4, "{text}");
        ui.keys("Down");
    }
}
