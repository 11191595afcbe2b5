//! Why a port is not open, in words that tell a player what to do about it.

use std::net::Ipv4Addr;

use super::PortStatus;
use crate::error::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    NoAnswer,
    /// It has answered, but in no way that the protocol allows.
    Garbled,
    NotAllowed,
    /// Some routers say this too if their outside address is a private one.
    Offline,
    NoFreePort,
    /// It has no leases, so a kill would leave the port open for ever.
    OnlyForEver,
    /// With the protocol's number for what went wrong.
    Other(u16),
    /// With the router's outside address.
    BehindRouter(Ipv4Addr),
    BehindCarrier(Ipv4Addr),
}

impl Refusal {
    /// Asking the same router in another way cannot help.
    pub fn is_final(self) -> bool {
        matches!(self, Self::BehindRouter(_) | Self::BehindCarrier(_))
    }

    /// Of two tries, the one that says more.
    pub fn or(self, later: Self) -> Self {
        if later == Self::NoAnswer { self } else { later }
    }

    pub fn status(self, port: u16) -> PortStatus {
        let by_hand = format!("forward UDP port {port} in its settings");
        PortStatus::Failed(Error::new(match self {
            Self::NoAnswer => {
                format!("no router answers by UPnP or NAT-PMP; turn one on, or {by_hand}")
            }
            Self::Garbled => format!("the router's answer makes no sense; {by_hand}"),
            Self::NotAllowed => {
                format!("the router does not let programs open this port; {by_hand}")
            }
            Self::Offline => "the router has no public address: it is offline, or behind another \
                router or your provider's carrier-grade NAT"
                .into(),
            Self::NoFreePort => {
                format!("the router has given port {port} away, and has no other to spare")
            }
            Self::OnlyForEver => format!("the router would only open the port for ever; {by_hand}"),
            Self::Other(code) => format!("the router refused, with error {code}; {by_hand}"),
            Self::BehindRouter(ip) => format!(
                "the router's outside address, {ip}, is a private one: it is behind another \
                 router, and both have to forward UDP port {port}"
            ),
            Self::BehindCarrier(ip) => format!(
                "your provider shares one address among its customers (carrier-grade NAT, {ip}), \
                 so no port can be opened; let somebody else host"
            ),
        }))
    }
}

/// Opening a port is of no use unless the internet can reach the router's outside address.
pub fn check_is_public(ip: Ipv4Addr) -> Result<Ipv4Addr, Refusal> {
    match ip.octets() {
        // The shared range of RFC 6598, and the one that DS-Lite uses.
        [100, 64..=127, ..] | [192, 0, 0, _] => Err(Refusal::BehindCarrier(ip)),
        _ if ip.is_private() => Err(Refusal::BehindRouter(ip)),
        [0 | 127 | 224.., ..] | [169, 254, ..] => Err(Refusal::Offline),
        _ => Ok(ip),
    }
}
