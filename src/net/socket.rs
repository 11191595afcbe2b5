//! The UDP socket, behind laminar.
//!
//! Open one with [`Socket::listen`] or `towards`. A thread reads it, and calls `wake` for each
//! datagram; `receive` then hands over those that have arrived.
//!
//! Only laminar's unreliable packets are sound, and its own connection allocates a megabyte for any
//! new address before checking anything. So it runs here with a socket that filters and caps first,
//! and with a connection that keeps no state; `wire` does the rest.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use laminar::{ConnectionManager, ConnectionMessenger, DatagramSocket, Packet};

use super::address::resolve;
use super::wire::{Datagram, MAX_DATAGRAM, PACKET_MARK};
use crate::error::{Error, Result};

/// Datagrams that wait for the main thread. More stay in the system's buffer, or are lost.
const MAX_WAITING_DATAGRAMS: usize = 256;
/// How soon the reading thread notices that the socket has been dropped.
const READ_TIMEOUT: Duration = Duration::from_millis(200);

pub struct Socket {
    manager: ConnectionManager<FilteredSocket, StatelessConnection>,
}

impl Socket {
    /// For a host. An empty `address` is every address of this machine.
    pub fn listen(address: &str, port: u16, wake: impl Fn() + Send + 'static) -> Result<Self> {
        Self::new(bind(address, port)?, wake).map_err(Error::new)
    }

    /// For talking to one address. If that is on loopback, nothing else can reach the socket.
    pub fn towards(peer: SocketAddr, wake: impl Fn() + Send + 'static) -> Result<Self> {
        let own: IpAddr = match peer.ip() {
            IpAddr::V4(ip) if ip.is_loopback() => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
            IpAddr::V6(ip) if ip.is_loopback() => Ipv6Addr::LOCALHOST.into(),
            IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
        };
        UdpSocket::bind((own, 0))
            .and_then(|socket| Self::new(socket, wake))
            .map_err(|error| Error::new(format!("could not open a socket: {error}")))
    }

    fn new(socket: UdpSocket, wake: impl Fn() + Send + 'static) -> io::Result<Self> {
        socket.set_read_timeout(Some(READ_TIMEOUT))?;
        let socket = Arc::new(socket);
        let (sender, arrived) = mpsc::sync_channel(MAX_WAITING_DATAGRAMS);
        let reader = Arc::downgrade(&socket);
        std::thread::spawn(move || read_until_dropped(&reader, &sender, wake));
        let filtered = FilteredSocket {
            socket,
            arrived,
            first: None,
            quota: 0,
        };
        let manager = ConnectionManager::new(filtered, laminar::Config::default());
        Ok(Self { manager })
    }

    pub fn allow_broadcast(&self) -> io::Result<()> {
        self.manager.socket().socket.set_broadcast(true)
    }

    pub fn address(&self) -> SocketAddr {
        let unknown = SocketAddr::new(Ipv4Addr::UNSPECIFIED.into(), 0);
        self.manager.socket().local_addr().unwrap_or(unknown)
    }

    /// Returns when something arrives, or at `deadline`.
    pub fn wait(&mut self, deadline: Instant) {
        let socket = self.manager.socket_mut();
        if socket.first.is_none() {
            let time_left = deadline.saturating_duration_since(Instant::now());
            socket.first = socket.arrived.recv_timeout(time_left).ok();
        }
    }

    pub fn receive(&mut self, now: Instant) -> Vec<Datagram> {
        self.manager.socket_mut().quota = MAX_WAITING_DATAGRAMS;
        self.manager.manual_poll(now);
        let datagram = |packet: Packet| Datagram {
            peer: packet.addr(),
            bytes: packet.payload().to_vec(),
        };
        let arrived = self.manager.event_receiver().try_iter();
        arrived.map(datagram).collect()
    }

    pub fn send(&mut self, datagrams: Vec<Datagram>, now: Instant) {
        for Datagram { peer, bytes } in datagrams {
            let packet = Packet::unreliable(peer, bytes);
            // The manager holds the other end too, so this cannot fail.
            let _ = self.manager.event_sender().send(packet);
        }
        self.manager.socket_mut().quota = 0;
        self.manager.manual_poll(now);
    }
}

