//! One board's state, and its step from phase to phase.
//!
//! [`Engine::step`] is called once a frame. The other files of this folder each add the methods for
//! one part of a piece's life: `spawning`, `keys` and `controls`, `gravity`, `locking`, `resolving`
//! and `garbage`.

use std::collections::VecDeque;

use super::action::Action;
use super::block::{Dealt, OwnBlocks};
use super::board::Board;
use super::controls::Move;
use super::events::{Event, TimedEvent};
use super::falling::Falling;
use super::finesse::Finesse;
use super::garbage::Waiting;
use super::grid::Grid;
use super::keys::KeyMemory;
use super::locking::Lock;
use super::random::{Random, Stream};
use super::resolving::{Popped, Resolution};
use super::rules::Rules;
use super::shape::Offset;
use super::stats::Stats;

#[derive(Clone, Debug, PartialEq)]
pub enum Phase {
    /// Between two pieces.
    Spawning,
    Falling(Falling),
    /// Full rows stay on the board for the clear delay.
    Clearing {
        lock: Lock,
        steps_left: u32,
    },
    /// Garbage comes in a row at a time.
    Rising {
        rows_left: u32,
        steps_left: u32,
    },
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
    /// The turn of this key has collided.
    Kicks(Action),
}

#[derive(Clone, Debug)]
pub struct Engine {
    pub rules: Rules,
    pub board: Board,
    pub phase: Phase,
    /// Those of the falling piece. They are kept here so that a search can copy it for nothing.
    pub falling_blocks: OwnBlocks,
    /// How far the latest turn was kicked.
    pub last_kick: Offset,
    /// Steps that the next piece still waits.
    pub wait: u32,
    /// Every piece that has been dealt and has not appeared; the first few are the previews.
    pub queue: VecDeque<Dealt>,
    pub held: Option<Dealt>,
    /// Since the last lock.
    pub holds_used: u32,
    /// The frame in which the cooldown of hold is over.
    pub(super) hold_ready_at: u32,
    pub waiting: Waiting,
    /// A block has gone off the top where the rules forbid it, and nobody has dealt with that yet.
    pub is_pushed_out: bool,
    pub resolution: Option<Resolution>,
    /// How many steps of the latest resolution have cleared something.
    pub chain: u32,
    pub(super) popped: Vec<Popped>,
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
    /// Those that the scripts have not heard of yet; collected only if they listen.
    pub moves: Option<Vec<Move>>,
    pub(super) keys: KeyMemory,
    pub(super) finesse: Finesse,
    /// By [`Stream`].
    pub(super) streams: [Random; 3],
}

impl Engine {
    pub fn new(rules: Rules, seed: u64) -> Self {
        Self {
            board: Board::new(rules.width, rules.rows()),
            rules,
            phase: Phase::Spawning,
            falling_blocks: None,
            last_kick: (0, 0),
            wait: 0,
            queue: VecDeque::new(),
            held: None,
            holds_used: 0,
            hold_ready_at: 0,
            waiting: Waiting::default(),
            is_pushed_out: false,
            resolution: None,
            chain: 0,
            popped: Vec::new(),
            frame: 0,
            score: 0,
            lines: 0,
            level: 0,
            combo: 0,
            streak: false,
            spawned: 0,
            stats: Stats::default(),
            events: None,
            moves: None,
            keys: KeyMemory::default(),
            finesse: Finesse::default(),
            streams: std::array::from_fn(|stream| Random::new(seed, stream as u64)),
        }
    }

    /// An empty board and new generators; the totals and the clock carry over.
    pub fn start_round(&mut self, seed: u64) {
        let old = std::mem::replace(self, Self::new(self.rules.clone(), seed));
        self.frame = old.frame;
        self.score = old.score;
        self.lines = old.lines;
        self.level = old.level;
        self.spawned = old.spawned;
        self.stats = old.stats;
        self.events = old.events;
        self.moves = old.moves;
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

    /// Brings the board and the pieces in line with rules that have changed.
    pub fn refit(&mut self) {
        let width = self.rules.width;
        let rows = self.rules.rows();
        if width != self.board.width() || rows != self.board.rows() {
            self.board = self.board.resized(width, rows);
        }
        let pieces = &self.rules.pieces;
        self.queue
            .retain(|piece| pieces.get(piece.letter).is_some());
        self.held
            .take_if(|piece| pieces.get(piece.letter).is_none());
        if let Phase::Falling(piece) = &mut self.phase {
            piece.fall = piece.fall.min(self.rules.gravity);
            match pieces.index_of(piece.letter) {
                Some(index) => piece.index = index,
                None => {
                    self.take_piece();
                }
            }
        }
        self.free_piece();
    }

    /// Takes this frame's step.
    #[inline]
    pub fn step(&mut self) -> Due {
        let may_spawn = self.may_spawn();
        match &mut self.phase {
            Phase::Falling(_) => self.noting_move(None, Self::fall),
            Phase::Spawning if !may_spawn => Due::Nothing,
            Phase::Spawning if self.wait == 0 => Due::Spawn,
            Phase::Spawning => {
                self.wait -= 1;
                Due::Nothing
            }
            Phase::Clearing { steps_left, .. } | Phase::Rising { steps_left, .. }
                if *steps_left > 1 =>
            {
                *steps_left -= 1;
                Due::Nothing
            }
            Phase::Clearing { .. } => Due::Settle,
            &mut Phase::Rising { rows_left, .. } => self.rise(rows_left),
        }
    }

    /// How many steps from now on are sure to change nothing that can be seen.
    pub fn quiet_steps(&self) -> u32 {
        self.calm_steps().min(self.quiet_steps_of_phase())
    }

    /// And how many change nothing but what the piece's own course does.
    pub fn calm_steps(&self) -> u32 {
        let to_resolve = self.resolution.iter().map(|resolution| resolution.due);
        let to_get_ready = self.waiting.attacks().map(|attack| attack.ready_at);
        let dues = to_resolve.chain(to_get_ready.filter(|&frame| frame > self.frame));
        let waits = dues.map(|frame| frame.saturating_sub(self.frame));
        waits.fold(u32::MAX, u32::min)
    }

    fn quiet_steps_of_phase(&self) -> u32 {
        match &self.phase {
            Phase::Falling(_) if self.keys.any_merged() => 0,
            Phase::Falling(_) => self.quiet_falling_steps(),
            Phase::Spawning if !self.may_spawn() => u32::MAX,
            Phase::Spawning => self.wait,
            Phase::Clearing { steps_left, .. } | Phase::Rising { steps_left, .. } => {
                steps_left.saturating_sub(1)
            }
        }
    }
}
