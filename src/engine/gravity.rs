//! Falling and the lock delay.
//!
//! `Engine::step` calls `fall` in each frame in which there is a piece. The two kinds of
//! [`Landing`] differ in when the lock delay starts to run.

use super::board::MAX_ROWS;
use super::falling::ALL_THE_WAY;
use super::rules::{FRAME, Landing};
use super::state::{Due, Engine};

impl Engine {
    #[inline]
    pub(super) fn fall(&mut self) -> Due {
        let rested = match self.rules.landing {
            Landing::Contact => self.fall_until_contact(),
            Landing::Blocked => self.fall_until_blocked(),
        };
        match rested {
            Some(frames) if frames >= self.rules.lock_delay => Due::Lock,
            _ => Due::Nothing,
        }
    }

    /// How long the piece has rested, if it is on the ground after this step.
    fn fall_until_contact(&mut self) -> Option<u32> {
        let was_grounded = self.grounded();
        let is_grounded = was_grounded || (self.pull() > 0 && self.grounded());
        if !is_grounded {
            return None;
        }
        let gravity = self.rules.gravity;
        let piece = self.piece_mut()?;
        // The step in which it touches down does not count.
        piece.rested += u32::from(was_grounded);
        piece.fall = gravity;
        Some(piece.rested)
    }

    /// How long the piece has rested, if it has landed.
    fn fall_until_blocked(&mut self) -> Option<u32> {
        if !self.piece_mut()?.landed {
            self.pull();
            let piece = self.piece_mut()?;
            // A row is still owed only if something was in the way.
            piece.landed = piece.fall <= 0;
            return piece.landed.then_some(piece.rested);
        }
        if self.fall_rows(1) > 0 {
            return None;
        }
        let piece = self.piece_mut()?;
        piece.rested += 1;
        Some(piece.rested)
    }

    /// Applies a frame of gravity, and tells how many rows the piece fell.
    #[inline(always)]
    fn pull(&mut self) -> i32 {
        let Some(piece) = self.piece_mut() else {
            return 0;
        };
        piece.fall -= FRAME;
        if piece.fall > 0 {
            return 0;
        }
        let overdue = -piece.fall;
        let owed = match overdue.checked_div(self.rules.gravity) {
            Some(further_rows) => 1 + further_rows.min(MAX_ROWS as i64) as i32,
            None => ALL_THE_WAY,
        };
        self.fall_rows(owed)
    }

    /// Lets the piece fall by up to so many rows. Each puts off the next by the time that it takes.
    fn fall_rows(&mut self, most: i32) -> i32 {
        let rows = self.drop_rows(most);
        let gravity = self.rules.gravity;
        if let Some(piece) = self.piece_mut() {
            piece.fall += gravity * i64::from(rows);
        }
        rows
    }

    /// The steps before the one in which the piece falls or locks.
    pub(super) fn quiet_falling_steps(&self) -> u32 {
        let Some((_, piece)) = self.falling() else {
            return 0;
        };
        let delay_runs = piece.landed || self.rules.landing == Landing::Contact;
        if delay_runs && self.grounded() {
            self.rules.lock_delay.saturating_sub(piece.rested + 1)
        } else {
            ((piece.fall - 1).max(0) / FRAME) as u32
        }
    }
}
