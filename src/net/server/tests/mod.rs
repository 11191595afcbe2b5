//! What a server does for its rooms and guests, and to strangers.

mod club;
mod settings;

use std::net::UdpSocket;
use std::time::Instant;

use club::{Club, LONGEST_WAIT, errand, one_round, visitor};

use crate::engine::Random;
use crate::net::wire::{PACKET_HEADER, Packet};
use crate::net::{Discovery, OwnerCommand, Request, Visitor};
use crate::play::Input;
use crate::play::testing::{plan_of, scripted_plan};

#[test]
fn the_log_has_those_who_only_watch() {
    let mut club = Club::new("[[room]]\nname = 'a'");
    let watcher = crate::net::Visitor {
        watches: true,
        ..visitor("Eve")
    };
    club.join("a", watcher).unwrap();
    club.await_log("a: Eve has come to watch");
    club.guests.remove(0).leave(LONGEST_WAIT);
    club.await_log("a: Eve has left");
}

#[test]
fn a_room_and_its_match_survive_a_restart_and_go_when_everybody_has_left() {
    let mut club = Club::new("");
    let ann = club.pair_in("friday", &one_round());
    club.await_running(ann + 1);
    let mut server = club.server.take().unwrap();
    let stopping = std::thread::spawn(move || server.stop());
    club.until(|club| club.guests.iter().all(|it| it.view().has_host_stopped));
    stopping.join().unwrap();
    club.start_again();
    club.await_running(ann + 1);

    club.guests[ann + 1]
        .view_mut()
        .own_game()
        .unwrap()
        .apply(Input::GiveUp);
    club.until(|club| club.guests.iter().all(|it| it.view().verdict.is_some()));
    let verdict = club.view(ann).verdict.clone().unwrap();
    assert_eq!(
        (verdict.winner.as_deref(), verdict.rejoins),
        (Some("Ann"), 1)
    );
    assert!(club.view(ann).lobby.as_ref().unwrap().is_own_room());

    for mut guest in club.guests.drain(..) {
        guest.leave(LONGEST_WAIT);
    }
    club.await_log("friday: closed, because everybody has left");
    let results = std::fs::read_to_string(club.folder.path().join("results.jsonl")).unwrap();
    let result: serde_json::Value = serde_json::from_str(&results).unwrap();
    assert_eq!(result["checksum"], verdict.checksum.to_string());
    assert_eq!(result["players"][1]["name"], "Bob");
    club.open(errand("friday", &one_round()), visitor("Cy"))
        .unwrap();
    assert_eq!(club.room_files().len(), 2);
}

#[test]
fn a_rooms_owner_steers_it_from_afar_and_gets_it_back_after_a_crash() {
    let mut club = Club::new("");
    club.open(errand("friday", &one_round()), visitor("Ann"))
        .unwrap();
    club.join("friday", visitor("Bob")).unwrap();
    club.guests.remove(0);
    let ann = club
        .open(errand("friday", &one_round()), visitor("Ann"))
        .unwrap();
    club.ask(ann, Request::Command(OwnerCommand::Ban("Bob".into())));
    assert!(club.why_closed(0).contains("banned"));
    assert!(
        club.join("friday", visitor("Bob"))
            .unwrap_err()
            .contains("banned")
    );
}

#[test]
fn past_each_limit_comes_a_refusal_that_names_it() {
    let limits = "[limits]\nrooms = 3\naddress = { rooms = 2 }\nroom = { people = 2, bots = 0 }";
    let mut club = Club::new(limits);
    let plan = one_round();
    let refusal = |outcome: Result<usize, String>, words: &str| {
        assert!(
            outcome.as_ref().is_err_and(|why| why.contains(words)),
            "{outcome:?}"
        );
    };
    refusal(
        club.join("", visitor("Ann")),
        "is a server; name one of its rooms",
    );
    refusal(club.join("a", visitor("Ann")), "there is no room 'a'");
    refusal(
        club.open(errand("../a", &plan), visitor("Ann")),
        "cannot be a room's name",
    );
    refusal(
        club.open(errand("a", &plan_of("marathon", "modern")), visitor("Ann")),
        "battle mode",
    );
    let mut with_bot = errand("a", &plan);
    with_bot.room.arrangement.bots = 1;
    refusal(club.open(with_bot, visitor("Ann")), "0 bots at most");
    club.open(errand("a", &plan), visitor("Ann")).unwrap();
    refusal(
        club.open(errand("a", &plan), visitor("Bob")),
        "there is a room 'a' already",
    );
    club.join("a", visitor("Bob")).unwrap();
    refusal(club.join("a", visitor("Cy")), "it holds 2 people");
    club.open(errand("b", &plan), visitor("Ann")).unwrap();
    refusal(
        club.open(errand("c", &plan), visitor("Ann")),
        "limit of 2 rooms",
    );

    let mut club = Club::new("[limits]\nrooms = 0\naddress.connections = 2\n[[room]]\nname = 'a'");
    club.join("a", visitor("Ann")).unwrap();
    refusal(
        club.open(errand("b", &plan), visitor("Ann")),
        "the server is full",
    );
    let mut more = ["Bob", "Cy"]
        .into_iter()
        .map(|name| club.join("a", visitor(name)));
    refusal(
        more.find(Result::is_err).unwrap(),
        "as many connections from your address",
    );
}

