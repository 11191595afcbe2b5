//! A match and its referee, also with games that are out of step, as they are across a network.
//!
//! These tests move each game by itself, and choose when the referee looks and what is delivered.

use super::*;
use crate::play::referee::{Attack, Sent};
use crate::script::SeatSet;

fn versus(seats: usize) -> Match {
    Match::filled(&plan_of("versus", "modern").setup, seats).unwrap()
}

/// A mode that extends `versus`, with these further fields in its table.
fn battle_with(fields: &str) -> Plan {
    let text = format!("return {{ name = 'x', extends = 'versus', {fields} }}");
    scripted_plan(&text).unwrap()
}

/// A battle for two with these functions in its `referee`.
fn refereed_by(functions: &str) -> Match {
    let text = format!("return {{ name = 'x', extends = 'versus', referee = {{ {functions} }} }}");
    scripted_plan(&text).unwrap().fill_seats().unwrap()
}

/// As if this seat had cleared rows that are worth so many.
fn attack(played: &mut Match, seat: usize, rows: u32) {
    let game = &mut played.games[seat];
    let rulings_seen = game.rulings_taken();
    game.outbox
        .push(Sent::Attack(Attack { rows, rulings_seen }));
    played.observe();
}

/// Ends a game in the frame in progress, without giving up.
fn knock_out(played: &mut Match, seat: usize) {
    played.games[seat].state_mut().end(Outcome::Lost);
}

fn garbage(to: usize, rows: u32) -> Ruling {
    Ruling::Garbage { to, rows }
}

fn cancel(to: usize, rows: u32) -> Ruling {
    Ruling::Cancel { to, rows }
}

#[test]
fn one_player_is_named_among_bots() {
    assert_eq!(versus(2).names, ["You", "Bot"]);
    assert_eq!(versus(3).names, ["You", "Bot 1", "Bot 2"]);
}

#[test]
fn an_attack_cancels_the_garbage_that_it_crossed_and_only_the_rest_goes_on() {
    let mut played = versus(2);
    attack(&mut played, 0, 2);
    attack(&mut played, 0, 3);
    let before = played.log.rulings.len();
    attack(&mut played, 1, 4);
    assert_eq!(played.log.rulings[before..], [cancel(1, 4)]);

    let before = played.log.rulings.len();
    attack(&mut played, 1, 4);
    assert_eq!(played.log.rulings[before..], [cancel(1, 1), garbage(0, 3)]);
}

#[test]
fn garbage_that_had_arrived_is_not_cancelled_again() {
    let mut played = versus(2);
    attack(&mut played, 0, 2);
    played.deliver(1);
    attack(&mut played, 1, 3);
    assert_eq!(played.log.rulings, [garbage(1, 2), garbage(0, 3)]);
}

#[test]
fn the_mode_hears_nothing_of_an_attack_that_was_used_up() {
    let mut played = refereed_by("route = function(match, seat) match:send(3 - seat, 5) end");
    attack(&mut played, 0, 1);
    attack(&mut played, 1, 1);
    assert_eq!(played.log.rulings, [garbage(1, 5), cancel(1, 1)]);
}

#[test]
fn no_garbage_is_sent_that_has_no_rows_or_follows_the_end_of_the_round() {
    let mut played = refereed_by(
        "route = function(match)
           match:send(2, 0)
           match:end_round(1)
           match:send(2, 1)
         end",
    );
    attack(&mut played, 0, 1);
    assert_eq!(
        played.log.rulings,
        [Ruling::RoundOver {
            winners: SeatSet::of([0])
        }]
    );
}

#[test]
fn an_attack_that_comes_late_does_not_count_in_the_next_round() {
    let mut played = versus(2);
    played.log.push(Ruling::RoundOver {
        winners: SeatSet::NOBODY,
    });
    played.next_round();
    attack(&mut played, 0, 4);
    assert_eq!(played.log.rulings.last(), Some(&Ruling::NextRound));
}

#[test]
fn an_ending_is_judged_only_once_the_others_have_passed_its_frame() {
    let mut played = versus(2);
    for game in &mut played.games {
        game.steps_on(5);
    }
    knock_out(&mut played, 0);
    played.observe();
    assert_eq!(
        played.log.rulings,
        [],
        "the other may yet end in this frame"
    );

    played.games[1].steps_on(1);
    played.observe();
    assert_eq!(
        played.log.rulings,
        [Ruling::RoundOver {
            winners: SeatSet::of([1])
        }]
    );
}

