//! A program written against version 1.0 that uses every public item of the library.
//!
//! It has to go on compiling and passing as it is. The files that it reads were made by 1.0.

use std::collections::{BTreeSet, HashSet};
use std::fmt::{Debug, Display};
use std::fs;
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use moonstack::{Action, Bot, Catalog, Checksum, Error, Game, Outcome, Placement, Plan, Replay};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

type Cells = Vec<(i32, i32)>;

/// In the order of their numbers, each with its name and its name for serde.
const ACTIONS: [(Action, &str, &str); 12] = [
    (Action::Left, "left", "Left"),
    (Action::Right, "right", "Right"),
    (Action::Down, "down", "Down"),
    (Action::Drop, "drop", "Drop"),
    (Action::Cw, "cw", "Cw"),
    (Action::Ccw, "ccw", "Ccw"),
    (Action::Flip, "flip", "Flip"),
    (Action::Hold, "hold", "Hold"),
    (Action::SlideLeft, "slide-left", "SlideLeft"),
    (Action::SlideRight, "slide-right", "SlideRight"),
    (Action::Special1, "special-1", "Special1"),
    (Action::Special2, "special-2", "Special2"),
];

fn recorded(name: &str) -> PathBuf {
    let project = Path::new(env!("CARGO_MANIFEST_DIR"));
    project.join("tests/compatibility/v1").join(name)
}

fn marathon() -> Plan {
    Plan::new(&Catalog::built_in(), "marathon", "modern").unwrap()
}

/// Starts a mode of one's own under the `modern` rules.
fn start_script(script: &str) -> Result<Game, Error> {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("modes")).unwrap();
    fs::write(folder.path().join("modes/own.lua"), script).unwrap();
    let catalog = Catalog::built_in().with_folder(folder.path());
    Plan::new(&catalog, "own", "modern")?.start()
}

