//! The processor time that a room's thread may take.

use std::time::{Duration, Instant};

use crate::net::wire::{Allowance, Rate};
use crate::script::{processor_time, set_curfew};

/// In seconds. Loading a mode takes some hundredths of this.
const MOST_SAVED: f32 = 2.0;

/// It belongs to the thread that made it.
pub struct ProcessorBudget {
    /// In seconds.
    allowance: Allowance,
    used: Duration,
}

impl ProcessorBudget {
    /// For the scripts that are loaded before the room has a budget.
    pub fn limit_opening() {
        set_curfew(processor_time() + Duration::from_secs_f32(MOST_SAVED));
    }

    pub fn start(percent: u32, now: Instant) -> Self {
        let rate = Rate {
            a_second: percent as f32 / 100.0,
            at_once: MOST_SAVED,
        };
        let budget = Self {
            allowance: Allowance::full(rate, now),
            used: processor_time(),
        };
        budget.set_curfew(now);
        budget
    }

    /// Pays for what the thread has done since the last time. False if that was too much.
    pub fn settle(&mut self, now: Instant) -> bool {
        let spent = processor_time().saturating_sub(self.used);
        self.used += spent;
        let is_paid = self.allowance.take(spent.as_secs_f32(), now);
        self.set_curfew(now);
        is_paid
    }

    /// One packet can hold minutes of work for a script, so the script itself has to be stopped.
    fn set_curfew(&self, now: Instant) {
        set_curfew(self.used + Duration::from_secs_f32(self.allowance.left(now)));
    }
}
