//! A router that speaks NAT-PMP (RFC 6886): single datagrams to the default gateway.

use std::net::Ipv4Addr;
use std::thread;
use std::time::{Duration, Instant};

use natpmp::{Error, Natpmp, Protocol, Response};

use super::refusal::Refusal;
use super::{Asking, Gateway, Lease, Router};

/// The library's socket does not block, and cannot be waited on.
const BETWEEN_LOOKS: Duration = Duration::from_millis(10);

pub struct NatPmp {
    gateway: Ipv4Addr,
    patience: Duration,
}

impl NatPmp {
    /// This asks the system, and sends nothing.
    pub fn find(asking: Asking) -> Result<Self, Refusal> {
        let gateway = match asking.gateway {
            Gateway::OfDefaultRoute => natpmp::get_default_gateway().map_err(refusal)?,
            #[cfg(all(test, not(target_os = "macos")))]
            Gateway::At(address) => address,
        };
        let patience = asking.patience;
        Ok(Self { gateway, patience })
    }

    /// Each question has a socket of its own, so that a late answer to another cannot reach it.
    fn ask(&self, send: impl Fn(&mut Natpmp) -> natpmp::Result<()>) -> Result<Response, Refusal> {
        let mut client = Natpmp::new_with(self.gateway).map_err(refusal)?;
        send(&mut client).map_err(refusal)?;
        let deadline = Instant::now() + self.patience;
        loop {
            match client.read_response_or_retry() {
                Err(Error::NATPMP_TRYAGAIN) if Instant::now() < deadline => {
                    thread::sleep(BETWEEN_LOOKS);
                }
                answer => return answer.map_err(refusal),
            }
        }
    }

    fn map(&self, port: u16, wanted: u16, lease: Duration) -> Result<Response, Refusal> {
        let seconds = lease.as_secs() as u32;
        self.ask(|client| client.send_port_mapping_request(Protocol::UDP, port, wanted, seconds))
    }
}

impl Router for NatPmp {
    fn outside_ip(&mut self) -> Result<Ipv4Addr, Refusal> {
        match self.ask(Natpmp::send_public_address_request)? {
            Response::Gateway(answer) => Ok(*answer.public_address()),
            _ => Err(Refusal::Garbled),
        }
    }

    fn open(&mut self, port: u16, wanted: u16, lease: Duration) -> Result<Lease, Refusal> {
        let Response::UDP(answer) = self.map(port, wanted, lease)? else {
            return Err(Refusal::Garbled);
        };
        let (outside_port, time) = (answer.public_port(), *answer.lifetime());
        if answer.private_port() != port || outside_port == 0 || time.is_zero() {
            return Err(Refusal::Garbled);
        }
        Ok(Lease { outside_port, time })
    }

    fn close(&mut self, port: u16, _: Lease) {
        let _ = self.map(port, 0, Duration::ZERO);
    }
}

fn refusal(error: Error) -> Refusal {
    match error {
        Error::NATPMP_ERR_NOTAUTHORIZED => Refusal::NotAllowed,
        Error::NATPMP_ERR_NETWORKFAILURE => Refusal::Offline,
        Error::NATPMP_ERR_OUTOFRESOURCES => Refusal::NoFreePort,
        Error::NATPMP_ERR_UNDEFINEDERROR => Refusal::Garbled,
        // That includes a router that has only the protocol's successor, PCP.
        _ => Refusal::NoAnswer,
    }
}
