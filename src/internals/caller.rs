//! A guest of a server that plays a recorded tape, with no socket or thread of its own.

use std::net::SocketAddr;
use std::rc::Rc;
use std::time::Instant;

use crate::bot::{Bot, Brain, Effort};
use crate::engine::FRAMES_A_SECOND;
use crate::error::Error;
use crate::net::{
    Arrangement, Datagram, Errand, Guest, Invitation, Participant, Request, RoomPhase, RoomRequest,
    Visitor,
};
use crate::play::{Entry, Game, Plan};

/// The keys of a bot that plays alone.
#[derive(Clone, Default)]
pub struct RecordedTape(Rc<Vec<Entry>>);

impl RecordedTape {
    pub fn new(plan: &Plan, pieces_a_second: u32, seconds: u32) -> Result<Self, Error> {
        let mut game = plan.start()?;
        let mut bot = Bot::with_brain(Some(25), Brain::Here(Effort::Width(4)));
        while game.is_running() && game.frame() < seconds * FRAMES_A_SECOND {
            let is_due =
                game.engine().stats.pieces * FRAMES_A_SECOND <= game.frame() * pieces_a_second;
            if is_due {
                bot.act(&mut game);
            }
            game.step();
        }
        Ok(Self(Rc::new(game.tape().clone())))
    }

    fn play(&self, game: &mut Game) {
        let frame = game.frame();
        let first = self.0.partition_point(|entry| entry.frame < frame);
        for entry in self.0[first..]
            .iter()
            .take_while(|entry| entry.frame == frame)
        {
            game.apply(entry.input.clone());
        }
    }
}

pub struct Caller {
    guest: Guest,
    server: SocketAddr,
    tape: RecordedTape,
}

impl Caller {
    /// With a plan it opens the room, and otherwise it joins.
    pub fn new(server: SocketAddr, room: &str, plan: Option<&Plan>, tape: RecordedTape) -> Self {
        let visitor = Visitor {
            name: if plan.is_some() { "Owner" } else { "Guest" }.into(),
            password: String::new(),
            watches: false,
            secret: blake3::hash(room.as_bytes()).into(),
        };
        let (at, now) = (Invitation::to_host(server), Instant::now());
        let guest = match plan {
            Some(plan) => Guest::opening(&at, errand(room, plan), visitor, now),
            None => Guest::new(at.with_room(room), visitor, now),
        };
        Self {
            guest,
            server,
            tape,
        }
    }

    pub fn say_ready(&mut self, now: Instant) {
        self.guest.request(Request::READY, now);
    }

    pub fn receive(&mut self, bytes: Vec<u8>, now: Instant) {
        self.guest.receive(
            &Datagram {
                peer: self.server,
                bytes,
            },
            now,
        );
    }

    /// Returns what it sends.
    pub fn tick(&mut self, now: Instant) -> Vec<Vec<u8>> {
        self.guest.tick(now, &mut |game| self.tape.play(game));
        self.guest
            .take_outbox()
            .datagrams
            .into_iter()
            .map(|it| it.bytes)
            .collect()
    }

    pub fn is_in_room(&self) -> bool {
        self.guest.view().lobby.is_some()
    }

    pub fn is_playing(&self) -> bool {
        self.guest.view().phase == RoomPhase::Running
    }

    pub fn why_closed(&self) -> Option<&Error> {
        self.guest.view().closed.as_ref()
    }

    /// Its own game, or its copy of the other player's.
    pub fn game(&self, is_own: bool) -> Option<&Game> {
        let view = self.guest.view();
        let seat = if is_own { view.seat? } else { 1 - view.seat? };
        view.played.as_ref()?.games.get(seat)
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
