//! The network screens, compared whole with pictures. A host's are those of a real room on
//! loopback, and a guest's those of a view from the pretend link.

use std::net::UdpSocket;
use std::time::{Duration, Instant};

use super::OnlineScreen;
use crate::net::pretend::{LinkQuality, World};
use crate::net::testing::{showing, take_view};
use crate::net::{
    Arrangement, BotThinking, Driver, Host, HostSettings, Owner, RoomPhase, RoomPolicy,
    RoomSettings, RoomView, Socket, Visitor,
};
use crate::net::{Participant, Request};
use crate::play::Plan;
use crate::play::testing::plan_of;
use crate::store::{Against, Ending, History};
use crate::ui::screens::VersusScreen;
use crate::ui::testing::{TEST_SEED, TestWindow};

/// Long enough for the room's next heartbeat.
const A_MOMENT_MS: u64 = 100;

fn one_round() -> Plan {
    let plan = plan_of("versus", "modern").with_option("wins", 1);
    plan.unwrap().with_seed(TEST_SEED)
}

/// Hal's room, whose bots do the same in every run.
fn hals_room(ui: &mut TestWindow, password: &str) -> Driver {
    let settings = HostSettings {
        room: RoomSettings {
            arrangement: Arrangement::new(&one_round(), 2),
            owner: Owner::Host("Hal".into()),
            policy: RoomPolicy {
                bot_thinking: BotThinking::AtOnce,
                ..RoomPolicy::default()
            },
        },
        password: password.into(),
        salt: [0; 16],
    };
    let host = Host::new(settings, ui.cx().now).unwrap();
    let socket = Socket::listen("127.0.0.1", 0, || {}).unwrap();
    let journal = ui.cx().home.paths.journal(socket.address().port());
    Driver::for_host(host, socket, journal)
}

fn open_online(ui: &mut TestWindow, driver: Driver) {
    let screen = OnlineScreen::new(driver, None, ui.cx());
    ui.open(screen).wait(A_MOMENT_MS);
}

fn open_versus(ui: &mut TestWindow) {
    ui.cx().home.configure(|config| config.name = "Gil".into());
    let screen = VersusScreen::new(one_round(), ui.cx());
    ui.open(screen);
}

/// Takes the bot into the second seat, and says ready.
fn start_against_bot(ui: &mut TestWindow) {
    ui.keys("Down Down Right Enter").wait(A_MOMENT_MS);
}

#[test]
fn the_way_in() {
    let mut ui = TestWindow::new();
    open_versus(&mut ui);
    ui.assert_picture("net-versus");
    ui.keys("Down Down Down y Down a b c").refresh();
    ui.assert_picture("net-versus-typed");
}

#[test]
fn the_question_after_a_match_was_cut_short() {
    let mut ui = TestWindow::new();
    let driver = hals_room(&mut ui, "");
    let journal = ui.cx().home.paths.journal(driver.address().port());
    open_online(&mut ui, driver);
    start_against_bot(&mut ui);

    let mut next_run = TestWindow::new();
    let port = UdpSocket::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap()
        .port();
    next_run.cx().home.configure(|config| config.port = port);
    let copy = next_run.cx().home.paths.journal(port);
    std::fs::create_dir_all(copy.parent().unwrap()).unwrap();
    std::fs::copy(journal, copy).unwrap();
    open_versus(&mut next_run);
    next_run.keys("h").refresh().assert_picture("net-go-on");
    next_run
        .keys("y")
        .wait(A_MOMENT_MS)
        .assert_picture("net-gone-on");
}

#[test]
fn the_join_screen_before_and_after_a_host_has_answered() {
    let mut ui = TestWindow::new();
    let mut host = hals_room(&mut ui, "sesame");
    let address = host.address().to_string();
    ui.cx().home.configure(|config| config.discovery = address);
    open_versus(&mut ui);
    ui.keys("j").refresh().assert_picture("net-join");

    let deadline = Instant::now() + Duration::from_secs(20);
    while !ui.refresh().text().contains("Hal") {
        assert!(Instant::now() < deadline, "no game in\n{}", ui.text());
        host.wait();
        host.poll(Instant::now(), &mut |_| {});
    }
    ui.keys("Down Right Down")
        .refresh()
        .assert_picture("net-join-found");
}

