//! One board's state, its phases, and the coming of pieces.

use std::collections::VecDeque;

use super::board::{Board, Grid};
use super::controls::Keys;
use super::events::{Event, Stats, TimedEvent};
use super::garbage::Waiting;
use super::locking::Lock;
use super::pieces::{PieceDef, Pose};
use super::random::{Random, Stream};
use super::rules::Rules;

#[derive(Clone, Debug, PartialEq)]
pub enum Phase {
    Spawning,
    Falling(Falling),
    Clearing { lock: Lock, steps_left: u32 },
    Rising { rows_left: u32, steps_left: u32 },
}

/// What has to happen next, with a script's say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Due {
    Nothing,
    Spawn,
    Hold,
    Lock,
    Settle,
    GarbageRow,
}

/// The piece in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Falling {
    /// Its place in the rules' pieces.
    pub(super) index: usize,
    pub letter: u8,
    pub pose: Pose,
    /// Time to the next row, in fixed point.
    pub fall: i64,
    /// Gravity has failed to move it.
    pub landed: bool,
    /// Frames of the lock delay that have passed.
    pub rested: u32,
    pub resets: u32,
    pub lowest: i32,
    /// `Some(last_kick)` if its last move was a turn.
    pub turned: Option<bool>,
}

#[derive(Clone, Debug)]
pub struct Engine {
    pub rules: Rules,
    pub board: Board,
    pub phase: Phase,
    /// Steps that the next piece still waits.
    pub wait: u32,
    /// Every piece that has been dealt and has not appeared; the first few are the previews.
    pub queue: VecDeque<u8>,
    pub held: Option<u8>,
    pub(super) hold_used: bool,
    pub(super) hold_ready_at: u32,
    pub waiting: Waiting,
    pub frame: u32,
    pub score: i64,
    pub lines: i64,
    pub level: i64,
    /// How many pieces running have cleared rows.
    pub combo: u32,
    /// The last clear was of four rows or a spin.
    pub streak: bool,
    /// How many pieces have appeared, those out of the hold box included.
    pub spawned: u32,
    pub stats: Stats,
    /// Collected only while somebody listens.
    pub events: Option<Vec<TimedEvent>>,
    pub(super) keys: Keys,
    streams: [Random; 3],
}

impl Engine {
    pub fn new(rules: Rules, seed: u64) -> Self {
        Self {
            board: Board::new(rules.width, rules.height + rules.buffer),
            rules,
            phase: Phase::Spawning,
            wait: 0,
            queue: VecDeque::new(),
            held: None,
            hold_used: false,
            hold_ready_at: 0,
            waiting: Waiting::default(),
            frame: 0,
            score: 0,
            lines: 0,
            level: 0,
            combo: 0,
            streak: false,
            spawned: 0,
            stats: Stats::default(),
            events: None,
            keys: Keys::default(),
            streams: [0, 1, 2].map(|stream| Random::new(seed, stream)),
        }
    }

    /// An empty board and new generators; the totals and the clock carry over.
    pub fn start_round(&mut self, seed: u64) {
        let old = std::mem::replace(self, Self::new(self.rules.clone(), seed));
        (self.frame, self.score, self.lines, self.level) =
            (old.frame, old.score, old.lines, old.level);
        (self.spawned, self.stats, self.events) = (old.spawned, old.stats, old.events);
    }

    pub fn random(&mut self, stream: Stream) -> &mut Random {
        &mut self.streams[stream as usize]
    }

    /// What a generator would give next.
    pub fn peek_random(&self, stream: Stream) -> u64 {
        self.streams[stream as usize].clone().bits()
    }

    /// The event is made only if somebody listens.
    #[inline]
    pub fn report(&mut self, event: impl FnOnce() -> Event) {
        if let Some(events) = &mut self.events {
            events.push(TimedEvent {
                frame: self.frame,
                event: event(),
            });
        }
    }

