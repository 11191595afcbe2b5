//! Counts what a script does, with the same result on every machine.
//!
//! Instructions come out of an [`Allowance`], which is saved up from frame to frame. Lua's hook and
//! the library functions that loop pay into it with [`spend`] or [`charge`]. One instruction can
//! also copy or compare a long string; that is counted apart, by [`work`], for each call.

use std::cell::Cell;
use std::time::Duration;

use super::RAN_TOO_LONG;
use super::clock::{MAX_TIME, Stopwatch};
use crate::engine::EngineVersion;
use crate::script::sandbox::coverage;

/// The most instructions that a script can have saved up.
const MAX_INSTRUCTIONS: i64 = 10_000_000;
/// What each frame and each input adds to that.
const INSTRUCTIONS_A_FRAME: i64 = 250_000;
/// The most work in one call, as bytes copied. It takes about the 0.45 s that the first engine
/// allowed a call, so that no script which fitted then is stopped now.
const MAX_WORK: i64 = 12_000_000_000;
/// The stopwatch gets a look whenever a count passes a multiple of these.
const INSTRUCTIONS_A_LOOK: i64 = 1 << 8;
const WORK_A_LOOK: i64 = 1 << 18;

/// Why a script was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Count,
    Memory,
    Clock,
}

/// A kind of work that takes no instructions, and what one piece of it weighs.
#[derive(Clone, Copy)]
pub enum Work {
    ByteCopied = 1,
    ByteExamined = 24,
    ValueMoved = 48,
    /// Of a format, a set in a pattern, or UTF-8.
    ByteDecoded = 80,
    /// One turn of a loop over a table.
    Step = 600,
    NumberWritten = 10_000,
    ValuePrinted = 40_000,
    /// mlua makes a traceback for each.
    ErrorRaised = 300_000,
}

/// The call that is running on this thread.
#[derive(Clone)]
struct Meter {
    /// Below zero once the script has been stopped.
    instructions: Cell<i64>,
    work: Cell<i64>,
    cause: Cell<Stop>,
    version: Cell<EngineVersion>,
    stopwatch: Cell<Stopwatch>,
}

thread_local! {
    /// Between calls it sets no limit.
    static METER: Meter = const {
        Meter {
            instructions: Cell::new(i64::MAX),
            work: Cell::new(i64::MAX),
            cause: Cell::new(Stop::Count),
            version: Cell::new(EngineVersion::CURRENT),
            stopwatch: Cell::new(Stopwatch::Off),
        }
    };
}

impl Meter {
    fn stop(&self, cause: Stop) {
        if self.instructions.get() >= 0 {
            self.instructions.set(-1);
            self.cause.set(cause);
        }
    }

    #[cold]
    fn look_at_clock(&self) {
        let stopwatch = self.stopwatch.get().looked_at();
        self.stopwatch.set(stopwatch);
        if matches!(stopwatch, Stopwatch::Expired) {
            self.stop(Stop::Clock);
        }
    }

    /// Takes `amount` from one of the counts. `interval` is a power of two.
    #[inline]
    fn take(&self, count: &Cell<i64>, amount: usize, interval: i64) {
        let before = count.get();
        let after = before.saturating_sub(i64::try_from(amount).unwrap_or(i64::MAX));
        count.set(after);
        if after < 0 {
            self.stop(Stop::Count);
        } else if (before ^ after) >= interval {
            self.look_at_clock();
        }
    }
}

/// The instructions that one sandbox has left.
pub struct Allowance {
    instructions: Cell<i64>,
    stop: Cell<Option<Stop>>,
    pub version: EngineVersion,
    /// Of the processor.
    pub time_a_call: Duration,
}

impl Allowance {
    pub fn new(version: EngineVersion) -> Self {
        Self {
            instructions: Cell::new(MAX_INSTRUCTIONS),
            stop: Cell::new(None),
            version,
            time_a_call: MAX_TIME * coverage::slowdown(),
        }
    }

    /// For work that is never topped up: all that it will ever have.
    pub fn in_all(instructions: i64, time_a_call: Duration) -> Self {
        Self {
            instructions: Cell::new(instructions),
            time_a_call,
            ..Self::new(EngineVersion::CURRENT)
        }
    }

    /// Why the script was stopped, if it was.
    #[inline]
    pub fn stop(&self) -> Option<Stop> {
        self.stop.get()
    }

    /// Adds one frame's worth of instructions.
    #[inline]
    pub fn top_up(&self) {
        let topped_up = self.instructions.get() + INSTRUCTIONS_A_FRAME;
        self.instructions.set(topped_up.min(MAX_INSTRUCTIONS));
    }

    /// Runs one call at this allowance's expense. Calls to other sandboxes may nest within it.
    #[inline]
    pub fn run<T>(&self, call: impl FnOnce() -> T) -> T {
        let outer = self.enter();
        let result = call();
        self.leave(&outer);
        result
    }

    /// Sets the meter for a new call, and returns it as it was.
    fn enter(&self) -> Meter {
        let limit = self.time_a_call;
        let work = if self.version.limits_work() {
            MAX_WORK
        } else {
            i64::MAX
        };
        METER.with(|meter| {
            let outer = meter.clone();
            meter.instructions.set(self.instructions.get());
            meter.work.set(work);
            meter.cause.set(Stop::Count);
            meter.version.set(self.version);
            meter.stopwatch.set(Stopwatch::Ready { limit });
            outer
        })
    }

    fn leave(&self, outer: &Meter) {
        METER.with(|meter| {
            self.instructions.set(meter.instructions.get());
            if meter.instructions.get() < 0 {
                self.stop.set(Some(meter.cause.get()));
            }
            meter.instructions.set(outer.instructions.get());
            meter.work.set(outer.work.get());
            meter.cause.set(outer.cause.get());
            meter.version.set(outer.version.get());
            meter.stopwatch.set(outer.stopwatch.get());
        });
    }
}

/// The engine of the script that is running.
#[inline]
pub fn running_version() -> EngineVersion {
    METER.with(|meter| meter.version.get())
}

#[inline]
pub fn is_stopped() -> bool {
    METER.with(|meter| meter.instructions.get() < 0)
}

/// Pays instructions. False if the script has to stop.
#[inline]
pub fn spend(instructions: usize) -> bool {
    METER.with(|meter| {
        meter.take(&meter.instructions, instructions, INSTRUCTIONS_A_LOOK);
        meter.instructions.get() >= 0
    })
}

/// Pays for what Rust does on a script's behalf.
#[inline]
pub fn charge(instructions: usize) -> mlua::Result<()> {
    if spend(instructions) {
        Ok(())
    } else {
        Err(ran_too_long())
    }
}

#[cold]
fn ran_too_long() -> mlua::Error {
    mlua::Error::runtime(RAN_TOO_LONG.to_string_lossy())
}

/// Counts `pieces` of work. If that is too much, the script stops at its next payment.
#[inline]
pub fn work(kind: Work, pieces: usize) {
    let amount = pieces.saturating_mul(kind as usize);
    METER.with(|meter| meter.take(&meter.work, amount, WORK_A_LOOK));
}

/// Runs something whose work may differ between runs, and so must not be counted.
pub fn without_work<T>(uncounted: impl FnOnce() -> T) -> T {
    let left = METER.with(|meter| meter.work.replace(i64::MAX));
    let result = uncounted();
    METER.with(|meter| meter.work.set(left));
    result
}

pub(super) fn stop(cause: Stop) {
    METER.with(|meter| meter.stop(cause));
}

/// For after something slow that cannot be counted.
pub(super) fn look_at_clock() {
    METER.with(Meter::look_at_clock);
}
