//! Each reader of outside data, fed with arbitrary bytes. None of these may panic.

use std::cell::RefCell;

use crate::cli::{Scenario, simulate};
use crate::engine::Action;
use crate::net::pretend::{Weather, World};
use crate::play::{DEFAULT_RULES, Plan, Playback, Replay, seal};
use crate::script::Catalog;
use crate::store::{Config, Memory, Records, Span, parse_stored};
use crate::text;

const FRAMES: u32 = 200;

/// As a file, and as the contents of one whose hash is right.
pub fn replay(bytes: &[u8]) {
    let sealed = [1, 2].map(|layout| seal(layout, 1, bytes).unwrap_or_default());
    for replay in [bytes, &sealed[0], &sealed[1]]
        .into_iter()
        .flat_map(Replay::from_bytes)
    {
        let _ = Playback::new(replay)
            .and_then(|mut playback| playback.seek(FRAMES).and_then(|()| playback.check_end()));
    }
}

/// Into a match that is on.
pub fn packet(bytes: &[u8]) {
    thread_local!(static WORLD: RefCell<Option<World>> = const { RefCell::new(None) });
    WORLD.with_borrow_mut(|slot| {
        let Some(mut world) = slot.take().filter(World::is_match_on).or_else(start_match) else {
            return;
        };
        world.inject(bytes);
        (0..4).for_each(|_| world.step());
        *slot = Some(world);
    });
}

fn start_match() -> Option<World> {
    let mut world = World::new(
        Plan::new(&Catalog::built_in(), "versus", DEFAULT_RULES).ok()?,
        2,
        "",
        Weather::default(),
    );
    world.add(world.visitor("Guest"));
    world
        .run_until(5, |world| world.is_match_on())
        .map(|_| world)
}

/// As records, and as the other files that the game stores as text.
pub fn records(bytes: &[u8]) {
    for board in parse_stored::<Records>(bytes)
        .into_iter()
        .flatten()
        .flat_map(|records| records.boards)
    {
        for (record, column) in board.top(Span::AllTime).into_iter().zip(board.columns()) {
            let _ = (
                column.label(),
                record.figure(&column).map(|value| column.format(value)),
            );
        }
    }
    let _ = (
        parse_stored::<Memory>(bytes),
        Config::parse(&text::decode(bytes)),
    );
}

pub fn scenario(bytes: &[u8]) {
    let Ok(json) = serde_json::from_str::<serde_json::Value>(&text::decode(bytes)) else {
        return;
    };
    // A path would have the fuzzer read whatever files it can name.
    if ["mode", "rules"]
        .iter()
        .any(|key| json[key].as_str().is_some_and(|id| id.contains(['/', '.'])))
    {
        return;
    }
    if let Ok(mut scenario) = Scenario::read(&json, &Catalog::built_in()) {
        scenario.frames = scenario.frames.min(FRAMES);
        scenario
            .bot
            .iter_mut()
            .for_each(|bot| bot.think_ms = Some(0));
        let _ = simulate(&scenario);
    }
}

/// The first byte picks a mode, and the lines after it are the picture.
pub fn picture(bytes: &[u8]) {
    let Some((&first, rest)) = bytes.split_first() else {
        return;
    };
    let (mode, rules) = [
        ("marathon", "classic"),
        ("cascade", "modern"),
        ("combo", "modern"),
        ("zone", "cement"),
    ][usize::from(first % 4)];
    let Ok(mut plan) = Plan::new(&Catalog::built_in(), mode, rules) else {
        return;
    };
    plan.setup.board = Some(
        String::from_utf8_lossy(rest)
            .lines()
            .map(String::from)
            .collect(),
    );
    let Ok(mut game) = plan.start() else { return };
    for frame in 0..60 {
        game.press(Action::NAMED[(frame + usize::from(first)) % Action::NAMED.len()].1);
        game.step();
    }
    let _ = game.checksum();
}
