//! A real server on loopback with its threads, and guests that are polled in turn.

use std::net::UdpSocket;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::net::server::{Report, Server, ServerConfig};
use crate::net::{
    Arrangement, Driver, Errand, Guest, Invitation, Request, RoomPhase, RoomRequest, RoomView,
    Socket, Visitor,
};
use crate::play::Plan;
use crate::play::testing::plan_of;
use crate::script::Catalog;

pub const LONGEST_WAIT: Duration = Duration::from_secs(120);

pub struct Club {
    pub folder: TempDir,
    settings: String,
    pub server: Option<Server>,
    pub at: Invitation,
    pub guests: Vec<Driver>,
}

pub fn one_round() -> Plan {
    plan_of("versus", "modern").with_option("wins", 1).unwrap()
}

pub fn visitor(name: &str) -> Visitor {
    Visitor {
        name: name.into(),
        password: String::new(),
        watches: false,
        secret: [1; 32],
    }
}

pub fn errand(name: &str, plan: &Plan) -> Errand {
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

pub fn serve(settings: &str, port: u16, folder: &Path) -> Server {
    let config =
        ServerConfig::parse(&format!("bind = '127.0.0.1'\nport = {port}\n{settings}")).unwrap();
    let standing = config.arrangements(&Catalog::built_in(), folder).unwrap();
    Server::start(config, standing, |_| folder.into()).unwrap()
}

impl Club {
    pub fn new(settings: &str) -> Self {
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

    pub fn start_again(&mut self) {
        // The last of the old threads may still have the port.
        self.until(|club| UdpSocket::bind(club.at.address).is_ok());
        self.server = Some(serve(
            &self.settings,
            self.at.address.port(),
            self.folder.path(),
        ));
    }

    pub fn poll(&mut self) {
        if let Some(first) = self.guests.first_mut() {
            first.wait();
        }
        for guest in &mut self.guests {
            guest.poll(Instant::now(), &mut |_| {});
        }
    }

    #[track_caller]
    pub fn until(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) {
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

    pub fn view(&self, guest: usize) -> &RoomView {
        self.guests[guest].view()
    }

    /// Waits for the lobby, or for the reason why not.
    #[track_caller]
    pub fn add(&mut self, guest: Guest) -> Result<usize, String> {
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
    pub fn open(&mut self, errand: Errand, owner: Visitor) -> Result<usize, String> {
        self.add(Guest::opening(
            &self.at.clone(),
            errand,
            owner,
            Instant::now(),
        ))
    }

    #[track_caller]
    pub fn join(&mut self, room: &str, visitor: Visitor) -> Result<usize, String> {
        self.add(Guest::new(self.at.with_room(room), visitor, Instant::now()))
    }

    pub fn ask(&mut self, guest: usize, request: Request) {
        self.guests[guest].request(request, Instant::now());
    }

    /// Ann opens a room, Bob joins it, and both say ready. Returns Ann, who comes before Bob.
    #[track_caller]
    pub fn pair_in(&mut self, room: &str, plan: &Plan) -> usize {
        let ann = self.open(errand(room, plan), visitor("Ann")).unwrap();
        let bob = self.join(room, visitor("Bob")).unwrap();
        self.ask(ann, Request::READY);
        self.ask(bob, Request::READY);
        ann
    }

    #[track_caller]
    pub fn await_running(&mut self, guest: usize) {
        self.until(|club| club.view(guest).phase == RoomPhase::Running);
    }

    #[track_caller]
    pub fn why_closed(&mut self, guest: usize) -> String {
        self.until(|club| club.view(guest).closed.is_some());
        self.view(guest).closed.as_ref().unwrap().to_string()
    }

    pub fn room_files(&self) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(self.folder.path().join("rooms")).unwrap();
        entries.map(|entry| entry.unwrap().path()).collect()
    }

    #[track_caller]
    pub fn await_log(&self, words: &str) {
        let server = self.server.as_ref().unwrap();
        loop {
            match server.next_report(LONGEST_WAIT).expect(words) {
                Report::Log(line) if line.contains(words) => return,
                _ => {}
            }
        }
    }
}
