//! The JSON result that `sim` and `replay --verify` print.

use serde::Serialize;

use crate::engine::{Event, Lock, Phase, TimedEvent};
use crate::play::{EventReader, Match};
use crate::script::Outcome;

#[derive(Serialize)]
struct LockReport {
    frame: u32,
    piece: char,
    cells: Vec<[i32; 2]>,
    lines: usize,
    spin: &'static str,
    attack: u32,
}

impl From<&Lock> for LockReport {
    fn from(lock: &Lock) -> Self {
        Self {
            frame: lock.frame,
            piece: lock.letter.into(),
            cells: lock.cells.iter().map(|&(x, y)| [x + 1, y + 1]).collect(),
            lines: lock.lines(),
            spin: lock.spin.name(),
            attack: lock.attack,
        }
    }
}

#[derive(Serialize)]
struct GarbageReport {
    frame: u32,
    row: String,
}

/// What happened in the first seat's game.
#[derive(Default, Serialize)]
pub struct Report {
    mode: String,
    rules: String,
    frames: u32,
    outcome: Outcome,
    score: i64,
    lines: i64,
    level: i64,
    board: Vec<String>,
    locks: Vec<LockReport>,
    garbage: Vec<GarbageReport>,
    checksum: String,
    #[serde(skip)]
    events: EventReader,
}

impl Report {
    /// Takes in the game's latest events. The first call comes before its first frame.
    pub fn follow(&mut self, played: &Match) {
        for TimedEvent { frame, event } in self.events.read(&played.games[0]) {
            match event {
                Event::Locked(lock) => self.locks.push((&lock).into()),
                Event::Settled(lock) => self
                    .locks
                    .last_mut()
                    .into_iter()
                    .for_each(|last| *last = (&lock).into()),
                Event::Rose { row } => self.garbage.push(GarbageReport { frame, row }),
                _ => {}
            }
        }
    }

    pub fn finish(mut self, played: &Match) -> Self {
        self.follow(played);
        let (game, checksum) = (&played.games[0], played.checksum().to_string());
        let report = Self {
            mode: game.setup().mode.clone(),
            rules: game.setup().rules.clone(),
            frames: game.steps(),
            outcome: played.outcome_for(0),
            score: game.score(),
            lines: game.lines(),
            level: game.level(),
            board: game.board(),
            checksum,
            ..self
        };
        report.with_unsettled_attack(played)
    }

    /// A game can stop while rows are clearing, before anybody has asked what the clear is worth.
    fn with_unsettled_attack(mut self, played: &Match) -> Self {
        let game = &played.games[0];
        let phase = game.engine().phase.clone();
        if let (Phase::Clearing { lock, .. }, Some(last)) = (phase, self.locks.last_mut()) {
            last.attack = game.try_attack(&lock).unwrap_or(0);
        }
        self
    }
}
