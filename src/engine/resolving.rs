//! The board changing in steps that a player can follow, while the next piece waits.
//!
//! `start_resolving` opens a [`Resolution`]. Whenever `is_resolving_due`, the caller calls
//! `begin_resolving_step` and lets the scripts change the board, and then either puts the next
//! step off with `resolve_again_in` or takes the resolution away.

use super::board::{Cell, EMPTY};
use super::events::Event;
use super::locking::Lock;
use super::shape::Offset;
use super::state::Engine;

/// For how many frames blocks that have popped can still be seen.
pub const POP_FRAMES: u32 = 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Resolution {
    /// The frame of the next step.
    pub due: u32,
    /// The piece that has yet to settle, if one set this off.
    pub lock: Option<Lock>,
    /// The step in progress has been counted in the chain.
    has_cleared: bool,
}

/// A block that is gone, and is shown for a moment longer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Popped {
    pub place: Offset,
    pub letter: u8,
    pub frame: u32,
}

impl Engine {
    /// The first step is due at once. One that is going on only gains the lock.
    pub fn start_resolving(&mut self, lock: Option<Lock>) {
        match &mut self.resolution {
            Some(resolution) => resolution.lock = lock.or(resolution.lock.take()),
            None => {
                self.chain = 0;
                self.resolution = Some(Resolution {
                    due: self.frame,
                    lock,
                    has_cleared: false,
                });
            }
        }
    }

    #[inline]
    pub fn is_resolving_due(&self) -> bool {
        self.resolution
            .as_ref()
            .is_some_and(|resolution| resolution.due <= self.frame)
    }

    pub fn begin_resolving_step(&mut self) {
        if let Some(resolution) = &mut self.resolution {
            resolution.has_cleared = false;
        }
    }

    pub fn resolve_again_in(&mut self, frames: u32) {
        if let Some(resolution) = &mut self.resolution {
            resolution.due = self.frame.saturating_add(frames.max(1));
        }
    }

    /// However much one step clears, it is one link.
    pub(super) fn lengthen_chain(&mut self) {
        if let Some(resolution) = &mut self.resolution
            && !std::mem::replace(&mut resolution.has_cleared, true)
        {
            self.chain = self.chain.saturating_add(1);
        }
    }

    /// Takes away the blocks in these places, and tells how many there were.
    pub fn pop(&mut self, places: &[Offset]) -> usize {
        let frame = self.frame;
        self.popped.retain(|old| frame - old.frame < POP_FRAMES);
        let mut cells = Vec::new();
        for &place @ (x, y) in places {
            let letter = self.board.get(x, y).letter;
            if letter != EMPTY {
                self.board.set(x, y, Cell::NONE);
                self.popped.push(Popped {
                    place,
                    letter,
                    frame,
                });
                cells.push(place);
            }
        }
        let count = cells.len();
        let too_many = self
            .popped
            .len()
            .saturating_sub(self.board.width() * self.board.rows());
        self.popped.drain(..too_many);
        if count > 0 {
            self.lengthen_chain();
            let chain = self.chain;
            self.report(|| Event::Popped { cells, chain });
        }
        count
    }

    /// Those that can still be seen.
    pub fn popping(&self) -> impl Iterator<Item = &Popped> {
        self.popped
            .iter()
            .filter(|popped| self.frame - popped.frame < POP_FRAMES)
    }
}