#[test]
fn the_hosts_lobby() {
    let mut ui = TestWindow::new();
    let driver = hals_room(&mut ui, "");
    let port = driver.address().port().to_string();
    open_online(&mut ui, driver);
    ui.snapshot().masking(&port).assert_is("net-lobby-host");
    ui.keys("Down Right Down Right Enter").wait(A_MOMENT_MS);
    ui.snapshot()
        .masking(&port)
        .assert_is("net-lobby-host-ready");
}

#[test]
fn a_hosted_match_from_its_countdown_to_its_results() {
    let mut ui = TestWindow::new();
    let driver = hals_room(&mut ui, "");
    open_online(&mut ui, driver);
    start_against_bot(&mut ui);
    ui.assert_picture("net-countdown");
    ui.wait(2000)
        .keys("Home Space")
        .wait(1000)
        .assert_picture("net-match");
    ui.keys("p").wait(A_MOMENT_MS).assert_picture("net-paused");
    ui.keys("p")
        .wait(2000)
        .keys("Esc")
        .refresh()
        .assert_picture("net-give-up");
    ui.keys("y").wait(1000).assert_picture("net-results");
    ui.keys("Esc");
    assert_eq!(endings(&mut ui), [Ending::GivenUp]);
}

fn endings(ui: &mut TestWindow) -> Vec<Ending> {
    let games = History::read(&ui.cx().home.paths).unwrap().games;
    assert!(games.iter().all(|it| it.totals.against == Against::Network));
    games.iter().map(|game| game.totals.outcome).collect()
}

#[test]
fn a_match_that_is_left_and_come_back_to_is_in_the_history_once() {
    let mut ui = TestWindow::new();
    for guest in [SPECTATORS_VIEW, ANNS_VIEW, ANNS_VIEW] {
        let mut screen = OnlineScreen::new(showing(guests_view(guest, 2)), None, ui.cx());
        screen.leave(ui.cx());
    }
    assert_eq!(endings(&mut ui), [Ending::Left]);

    let mut world = World::new(one_round(), 2, "", LinkQuality::lossless(20));
    world.add(world.visitor("Ann"));
    let has_verdict = |world: &mut World| world.guests[0].view().verdict.is_some();
    world.run_until(120, has_verdict).unwrap();
    let mut view = take_view(&mut world.guests[0]);
    view.verdict.as_mut().unwrap().rejoins = 1;
    open_online(&mut ui, showing(view));
    assert!(matches!(endings(&mut ui)[..], [Ending::Won | Ending::Lost]));
}

const ANNS_VIEW: usize = 0;
const SPECTATORS_VIEW: usize = 1;

/// What one of the two guests sees after six seconds. With more than two seats, that is the lobby.
fn guests_view(guest: usize, seats: usize) -> RoomView {
    let mut world = World::new(one_round(), seats, "", LinkQuality::lossless(20));
    world.add(world.visitor("Ann"));
    world.add(Visitor {
        watches: true,
        ..world.visitor("Eve")
    });
    world.run_until(6, |_| false);
    let mut view = take_view(&mut world.guests[guest]);
    view.notices.clear();
    view
}

#[track_caller]
fn assert_view(view: RoomView, picture: &str) {
    let mut ui = TestWindow::new();
    open_online(&mut ui, showing(view));
    ui.assert_picture(picture);
}

#[test]
fn the_lobby_of_a_guest_and_of_a_spectator() {
    assert_view(RoomView::default(), "net-calling");
    assert_view(guests_view(ANNS_VIEW, 3), "net-lobby-guest");
    assert_view(guests_view(SPECTATORS_VIEW, 3), "net-lobby-spectator");
}

#[test]
fn a_match_as_a_guest_and_a_spectator_see_it() {
    assert_view(guests_view(ANNS_VIEW, 2), "net-match-guest");
    assert_view(guests_view(SPECTATORS_VIEW, 2), "net-match-spectator");
}

