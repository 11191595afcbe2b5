//! Whether a match is running, and if not, why: countdowns, pauses, and breaks between rounds.
//!
//! The live match calls [`MatchClock::start_if_due`] before it runs frames, and `update` at each
//! heartbeat, with what it has seen.

use std::time::{Duration, Instant};

use crate::net::message::RoomPhase;
use crate::play::Match;

const MATCH_COUNTDOWN: Duration = Duration::from_millis(1800);
const BREAK_BETWEEN_ROUNDS: Duration = Duration::from_millis(1500);
const BREAK_WHILE_TYPING: Duration = Duration::from_secs(15);
const LONGEST_PAUSE: Duration = Duration::from_secs(120);

#[derive(Default)]
pub struct MatchClock {
    state: ClockState,
    pause: Option<PlayersPause>,
    phase: RoomPhase,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum ClockState {
    /// Until everybody is there, and nobody has paused.
    #[default]
    Held,
    Countdown {
        until: Instant,
    },
    Running,
    RoundOver {
        since: Instant,
    },
}

#[derive(Clone, Copy)]
struct PlayersPause {
    seat: usize,
    since: Instant,
}

/// A player for whom the match has to wait.
#[derive(Clone, Copy)]
pub struct Absentee {
    pub seat: usize,
    pub forfeits_in: Duration,
}

/// What the clock asks of the match.
pub enum ClockSignal {
    CarryOn,
    OpenNextRound,
    Conclude { decided_for: Duration },
}

impl MatchClock {
    pub fn phase(&self) -> RoomPhase {
        self.phase
    }

    pub fn is_running(&self) -> bool {
        self.state == ClockState::Running
    }

    pub fn is_paused(&self) -> bool {
        self.pause.is_some()
    }

    /// A second pause does not lengthen the first.
    pub fn pause(&mut self, seat: usize, now: Instant) {
        self.pause.get_or_insert(PlayersPause { seat, since: now });
    }

    pub fn resume(&mut self) {
        self.pause = None;
    }

    /// True if this has ended a countdown.
    pub fn start_if_due(&mut self, now: Instant) -> bool {
        let is_due = matches!(self.state, ClockState::Countdown { until } if until <= now);
        if is_due {
            self.state = ClockState::Running;
            self.phase = RoomPhase::Running;
        }
        is_due
    }

    pub fn update(
        &mut self,
        played: &Match,
        absent: Option<Absentee>,
        is_one_typing: bool,
        now: Instant,
    ) -> ClockSignal {
        self.pause
            .take_if(|pause| now - pause.since > LONGEST_PAUSE);
        let signal = match self.state {
            ClockState::RoundOver { since } => {
                self.update_between_rounds(played, now - since, is_one_typing)
            }
            _ => self.update_in_round(played, absent.is_some(), now),
        };
        self.phase = self.describe(absent, now);
        signal
    }

    fn update_between_rounds(
        &mut self,
        played: &Match,
        over_for: Duration,
        is_one_typing: bool,
    ) -> ClockSignal {
        if played.is_over() {
            return ClockSignal::Conclude {
                decided_for: over_for,
            };
        }
        if over_for < BREAK_BETWEEN_ROUNDS || is_one_typing && over_for < BREAK_WHILE_TYPING {
            return ClockSignal::CarryOn;
        }
        self.state = ClockState::Held;
        ClockSignal::OpenNextRound
    }

    fn update_in_round(
        &mut self,
        played: &Match,
        is_one_absent: bool,
        now: Instant,
    ) -> ClockSignal {
        if played.log.is_between_rounds {
            self.state = ClockState::RoundOver { since: now };
        } else if is_one_absent || self.pause.is_some() {
            self.state = ClockState::Held;
        } else if self.state == ClockState::Held {
            let until = now + MATCH_COUNTDOWN;
            self.state = ClockState::Countdown { until };
        }
        ClockSignal::CarryOn
    }

    fn describe(&self, absent: Option<Absentee>, now: Instant) -> RoomPhase {
        match self.state {
            ClockState::Running => RoomPhase::Running,
            ClockState::Countdown { until } => RoomPhase::Countdown {
                milliseconds: until.saturating_duration_since(now).as_millis() as u16,
            },
            ClockState::RoundOver { .. } => RoomPhase::RoundOver,
            ClockState::Held => self.describe_hold(absent, now),
        }
    }

    fn describe_hold(&self, absent: Option<Absentee>, now: Instant) -> RoomPhase {
        if let Some(Absentee { seat, forfeits_in }) = absent {
            let seconds = whole_seconds(forfeits_in);
            return RoomPhase::Waiting { seat, seconds };
        }
        if let Some(PlayersPause { seat, since }) = self.pause {
            let seconds = whole_seconds(LONGEST_PAUSE.saturating_sub(now - since));
            return RoomPhase::Paused { seat, seconds };
        }
        // The next round has just been opened, and its countdown follows.
        RoomPhase::RoundOver
    }
}

fn whole_seconds(left: Duration) -> u8 {
    left.as_secs_f32().ceil() as u8
}