#[test]
fn the_frames_of_a_round_count_from_its_start() {
    let mut game = game_of("versus", "modern", "", &[]);
    game.steps_on(100);
    game.apply(Input::Ruling(SeatRuling::RoundOver { won: true }));
    game.apply(Input::Ruling(SeatRuling::NextRound));
    game.steps_on(7);
    assert_eq!(game.progress(2), Some(7));
    assert_eq!(game.progress(1), None);
}

#[test]
fn the_first_to_reach_the_goal_wins_the_round() {
    let mut played = versus(2);
    played.games[1].state_mut().end(Outcome::Won);
    played.step();
    assert_eq!(played.log.wins, [0, 1]);
}

#[test]
fn a_round_that_the_mode_does_not_decide_is_drawn_when_all_are_out() {
    let mut played = refereed_by("judge = function() end");
    knock_out(&mut played, 0);
    played.step();
    assert_eq!(played.log.rulings, []);
    knock_out(&mut played, 1);
    played.step();
    assert_eq!(
        played.log.rulings,
        [Ruling::RoundOver {
            winners: SeatSet::NOBODY
        }]
    );
}

#[test]
fn a_player_who_has_given_up_sits_out_the_later_rounds() {
    let mut played = versus(3);
    played.games[2].apply(Input::GiveUp);
    knock_out(&mut played, 1);
    played.step();
    played.next_round();
    played.step();
    assert!(played.games[1].is_running());
    assert!(!played.games[2].is_running());

    played.step();
    knock_out(&mut played, 1);
    played.step();
    assert_eq!(played.log.wins, [2, 0, 0]);
}

#[test]
fn no_round_is_opened_during_one_or_after_the_match() {
    let mut played = versus(2);
    played.next_round();
    assert_eq!(played.log.round, 1);

    played.games[1].apply(Input::GiveUp);
    played.step();
    assert!(played.is_over());
    played.next_round();
    assert_eq!(played.log.round, 1);
}

#[test]
fn calling_a_match_off_leaves_no_winner_unless_it_had_one() {
    let mut played = versus(2);
    played.call_off();
    assert_eq!(
        played.log.rulings,
        [Ruling::MatchOver {
            winners: SeatSet::NOBODY
        }]
    );

    let mut played = versus(2);
    played.games[1].apply(Input::GiveUp);
    played.step();
    played.call_off();
    assert_eq!(played.outcome_for(0), Outcome::Won);
}

#[test]
fn a_ruling_cannot_give_the_match_to_a_seat_that_there_is_not() {
    let mut played = versus(2);
    played.log.push(Ruling::MatchOver {
        winners: SeatSet::of([2]),
    });
    assert_eq!(played.log.winners, SeatSet::NOBODY);
}

#[test]
fn a_referee_that_has_failed_is_not_asked_again() {
    let mut played = refereed_by(
        "route = function(match)
           match.state.calls = (match.state.calls or 0) + 1
           error('call ' .. match.state.calls)
         end",
    );
    assert_eq!(played.check(), Ok(()));
    attack(&mut played, 0, 1);
    played.observe();
    let error = played.check().unwrap_err().to_string();
    assert!(error.ends_with("call 1"), "{error}");
}

#[test]
fn a_take_over_forgets_garbage_that_the_tapes_never_had() {
    let text = "return { name = 'x', extends = 'versus',
                  rules = { pieces = 'I', width = 4, attack = { 1 } } }";
    let mut played = scripted_plan(text).unwrap().fill_seats().unwrap();
    played.games[0].keys("drop");
    // At the time, that attack led to some other ruling than a referee would make of it now.
    played.games[0].outbox.clear();
    played.log.push(cancel(1, 1));
    played.step();

    let mut resumed = played_again(&played);
    resumed.games[1].outbox.push(Sent::Attack(Attack {
        rows: 3,
        rulings_seen: 0,
    }));
    resumed.observe();
    assert_eq!(resumed.log.rulings, [garbage(0, 3)]);
}