#[test]
fn a_match_that_is_held_up() {
    let in_phase = |phase| RoomView {
        phase,
        ..guests_view(ANNS_VIEW, 2)
    };
    assert_view(
        in_phase(RoomPhase::Waiting {
            seat: 0,
            seconds: 12,
        }),
        "net-waiting",
    );
    assert_view(
        in_phase(RoomPhase::Reconnecting { seconds: 42 }),
        "net-reconnecting",
    );
}

#[test]
fn there_is_no_talk_while_the_host_is_silent() {
    let mut ui = TestWindow::new();
    let view = RoomView {
        phase: RoomPhase::Reconnecting { seconds: 42 },
        ..guests_view(ANNS_VIEW, 3)
    };
    open_online(&mut ui, showing(view));
    let before = ui.refresh().text();
    assert!(!before.contains("Talk"), "{before}");
    assert_eq!(ui.keys("t x").refresh().text(), before);
}

#[test]
fn the_break_between_two_rounds() {
    let plan = one_round().with_option("wins", 2).unwrap();
    let mut world = World::new(plan, 2, "", LinkQuality::lossless(20));
    world.add(world.visitor("Ann"));
    let has_round_ended = |world: &mut World| world.guests[0].view().phase == RoomPhase::RoundOver;
    world.run_until(120, has_round_ended).unwrap();
    let mut view = take_view(&mut world.guests[0]);
    view.notices.clear();
    assert_view(view, "net-round-over");
}

/// Five people and a spectator at three seats, after one match, with some talk.
fn evening() -> World {
    let mut world = World::new(one_round(), 3, "", LinkQuality::lossless(20));
    for name in ["Ann", "月見月見月見月見", "Sam", "Sam ", "Eve"] {
        world.add(Visitor {
            watches: name == "Eve",
            ..world.visitor(name)
        });
        world.run_until(1, |_| false);
    }
    world
        .run_until(120, |world| world.guests[0].view().verdict.is_some())
        .unwrap();
    for (guest, words) in [(0, "good game"), (2, &"and so on ".repeat(12))] {
        world.guests[guest]
            .program
            .request(Request::Say(words.into()), world.now);
    }
    world.run_until(1, |_| false);
    world
}

#[test]
fn the_results_the_lobby_and_the_table_of_an_evening() {
    let mut ui = TestWindow::new();
    let mut view = take_view(&mut evening().guests[0]);
    view.notices.clear();
    open_online(&mut ui, showing(view));
    ui.assert_picture("net-evening-results");
    ui.keys("l t h i")
        .refresh()
        .assert_picture("net-evening-lobby");
    ui.keys("Esc Tab")
        .refresh()
        .assert_picture("net-evening-table");
}

#[test]
fn somebody_who_is_sent_away_at_the_results_is_told_why() {
    let mut world = evening();
    let ban = crate::net::OwnerCommand::Ban("Ann".into());
    world.host.program.request(Request::Command(ban), world.now);
    world.run_until(1, |_| false);
    let mut ui = TestWindow::new();
    open_online(&mut ui, showing(take_view(&mut world.guests[0])));
    assert!(
        ui.text().contains("the owner has banned you"),
        "{}",
        ui.text()
    );
}

#[test]
fn one_person_or_everybody_can_be_muted() {
    let mut ui = TestWindow::new();
    let view = take_view(&mut evening().host);
    let anns_row = view
        .lobby
        .as_ref()
        .unwrap()
        .table
        .iter()
        .position(|it| it.name == "Ann");
    open_online(&mut ui, showing(view));
    let hears =
        |ui: &mut TestWindow| ["good game", "so on"].map(|it| ui.refresh().text().contains(it));
    assert_eq!(hears(ui.keys("l")), [true, true]);
    ui.keys("Tab")
        .keys(&"Down ".repeat(anns_row.unwrap()))
        .keys("m");
    ui.wait(9000)
        .keys("x")
        .refresh()
        .assert_picture("net-evening-ban");
    assert_eq!(hears(ui.keys("n Esc")), [false, true]);
    assert_eq!(hears(ui.keys("Tab a Esc")), [false, false]);
}

