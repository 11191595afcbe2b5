//! A guest's copy of the room and its match. It knows nothing of channels or addresses.
//!
//! Give [`Follower::take_heartbeat`] and `take_message` what the host says, call `run_frames` on
//! waking and `report_own_tape` at each heartbeat, and send what `take_unsent` has.

use std::mem;
use std::time::{Duration, Instant};

use super::look::Look;
use super::pace::LatestHeartbeat;
use super::vetting::{self, nonsense};

use crate::error::{Error, Result};
use crate::net::feed::{Bookmark, Feed, Mismatch};
use crate::net::message::{
    Heartbeat, LobbyState, MAX_REPAIRS, MatchSnapshot, MatchUpdate, OwnerCommand, Readiness,
    Request, RoomPhase, ScriptsMemo, ToGuest, ToRoom, Verdict,
};
use crate::net::participant::RoomView;
use crate::net::wire::LONGEST_REST;
use crate::play::{Game, Match, Metronome, Ration};

pub struct Follower {
    view: RoomView,
    latest: LatestHeartbeat,
    metronome: Metronome,
    /// On this channel. Without one, updates and verdicts build on nothing.
    loaded: Option<LoadedSnapshot>,
    /// To be said again on a new channel.
    readiness: Readiness,
    /// On this channel.
    scripts_sent: ScriptsMemo,
    repairs: u32,
    unsent: Vec<ToRoom>,
}

struct LoadedSnapshot {
    number: u32,
    /// How much of the own tape the host has been sent.
    reported: Bookmark,
    /// Of the own game, as of then.
    shown: Option<Look>,
}

impl Follower {
    pub fn new(now: Instant) -> Self {
        Self {
            view: RoomView::default(),
            latest: LatestHeartbeat {
                heartbeat: Heartbeat::default(),
                arrived_at: now,
            },
            metronome: Metronome::start(now),
            loaded: None,
            readiness: Readiness::default(),
            scripts_sent: ScriptsMemo::default(),
            repairs: 0,
            unsent: Vec::new(),
        }
    }

    pub fn view(&self) -> &RoomView {
        &self.view
    }

    pub fn view_mut(&mut self) -> &mut RoomView {
        &mut self.view
    }

    fn send(&mut self, message: ToRoom) {
        self.unsent.push(message);
    }

    pub fn take_unsent(&mut self) -> Vec<ToRoom> {
        mem::take(&mut self.unsent)
    }

    pub fn request(&mut self, mut request: Request) {
        match &mut request {
            Request::Ready(readiness) => self.readiness = readiness.clone(),
            Request::Command(OwnerCommand::Arrange(it)) => self.scripts_sent.abridge(&mut it.setup),
            _ => {}
        }
        self.send(ToRoom::Request(request));
    }

    pub fn start_on_new_channel(&mut self) {
        self.loaded = None;
        self.scripts_sent = ScriptsMemo::default();

        self.request(Request::Ready(self.readiness.clone()));
    }

    pub fn take_heartbeat(&mut self, heartbeat: Heartbeat, now: Instant) {
        self.latest.heartbeat = heartbeat;
        self.latest.arrived_at = now;
    }

    /// An error is the end.
    pub fn take_message(&mut self, message: ToGuest) -> Result<()> {
        match message {
            ToGuest::Lobby(lobby) => self.take_lobby(vetting::vet_lobby(lobby)?),
            ToGuest::Snapshot(snapshot) => self.load(&snapshot)?,
            ToGuest::Update(_) | ToGuest::Verdict(_) if self.loaded.is_none() => {}
            ToGuest::Update(update) => self.take_update(update)?,
            ToGuest::Verdict(verdict) => self.take_verdict(verdict)?,
            ToGuest::Notice(notice) => self.view.tell(&notice),
            ToGuest::Closed(why) => return Err(Error::new(why)),
            ToGuest::ScriptFailed(why) => {
                self.view.failure = Some(Error::script(why));
                self.view.played = None;
                self.loaded = None;
            }
            ToGuest::Said(remark) => self.view.hear(vetting::vet_remark(&remark)),
            ToGuest::Arrangement(arrangement) => {
                self.view.arrangement = Some(vetting::vet_arrangement(*arrangement))
            }
            ToGuest::Stopping => self.view.has_host_stopped = true,
            ToGuest::Opened => return Err(nonsense()),
        }
        Ok(())
    }

    fn take_lobby(&mut self, lobby: LobbyState) {
        self.view.lobby = Some(lobby);
        self.view.has_host_stopped = false;
        let heartbeat = &self.latest.heartbeat;
        let host_has_no_match = heartbeat.phase == RoomPhase::Lobby && heartbeat.snapshot.is_none();
        let is_in_match = self.view.played.is_some() && self.view.verdict.is_none();
        if is_in_match && host_has_no_match {
            self.view.played = None;
            self.view.tell("That match is over: the host has moved on");
        }
    }

