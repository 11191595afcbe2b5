//! The last resort, for a runaway whose work nothing counts.
//!
//! It goes by the processor time of this thread, so a busy or suspended machine does not trip it.
//! `meter` looks at a [`Stopwatch`] every few hundred instructions. Asking for processor time is a
//! system call, so the cheap wall clock says when it is worth asking, and short calls never do.

use std::cell::Cell;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

/// The most processor time for one call.
pub const MAX_TIME: Duration = Duration::from_millis(700);
const BETWEEN_READINGS: Duration = Duration::from_millis(10);
/// Until the first reading only the wall clock is known, and it is believed up to this much.
const MAX_UNREAD: Duration = Duration::from_millis(100);

/// The processor time after which no script of this thread may go on, however short its calls.
#[derive(Clone, Copy)]
struct Curfew {
    at: Duration,
    last_read: Instant,
}

thread_local! {
    static CURFEW: Cell<Option<Curfew>> = const { Cell::new(None) };
}

/// Stops this thread's scripts once it has used so much processor time in all.
pub fn set_curfew(at: Duration) {
    let last_read = Instant::now();
    CURFEW.set(Some(Curfew { at, last_read }));
}

fn is_past_curfew(now: Instant) -> bool {
    let Some(curfew) = CURFEW
        .get()
        .filter(|it| now - it.last_read >= BETWEEN_READINGS)
    else {
        return false;
    };
    if processor_time() >= curfew.at {
        return true;
    }
    CURFEW.set(Some(Curfew {
        last_read: now,
        ..curfew
    }));
    false
}

#[derive(Clone, Copy)]
pub enum Stopwatch {
    /// No script is running.
    Off,
    Ready {
        limit: Duration,
    },
    Started {
        limit: Duration,
        start: Instant,
    },
    Reading {
        last_read: Instant,
        /// The processor time at which the call has had too much.
        deadline: Duration,
    },
    Expired,
}

impl Stopwatch {
    pub fn looked_at(self) -> Self {
        match self {
            Self::Ready { limit } => match Instant::now() {
                start if is_past_curfew(start) => Self::Expired,
                start => Self::Started { limit, start },
            },
            Self::Started { limit, start } if start.elapsed() >= BETWEEN_READINGS => {
                let left = limit.saturating_sub(start.elapsed().min(MAX_UNREAD));
                Self::until(processor_time() + left)
            }
            Self::Reading {
                last_read,
                deadline,
            } if last_read.elapsed() >= BETWEEN_READINGS => Self::until(deadline),
            _ => self,
        }
    }

    fn until(deadline: Duration) -> Self {
        if processor_time() >= deadline {
            return Self::Expired;
        }
        Self::Reading {
            last_read: Instant::now(),
            deadline,
        }
    }
}

/// Of this thread. On a system that cannot tell, it stands still.
pub fn processor_time() -> Duration {
    ThreadTime::try_now().map_or(Duration::ZERO, |time| time.as_duration())
}
