//! Leaderboards, the list of replays and the viewer.

use serde_json::json;

use super::menu;
use crate::engine::Action;
use crate::play::{Match, Replay};
use crate::store::{ReplayFolder, today};
use crate::ui::screens::TitleScreen;
use crate::ui::testing::TestWindow;

const REPLAY_FILE: &str = "replays/20260102T030405.000000Z.replay";

fn with_records() -> TestWindow {
    let record = |id: u64, initials: &str, date: &str, score: i64| {
        let figures = json!({ "score": score, "lines": score / 500 });
        json!({ "id": id, "initials": initials, "date": date, "figures": figures })
    };
    let board = json!({
        "mode": "marathon",
        "rules": "modern",
        "title": "Marathon · Modern",
        "rank": ["score", "lines"],
        "records": [
            record(1, "ANN", "2020-01-02", 123_456),
            record(2, "BO", "2020-03-04", 900),
            record(3, "CY", &today(), 7_000),
        ],
    });
    let mut ui = menu();
    ui.write(
        "records.json",
        json!({ "version": 1, "boards": [board] }).to_string(),
    );
    ui
}

/// Twenty seconds, with a piece dropped every four.
fn with_a_replay() -> TestWindow {
    let mut ui = menu();
    let mut played = Match::filled(&ui.plan("marathon").setup, 1).unwrap();
    for frame in 1..=1200 {
        if frame % 240 == 100 {
            played.games[0].press(Action::Drop);
        }
        played.step();
    }
    ui.write(REPLAY_FILE, Replay::of(&played, false).to_bytes().unwrap());
    ui
}

#[test]
fn empty_lists_say_so() {
    let mut ui = menu();
    ui.keys("l").assert_picture("leaderboards-empty");
    ui.keys("Esc w").assert_picture("replays-empty");
}

#[test]
fn leaderboards_show_all_time_and_today() {
    let mut ui = with_records();
    ui.keys("l Down")
        .snapshot()
        .masking(&today())
        .assert_is("leaderboards");
    ui.keys("Tab")
        .snapshot()
        .masking(&today())
        .assert_is("leaderboards-today");
}

#[test]
fn a_scene_shows_both_lists_side_by_side() {
    let script = "return { run = function(screen)
        screen:leaderboard(3, 'marathon', 'modern')
        screen:wait(60)
    end }";
    let mut ui = with_records();
    ui.write("scripts/attract.lua", script);
    ui.open(TitleScreen::default())
        .assert_picture("title-leaderboard");
}

#[test]
fn replays_are_listed_in_local_time() {
    let time = ReplayFolder::local_time_of(REPLAY_FILE.as_ref()).unwrap();
    with_a_replay()
        .keys("w")
        .snapshot()
        .masking(&time)
        .assert_is("replays");
}

#[test]
fn a_replay_that_the_player_has_named_is_listed_and_never_set_aside() {
    let mut ui = with_a_replay();
    let folder = ReplayFolder::recent(&ui.window.cx.home.paths);
    std::fs::rename(&folder.files()[0], folder.path.join("My best.REPLAY")).unwrap();
    ui.write("replays/a name that is far too long.replay", "torn");
    ui.keys("w")
        .assert_shows("My best           Marathon")
        .assert_shows("cannot be read");
    ui.keys("Down Enter");
    assert_eq!(folder.named_files().len(), 2);
    ui.keys("Up Enter").wait(100).assert_shows("Score");
}

#[test]
fn the_viewer_plays_seeks_and_hands_over() {
    let mut ui = with_a_replay();
    ui.keys("w Enter Up").wait(1500).assert_picture("viewer");
    ui.keys("Space 9 Left , . .")
        .assert_picture("viewer-paused");
    ui.keys("t").assert_picture("taken-over");
}

#[test]
fn a_ranked_figure_shows_the_name_that_its_mode_gives_it() {
    let record = |id: u64, grade: i64| {
        let figures = json!({ "state.grade": grade });
        json!({ "id": id, "initials": "ANN", "date": "", "figures": figures })
    };
    let board = json!({
        "mode": "master",
        "rules": "modern",
        "title": "Master · Modern",
        "rank": ["state.grade"],
        "records": [record(1, 1), record(2, 19), record(3, 20)],
    });
    let mut ui = menu();
    ui.write(
        "records.json",
        json!({ "version": 1, "boards": [board] }).to_string(),
    )
    .keys("l");
    ui.assert_shows("1  ANN     20")
        .assert_shows("2  ANN     GM")
        .assert_shows("3  ANN      9");
}
