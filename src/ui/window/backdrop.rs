//! The theme's picture behind the screens.
//!
//! The window calls `refresh` before each full drawing. That runs the theme's Lua only when the
//! look or the size has changed, or when a moving picture is due.

use std::mem;
use std::time::{Duration, Instant};

use crate::script::Mark;
use crate::ui::context::Context;
use crate::ui::flashes::FlashMeter;
use crate::ui::painter::Painter;

/// In pictures a second. A backdrop that asks for fewer stands still.
const SLOWEST_RATE: f64 = 0.01;
/// With no more it cannot flash too often.
const FASTEST_SAFE_RATE: f64 = 6.0;

pub struct Backdrop {
    marks: Vec<Mark>,
    since: Instant,
    due: Option<Instant>,
    meter: FlashMeter,
}

impl Backdrop {
    pub fn new(now: Instant) -> Self {
        Self {
            marks: Vec::new(),
            since: now,
            due: None,
            meter: FlashMeter::default(),
        }
    }

    pub fn wake_at(&self) -> Option<Instant> {
        self.due
    }

    pub fn refresh(&mut self, cx: &mut Context) {
        let is_restyled = mem::take(&mut cx.is_restyled);
        let is_due = self.due.is_some_and(|due| due <= cx.now);
        if !is_restyled && !is_due {
            return;
        }
        let has_motion = cx.home.config.effects;
        let age = if has_motion {
            cx.now - self.since
        } else {
            Duration::ZERO
        };
        let size = (cx.size.width, cx.size.height);
        let marks = cx
            .skin
            .guarded(|theme| theme.backdrop(size, age.as_secs_f64(), has_motion));

        let rate = cx.skin.look().backdrop_rate;
        let is_drawn = marks.is_some() && cx.skin.theme.has_backdrop();
        let moves = is_drawn && has_motion && rate >= SLOWEST_RATE;
        self.due = moves.then(|| cx.now + Duration::from_secs_f64(1.0 / rate));
        self.marks = marks.unwrap_or_default();
    }

    pub fn draw(&mut self, painter: &mut Painter, now: Instant) {
        let draw = |painter: &mut Painter| self.marks.iter().for_each(|mark| painter.mark(mark));
        if self.due.is_some() && painter.skin.look().backdrop_rate > FASTEST_SAFE_RATE {
            self.meter.draw(painter, painter.area(), now, draw);
        } else {
            draw(painter);
        }
    }
}
