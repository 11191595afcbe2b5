//! One short effect in the well, and which places it covers as its time passes.
//!
//! `Effects` starts these and keeps them until their `end`.

use std::time::{Duration, Instant};

use crate::engine::{Offset, Rules};
use crate::script::Part;
use crate::ui::board::squares::Square;

/// The time between two pictures while something moves.
const PICTURE_TIME: Duration = Duration::from_millis(25);
/// In rows.
const LONGEST_TRAIL: i32 = 8;
/// A clearing row stays whole for this part of its time.
const WIPE_DELAY: f32 = 0.25;
/// The curtain reaches the floor a little before its time is up.
const CURTAIN_SPEED: f32 = 1.2;

pub enum AnimationKind {
    /// A piece has locked here.
    Flash { cells: Vec<Offset> },
    /// A piece has dropped by `rows`, to `cells`.
    Trail {
        letter: u8,
        cells: Vec<Offset>,
        rows: i32,
    },
    /// These rows have cleared.
    Wipe { rows: Vec<usize> },
    /// The game is lost.
    Curtain,
}

pub struct Animation {
    kind: AnimationKind,
    start: Instant,
}

impl Animation {
    pub fn new(kind: AnimationKind, start: Instant) -> Self {
        Self { kind, start }
    }

    fn duration(&self) -> Duration {
        Duration::from_millis(match self.kind {
            AnimationKind::Flash { .. } => 70,
            AnimationKind::Trail { .. } => 130,
            AnimationKind::Wipe { .. } => 200,
            AnimationKind::Curtain => 700,
        })
    }

    pub fn end(&self) -> Instant {
        self.start + self.duration()
    }

    pub fn is_flash(&self) -> bool {
        matches!(self.kind, AnimationKind::Flash { .. })
    }

    /// A flash looks the same until it ends.
    pub fn next_picture(&self, now: Instant) -> Instant {
        if self.is_flash() {
            self.end()
        } else {
            self.end().min(now + PICTURE_TIME)
        }
    }

    /// What this puts over a place in the well, where the stack has `under`.
    pub fn over(
        &self,
        under: Square,
        (x, y): Offset,
        rules: &Rules,
        now: Instant,
    ) -> Option<Square> {
        let done = (now - self.start).as_secs_f32() / self.duration().as_secs_f32();
        match &self.kind {
            AnimationKind::Flash { cells } => {
                cells.contains(&(x, y)).then_some(Square::tile(Part::Flash))
            }
            AnimationKind::Wipe { rows } => {
                let is_lit = rows.contains(&(y as usize)) && !is_wiped(x, rules.width as i32, done);
                is_lit.then_some(Square::tile(Part::Flash))
            }
            AnimationKind::Curtain => {
                let depth = rules.height as i32 - 1 - y;
                let fallen = done * CURTAIN_SPEED * rules.height as f32;
                (depth >= 0 && depth as f32 <= fallen).then_some(Square::tile(Part::Curtain))
            }
            AnimationKind::Trail {
                letter,
                cells,
                rows,
            } => {
                let length = LONGEST_TRAIL.min(*rows) as f32 * (1.0 - done);
                let is_just_above =
                    |&(column, row): &Offset| column == x && row < y && (y - row) as f32 <= length;
                let trail = Square::Tile {
                    part: Part::Trail,
                    letter: *letter,
                };
                (under == Square::Empty && cells.iter().any(is_just_above)).then_some(trail)
            }
        }
    }
}

/// A clearing row empties from the middle outwards, as `done` goes from 0 to 1.
pub fn is_wiped(x: i32, width: i32, done: f32) -> bool {
    let half_columns_from_middle = (2 * x + 1 - width).abs();
    let wiped = (done - WIPE_DELAY) / (1.0 - WIPE_DELAY);
    (half_columns_from_middle as f32) < wiped * width as f32
}
