//! The thread's work: finding a router that opens the port, renewing the lease, and closing it.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::mpsc::{Receiver, RecvTimeoutError, TryRecvError};
use std::time::Duration;

use super::nat_pmp::NatPmp;
use super::refusal::{Refusal, check_is_public};
use super::upnp::Upnp;
use super::{Asking, Lease, PortStatus, Router};

/// However short a lease the router grants, it is not asked more often than this.
const SHORTEST_WAIT: Duration = Duration::from_millis(500);

pub struct Keeper {
    asking: Asking,
    port: u16,
    /// Nothing is sent on it: its other end is dropped.
    stopped: Receiver<()>,
}

/// A port that a router has opened.
struct OpenPort {
    router: Box<dyn Router>,
    outside_ip: Ipv4Addr,
    lease: Lease,
}

impl OpenPort {
    fn status(&self) -> PortStatus {
        let address = SocketAddr::from((self.outside_ip, self.lease.outside_port));
        PortStatus::Open { address }
    }
}

impl Keeper {
    pub fn new(asking: Asking, port: u16, stopped: Receiver<()>) -> Self {
        Self {
            asking,
            port,
            stopped,
        }
    }

    pub fn run(&self, report: impl Fn(PortStatus)) {
        let mut open = match self.open(self.port) {
            Ok(open) => open,
            Err(refusal) => return report(refusal.status(self.port)),
        };
        report(open.status());
        while self.waits_to_renew(open.lease) {
            report(match self.renew(&mut open) {
                Ok(()) => open.status(),
                Err(refusal) => refusal.status(self.port),
            });
        }
        open.router.close(self.port, open.lease);
    }

    /// False as soon as the port is to be closed.
    fn waits_to_renew(&self, lease: Lease) -> bool {
        let wait = (lease.time / 2).max(SHORTEST_WAIT).min(self.asking.renewal);
        self.stopped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout)
    }

    fn is_stopped(&self) -> bool {
        self.stopped.try_recv() == Err(TryRecvError::Disconnected)
    }

    /// NAT-PMP comes first, since a router without it usually says so at once.
    fn open(&self, wanted: u16) -> Result<OpenPort, Refusal> {
        let first = match NatPmp::find(self.asking).and_then(|it| self.open_at(it, wanted)) {
            Err(refusal) if !self.is_stopped() && !refusal.is_final() => refusal,
            settled => return settled,
        };
        let second = Upnp::find(self.asking).and_then(|it| self.open_at(it, wanted));
        second.map_err(|second| first.or(second))
    }

    fn open_at(&self, mut router: impl Router + 'static, wanted: u16) -> Result<OpenPort, Refusal> {
        let outside_ip = check_is_public(router.outside_ip()?)?;
        // The program may be gone before a port that is opened now could be closed.
        if self.is_stopped() {
            return Err(Refusal::NoAnswer);
        }
        Ok(OpenPort {
            lease: router.open(self.port, wanted, self.asking.lease)?,
            router: Box::new(router),
            outside_ip,
        })
    }

    /// A router that has restarted may listen somewhere else, so it is looked for afresh.
    fn renew(&self, open: &mut OpenPort) -> Result<(), Refusal> {
        match self.ask_again(open) {
            Err(Refusal::NoAnswer) if !self.is_stopped() => {
                *open = self.open(open.lease.outside_port)?;
                Ok(())
            }
            answer => answer,
        }
    }

    fn ask_again(&self, open: &mut OpenPort) -> Result<(), Refusal> {
        open.outside_ip = check_is_public(open.router.outside_ip()?)?;
        let wanted = open.lease.outside_port;
        open.lease = open.router.open(self.port, wanted, self.asking.lease)?;
        Ok(())
    }
}
