//! A match in progress: its clock, its pauses and its end.

use std::time::{Duration, Instant};

use super::Host;
use super::audit::Audit;
use super::journal::{self, Record};
use super::peers::Role;
use super::seating::{Holder, Seat};
use crate::bot::{Bot, Brain, Crew, Effort};
use crate::error::{Error, Result};
use crate::net::channel::{BEAT, SILENCE};
use crate::net::cursor::Cursor;
use crate::net::message::{Feed, Phase, Verdict};
use crate::net::packet::bare_header;
use crate::play::{Entrant, Game, Input, Match, Metronome};
use crate::script::options::Choice;

const COUNTDOWN: Duration = Duration::from_millis(1800);
const ROUND_BREAK: Duration = Duration::from_millis(1500);
/// How long a player may be away. It builds up again while the match runs.
const FORFEIT_AFTER: Duration = Duration::from_secs(30);
const LONGEST_PAUSE: Duration = Duration::from_secs(120);
/// How long after the deciding round a guest has to take the referee's last word.
const LAST_WORD: Duration = Duration::from_secs(10);

#[derive(Clone, Copy)]
enum Stage {
    /// Until everybody is there.
    Held,
    Countdown {
        until: Instant,
    },
    Running,
    RoundOver {
        since: Instant,
    },
}

pub struct Bout {
    stage: Stage,
    /// Who has paused, and when.
    pause: Option<(usize, Instant)>,
    crew: Crew,
    journalled: Cursor,
    pub rejoins: u32,
}

impl Host {
    pub(super) fn begin(&mut self, now: Instant) {
        let setup = |seat: &Seat| {
            let mut setup = self.plan.setup.clone();
            setup.options.extend(
                self.level_of(seat)
                    .map(|level| ("level".into(), Choice::Number(level))),
            );
            Entrant {
                name: seat.name.clone(),
                setup,
            }
        };
        let setups: Vec<Entrant> = self.seats.iter().map(setup).collect();
        self.seats.iter_mut().for_each(|seat| seat.is_ready = false);
        // A rematch gets other pieces.
        self.plan.setup.seed = self.plan.setup.seed.wrapping_add(1);
        match Match::new(setups.clone()) {
            Ok(played) => {
                (self.outbox.restarts_journal, self.outbox.journal) = (true, Vec::new());
                let holders = self.seats.iter().map(|seat| seat.holder).collect();
                Record::Begin {
                    version: bare_header(),
                    opened_as: self.opened_as.clone(),
                    setups,
                    holders,
                }
                .write(&mut self.outbox.journal);
                self.open_bout(played, 0, now);
            }
            Err(error) => self.announce(&format!("The match cannot start: {error}")),
        }
    }

    /// Whether this host could go on with a journal's match; with `is_strict`, only if it was started in the same way.
    pub fn can_resume(&self, journal: &[u8], is_strict: bool) -> bool {
        journal::recover(journal).is_ok_and(|recovered| {
            (recovered.opened_as == self.opened_as || !is_strict)
                && recovered.holders.contains(&Holder::Host) == self.own_seat().is_some()
        })
    }

    pub fn resume(&mut self, journal: &[u8], now: Instant) -> Result<()> {
        let recovered = journal::recover(journal)?;
        self.seats = recovered
            .played
            .names
            .iter()
            .zip(recovered.holders)
            .map(|(name, holder)| Seat::new(name, holder, now))
            .collect();
        self.wanted_seats = self.seats.len();
        self.plan.setup.seed = recovered.played.games[0].setup().seed.wrapping_add(1);
        (self.outbox.restarts_journal, self.outbox.journal) =
            (true, journal[..recovered.length].to_vec());
        // Once the match is decided, somebody may have the verdict already, and it must not change.
        let counts = !recovered.played.is_over();
        if counts {
            Record::Rejoin {
                seat: None,
                process: 0,
            }
            .write(&mut self.outbox.journal);
        }
        self.open_bout(recovered.played, recovered.rejoins + u32::from(counts), now);
        self.announce("Going on with the match that was interrupted");
        Ok(())
    }

