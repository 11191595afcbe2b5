//! Falling and the lock delay.

use super::board::MAX_ROWS;
use super::pieces::Pose;
use super::rules::{FRAME, Landing};
use super::state::{Due, Engine, Falling, Phase};

impl Engine {
    #[inline]
    pub(super) fn fall(&mut self) -> Due {
        let rested = match self.rules.landing {
            Landing::Contact => self.fall_until_contact(),
            Landing::Blocked => self.fall_until_blocked(),
        };
        if rested.is_some_and(|frames| frames >= self.rules.lock_delay) {
            Due::Lock
        } else {
            Due::Nothing
        }
    }

    /// How long the piece has rested, if it is on the ground after this step.
    fn fall_until_contact(&mut self) -> Option<u32> {
        let gravity = self.rules.gravity;
        let was_grounded = self.grounded();
        if !was_grounded && !self.pull() {
            return None;
        }
        let piece = self.piece_mut()?;
        piece.rested += u32::from(was_grounded);
        piece.fall = gravity;
        Some(piece.rested)
    }

    /// How long the piece has rested, if it has landed.
    fn fall_until_blocked(&mut self) -> Option<u32> {
        let gravity = self.rules.gravity;
        if !self.piece_mut()?.landed {
            self.pull();
            let piece = self.piece_mut()?;
            piece.landed = piece.fall <= 0;
            return piece.landed.then_some(piece.rested);
        }
        let dropped = self.drop_rows(1) > 0;
        let piece = self.piece_mut()?;
        if dropped {
            piece.fall += gravity;
            return None;
        }
        piece.rested += 1;
        Some(piece.rested)
    }

    /// Applies a frame of gravity. True if that moved the piece onto the ground.
    fn pull(&mut self) -> bool {
        let gravity = self.rules.gravity;
        let Some(piece) = self.piece_mut() else {
            return false;
        };
        piece.fall -= FRAME;
        if piece.fall > 0 {
            return false;
        }
        let owed = (-piece.fall)
            .checked_div(gravity)
            .map_or(i32::MAX, |rows| rows.min(MAX_ROWS as i64) as i32 + 1);
        let rows = self.drop_rows(owed);
        if let Some(piece) = self.piece_mut() {
            piece.fall += gravity * i64::from(rows);
        }
        rows > 0 && self.grounded()
    }

    #[inline]
    pub(super) fn piece_mut(&mut self) -> Option<&mut Falling> {
        match &mut self.phase {
            Phase::Falling(piece) => Some(piece),
            _ => None,
        }
    }

    #[inline]
    pub fn grounded(&self) -> bool {
        self.falling()
            .is_some_and(|(def, piece)| def.moved(&self.grid(), piece.pose, (0, -1)).is_none())
    }

    /// Moves the piece down by up to so many rows, and tells how many it went.
    pub(super) fn drop_rows(&mut self, most: i32) -> i32 {
        let Some((def, &Falling { pose, .. })) = self.falling() else {
            return 0;
        };
        let (grid, shape) = (self.grid(), &def.shapes[pose.facing]);
        let rows = (1..=most)
            .take_while(|rows| grid.fits(shape, pose.x, pose.y - rows))
            .count() as i32;
        if rows > 0 {
            self.place(
                Pose {
                    y: pose.y - rows,
                    ..pose
                },
                None,
            );
        }
        if rows > 0
            && self.rules.landing == Landing::Blocked
            && let Some(piece) = self.piece_mut()
        {
            (piece.landed, piece.rested) = (false, 0);
        }
        rows
    }

    pub(super) fn sink_if_instant(&mut self) {
        if self.rules.gravity == 0 {
            self.drop_rows(i32::MAX);
        }
    }

    /// A shift or turn that succeeded: it may restart the lock delay.
    pub(super) fn steer(&mut self, pose: Pose, turned: Option<bool>) {
        let (grounded, allowed) = (self.grounded(), self.rules.lock_resets);
        let Some(piece) = self.piece_mut() else {
            return;
        };
        if (grounded || piece.rested > 0) && piece.resets < allowed {
            piece.resets += 1;
            piece.rested = 0;
        }
        self.place(pose, turned);
        self.sink_if_instant();
    }

    fn place(&mut self, pose: Pose, turned: Option<bool>) {
        let Some(bottom) = self.falling().map(|(def, _)| def.bottom(pose)) else {
            return;
        };
        let (on_contact, resets_allowed) = (
            self.rules.landing == Landing::Contact,
            self.rules.lock_resets > 0,
        );
        let Some(piece) = self.piece_mut() else {
            return;
        };
        // Where steering never restarts the delay, turning downwards does not either.
        if bottom < piece.lowest && (turned.is_none() || resets_allowed) {
            (piece.lowest, piece.resets) = (bottom, 0);
            if on_contact {
                piece.rested = 0;
            }
        }
        (piece.pose, piece.turned) = (pose, turned);
    }

    pub(super) fn quiet_falling_steps(&self) -> u32 {
        let Some((_, piece)) = self.falling() else {
            return 0;
        };
        let resting = piece.landed || self.rules.landing == Landing::Contact;
        if resting && self.grounded() {
            self.rules.lock_delay.saturating_sub(piece.rested + 1)
        } else {
            ((piece.fall - 1).max(0) / FRAME) as u32
        }
    }
}
