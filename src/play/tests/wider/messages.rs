//! Players reaching each other through the referee.

use super::*;

const SENDS: &str = "extends = 'versus', actions = { 'Send' },
  on_action = function(game) game:send({ item = 'ink', from = game.seat }) end,
  on_message = function(game, message, from) print(game.seat, game.seats, message, from) end";

fn three_with(fields: &str) -> Match {
    Match::filled(&plan_with(fields).setup, 3).unwrap()
}

fn printed(played: &Match) -> Vec<String> {
    played.games.iter().flat_map(Game::printed).collect()
}

#[test]
fn without_a_say_of_the_referees_a_message_goes_to_the_others() {
    let mut played = three_with(SENDS);
    played.games[1].keys("special-1");
    played.step();
    let message = r#"{from = 2, item = "ink"}"#;
    assert_eq!(
        printed(&played),
        [format!("1  3  {message}  2"), format!("3  3  {message}  2")]
    );
    assert_is_stored_whole(&played);
}

#[test]
fn the_referee_tells_whom_it_likes_and_styles_garbage() {
    let referee = "referee = { message = function(match, seat, message)
      match:tell(3, message.item)
      match:send(2, 2, { delay = 9, rows = 'xxxxx.xxxx' })
    end }";
    let mut played = three_with(&format!("{SENDS}, {referee}"));
    played.games[0].keys("special-1");
    for _ in 0..10 {
        played.step();
    }
    played.games[1].keys("drop");
    assert_eq!(printed(&played), ["3  3  ink  1"]);
    assert!(
        played.games[1]
            .stack()
            .ends_with(&["xxxxx.xxxx".into(), "xxxxx.xxxx".into()])
    );
    assert_is_stored_whole(&played);
}

#[test]
fn a_scripts_own_attack_cancels_and_can_be_turned_away() {
    let hooks = "extends = 'versus', actions = { 'Attack' },
      on_action = function(game) print(game:attack(5)) end,
      on_garbage = function(_, rows) return rows < 5 end";
    let mut played = plan_with(hooks).fill_seats().unwrap();
    played.games[0].apply(Input::Attack(2));
    played.games[0].keys("special-1 special-1");
    played.step();
    assert_eq!(printed(&played), ["3", "5"]);
    assert_eq!(
        [0, 1].map(|seat| played.games[seat].engine().waiting.rows()),
        [0, 3]
    );
    assert_is_stored_whole(&played);
}

#[test]
fn a_mode_that_extends_versus_hears_nothing_of_aiming() {
    let mut played = three_with(
        "extends = 'versus', on_message = error, on_timer = error, referee = { message = error }",
    );
    played.games[0].keys("special-2 special-2");
    played.step();
    assert_eq!(played.fault(), None);
    assert_eq!(played.games[0].view().target(), Some(2));
    assert_is_stored_whole(&played);
}

#[test]
fn a_target_has_to_be_a_seat() {
    let plan = plan_with("extends = 'versus', on_start = function(game) game:show_target(3) end");
    let refusal = plan.fill_seats().err().unwrap().to_string();
    assert!(refusal.contains("show_target: seat"), "{refusal}");
}

#[test]
fn several_can_win_together() {
    let referee = "referee = { message = function(match) match:finish({ 1, 3 }) end }";
    let mut played = three_with(&format!("{SENDS}, {referee}"));
    played.names = ["Ann", "Bob", "Cy"].map(String::from).into();
    played.games[0].keys("special-1");
    played.step();
    let outcomes = [0, 1, 2].map(|seat| played.outcome_for(seat));
    assert_eq!(outcomes, [Outcome::Won, Outcome::Lost, Outcome::Won]);
    assert_eq!(played.log.wins, [1, 0, 1]);
    assert_eq!(played.winning_names().unwrap(), "Ann & Cy");
    assert_is_stored_whole(&played);
}

#[test]
fn a_message_with_a_known_topic_goes_only_to_the_functions_for_that() {
    let mut played = three_with(
        "extends = 'versus', actions = { 'known', 'unknown' },
         on_action = function(game, name) game:send({ topic = name }) end,
         on_message = function(game, message) print('hook', game.seat, message.topic) end,
         topics = { known = function(game, _, from) print('topic', game.seat, from) end },
         referee = { topics = { known = function(match, _, sent) match:tell(3, sent) end } }",
    );
    played.games[0].keys("special-1 special-2");
    played.step();
    let heard = ["hook  2  unknown", "topic  3  1", "hook  3  unknown"];
    assert_eq!(printed(&played), heard);
    assert_is_stored_whole(&played);
}
