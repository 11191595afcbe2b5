//! Runs a host or a guest at a real socket, with the host's journal on disk.
//!
//! Call [`Driver::poll`] whenever the socket wakes you and at `wake_at`, or `wait` and `poll` in
//! turn. Look at `view` after each poll, and end with `leave`.

use std::mem;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::address::own_addresses;
use super::host::{Host, Interrupted, Resuming};
use super::invitation::Invitation;
use super::journal_file::JournalFile;
use super::message::Request;
use super::participant::{Participant, RoomView};
use super::router::{PortOpening, PortStatus};
use super::socket::Socket;
use crate::error::{Error, Result};
use crate::play::Game;

pub struct Driver {
    participant: Box<dyn Participant>,
    socket: Socket,
    journal: Option<JournalFile>,
    /// What others type to join.
    invitation: String,
    /// While the router is asked to forward the port, with what it last said.
    forwarding: Option<(PortOpening, PortStatus)>,
}

impl Driver {
    pub fn for_host(host: Host, socket: Socket, journal: PathBuf) -> Self {
        Self {
            participant: Box::new(host),
            invitation: own_addresses(socket.address())
                .first()
                .map(|&it| Invitation::to_host(it).to_string())
                .unwrap_or_default(),
            socket,
            journal: Some(JournalFile::at(journal)),
            forwarding: None,
        }
    }

    pub fn for_guest(
        guest: impl Participant + 'static,
        socket: Socket,
        invitation: String,
    ) -> Self {
        Self {
            participant: Box::new(guest),
            socket,
            journal: None,
            invitation,
            forwarding: None,
        }
    }

    pub fn address(&self) -> SocketAddr {
        self.socket.address()
    }

    pub fn invitation(&self) -> String {
        match self.port_status() {
            Some(&PortStatus::Open { address }) => Invitation::to_host(address).to_string(),
            _ => self.invitation.clone(),
        }
    }

    /// Has the router forward this host's port until the driver is dropped, or stops that.
    pub fn forward_port(&mut self, is_wanted: bool) -> Result<()> {
        let address = self.address();
        if is_wanted && address.ip().is_loopback() {
            return Err(Error::usage(format!(
                "no router can reach {}; listen on another address",
                address.ip()
            )));
        }
        // The heartbeat wakes this machine soon enough.
        let start = || {
            (
                PortOpening::start(address.port(), || {}),
                PortStatus::Asking,
            )
        };
        self.forwarding = is_wanted.then(start);
        Ok(())
    }

    pub fn port_status(&self) -> Option<&PortStatus> {
        self.forwarding.as_ref().map(|(_, status)| status)
    }

    fn follow_router(&mut self) {
        let Some((opening, known)) = &mut self.forwarding else {
            return;
        };
        let status = opening.status();
        if mem::replace(known, status.clone()) == status {
            return;
        }
        let notice = match status {
            PortStatus::Asking => return,
            PortStatus::Open { .. } => format!(
                "The router has opened the port: others join at {}",
                self.invitation()
            ),
            PortStatus::Failed(why) => format!("The port is not open: {why}"),
        };
        self.view_mut().tell(&notice);
    }

    pub fn view(&self) -> &RoomView {
        self.participant.view()
    }

    pub fn view_mut(&mut self) -> &mut RoomView {
        self.participant.view_mut()
    }

    /// Whether the room runs on this machine.
    pub fn is_host(&self) -> bool {
        self.journal.is_some()
    }

    pub fn request(&mut self, request: Request, now: Instant) {
        self.participant.request(request, now);
    }

    /// The journal of a room that was cut short a moment ago, if this host could go on with it.
    pub fn interrupted_room(&mut self, resuming: Resuming) -> Option<(Interrupted, Vec<u8>)> {
        let journal = self.journal.as_ref()?.read_if_recent()?;
        let host = self.participant.as_host()?;
        Some((host.would_resume(&journal, resuming)?, journal))
    }

    pub fn resume(&mut self, journal: &[u8], now: Instant) -> Result<()> {
        match self.participant.as_host() {
            Some(host) => host.resume(journal, now),
            None => Ok(()),
        }
    }

    pub fn wake_at(&self) -> Instant {
        self.participant.wake_at()
    }

    /// Sleeps until there is something for `poll` to do.
    pub fn wait(&mut self) {
        self.socket.wait(self.participant.wake_at());
    }

    /// Takes in what has arrived, does what is due, and sends what follows.
    pub fn poll(&mut self, now: Instant, steer: &mut dyn FnMut(&mut Game)) {
        for datagram in self.socket.receive(now) {
            self.participant.receive(&datagram, now);
        }
        self.participant.tick(now, steer);
        self.follow_router();
        let outbox = self.participant.take_outbox();
        // Nobody may hear of anything that a restarted host would not know.
        if let Some(change) = &outbox.journal
            && let Some(file) = &mut self.journal
            && let Err(error) = file.apply(change)
        {
            self.view_mut().tell(&error.to_string());
        }
        if !outbox.datagrams.is_empty() {
            self.socket.send(outbox.datagrams, now);
        }
    }

    /// Says goodbye, and stays until that is heard or `patience` has passed.
    pub fn leave(&mut self, patience: Duration) {
        let start = Instant::now();
        self.request(Request::Leave, start);
        self.poll(start, &mut |_| {});
        while !self.participant.has_said_goodbye(Instant::now()) && start.elapsed() < patience {
            self.wait();
            self.poll(Instant::now(), &mut |_| {});
        }
    }
}
