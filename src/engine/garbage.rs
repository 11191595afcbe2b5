//! Garbage that waits to rise.
//!
//! An attack arrives with `receive_garbage`. When a piece settles, `counter_garbage` and then
//! `admit_garbage` are called. For each row that is to rise, the caller takes one from [`Waiting`],
//! asks the scripts what it looks like, and hands it to `raise`.

use std::collections::VecDeque;

use super::events::Event;
use super::locking::Lock;
use super::state::{Due, Engine, Phase};

/// The attacks that have arrived and not yet risen, oldest first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Waiting {
    attacks: VecDeque<u32>,
    /// Part of the oldest attack has risen.
    started: bool,
}

impl Waiting {
    pub fn rows(&self) -> u32 {
        self.attacks.iter().sum()
    }

    pub fn attacks(&self) -> impl Iterator<Item = u32> {
        self.attacks.iter().copied()
    }

    /// Takes rows away, oldest first, and returns how many of `rows` were left over.
    pub fn cancel(&mut self, mut rows: u32) -> u32 {
        while rows > 0
            && let Some(oldest) = self.attacks.front_mut()
        {
            let taken = rows.min(*oldest);
            *oldest -= taken;
            rows -= taken;
            if *oldest == 0 {
                self.attacks.pop_front();
                self.started = false;
            }
        }
        rows
    }

    /// Takes one row, and tells whether it is the first of its attack.
    pub fn take_row(&mut self) -> Option<bool> {
        self.attacks.front()?;
        let first = !std::mem::replace(&mut self.started, true);
        self.cancel(1);
        Some(first)
    }
}

impl Engine {
    /// Rows beyond the limit are dropped.
    pub fn receive_garbage(&mut self, rows: u32) {
        let room = self.rules.garbage_limit.saturating_sub(self.waiting.rows());
        let rows = rows.min(room);
        if rows > 0 {
            self.waiting.attacks.push_back(rows);
            self.report(|| Event::Threatened { rows });
        }
    }

    /// What is left of an attack after it has cancelled what it may.
    pub fn counter_garbage(&mut self, attack: u32) -> u32 {
        if self.rules.garbage_cancels {
            self.waiting.cancel(attack)
        } else {
            attack
        }
    }

    /// Lets waiting garbage rise after this piece. Returns how many rows are to rise at once.
    pub fn admit_garbage(&mut self, lock: &Lock) -> u32 {
        let waiting = self.waiting.rows();
        let is_held_off = lock.lines() > 0 && !self.rules.garbage_after_clear;
        if waiting == 0 || is_held_off {
            return 0;
        }
        if self.rules.garbage_delay == 0 {
            return waiting.min(self.rules.garbage_batch);
        }
        self.phase = Phase::Rising {
            rows_left: self.rules.garbage_batch,
            steps_left: self.rules.garbage_delay,
        };
        0
    }

    /// The step in which the next row rises, if one may.
    pub(super) fn rise(&mut self, rows_left: u32) -> Due {
        if rows_left == 0 || self.waiting.rows() == 0 {
            self.phase = Phase::Spawning;
            return Due::Nothing;
        }
        self.phase = Phase::Rising {
            rows_left: rows_left - 1,
            steps_left: self.rules.garbage_delay,
        };
        Due::GarbageRow
    }

    /// Pushes this row in under the stack.
    pub fn raise(&mut self, row: &str) {
        self.board.raise(row.as_bytes(), self.frame);
        self.free_piece();
        self.report(|| Event::Rose { row: row.into() });
    }
}
