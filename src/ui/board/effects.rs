//! Fanfare. It is drawn over the running game, and never holds it up.

use std::time::{Duration, Instant};

use crate::engine::{Engine, Event, Lock, Offset, Spin};
use crate::script::{Part, Role};

const FLASH: Duration = Duration::from_millis(70);
const TRAIL: Duration = Duration::from_millis(130);
const WIPE: Duration = Duration::from_millis(200);
const CALL_OUT: Duration = Duration::from_millis(1600);
pub const CURTAIN: Duration = Duration::from_millis(700);
/// The time between two pictures while something moves.
const PICTURE: Duration = Duration::from_millis(25);
const MAX_CALL_OUTS: usize = 4;

enum Shape {
    Flash(Vec<Offset>),
    Trail {
        letter: u8,
        cells: Vec<Offset>,
        rows: i32,
    },
    Wipe(Vec<usize>),
    Curtain,
}

impl Shape {
    fn duration(&self) -> Duration {
        match self {
            Self::Flash(_) => FLASH,
            Self::Trail { .. } => TRAIL,
            Self::Wipe(_) => WIPE,
            Self::Curtain => CURTAIN,
        }
    }
}

pub struct CallOut {
    pub text: String,
    pub role: Role,
    until: Instant,
}

#[derive(Default)]
pub struct Effects {
    shapes: Vec<(Instant, Shape)>,
    pub call_outs: Vec<CallOut>,
    has_curtain: bool,
}

impl Effects {
    /// Takes in what has happened, and drops what is over.
    pub fn update(&mut self, events: Vec<Event>, engine: &Engine, now: Instant, has_motion: bool) {
        self.shapes
            .retain(|(start, shape)| now < *start + shape.duration());
        self.call_outs.retain(|call_out| now < call_out.until);

        for event in events {
            self.call_out_for(&event, now);
            if has_motion {
                self.shape_for(event, engine, now);
            }
        }
    }

    fn shape_for(&mut self, event: Event, engine: &Engine, now: Instant) {
        let shape = match event {
            Event::Dropped {
                letter,
                cells,
                rows,
            } => Shape::Trail {
                letter,
                cells,
                rows,
            },
            Event::Locked(lock) if lock.lines() == 0 => Shape::Flash(lock.cells),
            // Rows that waited to clear have had their show.
            Event::Cleared(rows) if engine.rules.clear_delay == 0 || engine.falling().is_some() => {
                Shape::Wipe(rows)
            }
            Event::Rose { .. } => {
                return self
                    .shapes
                    .retain(|(_, shape)| !matches!(shape, Shape::Flash(_)));
            }
            _ => return,
        };
        self.shapes.push((now, shape));
    }

    fn call_out_for(&mut self, event: &Event, now: Instant) {
        let lines = match event {
            Event::Settled(lock) => describe(lock),
            Event::LevelUp(_) => vec![("Level up".into(), Role::Good)],
            Event::Said(text) => vec![(text.clone(), Role::Accent)],
            _ => return,
        };
        if !lines.is_empty() {
            self.call_outs
                .retain(|earlier| earlier.until == now + CALL_OUT);
            self.call_outs
                .extend(lines.into_iter().map(|(text, role)| CallOut {
                    text,
                    role,
                    until: now + CALL_OUT,
                }));
            self.call_outs
                .drain(..self.call_outs.len().saturating_sub(MAX_CALL_OUTS));
        }
    }

    /// Lets the curtain fall once when a game is lost, and be ready again when a round starts.
    pub fn follow_loss(&mut self, is_lost: bool, now: Instant) {
        if is_lost && !self.has_curtain {
            self.shapes.push((now, Shape::Curtain));
        }
        self.has_curtain = is_lost;
    }

    pub fn is_idle(&self) -> bool {
        self.shapes.is_empty()
    }

    pub fn wake_at(&self, now: Instant) -> Option<Instant> {
        let next_picture = |(start, shape): &(Instant, Shape)| match shape {
            Shape::Flash(_) => *start + FLASH,
            _ => (now + PICTURE).min(*start + shape.duration()),
        };
        self.shapes
            .iter()
            .map(next_picture)
            .chain(self.call_outs.iter().map(|call_out| call_out.until))
            .min()
    }

    /// What covers a place in the well, and the letter whose colour it takes.
    pub fn at(
        &self,
        (x, y): Offset,
        engine: &Engine,
        is_empty: bool,
        now: Instant,
    ) -> Option<(Part, u8)> {
        let (width, height) = (engine.rules.width as i32, engine.rules.height as i32);
        let covering = self.shapes.iter().rev().find_map(|(start, shape)| {
            let done = (now - *start).as_secs_f32() / shape.duration().as_secs_f32();
            match shape {
                Shape::Flash(cells) => cells.contains(&(x, y)).then_some((Part::Flash, 0)),
                Shape::Wipe(rows) => (rows.contains(&(y as usize)) && !is_wiped(x, width, done))
                    .then_some((Part::Flash, 0)),
                Shape::Curtain => (y < height
                    && (height - 1 - y) as f32 <= done * 1.2 * height as f32)
                    .then_some((Part::Curtain, 0)),
                Shape::Trail {
                    letter,
                    cells,
                    rows,
                } => {
                    let length = (*rows).min(8) as f32 * (1.0 - done);
                    let is_behind = |cell: &Offset| {
                        cell.0 == x && y > cell.1 && ((y - cell.1) as f32) <= length
                    };
                    (is_empty && cells.iter().any(is_behind)).then_some((Part::Trail, *letter))
                }
            }
        });
        covering.or((self.has_curtain && !is_empty && self.is_idle()).then_some((Part::Curtain, 0)))
    }
}

/// A clearing row empties from the middle outwards.
pub fn is_wiped(x: i32, width: i32, done: f32) -> bool {
    ((2 * x + 1 - width).abs() as f32) < (done - 0.25) / 0.75 * width as f32
}

fn describe(lock: &Lock) -> Vec<(String, Role)> {
    let size = ["", "Single", "Double", "Triple", "Quad", "Quint"]
        .get(lock.lines())
        .copied()
        .unwrap_or("Sweep");
    let spin = format!(
        "{}{}-spin",
        if lock.spin == Spin::Mini { "Mini " } else { "" },
        char::from(lock.letter)
    );
    let lines = [
        (lock.back_to_back, "Back-to-back".into(), Role::Label),
        (lock.spin != Spin::None, spin, Role::Accent),
        (
            lock.lines() >= 4 || lock.lines() > 0 && lock.spin != Spin::None,
            size.into(),
            Role::Accent,
        ),
        (lock.combo > 1, format!("Combo {}", lock.combo), Role::Text),
        (lock.all_clear, "All clear".into(), Role::Good),
    ];
    lines
        .into_iter()
        .filter(|line| line.0)
        .map(|(_, text, role)| (text, role))
        .collect()
}
