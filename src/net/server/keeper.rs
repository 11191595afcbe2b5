//! One room's thread: it runs the room's host, and holds it to the server's limits.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use super::Shared;
use super::budget::ProcessorBudget;
use super::directory::Stage;
use super::files::Deed;
use super::line::Line;
use super::results::result_line;
use crate::error::{Error, ErrorKind, Result};
use crate::net::host::{AutoStart, Host, HostSettings, Owner, Resuming, RoomPolicy, RoomSettings};
use crate::net::journal_file::JournalFile;
use crate::net::message::{Arrangement, Verdict};
use crate::net::participant::Participant;
use crate::script::{THREAD_STACK_SIZE, set_curfew};

/// How often a room is held to its limits, and described for the door.
const BETWEEN_REVIEWS: Duration = Duration::from_millis(250);
const TIME_FOR_GOODBYE: Duration = Duration::from_secs(1);
/// A heartbeat is what says it, and one comes within this time.
const TIME_TO_SAY_IT: Duration = Duration::from_millis(170);
const TOO_HEAVY: &str = "its scripts take more processor time than this server allows";

/// Where a room comes from.
pub enum Founding {
    /// A player has just asked for it.
    Opened(Arrangement),
    /// A player had it open when the server stopped.
    Restored,
    Standing(Arrangement, Option<AutoStart>),
}

/// Starts a room. The receiver is told whether it has opened.
pub fn spawn(shared: &Arc<Shared>, deed: Deed, founding: Founding) -> Result<Receiver<Result<()>>> {
    let (outcome, receiver) = mpsc::channel();
    let line = Line::install(shared, deed);
    let keep = move || {
        match Keeper::open(&line, &founding) {
            Ok(keeper) => {
                let _ = outcome.send(Ok(()));
                keep_room(keeper, &line, &founding);
            }
            Err(error) => {
                line.log(format_args!("could not be opened: {error}"));
                line.shared.files.forget(&line.deed.name);
                drop(line);
                let _ = outcome.send(Err(error));
            }
        };
    };
    let thread = std::thread::Builder::new().stack_size(THREAD_STACK_SIZE);
    thread
        .spawn(keep)
        .map_err(|error| Error::new(format!("the server is overloaded: {error}")))?;
    Ok(receiver)
}

/// A standing room that had to be closed is opened afresh.
fn keep_room<'a>(mut keeper: Keeper<'a>, line: &'a Line, founding: &Founding) {
    while let Some(why) = keeper.run() {
        line.log(format_args!("closed, because {why}"));
        keeper.close(&why);
        let Founding::Standing(..) = founding else {
            return line.shared.files.forget(&line.deed.name);
        };
        match Keeper::open(line, founding) {
            Ok(fresh) => keeper = fresh,
            Err(error) => return line.log(format_args!("could not be opened again: {error}")),
        }
    }
    keeper.stop();
}

struct Keeper<'a> {
    line: &'a Line,
    host: Host,
    journal: JournalFile,
    budget: ProcessorBudget,
    /// The latest that has been written down.
    verdict: Option<Verdict>,
    next_review: Instant,
}

impl<'a> Keeper<'a> {
    fn open(line: &'a Line, founding: &Founding) -> Result<Self> {
        let Shared { config, files, .. } = &*line.shared;
        let limits = &config.limits.room;
        let most = (limits.journal_mib as usize) << 20;
        let journal = JournalFile::limited(files.journal(&line.deed.name), most);
        // A journal may take long to play, but that was paid for as it was written.
        match founding {
            Founding::Opened(_) => ProcessorBudget::limit_opening(),
            _ => set_curfew(Duration::MAX),
        }
        let host = found(line, founding, &journal)?;
        let now = Instant::now();
        let mut keeper = Self {
            line,
            verdict: host.view().verdict.clone(),
            host,
            journal,
            budget: ProcessorBudget::start(limits.processor_percent, now),
            next_review: now,
        };
        // A standing room that is opened afresh has none of its old connections.
        line.send(Some(Vec::new()), &[]);
        keeper.turn();
        line.publish(Stage::Open, keeper.host.summary());
        Ok(keeper)
    }

    /// Returns why the room has to close, or `None` if the server is stopping.
    fn run(&mut self) -> Option<String> {
        while !self.line.shared.is_stopping() {
            let now = self.turn();
            self.pass_news_on();
            if let Some(why) = self.take_failure().or_else(|| self.review(now)) {
                return Some(why);
            }
        }
        None
    }

    /// Waits for something to do, and does it. Returns the time at which it woke.
    fn turn(&mut self) -> Instant {
        let arrived = self.line.wait(self.host.wake_at());
        let now = Instant::now();
        for datagram in arrived {
            self.host.receive(&datagram, now);
        }
        self.budget.charge_for(|| self.host.tick(now, &mut |_| {}));
        let outbox = self.host.take_outbox();
        // Nobody may hear of anything that a restarted server would not know.
        if let Some(Err(error)) = outbox.journal.map(|change| self.journal.apply(&change)) {
            self.line.log(error);
        }
        self.line.send(self.host.take_routes(), &outbox.datagrams);
        now
    }

