//! What a replay keeps of a match, and whose fault it is when one does not play.

use super::*;
use crate::error::{Error, ErrorKind};

fn stored_and_read(played: &Match) -> Replay {
    let file = Replay::of(played, true).to_bytes().unwrap();
    Replay::from_bytes(&file).unwrap()
}

fn solo_replay() -> Replay {
    stored_and_read(&plan_of("dig", "classic").fill_seats().unwrap())
}

#[test]
fn a_replay_names_its_mode_and_rule_set() {
    let replay = solo_replay();
    assert_eq!(replay.mode(), "dig");
    assert_eq!(replay.rules(), "classic");
}

#[test]
fn each_seat_is_played_again_with_its_own_options() {
    let entrant = |level| {
        let plan = plan_of("versus", "modern").with_option("level", level);
        Entrant {
            name: format!("Level {level}"),
            setup: plan.unwrap().setup,
        }
    };
    let played = Match::new(vec![entrant(2), entrant(9)]).unwrap();
    let games = stored_and_read(&played).play().unwrap();
    assert_eq!(games.iter().map(Game::level).collect::<Vec<_>>(), [2, 9]);
}

#[test]
fn the_serde_form_has_the_log_where_version_1_had_it() {
    let mut played = plan_of("versus", "modern").fill_seats().unwrap();
    played.call_off();
    let form = serde_json::to_value(Replay::of(&played, true)).unwrap();
    assert_eq!(
        form["log"],
        serde_json::json!([{"MatchOver": {"winner": null}}])
    );
}

/// Otherwise each field that is added would make every file too new for the release before.
#[test]
fn a_field_that_a_game_does_not_use_is_not_written() {
    const HEADER: usize = "MOONSTACK".len() + 2 + 4 + 8;
    let file = solo_replay().to_bytes().unwrap();
    let body = miniz_oxide::inflate::decompress_to_vec(&file[HEADER..]).unwrap();
    let fields: serde_json::Value = serde_json::from_slice(&body).unwrap();
    assert_eq!(fields["practice"], true);
    for unused in ["pieces", "board", "log"] {
        assert_eq!(fields.get(unused), None, "{unused}");
    }
}

#[test]
fn a_file_too_large_to_be_opened_is_not_written() {
    let mut incompressible = vec![0; 16 << 20];
    blake3::Hasher::new()
        .finalize_xof()
        .fill(&mut incompressible);
    let error = seal(2, 1, &incompressible).unwrap_err();
    assert_eq!(error.to_string(), "this game is too large to store");
}

#[test]
fn a_layout_or_engine_numbered_zero_is_damaged_and_not_newer() {
    for file in [b"MOONSTACK\x00\x01", b"MOONSTACK\x02\x00"] {
        let error = Replay::from_bytes(file).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Damaged);
    }
}

#[test]
fn a_set_up_that_cannot_be_played_is_the_files_fault() {
    let mut replay = solo_replay();
    replay.setup.pieces = "?".into();
    assert_eq!(replay.play().err().unwrap().kind(), ErrorKind::Damaged);
}

#[test]
fn a_slow_machine_says_nothing_against_a_later_releases_file() {
    let mut form = serde_json::to_value(solo_replay()).unwrap();
    let additions = &mut form["setup"]["bundle"]["additions.json"]["text"];
    *additions = r#"{"release": "999.0.0"}"#.into();
    let later: Replay = serde_json::from_value(form).unwrap();
    let explained = |kind| later.explain(Error::of(kind, "why")).kind();
    assert_eq!(explained(ErrorKind::Script), ErrorKind::Newer);
    assert_eq!(explained(ErrorKind::Slow), ErrorKind::Slow);
}

#[test]
fn a_checksum_is_shown_with_all_sixteen_digits() {
    let checksum = Checksum([0, 1, 2, 3, 4, 5, 0xab, 0xff]);
    assert_eq!(checksum.to_string(), "000102030405abff");
}
