//! What a game is started from.

use serde_json::Value;

use crate::cli::{Scenario, simulate};
use crate::engine::Action;
use crate::error::Result;
use crate::play::{Game, Plan, Playback, Replay, seal};
use crate::script::Catalog;
use crate::text;

/// No game is played for longer, so that many inputs get a turn.
const FUZZED_FRAMES: u32 = 200;
const FUZZED_LAYOUTS: [u8; 2] = [1, 2];
const FUZZED_ENGINE: u8 = 1;
const FRAMES_WITH_KEYS: usize = 60;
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
    press_keys(&mut plan.start()?, choice);
    Ok(())
}

/// One in each frame, beginning with the one that `choice` picks.
pub(super) fn press_keys(game: &mut Game, choice: usize) {
    for frame in 0..FRAMES_WITH_KEYS {
        let (_, action) = Action::NAMED[(choice + frame) % Action::NAMED.len()];
        game.press(action);
        game.step();
    }
    let _ = game.checksum();
}
