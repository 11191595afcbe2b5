//! A real server on loopback with its threads, and guests that are polled in turn.

use std::net::UdpSocket;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::config::StandingRoom;
use super::{Report, Server, ServerConfig, TEMPLATE};
use crate::engine::Random;
use crate::net::wire::{PACKET_HEADER, Packet};
use crate::net::{
    Arrangement, Discovery, Driver, Errand, Guest, Invitation, OwnerCommand, Request, RoomPhase,
    RoomRequest, RoomView, Socket, Visitor,
};
use crate::play::testing::{plan_of, scripted_plan};
use crate::play::{Input, Plan};
use crate::script::Catalog;

const LONGEST_WAIT: Duration = Duration::from_secs(120);

struct Club {
    folder: TempDir,
    settings: String,
    server: Option<Server>,
    at: Invitation,
    guests: Vec<Driver>,
}

fn one_round() -> Plan {
    plan_of("versus", "modern").with_option("wins", 1).unwrap()
}

fn visitor(name: &str) -> Visitor {
    Visitor {
        name: name.into(),
        password: String::new(),
        watches: false,
        secret: [1; 32],
    }
}

fn errand(name: &str, plan: &Plan) -> Errand {
    let room = RoomRequest {
        name: name.into(),
        password: String::new(),
        is_listed: true,
        arrangement: Arrangement::new(plan, 2),
    };
    Errand {
        room,
        server_password: String::new(),
    }
}

fn serve(settings: &str, port: u16, folder: &Path) -> Server {
    let config =
        ServerConfig::parse(&format!("bind = '127.0.0.1'\nport = {port}\n{settings}")).unwrap();
    let arrange = |room: &StandingRoom| room.arrangement(&mut Catalog::built_in(), folder).unwrap();
    let standing = config.standing.iter().map(arrange).collect();
    Server::start(config, standing, |_| folder.into()).unwrap()
}

impl Club {
    fn new(settings: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let server = serve(settings, 0, folder.path());
        Self {
            folder,
            settings: settings.into(),
            at: Invitation::to_host(server.address()),
            server: Some(server),
            guests: Vec::new(),
        }
    }

    fn start_again(&mut self) {
        // The last of the old threads may still have the port.
        self.until(|club| UdpSocket::bind(club.at.address).is_ok());
        self.server = Some(serve(
            &self.settings,
            self.at.address.port(),
            self.folder.path(),
        ));
    }

    fn poll(&mut self) {
        if let Some(first) = self.guests.first_mut() {
            first.wait();
        }
        for guest in &mut self.guests {
            guest.poll(Instant::now(), &mut |_| {});
        }
    }

    #[track_caller]
    fn until(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) {
        let deadline = Instant::now() + LONGEST_WAIT;
        while !is_done(self) {
            let states = self
                .guests
                .iter()
                .map(|it| (it.view().phase, &it.view().closed));
            assert!(Instant::now() < deadline, "{:?}", Vec::from_iter(states));
            self.poll();
        }
    }

    fn view(&self, guest: usize) -> &RoomView {
        self.guests[guest].view()
    }

    /// Waits for the lobby, or for the reason why not.
    #[track_caller]
    fn add(&mut self, guest: Guest) -> Result<usize, String> {
        let socket = Socket::towards(self.at.address, || {}).unwrap();
        self.guests
            .push(Driver::for_guest(guest, socket, String::new()));
        let guest = self.guests.len() - 1;
        self.until(|club| club.view(guest).lobby.is_some() || club.view(guest).closed.is_some());
        match self.view(guest).closed.clone() {
            Some(why) => {
                self.guests.pop();
                Err(why.to_string())
            }
            None => Ok(guest),
        }
    }

    #[track_caller]
    fn open(&mut self, errand: Errand, owner: Visitor) -> Result<usize, String> {
        self.add(Guest::opening(
            &self.at.clone(),
            errand,
            owner,
            Instant::now(),
        ))
    }

    #[track_caller]
    fn join(&mut self, room: &str, visitor: Visitor) -> Result<usize, String> {
        self.add(Guest::new(self.at.with_room(room), visitor, Instant::now()))
    }

    fn ask(&mut self, guest: usize, request: Request) {
        self.guests[guest].request(request, Instant::now());
    }

    /// Ann opens a room, Bob joins it, and both say ready. Returns Ann, who comes before Bob.
    #[track_caller]
    fn pair_in(&mut self, room: &str, plan: &Plan) -> usize {
        let ann = self.open(errand(room, plan), visitor("Ann")).unwrap();
        let bob = self.join(room, visitor("Bob")).unwrap();
        self.ask(ann, Request::READY);
        self.ask(bob, Request::READY);
        ann
    }

    #[track_caller]
    fn await_running(&mut self, guest: usize) {
        self.until(|club| club.view(guest).phase == RoomPhase::Running);
    }

    #[track_caller]
    fn why_closed(&mut self, guest: usize) -> String {
        self.until(|club| club.view(guest).closed.is_some());
        self.view(guest).closed.as_ref().unwrap().to_string()
    }

    fn room_files(&self) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(self.folder.path().join("rooms")).unwrap();
        entries.map(|entry| entry.unwrap().path()).collect()
    }

    #[track_caller]
    fn await_log(&self, words: &str) {
        let server = self.server.as_ref().unwrap();
        loop {
            match server.next_report(LONGEST_WAIT).expect(words) {
                Report::Log(line) if line.contains(words) => return,
                _ => {}
            }
        }
    }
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

#[test]
fn the_example_settings_are_the_defaults_and_its_standing_room_can_be_played() {
    assert_eq!(
        ServerConfig::parse(TEMPLATE).unwrap(),
        ServerConfig::default()
    );
    let (_, example) = TEMPLATE.split_once("# [[room]]").unwrap();
    let config =
        ServerConfig::parse(&format!("[[room]]{}", example.replace("\n# ", "\n"))).unwrap();
    let arrangement = config.standing[0].arrangement(&mut Catalog::built_in(), Path::new(""));
    assert_eq!(arrangement.unwrap().seats, 8);
}

#[test]
fn a_fault_in_the_settings_is_named() {
    for (settings, words) in [
        (
            "port = 1\n[limits]\nroms = 1",
            "line 3: unknown field `roms`",
        ),
        ("port = 'x'", "line 1: invalid type"),
        (
            "limits.room.people = 99",
            "limits.room.people: it has to be from 2 to 72, not 99",
        ),
        ("opening.who = 'password'", "cannot be empty"),
        ("opening.password = 'x'", "unless opening.who"),
        (
            "[[room]]\nname = 'a'\n[[room]]\nname = 'A'",
            "two rooms are called 'a'",
        ),
        ("[[room]]", "room.name: '' cannot be"),
    ] {
        let why = ServerConfig::parse(settings).unwrap_err().to_string();
        assert!(why.contains(words), "{why}");
    }
}
