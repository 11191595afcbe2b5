use serde_json::{Value, json};

use super::*;
use crate::engine::{Action, EngineVersion, Random, Stroke};
use crate::play::testing::{TestGame, plan_of, scripted_plan};

const OF_VERSION_1: &[u8] = include_bytes!("../../../tests/compatibility/v1/battle.replay");

fn recorded() -> Replay {
    let plan = plan_of("rising-garbage", "modern").with_seed(5);
    let mut played = Match::filled(&plan.setup, 1).unwrap();
    let mut keys = ["left", "cw", "right right", "drop", "hold"]
        .into_iter()
        .cycle();
    while !played.is_over() {
        played.games[0].keys(keys.next().unwrap());
        played.games[0].steps_on(7);
    }
    Replay::of(&played, false)
}

/// The file of [`recorded`], after a change to its JSON.
fn file_with(change: impl FnOnce(&mut Value)) -> Vec<u8> {
    let mut json = layout2::to_json(&recorded()).unwrap();
    change(&mut json);
    envelope::seal(
        2,
        EngineVersion::CURRENT.number(),
        json.to_string().as_bytes(),
    )
    .unwrap()
}

fn refusal(file: &[u8]) -> Error {
    Replay::from_bytes(file)
        .and_then(|replay| replay.play())
        .err()
        .expect("it is refused")
}

#[test]
fn a_replay_is_small_and_comes_back_whole() {
    let replay = recorded();
    let file = replay.to_bytes().unwrap();
    assert!(file.len() < 6000, "{}", file.len());
    assert_eq!(Replay::from_bytes(&file).unwrap(), replay);
    assert_eq!(Some(replay.play().unwrap()[0].checksum()), replay.checksum);
}

#[test]
fn a_replay_of_version_1_keeps_its_engine_when_it_is_stored_again() {
    let old = Replay::from_bytes(OF_VERSION_1).unwrap();
    let file = old.to_bytes().unwrap();
    assert_eq!(file[9..11], [2, 1]);
    let again = Replay::from_bytes(&file).unwrap();
    assert_eq!(again, old);
    assert_eq!(again.play().unwrap()[0].setup.engine, EngineVersion::FIRST);
}

#[test]
fn seeking_back_and_forth_reaches_the_same_states() {
    let mut playback = Playback::new(recorded()).unwrap();
    let mut checksum_at = |position| {
        playback.seek(position).unwrap();
        playback.played.checksum()
    };
    let early = checksum_at(50);
    let late = checksum_at(200);
    assert_ne!(early, late);
    assert_eq!(checksum_at(50), early);
    assert_eq!(Some(checksum_at(9999)), recorded().checksum);
    assert_eq!(checksum_at(200), late);
}

#[test]
fn a_file_that_is_cut_short_or_foreign_or_too_large_is_damaged() {
    let file = recorded().to_bytes().unwrap();
    for length in (9..file.len()).step_by(37) {
        assert_eq!(refusal(&file[..length]), damaged());
    }
    assert_eq!(
        refusal(b"{}"),
        Error::damaged("this is not a Moonstack replay")
    );
    let packed = miniz_oxide::deflate::compress_to_vec(&vec![0; 65 << 20], 1);
    let too_large = [&b"MOONSTACK\x02\x01"[..], &envelope::part(&packed).unwrap()].concat();
    assert_eq!(
        refusal(&too_large),
        Error::damaged("this replay is damaged or too large")
    );
}

#[test]
fn what_could_not_be_read_again_is_not_written() {
    let error = envelope::seal(2, 1, &vec![0; 65 << 20]).unwrap_err();
    assert_eq!(error.to_string(), "this game is too large to store");
}

#[test]
fn a_file_that_contradicts_itself_is_damaged() {
    let changes: [fn(&mut Value); 6] = [
        |json| json["seats"] = json!([]),
        |json| json["seats"][0]["frames"] = json!(1),
        |json| json["seats"][0]["frames"] = json!(MAX_FRAMES + 1),
        |json| json["seats"][0]["tape"]["order"][0] = json!(999),
        |json| json["seats"][0]["tape"]["gaps"] = json!([]),
        |json| json["seed"] = json!("five"),
    ];
    for change in changes {
        assert_eq!(refusal(&file_with(change)), damaged());
    }
}

#[test]
fn a_replay_that_was_tampered_with_does_not_verify() {
    let error = refusal(&file_with(|json| json["seed"] = json!(6)));
    assert_eq!(
        error,
        Error::damaged("this replay does not play out as it was recorded")
    );
}

#[test]
fn a_later_layout_or_engine_is_newer_whatever_follows() {
    let next_engine = EngineVersion::CURRENT.number() + 1;
    for numbers in [[3, 1], [2, next_engine], [1, 2], [255, 255]] {
        assert_eq!(refusal(&[b"MOONSTACK", &numbers[..]].concat()), newer());
    }
}

#[test]
fn a_field_or_input_that_is_not_known_makes_a_file_newer() {
    let changes: [fn(&mut Value); 6] = [
        |json| json["weather"] = json!("fine"),
        |json| json["seats"][0]["team"] = json!(2),
        |json| json["log"] = json!(["sudden_death"]),
        |json| json["options"]["level"] = json!({"fraction": 0.5}),
        |json| json["seats"][0]["tape"]["inputs"][0] = json!({"wave": {}}),
        |json| json["seats"][0]["tape"]["inputs"][0]["key"]["action"] = json!("wave"),
    ];
    for change in changes {
        assert_eq!(refusal(&file_with(change)), newer());
    }
}

