//! A place in a room with nobody at the keys: a dedicated host, a bot's seat or a spectator.

use std::time::{Duration, Instant};

use super::online::keep_replay;
use crate::bot::Bot;
use crate::error::{Error, Result};
use crate::net::{Driver, LobbyState, Request, RoomPhase, RoomView, Verdict};
use crate::store::Paths;
use crate::term::StopSignal;

/// The longest that a headless seat stays for the others to have the result.
const STAY_AFTER_VERDICT: Duration = Duration::from_secs(15);
const STAY_AFTER_ERROR: Duration = Duration::from_secs(1);
/// A room takes "ready" back when what is played changes. It is said again this often.
const READY_AGAIN_AFTER: Duration = Duration::from_millis(500);

/// Where a [`HeadlessSeat`] says what happens.
pub trait HeadlessLog {
    fn note(&mut self, line: &str);

    /// Something has gone wrong, but the seat goes on.
    fn complain(&mut self, error: &Error);

    fn result(&mut self, verdict: &Verdict) -> Result<()>;
}

#[derive(Clone, Copy, PartialEq)]
pub enum Staying {
    /// One that has come to play stays until it has had its turn.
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
    said_ready_at: Option<Instant>,
}

impl HeadlessSeat {
    pub fn new(driver: Driver, bot: Option<Bot>, staying: Staying) -> Self {
        Self {
            driver,
            bot,
            staying,
            verdict: None,
            status: String::new(),
            said_ready_at: None,
        }
    }

    pub fn run(
        mut self,
        paths: &Paths,
        stop: &StopSignal,
        log: &mut impl HeadlessLog,
    ) -> Result<()> {
        let outcome = self.take_part(paths, stop, log);
        let has_finished = outcome.is_ok() && !stop.has_come();
        self.driver.leave(if has_finished {
            STAY_AFTER_VERDICT
        } else {
            STAY_AFTER_ERROR
        });
        outcome
    }

    fn take_part(
        &mut self,
        paths: &Paths,
        stop: &StopSignal,
        log: &mut impl HeadlessLog,
    ) -> Result<()> {
        let is_for_ever = self.staying == Staying::ForEver;
        while !stop.has_come() {
            self.say_ready_if_due();
            self.poll();
            self.log_progress(log);
            if self.report_verdict(paths, log)? && !is_for_ever {
                return Ok(());
            }
            let view = self.driver.view_mut();
            match view.failure.take() {
                Some(failure) if is_for_ever => log.complain(&failure),
                Some(failure) => return Err(failure),
                None => {}
            }
            if let Some(why) = view.closed.take() {
                return Err(why);
            }
        }
        if is_for_ever {
            Ok(())
        } else {
            Err(Error::new("stopped before the match was over"))
        }
    }

    fn say_ready_if_due(&mut self) {
        let Some(bot) = &mut self.bot else {
            return;
        };
        let view = self.driver.view();
        let own = view.lobby.as_ref().and_then(LobbyState::own_person);
        let was_taken_back = view.phase == RoomPhase::Lobby && own.is_some_and(|it| !it.is_ready);
        let now = Instant::now();
        if self
            .said_ready_at
            .is_none_or(|at| was_taken_back && now - at > READY_AGAIN_AFTER)
        {
            self.said_ready_at = Some(now);
            self.driver.request(Request::READY, now);
            bot.reset();
        }
    }

    fn poll(&mut self) {
        self.driver.wait();
        self.driver.poll(Instant::now(), &mut |game| {
            if let Some(bot) = &mut self.bot {
                bot.act(game);
            }
        });
    }

    fn log_progress(&mut self, log: &mut impl HeadlessLog) {
        let view = self.driver.view_mut();
        for notice in view.notices.drain(..) {
            log.note(&notice);
        }
        for remark in view.remarks.drain(..) {
            log.note(&format!("<{}> {}", remark.name, remark.text));
        }
        if let Some(status) = status_line(self.driver.view(), &self.driver.invitation())
            && status != self.status
        {
            log.note(&status);
            self.status = status;
        }
    }

    /// True if there was a new one. A bot that only waited for its turn has none to report.
    fn report_verdict(&mut self, paths: &Paths, log: &mut impl HeadlessLog) -> Result<bool> {
        let view = self.driver.view();
        if view.verdict == self.verdict {
            return Ok(false);
        }
        self.verdict = view.verdict.clone();
        let is_concerned = self.bot.is_none() || view.seat.is_some() || view.has_forfeited;
        let Some(verdict) = self.verdict.as_ref().filter(|_| is_concerned) else {
            return Ok(false);
        };
        if let Err(error) = keep_replay(view, paths) {
            log.complain(&error);
        }
        log.result(verdict)?;
        Ok(true)
    }
}

fn status_line(view: &RoomView, invitation: &str) -> Option<String> {
    if view.has_host_stopped {
        return Some("the host has stopped; waiting for it to start again".into());
    }
    let lobby = view.lobby.as_ref()?;
    if let Some(number) = lobby.own.and_then(|own| lobby.number_in_queue(own)) {
        return Some(format!("watching, as number {number} in the queue"));
    }
    let Some(played) = &view.played else {
        return Some(format!("in the lobby of {invitation}"));
    };
    match view.phase {
        RoomPhase::Running => Some(format!("round {} is on", played.log.round)),
        RoomPhase::Waiting { seat, .. } => Some(format!("waiting for {}", played.names.get(seat)?)),
        RoomPhase::Paused { seat, .. } => Some(format!("paused by {}", played.names.get(seat)?)),
        RoomPhase::Reconnecting { .. } => Some("no word from the host; trying again".into()),
        RoomPhase::Lobby | RoomPhase::Countdown { .. } | RoomPhase::RoundOver => None,
    }
}
