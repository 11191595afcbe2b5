//! Who may hold a match up, and how often.

use super::{gathered, has_notice, versus};
use crate::net::pretend::World;
use crate::net::{Place, Request, RoomPhase};
use crate::play::testing::TestGame;

fn running(wins: u32, names: &[&str]) -> World {
    let mut world = gathered(versus("modern", wins, 1), names.len() + 1, names);
    world.start();
    world
}

fn is_held_up(world: &mut World) -> bool {
    world.host.view().phase != RoomPhase::Running
}

fn knock_out(world: &mut World, guest: usize) {
    world.guests[guest].player = Box::new(|game| game.keys("drop"));
    world.within(20, |world| !world.guests[guest].game().is_running());
    world.guests[guest].player = super::idle();
    world.within(1, |world| world.host.played().is_out(guest + 1));
}

#[test]
fn a_player_who_is_out_can_neither_pause_nor_hold_the_round_up_by_leaving_or_crashing() {
    let mut world = running(2, &["Ann", "Bob", "Cy"]);
    knock_out(&mut world, 0);
    knock_out(&mut world, 1);
    world.asks(0, Request::Pause);
    world.asks(0, Request::Leave);
    world.guests[1].is_cut_off = true;
    assert_eq!(world.run_until(8, is_held_up), None);
    assert!(world.host.played().games[1].has_given_up());

    // The one who only crashed is waited for in the next round.
    knock_out(&mut world, 2);
    world.within(5, |world| {
        matches!(world.host.view().phase, RoomPhase::Waiting { seat: 2, .. })
    });
    world.guests[1].is_cut_off = false;
    world.within(5, |world| !is_held_up(world));
    assert_eq!(world.guests[1].view().seat, Some(2));
}

#[test]
fn a_link_that_keeps_failing_pauses_five_times_and_then_play_goes_on() {
    let mut world = running(1, &["Ann"]);
    let mut pauses = 0;
    let mut was_waiting = false;
    for frame in 0..60 * 60 {
        world.guests[0].is_cut_off = frame % 240 < 90;
        world.step();
        let is_waiting = matches!(world.host.view().phase, RoomPhase::Waiting { .. });
        pauses += u32::from(is_waiting && !was_waiting);
        was_waiting = is_waiting;
    }
    assert_eq!(pauses, 5);
    assert!(has_notice(
        world.host.view(),
        "Ann has used up their pauses"
    ));
    assert_eq!(world.guests[0].view().seat, Some(1));

    world.guests[0].is_cut_off = true;
    world.within(7, |world| world.host.winner() == Some("Host"));
}

#[test]
fn pauses_that_are_asked_for_come_out_of_the_same_budget() {
    let mut world = running(1, &["Ann"]);
    for _ in 0..5 {
        world.guest_asks(Request::Pause);
        world.within(1, is_held_up);
        world.host_asks(Request::Resume);
        world.within(3, |world| !is_held_up(world));
    }
    world.guest_asks(Request::Pause);
    assert_eq!(world.run_until(2, is_held_up), None);
    assert!(has_notice(world.guests[0].view(), "used up your pauses"));
    world.host_asks(Request::Pause);
    world.within(1, is_held_up);
}

#[test]
fn a_player_who_comes_back_after_forfeiting_is_told_so_and_watches() {
    let mut world = running(1, &["Ann", "Bob"]);
    world.guests.pop();
    world.wait(40);
    let bob = world.arrive(world.visitor("Bob"));
    world.wait(1);
    let view = world.guests[bob].view();
    assert!(has_notice(view, "have forfeited") && view.has_forfeited);
    assert!(view.played.is_some() && view.seat.is_none());
    assert_eq!(world.host.names_at(Place::Queue), ["Bob"]);
}

#[test]
fn the_break_between_rounds_waits_a_little_for_a_player_who_is_typing() {
    let mut world = running(2, &["Ann"]);
    world.guest_asks(Request::Typing(true));
    knock_out(&mut world, 0);
    let waited = world.within(20, |world| world.host.played().log.round == 2);
    assert_eq!(waited.as_secs(), 15);
}
