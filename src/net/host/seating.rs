//! Who sits where: the lobby, and taking a seat back.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::audit::Audit;
use super::journal::Record;
use super::peers::Role;
use super::{GIVE_UP_ON, Host};
use crate::net::message::{Join, Lobby, MAX_NAME, Player};
use crate::script::options::{Choice, Domain};
use crate::text;

const MAX_WATCHERS: usize = 64;
/// A seat whose connection has been silent this long can be claimed by another process with its secret.
/// One that stays lively belongs to a second player who shares the same files and name.
const VACANT_AFTER: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Holder {
    Host,
    Bot(u32),
    /// With the hash of its secret.
    Guest {
        claim: [u8; 32],
        process: u64,
    },
    /// Has forfeited or been dropped.
    Nobody,
}

pub struct Seat {
    pub name: String,
    pub holder: Holder,
    pub level: Option<i64>,
    pub is_ready: bool,
    pub connection: Option<[u8; 4]>,
    pub heard_at: Instant,
    /// Its seat in the match that is on, or the last one.
    pub place: Option<usize>,
    pub audit: Audit,
    /// How much of the time that a player may be away is used up.
    pub absence: Duration,
}

impl Seat {
    pub fn new(name: &str, holder: Holder, now: Instant) -> Self {
        let (name, audit) = (name.into(), Audit::default());
        Self {
            name,
            holder,
            level: None,
            is_ready: false,
            connection: None,
            heard_at: now,
            place: None,
            audit,
            absence: Duration::ZERO,
        }
    }

    pub fn is_guest(&self) -> bool {
        matches!(self.holder, Holder::Guest { .. })
    }

    fn is_bot(&self) -> bool {
        matches!(self.holder, Holder::Bot(_))
    }
}

impl Host {
    pub(super) fn title(&self) -> String {
        format!(
            "{} · {}",
            self.plan.pairing.mode.name, self.plan.pairing.rules.name
        )
    }

    fn levels(&self) -> Option<(i64, i64)> {
        match self
            .plan
            .pairing
            .mode
            .options
            .iter()
            .find(|option| option.id == "level")?
            .domain
        {
            Domain::Range { min, max, .. } => Some((min, max)),
            Domain::List(_) => None,
        }
    }

    /// The level that a seat has asked for, or else the host's.
    pub(super) fn level_of(&self, seat: &Seat) -> Option<i64> {
        let (lowest, highest) = self.levels()?;
        seat.level.map(|level| level.clamp(lowest, highest)).or(self
            .plan
            .setup
            .options
            .get("level")
            .and_then(Choice::number))
    }

    pub(super) fn lobby(&self, own: Option<usize>) -> Lobby {
        let player = |seat: &Seat| Player {
            name: seat.name.clone(),
            level: self.level_of(seat),
            is_ready: seat.is_ready || seat.is_bot(),
            is_bot: seat.is_bot(),
        };
        let shown = self
            .plan
            .pairing
            .mode
            .options
            .iter()
            .filter(|option| option.is_shown() && option.id != "level");
        Lobby {
            title: self.title(),
            about: shown
                .map(|option| format!("{} {}", option.label, self.plan.setup.options[&option.id]))
                .collect::<Vec<_>>()
                .join(", "),
            players: self.seats.iter().map(player).collect(),
            seats: self.wanted_seats,
            watchers: self
                .peers
                .iter()
                .filter(|peer| peer.role == Role::Watcher)
                .count(),
            levels: self.levels(),
            own,
        }
    }

    pub(super) fn set_ready(&mut self, seat: usize, is_ready: bool, level: Option<i64>) {
        if self.bout.is_none() {
            (self.seats[seat].is_ready, self.seats[seat].level) = (is_ready, level);
        }
    }

    /// Has this many of the seats that no person holds taken by bots.
    pub fn set_bots(&mut self, count: usize, difficulty: u32, now: Instant) {
        if self.bout.is_none() {
            self.seats.retain(|seat| !seat.is_bot());
            for _ in 0..count.min(self.wanted_seats.saturating_sub(self.seats.len())) {
                self.seats.push(Seat::new(
                    &self.free_name("Bot"),
                    Holder::Bot(difficulty),
                    now,
                ));
            }
        }
    }

    fn free_name(&self, wanted: &str) -> String {
        let wanted = Some(text::printable(wanted.trim(), MAX_NAME))
            .filter(|name| !name.is_empty())
            .unwrap_or("Guest".into());
        let mut names = [wanted.clone()]
            .into_iter()
            .chain((2..).map(|number| format!("{wanted} {number}")));
        names
            .find(|name| self.seats.iter().all(|seat| seat.name != *name))
            .unwrap_or_default()
    }

    pub(super) fn admit_newcomers(&mut self, now: Instant) {
        for seat in &mut self.seats {
            let peer = self
                .peers
                .iter()
                .find(|peer| Some(peer.channel.id) == seat.connection && peer.role == Role::Player);
            seat.heard_at = peer.map_or(seat.heard_at, |peer| peer.channel.heard_at);
        }
        for index in 0..self.peers.len() {
            if let Role::Asking(join, since) = &self.peers[index].role {
                self.admit(index, &join.clone(), now - *since, now);
                self.read_messages(index, now);
            }
        }
    }

