//! The Tetris Bot Protocol, and the programs that speak it.

use serde_json::json;

use super::*;
use crate::bot::tbp::TbpMove;
use crate::engine::Offset;

/// Those of a move to (4, 2), which also has to survive being written and read again.
fn cells_of(piece: &str, orientation: &str) -> Vec<Offset> {
    let location = json!({ "type": piece, "orientation": orientation, "x": 4, "y": 2 });
    let read = serde_json::from_value::<TbpMove>(json!({ "location": location, "spin": "none" }));
    let target = read.unwrap().target().unwrap();
    let written = TbpMove::of(&target).unwrap();
    assert_eq!(written.target().as_ref(), Some(&target));
    target.cells
}

#[test]
fn the_protocol_turns_i_and_o_about_a_block() {
    assert_eq!(cells_of("I", "east"), [(4, 0), (4, 1), (4, 2), (4, 3)]);
    assert_eq!(cells_of("I", "south"), [(2, 2), (3, 2), (4, 2), (5, 2)]);
    assert_eq!(cells_of("O", "west"), [(3, 2), (3, 3), (4, 2), (4, 3)]);
}

#[test]
fn a_long_queue_is_kept_whole() {
    let queue = [["O"; 41].as_slice(), &["T"]].concat();
    let mut messages = vec![json!({ "type": "start", "hold": "O", "queue": queue, "board": [] })];
    for piece in 0..41 {
        let location = json!({ "type": "O", "orientation": "north", "x": piece % 5 * 2, "y": 0 });
        messages.push(json!({ "type": "play", "move": { "location": location } }));
    }
    messages.push(json!({ "type": "suggest" }));
    let input = Vec::from_iter(messages.iter().map(ToString::to_string)).join("\n");
    let mut output = Vec::new();
    let game = game_of("versus", "modern", "", &[]);
    crate::bot::serve::serve(&game, input.as_bytes(), &mut output).unwrap();
    let output = String::from_utf8(output).unwrap();
    assert!(output.contains(r#""orientation""#), "{output}");
}

#[cfg(unix)]
mod misbehaving {
    use std::time::Duration;

    use super::*;
    use crate::bot::duel::{Duel, Duellist};

    /// A shell script that plays along until it is asked for its first move.
    const UNTIL_ASKED: &str = r#"
        echo '{"type":"info","name":"Rude"}'; read rules
        echo '{"type":"ready"}'; read start; read suggest;"#;

    #[track_caller]
    fn assert_forfeits(command: &str, reason: &str) {
        let plan = plan_of("versus", "modern");
        let mut duel = Duel::new(plan, Duration::ZERO, Some(command.into())).unwrap();
        let result = duel.play(1).unwrap();
        let forfeit = result.forfeit.expect("a forfeit").to_string();
        assert!(forfeit.contains(reason), "{forfeit}");
        assert_eq!(result.winner, Some(Duellist::Own));
    }

    #[test]
    fn a_bot_that_stops_forfeits_by_name() {
        assert_forfeits(&format!("{UNTIL_ASKED} exit 1"), "'Rude' has stopped");
    }

    #[test]
    fn a_bot_that_suggests_a_piece_in_mid_air_forfeits() {
        let location = json!({ "type": "T", "orientation": "north", "x": 4, "y": 9 });
        let moves = [json!({ "location": location, "spin": "none" })];
        let suggestion = json!({ "type": "suggestion", "moves": moves });
        let command = format!("{UNTIL_ASKED} echo '{suggestion}'; cat >/dev/null");
        assert_forfeits(&command, "suggested no legal move");
    }

    /// Suggests each piece flat on the floor and facing south, which looks the same as north for
    /// some. It stops with the words that come back.
    fn suggesting_after(empty_answers: usize) -> String {
        let location = |piece| json!({ "type": piece, "orientation": "south", "x": 4, "y": 1 });
        let moves = ["Z", "S"].map(|it| json!({ "location": location(it), "spin": "none" }));
        let suggestion = json!({ "type": "suggestion", "moves": moves });
        let nothing = r#"echo '{"type":"suggestion","moves":[]}'; read again;"#;
        let report = r#"read play; case "$play" in
            *south*) echo '{"type":"error","reason":"as said"}';;
            *) echo '{"type":"error","reason":"reworded"}';; esac; cat >/dev/null"#;
        format!(
            "{UNTIL_ASKED} {} echo '{suggestion}'; {report}",
            nothing.repeat(empty_answers)
        )
    }

    fn fault_of(command: &str, patience: Duration) -> String {
        let mut outside = Outside::start(command, Duration::ZERO).unwrap();
        outside.patience = patience;
        let mut game = game_of("versus", "modern", "ZZZZZZZZ", &[]);
        let mut bot = Bot::with_brain(None, Brain::Outside(outside.into()));
        while bot.fault.is_none() {
            if game.piece().is_none() {
                game.step();
            }
            bot.act(&mut game);
            std::thread::yield_now();
        }
        bot.fault.unwrap().to_string()
    }

    #[test]
    fn a_move_is_repeated_as_it_was_suggested_even_after_answers_with_none() {
        for empty_answers in [0, 3] {
            let fault = fault_of(&suggesting_after(empty_answers), Duration::from_secs(60));
            assert!(fault.contains("as said"), "{fault}");
        }
    }

    #[test]
    fn a_bot_that_never_has_a_move_forfeits() {
        let nothing = r#"while echo '{"type":"suggestion","moves":[]}'; do read again; done"#;
        let fault = fault_of(
            &format!("{UNTIL_ASKED} {nothing}"),
            Duration::from_millis(300),
        );
        assert!(fault.contains("forfeits"), "{fault}");
    }

    #[test]
    fn a_bot_that_floods_forfeits() {
        assert_forfeits(r#"yes '{"type":"chatter"}'"#, "floods us with messages");
        assert_forfeits("cat /dev/zero", "floods us with an endless line");
    }

    #[test]
    fn a_bot_that_does_not_speak_the_protocol_forfeits() {
        assert_forfeits(
            "echo hello; cat >/dev/null",
            "not a message of the protocol",
        );
    }

    #[test]
    fn a_bot_that_says_nothing_forfeits() {
        let mut silent = Outside::start("cat >/dev/null", Duration::ZERO).unwrap();
        silent.patience = Duration::ZERO;
        let mut game = game_of("versus", "modern", "", &[]);
        let mut bot = Bot::with_brain(Some(29), Brain::Outside(silent.into()));
        run(&mut game, &mut bot, 100);
        assert!(game.has_given_up());
        let fault = bot.fault.unwrap().to_string();
        assert!(fault.contains("did not answer in time"), "{fault}");
    }
}
