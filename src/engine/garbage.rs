//! Garbage that waits to rise.
//!
//! An attack arrives with `receive_styled_garbage`. On settling, `counter_garbage` and then
//! `admit_garbage` are called. For each row that is to rise, the caller calls `take_garbage_row`,
//! asks the scripts what it looks like, and hands it to `raise`.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::events::Event;
use super::locking::Lock;
use super::state::{Due, Engine, Phase};

/// What a script may say about an attack, besides its size.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct GarbageStyle {
    /// Frames until it may rise, in place of the rules' wait.
    pub delay: Option<u32>,
    /// Its rows in the order in which they rise, again and again. Without any, the rules say.
    pub rows: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct WaitingAttack {
    pub rows: u32,
    /// The first frame in which it may rise; 0 if it never had to wait.
    pub ready_at: u32,
    pub own_rows: Vec<String>,
    risen: usize,
}

/// A row that has been taken to rise.
#[derive(Debug, PartialEq, Eq)]
pub struct RisingRow {
    pub starts_attack: bool,
    pub own_row: Option<String>,
}

/// The attacks that have arrived and not yet risen, oldest first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Waiting {
    attacks: VecDeque<WaitingAttack>,
}

impl Waiting {
    pub fn rows(&self) -> u32 {
        self.attacks().map(|attack| attack.rows).sum()
    }

    /// Those that may rise in this frame.
    pub fn ready_rows(&self, frame: u32) -> u32 {
        let ready = self.attacks().filter(|attack| attack.ready_at <= frame);
        ready.map(|attack| attack.rows).sum()
    }

    pub fn attacks(&self) -> impl Iterator<Item = &WaitingAttack> {
        self.attacks.iter()
    }

    /// Takes rows away, oldest first, and returns how many of `rows` were left over.
    pub fn cancel(&mut self, mut rows: u32) -> u32 {
        while rows > 0
            && let Some(oldest) = self.attacks.front_mut()
        {
            let taken = rows.min(oldest.rows);
            oldest.rows -= taken;
            rows -= taken;
            if oldest.rows == 0 {
                self.attacks.pop_front();
            }
        }
        rows
    }

    /// Takes one row of the oldest attack that may rise in this frame.
    pub fn take_row(&mut self, frame: u32) -> Option<RisingRow> {
        let index = self.attacks().position(|attack| attack.ready_at <= frame)?;
        let attack = &mut self.attacks[index];
        let row = RisingRow {
            starts_attack: attack.risen == 0,
            own_row: attack.own_rows.iter().cycle().nth(attack.risen).cloned(),
        };
        attack.risen += 1;
        attack.rows -= 1;
        if attack.rows == 0 {
            self.attacks.remove(index);
        }
        Some(row)
    }
}

impl Engine {
    #[cfg(test)]
    pub fn receive_garbage(&mut self, rows: u32) {
        self.receive_styled_garbage(rows, GarbageStyle::default());
    }

    /// Rows beyond the limit are dropped.
    pub fn receive_styled_garbage(&mut self, rows: u32, style: GarbageStyle) {
        let room = self.rules.garbage_limit.saturating_sub(self.waiting.rows());
        let rows = rows.min(room);
        if rows == 0 {
            return;
        }
        let ready_at = match style.delay.unwrap_or(self.rules.garbage_wait) {
            0 => 0,
            delay => self.frame.saturating_add(delay),
        };
        self.waiting.attacks.push_back(WaitingAttack {
            rows,
            ready_at,
            own_rows: style.rows,
            risen: 0,
        });
        self.report(|| Event::Threatened { rows });
    }

    pub fn take_garbage_row(&mut self) -> Option<RisingRow> {
        self.waiting.take_row(self.frame)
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
        let waiting = self.waiting.ready_rows(self.frame);
        let is_held_off = lock.lines() > 0 && !self.rules.garbage_after_clear;
        if waiting == 0 || is_held_off || self.rules.garbage_batch == 0 {
            return 0;
        }
        if self.rules.garbage_delay == 0 {
            return waiting.min(self.rules.garbage_batch);
        }
        self.take_back();
        self.phase = Phase::Rising {
            rows_left: self.rules.garbage_batch,
            steps_left: self.rules.garbage_delay,
        };
        0
    }

    /// The step in which the next row rises, if one may.
    pub(super) fn rise(&mut self, rows_left: u32) -> Due {
        if rows_left == 0 || self.waiting.ready_rows(self.frame) == 0 {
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
        let is_full = self.board.stack_height() == self.board.rows();
        self.is_pushed_out |= is_full && self.rules.push_out;
        self.board.raise(row.as_bytes(), self.frame);
        self.free_piece();
        self.report(|| Event::Rose { row: row.into() });
    }
}
