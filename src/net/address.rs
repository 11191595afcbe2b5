//! Addresses as people type them and pass them on. Commands and screens call these.

use std::net::{IpAddr, SocketAddr, ToSocketAddrs};

use crate::error::{Error, Result};

pub const DEFAULT_PORT: u16 = 7460;

/// A name, an IPv4 or an IPv6 address, with or without a port. A name can take seconds.
pub fn resolve(text: &str, usual_port: u16) -> Result<SocketAddr> {
    let text = text.trim();
    if let Ok(ip) = text.trim_matches(['[', ']']).parse::<IpAddr>() {
        return Ok(SocketAddr::new(ip, usual_port));
    }
    let found = if text.contains(':') {
        text.to_socket_addrs()
    } else {
        (text, usual_port).to_socket_addrs()
    };
    // Every host listens on IPv4, and not every one on IPv6.
    let best = found.into_iter().flatten().min_by_key(SocketAddr::is_ipv6);
    best.ok_or_else(|| {
        Error::new(format!(
            "'{text}' is not an address, or no machine has that name"
        ))
    })
}

/// What to tell the other players, the likeliest first. This asks the system, and sends nothing.
pub fn own_addresses(bound: SocketAddr) -> Vec<SocketAddr> {
    if !bound.ip().is_unspecified() {
        return vec![bound];
    }
    let mut addresses = Vec::new();
    for interface in if_addrs::get_if_addrs().unwrap_or_default() {
        let is_listened_on = bound.is_ipv6() || interface.ip().is_ipv4();
        if is_listened_on && !interface.is_link_local() {
            addresses.push(SocketAddr::new(interface.ip(), bound.port()));
        }
    }
    addresses.sort_by_key(|address| (address.ip().is_loopback(), address.is_ipv6()));
    addresses
}
