//! A player or spectator at somebody else's match.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use super::channel::{Channel, SILENCE, beat_after};
use super::cursor::Cursor;
use super::handshake::{Caller, Progress, random_bytes};
use super::message::{Feed, Join, Lobby, MAX_NAME, Phase, Pulse, ToGuest, ToHost, Verdict};
use super::node::{Node, Outbox, Room, Wish};
use super::packet::{Packet, Unreadable};
use crate::error::{Error, Result};
use crate::play::{FRAME_TIME, Game, Input, Match, Metronome, Replay, Ruling};
use crate::script::MAX_PLAYERS;
use crate::text;

const FIRST_ANSWER: Duration = Duration::from_secs(8);
/// Long enough to start a host again.
const PATIENCE: Duration = Duration::from_secs(60);
/// A call that has got nowhere starts over, since its cookie may be from a host that has been restarted.
const CALL_TIME: Duration = Duration::from_millis(1500);
const FAREWELL: Duration = Duration::from_millis(1500);
/// The own game skips or doubles a frame once it is this far ahead of or behind the host's clock.
const SLACK: i64 = 10;
const MAX_REPAIRS: u32 = 3;
const MAX_RULINGS: usize = 1 << 20;

#[derive(Clone)]
pub struct Visitor {
    pub name: String,
    pub password: String,
    pub watches: bool,
    /// Stays the same from run to run, so that a seat can be taken back.
    pub secret: [u8; 32],
}

pub struct Guest {
    host: SocketAddr,
    visitor: Visitor,
    process: u64,
    channel: Option<Channel>,
    caller: Option<Caller>,
    heard_at: Instant,
    pulse: (Pulse, Instant),
    /// The number of the snapshot in force on this channel, and how much of the own tape has been sent.
    loaded: Option<(u32, Cursor)>,
    /// What to say again on a new channel.
    readiness: Option<ToHost>,
    repairs: u32,
    left_at: Option<Instant>,
    metronome: Metronome,
    next_beat: Instant,
    room: Room,
    outbox: Outbox,
}

impl Guest {
    pub fn new(host: SocketAddr, visitor: Visitor, now: Instant) -> Self {
        Self {
            host,
            visitor,
            process: u64::from_le_bytes(random_bytes()),
            channel: None,
            caller: Some(Caller::new(now)),
            heard_at: now,
            pulse: (Pulse::default(), now),
            loaded: None,
            readiness: None,
            repairs: 0,
            left_at: None,
            metronome: Metronome::start(now),
            next_beat: now,
            room: Room::default(),
            outbox: Outbox::default(),
        }
    }

    pub(super) fn send(&mut self, message: &ToHost) {
        self.channel
            .iter_mut()
            .for_each(|channel| channel.send(message));
    }

    fn close(&mut self, why: impl std::fmt::Display) {
        self.room.closed.get_or_insert_with(|| Error::new(why));
    }

    fn hear_call(&mut self, packet: &Packet, now: Instant) {
        let Some(caller) = &mut self.caller else {
            return;
        };
        let before = caller.packet.clone();
        match caller.hear(packet, &self.visitor.password, now) {
            Progress::Waiting if caller.packet != before => self.next_beat = now,
            Progress::Waiting => {}
            Progress::WrongPassword if self.channel.is_some() => self.caller = None,
            Progress::WrongPassword if self.visitor.password.is_empty() => {
                self.close("this game needs a password")
            }
            Progress::WrongPassword => self.close("wrong password"),
            Progress::Open(channel, salt) => {
                (self.channel, self.caller, self.loaded, self.next_beat) =
                    (Some(*channel), None, None, now);
                // A secret for each host and name, so that no host learns one that is good elsewhere.
                let Visitor {
                    name,
                    watches,
                    secret,
                    ..
                } = self.visitor.clone();
                let secret = blake3::keyed_hash(&secret, &[&salt, name.as_bytes()].concat()).into();
                self.send(&ToHost::Join(Join {
                    name,
                    watches,
                    secret,
                    process: self.process,
                }));
                self.readiness
                    .clone()
                    .iter()
                    .for_each(|readiness| self.send(readiness));
            }
        }
    }

