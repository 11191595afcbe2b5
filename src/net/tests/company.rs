//! Latecomers, the queue, handicaps, chat and the evening's table.

use super::{NOT_READY, gathered, has_notice, versus};
use crate::net::participant::Participant;
use crate::net::pretend::World;
use crate::net::{Place, Readiness, Remark, Request, Rotation, Visitor};
use crate::script::options::Choice;

fn two_seats(names: &[&str]) -> World {
    gathered(versus("modern", 1, 1), 2, names)
}

/// Each row as "name won/played points".
fn table(world: &World) -> Vec<String> {
    let rows = world.guests[0].lobby().table.iter();
    rows.map(|it| format!("{} {}/{} {}", it.name, it.won, it.played, it.points))
        .collect()
}

#[test]
fn a_latecomer_watches_and_gets_the_next_free_seat() {
    let mut world = two_seats(&["Ann"]);
    world.start();
    let late = world.arrive(world.visitor("Cy"));
    world.asks(late, Request::READY);
    world.wait(1);
    assert_eq!(world.guests[late].played().names, ["Host", "Ann"]);
    assert_eq!(world.guests[late].view().seat, None);

    world.fall(&["Ann"]);
    world.finish();
    world.host_asks(Request::READY);
    world.within(9, |world| world.guests[late].frame() > 0);
    assert_eq!(world.host.played().names, ["Host", "Cy"]);
    assert_eq!(world.host.names_at(Place::Queue), ["Ann"]);
}

/// Who played in each of four matches, all of which the host wins if it is in them.
fn pairs_under(rotation: Rotation) -> Vec<String> {
    let mut world = two_seats(&["Ann", "Bob"]);
    world.arrange(2, |it| it.rotation = rotation);
    let mut play = |_| {
        world.start();
        let names = world.host.played().names.clone();
        world.fall(&[names.iter().find(|name| *name != "Host").unwrap()]);
        world.finish();
        names.join(" ")
    };
    (0..4).map(&mut play).collect()
}

#[test]
fn players_take_turns_or_the_winner_stays_on() {
    assert_eq!(
        pairs_under(Rotation::TakeTurns),
        ["Host Ann", "Host Bob", "Bob Ann", "Ann Host"]
    );
    assert_eq!(
        pairs_under(Rotation::WinnerStays),
        ["Host Ann", "Host Bob", "Host Ann", "Host Bob"]
    );
}

#[test]
fn somebody_who_only_wants_to_watch_gives_the_seat_to_the_queue() {
    let mut world = two_seats(&["Ann", "Bob"]);
    world.asks(0, Request::OnlyWatch(true));
    world.wait(1);
    assert_eq!(world.host.names_at(Place::Seat), ["Host", "Bob"]);
    assert_eq!(world.host.names_at(Place::Gallery), ["Ann"]);
}

#[test]
fn a_bot_makes_way_for_a_guest_and_is_back_when_the_guest_leaves() {
    let mut world = two_seats(&[]);
    world.arrange(2, |it| it.bots = 1);
    world.arrive(world.visitor("Ann"));
    assert_eq!(world.host.names_at(Place::Seat), ["Host", "Ann"]);
    world.guest_asks(Request::Leave);
    world.wait(1);
    assert_eq!(world.host.names_at(Place::Seat), ["Host", "Bot"]);
}

#[test]
fn the_hosts_own_level_is_nobody_elses_and_one_that_is_not_on_offer_is_not_given() {
    let at_level = |level| {
        let choices = [
            ("level".into(), Choice::Number(level)),
            ("wins".into(), Choice::Number(9)),
        ];
        Request::Ready(Readiness {
            is_ready: true,
            choices: choices.into(),
        })
    };
    let mut world = gathered(versus("modern", 1, 1), 3, &["Ann", "Bob"]);
    world.host_asks(at_level(7));
    world.asks(0, Request::READY);
    world.asks(1, at_level(999));
    world.within(9, |world| world.guests[1].frame() > 0);
    let games = &world.guests[1].played().games;
    assert_eq!(Vec::from_iter(games.iter().map(|it| it.level())), [7, 1, 1]);
    assert_eq!(games[0].setup().options["wins"], Choice::Number(1));
}

