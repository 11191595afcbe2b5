mod cheats;
mod strangers;
mod weather;

use std::time::Duration;

use super::node::Node;
use super::pretend::*;
use super::*;
use crate::bot::{Bot, Brain, Effort};
use crate::play::testing::*;
use crate::play::{Game, Input, Plan, Replay, Ruling, SeatRuling};

const CLEAR: Weather = Weather {
    loss: 0.0,
    duplicates: 0.0,
    delay: (1, 1),
};
const STORM: Weather = Weather {
    loss: 0.25,
    duplicates: 0.05,
    delay: (60, 180),
};

fn versus(rules: &str, wins: u32, seed: u64) -> Plan {
    plan_of("versus", rules)
        .with_option("wins", wins)
        .unwrap()
        .with_seed(seed)
}

fn skilled(difficulty: u32) -> Steering {
    let mut bot = Bot::with_brain(Some(difficulty), Brain::Here(Effort::Width(2)));
    Box::new(move |game: &mut Game| bot.act(game))
}

/// Two who press no keys, a second into their match.
fn under_way(weather: Weather) -> World {
    let mut world = World::new(versus("modern", 1, 1), 2, "", weather);
    world.add(world.visitor("Ann"));
    (world.host.steer, world.guests[0].steer) = (idle(), idle());
    world
        .run_until(20, |world| frame(world.guests[0].node.room_mut()) > 60)
        .unwrap();
    world
}

fn frame(room: &mut Room) -> u32 {
    room.game().map_or(0, |game| game.frame())
}

fn wait(world: &mut World, seconds: u64) {
    world.run_until(seconds, |_| false);
}

/// Runs to the end, on which everybody has to agree.
fn finish(world: &mut World) -> Verdict {
    let is_done = |world: &mut World| {
        world
            .guests
            .iter()
            .all(|guest| guest.node.room().verdict.is_some() || guest.node.room().closed.is_some())
    };
    let seed = world.plan.setup.seed;
    assert!(
        world.run_until(900, is_done).is_some(),
        "seed {seed}: stuck in {:?}",
        world.host.node.room().phase
    );
    let verdict = world.host.node.room().verdict.clone();
    for room in world.guests.iter().map(|guest| guest.node.room()) {
        assert_eq!(
            (&room.closed, &room.verdict),
            (&None, &verdict),
            "seed {seed}"
        );
        assert!(
            !room
                .notices
                .iter()
                .any(|notice| notice.contains("dropped") || notice.contains("forfeits")),
            "seed {seed}: {:?}",
            room.notices
        );
    }
    verdict.unwrap()
}

fn closed(world: &mut World, guest: usize) -> String {
    world
        .run_until(90, |world| world.guests[guest].node.room().closed.is_some())
        .expect("the guest is sent away");
    world.guests[guest]
        .node
        .room()
        .closed
        .as_ref()
        .unwrap()
        .to_string()
}

fn idle() -> Steering {
    Box::new(|_| {})
}
