//! Keeping a guest's own game to the host's clock, between heartbeats too.
//!
//! The follower keeps the [`LatestHeartbeat`], and asks it for the phase and for how many steps to
//! take in each frame.

use std::time::{Duration, Instant};

use super::connection::TIME_TO_RECONNECT;
use crate::net::message::{Heartbeat, RoomPhase};
use crate::net::wire::LONGEST_SILENCE;
use crate::play::{FRAME_TIME, Game};

/// A game skips or doubles a frame once it is this far ahead of or behind the host's clock.
const CLOCK_SLACK: i64 = 10;

pub struct LatestHeartbeat {
    pub heartbeat: Heartbeat,
    pub arrived_at: Instant,
}

impl LatestHeartbeat {
    /// What the host last said, moved on by the time since.
    pub fn phase(&self, now: Instant) -> RoomPhase {
        let since = now - self.arrived_at;
        if since >= LONGEST_SILENCE {
            return self.reconnecting(now);
        }
        let RoomPhase::Countdown { .. } = self.heartbeat.phase else {
            return self.heartbeat.phase;
        };
        match self.countdown().saturating_sub(since) {
            Duration::ZERO => RoomPhase::Running,
            left => RoomPhase::Countdown {
                milliseconds: left.as_millis() as u16,
            },
        }
    }

    pub fn reconnecting(&self, now: Instant) -> RoomPhase {
        let seconds = TIME_TO_RECONNECT
            .saturating_sub(now - self.arrived_at)
            .as_secs() as u8;
        RoomPhase::Reconnecting { seconds }
    }

    /// For the frames that are due now, while the match is running: 0, 1 or 2 each.
    pub fn steps_for(&self, game: &Game, now: Instant) -> u32 {
        let Some(progress) = game.progress(self.heartbeat.round) else {
            return 0;
        };
        let running_for = (now - self.arrived_at).saturating_sub(self.countdown());
        let frames_since = (running_for.as_nanos() / FRAME_TIME.as_nanos()) as i64;
        let behind = i64::from(self.heartbeat.clock) + frames_since - i64::from(progress);
        match behind {
            _ if behind > CLOCK_SLACK => 2,
            _ if behind < -CLOCK_SLACK => 0,
            _ => 1,
        }
    }

    fn countdown(&self) -> Duration {
        match self.heartbeat.phase {
            RoomPhase::Countdown { milliseconds } => Duration::from_millis(milliseconds.into()),
            _ => Duration::ZERO,
        }
    }
}