    fn hear_sealed(&mut self, counter: u32, body: &[u8], now: Instant) -> Result<()> {
        if let Some(pulse) = self
            .channel
            .as_mut()
            .and_then(|channel| channel.open(counter, body, now))
        {
            (self.pulse, self.heard_at, self.caller) = ((pulse, now), now, None);
        }
        while let Some(message) = self
            .channel
            .as_mut()
            .map_or(Ok(None), Channel::receive)
            .map_err(|_| nonsense())?
        {
            self.take(message)?;
        }
        Ok(())
    }

    fn take(&mut self, message: ToGuest) -> Result<()> {
        match message {
            ToGuest::Lobby(lobby) => self.enter(tidy(lobby).ok_or_else(nonsense)?),
            ToGuest::Snapshot {
                number,
                replay,
                seat,
                is_repair,
            } => self.load(number, &Replay::from_bytes(&replay)?, seat, is_repair)?,
            ToGuest::Update { feeds, rulings } if self.loaded.is_some() => {
                self.update(&feeds, rulings)?
            }
            ToGuest::Verdict(verdict) if self.loaded.is_some() => self.conclude(verdict)?,
            ToGuest::Update { .. } | ToGuest::Verdict(_) => {}
            ToGuest::Notice(notice) => self.room.tell(&notice),
            ToGuest::Closed(why) => return Err(Error::new(why)),
        }
        Ok(())
    }

    fn enter(&mut self, lobby: Lobby) {
        self.room.lobby = Some(lobby);
        let is_forgotten = (self.pulse.0.phase, self.pulse.0.snapshot) == (Phase::Lobby, 0)
            && self.room.verdict.is_none();
        if self.room.played.take_if(|_| is_forgotten).is_some() {
            self.room.tell("That match is over: the host has moved on");
        }
    }

    fn load(
        &mut self,
        number: u32,
        replay: &Replay,
        seat: Option<usize>,
        is_repair: bool,
    ) -> Result<()> {
        let has_scripts = replay
            .seats
            .iter()
            .flat_map(|seat| &seat.tape)
            .any(|entry| matches!(entry.input, Input::Reload(_)));
        if seat.is_some_and(|seat| seat >= replay.seats.len()) || has_scripts {
            return Err(nonsense());
        }
        let mut played = Match::following(replay.entrants())?;
        played
            .games
            .iter_mut()
            .zip(&replay.seats)
            .for_each(|(game, stored)| game.feed(&stored.tape, stored.frames));
        replay
            .log
            .iter()
            .for_each(|&ruling| played.log.push(ruling));
        if played.checksum() != replay.checksum {
            return Err(Error::new(
                "the match plays out differently on this machine than on the host's",
            ));
        }
        let cursor = Cursor::at_end(&played);
        // After a mere outage, whatever the player did meanwhile still stands.
        let old = self
            .room
            .played
            .take()
            .filter(|_| !is_repair && self.room.seat == seat && self.room.verdict.is_none())
            .zip(seat);
        if let Some((mut old, seat)) =
            old.filter(|(old, seat)| carries_on(&old.games[*seat], &played.games[*seat]))
        {
            std::mem::swap(&mut old.games[seat], &mut played.games[seat]);
        }
        seat.into_iter().for_each(|seat| played.deliver(seat));
        (self.room.played, self.room.seat, self.room.verdict) = (Some(played), seat, None);
        (self.loaded, self.readiness) = (Some((number, cursor)), None);
        self.send(&ToHost::Loaded(number));
        Ok(())
    }

    fn update(&mut self, feeds: &[Feed], rulings: Vec<Ruling>) -> Result<()> {
        let (Some(played), own) = (&mut self.room.played, self.room.seat) else {
            return Ok(());
        };
        let mut is_sound = true;
        for feed in feeds {
            let game = played
                .games
                .get_mut(feed.seat)
                .filter(|_| Some(feed.seat) != own)
                .ok_or_else(nonsense)?;
            is_sound = is_sound && feed.continues(game) && feed.apply(game);
        }
        if played.log.rulings.len() + rulings.len() > MAX_RULINGS
            || played
                .games
                .iter()
                .any(|game| game.tape().len() > MAX_RULINGS)
        {
            return Err(nonsense());
        }
        rulings
            .into_iter()
            .for_each(|ruling| played.log.push(ruling));
        own.into_iter().for_each(|seat| played.deliver(seat));
        played.observe();
        if is_sound {
            Ok(())
        } else {
            self.ask_for_repair()
        }
    }

