//! The host's connections: handshakes, channels and addresses. It knows nothing of matches.
//!
//! Give [`Endpoint::receive`] each datagram, and the room what `take_events` then has. At each
//! heartbeat call `review_connections`, `carry_out` the room's orders, and `transmit`. What is to
//! be sent collects in `take_datagrams`.

use std::mem;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use super::contact::{
    Applicant, ConnectionEvent, ConnectionHealth, ConnectionNews, ConnectionOrder, ConnectionTask,
    GONE_AFTER, Identity,
};
use crate::net::message::{Heartbeat, JoinRequest, ToGuest, ToHost};
use crate::net::wire::{
    Channel, ConnectionId, Cookies, Datagram, GameSummary, Garbled, Hello, HostHandshake,
    LONGEST_SILENCE, Origin, PACKET_HEADER, Packet, PlayerKey, Refusal, Salt, Sealed, Unreadable,
};

/// Connections that have not been let in, or are being closed.
const MAX_STRANGERS: usize = 48;
const CLOSING_TIME: Duration = Duration::from_secs(2);
/// The largest bundle of scripts, and what comes with it.
const LONGEST_ARRANGEMENT: usize = 1200 << 10;

pub struct Endpoint {
    handshake: HostHandshake,
    /// Oldest first.
    connections: Vec<GuestConnection>,
    events: Vec<ConnectionEvent>,
    datagrams: Vec<Datagram>,
    /// A connection has come or gone since `take_routes`.
    has_new_routes: bool,
    /// From the start, and not only once a room says so.
    pub allows_scripts: bool,
}

impl Endpoint {
    pub fn new(password: &str, salt: Salt, cookies: Cookies, now: Instant) -> Self {
        Self {
            handshake: HostHandshake::new(password, salt, cookies, now),
            connections: Vec::new(),
            events: Vec::new(),
            datagrams: Vec::new(),
            has_new_routes: false,
            allows_scripts: false,
        }
    }

    /// `summary` is for whoever knocks.
    pub fn receive(
        &mut self,
        datagram: &Datagram,
        summary: impl FnOnce() -> GameSummary,
        now: Instant,
    ) {
        match Packet::decode(&datagram.bytes) {
            Ok(Packet::Knock { nonce, room, .. }) if !room.is_empty() => {
                let why = Refusal::NotAServer;
                self.answer_unproven(datagram, Packet::Refused { nonce, why }.encode());
            }
            Ok(Packet::Knock { nonce, .. }) => {
                let offer = self.handshake.offer(datagram.peer, nonce, summary(), now);
                self.answer_unproven(datagram, Packet::Offer(offer).encode());
            }
            Ok(Packet::Hello(hello)) => self.welcome(datagram.peer, &hello, now),
            Ok(Packet::Sealed(sealed)) => self.open(datagram, &sealed, now),
            // A bare header is itself an answer, and two hosts must not keep answering each other.
            Err(Unreadable::OtherVersion) if datagram.bytes.len() > PACKET_HEADER.len() => {
                self.answer_unproven(datagram, Some(PACKET_HEADER.to_vec()));
            }
            _ => {}
        }
    }

    /// The address may be forged, so it never gets more than it sent.
    fn answer_unproven(&mut self, question: &Datagram, answer: Option<Vec<u8>>) {
        if let Some(answer) = answer.filter(|answer| answer.len() <= question.bytes.len()) {
            self.post(question.peer, answer);
        }
    }

    fn post(&mut self, peer: SocketAddr, bytes: Vec<u8>) {
        self.datagrams.push(Datagram { peer, bytes });
    }