#[test]
fn functions_keep_their_signatures() {
    let _: fn() -> ExitCode = moonstack::run;
    let _: fn(Action) -> &'static str = Action::name;
    let _: fn(u32) -> Bot = Bot::new;
    let _: fn(&mut Bot, &mut Game) = Bot::act;
    let _: fn() -> Catalog = Catalog::built_in;
    let _: fn(Catalog, PathBuf) -> Catalog = Catalog::with_folder;
    let _: fn(Catalog, &'static str) -> Catalog = Catalog::with_folder;
    let _: fn(&Catalog, &str, &str) -> Result<Plan, Error> = Plan::new;
    let _: fn(Plan, u64) -> Plan = Plan::with_seed;
    let _: fn(Plan, &str, bool) -> Result<Plan, Error> = Plan::with_option;
    let _: fn(Plan, &str, String) -> Result<Plan, Error> = Plan::with_option;
    let _: fn(&Plan) -> Result<Game, Error> = Plan::start;
    let _: fn(PathBuf) -> Result<Replay, Error> = Replay::open;
    let _: fn(&'static str) -> Result<Replay, Error> = Replay::open;
    let _: fn(&Replay) -> &str = Replay::mode;
    let _: fn(&Replay) -> &str = Replay::rules;
    let _: fn(&Replay) -> Result<Vec<Game>, Error> = Replay::play;
}

#[test]
fn a_games_methods_keep_their_signatures() {
    let _: fn(&mut Game, Action) = Game::press;
    let _: fn(&mut Game) = Game::step;
    let _: fn(&Game) -> Option<&Error> = Game::fault;
    let _: fn(&Game) -> bool = Game::is_running;
    let _: fn(&Game) -> u32 = Game::frame;
    let _: fn(&Game) -> Outcome = Game::outcome;
    let _: fn(&Game) -> i64 = Game::score;
    let _: fn(&Game) -> i64 = Game::lines;
    let _: fn(&Game) -> i64 = Game::level;
    let _: fn(&Game) -> Option<(char, Cells)> = Game::piece;
    let _: fn(&Game) -> String = Game::previews;
    let _: fn(&Game) -> Vec<String> = Game::board;
    let _: fn(&Game) -> Vec<Placement> = Game::placements;
    let _: fn(&Game) -> Checksum = Game::checksum;
}

#[test]
fn types_keep_their_traits() {
    fn plain<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
    fn action<T: Copy + Eq + Hash + Serialize + DeserializeOwned>() {}
    fn checksum<T: Copy + Eq + Default + Display + Serialize + DeserializeOwned>() {}
    fn outcome<T: Copy + Eq + Default + Serialize>() {}
    fn error<T: Eq + std::error::Error>() {}
    fn placement<T: Eq>() {}
    fn catalog<T: Default>() {}
    fn replay<T: PartialEq + Serialize + DeserializeOwned>() {}
    fn bot<T: Send + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
    fn game<T: Unpin + 'static>() {}

    plain::<(
        Action,
        Checksum,
        Outcome,
        Error,
        Placement,
        Catalog,
        Replay,
        Plan,
    )>();
    action::<Action>();
    checksum::<Checksum>();
    outcome::<Outcome>();
    error::<Error>();
    placement::<Placement>();
    catalog::<Catalog>();
    replay::<Replay>();
    bot::<Bot>();
    game::<Game>();
}

#[test]
fn actions_keep_their_names_and_serde_forms() {
    let mut seen = HashSet::new();
    for (number, (action, name, serde_name)) in (0u8..).zip(ACTIONS) {
        assert!(seen.insert(action));
        assert_eq!(action.name(), name);
        assert_eq!(action as u8, number);
        assert_serde_forms(&action, &json!(serde_name), &[number]);
    }
}

#[test]
fn outcomes_keep_their_serde_forms() {
    let outcomes = [Outcome::Playing, Outcome::Won, Outcome::Lost];
    assert_eq!(json!(outcomes), json!(["playing", "won", "lost"]));
    assert_eq!(postcard::to_stdvec(&outcomes).unwrap(), [0, 1, 2]);
    assert_eq!(Outcome::default(), Outcome::Playing);
}

#[test]
fn checksums_keep_their_text_and_serde_forms() {
    let checksum = marathon().with_seed(7).start().unwrap().checksum();
    assert_eq!(checksum.to_string(), "92fa38e99fb0a6ba");
    let bytes = 0x92fa_38e9_9fb0_a6ba_u64.to_be_bytes();
    assert_serde_forms(&checksum, &json!(bytes), &bytes);
    assert_eq!(Checksum::default().to_string(), "0000000000000000");
}

fn assert_serde_forms<T>(value: &T, json: &Value, bytes: &[u8])
where
    T: PartialEq + Serialize + DeserializeOwned,
{
    // A replay is too long to be printed.
    assert!(serde_json::to_value(value).unwrap() == *json);
    assert!(serde_json::from_value::<T>(json.clone()).unwrap() == *value);
    assert!(postcard::to_stdvec(value).unwrap() == bytes);
    assert!(postcard::from_bytes::<T>(bytes).unwrap() == *value);
}

#[test]
fn keys_and_steps_give_the_same_game() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    let plan = marathon().with_option("level", 5)?.with_seed(7);
    let mut game = plan.clone().start()?;
    assert_eq!(game.piece(), None);
    for action in [
        Action::SlideLeft,
        Action::Drop,
        Action::Cw,
        Action::Drop,
        Action::Hold,
    ] {
        game.press(action);
        for _ in 0..20 {
            game.step();
        }
    }
    assert!(game.is_running() && game.fault().is_none());
    assert_eq!(game.outcome(), Outcome::Playing);
    assert_eq!(game.frame(), 100);
    assert_eq!([game.score(), game.lines(), game.level()], [72, 0, 5]);
    let cells = vec![(5, 20), (5, 21), (6, 20), (6, 21)];
    assert_eq!(game.piece(), Some(('O', cells)));
    assert_eq!(game.previews(), "JSTIJ");
    assert_eq!(game.board().len(), 20);
    assert_eq!(game.board()[18..], ["....L.....", "IIIILL...."]);
    assert_eq!(game.checksum().to_string(), "5be9c7af4d495688");
    Ok(())
}

#[test]
fn a_game_ends_and_then_stays_as_it_is() {
    let mut game = Plan::new(&Catalog::default(), "dig", "modern")
        .unwrap()
        .start()
        .unwrap();
    for _ in 0..100 {
        game.press(Action::Drop);
        game.step();
    }
    let checksum = game.checksum();
    game.step();
    assert!(!game.is_running());
    assert_eq!(game.outcome(), Outcome::Lost);
    assert_eq!(game.checksum(), checksum);
}

/// A T over a slot that only a spin reaches.
const T_SLOT: &str = "return { name = 'Slot', on_start = function(game)
    game:set_board({ 'GG........', 'G...GGGGGG', 'GG.GGGGGGG' })
    game:deal('T')
end }";

fn game_with_slot() -> Game {
    let mut game = start_script(T_SLOT).unwrap();
    game.step();
    game
}

