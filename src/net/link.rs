//! The socket, behind laminar.
//!
//! Only laminar's unreliable packets are sound, and its own connection allocates a megabyte for any new
//! address before checking anything. So it runs here with a socket that filters and caps first, and with
//! a connection that keeps no state; `channel` does the rest.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use laminar::{Config, Connection, ConnectionManager, ConnectionMessenger, DatagramSocket, Packet};

use super::packet::{MARK, MAX_DATAGRAM};
use crate::error::{Error, Result};

pub const DEFAULT_PORT: u16 = 7460;
/// Datagrams that wait for the main thread. More stay in the system's buffer, or are lost.
const MAX_WAITING: usize = 256;

type Datagram = (SocketAddr, Vec<u8>);

#[derive(Debug)]
struct Port {
    socket: Arc<UdpSocket>,
    arrived: Receiver<Datagram>,
    /// One that was taken while waiting.
    first: Option<Datagram>,
    /// How many more this poll may take, so that a flood cannot hold up the game.
    quota: usize,
}

impl DatagramSocket for Port {
    fn send_packet(&mut self, address: &SocketAddr, payload: &[u8]) -> io::Result<usize> {
        self.socket.send_to(payload, address)
    }

    fn receive_packet<'a>(&mut self, buffer: &'a mut [u8]) -> io::Result<(&'a [u8], SocketAddr)> {
        self.quota = self.quota.checked_sub(1).ok_or(ErrorKind::WouldBlock)?;
        let (from, bytes) = self
            .first
            .take()
            .or_else(|| self.arrived.try_recv().ok())
            .ok_or(ErrorKind::WouldBlock)?;
        buffer[..bytes.len()].copy_from_slice(&bytes);
        Ok((&buffer[..bytes.len()], from))
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.socket.local_addr()
    }

    fn is_blocking_mode(&self) -> bool {
        false
    }
}

#[derive(Debug)]
struct Stateless(SocketAddr);

impl Connection for Stateless {
    type SendEvent = Packet;
    type ReceiveEvent = Packet;

    fn create_connection(
        _: &mut impl ConnectionMessenger<Packet>,
        address: SocketAddr,
        _: Instant,
    ) -> Self {
        Self(address)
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
        messenger.send_event(&self.0, Packet::unreliable(self.0, payload.to_vec()));
    }

    fn process_event(
        &mut self,
        messenger: &mut impl ConnectionMessenger<Packet>,
        packet: Packet,
        _: Instant,
    ) {
        messenger.send_packet(&self.0, packet.payload());
    }

    fn update(&mut self, _: &mut impl ConnectionMessenger<Packet>, _: Instant) {}
}

pub struct Link(ConnectionManager<Port, Stateless>);

impl Link {
    /// For a host. An empty `address` is every address of this machine.
    pub fn listen(address: &str, port: u16, wake: impl Fn() + Send + 'static) -> Result<Self> {
        let everywhere = [
            IpAddr::from(Ipv6Addr::UNSPECIFIED),
            Ipv4Addr::UNSPECIFIED.into(),
        ];
        // Only on Unix does an IPv6 socket take IPv4 too without being told.
        let addresses = if address.is_empty() {
            everywhere[usize::from(!cfg!(unix))..].to_vec()
        } else {
            vec![resolve(address, port)?.ip()]
        };
        let mut bound = Err(ErrorKind::AddrNotAvailable.into());
        for ip in addresses {
            bound = bound.or_else(|error: io::Error| {
                if error.kind() == ErrorKind::AddrInUse {
                    Err(error)
                } else {
                    UdpSocket::bind((ip, port))
                }
            });
        }
        bound
            .and_then(|socket| Self::new(socket, wake))
            .map_err(|error| match error.kind() {
                ErrorKind::AddrInUse => Error::new(format!(
                    "port {port} is in use by another program; choose another"
                )),
                _ => Error::new(format!(
                    "could not listen on port {port} of '{address}': {error}"
                )),
            })
    }

    /// For talking to one address. If that is a loopback address, nothing else can reach the socket.
    pub fn towards(peer: SocketAddr, wake: impl Fn() + Send + 'static) -> Result<Self> {
        let own: IpAddr = match (peer.is_ipv4(), peer.ip().is_loopback()) {
            (true, true) => Ipv4Addr::LOCALHOST.into(),
            (true, false) => Ipv4Addr::UNSPECIFIED.into(),
            (false, true) => Ipv6Addr::LOCALHOST.into(),
            (false, false) => Ipv6Addr::UNSPECIFIED.into(),
        };
        UdpSocket::bind((own, 0))
            .and_then(|socket| Self::new(socket, wake))
            .map_err(|error| Error::new(format!("could not open a socket: {error}")))
    }

