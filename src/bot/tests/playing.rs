//! The built-in bot in real games.

use super::*;
use crate::engine::Event;
use crate::play::{EventReader, Input, Match, Replay, SeatRuling};
use crate::script::{Catalog, Kind, Outcome};

#[test]
fn it_takes_a_t_spin_and_holds_to_get_one() {
    let slot = ["GGGG......", "GGG...GGGG", "GGGG.GGGGG"];
    let mut game = game_of("marathon", "modern", "OTJLSZ", &slot);
    run(&mut game, &mut Bot::new(29), 200);
    assert!(game.engine().stats.spins > 0);
}

#[test]
fn its_pace_is_exact_on_average() {
    for (difficulty, frames_a_key) in [(0, 52.0), (10, 17.552_766), (29, 2.229_4)] {
        let mut game = game_of("constant-level", "modern", "", &[]);
        run(&mut game, &mut quick(difficulty), 3000);
        let keys = game.tape();
        let gaps = keys.len() - 1;
        let measured = f64::from(keys[gaps].frame - keys[0].frame) / gaps as f64;
        assert!((measured / frames_a_key - 1.0).abs() < 0.002, "{measured}");
    }
}

fn assert_clears_rows(mode: &str, rules: &str) {
    let mut game = game_of(mode, rules, "", &[]);
    run(&mut game, &mut quick(29), 2500);
    let lines = game.lines();
    assert!(lines >= 2, "{mode} under {rules}: {lines} lines");
}

fn assert_pops_blocks(mode: &str) {
    let mut game = game_of(mode, "modern", "", &[]);
    let mut reader = EventReader::default();
    reader.read(&game);
    run(&mut game, &mut quick(29), 2500);
    let events = reader.read(&game);
    let pops = events
        .iter()
        .filter(|timed| matches!(timed.event, Event::Popped { .. }));
    assert!(pops.count() >= 2, "{mode}");
}

#[test]
fn it_clears_rows_or_pops_blocks_in_every_mode() {
    for mode in Catalog::built_in().ids(Kind::Mode) {
        if game_of(mode, "modern", "", &[]).engine().rules.clears {
            assert_clears_rows(mode, "modern");
        } else {
            assert_pops_blocks(mode);
        }
    }
}

#[test]
fn it_presses_the_keys_and_takes_the_choices_that_a_mode_advises() {
    let mut game = crate::play::testing::scripted(
        "return { name = 'x', actions = { 'Zap' }, state = { zaps = 0 },
          bot = {
            keys = function(game) return game.state.zaps < 2 and { 'special-1' } or nil end,
            answer = function(_, question, labels) return #labels end,
          },
          on_action = function(game) game.state.zaps = game.state.zaps + 1 print('zap') end,
          on_settle = function(game) if game.placed == 1 then game:ask('?', { 'a', 'b' }) end end,
          on_answer = function(_, _, _, label) print(label) end }",
    );
    run(&mut game, &mut quick(29), 100);
    assert_eq!(game.printed(), ["zap", "zap", "b"]);
    assert!(game.pieces() > 2);
}

#[test]
fn it_clears_rows_under_every_rule_set() {
    for rules in Catalog::built_in().ids(Kind::Rules) {
        assert_clears_rows("marathon", rules);
    }
}

#[test]
fn thinking_ahead_has_an_answer_for_any_garbage_without_being_waited_for() {
    for rows in 0..=20 {
        let mut game = game_of("marathon", "classic", "", &[]);
        let mut bot = Bot::with_brain(Some(29), Brain::ahead(29));
        game.apply(Input::Ruling(SeatRuling::Garbage(rows)));
        run(&mut game, &mut bot, 400);
        let was_buried = rows > 12 && game.outcome() == Outcome::Lost;
        assert!(game.pieces() >= 5 || was_buried, "{rows} rows");
    }
}

fn battle() -> Match {
    Match::filled(&plan_of("vs-ai", "modern").setup, 2).unwrap()
}

#[test]
fn the_fastest_bot_beats_the_slowest_and_the_replay_needs_neither() {
    const AN_HOUR: u32 = 216_000;
    let mut played = battle();
    let mut crew = Crew::default();
    crew.seat(0, quick(29));
    crew.seat(1, quick(0));
    for _ in 0..AN_HOUR {
        if played.is_over() {
            break;
        }
        played.next_round();
        crew.act(&mut played);
        played.step();
    }
    assert_eq!(played.log.wins, [3, 0]);
    assert_eq!(played.outcome_for(0), Outcome::Won);
    let replayed = Replay::of(&played, false).play().unwrap();
    assert_eq!(replayed[1].checksum(), played.games[1].checksum());
}

#[test]
fn equal_bots_of_a_crew_open_differently() {
    let mut played = battle();
    let mut crew = Crew::new(0..2, |_| quick(29));
    for _ in 0..30 {
        crew.act(&mut played);
        played.step();
    }
    assert_ne!(played.games[0].stack(), played.games[1].stack());
}