    fn conclude(&mut self, verdict: Verdict) -> Result<()> {
        if self
            .room
            .played
            .as_ref()
            .is_none_or(|played| played.checksum() != verdict.checksum)
        {
            return self.ask_for_repair();
        }
        self.room.verdict = Some(Verdict {
            winner: verdict
                .winner
                .map(|name| text::printable(&name, 2 * MAX_NAME)),
            ..verdict
        });
        self.repairs = 0;
        Ok(())
    }

    fn ask_for_repair(&mut self) -> Result<()> {
        (self.repairs, self.loaded) = (self.repairs + 1, None);
        self.send(&ToHost::Repair);
        self.room.tell("Out of step with the host: repairing");
        if self.repairs > MAX_REPAIRS {
            Err(Error::new(
                "this machine keeps falling out of step with the host",
            ))
        } else {
            Ok(())
        }
    }

    /// The host's last word, moved on by the time since, and the frame that the own game should be in.
    fn phase_and_clock(&self, now: Instant) -> (Phase, i64) {
        let ((pulse, _), since) = (&self.pulse, now - self.pulse.1);
        let running = |time: Duration| {
            (
                Phase::Running,
                i64::from(pulse.clock) + (time.as_nanos() / FRAME_TIME.as_nanos()) as i64,
            )
        };
        match pulse.phase {
            _ if now - self.heard_at >= SILENCE => (
                Phase::Reconnecting {
                    seconds: PATIENCE.saturating_sub(now - self.heard_at).as_secs() as u8,
                },
                0,
            ),
            Phase::Running => running(since),
            Phase::Countdown { milliseconds } => match Duration::from_millis(milliseconds.into()) {
                left if left > since => (
                    Phase::Countdown {
                        milliseconds: (left - since).as_millis() as u16,
                    },
                    0,
                ),
                left => running(since - left),
            },
            phase => (phase, 0),
        }
    }

    fn run_frames(&mut self, now: Instant, steer: &mut dyn FnMut(&mut Game)) {
        let ((phase, clock), frames, round) = (
            self.phase_and_clock(now),
            self.metronome.due(now),
            self.pulse.0.round,
        );
        let is_current = self
            .loaded
            .as_ref()
            .is_some_and(|loaded| loaded.0 == self.pulse.0.snapshot);
        self.room.phase = phase;
        let Some(game) = self
            .room
            .game()
            .filter(|_| phase == Phase::Running && is_current)
        else {
            return;
        };
        for _ in 0..frames {
            let behind = game
                .progress(round)
                .map_or(i64::MIN, |progress| clock - i64::from(progress));
            for _ in 0..1 + i32::from(behind > SLACK) - i32::from(behind < -SLACK) {
                steer(game);
                game.step();
            }
        }
    }

    fn beat(&mut self, now: Instant) {
        let silence = now - self.heard_at;
        match &self.channel {
            None if silence > FIRST_ANSWER => self.close(format!("no answer from {}", self.host)),
            Some(_) if silence > PATIENCE => self.close("the host has gone"),
            Some(channel) if channel.silence(now) < SILENCE && self.caller.is_none() => {}
            _ => {
                self.caller = self
                    .caller
                    .take()
                    .filter(|caller| now - caller.since < CALL_TIME)
                    .or_else(|| Some(Caller::new(now)))
            }
        }
        let own = self
            .room
            .played
            .as_ref()
            .zip(self.room.seat)
            .zip(self.loaded.as_mut());
        if let Some(feed) =
            own.and_then(|((played, seat), (_, cursor))| cursor.feed(seat, &played.games[seat]))
        {
            self.send(&ToHost::Feed(feed));
        }
        let call = self
            .caller
            .as_ref()
            .filter(|_| self.room.closed.is_none() && self.left_at.is_none())
            .map(|caller| caller.packet.encode());
        let sealed = self
            .channel
            .as_mut()
            .map(|channel| channel.datagrams(&(), now))
            .unwrap_or_default();
        self.outbox.datagrams.extend(
            call.into_iter()
                .chain(sealed)
                .map(|datagram| (self.host, datagram)),
        );
        self.room.ping = self.channel.as_ref().and_then(|channel| channel.ping);
    }
}

