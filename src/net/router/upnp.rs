//! A router that speaks UPnP: it is found by a search of the local network, and asked over HTTP.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};
use std::time::Duration;

use igd_next::PortMappingProtocol::UDP;
use igd_next::{AddPortError, Gateway, GetExternalIpError, RequestError, SearchOptions};

use super::refusal::Refusal;
use super::{Asking, Lease, Router};

/// What the router's own pages list the port as.
const DESCRIPTION: &str = "Moonstack";
/// The outside ports to try, from the wanted one up, while they are other machines'.
const PORTS_TO_TRY: usize = 8;

pub struct Upnp {
    gateway: Gateway,
    /// This machine's address, as the router sees it.
    own_ip: IpAddr,
}

impl Upnp {
    pub fn find(asking: Asking) -> Result<Self, Refusal> {
        let mut options = SearchOptions::default();
        options.broadcast_address = asking.search_target.into();
        options.timeout = Some(asking.patience);
        // The library trusts no loopback address unless it is told to.
        options.allowed_gateway_ips = vec![(*asking.search_target.ip()).into()];
        options.allowed_gateway_ips.retain(IpAddr::is_loopback);
        let gateway = igd_next::search_gateway(options).map_err(|_| Refusal::NoAnswer)?;
        let own_ip = own_ip_towards(gateway.addr).map_err(|_| Refusal::NoAnswer)?;
        Ok(Self { gateway, own_ip })
    }
}

/// Connecting a UDP socket sends nothing.
fn own_ip_towards(router: SocketAddr) -> io::Result<IpAddr> {
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0))?;
    socket.connect(router)?;
    Ok(socket.local_addr()?.ip())
}

impl Router for Upnp {
    fn outside_ip(&mut self) -> Result<Ipv4Addr, Refusal> {
        match self.gateway.get_external_ip() {
            Ok(IpAddr::V4(ip)) => Ok(ip),
            Ok(IpAddr::V6(_)) => Err(Refusal::Garbled),
            Err(GetExternalIpError::ActionNotAuthorized) => Err(Refusal::NotAllowed),
            // A router without an address that it can use leaves the field empty.
            Err(GetExternalIpError::RequestError(RequestError::InvalidResponse(text)))
                if text.contains("NewExternalIPAddress") =>
            {
                Err(Refusal::Offline)
            }
            Err(GetExternalIpError::RequestError(error)) => Err(refusal(&error)),
        }
    }

    fn open(&mut self, port: u16, wanted: u16, time: Duration) -> Result<Lease, Refusal> {
        let (inside, seconds) = (SocketAddr::new(self.own_ip, port), time.as_secs() as u32);
        for outside_port in (wanted..=u16::MAX).take(PORTS_TO_TRY) {
            return match self
                .gateway
                .add_port(UDP, outside_port, inside, seconds, DESCRIPTION)
            {
                Ok(()) => Ok(Lease { outside_port, time }),
                Err(AddPortError::PortInUse) => continue,
                Err(AddPortError::SamePortValuesRequired) => Err(Refusal::NoFreePort),
                Err(AddPortError::OnlyPermanentLeasesSupported) => Err(Refusal::OnlyForEver),
                Err(AddPortError::RequestError(error)) => Err(refusal(&error)),
                Err(_) => Err(Refusal::NotAllowed),
            };
        }
        Err(Refusal::NoFreePort)
    }

    fn close(&mut self, _: u16, lease: Lease) {
        let _ = self.gateway.remove_port(UDP, lease.outside_port);
    }
}

/// None of the router's own words are passed on, since any device on the network can answer.
fn refusal(error: &RequestError) -> Refusal {
    match error {
        RequestError::ErrorCode(code, _) => Refusal::Other(*code),
        RequestError::InvalidResponse(_) => Refusal::Garbled,
        RequestError::UnsupportedAction(_) => Refusal::NotAllowed,
        _ => Refusal::NoAnswer,
    }
}
