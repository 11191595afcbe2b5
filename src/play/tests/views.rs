//! What screens, records and bots are told of a game and a match.

use super::*;
use crate::script::SeatSet;
use crate::script::{Figure, Owner};

#[test]
fn a_view_shows_what_is_being_played() {
    let game = at_level("classic", 7, "", &[]);
    let view = game.view();
    assert_eq!(view.mode().id, "marathon");
    assert_eq!(view.rule_set().id, "classic");
    assert_eq!(view.options()["level"].number(), Some(7));
}

#[test]
fn a_view_shows_how_a_game_has_ended() {
    let mut game = game_of("marathon", "modern", "", &[]);
    game.steps_on(3);
    assert_eq!(game.view().frames(), 3);
    assert!(game.view().is_running());
    assert!(!game.view().is_over());
    assert!(!game.view().has_given_up());

    game.apply(Input::GiveUp);
    assert_eq!(game.view().outcome(), Outcome::Lost);
    assert!(!game.view().is_running());
    assert!(game.view().is_over());
    assert!(game.view().has_given_up());
}

#[test]
fn the_screen_can_sleep_and_redraw_little_unless_a_script_listens() {
    let mut plain = scripted("return { name = 'x' }");
    plain.await_piece();
    assert!(plain.view().quiet_steps() > 50);
    assert!(!plain.view().scripts_hear_keys());

    let mut listening = scripted("return { name = 'x', on_frame = print, on_input = print }");
    listening.await_piece();
    assert_eq!(listening.view().quiet_steps(), 0);
    assert!(listening.view().scripts_hear_keys());
}

#[test]
fn a_view_of_a_match_follows_it_from_round_to_round() {
    let mut played = plan_of("versus", "modern").fill_seats().unwrap();
    assert_eq!(played.view().seats(), 2);
    assert_eq!(played.view().name(1), "Bot");
    assert!(!played.view().is_solo());

    for _ in 0..2 {
        assert!(!played.view().is_between_rounds());
        played.log.push(Ruling::RoundOver {
            winners: SeatSet::of([1]),
        });
        assert!(played.view().is_between_rounds());
        played.next_round();
    }
    played.rule_at_once();
    assert_eq!(played.view().wins(), [0, 2]);
    assert_eq!(played.view().game(1).wins(), 2);
    assert!(!played.view().is_over());

    played.log.push(Ruling::MatchOver {
        winners: SeatSet::of([1]),
    });
    assert!(played.view().is_over());
    assert_eq!(played.view().outcome_for(1), Outcome::Won);
}

#[test]
fn a_view_of_a_match_passes_on_its_events_and_its_fault() {
    let plan = scripted_plan("return { name = 'x', on_settle = error }").unwrap();
    let mut played = plan.fill_seats().unwrap();
    let mut reader = reader_of(&played.games[0]);
    played.games[0].press(Action::Drop);
    let view = played.view();
    assert!(view.is_solo());
    assert!(view.fault().is_some());
    let events = view.events(0, &mut reader);
    assert!(matches!(events[0].event, Event::Spawned { .. }));
}

#[test]
fn records_can_go_by_totals_options_and_state() {
    let mut game = scripted(
        "return { name = 'x', state = { gems = 8 }, on_start = function(game)
           game.score = 500
           game.lines = 6
           game.level = 7
         end }",
    );
    game.steps_on(9);
    assert_eq!(game.figure(&Figure::Score), Some(500));
    assert_eq!(game.figure(&Figure::Lines), Some(6));
    assert_eq!(game.figure(&Figure::Level), Some(7));
    assert_eq!(game.figure(&Figure::Time), Some(9));
    assert_eq!(game.figure(&Figure::Option("level".into())), Some(1));
    assert_eq!(game.figure(&Figure::State("gems".into())), Some(8));
    assert_eq!(game.figure(&Figure::State("coins".into())), None);
    assert_eq!(game.state_lines(Owner::Mode), ["gems = 8"]);
}

#[test]
fn what_a_script_prints_is_handed_out_once() {
    let mut game = scripted("return { name = 'x', on_start = function() print('hello') end }");
    assert_eq!(game.take_printed().collect::<Vec<_>>(), ["hello"]);
    assert_eq!(game.take_printed().count(), 0);
}

#[test]
fn a_bot_can_ask_how_pieces_are_dealt_and_what_a_clear_is_worth() {
    assert!(game_of("marathon", "modern", "", &[]).deals_from_bag());
    assert!(!game_of("marathon", "console", "", &[]).deals_from_bag());

    let quad = at_level("modern", 1, "I", &[".GGGGGGGGG"; 5]).place(UPRIGHT_LEFT);
    let spare = game_of("versus", "modern", "", &[]);
    assert_eq!(spare.try_attack(&quad), Ok(4));
}
