//! What other machines and programs say.

use std::cell::RefCell;

use crate::net::pretend::{LinkQuality, World};
use crate::net::{OwnerCommand, Participant, Request};
use crate::play::{DEFAULT_RULES, Plan};
use crate::script::Catalog;

const STEPS_AFTER_PACKET: usize = 4;
const MESSAGES_AT_ONCE: usize = 8;
const INPUTS_A_RESTART: usize = 61;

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
