//! When a host sends.

use std::time::Duration;

use crate::net::wire::HEARTBEAT_INTERVAL;

#[derive(Clone, Copy)]
pub struct Pace {
    pub heartbeat: Duration,
    /// How long a heartbeat may wait for a datagram to wake the thread anyway.
    pub heartbeat_slack: Duration,
    /// Whether packets go when there is something to show, and not at every heartbeat.
    pub is_sparing: bool,
}

impl Pace {
    /// For a player's own machine.
    pub const STEADY: Self = Self {
        heartbeat: HEARTBEAT_INTERVAL,
        heartbeat_slack: Duration::ZERO,
        is_sparing: false,
    };

    /// For a server, which stands between all its players, and most of whose time goes on waking
    /// its rooms. Between two players, a packet that comes in causes one wake and one packet out.
    pub const PROMPT: Self = Self {
        heartbeat: Duration::from_millis(100),
        heartbeat_slack: Duration::from_millis(60),
        is_sparing: true,
    };

    /// With more players, tapes are gathered for a moment, or the packets would go up as their
    /// square. `None` if tapes wait for the heartbeat.
    pub fn between_passes(self, players: usize) -> Option<Duration> {
        const FOR_EACH_FURTHER_PLAYER: Duration = Duration::from_millis(3);
        self.is_sparing
            .then(|| FOR_EACH_FURTHER_PLAYER * players.saturating_sub(2) as u32)
    }
}
