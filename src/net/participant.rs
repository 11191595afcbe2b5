//! What a host and a guest have in common.
//!
//! Whoever runs a [`Participant`] gives it each datagram with `receive`, calls `tick`, and carries
//! out its [`Outbox`]; then sleeps until `wake_at` or the next datagram.

use std::time::{Duration, Instant};

use super::host::{Host, JournalChange};
use super::message::{Arrangement, LobbyState, Remark, Request, RoomPhase, Verdict};
use super::wire::Datagram;
use crate::error::Error;
use crate::play::{Game, Match};
use crate::text;

/// Notices and remarks that nobody takes out do not pile up beyond this.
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
    /// This machine had a seat in it, and lost that by staying away.
    pub has_forfeited: bool,
    pub verdict: Option<Verdict>,
    /// To the host; on the host, the worst of the players'.
    pub ping: Option<Duration>,
    /// Things to tell the player, which whoever shows them takes out.
    pub notices: Vec<String>,
    /// Chat, likewise.
    pub remarks: Vec<Remark>,
    /// For the owner's form, which takes it out.
    pub arrangement: Option<Arrangement>,
    /// The error that has stopped the match, until it is taken out. The room goes on.
    pub failure: Option<Error>,
    /// The host has said that it is stopping, and has not been back since.
    pub has_host_stopped: bool,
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

    pub(super) fn hear(&mut self, remark: Remark) {
        self.remarks.truncate(MAX_OLD_NOTICES);
        self.remarks.push(remark);
    }

    pub(super) fn tell(&mut self, notice: &str) {
        let notice = text::printable(notice, LONGEST_ROOM_NOTICE);
        self.notices.truncate(MAX_OLD_NOTICES);
        self.notices.push(notice);
    }
}
