//! For benchmarks: a guest of a server that sends a recorded tape at a real guest's pace.
//!
//! It runs no game, so that one core can be a thousand players, and it plays only the first round
//! of a match for two.

use std::net::SocketAddr;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::connection::{HostConnection, Reception};
use super::look::Look;
use super::pace::LatestHeartbeat;
use crate::bot::{Bot, Brain, Effort};
use crate::engine::FRAMES_A_SECOND;
use crate::error::{Error, Result};
use crate::net::feed::Feed;
use crate::net::invitation::Invitation;
use crate::net::message::{
    Arrangement, Heartbeat, JoinRequest, MatchSnapshot, Request, RoomPhase, RoomRequest, ToGuest,
    ToHost, ToRoom,
};
use crate::net::wire::{Datagram, LONGEST_REST, RECEPTION, SignedSession};
use crate::play::{Entry, FRAME_TIME, Input, Plan, Replay, Ruling};

/// The keys of a bot that plays alone, and how its game looked before each frame.
pub struct Recording {
    keys: Vec<Entry>,
    looks: Vec<Look>,
}

impl Recording {
    pub fn new(plan: &Plan, pieces_a_second: u32, seconds: u32) -> Result<Self> {
        let mut game = plan.start()?;
        let mut bot = Bot::with_brain(Some(25), Brain::Here(Effort::Width(4)));
        let mut looks = vec![Look::of(&game)];
        while game.is_running() && game.frame() < seconds * FRAMES_A_SECOND {
            if game.engine().stats.pieces * FRAMES_A_SECOND <= game.frame() * pieces_a_second {
                bot.act(&mut game);
            }
            game.step();
            looks.push(Look::of(&game));
        }
        Ok(Self {
            keys: game.tape().clone(),
            looks,
        })
    }

    pub fn pieces_by(&self, frame: u32) -> u32 {
        self.look_at(frame).pieces
    }

    fn look_at(&self, frame: u32) -> Look {
        self.looks[(frame as usize).min(self.looks.len() - 1)]
    }

    fn keys_between(&self, first: u32, end: u32) -> &[Entry] {
        let index_of = |frame| self.keys.partition_point(|entry| entry.frame < frame);
        &self.keys[index_of(first)..index_of(end)]
    }
}

pub struct TapePlayer {
    room: Invitation,
    name: &'static str,
    errand: Option<RoomRequest>,
    connection: HostConnection,
    latest: LatestHeartbeat,
    recording: Rc<Recording>,
    /// On this channel.
    seat: Option<usize>,
    /// Those that are yet to go on its tape.
    rulings: Vec<Input>,
    /// How much of its own tape it has sent.
    pub frame: u32,
    /// How much of the other player's the server has passed on.
    pub rivals_frame: u32,
    pub is_in_room: bool,
    pub closed: Option<Error>,
}

impl TapePlayer {
    /// With a plan it opens the room, and otherwise it joins.
    pub fn new(
        server: SocketAddr,
        room: &str,
        plan: Option<&Plan>,
        recording: Rc<Recording>,
    ) -> Self {
        let (server, now) = (Invitation::to_host(server), Instant::now());
        let errand = plan.map(|plan| RoomRequest {
            name: room.into(),
            password: String::new(),
            is_listed: true,
            arrangement: Arrangement::new(plan, 2),
        });
        let first_stop = server.with_room(if plan.is_some() { RECEPTION } else { room });
        Self {
            room: server.with_room(room),
            name: if plan.is_some() { "Owner" } else { "Guest" },
            errand,
            connection: HostConnection::new(first_stop, "", now),
            latest: LatestHeartbeat {
                heartbeat: Heartbeat::default(),
                arrived_at: now,
            },
            recording,
            seat: None,
            rulings: Vec::new(),
            frame: 0,
            rivals_frame: 0,
            is_in_room: false,
            closed: None,
        }
    }

    pub fn say_ready(&mut self) {
        self.send(ToRoom::Request(Request::READY));
    }

    fn send(&mut self, message: ToRoom) {
        self.connection.send(&ToHost::Room(message));
    }

    pub fn is_playing(&self, now: Instant) -> bool {
        self.seat.is_some() && self.latest.phase(now) == RoomPhase::Running
    }

    pub fn receive(&mut self, bytes: Vec<u8>, now: Instant) {
        if self.closed.is_none() {
            let peer = self.room.address;
            self.closed = self.try_receive(&Datagram { peer, bytes }, now).err();
        }
    }