#[test]
fn the_level_is_personal_and_so_is_any_option_that_says_so() {
    let plan = scripted_plan(
        "return { name = 'x', options = {
           { id = 'shared', default = true }, { id = 'own', default = true, personal = true } } }",
    );
    let options = plan.unwrap().pairing.mode.options;
    let personal = options.iter().filter(|option| option.is_personal());
    assert_eq!(Vec::from_iter(personal.map(|it| &it.id)), ["level", "own"]);
}

#[test]
fn seats_are_placed_by_how_long_they_lasted_and_those_who_fell_together_share_a_place() {
    let plan = plan_of("versus", "modern").with_option("wins", 1).unwrap();
    let mut played = Match::filled(&plan.setup, 5).unwrap();
    for fallen in [&[3][..], &[0, 4], &[1]] {
        for &seat in fallen {
            knock_out(&mut played, seat);
        }
        played.step();
        played.step();
    }
    let places = Vec::from_iter(played.placings().iter().map(|it| (it.seat, it.place)));
    assert_eq!(places, [(2, 1), (1, 2), (0, 3), (4, 3), (3, 5)]);
}

#[test]
fn seconds_are_counted_from_the_start_of_each_round() {
    let hook = "on_second = function(game, seconds) print(game.round, seconds, game.frame) end";
    let plan = battle_with(hook);
    let mut played = plan.fill_seats().unwrap();
    played.games[0].steps_on(130);
    knock_out(&mut played, 1);
    played.rule_at_once();
    played.next_round();
    played.rule_at_once();
    played.games[0].steps_on(50);
    assert!(played.games[0].view().quiet_steps() <= 10);
    played.games[0].steps_on(11);
    let heard = ["1  1  60", "1  2  120", "2  1  191"];
    assert_eq!(played.games[0].printed(), heard);
}

#[test]
fn the_referee_knows_each_seats_options_and_height() {
    let plan = battle_with(
        "referee = { route = function(match)
           match:send(2, match.seat_options[2].level * 10 + match.stack_heights[2]) end }",
    );
    let entrant = |level| Entrant {
        name: "Ann".into(),
        setup: plan.clone().with_option("level", level).unwrap().setup,
    };
    let mut played = Match::new(vec![entrant(1), entrant(7)]).unwrap();
    played.games[1].set_stack(&["GGGGGGGGG."; 3]);
    attack(&mut played, 0, 1);
    assert_eq!(played.log.rulings, [garbage(1, 73)]);
}

#[test]
fn bots_fill_the_usual_seats_and_share_the_level_but_no_personal_option() {
    let plan = battle_with(
        "usual_players = 3,
         options = { { id = 'own', default = false, personal = true } },
         on_start = function(game) print(game.level, game.options.own) end",
    );
    let plan = plan.with_option("own", true).unwrap();
    let played = plan.with_option("level", 5).unwrap().fill_seats().unwrap();
    let printed = Vec::from_iter(played.games.iter().flat_map(Game::printed));
    assert_eq!(printed, ["5  true", "5  false", "5  false"]);
}

#[test]
fn each_seat_has_its_own_team_and_handicap() {
    let entrant = |(team, percent)| {
        let plan = plan_of("teams", "modern")
            .with_option("team", team)
            .unwrap();
        Entrant {
            name: "Ann".into(),
            setup: plan.with_option("handicap_attack", percent).unwrap().setup,
        }
    };
    let wishes = [("B", 100), ("B", 50), ("auto", 100)];
    let mut played = Match::new(wishes.map(entrant).into()).unwrap();
    played.step();
    attack(&mut played, 0, 2);
    attack(&mut played, 1, 2);
    played.rule_at_once();
    let waiting = [0, 1, 2].map(|seat| played.games[seat].engine().waiting.rows());
    assert_eq!(waiting, [0, 0, 3]);
    knock_out(&mut played, 2);
    played.step();
    assert_eq!(played.log.wins, [1, 1, 0]);
}

#[test]
fn hints_for_the_bot_add_up_unless_they_are_dropped() {
    use crate::script::Hint;
    let hints_of = |plan: Plan| {
        let game = plan.start().unwrap();
        [Hint::Rate, Hint::Keys].map(|hint| game.has_hint(hint))
    };
    assert_eq!(
        hints_of(battle_with("bot = { rate = print }")),
        [true, true]
    );
    assert_eq!(hints_of(battle_with("bot = true")), [false, false]);
}