    fn open_bout(&mut self, played: Match, rejoins: u32, now: Instant) {
        let difficulty = |seat: usize| {
            if let Holder::Bot(difficulty) = self.seats[seat].holder {
                Some(difficulty)
            } else {
                None
            }
        };
        let brain = |seat| {
            if self.is_real_time {
                Brain::ahead(difficulty(seat).unwrap_or(0))
            } else {
                Brain::Here(Effort::Width(1))
            }
        };
        let crew = Crew::new(
            (0..self.seats.len()).filter(|&seat| difficulty(seat).is_some()),
            |seat| Bot::with_brain(difficulty(seat), brain(seat)),
        );
        for (place, (seat, game)) in self.seats.iter_mut().zip(&played.games).enumerate() {
            (seat.place, seat.audit, seat.absence) =
                (Some(place), Audit::default(), Duration::ZERO);
            seat.audit.reset_clock(game, played.log.round);
        }
        self.peers
            .iter_mut()
            .for_each(|peer| (peer.following, peer.repairs) = (None, 0));
        self.bout = Some(Bout {
            stage: Stage::Held,
            pause: None,
            crew,
            journalled: Cursor::at_end(&played),
            rejoins,
        });
        (self.room.played, self.room.seat, self.room.verdict) =
            (Some(played), self.own_seat(), None);
        self.metronome = Metronome::start(now);
    }

    pub(super) fn set_paused(&mut self, seat: usize, is_paused: bool, now: Instant) {
        let is_playing = self
            .room
            .played
            .as_ref()
            .and_then(|played| played.games.get(seat))
            .is_some_and(|game| !game.has_given_up());
        if let Some(bout) = self.bout.as_mut().filter(|_| is_playing) {
            bout.pause = bout.pause.or(Some((seat, now))).filter(|_| is_paused);
        }
    }

    pub(super) fn clock_of(&self, seat: usize) -> u32 {
        let (Some(bout), Some(played)) = (&self.bout, &self.room.played) else {
            return 0;
        };
        match bout.stage {
            Stage::Running => self.seats[seat].audit.clock,
            _ => played.games[seat].progress(played.log.round).unwrap_or(0),
        }
    }

    pub(super) fn take_feed(&mut self, index: usize, seat: usize, feed: &Feed, now: Instant) {
        let Some(played) = self.room.played.as_mut().filter(|_| self.bout.is_some()) else {
            return;
        };
        let game = &mut played.games[seat];
        match self.seats[seat]
            .audit
            .admit(feed, game, &played.log.by_seat[seat])
        {
            Err(why) => self.expel(index, why, now),
            Ok(()) if feed.apply(game) => {}
            Ok(()) => {
                self.announce(&format!(
                    "{} is out of step: repairing",
                    self.seats[seat].name
                ));
                self.repair(index, now);
            }
        }
    }

    /// Steps the games that are played on this machine.
    pub(super) fn run_frames(&mut self, now: Instant, steer: &mut dyn FnMut(&mut Game)) {
        let (frames, Some(bout), Some(played)) = (
            self.metronome.due(now),
            &mut self.bout,
            &mut self.room.played,
        ) else {
            return;
        };
        if let Stage::Countdown { until } = bout.stage
            && until <= now
        {
            (bout.stage, self.room.phase) = (Stage::Running, Phase::Running);
            self.seats
                .iter_mut()
                .zip(&played.games)
                .for_each(|(seat, game)| seat.audit.reset_clock(game, played.log.round));
        }
        for _ in (0..frames).filter(|_| matches!(bout.stage, Stage::Running)) {
            bout.crew.act(played);
            for (seat, game) in self.seats.iter_mut().zip(&mut played.games) {
                seat.audit.frame();
                if seat.holder == Holder::Host {
                    steer(game);
                }
                if !seat.is_guest() {
                    game.step();
                }
            }
        }
    }

    /// One beat of the match.
    pub(super) fn conduct(&mut self, now: Instant) {
        self.enforce(now);
        self.referee();
        if let Some(fault) = self.room.played.as_ref().and_then(Match::fault).cloned() {
            return self.abandon(&fault, now);
        }
        let absent = self.count_absences(now);
        let (Some(bout), Some(played)) = (&mut self.bout, &mut self.room.played) else {
            return;
        };
        bout.pause
            .take_if(|(_, since)| now - *since > LONGEST_PAUSE);
        bout.stage = match bout.stage {
            Stage::RoundOver { since } if played.is_over() => return self.conclude(now - since),
            Stage::RoundOver { since } if now - since >= ROUND_BREAK => {
                played.next_round();
                Record::NextRound.write(&mut self.outbox.journal);
                Stage::Held
            }
            stage @ Stage::RoundOver { .. } => stage,
            _ if played.log.is_between_rounds => Stage::RoundOver { since: now },
            _ if absent.is_some() || bout.pause.is_some() => {
                Record::Waiting.write(&mut self.outbox.journal);
                Stage::Held
            }
            Stage::Held => Stage::Countdown {
                until: now + COUNTDOWN,
            },
            stage => stage,
        };
        let seconds = |left: Duration| left.as_secs_f32().ceil() as u8;
        self.room.phase = match (bout.stage, absent, bout.pause) {
            (Stage::Running, ..) => Phase::Running,
            (Stage::Countdown { until }, ..) => Phase::Countdown {
                milliseconds: until.saturating_duration_since(now).as_millis() as u16,
            },
            (Stage::Held, Some(seat), _) => Phase::Waiting {
                seat,
                seconds: seconds(FORFEIT_AFTER.saturating_sub(self.seats[seat].absence)),
            },
            (Stage::Held, _, Some((seat, since))) => Phase::Paused {
                seat,
                seconds: seconds(LONGEST_PAUSE.saturating_sub(now - since)),
            },
            _ => Phase::RoundOver,
        };
    }

