//! What a host and a guest have in common.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use super::message::{Lobby, Phase, Verdict};
use crate::error::Error;
use crate::play::{Game, Match};

/// Everything that there is to show.
#[derive(Default)]
pub struct Room {
    pub lobby: Option<Lobby>,
    pub phase: Phase,
    /// The match that is on, or the last one.
    pub played: Option<Match>,
    /// This machine's own seat in it.
    pub seat: Option<usize>,
    pub verdict: Option<Verdict>,
    /// To the host; on the host, the worst of the players'.
    pub ping: Option<Duration>,
    /// Things to tell the player, which whoever shows them takes out.
    pub notices: Vec<String>,
    /// Why it is all over.
    pub closed: Option<Error>,
}

impl Room {
    /// This machine's own game, while it is in a match.
    pub fn game(&mut self) -> Option<&mut Game> {
        self.played
            .as_mut()
            .filter(|_| self.verdict.is_none())?
            .games
            .get_mut(self.seat?)
    }

    pub fn tell(&mut self, notice: &str) {
        self.notices.truncate(16);
        self.notices.push(crate::text::printable(notice, 200));
    }
}

/// What the player at this machine asks for.
#[derive(Clone, Copy, Debug)]
pub enum Wish {
    /// Without a level, it is the host's.
    Ready {
        is_ready: bool,
        level: Option<i64>,
    },
    Pause(bool),
    /// In mid-match the seat is kept, so that the player can come back.
    Leave,
}

#[derive(Default)]
pub struct Outbox {
    /// The journal is to be emptied first.
    pub restarts_journal: bool,
    /// To be added to the journal before any of the datagrams is sent.
    pub journal: Vec<u8>,
    pub datagrams: Vec<(SocketAddr, Vec<u8>)>,
}

pub trait Node {
    fn receive(&mut self, from: SocketAddr, datagram: &[u8], now: Instant);

    /// Runs the frames that are due, letting `steer` at this machine's own game before each.
    fn tick(&mut self, now: Instant, steer: &mut dyn FnMut(&mut Game));

    fn wish(&mut self, wish: Wish, now: Instant);

    fn wake_at(&self) -> Instant;

    /// Whether everybody has heard all that this node has said, or has gone.
    fn is_heard(&self, now: Instant) -> bool;

    fn room(&self) -> &Room;

    fn room_mut(&mut self) -> &mut Room;

    fn take_outbox(&mut self) -> Outbox;

    fn as_host(&mut self) -> Option<&mut super::Host> {
        None
    }
}
