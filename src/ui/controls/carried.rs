//! Going on with a held key that the terminal has stopped repeating, for one of two players.
//!
//! A terminal without releases repeats only the last key that went down, so the neighbour's next
//! key silences this player's for good, and nothing tells when it goes up. A key that was seen to
//! be repeating just then is taken to stay down: it is carried on as far as the piece can go, or
//! until its owner's next key. One that had not begun to repeat looks exactly like a tap, and is
//! left as one. So that soft drop needs no repeats at all, two taps carry it on too.
//!
//! `Controls` has [`CarriedKey`] hear every key of both players, and calls `frame` before a step.

use std::ops::Range;
use std::time::{Duration, Instant};

use super::times::RepeatTimes;
use super::{held, repeats};
use crate::engine::Action;
use crate::play::{FRAME_TIME, Game};
use crate::store::Handling;
use crate::ui::keyboard::{BURST_GAP, REPEAT_GAP};

/// Between two taps that send the piece down.
const DOUBLE_TAP: Range<Duration> = REPEAT_GAP..Duration::from_millis(300);

#[derive(Default)]
pub struct CarriedKey {
    latest: Option<OwnKey>,
    run: Option<Run>,
}

#[derive(Clone, Copy)]
struct OwnKey {
    action: Action,
    at: Instant,
    /// Which piece was in play.
    piece: u32,
    /// It came from the terminal's repeating.
    is_repeat: bool,
}

struct Run {
    action: Action,
    piece: u32,
    /// This also ends it where a script refuses the key, or has it do something else.
    moves_left: u32,
    /// Until the next move.
    wait: Duration,
}

impl CarriedKey {
    /// After the game has had it.
    pub fn own_key(&mut self, action: Action, game: &Game, now: Instant) {
        let piece = game.engine().spawned;
        let previous = self.latest.filter(|latest| latest.action == action);
        let came_after =
            |gaps: Range<Duration>| previous.filter(|it| gaps.contains(&(now - it.at)));
        let is_second_tap =
            came_after(DOUBLE_TAP).is_some_and(|it| !it.is_repeat && it.piece == piece);
        // Keys that were held up on the way come together, and are of the kind before them.
        let is_repeat = came_after(BURST_GAP..REPEAT_GAP).is_some()
            || came_after(Duration::ZERO..BURST_GAP).is_some_and(|it| it.is_repeat);
        self.latest = Some(OwnKey {
            action,
            at: now,
            piece,
            is_repeat,
        });
        self.run = Run::of(action, game).filter(|_| action == Action::Down && is_second_tap);
    }

    pub fn neighbours_key(&mut self, game: &Game, now: Instant) {
        let was_repeating = |key: &mut OwnKey| key.is_repeat && now - key.at < REPEAT_GAP;
        if let Some(cut_off) = self.latest.take_if(was_repeating) {
            self.run = Run::of(cut_off.action, game);
        }
    }

    pub fn is_running(&self) -> bool {
        self.run.is_some()
    }

    pub fn frame(&mut self, game: &mut Game, handling: &Handling) {
        self.run.take_if(|run| !run.go_on(game, handling));
    }
}

impl Run {
    fn of(action: Action, game: &Game) -> Option<Self> {
        if !held::repeats(action) {
            return None;
        }
        let engine = game.engine();
        let room = repeats::room_to_move(&engine, action)?;
        Some(Self {
            action,
            piece: engine.spawned,
            moves_left: room,
            wait: FRAME_TIME,
        })
    }

    /// False once it is over. It never pushes a piece that has landed, which could lock it.
    fn go_on(&mut self, game: &mut Game, handling: &Handling) -> bool {
        let room = repeats::room_to_move(&game.engine(), self.action).unwrap_or(0);
        let room = room.min(self.moves_left);
        if room == 0 || game.engine().spawned != self.piece || game.view().prompt().is_some() {
            return false;
        }
        let times = RepeatTimes::of(self.action, &game.engine(), handling);
        let due = times.count_down(&mut self.wait, FRAME_TIME).min(room);
        repeats::make(self.action, due, times, game);
        self.moves_left -= due;
        true
    }
}
