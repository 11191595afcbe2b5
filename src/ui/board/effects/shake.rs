//! A well that jolts out of its place and back.
//!
//! Its edges change colour as it does, so it makes few moves and then rests.

use std::time::{Duration, Instant};

use crate::engine::Offset;
use crate::script::Shake;

/// From one start to the next. With three moves each, that is three flashes a second.
const SHORTEST_INTERVAL: Duration = Duration::from_millis(520);

#[derive(Default)]
pub struct Shaking {
    latest: Option<(Shake, Instant)>,
}

impl Shaking {
    pub fn start(&mut self, shake: Shake, now: Instant) {
        let is_rested = |(latest, start): (Shake, Instant)| {
            now >= start + SHORTEST_INTERVAL.max(Duration::from_secs_f64(latest.seconds))
        };
        if self.latest.is_none_or(is_rested) {
            self.latest = Some((shake, now));
        }
    }

    /// Where the well is, and until when.
    fn step(&self, now: Instant) -> Option<(Offset, Instant)> {
        let (shake, start) = self.latest?;
        let after = |part: f64| start + Duration::from_secs_f64(shake.seconds * part);
        let steps = if shake.is_upright {
            [((0, 1), after(1.0)); 2]
        } else {
            [((1, 0), after(0.5)), ((-1, 0), after(1.0))]
        };
        steps.into_iter().find(|&(_, until)| now < until)
    }

    pub fn displacement(&self, now: Instant) -> Offset {
        self.step(now).map_or((0, 0), |(offset, _)| offset)
    }

    pub fn wake_at(&self, now: Instant) -> Option<Instant> {
        self.step(now).map(|(_, until)| until)
    }
}