#[test]
fn the_keys_of_each_placement_lead_to_its_cells() {
    assert_eq!(start_script(T_SLOT).unwrap().placements(), []);
    let mut places = BTreeSet::new();
    for Placement { cells, keys, .. } in game_with_slot().placements() {
        let mut game = game_with_slot();
        let keys: Vec<Action> = keys;
        for key in keys {
            game.press(key);
        }
        assert_eq!(game.piece(), Some(('T', cells.clone())));
        assert!(places.insert(cells));
    }
    assert!(places.contains(&vec![(2, 2), (3, 1), (3, 2), (4, 2)]));
    assert_eq!(places.len(), 37);
}

#[test]
fn the_bot_clears_lines() {
    let mut game = marathon().start().unwrap();
    let mut bot = Bot::new(u32::MAX);
    while game.lines() == 0 && game.is_running() && game.frame() < 3000 {
        bot.act(&mut game);
        game.step();
    }
    assert!(game.lines() > 0);
}

#[test]
fn wrong_requests_are_errors() {
    let catalog = Catalog::built_in();
    let errors = [
        Plan::new(&catalog, "absent", "modern").unwrap_err(),
        Plan::new(&catalog, "marathon", "absent").unwrap_err(),
        Plan::new(&catalog, "puzzles", "classic").unwrap_err(),
        marathon().with_option("absent", 1).unwrap_err(),
        marathon().with_option("level", "high").unwrap_err(),
        Replay::open(recorded("absent.replay")).unwrap_err(),
        Replay::open(recorded("stored/config.toml")).unwrap_err(),
    ];
    for error in errors {
        assert!(!error.to_string().is_empty());
    }
}

#[test]
fn a_scripts_error_stops_its_game() {
    assert!(start_script("return { name = 'Broken', on_start = error }").is_err());
    let script = "return { name = 'Broken', on_frame = function() error('own words') end }";
    let mut game = start_script(script).unwrap();
    game.step();
    assert!(!game.is_running());
    assert!(game.fault().unwrap().to_string().contains("own words"));
}

/// One replay in each of the forms that 1.0 gave it.
struct Stored {
    expected: Value,
    replay: Replay,
    json: Vec<u8>,
    postcard: Vec<u8>,
}

fn stored_replays() -> Vec<Stored> {
    let mut all = Vec::new();
    let results = fs::read_to_string(recorded("library/results.jsonl")).unwrap();
    for line in results.lines() {
        let expected: Value = serde_json::from_str(line).unwrap();
        let path = recorded("library").join(expected["name"].as_str().unwrap());
        all.push(Stored {
            expected,
            replay: Replay::open(path.with_extension("replay")).unwrap(),
            json: fs::read(path.with_extension("json")).unwrap(),
            postcard: fs::read(path.with_extension("postcard")).unwrap(),
        });
    }
    assert_eq!(all.len(), 4);
    all
}

fn assert_plays_as(replay: &Replay, expected: &Value) {
    assert_eq!(replay.mode(), expected["mode"]);
    assert_eq!(replay.rules(), expected["rules"]);
    let mut checksums = Vec::new();
    for game in replay.play().unwrap() {
        checksums.push(game.checksum().to_string());
    }
    assert_eq!(json!(checksums), expected["checksums"]);
}

#[test]
fn replays_play_from_every_form() {
    for stored in stored_replays() {
        let from_json = serde_json::from_reader(&stored.json[..]).unwrap();
        let from_postcard = postcard::from_bytes(&stored.postcard).unwrap();
        for replay in [stored.replay, from_json, from_postcard] {
            assert_plays_as(&replay, &stored.expected);
        }
    }
}

#[test]
fn replays_keep_their_serde_forms() {
    for stored in stored_replays() {
        let json = serde_json::from_slice(&stored.json).unwrap();
        assert_serde_forms(&stored.replay, &json, &stored.postcard);
    }
}

/// Postcard does not mark where a struct ends, so a replay has to take exactly its own bytes.
#[test]
fn replays_keep_their_forms_among_other_data() {
    let all = stored_replays();
    let mut replays = Vec::new();
    let mut values = Vec::new();
    let mut bytes = vec![u8::try_from(all.len()).unwrap()];
    for stored in all {
        values.push(serde_json::from_slice::<Value>(&stored.json).unwrap());
        bytes.extend(stored.postcard);
        replays.push(stored.replay);
    }
    bytes.extend(b"\x05after\x01");
    let whole = (replays, "after".to_owned(), 1u8);
    assert_serde_forms(&whole, &json!([values, "after", 1]), &bytes);
}

#[test]
fn a_replay_that_comes_out_differently_is_an_error() {
    let stored = stored_replays().swap_remove(0);
    let mut json: Value = serde_json::from_slice(&stored.json).unwrap();
    json["checksum"] = json!(Checksum::default());
    let replay: Replay = serde_json::from_value(json).unwrap();
    assert!(replay != stored.replay);
    assert!(replay.play().is_err());
}
