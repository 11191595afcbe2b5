//! Two on one keyboard: setting up, playing with and without releases, and the results.

use super::{COUNTDOWN_MS, ENDING_MS, menu};
use crate::engine::{Action, Stroke};
use crate::play::testing::TestGame;
use crate::play::{Game, Replay};
use crate::script::options::Choices;
use crate::session::{Lineup, SavedGame, Session};
use crate::store::{Command, Config, Memory, Player, ReplayFolder};
use crate::term::Key;
use crate::ui::screens::PlayScreen;
use crate::ui::testing::TestWindow;

/// A wide well in which nothing falls by itself.
const STILL: &str = "return { name = 'Still', extends = 'versus',
  rules = { width = 16, gravity = math.huge } }";
const ASKING: &str = "return { name = 'Asking', extends = 'versus',
  on_start = function(game) game:ask('gift', { 'One', 'Two', 'Three' }) end,
  on_answer = function(game, _, choice) game.score = 100 * choice end }";

fn pair_in(mode: &str, bots: usize, ui: &mut TestWindow) {
    let lineup = Lineup {
        pair: Some([Choices::new(), Choices::new()]),
        bots,
        difficulty: None,
    };
    let plan = ui.plan(mode);
    let session = Session::start_battle(&plan, &lineup, &mut ui.cx().home).unwrap();
    let screen = PlayScreen::new(session, ui.cx());
    ui.open(screen);
}

fn playing(script: &str, reports_releases: bool) -> TestWindow {
    let mut ui = TestWindow::new();
    ui.cx().reports_releases = reports_releases;
    ui.write("modes/x.lua", script);
    pair_in("x", 0, &mut ui);
    ui.wait(COUNTDOWN_MS + 50);
    ui
}

/// Leaves the match, and plays its save.
fn games_of(ui: &mut TestWindow) -> Vec<Game> {
    ui.window.quit().unwrap();
    let path = ReplayFolder::saved(&ui.cx().home.paths).files().remove(0);
    Replay::open(path).unwrap().play().unwrap()
}

/// The lowest column and row of each one's piece, counting from 1.
fn places(ui: &mut TestWindow) -> Vec<(i32, i32)> {
    let place = |game: &Game| {
        let (_, cells) = game.piece().unwrap();
        let (columns, rows): (Vec<_>, Vec<_>) = cells.into_iter().unzip();
        (
            columns.into_iter().min().unwrap(),
            rows.into_iter().min().unwrap(),
        )
    };
    games_of(ui).iter().map(place).collect()
}

fn start_place() -> (i32, i32) {
    places(&mut playing(STILL, false))[0]
}

/// As a terminal without releases sends it: the press, the first repeat, and one more.
fn hold_until_it_repeats(ui: &mut TestWindow, key: &str) {
    ui.keys(key).wait(500).keys(key).wait(33).keys(key).wait(10);
}

#[test]
fn the_menu_leads_to_a_match_and_its_results() {
    let mut ui = menu();
    ui.keys("2").assert_picture("two-players");
    ui.keys("Down b o Down Down Down Down Down Right Right Down 1");
    ui.assert_picture("two-players-changed");
    ui.keys("Enter").assert_picture("two-countdown");
    ui.wait(COUNTDOWN_MS).keys("q w . Up j").wait(4500);
    ui.assert_picture("two-playing");
    ui.keys("p").assert_picture("two-paused");
    ui.keys("Enter").wait(COUNTDOWN_MS);
    ui.keys(&"v w ".repeat(30)).wait(20);
    ui.assert_shows("You lose").assert_shows("You win!");
    ui.wait(ENDING_MS).assert_picture("two-results");

    ui.keys("r").assert_shows("─bo─");
    assert_eq!(
        ui.cx().home.load::<Memory>().options("versus"),
        Choices::new()
    );
}

#[test]
fn the_set_up_comes_back_as_it_was_left() {
    let mut ui = menu();
    ui.keys("2 Down Down Down Right Down Left Down Down 5");
    let chosen = ui.text();
    ui.keys("Enter p q Esc 2").keys(&"Down ".repeat(6));
    assert_eq!(ui.text(), chosen);
    ui.assert_shows("Level, bots");
}

#[test]
fn bots_stand_between_the_two_or_give_way_to_them() {
    for (bots, width, picture) in [(2, 100, "two-and-two-bots"), (6, 80, "two-and-six-bots")] {
        let mut ui = TestWindow::new();
        ui.cx().reports_releases = true;
        pair_in("versus", bots, ui.resize(width, 24));
        ui.assert_picture(picture);
    }
}

#[test]
fn each_holds_keys_by_their_own_times() {
    let (x, y) = start_place();
    let mut ui = playing(STILL, true);
    ui.cx().home.configure(|config| {
        config.left_player.handling.shift_rate_ms = 0;
        config.right_player.handling.shift_delay_ms = 400;
        config.handling.shift_delay_ms = 0;
    });
    ui.keys("a Left").wait(300);
    assert_eq!(places(&mut ui), [(1, y), (x - 1, y)]);
}

#[test]
fn a_key_held_through_the_countdown_is_only_its_owners() {
    let (x, y) = start_place();
    let mut ui = TestWindow::new();
    ui.cx().reports_releases = true;
    pair_in("x", 0, ui.write("modes/x.lua", STILL));
    ui.keys("Left").wait(COUNTDOWN_MS + 500);
    ui.stroke("Left", Stroke::Release);
    assert_eq!(places(&mut ui), [(x, y), (1, y)]);
}

