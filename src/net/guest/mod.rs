//! A player or spectator at somebody else's match.
//!
//! A [`Guest`] only wires two parts together. The `connection` finds the host, and finds it again
//! after an outage. The `follower` takes the host's messages, keeps a copy of the match, and runs
//! this machine's own game at the pace that `pace` works out from the host's heartbeats.

mod connection;
mod follower;
mod look;
mod pace;
#[cfg(feature = "internals")]
pub mod tape_player;
mod vetting;

use std::time::{Duration, Instant};

use connection::{HostConnection, Reception};
use follower::Follower;

use super::invitation::Invitation;
use super::message::{JoinRequest, Request, RoomRequest, ToGuest, ToHost, ToRoom};
use super::participant::{Outbox, Participant, RoomView};
use super::wire::{
    Datagram, HeartbeatTimer, RECEPTION, Salt, SignedSession, first_bytes, random_bytes,
};
use crate::error::{Error, Result};
use crate::play::Game;

/// How long a goodbye is repeated to a host that does not acknowledge it.
const LONGEST_GOODBYE: Duration = Duration::from_millis(1500);

/// Who a player is to a host.
#[derive(Clone)]
pub struct Visitor {
    pub name: String,
    pub password: String,
    pub watches: bool,
    /// Stays the same from run to run, so that a seat can be taken back.
    pub secret: [u8; 32],
}

impl Visitor {
    /// The salt of this player's own host.
    pub fn salt_as_host(&self) -> Salt {
        first_bytes(blake3::keyed_hash(&self.secret, b"salt").into())
    }
}

/// A room to open on a server, before going into it.
pub struct Errand {
    pub room: RoomRequest,
    pub server_password: String,
}

pub struct Guest {
    visitor: Visitor,
    invitation: Invitation,
    /// While it is at the reception.
    errand: Option<RoomRequest>,
    /// Tells this run of the program from any other.
    process: u64,
    connection: HostConnection,
    follower: Follower,
    timer: HeartbeatTimer,
    left_at: Option<Instant>,
    datagrams: Vec<Datagram>,
}

impl Guest {
    pub fn new(invitation: Invitation, visitor: Visitor, now: Instant) -> Self {
        Self {
            connection: HostConnection::new(invitation.clone(), &visitor.password, now),
            visitor,
            invitation,
            errand: None,
            process: u64::from_le_bytes(random_bytes()),
            follower: Follower::new(now),
            timer: HeartbeatTimer::due_at(now),
            left_at: None,
            datagrams: Vec::new(),
        }
    }

    pub fn opening(server: &Invitation, errand: Errand, visitor: Visitor, now: Instant) -> Self {
        let in_room = Self::new(server.with_room(&errand.room.name), visitor, now);
        Self {
            connection: HostConnection::new(
                server.with_room(RECEPTION),
                &errand.server_password,
                now,
            ),
            errand: Some(errand.room),
            ..in_room
        }
    }

    /// Says this to the host, as a guest that means harm might.
    #[cfg(any(test, feature = "internals"))]
    pub(super) fn send_raw(&mut self, message: &ToHost) {
        self.connection.send(message);
    }

    fn try_receive(&mut self, datagram: &Datagram, now: Instant) -> Result<()> {
        match self.connection.receive(datagram, now)? {
            Reception::Nothing => {}
            Reception::HandshakeMoved => self.timer = HeartbeatTimer::due_at(now),
            Reception::Opened { salt, session } => {
                self.join(SignedSession::new(&self.visitor.secret, salt, &session));
                self.timer = HeartbeatTimer::due_at(now);
            }
            Reception::Sealed { heartbeat } => {
                if let Some(heartbeat) = heartbeat {
                    self.follower.take_heartbeat(heartbeat, now);
                }
                while let Some(message) = self.connection.next_message()? {
                    if message == ToGuest::Opened && self.errand.take().is_some() {
                        let password = &self.visitor.password;
                        self.connection =
                            HostConnection::new(self.invitation.clone(), password, now);
                    } else {
                        self.follower.take_message(message)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn join(&mut self, session: SignedSession) {
        self.connection.send(&ToHost::Join(JoinRequest {
            session,
            name: self.visitor.name.clone(),
            watches: self.visitor.watches,
            process: self.process,
        }));
        match self.errand.clone() {
            Some(room) => self
                .connection
                .send(&ToHost::Room(ToRoom::Open(room.into()))),
            None => self.follower.start_on_new_channel(),
        }
    }

    fn heartbeat(&mut self, now: Instant) {
        match self.connection.keep_trying(now) {
            Err(_) if self.view().has_host_stopped => {
                self.close(Error::new("the host has stopped"))
            }
            Err(error) => self.close(error),
            Ok(()) => {}
        }
        if self.connection.can_rest(self.follower.rest(), now) {
            return;
        }
        self.follower.report_own_tape();
        self.pass_messages_to_connection();
        let is_staying = self.view().closed.is_none() && self.left_at.is_none();
        if is_staying {
            self.datagrams.extend(self.connection.handshake_datagram());
        }
        self.datagrams.extend(self.connection.sealed_datagrams(now));
        self.view_mut().ping = self.connection.ping();
    }

    fn pass_messages_to_connection(&mut self) {
        for message in self.follower.take_unsent() {
            self.connection.send(&ToHost::Room(message));
        }
    }

    fn close(&mut self, why: Error) {
        self.view_mut().closed.get_or_insert(why);
    }
}

impl Participant for Guest {
    fn receive(&mut self, datagram: &Datagram, now: Instant) {
        if self.view().closed.is_some() {
            return;
        }
        if let Err(error) = self.try_receive(datagram, now) {
            self.close(error);
        }
        self.pass_messages_to_connection();
    }

    fn tick(&mut self, now: Instant, steer: &mut dyn FnMut(&mut Game)) {
        self.follower.run_frames(now, steer);
        if self.timer.fire(now) {
            self.heartbeat(now);
        }
    }

    fn request(&mut self, request: Request, now: Instant) {
        match request {
            Request::OnlyWatch(only) => self.visitor.watches = only,
            Request::Leave => {
                self.left_at = Some(now);
                self.timer = HeartbeatTimer::due_at(now);
                // The room has to know whether the player was still in the round.
                self.follower.report_own_tape();
            }
            _ => {}
        }
        self.follower.request(request);
        self.pass_messages_to_connection();
    }

    fn take_outbox(&mut self) -> Outbox {
        Outbox {
            journal: None,
            datagrams: std::mem::take(&mut self.datagrams),
        }
    }

    fn wake_at(&self) -> Instant {
        let heartbeat = self.timer.wake_at();
        let frame = self.follower.next_frame_at();
        frame.map_or(heartbeat, |frame| frame.min(heartbeat))
    }

    fn has_said_goodbye(&self, now: Instant) -> bool {
        let has_tried = self.left_at.is_some_and(|at| now - at > LONGEST_GOODBYE);
        has_tried || self.connection.is_delivered()
    }

    fn view(&self) -> &RoomView {
        self.follower.view()
    }

    fn view_mut(&mut self) -> &mut RoomView {
        self.follower.view_mut()
    }
}