    #[inline]
    pub fn grid(&self) -> Grid<'_> {
        self.board.grid()
    }

    #[inline]
    pub fn falling(&self) -> Option<(&PieceDef, &Falling)> {
        match &self.phase {
            Phase::Falling(piece) => Some((&self.rules.pieces.0[piece.index], piece)),
            _ => None,
        }
    }

    pub fn previews(&self) -> impl Iterator<Item = u8> {
        self.queue.iter().copied().take(self.rules.previews)
    }

    pub fn can_hold(&self) -> bool {
        let has_other = self.held.is_some() || !self.queue.is_empty() || self.rules.previews == 0;
        self.rules.hold && !self.hold_used && self.frame >= self.hold_ready_at && has_other
    }

    /// Takes the falling piece off the board without locking it.
    pub fn take_piece(&mut self) -> Option<u8> {
        let letter = self.falling()?.1.letter;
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
        self.report(|| Event::Held { letter });
        self.hold_ready_at = self.frame.saturating_add(self.rules.hold_cooldown);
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
        (self.held, self.hold_used) = (None, false);
    }

    /// Brings a piece into play. False if it does not fit.
    pub fn spawn(&mut self, letter: u8) -> bool {
        let Some(index) = self.rules.pieces.index_of(letter) else {
            return false;
        };
        let (def, grid) = (&self.rules.pieces.0[index], self.grid());
        let upright = self.rules.spawn_pose(def);
        let early = self.early_turn().map(|turn| Pose {
            facing: turn as usize,
            ..upright
        });
        let Some(mut pose) = early
            .into_iter()
            .chain([upright])
            .find(|&pose| def.fits(&grid, pose))
        else {
            return false;
        };
        if self.rules.spawn_drop {
            pose = def.moved(&grid, pose, (0, -1)).unwrap_or(pose);
        }
        let (fall, lowest) = (self.rules.gravity, def.bottom(pose));
        let piece = Falling {
            index,
            letter,
            pose,
            fall,
            landed: false,
            rested: 0,
            resets: 0,
            lowest,
            turned: None,
        };
        self.phase = Phase::Falling(piece);
        self.spawned = self.spawned.wrapping_add(1);
        self.keys.new_piece();
        self.sink_if_instant();
        self.report(|| Event::Spawned { letter });
        true
    }

    /// Brings the board and the pieces in line with rules that have changed.
    pub fn refit(&mut self) {
        let (width, rows) = (self.rules.width, self.rules.height + self.rules.buffer);
        if (width, rows) != (self.board.width(), self.board.rows()) {
            self.board = self.board.resized(width, rows);
        }
        let pieces = &self.rules.pieces;
        self.queue.retain(|&letter| pieces.get(letter).is_some());
        self.held = self.held.filter(|&letter| pieces.get(letter).is_some());
        if let Phase::Falling(piece) = &mut self.phase {
            piece.fall = piece.fall.min(self.rules.gravity);
            match pieces.index_of(piece.letter) {
                Some(index) => piece.index = index,
                None => self.phase = Phase::Spawning,
            }
        }
        self.free_piece();
    }

    /// After the board has changed under the falling piece: lifts it clear, or has it appear again.
    pub fn free_piece(&mut self) {
        let Some((def, &piece)) = self.falling() else {
            return;
        };
        let grid = self.grid();
        match (0..grid.ceiling).find_map(|lift| def.moved(&grid, piece.pose, (0, lift))) {
            Some(pose) => {
                let lowest = piece.lowest + pose.y - piece.pose.y;
                self.phase = Phase::Falling(Falling {
                    pose,
                    lowest,
                    ..piece
                });
            }
            None => self.take_back(),
        }
    }

    /// Takes this frame's step.
    #[inline]
    pub fn step(&mut self) -> Due {
        match &mut self.phase {
            Phase::Falling(_) => self.fall(),
            Phase::Spawning if self.wait == 0 => Due::Spawn,
            Phase::Spawning => {
                self.wait -= 1;
                Due::Nothing
            }
            Phase::Clearing {
                steps_left: 0 | 1, ..
            } => Due::Settle,
            Phase::Rising {
                steps_left: 0 | 1, ..
            } => self.rise(),
            Phase::Clearing { steps_left, .. } | Phase::Rising { steps_left, .. } => {
                *steps_left -= 1;
                Due::Nothing
            }
        }
    }

    /// How many steps from now on are sure to change nothing that can be seen.
    pub fn quiet_steps(&self) -> u32 {
        match &self.phase {
            Phase::Falling(_) if self.keys.any_merged() => 0,
            Phase::Falling(_) => self.quiet_falling_steps(),
            Phase::Spawning => self.wait,
            Phase::Clearing { steps_left, .. } | Phase::Rising { steps_left, .. } => {
                steps_left.saturating_sub(1)
            }
        }
    }
}