/// An empty `address` is every address of this machine.
pub fn bind(address: &str, port: u16) -> Result<UdpSocket> {
    let bound = if address.is_empty() {
        bind_everywhere(port)
    } else {
        UdpSocket::bind((resolve(address, port)?.ip(), port))
    };
    bound.map_err(|error| match error.kind() {
        io::ErrorKind::AddrInUse => Error::new(format!(
            "port {port} is in use by another program; choose another"
        )),
        _ => Error::new(format!(
            "could not listen on port {port} of '{address}': {error}"
        )),
    })
}

fn bind_everywhere(port: u16) -> io::Result<UdpSocket> {
    match bind_both_kinds((Ipv6Addr::UNSPECIFIED, port).into()) {
        // This machine has no IPv6.
        Err(error) if error.kind() != io::ErrorKind::AddrInUse => {
            UdpSocket::bind((Ipv4Addr::UNSPECIFIED, port))
        }
        bound => bound,
    }
}

/// An IPv6 socket that takes IPv4 too. On Windows and some Unixes it has to be told to.
fn bind_both_kinds(address: SocketAddr) -> io::Result<UdpSocket> {
    let socket = socket2::Socket::new(socket2::Domain::IPV6, socket2::Type::DGRAM, None)?;
    socket.set_only_v6(false)?;
    socket.bind(&address.into())?;
    Ok(socket.into())
}

fn read_until_dropped(socket: &Weak<UdpSocket>, arrived: &SyncSender<Datagram>, wake: impl Fn()) {
    // The extra byte shows that a datagram was too long.
    let mut buffer = [0; MAX_DATAGRAM + 1];
    while let Some(socket) = socket.upgrade() {
        // Errors are those of single datagrams. Windows has a "connection reset" here for each one
        // that was sent to a closed port.
        let Ok((length, peer)) = socket.recv_from(&mut buffer) else {
            continue;
        };
        if length > MAX_DATAGRAM || !buffer[..length].starts_with(&PACKET_MARK) {
            continue;
        }
        let bytes = buffer[..length].to_vec();
        if arrived.send(Datagram { peer, bytes }).is_err() {
            return;
        }
        wake();
    }
}

/// Gives laminar what the reading thread has let through.
#[derive(Debug)]
struct FilteredSocket {
    socket: Arc<UdpSocket>,
    arrived: Receiver<Datagram>,
    /// One that was taken while waiting.
    first: Option<Datagram>,
    /// How many more this poll may take, so that a flood cannot hold up the game.
    quota: usize,
}

impl DatagramSocket for FilteredSocket {
    fn send_packet(&mut self, address: &SocketAddr, payload: &[u8]) -> io::Result<usize> {
        self.socket.send_to(payload, address)
    }

    fn receive_packet<'a>(&mut self, buffer: &'a mut [u8]) -> io::Result<(&'a [u8], SocketAddr)> {
        self.quota = self.quota.checked_sub(1).ok_or(io::ErrorKind::WouldBlock)?;
        let next = self.first.take().or_else(|| self.arrived.try_recv().ok());
        let Datagram { peer, bytes } = next.ok_or(io::ErrorKind::WouldBlock)?;
        let filled = &mut buffer[..bytes.len()];
        filled.copy_from_slice(&bytes);
        Ok((filled, peer))
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.socket.local_addr()
    }

    fn is_blocking_mode(&self) -> bool {
        false
    }
}

/// Passes packets straight through, and is dropped after each poll.
#[derive(Debug)]
struct StatelessConnection {
    peer: SocketAddr,
}

impl laminar::Connection for StatelessConnection {
    type SendEvent = Packet;
    type ReceiveEvent = Packet;

    fn create_connection(
        _: &mut impl ConnectionMessenger<Packet>,
        peer: SocketAddr,
        _: Instant,
    ) -> Self {
        Self { peer }
    }

    fn is_established(&self) -> bool {
        true
    }

    fn should_drop(&mut self, _: &mut impl ConnectionMessenger<Packet>, _: Instant) -> bool {
        true
    }

    fn process_packet(
        &mut self,
        messenger: &mut impl ConnectionMessenger<Packet>,
        payload: &[u8],
        _: Instant,
    ) {
        messenger.send_event(&self.peer, Packet::unreliable(self.peer, payload.to_vec()));
    }

    fn process_event(
        &mut self,
        messenger: &mut impl ConnectionMessenger<Packet>,
        packet: Packet,
        _: Instant,
    ) {
        messenger.send_packet(&self.peer, packet.payload());
    }

    fn update(&mut self, _: &mut impl ConnectionMessenger<Packet>, _: Instant) {}
}