#[test]
fn a_later_release_is_refused_only_if_its_scripts_do_not_play() {
    let file = |release: &str, mode: &str| {
        file_with(|json| {
            json["release"] = json!(release);
            let script = &mut json["scripts"]["modes/rising-garbage.lua"]["text"];
            *script = json!(
                script
                    .as_str()
                    .unwrap()
                    .replace("name =", &format!("{mode} name ="))
            );
        })
    };
    let unknown_hook = "on_sunrise = print,";
    assert_eq!(refusal(&file("1.100.0", unknown_hook)), newer());
    assert_eq!(
        refusal(&file(THIS_RELEASE, unknown_hook)).kind(),
        ErrorKind::Script
    );
    assert!(
        Replay::from_bytes(&file("1.100.0", ""))
            .unwrap()
            .play()
            .is_ok()
    );
}

#[test]
fn a_replay_with_any_byte_changed_is_refused_or_played() {
    let replay = Replay::from_bytes(include_bytes!(
        "../../../tests/compatibility/v1/cascade.replay"
    ))
    .unwrap();
    let first = postcard::to_stdvec(&layout1::Replay::from(&replay)).unwrap();
    let second = layout2::encode(&replay).unwrap();
    let mut random = Random::new(1, 1);
    for (layout, body) in [(1, first), (2, second)] {
        let mut refused = 0;
        for _ in 0..100 {
            let mut changed = body.clone();
            // The tape and what follows it are at the end; the rest is mostly the scripts' text.
            changed[body.len() - 1 - random.index(500)] = random.bits() as u8;
            let file = envelope::seal(layout, 1, &changed).unwrap();
            let played = Replay::from_bytes(&file).and_then(|replay| replay.play());
            refused += u32::from(played.is_err());
        }
        assert!(refused > 66, "{refused} in layout {layout}");
    }
}

#[test]
fn the_serde_form_loses_nothing_by_name_or_by_position() {
    let mut later = recorded();
    later.release = "1.2.3".into();
    later.checksum = None;
    let replays = vec![recorded(), Replay::from_bytes(OF_VERSION_1).unwrap(), later];

    let by_name = serde_json::to_string(&replays).unwrap();
    assert_eq!(
        serde_json::from_str::<Vec<Replay>>(&by_name).unwrap(),
        replays
    );
    let by_position = postcard::to_stdvec(&replays).unwrap();
    assert_eq!(
        postcard::from_bytes::<Vec<Replay>>(&by_position).unwrap(),
        replays
    );
}

#[test]
fn a_program_can_still_change_the_serde_form() {
    let mut later = recorded();
    later.release = "1.2.3".into();
    let mut form = serde_json::to_value(&later).unwrap();
    form["seats"][0]["name"] = json!("Ann");
    later.seats[0].name = "Ann".into();
    assert_eq!(serde_json::from_value::<Replay>(form).unwrap(), later);
}

#[test]
fn the_scripts_of_a_reload_are_limited_like_the_first() {
    let error = refusal(&file_with(|json| {
        let script = json!({"name": "a", "head": 0, "text": " ".repeat(2 << 20), "tail": 0});
        json["seats"][0]["tape"]["inputs"][0] = json!({"reload": {"changed": {"a": script}}});
    }));
    assert_eq!(
        error.to_string(),
        "the scripts add up to more than 1024 KiB"
    );
}

#[test]
fn a_reload_stores_only_what_changed() {
    let mut random = Random::new(1, 1);
    let noise: String = (0..5000).map(|_| format!("{:x}", random.bits())).collect();
    let setup = |number| {
        let text = format!("-- {noise}\nreturn {{ name = 'x{number}' }}\n-- {noise}");
        scripted_plan(&text).unwrap().setup
    };
    let mut played = Match::filled(&setup(0), 1).unwrap();
    let size_at_first = Replay::of(&played, true).to_bytes().unwrap().len();
    for number in 1..=20 {
        played.reload(&setup(number).bundle).unwrap();
    }
    let replay = Replay::of(&played, true);
    let file = replay.to_bytes().unwrap();
    assert!(file.len() < size_at_first + 1000, "{}", file.len());
    assert_eq!(Replay::from_bytes(&file).unwrap(), replay);
}

#[test]
fn a_game_whose_script_failed_is_stored_as_it_was_before_that_frame() {
    for (hook, last_input) in [
        ("on_settle", Input::Key(Action::Drop, Stroke::Press)),
        ("on_end", Input::GiveUp),
    ] {
        let plan = scripted_plan(&format!("return {{ name = 'x', {hook} = error }}"));
        let mut played = plan.unwrap().fill_seats().unwrap();
        played.games[0].keys("left left");
        played.games[0].steps_on(10);
        let before = played.checksum();
        played.games[0].keys("cw");
        played.games[0].apply(last_input);
        assert!(played.fault().is_some());

        let file = Replay::of(&played, false).to_bytes().unwrap();
        let games = Replay::from_bytes(&file).unwrap().play().unwrap();
        assert_eq!(games[0].checksum(), before, "{hook}");
    }
}
