//! Words for what a player has just done, such as "T-spin" or "Level up".
//!
//! `Effects` lets [`CallOuts`] hear each event. Words from the same moment show together, and those
//! from a later one replace them.

use std::time::{Duration, Instant};

use crate::engine::{Event, Lock, Spin, TimedEvent};
use crate::script::{Role, Shows};
use crate::ui::skin::Skin;
use crate::ui::widgets::Caption;

const CALL_OUT_TIME: Duration = Duration::from_millis(1600);
pub const MOST_CALL_OUTS: usize = 4;
/// Without a spin, a smaller clear is not worth a word.
const SMALLEST_NAMED_CLEAR: usize = 4;

#[derive(Default)]
pub struct CallOuts {
    /// Oldest first.
    lines: Vec<Caption>,
    /// Absent while there are no lines.
    until: Option<Instant>,
}

impl CallOuts {
    pub fn lines(&self) -> &[Caption] {
        &self.lines
    }

    pub fn until(&self) -> Option<Instant> {
        self.until
    }

    /// A theme that hides its panel for them gets only the mode's own words.
    pub fn update(&mut self, events: &[TimedEvent], skin: &Skin, now: Instant) {
        if self.until.is_some_and(|until| until <= now) {
            *self = Self::default();
        }
        for TimedEvent { event, .. } in events {
            let is_usual = matches!(event, Event::Settled(_) | Event::LevelUp(_));
            if !is_usual || skin.design().has_panel_for(Shows::CallOuts) {
                self.hear(event, now);
            }
        }
    }

    fn hear(&mut self, event: &Event, now: Instant) {
        let lines = match event {
            Event::Settled(lock) => describe(lock),
            Event::LevelUp(_) => vec![Caption::new("Level up", Role::Good)],
            Event::Said(text) | Event::Answered(text) => vec![Caption::new(text, Role::Accent)],
            _ => return,
        };
        if lines.is_empty() {
            return;
        }
        let until = Some(now + CALL_OUT_TIME);
        if self.until != until {
            self.lines.clear();
            self.until = until;
        }
        self.lines.extend(lines);
        self.lines
            .drain(..self.lines.len().saturating_sub(MOST_CALL_OUTS));
    }
}

fn describe(lock: &Lock) -> Vec<Caption> {
    let is_spin = lock.spin != Spin::None;
    let mut lines = Vec::new();
    if lock.back_to_back {
        lines.push(Caption::new("Back-to-back", Role::Label));
    }
    if is_spin {
        let mini = if lock.spin == Spin::Mini { "Mini " } else { "" };
        let piece = char::from(lock.letter);
        lines.push(Caption::new(format!("{mini}{piece}-spin"), Role::Accent));
    }
    if lock.lines() >= SMALLEST_NAMED_CLEAR || (is_spin && lock.lines() > 0) {
        lines.push(Caption::new(name_of_clear(lock.lines()), Role::Accent));
    }
    if lock.combo > 1 {
        lines.push(Caption::new(format!("Combo {}", lock.combo), Role::Text));
    }
    if lock.all_clear {
        lines.push(Caption::new("All clear", Role::Good));
    }
    lines
}

fn name_of_clear(rows: usize) -> &'static str {
    match rows {
        1 => "Single",
        2 => "Double",
        3 => "Triple",
        4 => "Quad",
        5 => "Quint",
        _ => "Sweep",
    }
}