    /// Drops whoever is not keeping up, or has been away for too long.
    fn enforce(&mut self, now: Instant) {
        for seat in 0..self.seats.len() {
            let (Some(played), own) = (&self.room.played, &mut self.seats[seat]) else {
                return;
            };
            let peer = self
                .peers
                .iter()
                .position(|peer| Some(peer.channel.id) == own.connection);
            let review = own.audit.review(
                &played.games[seat],
                played.log.round,
                played.log.by_seat[seat].len(),
            );
            match (review, peer) {
                _ if !own.is_guest() => {}
                (Err(why), Some(index)) if self.room.phase == Phase::Running => {
                    self.expel(index, why, now)
                }
                _ if own.absence >= FORFEIT_AFTER
                    || played.games[seat].has_given_up() && now - own.heard_at > 4 * SILENCE =>
                {
                    peer.into_iter().for_each(|index| {
                        self.peers[index]
                            .close("you were away for too long, and have forfeited", now)
                    });
                    self.vacate(seat, "has stayed away, and forfeits");
                }
                _ => {}
            }
        }
    }

    /// Writes down what is new, and only then lets the referee act on it.
    fn referee(&mut self) {
        let (Some(bout), Some(played)) = (&mut self.bout, &mut self.room.played) else {
            return;
        };
        for (index, seat) in self
            .seats
            .iter()
            .enumerate()
            .filter(|(_, seat)| !seat.is_guest())
        {
            if seat.holder == Holder::Nobody
                && !played.games[index].has_given_up()
                && !played.is_over()
            {
                played.games[index].apply(Input::GiveUp);
            }
            played.deliver(index);
        }
        // The referee looks only when there is a record to say so, as it will when the journal is read.
        let feeds = bout.journalled.feeds(played, None);
        if !feeds.is_empty() {
            Record::Feeds(feeds).write(&mut self.outbox.journal);
            played.observe();
        }
    }

    /// The first player who is silent, or still loading the match.
    fn count_absences(&mut self, now: Instant) -> Option<usize> {
        let (played, mut first) = (self.room.played.as_ref()?, None);
        for (index, seat) in self
            .seats
            .iter_mut()
            .enumerate()
            .filter(|(index, seat)| seat.is_guest() && !played.games[*index].has_given_up())
        {
            let peer = self
                .peers
                .iter()
                .find(|peer| Some(peer.channel.id) == seat.connection && peer.role == Role::Player);
            let is_loaded = peer
                .and_then(|peer| peer.following.as_ref())
                .is_some_and(|following| following.is_loaded);
            if is_loaded && now - seat.heard_at < SILENCE {
                seat.absence = seat.absence.saturating_sub(BEAT);
            } else {
                seat.absence += BEAT;
                first = first.or(Some(index));
            }
        }
        first
    }

    /// Gives the verdict once every tape is whole.
    fn conclude(&mut self, waited: Duration) {
        let (Some(bout), Some(played)) = (&self.bout, &self.room.played) else {
            return;
        };
        let is_behind =
            |&seat: &usize| played.games[seat].rulings_taken() < played.log.by_seat[seat].len();
        if let Some(seat) = (0..self.seats.len()).find(is_behind) {
            if waited > LAST_WORD && self.seats[seat].is_guest() {
                self.vacate(seat, "has gone");
            }
            return;
        }
        let winner = played.log.winner.map(|seat| played.names[seat].clone());
        self.room.verdict = Some(Verdict {
            winner,
            rounds: played.log.round,
            rejoins: bout.rejoins,
            checksum: played.checksum(),
        });
        self.close_bout();
    }

    fn abandon(&mut self, fault: &Error, now: Instant) {
        let why = format!("the match is off, because of an error in a script: {fault}");
        self.peers.iter_mut().for_each(|peer| peer.close(&why, now));
        (self.room.played, self.room.closed) = (None, Some(Error::new(why)));
        self.close_bout();
    }

    fn close_bout(&mut self) {
        (self.bout, self.room.phase) = (None, Phase::Lobby);
        (self.outbox.restarts_journal, self.outbox.journal) = (true, Vec::new());
    }
}
