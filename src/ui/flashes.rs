//! Keeping any place on the screen from flashing more than three times a second, whatever a theme
//! draws there.
//!
//! Whatever moves is drawn through a [`FlashMeter`]. It follows how much lighter or darker that
//! makes each character, and leaves out what would turn one once too often.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use super::painter::Painter;
use crate::term::{CanvasCell, Rect};

/// A flash is two turns: there, and back.
const MOST_TURNS: usize = 6;
const PERIOD: Duration = Duration::from_secs(1);
/// A smaller change of brightness, out of 255, is no turn.
const LEAST_SWING: i32 = 25;

#[derive(Default)]
pub struct FlashMeter {
    /// By column and row, for the places that have lately been changed.
    places: FxHashMap<(i32, i32), Swings>,
}

/// A level is the brightness that is shown, less that of what lies under it.
#[derive(Default)]
struct Swings {
    /// The furthest level in the latest direction.
    furthest: i32,
    /// 1 for lighter, -1 for darker, and 0 at first.
    direction: i32,
    /// Within the last period.
    turns: VecDeque<Instant>,
}

impl Swings {
    fn is_turn(&self, level: i32) -> bool {
        let change = level - self.furthest;
        change.abs() >= LEAST_SWING && change.signum() != self.direction
    }

    /// Whether this level may be shown. If not, 0 is, for which a turn is always kept in hand.
    fn admit(&mut self, level: i32, now: Instant) -> bool {
        self.turns.retain(|&turn| now - turn <= PERIOD);
        let turns_with_it = self.turns.len() + usize::from(self.is_turn(level));
        let is_refused = level != 0 && turns_with_it >= MOST_TURNS;
        let level = if is_refused { 0 } else { level };
        if self.is_turn(level) {
            self.direction = (level - self.furthest).signum();
            self.turns.push_back(now);
        }
        if (level - self.furthest).signum() == self.direction {
            self.furthest = level;
        }
        !is_refused
    }
}

impl FlashMeter {
    /// Whether it can be left out of a picture in which nothing moves.
    pub fn is_idle(&self) -> bool {
        self.places
            .values()
            .all(|it| it.furthest.abs() < LEAST_SWING)
    }

    /// Nothing is drawn outside `area`.
    pub fn draw(
        &mut self,
        painter: &mut Painter,
        area: Rect,
        now: Instant,
        draw: impl FnOnce(&mut Painter),
    ) {
        let before = Vec::from_iter(area.places().map(|(x, y)| painter.canvas.get(x, y)));
        painter.clipped(area, |painter| draw(painter));
        let level_at = |painter: &Painter, (x, y), under: CanvasCell| {
            let over = painter.canvas.get(x, y);
            if over == under {
                0
            } else {
                over.brightness() - under.brightness()
            }
        };
        let mut changed = FxHashMap::default();
        for (place, under) in area.places().zip(before) {
            let level = level_at(painter, place, under);
            if level != 0 {
                let mut swings = self.places.remove(&place).unwrap_or_default();
                if !swings.admit(level, now) {
                    painter.canvas.set(place.0, place.1, under);
                }
                changed.insert(place, swings);
            }
        }
        self.places
            .retain(|_, swings| swings.admit(0, now) && !swings.turns.is_empty());
        self.places.extend(changed);
    }
}
