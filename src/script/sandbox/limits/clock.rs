//! The last resort, for a runaway whose work nothing counts.
//!
//! It goes by the processor time of this thread, so a busy or suspended machine does not trip it.
//! `meter` looks at a [`Stopwatch`] every few hundred instructions. Asking for processor time is a
//! system call, so the cheap wall clock says when it is worth asking, and short calls never do.

use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

/// The most processor time for one call.
pub const MAX_TIME: Duration = Duration::from_millis(700);
const BETWEEN_READINGS: Duration = Duration::from_millis(10);
/// Until the first reading only the wall clock is known, and it is believed up to this much.
const MAX_UNREAD: Duration = Duration::from_millis(100);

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
            Self::Ready { limit } => Self::Started {
                limit,
                start: Instant::now(),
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

/// On a system that cannot tell, it stands still.
fn processor_time() -> Duration {
    ThreadTime::try_now().map_or(Duration::ZERO, |time| time.as_duration())
}
