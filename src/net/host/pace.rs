//! When a host sends.

use std::time::Duration;

use crate::net::wire::HEARTBEAT_INTERVAL;

#[derive(Clone, Copy)]
pub struct Pace {
    /// A connection with nothing new gets no packet at a heartbeat that comes sooner than this.
    pub between_packets: Duration,
    /// How long a heartbeat may wait for a datagram to wake the thread anyway.
    pub heartbeat_slack: Duration,
    /// Whether one player's tape goes to the others as it comes.
    is_prompt: bool,
}

impl Pace {
    /// Everything goes at each heartbeat.
    pub const STEADY: Self = Self {
        between_packets: Duration::ZERO,
        heartbeat_slack: Duration::ZERO,
        is_prompt: false,
    };

    /// For a server, which stands between all its players and has many rooms to wake for. Between
    /// two players, each packet that comes in causes one wake and one packet out.
    pub const PROMPT: Self = Self {
        between_packets: HEARTBEAT_INTERVAL.saturating_add(Duration::from_millis(15)),
        heartbeat_slack: HEARTBEAT_INTERVAL.saturating_sub(Duration::from_millis(5)),
        is_prompt: true,
    };

    /// With more players, tapes are gathered for a moment, or the packets would go up as their
    /// square. `None` if tapes wait for the heartbeat.
    pub fn between_passes(self, players: usize) -> Option<Duration> {
        const FOR_EACH_FURTHER_PLAYER: Duration = Duration::from_millis(3);
        self.is_prompt
            .then(|| FOR_EACH_FURTHER_PLAYER * players.saturating_sub(2) as u32)
    }
}