fn nonsense() -> Error {
    Error::new("the host sent something that makes no sense")
}

fn carries_on(own: &Game, stored: &Game) -> bool {
    own.setup() == stored.setup()
        && own.tape().starts_with(stored.tape())
        && own.steps() >= stored.steps()
}

fn tidy(mut lobby: Lobby) -> Option<Lobby> {
    (lobby.title, lobby.about) = (
        text::printable(&lobby.title, 60),
        text::printable(&lobby.about, 200),
    );
    lobby
        .players
        .iter_mut()
        .for_each(|player| player.name = text::printable(&player.name, 2 * MAX_NAME));
    let is_sound = lobby.players.len().max(lobby.seats) <= MAX_PLAYERS
        && lobby.own.is_none_or(|own| own < lobby.players.len());
    (is_sound
        && lobby
            .levels
            .is_none_or(|(lowest, highest)| lowest <= highest))
    .then_some(lobby)
}

impl Node for Guest {
    fn receive(&mut self, from: SocketAddr, datagram: &[u8], now: Instant) {
        // A host with several addresses may answer from another than the one that was called.
        if from.port() != self.host.port() || self.room.closed.is_some() {
            return;
        }
        let is_ours = |id| {
            self.channel
                .as_ref()
                .is_some_and(|channel| channel.id == id)
        };
        match Packet::decode(datagram) {
            Ok(Packet::Sealed {
                connection,
                counter,
                body,
            }) if is_ours(connection) => {
                self.hear_sealed(counter, &body, now)
                    .unwrap_or_else(|error| self.close(error));
            }
            Ok(Packet::Reset { connection }) if is_ours(connection) && self.caller.is_none() => {
                (self.caller, self.next_beat) = (Some(Caller::new(now)), now);
            }
            Ok(packet) => self.hear_call(&packet, now),
            Err(Unreadable::OtherVersion) if self.channel.is_none() && from == self.host => {
                self.close("the host runs another version of Moonstack; both need the same");
            }
            Err(_) => {}
        }
    }

    fn tick(&mut self, now: Instant, steer: &mut dyn FnMut(&mut Game)) {
        self.run_frames(now, steer);
        if now >= self.next_beat {
            self.next_beat = beat_after(self.next_beat, now);
            self.beat(now);
        }
    }

    fn wish(&mut self, wish: Wish, now: Instant) {
        match wish {
            Wish::Ready { is_ready, level } => {
                self.readiness = Some(ToHost::Ready { is_ready, level });
                self.send(&ToHost::Ready { is_ready, level });
            }
            Wish::Pause(is_paused) => self.send(&ToHost::Pause(is_paused)),
            Wish::Leave => {
                self.send(&ToHost::Bye);
                (self.left_at, self.next_beat) = (Some(now), now);
            }
        }
    }

    fn wake_at(&self) -> Instant {
        let is_playing = self.room.seat.is_some()
            && matches!(self.room.phase, Phase::Running | Phase::Countdown { .. });
        if is_playing {
            self.metronome.wake_at().min(self.next_beat)
        } else {
            self.next_beat
        }
    }

    fn is_heard(&self, now: Instant) -> bool {
        self.channel
            .as_ref()
            .is_none_or(|channel| channel.backlog() == 0)
            || self.left_at.is_some_and(|left| now - left > FAREWELL)
    }

    fn room(&self) -> &Room {
        &self.room
    }

    fn room_mut(&mut self) -> &mut Room {
        &mut self.room
    }

    fn take_outbox(&mut self) -> Outbox {
        std::mem::take(&mut self.outbox)
    }
}
