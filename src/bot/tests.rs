use std::collections::HashSet;
use std::time::Duration;

use super::duel::Duel;
use super::model::Model;
use super::search::{Placement, Position};
use super::steering::Steering;
use super::tbp::Move;
use super::*;
use crate::engine::{Random, Spin};
use crate::play::testing::*;
use crate::play::{Game, Input, Match, Replay, SeatRuling};
use crate::script::{Catalog, Kind, Outcome};

fn quick(difficulty: u32) -> Bot {
    Bot::with_brain(Some(difficulty), Brain::Here(Effort::Width(8)))
}

fn run(game: &mut Game, bot: &mut Bot, frames: u32) {
    while game.is_running() && game.frame() < frames {
        bot.act(game);
        game.steps_on(1);
    }
}

#[test]
fn the_look_ahead_finds_the_same_places_as_the_engine() {
    let mut random = Random::new(1, 1);
    for round in 0..400 {
        let rows: Vec<String> = (0..8)
            .map(|y| {
                (0..10)
                    .map(|x| {
                        if x != y && random.index(8) < 2 + y / 2 {
                            'G'
                        } else {
                            '.'
                        }
                    })
                    .collect()
            })
            .collect();
        let (rules, letter) = (
            ["modern", "classic"][round % 2],
            &"IJLOSTZ"[round % 7..][..1],
        );
        let mut game = game_of(
            "marathon",
            rules,
            &letter.repeat(2),
            &rows.iter().map(String::as_str).collect::<Vec<_>>(),
        );
        game.await_piece();
        let (model, engine) = (Model::unhurried(&game), &game.engine());
        let (foreseen, real) = (
            Position::of(engine).placements(&model),
            Steering::explore(engine, 0, 0).placements().to_vec(),
        );
        let cells = |all: &[Placement]| {
            all.iter()
                .map(|placement| placement.cells.clone())
                .collect::<HashSet<_>>()
        };
        assert_eq!(cells(&foreseen), cells(&real), "{rules} {letter} {rows:#?}");
        assert!(
            foreseen
                .iter()
                .filter(|placement| placement.spin != Spin::None)
                .all(|spin| real.contains(spin))
        );
    }
}

#[test]
fn it_takes_a_t_spin_and_holds_to_get_one() {
    let mut game = game_of(
        "marathon",
        "modern",
        "OTJLSZ",
        &["GGGG......", "GGG...GGGG", "GGGG.GGGGG"],
    );
    run(&mut game, &mut Bot::new(29), 200);
    assert!(game.engine().stats.spins > 0);
}

#[test]
fn its_pace_is_exact_on_average() {
    for (difficulty, frames_a_key) in [(0, 52.0), (10, 17.552_766), (29, 2.229_4)] {
        let mut game = game_of("constant-level", "modern", "", &[]);
        run(&mut game, &mut quick(difficulty), 3000);
        let measured = f64::from(game.tape()[game.tape().len() - 1].frame - game.tape()[0].frame)
            / (game.tape().len() - 1) as f64;
        assert!((measured / frames_a_key - 1.0).abs() < 0.002, "{measured}");
    }
}

#[test]
fn it_clears_rows_in_every_mode_and_under_every_rule_set() {
    let catalog = Catalog::built_in();
    let modes = catalog
        .ids(Kind::Mode)
        .into_iter()
        .map(|mode| (mode, "modern"));
    for (mode, rules) in modes.chain(
        catalog
            .ids(Kind::Rules)
            .into_iter()
            .map(|rules| ("marathon", rules)),
    ) {
        let mut game = game_of(mode, rules, "", &[]);
        run(&mut game, &mut quick(29), 2500);
        // Spite exists to deny clears, so there it only has to stack well.
        assert!(
            game.lines() >= 2 || mode == "spite" && game.pieces() > 30,
            "{mode} under {rules}: {} lines",
            game.lines()
        );
    }
}

