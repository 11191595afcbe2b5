//! Everybody who is connected to the room, and all that is said to them.
//!
//! The room and its roster let connections in and out here, and keep them informed. The orders for
//! the endpoint that follow collect in [`Members::take_orders`].

use std::mem;
use std::time::{Duration, Instant};

use super::company::Company;
use super::lobby::Edition;
use super::member::{Member, Part, SnapshotMaker};
use crate::net::host::contact::{ConnectionOrder, ConnectionTask};
use crate::net::message::{Heartbeat, ToGuest};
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

    /// Of those with a seat.
    pub fn worst_ping(&self, company: &Company) -> Option<Duration> {
        let connections = company.seats().iter().filter_map(|it| it.connection);
        connections.filter_map(|id| self.get(id)?.ping()).max()
    }

    pub fn add(&mut self, id: ConnectionId, now: Instant) {
        self.all.push(Member::new(id, now));
        self.order(id, ConnectionTask::Keep);
    }

    /// Says why, and closes. The connection need not be a member's.
    pub fn send_away(&mut self, id: ConnectionId, why: &str) {
        self.remove(id);
        self.order(id, ConnectionTask::Send(ToGuest::Closed(why.into())));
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
        self.mention_to_all(&ToGuest::Notice(notice.clone()));
        self.tell_host(notice);
    }

    pub fn tell_host(&mut self, notice: String) {
        self.notices.push(notice);
    }

    pub fn mention_to_all(&mut self, message: &ToGuest) {
        for member in &mut self.all {
            member.mention(message.clone());
        }
    }

    pub fn send_to_all(&mut self, message: &ToGuest) {
        for member in &mut self.all {
            member.send(message.clone());
        }
    }

    pub fn forget_match(&mut self) {
        for member in &mut self.all {
            member.forget_match();
        }
    }

    pub fn send_lobby(&mut self, lobby: &Edition, company: &Company) {
        for member in self.all.iter_mut().filter(|member| !member.is_backed_up()) {
            let id = member.id();
            member.send_lobby(lobby, || company.of_connection(id));
        }
    }

    /// Tells the first so many people what is new in the match, but for any who have too much on
    /// its way already.
    pub fn send_match(&mut self, view: &RoomView, company: &Company, people: usize) {
        let Some(played) = &view.played else {
            return;
        };
        for member in self.all.iter_mut().filter(|member| !member.is_backed_up()) {
            if let Some(person) = company.of_connection(member.id()).filter(|&it| it < people) {
                let part = Part {
                    game: company.people()[person].record.game,
                    has_forfeited: company.has_forfeited(person),
                };
                member.send_match(played, part, view.verdict.as_ref(), &mut self.snapshots);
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
