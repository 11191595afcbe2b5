//! Keys from a terminal that reports no releases, where holding one looks like pressing it again
//! and again.
//!
//! `Controls` passes on each key, and calls `frame` before each step. The gaps between keys tell
//! repeats from presses. The system's first repeat comes late enough to pass for a press, so a key
//! that would throw the next piece away is held back until it is clear that no repeats follow it.

use std::ops::Range;
use std::time::{Duration, Instant};

use super::limit::SpeedLimit;
use crate::engine::{Action, Stroke};
use crate::play::{Game, Input};
use crate::ui::context::Context;
use crate::ui::keyboard::{BURST_GAP, REPEAT_GAP};

/// Soft drops this close together count as one that is held.
const SOFT_DROP_GAP: Duration = Duration::from_millis(250);
/// When systems send the first repeat of a held key.
const FIRST_REPEAT: Range<Duration> = Duration::from_millis(180)..Duration::from_millis(750);

#[derive(Default)]
pub struct TypedKeys {
    last: Option<TypedKey>,
}

#[derive(Clone, Copy)]
struct TypedKey {
    action: Action,
    stroke: Stroke,
    at: Instant,
    /// Which piece was in play.
    piece: u32,
    /// It has not reached the game, because it may be the first repeat of a held key.
    is_held_back: bool,
    /// It was pressed between two pieces, and has been held since.
    awaits_piece: bool,
    /// The other player's key has come since, so the terminal cannot be repeating this one.
    is_cut_off: bool,
}

impl TypedKeys {
    pub fn key(&mut self, action: Action, limit: &mut SpeedLimit, cx: &Context, game: &mut Game) {
        let now = cx.now;
        let previous = self.last.filter(|last| last.action == action);
        let stroke = match previous {
            Some(previous) => previous.stroke_of_next(now),
            // It has been held since before the game began.
            None if action == Action::Drop && cx.keyboard.repeats() => Stroke::Repeat,
            None => Stroke::Press,
        };
        let has_piece = game.engine().falling().is_some();
        let was_waiting = previous.is_some_and(|previous| previous.awaits_piece);
        if stroke == Stroke::Press {
            self.let_through(game);
        }
        let piece = game.engine().stats.pieces;
        let is_held_back = stroke == Stroke::Press
            && throws_piece_away(action, game)
            && previous.is_some_and(|previous| previous.may_repeat_onto(piece, now));
        let is_early = was_waiting || (stroke == Stroke::Press && !is_held_back);
        self.last = Some(TypedKey {
            action,
            stroke,
            at: now,
            piece,
            is_held_back,
            awaits_piece: action == Action::Down && is_early && !has_piece,
            is_cut_off: false,
        });
        if was_waiting && has_piece && !is_held_back {
            return game.press(action);
        }
        let is_held_hard_drop = action == Action::Drop && stroke == Stroke::Repeat;
        if !is_held_back && !is_held_hard_drop && limit.admits(action, stroke, game, now) {
            game.apply(Input::Key(action, stroke));
        }
    }

    pub fn neighbours_key(&mut self) {
        if let Some(last) = &mut self.last {
            last.is_cut_off = true;
        }
    }

    pub fn frame(&mut self, game: &mut Game, now: Instant) {
        if self.last.is_some_and(|last| now - last.at >= REPEAT_GAP) {
            self.let_through(game);
        }
    }

    pub fn is_holding_back(&self) -> bool {
        self.last.is_some_and(|last| last.is_held_back)
    }

    /// A key that was held back turns out to be a real press.
    fn let_through(&mut self, game: &mut Game) {
        if let Some(last) = &mut self.last
            && last.is_held_back
        {
            last.is_held_back = false;
            last.piece = game.engine().stats.pieces;
            game.press(last.action);
        }
    }
}

impl TypedKey {
    /// What the same key is, if it comes again now.
    fn stroke_of_next(self, now: Instant) -> Stroke {
        let gap = now - self.at;
        let longest_repeat = match self.action {
            Action::Down if self.is_held_back => REPEAT_GAP,
            Action::Down => SOFT_DROP_GAP,
            Action::Left | Action::Right | Action::Drop if gap < BURST_GAP => return self.stroke,
            Action::Left | Action::Right | Action::Drop => REPEAT_GAP,
            _ => return Stroke::Press,
        };
        if gap < longest_repeat {
            Stroke::Repeat
        } else {
            Stroke::Press
        }
    }

    /// Whether the same key now may be this one's first repeat, with another piece in play.
    fn may_repeat_onto(self, piece: u32, now: Instant) -> bool {
        let is_in_time = FIRST_REPEAT.contains(&(now - self.at));
        self.stroke == Stroke::Press && self.piece != piece && is_in_time && !self.is_cut_off
    }
}

fn throws_piece_away(action: Action, game: &Game) -> bool {
    match action {
        Action::Drop => true,
        Action::Down => game.engine().rules.soft_drop_locks,
        _ => false,
    }
}
