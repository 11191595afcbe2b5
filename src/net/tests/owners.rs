//! What a room's owner can do, and nobody else.

use super::{gathered, has_notice, versus, versus_with};
use crate::net::participant::Participant;
use crate::net::pretend::World;
use crate::net::{Arrangement, OwnerCommand, Place, Request, RoomPhase, Visitor};
use crate::play::Replay;

fn four_seats(names: &[&str]) -> World {
    gathered(versus("modern", 1, 1), 4, names)
}

fn owner(world: &World) -> &str {
    let mut people = world.host.lobby().people.iter();
    &people.find(|it| it.is_owner).expect("an owner").name
}

#[test]
fn starting_now_leaves_out_empty_seats_and_those_who_are_not_ready() {
    let mut world = four_seats(&["Ann", "Bob"]);
    world.asks(1, Request::READY);
    world.wait(1);
    world.command(OwnerCommand::StartNow);
    assert_eq!(world.guests[0].played().names, ["Host", "Bob"]);
    assert!(has_notice(world.guests[0].view(), "You were not ready"));
    world.fall(&["Bob"]);
    world.finish();
    world.wait(1);
    assert_eq!(world.host.names_at(Place::Seat), ["Host", "Bob", "Ann"]);
}

#[test]
fn starting_now_takes_a_straggler_along_if_there_would_be_too_few_and_says_if_there_are() {
    let mut world = four_seats(&[]);
    world.command(OwnerCommand::StartNow);
    assert!(has_notice(world.host.view(), "needs 2 players"));
    world.arrive(world.visitor("Ann"));
    world.command(OwnerCommand::StartNow);
    assert_eq!(world.host.played().names, ["Host", "Ann"]);
}

#[test]
fn an_ended_match_has_no_winner_counts_for_nothing_and_can_be_replayed() {
    let mut world = gathered(versus("modern", 3, 1), 2, &["Ann"]);
    world.start();
    world.guest_asks(Request::Pause);
    world.wait(1);
    world.command(OwnerCommand::EndMatch);
    let verdict = world.finish();
    assert!(verdict.was_called_off && verdict.winner.is_none());
    assert_eq!(world.host.lobby().table, []);
    Replay::of(world.guests[0].played(), true).play().unwrap();
    world.start();
}

#[test]
fn somebody_who_is_removed_loses_their_seat_and_may_come_again() {
    let mut world = gathered(versus("modern", 1, 1), 2, &["Ann"]);
    world.start();
    world.command(OwnerCommand::Remove("Ann".into()));
    assert_eq!(
        world.why_closed(0).to_string(),
        "the owner has removed you from the room"
    );
    assert_eq!(world.host.winner(), Some("Host"));
    let again = world.arrive(world.visitor("Ann"));
    assert_eq!(world.guests[again].view().closed, None);
}

fn is_let_in(world: &mut World, visitor: Visitor) -> bool {
    let guest = world.arrive(visitor);
    world.guests[guest].view().closed.is_none()
}

#[test]
fn a_ban_holds_under_another_name_and_through_a_restart_until_it_is_lifted() {
    let mut world = four_seats(&["Ann"]);
    let eve = Visitor {
        secret: [9; 32],
        ..world.visitor("Eve")
    };
    let guest = world.arrive(eve.clone());
    world.command(OwnerCommand::Ban("Eve".into()));
    assert!(world.why_closed(guest).to_string().contains("banned"));
    world.restart_host();
    assert!(!is_let_in(
        &mut world,
        Visitor {
            name: "Eva".into(),
            ..eve.clone()
        }
    ));
    world.command(OwnerCommand::LiftBans);
    assert!(is_let_in(&mut world, eve));
}

#[test]
fn a_ban_keeps_out_nobody_who_only_shares_the_files() {
    let mut world = four_seats(&["Ann", "Eve"]);
    world.command(OwnerCommand::Ban("Eve".into()));
    let (eve, bob) = (world.visitor("Eve"), world.visitor("Bob"));
    assert!(!is_let_in(&mut world, eve));
    assert!(is_let_in(&mut world, bob));
}

#[test]
fn a_guest_commands_nothing_until_the_room_is_handed_over_and_then_brings_their_own_mode() {
    let mut world = four_seats(&["Ann", "Bob"]);
    world.guest_asks(Request::Command(OwnerCommand::Ban("Bob".into())));
    world.wait(1);
    world.command(OwnerCommand::HandOver("Ann".into()));
    assert!(has_notice(world.guests[0].view(), "Only the room's owner"));
    assert_eq!(owner(&world), "Ann");
    assert_eq!(
        world.guests[0].view().arrangement.as_ref().unwrap().seats,
        4
    );

    let longer_than_other_messages = format!("about = 'Hers' --[[{}]]", "x".repeat(200 << 10));
    for seats in [2, 3] {
        let hers = Arrangement::new(&versus_with(&longer_than_other_messages), seats);
        world.guest_asks(Request::Command(OwnerCommand::Arrange(hers.into())));
        world.within(9, |world| world.host.lobby().seats == seats);
    }
    world.guest_asks(Request::Command(OwnerCommand::Remove("Host".into())));
    world.start();
    assert_eq!(world.guests[1].played().games[0].setup().mode, "x");
    assert!(has_notice(world.guests[0].view(), "runs on Host's machine"));
}

#[test]
fn the_room_goes_back_to_the_host_when_its_owner_has_gone() {
    let mut world = four_seats(&["Ann"]);
    world.command(OwnerCommand::HandOver("Ann".into()));
    world.guests.clear();
    world.wait(7);
    assert_eq!(owner(&world), "Host");
}

#[test]
fn a_change_that_cannot_be_played_is_refused_and_another_game_needs_a_new_ready() {
    let mut world = four_seats(&["Ann"]);
    world.guest_asks(Request::READY);
    world.host.program.view_mut().arrangement = None;
    world.arrange(9, |_| {});
    assert!(has_notice(world.host.view(), "takes 2 to 8 players, not 9"));
    assert_eq!(world.host.view().arrangement.as_ref().unwrap().seats, 4);
    world.arrange(3, |_| {});
    assert!(world.host.lobby().people[1].is_ready);
    world.plan = versus("classic", 1, 1);
    world.arrange(2, |_| {});
    world.host_asks(Request::READY);
    world.wait(2);
    assert_eq!(world.host.view().phase, RoomPhase::Lobby);
}
