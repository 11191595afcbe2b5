//! Asking the home router to pass a UDP port on to this machine, for as long as a match is hosted.
//!
//! [`PortOpening::start`] returns at once. Read its `status` whenever it has called `wake`, and
//! drop it to close the port. Its thread is a `keeper` of the lease, which tries `nat_pmp` and then
//! `upnp`; `refusal` has the reasons that a player is given.

mod keeper;
mod nat_pmp;
mod refusal;
// macOS has only one loopback address, and each mock router needs its own.
#[cfg(all(test, not(target_os = "macos")))]
mod tests;
mod upnp;

use std::net::{Ipv4Addr, SocketAddr, SocketAddrV4};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use self::keeper::Keeper;
use self::refusal::Refusal;
use crate::error::Error;

/// Where UPnP devices listen for searches.
const UPNP_GROUP: SocketAddrV4 = SocketAddrV4::new(Ipv4Addr::new(239, 255, 255, 250), 1900);

#[derive(Clone, Debug, PartialEq)]
pub enum PortStatus {
    Asking,
    /// `address` is what players outside have to join. Its port may not be the one asked for.
    Open {
        address: SocketAddr,
    },
    /// If the port was open before, the router is still being asked, and it may open again.
    Failed(Error),
}

/// Whom to ask, and how patiently.
#[derive(Clone, Copy)]
struct Asking {
    /// Finds the router that is asked by NAT-PMP.
    gateway: Gateway,
    /// Where the search for a UPnP router is sent.
    search_target: SocketAddrV4,
    /// For an answer by NAT-PMP, and again for one to a search.
    patience: Duration,
    /// So long a port stays open after the program has been killed.
    lease: Duration,
    /// The longest between two renewals, and so until a restarted router has the port open again.
    renewal: Duration,
    /// The longest that closing holds the program up.
    closing: Duration,
}

#[derive(Clone, Copy)]
enum Gateway {
    OfDefaultRoute,
    #[cfg(all(test, not(target_os = "macos")))]
    At(Ipv4Addr),
}

impl Asking {
    const HOME_ROUTER: Self = Self {
        gateway: Gateway::OfDefaultRoute,
        search_target: UPNP_GROUP,
        // A UPnP device may take up to three seconds to answer a search.
        patience: Duration::from_secs(4),
        lease: Duration::from_secs(20 * 60),
        renewal: Duration::from_secs(2 * 60),
        closing: Duration::from_secs(2),
    };
}

/// A router that has answered, by either protocol.
trait Router {
    fn outside_ip(&mut self) -> Result<Ipv4Addr, Refusal>;

    /// Opens a port or renews its lease. Outside, it is `wanted` if that is free.
    fn open(&mut self, port: u16, wanted: u16, lease: Duration) -> Result<Lease, Refusal>;

    /// Nothing can be done if this fails, and the lease runs out anyway.
    fn close(&mut self, port: u16, lease: Lease);
}

#[derive(Clone, Copy)]
struct Lease {
    outside_port: u16,
    /// The router may grant less than was asked.
    time: Duration,
}

pub struct PortOpening {
    status: Arc<Mutex<PortStatus>>,
    /// Dropping it tells the thread to close the port.
    stop: Option<Sender<()>>,
    /// The thread drops the other end when it is done.
    done: Receiver<()>,
    closing: Duration,
}

impl PortOpening {
    /// `wake` is called on another thread, each time that the status has changed.
    pub fn start(port: u16, wake: impl Fn() + Send + 'static) -> Self {
        Self::start_with(Asking::HOME_ROUTER, port, wake)
    }

    fn start_with(asking: Asking, port: u16, wake: impl Fn() + Send + 'static) -> Self {
        let status = Arc::new(Mutex::new(PortStatus::Asking));
        let (stop, stopped) = mpsc::channel();
        let (is_working, done) = mpsc::channel();
        let shared = status.clone();
        let report = move |new| {
            if set(&shared, new) {
                wake();
            }
        };
        let spawned = thread::Builder::new().name("router".into()).spawn(move || {
            Keeper::new(asking, port, stopped).run(report);
            drop(is_working);
        });
        if let Err(error) = spawned {
            let failure = Error::new(error).within("could not ask the router");
            set(&status, PortStatus::Failed(failure));
        }
        Self {
            status,
            stop: Some(stop),
            done,
            closing: asking.closing,
        }
    }

    pub fn status(&self) -> PortStatus {
        let status = self.status.lock().unwrap_or_else(PoisonError::into_inner);
        status.clone()
    }
}

/// True if that is a change.
fn set(status: &Mutex<PortStatus>, new: PortStatus) -> bool {
    let mut status = status.lock().unwrap_or_else(PoisonError::into_inner);
    std::mem::replace(&mut *status, new) != *status
}

impl Drop for PortOpening {
    fn drop(&mut self) {
        self.stop = None;
        // A router that is slower than this is left to the thread, or to the end of the lease.
        let _ = self.done.recv_timeout(self.closing);
    }
}
