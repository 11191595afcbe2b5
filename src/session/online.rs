//! Taking part in a network match, with a screen or without.
//!
//! [`visitor`] says who this player is. [`host`] or [`join`] then opens a socket, and gives the
//! [`Driver`] that runs it. A screen polls that itself; without one, a [`HeadlessSeat`] does.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use crate::bot::Bot;
use crate::error::{Error, Result};
use crate::net::{
    BotThinking, Driver, Guest, Host, HostSettings, MAX_NAME, Readiness, Request, RoomPhase,
    RoomSettings, RoomView, Socket, Verdict, Visitor, random_bytes,
};
use crate::play::{Plan, Replay};
use crate::store::{Home, Memory, Paths, ReplayFolder, Shelf};
use crate::text;

/// The longest that a headless seat stays for the others to have the result.
const STAY_AFTER_VERDICT: Duration = Duration::from_secs(15);
const STAY_AFTER_ERROR: Duration = Duration::from_secs(1);

/// This player, coming to play, by the name that is given or else the usual one.
pub fn visitor(name: Option<&str>, password: &str, home: &mut Home) -> Visitor {
    let name = match name.filter(|name| !name.trim().is_empty()) {
        Some(name) => name.into(),
        None => usual_name(home),
    };
    Visitor {
        name: text::printable(name.trim(), MAX_NAME),
        password: password.into(),
        watches: false,
        // Without a place to keep the secret, a seat lasts only as long as this process.
        secret: home.update(Memory::secret).unwrap_or_else(random_bytes),
    }
}

fn usual_name(home: &Home) -> String {
    if !home.config.name.is_empty() {
        return home.config.name.clone();
    }
    let variable = if cfg!(windows) { "USERNAME" } else { "USER" };
    let user = std::env::var(variable).ok().filter(|user| !user.is_empty());
    user.unwrap_or_else(|| "Player".into())
}

/// What to host, and where.
pub struct Hosting {
    pub plan: Plan,
    pub seats: usize,
    /// The host's own player, who takes no seat if only watching.
    pub owner: Visitor,
    /// Empty for every address of this machine.
    pub bind: String,
    pub port: u16,
}

/// Opens the port. Another thread calls `wake` whenever a datagram arrives.
pub fn host(
    hosting: Hosting,
    home: &Home,
    wake: impl Fn() + Send + 'static,
    now: Instant,
) -> Result<Driver> {
    let owner = hosting.owner;
    let settings = HostSettings {
        salt: owner.salt_as_host(),
        password: owner.password,
        room: RoomSettings {
            plan: hosting.plan,
            seats: hosting.seats,
            own_player: (!owner.watches).then_some(owner.name),
            bot_thinking: BotThinking::InBackground,
        },
    };
    let host = Host::new(settings, now)?;
    let socket = Socket::listen(&hosting.bind, hosting.port, wake)?;
    let journal = home.paths.journal(socket.address().port());
    Ok(Driver::for_host(host, socket, journal))
}

/// Starts calling a host. Another thread calls `wake` whenever a datagram arrives.
pub fn join(
    host: SocketAddr,
    visitor: Visitor,
    wake: impl Fn() + Send + 'static,
) -> Result<Driver> {
    let guest = Guest::new(host, visitor, Instant::now());
    Ok(Driver::for_guest(guest, Socket::towards(host, wake)?))
}

/// Has the join screen offer this address next time.
pub fn remember_address(address: &str, home: &mut Home) {
    home.update(|memory: &mut Memory| memory.address = address.into());
}

/// Adds the match, as far as it has come, to the recent replays.
pub fn keep_replay(view: &RoomView, paths: &Paths) -> Result<()> {
    if let Some(played) = &view.played {
        ReplayFolder::recent(paths).add(&Replay::of(played, true), Shelf::Games)?;
    }
    Ok(())
}

/// Where a [`HeadlessSeat`] says what happens.
pub trait HeadlessLog {
    fn note(&mut self, line: &str);

    /// Something has gone wrong, but the seat goes on.
    fn complain(&mut self, error: &Error);

    fn result(&mut self, verdict: &Verdict) -> Result<()>;
}

#[derive(Clone, Copy, PartialEq)]
pub enum Staying {
    ForOneMatch,
    /// As a dedicated server does.
    ForEver,
}

/// A host, a bot's seat or a spectator with nobody at the keys.
pub struct HeadlessSeat {
    driver: Driver,
    bot: Option<Bot>,
    staying: Staying,
    /// These are the latest that the log has been told.
    verdict: Option<Verdict>,
    status: String,
}

impl HeadlessSeat {
    pub fn new(driver: Driver, bot: Option<Bot>, staying: Staying) -> Self {
        Self {
            driver,
            bot,
            staying,
            verdict: None,
            status: String::new(),
        }
    }

    pub fn run(mut self, paths: &Paths, log: &mut impl HeadlessLog) -> Result<()> {
        self.say_ready();
        loop {
            self.poll();
            self.log_progress(log);
            let closed = self.driver.view_mut().closed.take();
            if self.driver.view().verdict != self.verdict {
                self.report_verdict(paths, log)?;
            }
            match (self.staying, closed) {
                (Staying::ForEver, Some(why)) => log.complain(&why),
                (Staying::ForOneMatch, _) if self.verdict.is_some() => {
                    self.driver.leave(STAY_AFTER_VERDICT);
                    return Ok(());
                }
                (Staying::ForOneMatch, Some(why)) => {
                    self.driver.leave(STAY_AFTER_ERROR);
                    return Err(why);
                }
                (_, None) => {}
            }
        }
    }

    fn say_ready(&mut self) {
        let ready = Request::Ready(Readiness::AT_HOSTS_LEVEL);
        self.driver.request(ready, Instant::now());
        if let Some(bot) = &mut self.bot {
            bot.reset();
        }
    }

    fn poll(&mut self) {
        let had_match = self.driver.view().played.is_some();
        self.driver.wait();
        self.driver.poll(Instant::now(), &mut |game| {
            if let Some(bot) = &mut self.bot {
                bot.act(game);
            }
        });
        let has_come_to_nothing = had_match && self.driver.view().played.is_none();
        if has_come_to_nothing {
            self.say_ready();
        }
    }

    fn log_progress(&mut self, log: &mut impl HeadlessLog) {
        let view = self.driver.view_mut();
        for notice in view.notices.drain(..) {
            log.note(&notice);
        }
        if let Some(status) = status_line(view)
            && status != self.status
        {
            log.note(&status);
            self.status = status;
        }
    }

    fn report_verdict(&mut self, paths: &Paths, log: &mut impl HeadlessLog) -> Result<()> {
        let view = self.driver.view();
        self.verdict = view.verdict.clone();
        let Some(verdict) = &self.verdict else {
            return Ok(());
        };
        if let Err(error) = keep_replay(view, paths) {
            log.complain(&error);
        }
        log.result(verdict)
    }
}

fn status_line(view: &RoomView) -> Option<String> {
    let played = view.played.as_ref()?;
    match view.phase {
        RoomPhase::Running => Some(format!("round {} is on", played.log.round)),
        RoomPhase::Waiting { seat, .. } => Some(format!("waiting for {}", played.names.get(seat)?)),
        RoomPhase::Paused { seat, .. } => Some(format!("paused by {}", played.names.get(seat)?)),
        RoomPhase::Reconnecting { .. } => Some("no word from the host; trying again".into()),
        RoomPhase::Lobby | RoomPhase::Countdown { .. } | RoomPhase::RoundOver => None,
    }
}