#[test]
fn the_servers_owner_says_who_may_open_rooms_and_a_rooms_password_is_its_own() {
    let plan = one_round();
    let why = Club::new("opening.who = 'nobody'").open(errand("a", &plan), visitor("Ann"));
    assert!(why.unwrap_err().ends_with("lets nobody open a room"));

    let mut club = Club::new("opening = { who = 'password', password = 'club' }");
    let why = club.open(errand("a", &plan), visitor("Ann")).unwrap_err();
    assert_eq!(why, "opening a room here needs the server's password");
    let mut locked = errand("a", &plan);
    locked.server_password = "club".into();
    locked.room.password = "room".into();
    let knowing = |password: &str| Visitor {
        password: password.into(),
        ..visitor("Ann")
    };
    club.open(locked, knowing("room")).unwrap();
    assert_eq!(
        club.join("a", knowing("club")).unwrap_err(),
        "wrong password"
    );
}

#[test]
fn every_public_room_is_listed_however_many_datagrams_that_takes() {
    let standing =
        (10..50).map(|number| format!("[[room]]\nname = 'a-long-name-for-room-{number}'\n"));
    let mut club = Club::new(&String::from_iter(standing));
    let mut unlisted = errand("hidden", &one_round());
    unlisted.room.is_listed = false;
    club.open(unlisted, visitor("Ann")).unwrap();
    club.open(errand("zoo", &one_round()), visitor("Bob"))
        .unwrap();
    let mut discovery = Discovery::start(club.at.clone(), || {}, Instant::now()).unwrap();
    club.until(|_| {
        discovery.poll(Instant::now());
        discovery
            .games()
            .iter()
            .any(|it| it.summary.title.starts_with("Bob: "))
    });
    assert_eq!(discovery.games().len(), 41);
}

#[test]
fn a_standing_room_starts_by_itself_with_its_fewest_players_and_has_no_owner() {
    let mut club =
        Club::new("[[room]]\nname = 'Lobby'\nstart_after_seconds = 0\noptions = { wins = 1 }");
    for name in ["Ann", "Idle", "Bob"] {
        club.join("lobby", visitor(name)).unwrap();
    }
    club.ask(0, Request::READY);
    club.ask(2, Request::READY);
    club.until(|club| club.view(1).played.is_some());
    assert_eq!(club.view(1).played.as_ref().unwrap().names, ["Ann", "Bob"]);
    assert!(
        club.view(1)
            .lobby
            .as_ref()
            .unwrap()
            .people
            .iter()
            .all(|it| !it.is_owner)
    );
}

#[test]
fn a_room_in_which_nothing_happens_is_closed_and_leaves_no_file() {
    let mut club = Club::new("timeouts.idle_seconds = 2");
    let ann = club
        .open(errand("a", &one_round()), visitor("Ann"))
        .unwrap();
    assert!(club.why_closed(ann).contains("nothing has happened"));
    club.until(|club| club.room_files().is_empty());
}

#[test]
fn a_script_that_fails_or_takes_too_much_ends_its_own_room_and_no_other() {
    let mut club = Club::new("limits.room = { memory_mib = 4, processor_percent = 1 }");
    let innocent = club.pair_in("innocent", &one_round());
    let modes = [
        ("on_frame = function() while true do end end", "scripts"),
        (
            "on_start = function() for i = 1, 20 do hoard[i] = ('x'):rep(200000 + i) end end",
            "4 MiB",
        ),
    ];
    for (number, (fields, why)) in modes.into_iter().enumerate() {
        let mode =
            format!("local hoard = {{}} return {{ name = 'x', extends = 'versus', {fields} }}");
        let ann = club.pair_in(&number.to_string(), &scripted_plan(&mode).unwrap());
        let closed = club.why_closed(ann + 1);
        assert!(
            closed.starts_with("the room was closed") && closed.contains(why),
            "{closed}"
        );
    }
    club.await_running(innocent);
}

#[test]
fn junk_gets_no_more_than_it_sent_and_disturbs_nobody() {
    let mut club = Club::new("[[room]]\nname = 'a'");
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_read_timeout(Some(LONGEST_WAIT)).unwrap();
    let mut random = Random::new(1, 1);
    let samples = [
        Packet::knock(1, "a"),
        Packet::knock(1, ""),
        Packet::ask_rooms(1, ""),
    ];
    for _ in 0..300 {
        let mut junk = samples[random.index(samples.len())].encode().unwrap();
        junk.truncate(1 + PACKET_HEADER.len() + random.index(junk.len()));
        let changed = random.index(junk.len().min(12));
        junk[changed] = random.index(12) as u8;
        socket.send_to(&junk, club.at.address).unwrap();
        // Answers come in order, so this one's is the last.
        socket
            .send_to(&Packet::knock(99, "b").encode().unwrap(), club.at.address)
            .unwrap();
        let mut answer = [0; 2000];
        loop {
            let length = socket.recv(&mut answer).unwrap();
            match Packet::decode(&answer[..length]) {
                Ok(Packet::Refused { nonce: 99, .. }) => break,
                _ => assert!(length <= junk.len()),
            }
        }
    }
    club.join("a", visitor("Ann")).unwrap();
}