#[test]
fn a_repeating_key_that_the_other_cuts_off_goes_on() {
    let (x, y) = start_place();
    let mut ui = playing(STILL, false);
    hold_until_it_repeats(&mut ui, "a");
    ui.keys("Right").wait(500);
    assert_eq!(places(&mut ui), [(1, y), (x + 1, y)]);
}

#[test]
fn a_key_that_was_let_go_or_only_tapped_does_not() {
    let (x, y) = start_place();
    let mut ui = playing(STILL, false);
    hold_until_it_repeats(&mut ui, "a");
    ui.wait(150).keys("Right").wait(20).keys("d").wait(500);
    assert_eq!(places(&mut ui), [(x - 2, y), (x + 1, y)]);
}

#[test]
fn its_owners_next_key_stops_a_key_that_goes_on() {
    let (x, y) = start_place();
    let mut ui = playing(STILL, false);
    hold_until_it_repeats(&mut ui, "a");
    ui.keys("Right d").wait(500);
    assert_eq!(places(&mut ui)[0], (x - 2, y));
}

#[test]
fn two_taps_send_a_piece_down_whatever_the_other_does_and_never_lock_it() {
    let (x, y) = start_place();
    let script = STILL.replace(
        "width = 16",
        "width = 16, soft_drop_locks = true, lock_delay = 600",
    );
    let mut ui = playing(&script, false);
    ui.keys("s")
        .wait(75)
        .keys("Down")
        .wait(75)
        .keys("s Left")
        .wait(1500);
    assert_eq!(places(&mut ui), [(x, 1), (x - 1, y - 1)]);
}

#[test]
fn a_second_drop_after_the_others_key_is_not_held_back() {
    let mut ui = playing(STILL, false);
    ui.keys("w").wait(200).keys("Left").wait(200).keys("w");
    assert_eq!(games_of(&mut ui)[0].pieces(), 2);
}

#[test]
fn each_answers_their_own_question_with_their_own_keys() {
    let mut ui = playing(ASKING, true);
    ui.wait(800).keys("d Left").assert_picture("two-questions");
    ui.keys("w Up");
    assert_eq!(
        Vec::from_iter(games_of(&mut ui).iter().map(Game::score)),
        [200, 300]
    );
}

#[test]
fn retry_always_asks_and_giving_up_is_for_both() {
    let mut ui = playing(STILL, true);
    ui.keys("r").assert_shows("Start again?").keys("n");
    ui.keys("Esc").assert_shows("Give up, both of you?");
    ui.keys("y").assert_shows("Nobody wins");
}

#[test]
fn a_saved_match_goes_on_with_both() {
    let mut ui = menu();
    ui.keys("2 Enter")
        .wait(COUNTDOWN_MS + 50)
        .keys("Up p q Esc");
    assert_eq!(SavedGame::free(&ui.cx().home.paths).count(), 1);
    ui.keys("u Enter").wait(COUNTDOWN_MS + 50).keys("w Up");
    assert_eq!(
        Vec::from_iter(games_of(&mut ui).iter().map(Game::pieces)),
        [1, 2]
    );
}

fn stored(ui: &mut TestWindow) -> Config {
    Config::load(&ui.cx().home.paths).0
}

#[test]
fn a_key_is_taken_from_the_other_only_on_a_yes() {
    let mut ui = menu();
    ui.keys("k p Down Enter l").assert_picture("two-keys-clash");
    let config = stored(ui.keys("y"));
    assert_eq!(
        config.left_player.keys.names(Command::Play(Action::Left)),
        ["L"]
    );
    assert_eq!(
        config.right_player.keys.names(Command::Play(Action::Cw)),
        ["A"]
    );
    assert!(config.keys.is_same_as(&Config::default().keys));

    let config = stored(ui.keys("Up Enter y"));
    assert!(
        config
            .left_player
            .keys
            .is_same_as(&Config::default().left_player.keys)
    );
    assert_eq!(
        config.right_player.keys.owner(Key::parse("a").unwrap()),
        None
    );
}

#[test]
fn a_players_key_comes_before_one_for_both() {
    let mut ui = menu();
    ui.keys("k p p Down Down Down Down Enter")
        .wait(1200)
        .keys("Enter");
    ui.assert_shows("Pause would have P in a game for two.");
    ui.keys("y Esc 2 Enter").wait(COUNTDOWN_MS + 50);
    ui.keys("Enter p").assert_shows("[P] Resume");
    assert_eq!(
        Vec::from_iter(games_of(&mut ui).iter().map(Game::pieces)),
        [0, 1]
    );
}

#[test]
fn settings_change_and_try_one_players_times() {
    let mut ui = menu();
    ui.cx().reports_releases = true;
    ui.keys("s p 9 0 Tab");
    let before = ui.text();
    assert_eq!(ui.keys("Left").text(), before);
    assert_ne!(ui.keys("a").text(), before);
    let config = stored(&mut ui);
    let delays = [Player::Alone, Player::Left, Player::Right]
        .map(|it| config.handling_of(it).shift_delay_ms);
    assert_eq!(delays, [150, 90, 150]);
}
