//! The named levels, and their mistakes.

use super::*;
use crate::bot::levels::{LEVELS, Level};
use crate::bot::mistakes::Mistakes;
use crate::bot::model::Model;
use crate::bot::position::Position;

fn marathon_by(mut bot: Bot, frames: u32) -> Game {
    let mut game = game_of("constant-level", "modern", "", &[]);
    run(&mut game, &mut bot, frames);
    game
}

#[test]
fn a_difficulty_has_the_highest_level_that_it_reaches() {
    assert!(LEVELS.is_sorted_by(|lower, higher| lower.difficulty < higher.difficulty));
    for level in &LEVELS {
        assert_eq!(Level::of(level.difficulty), level);
    }
    assert_eq!(Level::of(0), &LEVELS[0]);
    assert_eq!(Level::of(LEVELS[2].difficulty - 1), &LEVELS[1]);
}

#[test]
fn a_strength_is_a_number_or_a_name() {
    assert_eq!(" 12".parse(), Ok(Strength::Numbered(12)));
    assert_eq!("NOVICE".parse(), Ok(Strength::Named(&LEVELS[1])));
    for typed in ["30", "-1", "", "hard"] {
        let choices = typed.parse::<Strength>().unwrap_err();
        assert!(choices.contains("0 to 29") && choices.contains("casual"));
    }
}

#[test]
fn a_name_stands_for_a_number_only_in_the_option_that_bots_go_by() {
    let (battle, solo) = (plan_of("vs-ai", "modern"), plan_of("marathon", "modern"));
    let value = |plan: &crate::play::Plan, id, typed| option_value(&plan.pairing.mode, id, typed);
    let casual = LEVELS[2].difficulty.to_string();
    assert_eq!(value(&battle, DIFFICULTY, "casual").unwrap(), casual);
    assert_eq!(value(&battle, "level", "casual").unwrap(), "casual");
    assert_eq!(value(&solo, DIFFICULTY, "casual").unwrap(), "casual");
    let why = value(&battle, DIFFICULTY, "expret")
        .unwrap_err()
        .to_string();
    assert!(why.contains("0 to 29") && why.contains("expert"), "{why}");
}

#[test]
fn a_level_plays_the_same_way_every_time() {
    let play = || marathon_by(Bot::opponent(10, Brain::ahead(10)), 3000).checksum();
    assert_eq!(play(), play());
}

#[test]
fn a_beginner_clears_rows_but_never_holds() {
    let game = marathon_by(Bot::opponent(4, Brain::usual()), 9000);
    assert!(game.lines() >= 10);
    assert!(game.engine().held_letter().is_none());
}

#[test]
fn weak_levels_overlook_places_and_slip_and_the_strongest_does_neither() {
    let mut game = game_of("constant-level", "modern", "", &[]);
    let (model, mut bot) = (Model::unhurried(&game), quick(29));
    let (mut overlooked, mut slips) = ([0; 2], [0; 2]);
    for frame in (20..4000).step_by(20) {
        run(&mut game, &mut bot, frame);
        let position = Position::of(&game.engine());
        let targets = position.targets(&model);
        for (index, level) in [&LEVELS[0], &LEVELS[6]].into_iter().enumerate() {
            let mistakes = Mistakes::new(level, &position, &model);
            overlooked[index] += targets.len() - mistakes.noticed(&targets).len();
            let meant = 2.min(targets.len().saturating_sub(1));
            slips[index] +=
                usize::from(!targets.is_empty() && mistakes.landing(meant, &targets) != meant);
        }
    }
    assert!(
        overlooked[0] > 0 && slips[0] > 0,
        "{overlooked:?} {slips:?}"
    );
    assert_eq!((overlooked[1], slips[1]), (0, 0));
}
