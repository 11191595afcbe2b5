//! What a host and a guest have in common.
//!
//! Whoever runs a [`Participant`] gives it each datagram with `receive`, calls `tick`, and carries
//! out its [`Outbox`]; then sleeps until `wake_at` or the next datagram.

use std::time::{Duration, Instant};

use super::host::{Host, JournalChange};
use super::message::{LobbyState, Readiness, RoomPhase, Verdict};
use super::wire::Datagram;
use crate::error::Error;
use crate::play::{Game, Match};
use crate::text;

/// Notices that nobody takes out do not pile up beyond this.
const MAX_OLD_NOTICES: usize = 16;
const LONGEST_ROOM_NOTICE: usize = 200;

pub trait Participant {
    fn receive(&mut self, datagram: &Datagram, now: Instant);

    /// Does what is due, letting `steer` at this machine's own game before each frame.
    fn tick(&mut self, now: Instant, steer: &mut dyn FnMut(&mut Game));

    fn request(&mut self, request: Request, now: Instant);

    fn take_outbox(&mut self) -> Outbox;

    fn wake_at(&self) -> Instant;

    /// After [`Request::Leave`]: whether the others have heard all that they are going to.
    fn has_said_goodbye(&self, now: Instant) -> bool;

    fn view(&self) -> &RoomView;

    fn view_mut(&mut self) -> &mut RoomView;

    fn as_host(&mut self) -> Option<&mut Host> {
        None
    }
}

/// What the player at this machine asks for.
#[derive(Clone, Copy, Debug)]
pub enum Request {
    Ready(Readiness),
    Pause,
    Resume,
    /// In mid-match the seat is kept, so that the player can come back.
    Leave,
}

#[derive(Default)]
pub struct Outbox {
    /// To be made before any of the datagrams is sent.
    pub journal: Option<JournalChange>,
    pub datagrams: Vec<Datagram>,
}

/// The room as this machine sees it: everything that there is to show.
#[derive(Default)]
pub struct RoomView {
    pub lobby: Option<LobbyState>,
    pub phase: RoomPhase,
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

impl RoomView {
    /// This machine's own game, while it is in a match.
    pub fn own_game(&mut self) -> Option<&mut Game> {
        if self.verdict.is_some() {
            return None;
        }
        self.played.as_mut()?.games.get_mut(self.seat?)
    }

    pub(super) fn tell(&mut self, notice: &str) {
        let notice = text::printable(notice, LONGEST_ROOM_NOTICE);
        self.notices.truncate(MAX_OLD_NOTICES);
        self.notices.push(notice);
    }
}
