//! Scripts that change under a running game or match.

use super::*;
use crate::engine::Event;
use crate::script::Owner;

fn reload(game: &mut Game, text: &str) -> crate::error::Result<()> {
    game.reload(scripted_plan(text)?.setup.bundle)
}

#[test]
fn a_reload_keeps_the_board_and_state_and_takes_the_new_rest() {
    let mut game = scripted(
        "return { name = 'x', state = { n = 0 }, on_settle = function(game)
           game.state.n = game.state.n + 1
           game.state.me = game.state
           game.rules.previews = 2
         end }",
    );
    game.keys("drop");
    let board = game.board();
    let text = "return { name = 'x', state = { n = 0, step = 10 }, rules = { hold = false },
        on_settle = function(game) game.state.me.n = game.state.n + game.state.step end }";
    reload(&mut game, text).unwrap();
    assert_eq!(game.board(), board);
    assert!(!game.engine().rules.hold);
    assert_eq!(game.engine().rules.previews, 2);
    game.keys("drop");
    let state = game.runtime.state(Owner::Mode).lines();
    assert!(state.contains(&"n = 11".into()), "{state:?}");
    assert!(game.was_reloaded());
    assert_eq!(replayed(&game).checksum(), game.checksum());
}

#[test]
fn a_save_that_does_not_load_changes_nothing() {
    let mut game = scripted("return { name = 'x' }");
    game.keys("drop left");
    let checksum = game.checksum();
    let rules = game.engine().rules.clone();
    let broken = "return { name = 'x', rules = { height = 5, width = 'wide' } }";
    let error = reload(&mut game, broken).unwrap_err().to_string();
    assert!(error.contains("width: expected a whole number"), "{error}");
    assert_eq!(game.checksum(), checksum);
    assert_eq!(game.engine().rules, rules);
    assert!(!game.was_reloaded());
}

#[test]
fn fixing_a_hook_goes_on_from_just_before_the_failure() {
    let mode = |body| {
        format!(
            "local function deep() {body} end
             return {{ name = 'x', on_settle = function() deep() end }}"
        )
    };
    let plan = scripted_plan(&mode("error('oops')")).unwrap();
    let mut failed = plan.fill_seats().unwrap();
    failed.games[0].steps_on(100);
    failed.games[0].press(Action::Drop);
    let fault = failed.fault().unwrap().clone();
    assert_eq!(fault.to_string(), "modes/x.lua:1: oops");
    assert_eq!(fault.trace().len(), 2);
    assert_eq!(reload(&mut failed.games[0], &mode("")), Err(fault));

    let mut game = played_again(&failed).games.remove(0);
    reload(&mut game, &mode("")).unwrap();
    assert_eq!(game.frame(), 100);
    assert_eq!(game.pieces(), 0);
    assert_eq!(game.fault(), None);
    game.keys("drop");
    assert_eq!(game.pieces(), 1);
}

#[test]
fn the_board_and_pieces_can_change_under_a_running_game() {
    let mut game = scripted("return { name = 'x' }");
    game.keys("slide-left drop slide-right");
    let narrow = "return { name = 'x', rules = { width = 5, pieces = { a = { 'X' } } } }";
    reload(&mut game, narrow).unwrap();
    game.await_piece();
    assert_eq!(game.letter(), 'a');
    assert_eq!(game.board()[19].len(), 5);
    assert!(!game.stack().is_empty());
}

#[test]
fn a_knock_out_is_judged_once_the_referee_has_been_fixed() {
    let mode = |judge| {
        let text = format!("return {{ name = 'x', extends = 'versus', referee = {{ {judge} }} }}");
        scripted_plan(&text).unwrap().setup
    };
    let mut played = Match::filled(&mode("judge = error"), 2).unwrap();
    played.games[1].apply(Input::GiveUp);
    played.step();
    assert!(played.fault().is_some());
    played.reload(&mode("").bundle).unwrap();
    played.step();
    assert_eq!(played.outcome_for(0), Outcome::Won);
}

#[test]
fn an_attack_does_not_outlive_its_round() {
    let mut game = game_of("versus", "modern", "I", &QUAD_READY);
    game.place(UPRIGHT_LEFT);
    assert_eq!(game.outbox.len(), 1);
    game.apply(Input::Ruling(SeatRuling::RoundOver { won: false }));
    game.apply(Input::Ruling(SeatRuling::NextRound));
    assert_eq!(game.outbox.len(), 0);
    assert_eq!(game.lines(), 4);
    assert_eq!(game.outcome(), Outcome::Playing);
}

#[test]
fn a_reload_that_one_seat_refuses_changes_no_seat() {
    let mode = |rules| {
        let text = format!("return {{ name = 'x', extends = 'versus', rules = {{ {rules} }} }}");
        scripted_plan(&text).unwrap().setup
    };
    let mut played = Match::filled(&mode(""), 2).unwrap();
    played.games[1].await_piece();
    played.games[1].engine_mut().level = 7;
    let before = played.checksum();
    let fussy = mode("gravity = function(level) assert(level ~= 7) return 1 end");
    assert!(played.reload(&fussy.bundle).is_err());
    assert!(played.games.iter().all(|game| game.tape().is_empty()));
    assert_eq!(played.checksum(), before);
}

#[test]
fn a_reload_keeps_the_readers_of_events() {
    let mut game = scripted("return { name = 'x' }");
    game.steps_on(10);
    let mut reader = reader_of(&game);
    reload(&mut game, "return { name = 'y' }").unwrap();
    game.press(Action::Left);
    let events: Vec<Event> = reader.read(&game).into_iter().map(|e| e.event).collect();
    assert_eq!(events, [Event::Shifted { columns: -1 }]);
}
