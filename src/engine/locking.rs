//! From the lock of a piece, through the clear, to its settling.

use super::board::{Cell, Grid};
use super::events::Event;
use super::pieces::{PieceDef, Pose};
use super::shape::Offset;
use super::state::{Engine, Phase};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Spin {
    #[default]
    None,
    Mini,
    Full,
}

impl Spin {
    pub fn name(self) -> &'static str {
        ["none", "mini", "full"][self as usize]
    }

    /// The three-corner rule, for a piece whose last move was a turn.
    fn after_turn(def: &PieceDef, grid: &Grid, pose: Pose, last_kick: bool) -> Self {
        let corners = [(-1, -1), (-1, 1), (1, -1), (1, 1)];
        let blocked = corners
            .into_iter()
            .filter(|(dx, dy)| grid.blocked(pose.x + dx, pose.y + dy));
        if blocked.clone().count() < 3 {
            return Self::None;
        }
        // The cells' offsets add up to the way that the piece points.
        let (px, py) = def.shapes[pose.facing]
            .cells()
            .fold((0, 0), |sum, cell| (sum.0 + cell.0, sum.1 + cell.1));
        let in_front = blocked.filter(|(dx, dy)| dx * px + dy * py > 0).count();
        if in_front == 2 || last_kick {
            Self::Full
        } else {
            Self::Mini
        }
    }
}

/// A piece that has locked, and what came of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lock {
    pub frame: u32,
    pub letter: u8,
    pub cells: Vec<Offset>,
    pub spin: Spin,
    /// The full rows, lowest first.
    pub rows: Vec<usize>,
    /// What those rows held.
    pub cleared: Vec<String>,
    /// 1 for a first clear, 2 for one straight after it; 0 without a clear.
    pub combo: u32,
    pub back_to_back: bool,
    pub all_clear: bool,
    pub attack: u32,
}

impl Lock {
    pub fn lines(&self) -> usize {
        self.rows.len()
    }

    fn is_difficult(&self) -> bool {
        self.lines() >= 4 || self.lines() > 0 && self.spin != Spin::None
    }
}

impl Engine {
    /// The spin that the falling piece would have if it locked now.
    pub fn spin(&self) -> Spin {
        let Some((def, piece)) = self.falling() else {
            return Spin::None;
        };
        let turned = piece
            .turned
            .filter(|_| self.rules.counts_spins_of(piece.letter));
        turned.map_or(Spin::None, |last_kick| {
            Spin::after_turn(def, &self.grid(), piece.pose, last_kick)
        })
    }

    /// Makes the falling piece part of the stack.
    pub fn lock(&mut self) -> Option<Lock> {
        let (def, piece) = self.falling()?;
        let mut lock = Lock {
            frame: self.frame,
            letter: piece.letter,
            cells: def.cells(piece.pose).collect(),
            spin: self.spin(),
            ..Lock::default()
        };
        for &(x, y) in &lock.cells {
            self.board.set(
                x,
                y,
                Cell {
                    letter: lock.letter,
                    born: self.frame,
                },
            );
        }
        self.phase = Phase::Spawning;
        self.hold_used = false;
        self.keys.piece_locked();
        self.appraise(&mut lock);
        self.report(|| Event::Locked(lock.clone()));
        Some(lock)
    }

    /// Works out what would clear now. A script may change the board between locking and settling.
    pub fn appraise(&self, lock: &mut Lock) {
        lock.rows = if self.rules.clears {
            self.board.full_rows()
        } else {
            Vec::new()
        };
        lock.cleared = lock.rows.iter().map(|&y| self.board.row_text(y)).collect();
        let clears = lock.lines() > 0;
        lock.combo = if clears {
            self.combo.saturating_add(1)
        } else {
            0
        };
        lock.back_to_back = self.streak && lock.is_difficult();
        lock.all_clear = clears && self.board.is_empty_without(&lock.rows);
    }

    /// Starts the wait before the rows go, or hands the lock back if it settles at once.
    pub fn start_clearing(&mut self, lock: Lock) -> Option<Lock> {
        if lock.lines() == 0 || self.rules.clear_delay == 0 {
            return Some(lock);
        }
        self.phase = Phase::Clearing {
            lock,
            steps_left: self.rules.clear_delay,
        };
        None
    }

    pub fn finish_clearing(&mut self) -> Option<Lock> {
        let Phase::Clearing { mut lock, .. } = std::mem::replace(&mut self.phase, Phase::Spawning)
        else {
            return None;
        };
        self.appraise(&mut lock);
        Some(lock)
    }

    /// Takes the rows out and counts the piece.
    pub fn settle(&mut self, lock: &Lock, points: i64) {
        self.score = self.score.saturating_add(points);
        self.clear_rows(
            self.board
                .full_rows()
                .into_iter()
                .filter(|y| lock.rows.contains(y))
                .collect(),
        );
        self.combo = lock.combo;
        if lock.lines() > 0 {
            self.streak = lock.is_difficult();
        }
        self.wait = self.wait.max(self.rules.entry_delay);
        self.stats.count(lock);
        self.report(|| Event::Settled(lock.clone()));
    }

    /// Removes these rows, given lowest first, and counts them as lines.
    pub fn clear_rows(&mut self, rows: Vec<usize>) {
        if rows.is_empty() {
            return;
        }
        rows.iter().rev().for_each(|&y| self.board.remove_row(y));
        self.lines = self.lines.saturating_add(rows.len() as i64);
        self.free_piece();
        self.report(|| Event::Cleared(rows));
    }

    pub fn locked_out(&self, lock: &Lock) -> bool {
        self.rules.lock_out
            && lock.lines() == 0
            && lock
                .cells
                .iter()
                .all(|&(_, y)| y >= self.rules.height as i32)
    }
}
