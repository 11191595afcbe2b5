//! The mistakes of a person: places that go unnoticed, and pieces that land a column astray.
//!
//! Their luck comes from the position, so a level plays the same way every time, and does not
//! change its mind when it thinks again about the same piece.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::levels::{Level, Repertoire};
use super::model::Model;
use super::position::{Position, Target};
use crate::engine::{Offset, Random};

/// How much clumsier it is once the stack, with the garbage that waits, fills half the well.
const PANIC: f64 = 2.5;

/// A level's luck with one piece.
pub struct Mistakes<'a> {
    level: &'a Level,
    position: &'a Position,
    model: &'a Model,
}

impl<'a> Mistakes<'a> {
    pub fn new(level: &'a Level, position: &'a Position, model: &'a Model) -> Self {
        Self {
            level,
            position,
            model,
        }
    }

    fn luck(&self, target: Option<&Target>) -> Random {
        let about = (&self.position.rows, &self.position.queue, target);
        Random::new(FxBuildHasher.hash_one(about), 0)
    }

    /// The indices of the targets that it thinks of. That is all of them rather than none.
    pub fn noticed(&self, targets: &[Target]) -> Vec<usize> {
        let notices = |&index: &usize| {
            let target = &targets[index];
            self.knows_how(target) && self.luck(Some(target)).fraction() >= self.level.oversight
        };
        let noticed = Vec::from_iter((0..targets.len()).filter(notices));
        if noticed.is_empty() {
            Vec::from_iter(0..targets.len())
        } else {
            noticed
        }
    }

    fn knows_how(&self, target: &Target) -> bool {
        let needs = if self.is_under_blocks(target) {
            Repertoire::Spins
        } else if self.position.queue.first() != Some(&target.letter) {
            Repertoire::Hold
        } else {
            Repertoire::Plain
        };
        self.level.repertoire >= needs
    }

    fn is_under_blocks(&self, target: &Target) -> bool {
        target.cells.iter().any(|&(x, y)| {
            let mut above = self
                .position
                .rows
                .iter()
                .skip((y - self.model.floor).max(0) as usize);
            above.any(|row| (row >> x) & 1 == 1)
        })
    }

    /// The index of the target in which the piece ends up, when it is meant for this one.
    pub fn landing(&self, meant: usize, targets: &[Target]) -> usize {
        let mut luck = self.luck(None);
        let height = self.position.rows.len() as i32 + self.position.waiting;
        let nerves = if 2 * height > self.model.room {
            PANIC
        } else {
            1.0
        };
        if luck.fraction() >= nerves * self.level.clumsiness {
            return meant;
        }
        let step = [-1, 1][luck.index(2)];
        let is_astray = |&index: &usize| is_beside(&targets[index], &targets[meant], step);
        let astray = (0..targets.len()).filter(is_astray);
        astray
            .max_by_key(|&index| targets[index].bottom(self.model))
            .unwrap_or(meant)
    }
}

/// Whether it is the same piece the same way up, so many columns on, at whatever height.
fn is_beside(target: &Target, meant: &Target, step: i32) -> bool {
    let shift = |(&(x, y), &(meant_x, meant_y)): (&Offset, &Offset)| (x - meant_x, y - meant_y);
    let mut shifts = target.cells.iter().zip(&meant.cells).map(shift);
    let first = shifts.next().filter(|&(dx, _)| dx == step);
    target.letter == meant.letter && first.is_some_and(|first| shifts.all(|it| it == first))
}