#[test]
fn the_table_counts_wins_and_those_who_were_beaten_and_stays_with_a_player_who_comes_back() {
    let mut world = gathered(versus("modern", 1, 1), 3, &["Ann", "Bob"]);
    world.start();
    world.fall(&["Bob", "Host"]);
    world.finish();
    world.wait(1);
    assert_eq!(table(&world), ["Ann 1/1 2", "Host 0/1 1", "Bob 0/1 0"]);

    world.asks(1, Request::Leave);
    world.wait(1);
    world.guests.pop();
    world.arrive(world.visitor("Bob"));
    world.restart_host();
    world.host.player = super::idle();
    world.start();
    world.fall(&["Host", "Ann"]);
    world.finish();
    world.wait(1);
    assert_eq!(table(&world), ["Ann 1/2 3", "Bob 1/2 2", "Host 0/2 1"]);
}

#[test]
fn a_newcomer_does_not_inherit_the_row_of_somebody_with_the_same_name() {
    let mut world = two_seats(&["Ann"]);
    world.start();
    world.fall(&["Host"]);
    world.guest_asks(Request::Leave);
    world.wait(1);
    world.guests.clear();
    world.arrive(Visitor {
        secret: [9; 32],
        ..world.visitor("Ann")
    });
    assert_eq!(world.host.names_at(Place::Seat), ["Host", "Ann"]);
    assert_eq!(table(&world), ["Ann (2) 1/1 1", "Host 0/1 0"]);
}

#[test]
fn chat_is_only_text_and_comes_at_a_limited_rate() {
    let mut world = two_seats(&["Ann", "Bob"]);
    world.guest_asks(Request::Say(format!("\x1b[2J\n{}", "a".repeat(999))));
    for line in 0..20 {
        world.guest_asks(Request::Say(line.to_string()));
    }
    world.wait(1);
    let first = Remark {
        name: "Ann".into(),
        text: format!("?[2J {}", "a".repeat(115)),
    };
    for view in [world.host.view(), world.guests[1].view()] {
        assert_eq!((&view.remarks[0], view.remarks.len()), (&first, 5));
    }
    assert!(has_notice(world.guests[0].view(), "Not so fast"));
    assert!(!has_notice(world.guests[1].view(), "Not so fast"));
    world.wait(2);
    world.guest_asks(Request::Say("again".into()));
    world.within(1, |world| world.host.view().remarks.len() == 6);
}

#[test]
fn a_lobby_of_six_is_the_same_room_after_the_host_was_killed() {
    let mut world = two_seats(&["Ann", "Bob", "Cy", "Dee", "Eve"]);
    world.arrange(6, |it| it.rotation = Rotation::WinnerStays);
    world.asks(3, Request::READY);
    let choices = [("level".into(), Choice::Number(4))].into();
    world.host_asks(Request::Ready(Readiness {
        is_ready: false,
        choices,
    }));
    world.wait(1);
    let before = world.host.lobby().clone();
    world.restart_host();
    world.host_asks(NOT_READY);
    world.wait(9);
    assert_eq!(*world.host.lobby(), before);
    assert!(world.guests.iter().all(|it| it.view().closed.is_none()));
}

#[test]
fn a_match_that_was_not_gone_on_with_is_gone_from_the_journal() {
    let mut world = two_seats(&["Ann"]);
    world.start();
    let journal = std::mem::take(&mut world.host.journal);
    world.restart_host();
    world.guests.clear();
    world.host.journal = journal;
    world.wait(1);
    let left = world
        .host
        .program
        .would_resume(&world.host.journal, crate::net::Resuming::AnyGame);
    assert_eq!(left, None);
}

#[test]
fn guests_are_told_when_the_host_stops_in_mid_match_and_play_on_if_it_is_back() {
    let mut world = two_seats(&["Ann"]);
    world.start();
    world.host_asks(Request::Leave);
    world.within(1, |world| world.guests[0].view().has_host_stopped);
    world.within(1, |world| world.host.program.has_said_goodbye(world.now));
    world.restart_host();
    world.within(5, |world| {
        world.guests[0].view().phase == crate::net::RoomPhase::Running
    });

    world.host_asks(Request::Leave);
    world.wait(1);
    world.host.is_cut_off = true;
    assert_eq!(world.why_closed(0).to_string(), "the host has stopped");
}