    fn welcome(&mut self, from: SocketAddr, hello: &Hello, now: Instant) {
        let is_same =
            |known: &&GuestConnection| known.address == from && known.nonce == hello.nonce;
        if let Some(known) = self.connections.iter().find(is_same) {
            if !known.channel.has_heard() {
                self.post(from, known.welcome.clone());
            }
            return;
        }
        let Some(mut accepted) = self.handshake.accept(from, hello, now) else {
            return;
        };
        let Some(welcome) = Packet::Welcome(accepted.welcome).encode() else {
            return;
        };
        self.post(from, welcome.clone());
        if self.allows_scripts {
            accepted.channel.set_longest_message(LONGEST_ARRANGEMENT);
        }
        self.make_way_for_stranger();
        self.has_new_routes = true;
        self.connections.push(GuestConnection {
            channel: accepted.channel,
            address: from,
            nonce: hello.nonce,
            welcome,
            state: ConnectionState::Anonymous,
            heartbeat: Heartbeat::default(),
            sent: 0,
            delivered: 0,
        });
    }

    fn make_way_for_stranger(&mut self) {
        let is_stranger = |connection: &GuestConnection| connection.state != ConnectionState::Kept;
        let strangers = self.connections.iter().filter(|one| is_stranger(one));
        if strangers.count() >= MAX_STRANGERS
            && let Some(oldest) = self.connections.iter().position(is_stranger)
        {
            let connection = self.connections.remove(oldest);
            self.events.push(connection.event(ConnectionNews::Lost));
        }
    }

    fn open(&mut self, datagram: &Datagram, sealed: &Sealed, now: Instant) {
        let known = self.connections.iter_mut().find(|connection| {
            connection.channel.id() == sealed.connection && connection.address == datagram.peer
        });
        let Some(connection) = known else {
            return self.answer_unproven(datagram, Packet::Reset(sealed.connection).encode());
        };
        // A guest's heartbeat is empty.
        connection.channel.open::<()>(sealed, now);
        connection.read_messages(&mut self.events);
    }

    /// Forgets the connections that are over, and reports on the rest.
    pub fn review_connections(&mut self, now: Instant) {
        for lost in self.connections.extract_if(.., |one| one.is_over(now)) {
            self.events.push(lost.event(ConnectionNews::Lost));
            self.has_new_routes = true;
        }
        for connection in &mut self.connections {
            let news = ConnectionNews::Health(connection.check_health());
            self.events.push(connection.event(news));
        }
    }

    pub fn carry_out(&mut self, order: ConnectionOrder, now: Instant) {
        let mut open = self.connections.iter_mut().filter(|one| !one.is_closing());
        let Some(connection) = open.find(|one| one.channel.id() == order.id) else {
            return;
        };
        match order.task {
            ConnectionTask::Keep => connection.state = ConnectionState::Kept,
            ConnectionTask::Send(message) => connection.send(&message),
            ConnectionTask::AllowScripts => {
                connection.channel.set_longest_message(LONGEST_ARRANGEMENT)
            }
            ConnectionTask::SetHeartbeat(heartbeat) => connection.heartbeat = heartbeat,
            ConnectionTask::Close => connection.state = ConnectionState::Closing { since: now },
        }
    }

    /// Seals a packet for every connection that has a new message, or has had no packet for
    /// `spacing`. Nothing is passed on or acknowledged in any other way.
    pub fn transmit(&mut self, spacing: Duration, now: Instant) {
        for connection in &mut self.connections {
            let channel = &connection.channel;
            // Until it has shown the keys, it may only be guessing at the password.
            if !channel.has_heard() || channel.idle_for(now).is_some_and(|idle| idle < spacing) {
                continue;
            }
            let peer = connection.address;
            for bytes in connection.channel.datagrams(&connection.heartbeat, now) {
                self.datagrams.push(Datagram { peer, bytes });
            }
        }
    }

    /// Every connection, if that has changed.
    pub fn take_routes(&mut self) -> Option<Vec<(ConnectionId, SocketAddr)>> {
        let route = |one: &GuestConnection| (one.channel.id(), one.address);
        mem::take(&mut self.has_new_routes).then(|| self.connections.iter().map(route).collect())
    }