    /// Chat is not logged.
    fn pass_news_on(&mut self) {
        let view = self.host.view_mut();
        view.remarks.clear();
        for notice in view.notices.drain(..) {
            self.line.log(notice);
        }
        if view.verdict == self.verdict {
            return;
        }
        self.verdict = view.verdict.clone();
        if let (Some(played), Some(verdict)) = (&view.played, &view.verdict) {
            let result = result_line(&self.line.deed.name, played, verdict);
            if let Err(error) = result.and_then(|it| self.line.shared.record(it)) {
                self.line
                    .log(format_args!("a result could not be kept: {error}"));
            }
        }
    }

    /// A standing room outlasts an error in its mode, which is not its guests' doing.
    fn take_failure(&mut self) -> Option<String> {
        let failure = self.host.view_mut().failure.take()?;
        self.line.log(&failure);
        match failure.kind() {
            ErrorKind::Slow => Some(TOO_HEAVY.into()),
            _ => self
                .line
                .deed
                .opener
                .as_ref()
                .map(|_| "one of its scripts has failed".into()),
        }
    }

    fn review(&mut self, now: Instant) -> Option<String> {
        if now < self.next_review {
            return None;
        }
        self.next_review = now + BETWEEN_REVIEWS;
        self.line.publish(Stage::Open, self.host.summary());
        let most_memory = self.line.shared.config.limits.room.memory_mib as usize;
        let played = self.host.view().played.as_ref();
        if !self.budget.settle(Instant::now()) {
            Some(TOO_HEAVY.into())
        } else if played.is_some_and(|it| it.memory_used() > most_memory << 20) {
            Some(format!(
                "it takes more than the {most_memory} MiB that this server allows"
            ))
        } else {
            self.why_unwanted(now).map(String::from)
        }
    }

    fn why_unwanted(&self, now: Instant) -> Option<&'static str> {
        self.line.deed.opener.as_ref()?;
        let timeouts = &self.line.shared.config.timeouts;
        let occupancy = self.host.occupancy(now);
        if occupancy.is_deserted {
            Some("everybody has left")
        } else if occupancy.empty_for.as_secs() >= timeouts.empty_seconds.into() {
            Some("nobody has come back to it")
        } else if occupancy.idle_for.as_secs() >= timeouts.idle_seconds.into() {
            Some("nothing has happened in it for too long")
        } else {
            None
        }
    }

    fn close(&mut self, why: &str) {
        self.line.publish(Stage::Closing, self.host.summary());
        self.host
            .close(&format!("the room was closed, because {why}"));
        self.say_goodbye();
    }

    fn stop(&mut self) {
        self.host.stop();
        self.say_goodbye();
    }

    fn say_goodbye(&mut self) {
        let deadline = Instant::now() + TIME_FOR_GOODBYE;
        let earliest = Instant::now() + TIME_TO_SAY_IT;
        loop {
            let now = self.turn();
            if now > deadline || now > earliest && self.host.has_said_goodbye(now) {
                return;
            }
        }
    }
}

fn found(line: &Line, founding: &Founding, journal: &JournalFile) -> Result<Host> {
    let shared = &line.shared;
    let policy = shared.config.limits.room.policy();
    let owner = line
        .deed
        .opener
        .as_ref()
        .map_or(Owner::Nobody, |it| Owner::Guest(it.claim));
    let host_for = |arrangement: Arrangement, policy| {
        let settings = HostSettings {
            room: RoomSettings {
                arrangement,
                owner,
                policy,
            },
            password: line.deed.password.clone(),
            salt: shared.salt,
        };
        Host::behind_door(settings, shared.cookies.clone(), Instant::now())
    };
    match founding {
        Founding::Opened(arrangement) => {
            let host = host_for(arrangement.clone(), policy)?;
            shared.files.store(&line.deed).map_err(|error| {
                line.log(error);
                Error::new("the server cannot write to its disk")
            })?;
            Ok(host)
        }
        Founding::Restored => {
            let file = journal
                .read()
                .ok_or_else(|| Error::new("it has no journal"))?;
            let mut host = host_for(Host::arrangement_in(&file)?, policy)?;
            host.resume(&file, Instant::now())?;
            Ok(host)
        }
        &Founding::Standing(ref arrangement, auto_start) => {
            let mut host = host_for(
                arrangement.clone(),
                RoomPolicy {
                    auto_start,
                    ..policy
                },
            )?;
            let wanted = |file: &Vec<u8>| host.would_resume(file, Resuming::SameGame).is_some();
            if let Some(file) = journal.read_if_recent().filter(wanted) {
                host.resume(&file, Instant::now())?;
            }
            Ok(host)
        }
    }
}
