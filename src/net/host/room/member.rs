//! One connection that has been let into the room, and how much it has been told.
//!
//! At each heartbeat the roster calls [`Member::send_lobby`] and `send_match`, which say only what
//! is new to it, and collects the messages with `take_unsent`.

use std::mem;
use std::time::{Duration, Instant};

use crate::error::Result;
use crate::net::feed::Bookmark;
use crate::net::host::contact::ConnectionHealth;
use crate::net::message::{LobbyState, MAX_REPAIRS, MatchSnapshot, MatchUpdate, ToGuest, Verdict};
use crate::net::wire::ConnectionId;
use crate::play::{Match, Replay};

#[derive(Clone, Copy, PartialEq)]
pub enum MemberKind {
    Player,
    Watcher,
}

pub struct Member {
    id: ConnectionId,
    kind: MemberKind,
    health: ConnectionHealth,
    unsent: Vec<ToGuest>,
    /// Counts its messages, as `health.delivered` does.
    queued: u64,
    lobby: Option<LobbyState>,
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
    has_verdict: bool,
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

    fn make(&mut self, played: &Match, seat: Option<usize>) -> Result<MatchSnapshot> {
        let encode = || Replay::of(played, true).to_bytes();
        let replay = self.replay.get_or_insert_with(encode).clone()?;
        self.made += 1;
        Ok(MatchSnapshot {
            number: self.made,
            replay,
            seat,
            is_repair: false,
        })
    }
}

impl Member {
    pub fn new(id: ConnectionId, kind: MemberKind, now: Instant) -> Self {
        Self {
            id,
            kind,
            health: ConnectionHealth {
                heard_at: now,
                ping: None,
                delivered: 0,
                is_backed_up: false,
            },
            unsent: Vec::new(),
            queued: 0,
            lobby: None,
            copy: None,
            repairs: 0,
            needs_repair: false,
        }
    }

    pub fn id(&self) -> ConnectionId {
        self.id
    }

    pub fn is_player(&self) -> bool {
        self.kind == MemberKind::Player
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

    /// Whether everything has reached it, including the verdict if there is one.
    pub fn is_up_to_date(&self, verdict: Option<&Verdict>) -> bool {
        let awaits_verdict = self.copy.as_ref().is_some_and(|copy| !copy.has_verdict);
        self.health.delivered == self.queued && !(awaits_verdict && verdict.is_some())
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

    pub fn send_lobby(&mut self, lobby: &LobbyState) {
        if self.lobby.as_ref() != Some(lobby) {
            self.lobby = Some(lobby.clone());
            self.send(ToGuest::Lobby(lobby.clone()));
        }
    }

    /// `game` is its own in the match, which is over if there is a verdict.
    pub fn send_match(
        &mut self,
        played: &Match,
        game: Option<usize>,
        verdict: Option<&Verdict>,
        snapshots: &mut SnapshotMaker,
    ) {
        // Whoever came after the end has no use for it.
        let is_concerned = verdict.is_none() || self.needs_repair || game.is_some();
        if self.copy.is_none() && is_concerned {
            match snapshots.make(played, game) {
                Ok(snapshot) => self.send_snapshot(snapshot, played),
                Err(error) => self.send(ToGuest::Closed(error.to_string())),
            }
        }
        let Some(copy) = self.copy.as_mut().filter(|copy| !copy.has_verdict) else {
            return;
        };
        let feeds = copy.bookmark.next_feeds(played, game);
        let rulings = copy.bookmark.next_rulings(played);
        copy.has_verdict = verdict.is_some();
        if !feeds.is_empty() || !rulings.is_empty() {
            self.send(ToGuest::Update(MatchUpdate { feeds, rulings }));
        }
        if let Some(verdict) = verdict {
            self.send(ToGuest::Verdict(verdict.clone()));
        }
    }

    fn send_snapshot(&mut self, mut snapshot: MatchSnapshot, played: &Match) {
        snapshot.is_repair = mem::take(&mut self.needs_repair);
        self.copy = Some(MatchCopy {
            snapshot: snapshot.number,
            is_loaded: false,
            bookmark: Bookmark::at_end(played),
            has_verdict: false,
        });
        self.send(ToGuest::Snapshot(snapshot));
    }
}