    pub fn take_events(&mut self) -> Vec<ConnectionEvent> {
        mem::take(&mut self.events)
    }

    pub fn take_datagrams(&mut self) -> Vec<Datagram> {
        mem::take(&mut self.datagrams)
    }

    /// To all who are listening.
    pub fn is_everything_delivered(&self, now: Instant) -> bool {
        let mut channels = self.connections.iter().map(|one| &one.channel);
        channels.all(|channel| channel.is_delivered() || channel.silence(now) > LONGEST_SILENCE)
    }

    pub fn has_everybody_left(&self, now: Instant) -> bool {
        self.connections.iter().all(|one| one.has_left(now))
    }

    #[cfg(any(test, feature = "internals"))]
    pub fn send_to_all(&mut self, message: &ToGuest) {
        for connection in &mut self.connections {
            connection.channel.send(message);
        }
    }

    #[cfg(test)]
    pub fn connections(&self) -> usize {
        self.connections.len()
    }
}

struct GuestConnection {
    channel: Channel,
    address: SocketAddr,
    /// The hello's nonce and the answer to it, for when that was lost.
    nonce: u64,
    welcome: Vec<u8>,
    state: ConnectionState,
    heartbeat: Heartbeat,
    /// These count the room's messages.
    sent: u64,
    delivered: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum ConnectionState {
    Anonymous,
    /// The room has yet to decide.
    Applying,
    Kept,
    Closing {
        since: Instant,
    },
}

impl GuestConnection {
    fn event(&self, news: ConnectionNews) -> ConnectionEvent {
        let id = self.channel.id();
        ConnectionEvent { id, news }
    }

    fn read_messages(&mut self, events: &mut Vec<ConnectionEvent>) {
        loop {
            let is_anonymous = self.state == ConnectionState::Anonymous;
            match self.channel.next_message() {
                Ok(None) => return,
                Err(Garbled) => return events.push(self.event(ConnectionNews::Garbled)),
                Ok(Some(ToHost::Join(request))) if is_anonymous => {
                    self.state = ConnectionState::Applying;
                    let news = match request.session.signer(self.channel.session()) {
                        Some(key) => ConnectionNews::Applied(self.applicant(request, key)),
                        None => ConnectionNews::Garbled,
                    };
                    events.push(self.event(news));
                }
                Ok(Some(ToHost::Room(message))) if !is_anonymous => {
                    events.push(self.event(ConnectionNews::Message(message)));
                }
                Ok(Some(_)) => {}
            }
        }
    }

    fn applicant(&self, request: JoinRequest, key: PlayerKey) -> Applicant {
        let identity = Identity {
            claim: blake3::keyed_hash(&key, request.name.as_bytes()).into(),
            key,
            origin: Origin::of(self.address),
            process: request.process,
        };
        Applicant {
            name: request.name,
            watches: request.watches,
            identity,
        }
    }

    fn send(&mut self, message: &ToGuest) {
        self.channel.send(message);
        self.sent += 1;
    }

    fn check_health(&mut self) -> ConnectionHealth {
        if self.channel.is_delivered() {
            self.delivered = self.sent;
        }
        ConnectionHealth {
            heard_at: self.channel.heard_at(),
            ping: self.channel.ping(),
            delivered: self.delivered,
            is_backed_up: self.channel.is_backed_up(),
        }
    }

    fn is_closing(&self) -> bool {
        matches!(self.state, ConnectionState::Closing { .. })
    }

    fn is_over(&self, now: Instant) -> bool {
        match self.state {
            ConnectionState::Closing { since } if now - since > CLOSING_TIME => true,
            _ => self.channel.silence(now) > GONE_AFTER,
        }
    }

    fn has_left(&self, now: Instant) -> bool {
        let has_been_told = self.is_closing() && self.channel.is_delivered();
        has_been_told || self.state == ConnectionState::Anonymous || self.is_over(now)
    }
}
