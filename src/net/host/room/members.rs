//! Everybody who is connected to the room, and all that is said to them.
//!
//! The room and its roster let connections in and out here, and keep them informed. The orders for
//! the endpoint that follow collect in [`Members::take_orders`].

use std::mem;
use std::time::{Duration, Instant};

use super::member::{Member, MemberKind, SnapshotMaker};
use super::seats::Seats;
use crate::net::host::contact::{ConnectionOrder, ConnectionTask};
use crate::net::message::{Heartbeat, LobbyState, ToGuest};
use crate::net::participant::RoomView;
use crate::net::wire::ConnectionId;

#[derive(Default)]
pub struct Members {
    all: Vec<Member>,
    snapshots: SnapshotMaker,
    orders: Vec<ConnectionOrder>,
    /// For the host's own screen or log.
    notices: Vec<String>,
}

impl Members {
    pub fn all(&self) -> &[Member] {
        &self.all
    }

    pub fn get(&self, id: ConnectionId) -> Option<&Member> {
        self.all.iter().find(|member| member.id() == id)
    }

    pub fn get_mut(&mut self, id: ConnectionId) -> Option<&mut Member> {
        self.all.iter_mut().find(|member| member.id() == id)
    }

    pub fn players(&self) -> impl Iterator<Item = &Member> {
        self.all.iter().filter(|member| member.is_player())
    }

    pub fn watchers(&self) -> usize {
        self.all.len() - self.players().count()
    }

    pub fn worst_ping(&self) -> Option<Duration> {
        self.players().filter_map(Member::ping).max()
    }

    pub fn add(&mut self, id: ConnectionId, kind: MemberKind, now: Instant) {
        self.all.push(Member::new(id, kind, now));
        self.order(id, ConnectionTask::Keep);
    }

    /// Says why, and closes. The connection need not be a member's.
    pub fn send_away(&mut self, id: ConnectionId, last_message: ToGuest) {
        self.remove(id);
        self.order(id, ConnectionTask::Send(last_message));
        self.order(id, ConnectionTask::Close);
    }

    /// Closes without saying why.
    pub fn close(&mut self, id: ConnectionId) {
        self.remove(id);
        self.order(id, ConnectionTask::Close);
    }

    fn remove(&mut self, id: ConnectionId) {
        if let Some(index) = self.all.iter().position(|member| member.id() == id) {
            for message in self.all.remove(index).take_unsent() {
                self.order(id, ConnectionTask::Send(message));
            }
        }
    }

    /// Tells everybody, the host's own player included.
    pub fn announce(&mut self, notice: String) {
        for member in &mut self.all {
            member.send(ToGuest::Notice(notice.clone()));
        }
        self.notices.push(notice);
    }

    pub fn forget_match(&mut self) {
        for member in &mut self.all {
            member.forget_match();
        }
    }

    /// Tells each member what is new to it, unless it has too much on its way already.
    pub fn inform(&mut self, mut lobby: LobbyState, view: &RoomView, seats: &Seats) {
        for member in self.all.iter_mut().filter(|member| !member.is_backed_up()) {
            lobby.own = seats.of_connection(member.id());
            member.send_lobby(&lobby);
            if let Some(played) = &view.played {
                let game = lobby.own.and_then(|seat| seats.taken()[seat].game());
                member.send_match(played, game, view.verdict.as_ref(), &mut self.snapshots);
            }
        }
        self.snapshots.forget_replay();
    }

    pub fn set_heartbeats(&mut self, heartbeat_for: impl Fn(&Member) -> Heartbeat) {
        for member in &self.all {
            self.orders.push(ConnectionOrder {
                id: member.id(),
                task: ConnectionTask::SetHeartbeat(heartbeat_for(member)),
            });
        }
    }

    pub fn order(&mut self, id: ConnectionId, task: ConnectionTask) {
        self.orders.push(ConnectionOrder { id, task });
    }

    pub fn take_orders(&mut self) -> Vec<ConnectionOrder> {
        for member in &mut self.all {
            let id = member.id();
            for message in member.take_unsent() {
                let task = ConnectionTask::Send(message);
                self.orders.push(ConnectionOrder { id, task });
            }
        }
        mem::take(&mut self.orders)
    }

    pub fn take_notices(&mut self) -> Vec<String> {
        mem::take(&mut self.notices)
    }
}