    fn try_receive(&mut self, datagram: &Datagram, now: Instant) -> Result<()> {
        match self.connection.receive(datagram, now)? {
            Reception::Opened { salt, session } => {
                self.join(SignedSession::new(&[1; 32], salt, &session))
            }
            Reception::Sealed {
                heartbeat: Some(heartbeat),
            } => {
                self.latest = LatestHeartbeat {
                    heartbeat,
                    arrived_at: now,
                };
            }
            _ => {}
        }
        while let Some(message) = self.connection.next_message()? {
            self.take(message, now)?;
        }
        Ok(())
    }

    fn join(&mut self, session: SignedSession) {
        self.seat = None;
        let name = self.name.into();
        self.connection.send(&ToHost::Join(JoinRequest {
            name,
            watches: false,
            session,
            process: 1,
        }));
        if let Some(errand) = self.errand.clone() {
            self.send(ToRoom::Open(errand.into()));
        }
    }

    fn take(&mut self, message: ToGuest, now: Instant) -> Result<()> {
        match message {
            ToGuest::Opened => {
                self.errand = None;
                self.connection = HostConnection::new(self.room.clone(), "", now);
            }
            ToGuest::Lobby(_) => self.is_in_room = true,
            ToGuest::Snapshot(snapshot) => self.load(&snapshot)?,
            ToGuest::Update(update) => {
                self.rivals_frame = update.feeds.last().map_or(self.rivals_frame, |it| it.steps);
                self.note_rulings(&update.rulings);
            }
            ToGuest::Verdict(_) => return Err(Error::new("the match has ended")),
            ToGuest::Closed(why) | ToGuest::ScriptFailed(why) => return Err(Error::new(why)),
            _ => {}
        }
        Ok(())
    }

    fn load(&mut self, snapshot: &MatchSnapshot) -> Result<()> {
        let replay = Replay::from_bytes(&snapshot.replay)?;
        let own = snapshot.seat.and_then(|seat| replay.seats.get(seat));
        let own = own
            .filter(|_| !snapshot.is_repair)
            .ok_or(Error::new("it has lost its game"))?;
        self.seat = snapshot.seat;
        self.frame = own.frames;
        self.rulings.clear();
        self.note_rulings(&replay.log);
        let taken = own
            .tape
            .iter()
            .filter(|it| matches!(it.input, Input::Ruling(_)));
        self.rulings.drain(..taken.count());
        self.send(ToRoom::Loaded {
            snapshot: snapshot.number,
        });
        Ok(())
    }

    fn note_rulings(&mut self, rulings: &[Ruling]) {
        let own = rulings
            .iter()
            .filter_map(|ruling| ruling.for_seat(self.seat?));
        self.rulings.extend(own.map(Input::Ruling));
    }

    /// At each heartbeat. Returns what it sends.
    pub fn tick(&mut self, now: Instant) -> Vec<Vec<u8>> {
        if self.closed.is_none() {
            self.closed = self.connection.keep_trying(now).err();
        }
        let due = self.frame_due(now);
        if self.closed.is_some() || self.connection.can_rest(self.rest(due), now) {
            return Vec::new();
        }
        if let Some(seat) = self.seat.filter(|_| due > self.frame) {
            let frame = std::mem::replace(&mut self.frame, due);
            let mut entries =
                Vec::from_iter(self.rulings.drain(..).map(|input| Entry { frame, input }));
            entries.extend_from_slice(self.recording.keys_between(frame, due));
            self.send(ToRoom::Feed(Feed {
                seat,
                entries,
                steps: due,
                checksum: None,
            }));
        }
        let handshake = self.connection.handshake_datagram();
        let datagrams = handshake
            .into_iter()
            .chain(self.connection.sealed_datagrams(now));
        datagrams.map(|datagram| datagram.bytes).collect()
    }

    fn frame_due(&self, now: Instant) -> u32 {
        if self.latest.heartbeat.phase != RoomPhase::Running || !self.is_playing(now) {
            return self.frame;
        }
        let since = (now - self.latest.arrived_at).as_nanos() / FRAME_TIME.as_nanos();
        self.frame.max(self.latest.heartbeat.clock + since as u32)
    }

    fn rest(&self, due: u32) -> Duration {
        match self.seat {
            Some(_) => self
                .recording
                .look_at(due)
                .rest_after(Some(self.recording.look_at(self.frame))),
            None => LONGEST_REST,
        }
    }
}
