//! When to send. Host and guest each ask [`HeartbeatTimer::fire`] whenever they wake.

use std::time::{Duration, Instant};

/// The time between two packets of a connection.
pub const HEARTBEAT_INTERVAL: Duration = Duration::from_millis(50);
/// With a server, a connection that has nothing to show stays silent for up to three of those.
pub const LONGEST_REST: Duration = Duration::from_millis(140);

pub struct HeartbeatTimer {
    due: Instant,
    interval: Duration,
}

impl HeartbeatTimer {
    pub fn due_at(due: Instant) -> Self {
        Self {
            due,
            interval: HEARTBEAT_INTERVAL,
        }
    }

    pub fn every(interval: Duration, first: Instant) -> Self {
        Self {
            due: first,
            interval,
        }
    }

    /// Has the next one come at once.
    pub fn hasten(&mut self, now: Instant) {
        self.due = now;
    }

    pub fn wake_at(&self) -> Instant {
        self.due
    }

    /// Whether a heartbeat is due. They keep to a grid, but a late one is not followed by a burst.
    pub fn fire(&mut self, now: Instant) -> bool {
        if now < self.due {
            return false;
        }
        self.due = (self.due + self.interval).max(now + self.interval / 2);
        true
    }
}
