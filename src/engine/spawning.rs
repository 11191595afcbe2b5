//! The queue, the hold box, and the coming of a piece.
//!
//! When a spawn is due, the caller has the scripts fill the queue, takes `next_piece` and hands it
//! to `spawn`. When a hold is due, it calls `swap_held` and then does the same.

use super::events::Event;
use super::falling::{Falling, LastMove};
use super::pieces::{PieceDef, Pose};
use super::shape::ONE_DOWN;
use super::state::{Engine, Phase};

impl Engine {
    pub fn previews(&self) -> impl Iterator<Item = u8> {
        self.queue.iter().copied().take(self.rules.previews)
    }

    pub fn can_hold(&self) -> bool {
        // Without previews, pieces are dealt only as they are needed.
        let has_other = self.held.is_some() || !self.queue.is_empty() || self.rules.previews == 0;
        self.rules.hold && !self.hold_used && self.frame >= self.hold_ready_at && has_other
    }

    /// Takes the falling piece off the board without locking it.
    pub fn take_piece(&mut self) -> Option<u8> {
        let letter = self.piece_mut()?.letter;
        self.phase = Phase::Spawning;
        Some(letter)
    }

    /// Puts the falling piece in the hold box, and what was there at the head of the queue.
    pub fn swap_held(&mut self) {
        let Some(letter) = self.take_piece() else {
            return;
        };
        if let Some(other) = self.held.replace(letter) {
            self.queue.push_front(other);
        }
        self.hold_used = true;
        self.hold_ready_at = self.frame.saturating_add(self.rules.hold_cooldown);
        self.report(|| Event::Held { letter });
    }

    /// Has the falling piece appear again.
    pub fn take_back(&mut self) {
        if let Some(letter) = self.take_piece() {
            self.queue.push_front(letter);
        }
    }

    /// The head of the queue; when that has run out, what is in the hold box.
    pub fn next_piece(&mut self) -> Option<u8> {
        self.queue.pop_front().or_else(|| self.held.take())
    }

    pub fn empty_hold(&mut self) {
        self.held = None;
        self.hold_used = false;
    }

    /// Brings a piece into play. False if it does not fit.
    pub fn spawn(&mut self, letter: u8) -> bool {
        let Some(index) = self.rules.pieces.index_of(letter) else {
            return false;
        };
        let def = self.rules.pieces.at(index);
        let Some(pose) = self.entry_pose(def) else {
            return false;
        };
        self.phase = Phase::Falling(Falling {
            index,
            letter,
            pose,
            fall: self.rules.gravity,
            landed: false,
            rested: 0,
            resets: 0,
            lowest: def.bottom(pose),
            last_move: LastMove::Straight,
        });
        self.spawned = self.spawned.wrapping_add(1);
        self.keys.piece_spawned();
        self.sink_if_instant();
        self.report(|| Event::Spawned { letter });
        true
    }

    /// Where a new piece is first seen. A turn that is being held applies if there is room for it.
    fn entry_pose(&self, def: &PieceDef) -> Option<Pose> {
        let grid = self.grid();
        let unturned = self.rules.spawn_pose(def);
        let pose = match self.early_turn().map(|turn| unturned.turned_by(turn)) {
            Some(turned) if def.fits(&grid, turned) => turned,
            _ if def.fits(&grid, unturned) => unturned,
            _ => return None,
        };
        if self.rules.spawn_drop {
            return def.moved(&grid, pose, ONE_DOWN).or(Some(pose));
        }
        Some(pose)
    }
}
