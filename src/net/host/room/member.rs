//! One connection that has been let into the room, and how much it has been told.
//!
//! At each heartbeat the roster calls [`Member::send_lobby`] and `send_match`, which say only what
//! is new to it, and collects the messages with `take_unsent`.

use std::mem;
use std::time::{Duration, Instant};

use super::lobby::Edition;
use crate::error::Result;
use crate::net::feed::Bookmark;
use crate::net::host::contact::ConnectionHealth;
use crate::net::message::{MAX_REPAIRS, MatchSnapshot, MatchUpdate, ScriptsMemo, ToGuest, Verdict};
use crate::net::wire::ConnectionId;
use crate::play::{Match, Replay};

pub struct Member {
    id: ConnectionId,
    health: ConnectionHealth,
    unsent: Vec<ToGuest>,
    /// Counts its messages, as `health.delivered` does.
    queued: u64,
    /// Of the last lobby that it was sent.
    lobby_edition: Option<u64>,
    /// It is the owner, and has been sent the arrangement.
    pub knows_arrangement: bool,
    pub scripts: ScriptsMemo,
    copy: Option<MatchCopy>,
    repairs: u32,
    needs_repair: bool,
}

/// How much of the match a member has.
struct MatchCopy {
    snapshot: u32,
    /// It has said that it has loaded the snapshot.
    is_loaded: bool,
    bookmark: Bookmark,
    /// How many messages it had been sent, with the verdict.
    verdict_sent_as: Option<u64>,
}

/// What a member has to do with the match.
#[derive(Clone, Copy)]
pub struct Part {
    pub game: Option<usize>,
    pub has_forfeited: bool,
}

/// Numbers snapshots, and makes the replay once for all who need one at the same heartbeat.
#[derive(Default)]
pub struct SnapshotMaker {
    made: u32,
    replay: Option<Result<Vec<u8>>>,
}

impl SnapshotMaker {
    pub fn forget_replay(&mut self) {
        self.replay = None;
    }

    fn make(&mut self, played: &Match, part: Part) -> Result<MatchSnapshot> {
        let encode = || Replay::of(played, true).to_bytes();
        let replay = self.replay.get_or_insert_with(encode).clone()?;
        self.made += 1;
        Ok(MatchSnapshot {
            number: self.made,
            replay,
            seat: part.game,
            is_repair: false,
            has_forfeited: part.has_forfeited,
        })
    }
}

impl Member {
    pub fn new(id: ConnectionId, now: Instant) -> Self {
        Self {
            id,
            health: ConnectionHealth {
                heard_at: now,
                ping: None,
                delivered: 0,
                is_backed_up: false,
            },
            unsent: Vec::new(),
            queued: 0,
            lobby_edition: None,
            knows_arrangement: false,
            scripts: ScriptsMemo::default(),
            copy: None,
            repairs: 0,
            needs_repair: false,
        }
    }

    pub fn id(&self) -> ConnectionId {
        self.id
    }

    pub fn ping(&self) -> Option<Duration> {
        self.health.ping
    }

    pub fn set_health(&mut self, health: ConnectionHealth) {
        self.health = health;
    }

    pub fn is_backed_up(&self) -> bool {
        self.health.is_backed_up
    }

    /// The number of the last one that it was sent of this match.
    pub fn snapshot(&self) -> Option<u32> {
        Some(self.copy.as_ref()?.snapshot)
    }

    pub fn is_loaded(&self) -> bool {
        self.copy.as_ref().is_some_and(|copy| copy.is_loaded)
    }

    pub fn note_loaded(&mut self, snapshot: u32) {
        if let Some(copy) = &mut self.copy {
            copy.is_loaded |= copy.snapshot == snapshot;
        }
    }

    /// Whether the verdict has reached it, if there is one and it has the match.
    pub fn has_got(&self, verdict: Option<&Verdict>) -> bool {
        match (&self.copy, verdict) {
            (Some(copy), Some(_)) => copy
                .verdict_sent_as
                .is_some_and(|it| it <= self.health.delivered),
            _ => true,
        }
    }

    pub fn forget_match(&mut self) {
        self.copy = None;
        self.repairs = 0;
    }

    /// Has the next snapshot replace its tape. False if that has been tried too often.
    pub fn repair(&mut self) -> bool {
        self.copy = None;
        self.needs_repair = true;
        self.repairs += 1;
        self.repairs <= MAX_REPAIRS
    }

    pub fn send(&mut self, message: ToGuest) {
        self.unsent.push(message);
        self.queued += 1;
    }

    pub fn take_unsent(&mut self) -> Vec<ToGuest> {
        mem::take(&mut self.unsent)
    }

    /// For what may be left out if it has too much on its way, and so cannot pile up.
    pub fn mention(&mut self, message: ToGuest) {
        if !self.is_backed_up() {
            self.send(message);
        }
    }

    /// `own` is its index among the lobby's people.
    pub fn send_lobby(&mut self, lobby: &Edition, own: impl FnOnce() -> Option<usize>) {
        if self.lobby_edition.replace(lobby.number) != Some(lobby.number) {
            self.send(ToGuest::Lobby(lobby.for_reader(own())));
        }
    }

    /// The match is over if there is a verdict.
    pub fn send_match(
        &mut self,
        played: &Match,
        part: Part,
        verdict: Option<&Verdict>,
        snapshots: &mut SnapshotMaker,
    ) {
        // Whoever came after the end has no use for it.
        let is_concerned = verdict.is_none() || self.needs_repair || part.game.is_some();
        if self.copy.is_none() && is_concerned {
            match snapshots.make(played, part) {
                Ok(snapshot) => self.send_snapshot(snapshot, played),
                Err(error) => self.send(ToGuest::Closed(error.to_string())),
            }
        }
        let Some(copy) = self
            .copy
            .as_mut()
            .filter(|copy| copy.verdict_sent_as.is_none())
        else {
            return;
        };
        let feeds = copy.bookmark.next_feeds(played, part.game);
        let rulings = copy.bookmark.next_rulings(played);
        if !feeds.is_empty() || !rulings.is_empty() {
            self.send(ToGuest::Update(MatchUpdate { feeds, rulings }));
        }
        if let Some(verdict) = verdict {
            self.send(ToGuest::Verdict(verdict.clone()));
            if let Some(copy) = &mut self.copy {
                copy.verdict_sent_as = Some(self.queued);
            }
        }
    }

    fn send_snapshot(&mut self, mut snapshot: MatchSnapshot, played: &Match) {
        snapshot.is_repair = mem::take(&mut self.needs_repair);
        self.copy = Some(MatchCopy {
            snapshot: snapshot.number,
            is_loaded: false,
            bookmark: Bookmark::at_end(played),
            verdict_sent_as: None,
        });
        self.send(ToGuest::Snapshot(snapshot));
    }
}
