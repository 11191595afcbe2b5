//! How many inputs a game may take across a network.
//!
//! A guest keeps its own game within a [`Ration`], so that no keyboard can make it look like a
//! cheat. The host counts the same tape against the same ration, and drops whoever overdraws it.

use super::tape::{Entry, Input};
use crate::engine::Stroke;

const PRESSES: Share = Share::new(1, 120);
const ENTRIES: Share = Share::new(8, 1000);
/// Entries that are kept back for inputs that must not be lost, such as the release of a key.
const RESERVED_ENTRIES: u32 = 200;

#[derive(Clone, Copy)]
pub struct Ration {
    presses: Share,
    entries: Share,
    /// Up to which the shares have been earned.
    frame: u32,
}

impl Ration {
    pub const UNTOUCHED: Self = Self {
        presses: PRESSES,
        entries: ENTRIES,
        frame: 0,
    };

    /// What is left after this tape.
    pub fn after(tape: &[Entry]) -> Self {
        let mut ration = Self::UNTOUCHED;
        for entry in tape {
            ration.count(&entry.input, entry.frame);
        }
        ration
    }

    pub fn count(&mut self, input: &Input, frame: u32) {
        let passed = frame.saturating_sub(self.frame);
        self.frame = frame;
        self.presses.earn(passed);
        self.entries.earn(passed);
        self.presses.spent += u32::from(matches!(input, Input::Key(_, Stroke::Press)));
        self.entries.spent += u32::from(!matches!(input, Input::Ruling(_)));
    }

    pub fn is_overdrawn(&self) -> bool {
        self.presses.spent > PRESSES.most_saved || self.entries.spent > ENTRIES.most_saved
    }

    /// Counts the input, unless it is one that can be left out and there is too little left.
    pub(super) fn admits(&mut self, input: &Input, frame: u32) -> bool {
        let mut after = *self;
        after.count(input, frame);
        let can_be_left_out = matches!(
            input,
            Input::Key(_, Stroke::Press | Stroke::Repeat) | Input::Answer(_)
        );
        let is_low = after.entries.spent + RESERVED_ENTRIES > ENTRIES.most_saved;
        if can_be_left_out && (is_low || after.is_overdrawn()) {
            return false;
        }
        *self = after;
        true
    }
}

#[derive(Clone, Copy)]
struct Share {
    earned_a_frame: u32,
    most_saved: u32,
    spent: u32,
}

impl Share {
    const fn new(earned_a_frame: u32, most_saved: u32) -> Self {
        Self {
            earned_a_frame,
            most_saved,
            spent: 0,
        }
    }

    fn earn(&mut self, frames: u32) {
        let earned = frames.saturating_mul(self.earned_a_frame);
        self.spent = self.spent.saturating_sub(earned);
    }
}
