//! The processor time that a room may take.
//!
//! Waking for datagrams and opening them is not charged, or any visitor could get a room closed.

use std::mem;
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
    /// By the wall clock, which costs no system call: what has been charged for since `settle`.
    worked: Duration,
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
            worked: Duration::ZERO,
        };
        budget.set_curfew(now);
        budget
    }

    pub fn charge_for(&mut self, work: impl FnOnce()) {
        let began = Instant::now();
        work();
        self.worked += began.elapsed();
    }

    /// Pays for the work since the last time. False if that was too much.
    pub fn settle(&mut self, now: Instant) -> bool {
        let spent = processor_time().saturating_sub(self.used);
        self.used += spent;
        // The wall clock also ran while other threads had the processor.
        let charged = mem::take(&mut self.worked).min(spent);
        let is_paid = self.allowance.take(charged.as_secs_f32(), now);
        self.set_curfew(now);
        is_paid
    }

    /// One packet can hold minutes of work for a script, so the script itself has to be stopped.
    fn set_curfew(&self, now: Instant) {
        set_curfew(self.used + Duration::from_secs_f32(self.allowance.left(now)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spin() {
        let until = processor_time() + Duration::from_millis(5);
        while processor_time() < until {}
    }

    #[test]
    fn only_the_rooms_own_work_is_charged() {
        let now = Instant::now();
        let mut budget = ProcessorBudget::start(0, now);
        spin();
        assert!(budget.settle(now));
        assert_eq!(budget.allowance.left(now), MOST_SAVED);
        budget.charge_for(spin);
        assert!(budget.settle(now));
        assert!(budget.allowance.left(now) < MOST_SAVED);
        set_curfew(Duration::MAX);
    }
}