#[test]
fn thinking_ahead_has_an_answer_for_any_garbage_without_being_waited_for() {
    for rows in 0..=20 {
        let (mut game, mut bot) = (
            game_of("marathon", "classic", "", &[]),
            Bot::with_brain(Some(29), Brain::ahead(29)),
        );
        game.apply(Input::Ruling(SeatRuling::Garbage(rows)));
        run(&mut game, &mut bot, 400);
        assert!(
            game.pieces() >= 5 || rows > 12 && game.outcome() == Outcome::Lost,
            "{rows} rows"
        );
    }
}

#[test]
fn the_fastest_bot_beats_the_slowest_and_the_replay_needs_neither() {
    let mut played = Match::filled(&plan_of("vs-ai", "modern").setup, 2).unwrap();
    let mut crew = Crew::new(0..2, |seat| quick([29, 0][seat]));
    while !played.is_over() {
        played.next_round();
        crew.act(&mut played);
        played.step();
    }
    assert_eq!(
        (played.log.wins.as_slice(), played.outcome_for(0)),
        (&[3, 0][..], Outcome::Won)
    );
    assert_eq!(
        Replay::of(&played, false).play().unwrap()[1].checksum(),
        played.games[1].checksum()
    );
}

#[test]
fn the_protocol_turns_i_and_o_about_a_block() {
    let cells = |piece: &str, orientation: &str| {
        let json = serde_json::json!({ "location": { "type": piece, "orientation": orientation, "x": 4, "y": 2 }, "spin": "none" });
        let placement = serde_json::from_value::<Move>(json)
            .unwrap()
            .placement()
            .unwrap();
        assert_eq!(
            Move::of(&placement).unwrap().placement().as_ref(),
            Some(&placement)
        );
        placement.cells
    };
    assert_eq!(cells("I", "east"), [(4, 0), (4, 1), (4, 2), (4, 3)]);
    assert_eq!(cells("I", "south"), [(2, 2), (3, 2), (4, 2), (5, 2)]);
    assert_eq!(cells("O", "west"), [(3, 2), (3, 3), (4, 2), (4, 3)]);
}

#[cfg(unix)]
#[test]
fn an_outside_bot_that_misbehaves_forfeits_with_the_reason() {
    const POLITE: &str = r#"echo '{"type":"info","name":"Rude"}'; read rules; echo '{"type":"ready"}'; read start; read suggest;"#;
    let floating = r#"{"type":"suggestion","moves":[{"location":{"type":"T","orientation":"north","x":4,"y":9},"spin":"none"}]}"#;
    for (command, reason) in [
        (format!("{POLITE} exit 1"), "'Rude' has stopped"),
        (
            format!("{POLITE} echo '{floating}'; cat >/dev/null"),
            "suggested no legal move",
        ),
        (
            "yes '{\"type\":\"chatter\"}'".into(),
            "floods us with messages",
        ),
        ("cat /dev/zero".into(), "floods us with an endless line"),
        (
            "echo hello; cat >/dev/null".into(),
            "not a message of the protocol",
        ),
    ] {
        let bout = Duel::new(plan_of("versus", "modern"), Duration::ZERO, Some(command))
            .unwrap()
            .play(1)
            .unwrap();
        assert!(
            bout.winner == Some(0) && bout.forfeit.as_ref().unwrap().to_string().contains(reason),
            "{:?}",
            bout.forfeit
        );
    }
    let mut silent = Outside::start("cat >/dev/null", Duration::ZERO).unwrap();
    silent.patience = Duration::ZERO;
    let (mut game, mut bot) = (
        game_of("versus", "modern", "", &[]),
        Bot::with_brain(Some(29), Brain::Outside(silent.into())),
    );
    run(&mut game, &mut bot, 100);
    assert!(
        game.has_given_up()
            && bot
                .fault
                .unwrap()
                .to_string()
                .contains("did not answer in time")
    );
}
