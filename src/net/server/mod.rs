//! A server: many rooms at one port. docs/server.md describes it.
//!
//! Each room is the same [`Host`](super::Host) that a player runs, on a thread of its own with its
//! `keeper`, since a game cannot move between threads and a script can take long. One more thread
//! is the `door`, which reads the socket, and another the `reception`, where rooms are opened. They
//! share the `directory`.
//!
//! Start a [`Server`], take its reports, and end with `stop`.

mod budget;
mod config;
mod directory;
mod door;
mod files;
mod keeper;
mod line;
mod reception;
mod results;
#[cfg(test)]
mod tests;

use std::net::{SocketAddr, UdpSocket};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use config::Openers;
pub use config::{ServerConfig, TEMPLATE};
use directory::Directory;
use door::Door;
use files::{Deed, ServerFiles};
use keeper::Founding;
use reception::Reception;
use results::ResultsFile;

use super::message::Arrangement;
use super::socket;
use super::wire::{Cookies, Datagram, Salt};
use crate::error::{Error, Result};

/// Beyond these, reports are dropped: no room waits for a slow reader of the log.
const MAX_WAITING_REPORTS: usize = 4096;
/// How soon the door notices that the server has stopped.
const READ_TIMEOUT: Duration = Duration::from_millis(100);
/// For the burst of a thousand guests who come back at once. The system may give less.
const RECEIVE_BUFFER: usize = 4 << 20;
/// A room that is stuck in a script is not waited for.
const TIME_TO_STOP: Duration = Duration::from_secs(2);

pub enum Report {
    Log(String),
    /// A line of JSON.
    Result(String),
}

/// What every thread of the server has.
struct Shared {
    config: ServerConfig,
    socket: UdpSocket,
    salt: Salt,
    cookies: Cookies,
    files: ServerFiles,
    directory: Mutex<Directory>,
    results: Mutex<ResultsFile>,
    reports: SyncSender<Report>,
    is_stopping: AtomicBool,
    has_stopped: AtomicBool,
}

impl Shared {
    fn directory(&self) -> MutexGuard<'_, Directory> {
        self.directory
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// One that cannot be sent is lost, as it might have been on the way.
    fn send(&self, datagram: &Datagram) {
        let _ = self.socket.send_to(&datagram.bytes, datagram.peer);
    }

    fn log(&self, line: String) {
        let _ = self.reports.try_send(Report::Log(line));
    }

    fn record(&self, result: String) -> Result<()> {
        let kept = self
            .results
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .add(&result);
        let _ = self.reports.try_send(Report::Result(result));
        kept
    }

    fn is_stopping(&self) -> bool {
        self.is_stopping.load(Ordering::Relaxed)
    }

    fn has_stopped(&self) -> bool {
        self.has_stopped.load(Ordering::Relaxed)
    }
}

pub struct Server {
    shared: Arc<Shared>,
    address: SocketAddr,
    reports: Receiver<Report>,
    door: Option<JoinHandle<()>>,
}

impl Server {
    /// `standing` has an arrangement for each of the settings' standing rooms. `folder_for` says
    /// where the files of the server at a port are.
    pub fn start(
        config: ServerConfig,
        standing: Vec<Arrangement>,
        folder_for: impl FnOnce(u16) -> PathBuf,
    ) -> Result<Self> {
        let socket = listen(&config)?;
        let address = socket.local_addr().map_err(Error::new)?;
        let (sender, reports) = mpsc::sync_channel(MAX_WAITING_REPORTS);
        let shared = share(config, socket, &folder_for(address.port()), sender)?;
        let mut server = Self {
            shared,
            address,
            reports,
            door: None,
        };
        server.open_rooms(standing)?;
        if server.shared.config.opening.who != Openers::Nobody {
            let reception = Reception::new(&server.shared);
            thread::spawn(|| reception.run());
        }
        // Only now, or a guest who comes back could be told that their room is gone.
        let door = Door::new(server.shared.clone());
        server.door = Some(thread::spawn(|| door.run()));
        Ok(server)
    }

    fn open_rooms(&self, standing: Vec<Arrangement>) -> Result<()> {
        let shared = &self.shared;
        let names = Vec::from_iter(shared.config.standing.iter().map(|it| it.name.as_str()));
        let deeds = shared.files.take_stock(&names);
        for (room, arrangement) in shared.config.standing.iter().zip(standing) {
            let deed = Deed {
                name: room.name.clone(),
                password: room.password.clone(),
                is_listed: room.listed,
                opener: None,
            };
            let outcome = keeper::spawn(
                shared,
                deed,
                Founding::Standing(arrangement, room.auto_start()),
            )?;
            let opened = outcome.recv().map_err(Error::new)?;
            opened.map_err(|error| error.within(format_args!("room '{}'", room.name)))?;
        }
        if !deeds.is_empty() {
            shared.log(format!("rooms kept from the last run: {}", deeds.len()));
        }
        for deed in deeds {
            keeper::spawn(shared, deed, Founding::Restored)?;
        }
        Ok(())
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    pub fn next_report(&self, patience: Duration) -> Option<Report> {
        self.reports.recv_timeout(patience).ok()
    }

    /// Tells every guest, and keeps the rooms for the next start.
    pub fn stop(&mut self) {
        const BETWEEN_LOOKS: Duration = Duration::from_millis(10);
        self.shared.is_stopping.store(true, Ordering::Relaxed);
        let deadline = Instant::now() + TIME_TO_STOP;
        while self.shared.directory().room_count() > 0 && Instant::now() < deadline {
            thread::sleep(BETWEEN_LOOKS);
        }
        self.shared.has_stopped.store(true, Ordering::Relaxed);
        if let Some(door) = self.door.take() {
            let _ = door.join();
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop();
    }
}

fn listen(config: &ServerConfig) -> Result<UdpSocket> {
    let socket = socket::bind(&config.bind, config.port)?;
    socket
        .set_read_timeout(Some(READ_TIMEOUT))
        .map_err(Error::new)?;
    let _ = socket2::SockRef::from(&socket).set_recv_buffer_size(RECEIVE_BUFFER);
    allow_many_files();
    Ok(socket)
}

/// Each room keeps its journal open, and many systems allow only 256 or 1,024 files at first.
fn allow_many_files() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        const WANTED: u64 = 10_240;
        let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
        if current.is_some_and(|current| current < WANTED) {
            let current = Some(maximum.map_or(WANTED, |most| most.min(WANTED)));
            let _ = setrlimit(Resource::Nofile, Rlimit { current, maximum });
        }
    }
}

fn share(
    config: ServerConfig,
    socket: UdpSocket,
    folder: &Path,
    reports: SyncSender<Report>,
) -> Result<Arc<Shared>> {
    let files = ServerFiles::open(folder)?;
    let results = ResultsFile::in_folder(folder, u64::from(config.limits.results_mib) << 20);
    Ok(Arc::new(Shared {
        config,
        socket,
        salt: files.salt()?,
        cookies: Cookies::new(Instant::now()),
        files,
        directory: Mutex::default(),
        results: Mutex::new(results),
        reports,
        is_stopping: AtomicBool::new(false),
        has_stopped: AtomicBool::new(false),
    }))
}
