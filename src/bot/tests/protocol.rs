//! The Tetris Bot Protocol, and the programs that speak it.

use serde_json::json;

#[cfg(unix)]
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
