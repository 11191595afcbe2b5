//! Garbage that waits to rise.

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
            (*oldest, rows) = (*oldest - taken, rows - taken);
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
    pub fn receive_garbage(&mut self, rows: u32) {
        let rows = rows.min(self.rules.garbage_limit.saturating_sub(self.waiting.rows()));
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
        if waiting == 0 || lock.lines() > 0 && !self.rules.garbage_after_clear {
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

    pub(super) fn rise(&mut self) -> Due {
        match self.phase {
            Phase::Rising {
                rows_left: rows @ 1..,
                ..
            } if self.waiting.rows() > 0 => {
                self.phase = Phase::Rising {
                    rows_left: rows - 1,
                    steps_left: self.rules.garbage_delay,
                };
                Due::GarbageRow
            }
            _ => {
                self.phase = Phase::Spawning;
                Due::Nothing
            }
        }
    }

    pub fn raise(&mut self, row: &str) {
        self.board.raise(row.as_bytes(), self.frame);
        self.free_piece();
        self.report(|| Event::Rose { row: row.into() });
    }
}
