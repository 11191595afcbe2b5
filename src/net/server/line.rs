//! A thread's place in the directory, and the datagrams that the door passes to it.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Instant;

use super::Shared;
use super::directory::Stage;
use super::files::Deed;
use crate::net::wire::{ConnectionId, Datagram, GameSummary};

const MAX_WAITING_DATAGRAMS: usize = 256;

/// However the thread ends, dropping this takes its room out of the directory.
pub struct Line {
    pub shared: Arc<Shared>,
    pub deed: Deed,
    inbox: Receiver<Datagram>,
}

impl Line {
    pub fn install(shared: &Arc<Shared>, deed: Deed) -> Self {
        let (sender, inbox) = mpsc::sync_channel(MAX_WAITING_DATAGRAMS);
        shared.directory().add(deed.clone(), sender);
        Self {
            shared: shared.clone(),
            deed,
            inbox,
        }
    }

    /// Sleeps until something has come or it is `deadline`, and gives what has come.
    pub fn wait(&self, deadline: Instant) -> impl Iterator<Item = Datagram> {
        let time_left = deadline.saturating_duration_since(Instant::now());
        let first = self.inbox.recv_timeout(time_left).ok();
        first
            .into_iter()
            .chain(self.inbox.try_iter())
            .take(MAX_WAITING_DATAGRAMS)
    }

    /// The door has to know of a connection before its guest does.
    pub fn send(&self, routes: Option<Vec<(ConnectionId, SocketAddr)>>, datagrams: &[Datagram]) {
        if let Some(routes) = routes {
            self.shared
                .directory()
                .set_routes(&self.deed.name, routes, Instant::now());
        }
        for datagram in datagrams {
            self.shared.send(datagram);
        }
    }

    pub fn publish(&self, stage: Stage, summary: GameSummary) {
        if let Some(entry) = self.shared.directory().room_mut(&self.deed.name) {
            entry.stage = stage;
            entry.summary = summary;
        }
    }

    pub fn log(&self, line: impl std::fmt::Display) {
        self.shared.log(format!("{}: {line}", self.deed.name));
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        self.shared
            .directory()
            .remove(&self.deed.name, Instant::now());
    }
}
