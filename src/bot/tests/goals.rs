//! The bot in modes that tell it what they are played for, and the networks that it judges by.

use super::*;
use crate::bot::goal::Goal;
use crate::bot::learned::{FOR_BATTLE, FOR_DIGGING};
use crate::bot::levels::Repertoire;
use crate::bot::model::Model;
use crate::bot::position::Position;
use crate::engine::{Event, Spin};
use crate::play::Plan;
use crate::script::Outcome;

/// Places pieces in no time, until the game is over or has had so many.
fn played(plan: Plan, width: usize, pieces: u32) -> Game {
    let mut game = plan.start().unwrap();
    let mut bot = Bot::with_brain(None, Brain::Here(Effort::Width(width)));
    while game.is_running() && game.pieces() < pieces {
        bot.act(&mut game);
        game.step();
    }
    game
}

fn with_goal(body: &str) -> Game {
    scripted(&format!(
        "return {{ name = 'x', bot = {{ goal = function(game) {body} end }} }}"
    ))
}

#[test]
fn both_networks_fit_the_facts_that_they_are_told() {
    assert!(FOR_BATTLE.is_some() && FOR_DIGGING.is_some());
}

#[test]
fn the_network_for_battles_is_used_only_in_the_game_that_it_knows() {
    let uses_it = |mode, rules| {
        let game = game_of(mode, rules, "", &[]);
        let model = Model::unhurried(&game).knowing(Repertoire::Learned, &game);
        model.for_battle.is_some()
    };
    assert!(uses_it("versus", "modern"));
    assert!(!uses_it("versus", "classic"));
    assert!(!uses_it("marathon", "modern"));
}

#[test]
fn a_network_gives_its_verdict_in_points_without_previews_too() {
    let mut game = plan_of("dig", "modern").start().unwrap();
    game.await_piece();
    let position = Position::with_goal(&game.engine(), &game).unwrap();
    let mut model = Model::unhurried(&game).knowing(Repertoire::Learned, &game);
    let [seeing, blind] = [true, false].map(|has_previews| {
        model.has_previews = has_previews;
        let value_of = |target: &_| {
            let only = std::slice::from_ref(target);
            let verdict = position.search(&model, only, Effort::Width(8), &|| false);
            verdict.unwrap().value
        };
        let mut values = Vec::from_iter(position.targets(&model).iter().map(value_of));
        values.sort_by(f32::total_cmp);
        values[values.len() - 1] - values[0]
    });
    assert!(blind > seeing / 5.0, "{blind} and {seeing}");
}

#[test]
fn it_digs_with_few_pieces() {
    let plan = plan_of("dig", "modern").with_option("rows", 30).unwrap();
    assert_eq!(played(plan, 20, 100).outcome(), Outcome::Won);
}

#[test]
fn it_ends_a_sprint_with_almost_nothing_left() {
    let game = played(plan_of("sprint", "modern"), 30, 103);
    assert_eq!(game.outcome(), Outcome::Won);
}

#[test]
fn it_spins_other_pieces_than_the_t_where_that_counts() {
    let mut game = game_of("constant-level", "league", "", &[]);
    let (mut reader, mut bot, mut spins) = (reader_of(&game), quick(29), 0);
    for frame in (0..4000).step_by(50) {
        run(&mut game, &mut bot, frame);
        for timed in reader.read(&game) {
            if let Event::Settled(lock) = timed.event {
                spins +=
                    u32::from(lock.letter != b'T' && lock.spin != Spin::None && lock.lines() > 0);
            }
        }
    }
    assert!(spins >= 3, "{spins}");
}

#[test]
fn rows_of_a_goal_move_down_as_others_clear() {
    assert_eq!(Goal::Rows(0b1_0110).after(0b0_1010), Goal::Rows(0b110));
    assert_eq!(Goal::Lines(3).after(0b1111), Goal::Lines(0));
}

#[test]
fn a_hint_names_rows_or_lines_or_nothing() {
    for (body, goal) in [
        ("return { rows = { 1, 3 }, lines = 9 }", Goal::Rows(0b101)),
        ("return { rows = {}, lines = 9 }", Goal::Lines(9)),
        ("return { lines = -2 }", Goal::Attack),
        ("return nil", Goal::Attack),
        ("return false", Goal::Attack),
    ] {
        let game = with_goal(body);
        let position = Position::with_goal(&game.engine(), &game).unwrap();
        assert_eq!(position.goal, goal, "{body}");
    }
}

#[test]
fn a_wrong_goal_is_named() {
    for (body, cause) in [
        ("return 7", "table"),
        ("return { row = { 1 } }", "rows"),
        ("return { rows = { 0 } }", "rows"),
        ("return { lines = 'all' }", "lines"),
    ] {
        let (mut game, mut bot) = (with_goal(body), quick(29));
        run(&mut game, &mut bot, 100);
        let fault = bot.fault.expect(body).to_string();
        assert!(fault.contains("goal") && fault.contains(cause), "{fault}");
    }
}