    fn load(&mut self, snapshot: &MatchSnapshot) -> Result<()> {
        let mut played = vetting::play_snapshot(snapshot)?;
        self.loaded = Some(LoadedSnapshot {
            number: snapshot.number,
            reported: Bookmark::at_end(&played),
            shown: None,
        });
        if let Some(seat) = snapshot.seat {
            if !snapshot.is_repair {
                self.carry_own_game_over(&mut played, seat);
            }
            let own = &mut played.games[seat];
            own.ration = Some(Ration::after(own.tape()));
            played.deliver(seat);
        }
        self.view.played = Some(played);
        self.view.seat = snapshot.seat;
        self.view.verdict = None;
        self.view.has_forfeited = snapshot.has_forfeited;
        self.readiness.is_ready &= snapshot.seat.is_none();
        self.send(ToRoom::Loaded {
            snapshot: snapshot.number,
        });
        Ok(())
    }

    /// After a mere outage, whatever the player did meanwhile still stands.
    fn carry_own_game_over(&mut self, played: &mut Match, seat: usize) {
        let hosts = &mut played.games[seat];
        if self.view.seat == Some(seat)
            && let Some(own) = self.view.own_game()
            && own.setup() == hosts.setup()
            && own.tape().starts_with(hosts.tape())
            && own.steps() >= hosts.steps()
        {
            mem::swap(own, hosts);
        }
    }

    fn take_update(&mut self, update: MatchUpdate) -> Result<()> {
        let own_seat = self.view.seat;
        let Some(played) = &mut self.view.played else {
            return Ok(());
        };
        let mut mismatch = None;
        for feed in &update.feeds {
            if Some(feed.seat) == own_seat || feed.seat >= played.games.len() {
                return Err(nonsense());
            }
            if mismatch.is_none() {
                mismatch = follow(feed, &mut played.games[feed.seat]).err();
            }
        }
        vetting::vet_size(played, &update.rulings)?;
        for ruling in update.rulings {
            played.log.push(ruling);
        }
        if let Some(seat) = own_seat {
            played.deliver(seat);
        }
        played.observe();
        match mismatch {
            Some(mismatch) => self.ask_for_repair(mismatch),
            None => Ok(()),
        }
    }

    fn take_verdict(&mut self, mut verdict: Verdict) -> Result<()> {
        let played = self.view.played.as_ref();
        if played.map(Match::checksum) != Some(verdict.checksum) {
            let frame = played.map_or(0, vetting::furthest_frame);
            return self.ask_for_repair(Mismatch { frame });
        }
        // The names that this machine has were vetted.
        verdict.winner = played.and_then(Match::winning_names);
        self.view.verdict = Some(verdict);
        self.repairs = 0;
        Ok(())
    }

    fn ask_for_repair(&mut self, Mismatch { frame }: Mismatch) -> Result<()> {
        self.repairs += 1;
        self.loaded = None;
        self.send(ToRoom::Repair { frame });
        let notice = format!("Out of step with the host at frame {frame}: repairing");
        self.view.tell(&notice);
        if self.repairs > MAX_REPAIRS {
            return Err(Error::damaged(format!(
                "this machine keeps falling out of step with the host, last at frame {frame}"
            )));
        }
        Ok(())
    }

    /// When to call `run_frames`, if sooner than at each heartbeat.
    pub fn next_frame_at(&self) -> Option<Instant> {
        let is_playing = self.view.seat.is_some() && self.view.phase.is_under_way();
        is_playing.then(|| self.metronome.wake_at())
    }

    /// Steps this machine's own game.
    pub fn run_frames(&mut self, now: Instant, steer: &mut dyn FnMut(&mut Game)) {
        let frames = self.metronome.due(now);
        self.view.phase = match self.view.has_host_stopped {
            true => self.latest.reconnecting(now),
            false => self.latest.phase(now),
        };
        let loaded = self.loaded.as_ref().map(|loaded| loaded.number);
        let is_current = loaded.is_some() && loaded == self.latest.heartbeat.snapshot;
        if self.view.phase != RoomPhase::Running || !is_current {
            return;
        }
        let Some(game) = self.view.own_game() else {
            return;
        };
        for _ in 0..frames {
            for _ in 0..self.latest.steps_for(game, now) {
                steer(game);
                game.step();
            }
        }
    }

    fn own_look(&self) -> Option<Look> {
        Some(Look::of(
            self.view.played.as_ref()?.games.get(self.view.seat?)?,
        ))
    }

    /// For how long after the last packet the host can do without another.
    pub fn rest(&self) -> Duration {
        if !self.latest.heartbeat.is_sparing || !self.unsent.is_empty() {
            return Duration::ZERO;
        }
        match (&self.loaded, self.own_look()) {
            (Some(loaded), Some(look)) => look.rest_after(loaded.shown),
            _ => LONGEST_REST,
        }
    }

    pub fn report_own_tape(&mut self) {
        let look = self.own_look();
        if let Some(loaded) = &mut self.loaded {
            loaded.shown = look;
        }
        if let Some(loaded) = &mut self.loaded
            && let Some(played) = &self.view.played
            && let Some(seat) = self.view.seat
            && let Some(feed) = loaded.reported.next_feed(played, seat)
        {
            self.send(ToRoom::Feed(feed));
        }
    }
}

fn follow(feed: &Feed, game: &mut Game) -> Result<(), Mismatch> {
    if !feed.continues(game) {
        let frame = game.steps();
        return Err(Mismatch { frame });
    }
    feed.apply(game)
}
