//! What the engine reports: events as they happen, and totals.

use super::locking::{Lock, Spin};
use super::pieces::Turn;
use super::rules::FRAMES_A_SECOND;
use super::shape::Offset;

#[derive(Clone, Debug, PartialEq)]
pub struct TimedEvent {
    pub frame: u32,
    pub event: Event,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// A piece has appeared, also out of the hold box.
    Spawned {
        letter: u8,
    },
    /// A key moved the piece by so many columns, to the right if above 0.
    Shifted {
        columns: i32,
    },
    Turned {
        turn: Turn,
        kicked: bool,
    },
    /// This piece went into the hold box.
    Held {
        letter: u8,
    },
    /// A soft drop took the piece down a row.
    Lowered,
    /// A hard drop took the piece down by `rows`, to `cells`.
    Dropped {
        letter: u8,
        cells: Vec<Offset>,
        rows: i32,
    },
    Locked(Lock),
    Settled(Lock),
    /// These rows were taken out, lowest first.
    Cleared(Vec<usize>),
    /// A row came in from below.
    Rose {
        row: String,
    },
    /// An attack joined the waiting garbage.
    Threatened {
        rows: u32,
    },
    /// What was left of an attack after cancelling went to the referee.
    Attacked {
        rows: u32,
    },
    LevelUp(i64),
    Said(String),
    /// The game, or its round, is over.
    Ended {
        won: bool,
    },
    NewRound,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    pub pieces: u32,
    pub keys: u32,
    /// Clears of one, two, three, and four or more rows.
    pub clears: [u32; 4],
    pub spins: u32,
    pub all_clears: u32,
    pub best_combo: u32,
    pub attack: u32,
    /// Pieces settled in each stretch of [`Stats::PACE_FRAMES`].
    pub pace: Vec<u16>,
}

impl Stats {
    pub const PACE_FRAMES: u32 = 2 * FRAMES_A_SECOND;

    pub(super) fn count(&mut self, lock: &Lock) {
        self.pieces += 1;
        if lock.lines() > 0 {
            self.clears[lock.lines().min(4) - 1] += 1;
            self.spins += u32::from(lock.spin != Spin::None);
        }
        self.all_clears += u32::from(lock.all_clear);
        self.best_combo = self.best_combo.max(lock.combo);
        self.attack = self.attack.saturating_add(lock.attack);
        let stretch = (lock.frame / Self::PACE_FRAMES) as usize;
        self.pace.resize(self.pace.len().max(stretch + 1), 0);
        self.pace[stretch] = self.pace[stretch].saturating_add(1);
    }
}
