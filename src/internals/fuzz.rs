//! Each reader of outside data, fed with arbitrary bytes. None of these may panic.
//!
//! Each target in `fuzz/targets` calls the public function of its name. Errors are what should
//! come of such input, so they are dropped.

use std::cell::RefCell;
use std::path::{Component, Path};

use serde_json::Value;

use crate::cli::{Scenario, simulate};
use crate::engine::Action;
use crate::error::Result;
use crate::fumen;
use crate::net::pretend::{LinkQuality, World};
use crate::net::server::ServerConfig;
use crate::net::{OwnerCommand, Participant, Request};
use crate::play::{DEFAULT_RULES, Plan, Playback, Replay, seal};
use crate::script::{Catalog, Pack};
use crate::store::{Config, Leaderboard, Memory, Records, Span, parse_stored};
use crate::text;

/// No game is played for longer, so that many inputs get a turn.
const FUZZED_FRAMES: u32 = 200;
const FUZZED_LAYOUTS: [u8; 2] = [1, 2];
const FUZZED_ENGINE: u8 = 1;
const STEPS_AFTER_PACKET: usize = 4;
const MESSAGES_AT_ONCE: usize = 8;
const INPUTS_A_RESTART: usize = 61;
const PICTURE_FRAMES: usize = 60;
/// Modes and rule sets that each do something of their own with a board.
const PICTURE_PAIRINGS: [(&str, &str); 4] = [
    ("marathon", "classic"),
    ("cascade", "modern"),
    ("combo", "modern"),
    ("zone", "cement"),
];

/// As a file, and as the contents of one whose hash is right.
pub fn replay(bytes: &[u8]) {
    let _ = play_file(bytes);
    for layout in FUZZED_LAYOUTS {
        if let Ok(file) = seal(layout, FUZZED_ENGINE, bytes) {
            let _ = play_file(&file);
        }
    }
}

fn play_file(bytes: &[u8]) -> Result<()> {
    let mut playback = Playback::new(Replay::from_bytes(bytes)?)?;
    playback.seek(FUZZED_FRAMES)?;
    playback.check_end()
}

/// What is read has to come back the same when it is written.
pub fn fumen(bytes: &[u8]) {
    let data = String::from_utf8_lossy(bytes);
    for text in [data.to_string(), format!("v115@{data}")] {
        if let Ok((page, _)) = fumen::read(&text, 1) {
            let again = fumen::write(&page.rows, page.held, &page.queue)
                .and_then(|text| fumen::read(&text, 1));
            assert_eq!(again.map(|(again, _)| again.rows), Ok(page.rows));
        }
    }
}

/// Into a match that is on. Starting one is slow, so it lasts from call to call.
pub fn packet(bytes: &[u8]) {
    thread_local!(static WORLD: RefCell<Option<World>> = const { RefCell::new(None) });
    let kept = WORLD.take().filter(World::is_match_on);
    let Some(mut world) = kept.or_else(start_match) else {
        return;
    };
    world.inject(bytes);
    for _ in 0..STEPS_AFTER_PACKET {
        world.step();
    }
    WORLD.set(Some(world));
}

fn start_match() -> Option<World> {
    let plan = Plan::new(&Catalog::built_in(), "versus", DEFAULT_RULES).ok()?;
    let players = 2;
    let password = "";
    let mut world = World::new(plan, players, password, LinkQuality::lossless(0));
    world.add(world.visitor("Guest"));
    let seconds = 5;
    world.run_until(seconds, |world| world.is_match_on())?;
    Some(world)
}

/// As messages from the owner of a room, from its other guests and from its host, in whatever state
/// the earlier ones have left it.
pub fn room(bytes: &[u8]) {
    thread_local!(static WORLD: RefCell<Option<World>> = const { RefCell::new(None) });
    let is_open = |world: &World| world.guests[0].view().closed.is_none();
    let Some(mut world) = WORLD.take().filter(is_open).or_else(gather_in_lobby) else {
        return;
    };
    for message in bytes.split(|&byte| byte == u8::MAX).take(MESSAGES_AT_ONCE) {
        world.inject(message);
        for _ in 0..STEPS_AFTER_PACKET {
            world.step();
        }
    }
    if bytes.len().is_multiple_of(INPUTS_A_RESTART) {
        world.restart_host();
    }
    WORLD.set(Some(world));
}

