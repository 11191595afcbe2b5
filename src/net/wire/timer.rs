//! When to send. Host and guest each ask [`HeartbeatTimer::fire`] whenever they wake.

use std::time::{Duration, Instant};

/// The time between two packets of a connection.
pub const HEARTBEAT_INTERVAL: Duration = Duration::from_millis(50);

pub struct HeartbeatTimer {
    due: Instant,
}

impl HeartbeatTimer {
    pub fn due_at(due: Instant) -> Self {
        Self { due }
    }

    pub fn wake_at(&self) -> Instant {
        self.due
    }

    /// Whether a heartbeat is due. They keep to a grid, but a late one is not followed by a burst.
    pub fn fire(&mut self, now: Instant) -> bool {
        if now < self.due {
            return false;
        }
        self.due = (self.due + HEARTBEAT_INTERVAL).max(now + HEARTBEAT_INTERVAL / 2);
        true
    }
}
