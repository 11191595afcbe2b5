//! What other machines and programs say.

use std::cell::RefCell;
use std::io;

use crate::bot::serve::serve;
use crate::net::pretend::{LinkQuality, World};
use crate::net::{OwnerCommand, Participant, Request};
use crate::play::{DEFAULT_RULES, Plan};
use crate::script::Catalog;

const STEPS_AFTER_PACKET: usize = 4;
const MESSAGES_AT_ONCE: usize = 8;
const INPUTS_A_RESTART: usize = 61;
const FRAMES_JOURNALLED: usize = 300;

/// Into a match that is on. Starting one is slow, so it lasts from call to call.
pub fn packet(bytes: &[u8]) {
    thread_local!(static WORLD: RefCell<Option<World>> = const { RefCell::new(None) });
    let kept = WORLD.take().filter(World::is_match_on);
    let Some(mut world) = kept.or_else(start_match) else {
        return;
    };
    world.inject(bytes);
    pass_frames(&mut world, STEPS_AFTER_PACKET);
    WORLD.set(Some(world));
}

fn versus() -> Option<Plan> {
    Plan::new(&Catalog::built_in(), "versus", DEFAULT_RULES).ok()
}

fn room_for(seats: usize) -> Option<World> {
    let password = "";
    Some(World::new(
        versus()?,
        seats,
        password,
        LinkQuality::lossless(0),
    ))
}

fn pass_frames(world: &mut World, frames: usize) {
    for _ in 0..frames {
        world.step();
    }
}

fn start_match() -> Option<World> {
    let mut world = room_for(2)?;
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
        pass_frames(&mut world, STEPS_AFTER_PACKET);
    }
    if bytes.len().is_multiple_of(INPUTS_A_RESTART) {
        world.restart_host();
    }
    WORLD.set(Some(world));
}

fn gather_in_lobby() -> Option<World> {
    let mut world = room_for(4)?;
    for name in ["A", "B"] {
        world.add(world.visitor(name));
    }
    world.run_until(1, |world| world.guests[1].view().lobby.is_some())?;
    let hand_over = Request::Command(OwnerCommand::HandOver("A".into()));
    world.host.program.request(hand_over, world.now);
    Some(world)
}

/// The first two bytes say where the rest is written over the journal of a match that is on.
pub fn journal(bytes: &[u8]) {
    thread_local!(static SOUND_JOURNAL: Vec<u8> = journal_of_a_match().unwrap_or_default());
    let ([high, low, damage @ ..], Some(mut world)) = (bytes, room_for(2)) else {
        return;
    };
    let mut journal = SOUND_JOURNAL.with(Vec::clone);
    // From the end, since most of a journal is the text of its scripts.
    let from_end = usize::from(u16::from_be_bytes([*high, *low]));
    let start = journal.len().saturating_sub(from_end);
    let end = journal.len().min(start + damage.len());
    journal.splice(start..end, damage.iter().copied());
    world.host.journal = journal;
    world.restart_host();
    pass_frames(&mut world, STEPS_AFTER_PACKET);
}

fn journal_of_a_match() -> Option<Vec<u8>> {
    let mut world = start_match()?;
    pass_frames(&mut world, FRAMES_JOURNALLED);
    Some(world.host.journal)
}

/// As another game's messages to the built-in bot.
pub fn bot(bytes: &[u8]) {
    if let Some(Ok(game)) = versus().map(|plan| plan.start()) {
        let _ = serve(&game, bytes, io::sink());
    }
}

/// As what a terminal sends. The first byte says in how long pieces, and how far apart.
#[cfg(unix)]
pub fn keys(bytes: &[u8]) {
    use std::time::{Duration, Instant};

    let [rhythm, sent @ ..] = bytes else {
        return;
    };
    let piece_length = usize::from(rhythm % 16) + 1;
    let pause = Duration::from_millis(u64::from(rhythm / 16).pow(3));
    let mut decoder = crate::term::Decoder::default();
    let (mut now, mut events) = (Instant::now(), Vec::new());
    for piece in sent.chunks(piece_length) {
        decoder.feed(piece, now, &mut events);
        now += pause;
        decoder.expire(now, &mut events);
    }
}