fn gather_in_lobby() -> Option<World> {
    let plan = Plan::new(&Catalog::built_in(), "versus", DEFAULT_RULES).ok()?;
    let seats = 4;
    let mut world = World::new(plan, seats, "", LinkQuality::lossless(0));
    for name in ["A", "B"] {
        world.add(world.visitor(name));
    }
    world.run_until(1, |world| world.guests[1].view().lobby.is_some())?;
    let hand_over = Request::Command(OwnerCommand::HandOver("A".into()));
    world.host.program.request(hand_over, world.now);
    Some(world)
}

/// As records, and as the other files that the game stores as text.
pub fn records(bytes: &[u8]) {
    if let Ok(records) = parse_stored::<Records>(bytes) {
        for board in &records.boards {
            write_out(board);
        }
    }
    let _ = parse_stored::<Memory>(bytes);
    let _ = Config::parse(&text::decode(bytes));
    let _ = ServerConfig::parse(&text::decode(bytes));
}

fn write_out(board: &Leaderboard) {
    let records = board.top(Span::AllTime);
    for column in board.columns() {
        let _ = column.label();
        for value in records.iter().filter_map(|record| record.figure(&column)) {
            let _ = column.format(value);
        }
    }
}

pub fn scenario(bytes: &[u8]) {
    let text = text::decode(bytes);
    let (Ok(json), Ok(raw)) = (text.parse::<Value>(), serde_json::from_str(&text)) else {
        return;
    };
    // A path would have the fuzzer read whatever files it can name.
    let is_path = |key| json[key].as_str().is_some_and(|id| id.contains(['/', '.']));
    if is_path("mode") || is_path("rules") {
        return;
    }
    let Ok(mut scenario) = Scenario::read(raw, &Catalog::built_in()) else {
        return;
    };
    scenario.frames = scenario.frames.min(FUZZED_FRAMES);
    if let Some(bot) = &mut scenario.bot {
        bot.think_ms = Some(0);
    }
    let _ = simulate(&scenario);
}

/// Whatever passes for a pack has to stay in its folder, and to survive being packed again.
pub fn pack(bytes: &[u8]) {
    let Ok(pack) = Pack::of_zip(bytes) else {
        return;
    };
    for path in pack.files().map(|(path, _)| path).chain([pack.name()]) {
        let mut steps = Path::new(path).components();
        assert!(steps.all(|step| matches!(step, Component::Normal(_))));
    }
    let again = pack.to_zip().and_then(|zip| Pack::of_zip(&zip));
    assert!(again.is_ok_and(|again| again.files().eq(pack.files())));
    for kind in Pack::KINDS {
        let _ = pack.main_script(kind);
    }
    let _ = pack.tests();
}

/// The first byte picks a mode and the keys, and the lines after it are the picture.
pub fn picture(bytes: &[u8]) {
    if let [first, picture @ ..] = bytes {
        let _ = play_picture(usize::from(*first), &String::from_utf8_lossy(picture));
    }
}

fn play_picture(choice: usize, picture: &str) -> Result<()> {
    let (mode, rules) = PICTURE_PAIRINGS[choice % PICTURE_PAIRINGS.len()];
    let mut plan = Plan::new(&Catalog::built_in(), mode, rules)?;
    plan.setup.board = Some(picture.lines().map(String::from).collect());
    let mut game = plan.start()?;
    for frame in 0..PICTURE_FRAMES {
        let (_, action) = Action::NAMED[(choice + frame) % Action::NAMED.len()];
        game.press(action);
        game.step();
    }
    let _ = game.checksum();
    Ok(())
}