    fn new(socket: UdpSocket, wake: impl Fn() + Send + 'static) -> io::Result<Self> {
        socket.set_read_timeout(Some(Duration::from_millis(200)))?;
        let (socket, (sender, arrived)) = (Arc::new(socket), mpsc::sync_channel(MAX_WAITING));
        let reader = Arc::downgrade(&socket);
        std::thread::spawn(move || {
            read(&reader, |datagram| {
                sender.send(datagram).map(|()| wake()).is_ok()
            })
        });
        Ok(Self(ConnectionManager::new(
            Port {
                socket,
                arrived,
                first: None,
                quota: 0,
            },
            Config::default(),
        )))
    }

    pub fn allow_broadcast(&self) -> io::Result<()> {
        self.0.socket().socket.set_broadcast(true)
    }

    pub fn address(&self) -> SocketAddr {
        self.0
            .socket()
            .local_addr()
            .unwrap_or((Ipv4Addr::UNSPECIFIED, 0).into())
    }

    /// Returns when something arrives, or at `deadline`.
    pub fn wait(&mut self, deadline: Instant) {
        let port = self.0.socket_mut();
        port.first = port.first.take().or_else(|| {
            port.arrived
                .recv_timeout(deadline.saturating_duration_since(Instant::now()))
                .ok()
        });
    }

    pub fn receive(&mut self, now: Instant) -> Vec<Packet> {
        self.0.socket_mut().quota = MAX_WAITING;
        self.0.manual_poll(now);
        self.0.event_receiver().try_iter().collect()
    }

    pub fn send(&mut self, datagrams: Vec<Datagram>, now: Instant) {
        datagrams.into_iter().for_each(|(to, bytes)| {
            drop(self.0.event_sender().send(Packet::unreliable(to, bytes)))
        });
        self.0.socket_mut().quota = 0;
        self.0.manual_poll(now);
    }
}

/// Runs until the link is dropped. Errors are those of single datagrams, such as a peer's closed port.
fn read(socket: &Weak<UdpSocket>, deliver: impl Fn(Datagram) -> bool) {
    let mut buffer = [0; MAX_DATAGRAM + 1];
    while let Some(socket) = socket.upgrade() {
        if let Ok((length @ ..=MAX_DATAGRAM, from)) = socket.recv_from(&mut buffer)
            && buffer[..length].starts_with(&MARK)
            && !deliver((from, buffer[..length].to_vec()))
        {
            return;
        }
    }
}

/// A name, an IPv4 or an IPv6 address, with or without a port.
pub fn resolve(text: &str, usual_port: u16) -> Result<SocketAddr> {
    let text = text.trim();
    if let Ok(ip) = text.trim_matches(['[', ']']).parse::<IpAddr>() {
        return Ok((ip, usual_port).into());
    }
    let found = if text.contains(':') {
        text.to_socket_addrs()
    } else {
        (text, usual_port).to_socket_addrs()
    };
    // Every host listens on IPv4, and not every one on IPv6.
    let best = found
        .ok()
        .and_then(|all| all.min_by_key(SocketAddr::is_ipv6));
    best.ok_or_else(|| {
        Error::new(format!(
            "'{text}' is not an address, or no machine has that name"
        ))
    })
}

/// What to tell the other players. This asks the system, and sends nothing.
pub fn own_addresses(bound: SocketAddr) -> Vec<SocketAddr> {
    if !bound.ip().is_unspecified() {
        return vec![bound];
    }
    let usable = |interface: &if_addrs::Interface| {
        !interface.is_link_local() && (bound.is_ipv6() || interface.ip().is_ipv4())
    };
    let mut all: Vec<IpAddr> = if_addrs::get_if_addrs()
        .into_iter()
        .flatten()
        .filter(usable)
        .map(|interface| interface.ip())
        .collect();
    all.sort_by_key(|ip| (ip.is_loopback(), ip.is_ipv6()));
    all.into_iter()
        .map(|ip| (ip, bound.port()).into())
        .collect()
}