#[test]
fn the_owner_is_offered_only_modes_that_fit_and_keeps_what_was_chosen() {
    let mut world = World::new(one_round(), 5, "", LinkQuality::lossless(1));
    for name in ["Ann", "Bob", "Cy"] {
        world.add(world.visitor(name));
    }
    world.run_until(1, |_| false);
    let mut ui = TestWindow::new();
    open_online(&mut ui, showing(take_view(&mut world.host)));
    let before = ui.refresh().text();
    let mut modes = 0;
    while ui.keys("Left").refresh().text() != before {
        assert!(!ui.text().contains("Vs. AI") && modes < 20, "{}", ui.text());
        modes += 1;
    }
    assert!(modes > 0);
}

#[test]
fn a_player_who_is_out_follows_any_board_and_can_talk() {
    let mut world = World::new(one_round(), 3, "", LinkQuality::lossless(20));
    world.host.player = Box::new(|_| {});
    for name in ["Ann", "Bob"] {
        world.add(world.visitor(name));
    }
    world.guests[1].player = Box::new(|_| {});
    let is_out = |world: &mut World| {
        world.guests[0]
            .program
            .view_mut()
            .own_game()
            .is_some_and(|it| !it.is_running())
    };
    world.run_until(120, is_out).unwrap();
    let mut view = take_view(&mut world.guests[0]);
    view.notices.clear();
    let mut ui = TestWindow::new();
    open_online(&mut ui, showing(view));
    ui.keys("Right t o h").refresh().assert_picture("net-out");
}

#[test]
fn a_spectator_follows_somebody_who_is_still_playing_until_picking_a_board() {
    let mut world = World::new(one_round(), 3, "", LinkQuality::lossless(20));
    for name in ["Ann", "Bob", "Eve"] {
        world.add(Visitor {
            watches: name == "Eve",
            ..world.visitor(name)
        });
    }
    world.guests[0].player = Box::new(|_| {});
    world.guests[1].player = Box::new(|_| {});
    let is_host_out = |world: &mut World| {
        let played = world.guests[2].view().played.as_ref();
        played.is_some_and(|it| it.games[0].outcome() == super::Outcome::Lost)
    };
    world.run_until(120, is_host_out).unwrap();
    let mut ui = TestWindow::new();
    let mut screen = OnlineScreen::new(showing(take_view(&mut world.guests[2])), None, ui.cx());
    screen.update_arena(ui.cx());
    assert_eq!(screen.arena.front_seat, 1);
    screen.follow_another(crate::term::KeyCode::Left);
    screen.update_arena(ui.cx());
    assert_eq!(screen.arena.front_seat, 0);
}

#[test]
fn a_locked_game_asks_for_its_password_and_the_host_is_asked_before_closing() {
    let mut at_hals = TestWindow::new();
    let host = hals_room(&mut at_hals, "ab");
    let mut ui = TestWindow::new();
    ui.cx()
        .home
        .configure(|config| config.discovery = host.address().to_string());
    open_online(&mut at_hals, host);
    open_versus(&mut ui);
    let mut until = |ui: &mut TestWindow, words: &str| {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !ui.wait(10).text().contains(words) {
            assert!(Instant::now() < deadline, "no {words:?} in\n{}", ui.text());
            at_hals.wait(10);
        }
    };
    until(ui.keys("j"), "locked");
    ui.keys("Enter Enter a b")
        .refresh()
        .assert_picture("net-join-password");
    until(ui.keys("Enter"), "Hal's room");
    assert!(
        at_hals
            .keys("Esc")
            .refresh()
            .text()
            .contains("Close the room?")
    );
    assert!(at_hals.keys("n").refresh().text().contains("Gil"));
}

#[test]
fn the_way_to_a_room_on_a_server() {
    let mut ui = TestWindow::new();
    open_versus(&mut ui);
    ui.keys("o c l u b Enter")
        .refresh()
        .assert_picture("net-open-room");
}
