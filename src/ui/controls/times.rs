//! When a held key repeats: by the player's settings, unless the rule set has its own.

use std::time::Duration;

use crate::engine::{Action, AutoShift, Engine};
use crate::play::FRAME_TIME;
use crate::store::Handling;

/// How long a held key waits before its first repeat, and then between repeats.
#[derive(Clone, Copy)]
pub struct RepeatTimes {
    pub delay: Duration,
    /// Zero is instant.
    pub interval: Duration,
}

impl RepeatTimes {
    pub fn of(action: Action, engine: &Engine, handling: &Handling) -> Self {
        let shift = Self::of_rules(Action::Left, engine).unwrap_or(Self {
            delay: milliseconds(handling.shift_delay_ms),
            interval: milliseconds(handling.shift_rate_ms),
        });
        if has_cursor(engine) {
            // Nothing here knows where a cursor would stop.
            let interval = shift.interval.max(FRAME_TIME);
            Self { interval, ..shift }
        } else if action == Action::Down {
            Self::of_rules(action, engine)
                .unwrap_or(Self::even(milliseconds(handling.soft_drop_ms)))
        } else {
            shift
        }
    }

    pub fn of_rules(action: Action, engine: &Engine) -> Option<Self> {
        let rules = &engine.rules;
        match action {
            Action::Down => Some(Self::even(FRAME_TIME * rules.soft_drop_rate?)),
            Action::Left | Action::Right => {
                let AutoShift { delay, interval } = rules.auto_shift?;
                Some(Self {
                    delay: FRAME_TIME * delay,
                    interval: FRAME_TIME * interval,
                })
            }
            _ => None,
        }
    }

    fn even(interval: Duration) -> Self {
        Self {
            delay: interval,
            interval,
        }
    }

    /// Takes `elapsed` off the wait for the next repeat, and tells how many fell due in it.
    pub fn count_down(self, wait: &mut Duration, elapsed: Duration) -> u32 {
        let Some(overdue) = elapsed.checked_sub(*wait) else {
            *wait -= elapsed;
            return 0;
        };
        let Some(further) = overdue.as_nanos().checked_div(self.interval.as_nanos()) else {
            *wait = Duration::ZERO;
            return u32::MAX;
        };
        let due = further as u32 + 1;
        *wait = self.interval * due - overdue;
        due
    }
}

/// For how long a held shift stands still after this key.
pub fn pause_after(action: Action, engine: &Engine, handling: &Handling) -> Duration {
    let pauses = action.turn().is_some() || action == Action::Drop;
    if pauses && engine.rules.allows(action) && engine.rules.auto_shift.is_none() {
        milliseconds(handling.shift_pause_ms)
    } else {
        Duration::ZERO
    }
}

/// No piece is meant to be falling, so keys are for the scripts to steer something with.
pub fn has_cursor(engine: &Engine) -> bool {
    !engine.rules.spawns && engine.falling().is_none()
}

fn milliseconds(time: u32) -> Duration {
    Duration::from_millis(time.into())
}