    fn admit(&mut self, index: usize, join: &Join, waited: Duration, now: Instant) {
        let claim: [u8; 32] = blake3::hash(&join.secret).into();
        let holder = Holder::Guest {
            claim,
            process: join.process,
        };
        let is_claimed =
            |seat: &Seat| matches!(seat.holder, Holder::Guest { claim: own, .. } if own == claim);
        let is_vacant = |seat: &Seat| {
            is_claimed(seat) && (seat.connection.is_none() || now - seat.heard_at >= VACANT_AFTER)
        };
        let own = self
            .seats
            .iter()
            .position(|seat| seat.holder == holder)
            .or(self.seats.iter().position(is_vacant));
        let spare_bot = self
            .seats
            .iter()
            .rposition(Seat::is_bot)
            .filter(|_| self.seats.len() == self.wanted_seats);
        let watchers = self
            .peers
            .iter()
            .filter(|peer| peer.role == Role::Watcher)
            .count();
        match own {
            _ if join.watches && watchers >= MAX_WATCHERS => {
                self.peers[index].close("there is no room for more spectators", now)
            }
            _ if join.watches => self.peers[index].role = Role::Watcher,
            Some(seat) => self.seat_again(index, seat, join.process, now),
            None if self.seats.iter().any(is_claimed) && waited < 2 * VACANT_AFTER => {}
            None if self.bout.is_some()
                || self.seats.len() == self.wanted_seats && spare_bot.is_none() =>
            {
                self.peers[index].close("the game is full; you can still watch it", now);
            }
            None => {
                spare_bot
                    .into_iter()
                    .for_each(|seat| drop(self.seats.remove(seat)));
                self.seats
                    .push(Seat::new(&self.free_name(&join.name), holder, now));
                self.seat_again(index, self.seats.len() - 1, join.process, now);
                self.announce(&format!(
                    "{} has joined",
                    self.seats[self.seats.len() - 1].name
                ));
            }
        }
    }

    fn seat_again(&mut self, index: usize, seat: usize, new_process: u64, now: Instant) {
        let own = &mut self.seats[seat];
        let old = own.connection.replace(self.peers[index].channel.id);
        (self.peers[index].role, own.heard_at) = (Role::Player, now);
        // The process is still there if it has only changed channels, and must not be told to go.
        self.peers
            .iter_mut()
            .filter(|peer| Some(peer.channel.id) == old)
            .for_each(|peer| peer.role = Role::Closing(now));
        let Holder::Guest { process, .. } = &mut own.holder else {
            return;
        };
        if std::mem::replace(process, new_process) != new_process
            && let Some(bout) = &mut self.bout
        {
            bout.rejoins += 1;
            Record::Rejoin {
                seat: Some(seat),
                process: new_process,
            }
            .write(&mut self.outbox.journal);
            self.announce(&format!("{} is back", self.seats[seat].name));
        }
    }

    /// In mid-match the seat stays, for its player to come back to.
    pub(super) fn see_off(&mut self, index: usize, now: Instant) {
        let seat = self.seat_of(index);
        self.peers[index].role = Role::Closing(now);
        let has_given_up = |seat: &usize| {
            self.room
                .played
                .as_ref()
                .is_some_and(|played| played.games[*seat].has_given_up())
        };
        if let Some(seat) = seat.filter(|seat| self.bout.is_none() || has_given_up(seat)) {
            self.vacate(seat, "has left");
        }
    }

    pub(super) fn expel(&mut self, index: usize, why: &str, now: Instant) {
        let seat = self.seat_of(index);
        self.peers[index].close(&format!("the host dropped this machine because {why}"), now);
        seat.into_iter()
            .for_each(|seat| self.vacate(seat, &format!("was dropped because {why}")));
    }

    pub(super) fn vacate(&mut self, seat: usize, what: &str) {
        self.seats[seat].holder = Holder::Nobody;
        if self.bout.is_some() {
            Record::Dropped(seat).write(&mut self.outbox.journal);
        }
        self.announce(&format!("{} {what}", self.seats[seat].name));
    }

    pub(super) fn tend_lobby(&mut self, now: Instant) {
        while let Some(seat) = self
            .seats
            .iter()
            .position(|seat| seat.is_guest() && now - seat.heard_at > GIVE_UP_ON)
        {
            self.vacate(seat, "has gone");
        }
        self.seats.retain(|seat| seat.holder != Holder::Nobody);
        let is_ready = |seat: &Seat| seat.is_ready || seat.is_bot();
        // Nobody is moved on to a new match before they have the result of the last.
        let has_result = self.room.verdict.is_none()
            || self
                .peers
                .iter()
                .all(|peer| peer.role != Role::Player || peer.is_up_to_date(&self.room));
        if self.seats.len() == self.wanted_seats && self.seats.iter().all(is_ready) && has_result {
            self.begin(now);
        }
    }
}
