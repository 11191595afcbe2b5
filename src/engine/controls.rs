//! What the player's actions do to the falling piece.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::events::Event;
use super::pieces::Turn;
use super::rules::{EarlyKeys, Rules};
use super::state::{Due, Engine, Phase};

/// Something that a key does.
// Its serde form is public, and some formats hold the position in this list: add to the end only.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Action {
    /// Shift one column left.
    Left,
    /// Shift one column right.
    Right,
    /// Soft drop.
    Down,
    /// Hard drop.
    Drop,
    /// Turn clockwise.
    Cw,
    /// Turn counter-clockwise.
    Ccw,
    /// Turn by 180°.
    Flip,
    /// Swap with the hold box.
    Hold,
    /// Shift left as far as the piece goes.
    SlideLeft,
    /// Shift right as far as the piece goes.
    SlideRight,
    /// The first of a mode's own actions.
    Special1,
    /// The second of a mode's own actions.
    Special2,
}

impl Action {
    pub(crate) const NAMED: [(&str, Self); 12] = [
        ("left", Self::Left),
        ("right", Self::Right),
        ("down", Self::Down),
        ("drop", Self::Drop),
        ("cw", Self::Cw),
        ("ccw", Self::Ccw),
        ("flip", Self::Flip),
        ("hold", Self::Hold),
        ("slide-left", Self::SlideLeft),
        ("slide-right", Self::SlideRight),
        ("special-1", Self::Special1),
        ("special-2", Self::Special2),
    ];

    /// The name that scenarios, scripts and settings use.
    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }

    pub(crate) fn turn(self) -> Option<Turn> {
        match self {
            Self::Cw => Some(Turn::Clockwise),
            Self::Ccw => Some(Turn::Counter),
            Self::Flip => Some(Turn::Half),
            _ => None,
        }
    }

    /// -1 for left, 1 for right, 0 for anything else.
    pub(crate) fn sideways(self) -> i32 {
        match self {
            Self::Left | Self::SlideLeft => -1,
            Self::Right | Self::SlideRight => 1,
            _ => 0,
        }
    }

    pub(crate) fn is_slide(self) -> bool {
        matches!(self, Self::SlideLeft | Self::SlideRight)
    }

    /// Which of the mode's own actions this is.
    pub(crate) fn special(self) -> Option<usize> {
        (self as usize).checked_sub(Self::Special1 as usize)
    }
}

/// What happened to the key of an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Stroke {
    /// It went down.
    Press,
    /// It is being held.
    Repeat,
    /// It came up.
    Release,
}

impl Stroke {
    pub const NAMED: [(&str, Self); 3] = [
        ("press", Self::Press),
        ("repeat", Self::Repeat),
        ("release", Self::Release),
    ];

    /// The name that scripts and replays use.
    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }
}

impl Rules {
    pub fn allows(&self, action: Action) -> bool {
        match action {
            Action::Cw | Action::Ccw => self.turns,
            Action::Flip => self.turns && self.half_turns,
            Action::Drop => self.hard_drop,
            Action::Hold => self.hold,
            _ => true,
        }
    }
}

/// The most keys that wait for a piece or for a merged move.
const MAX_WAITING_KEYS: usize = 32;

#[derive(Clone, Debug, Default)]
pub struct Keys {
    early: VecDeque<Action>,
    merged: Vec<Action>,
    held_turn: Option<Action>,
    /// Without releases on the tape, a turn counts as held only until the next piece.
    releases_seen: bool,
    /// Soft drop was pressed since this piece appeared.
    down_is_fresh: bool,
}

impl Keys {
    pub(super) fn new_piece(&mut self) {
        self.down_is_fresh = false;
    }

    pub(super) fn piece_locked(&mut self) {
        self.merged.clear();
        self.held_turn = self.held_turn.filter(|_| self.releases_seen);
    }

    pub(super) fn any_merged(&self) -> bool {
        !self.merged.is_empty()
    }
}

impl Engine {
    /// Whether the next piece should appear at once, so that this key applies to it.
    pub fn key_hastens_spawn(&self, stroke: Stroke) -> bool {
        let ready = matches!(self.phase, Phase::Spawning) && self.wait == 0;
        ready && stroke != Stroke::Release && self.rules.early_keys == EarlyKeys::Keep
    }

    pub fn key(&mut self, action: Action, stroke: Stroke) -> Due {
        self.track(action, stroke);
        if stroke == Stroke::Release || !self.rules.allows(action) {
            return Due::Nothing;
        }
        if self.falling().is_none() {
            self.keep_for_next_piece(action, stroke);
            return Due::Nothing;
        }
        self.keys.down_is_fresh |= (action, stroke) == (Action::Down, Stroke::Press);
        if action == Action::Down && !self.takes_held_soft_drop() {
            return Due::Nothing;
        }
        if self.rules.merge_frames == 0 {
            return self.perform(action);
        }
        if self.keys.merged.len() < MAX_WAITING_KEYS {
            self.keys.merged.push(action);
        }
        Due::Nothing
    }

    /// Whether a soft-drop key that is being held moves this piece.
    pub fn takes_held_soft_drop(&self) -> bool {
        self.keys.down_is_fresh || self.rules.soft_drop_carries
    }

    fn track(&mut self, action: Action, stroke: Stroke) {
        match stroke {
            Stroke::Press => {
                self.stats.keys = self.stats.keys.saturating_add(1);
                self.keys.held_turn = action.turn().map(|_| action).or(self.keys.held_turn);
            }
            Stroke::Release => {
                self.keys.releases_seen = true;
                self.keys.held_turn = self.keys.held_turn.filter(|&held| held != action);
            }
            Stroke::Repeat => {}
        }
    }

    fn keep_for_next_piece(&mut self, action: Action, stroke: Stroke) {
        // A drop would throw away a piece that the player has not seen yet.
        let wanted = self.rules.early_keys == EarlyKeys::Keep
            && stroke == Stroke::Press
            && action != Action::Drop;
        if wanted && self.keys.early.len() < MAX_WAITING_KEYS {
            self.keys.early.push_back(action);
        }
    }

    pub(super) fn early_turn(&self) -> Option<Turn> {
        let applies = |&held: &Action| {
            self.rules.early_keys == EarlyKeys::HeldTurn && self.rules.allows(held)
        };
        self.keys.held_turn.filter(applies)?.turn()
    }

    /// Performs the oldest key that was kept for this piece, if there is one.
    pub fn perform_early_key(&mut self) -> Option<Due> {
        self.falling()?;
        let action = self.keys.early.pop_front()?;
        Some(self.perform(action))
    }

    /// Makes one move of the keys gathered so far, if this is the frame for it.
    #[inline]
    pub fn perform_merged_keys(&mut self) -> Due {
        if self.keys.merged.is_empty()
            || !(self.frame + 1).is_multiple_of(self.rules.merge_frames.max(1))
        {
            return Due::Nothing;
        }
        let keys = std::mem::take(&mut self.keys.merged);
        let pressed = |action| keys.contains(&action);
        let either = |a, b| (pressed(a) != pressed(b)).then(|| if pressed(a) { a } else { b });
        let alone = |action| pressed(action).then_some(action);
        let parts = [
            alone(Action::Hold),
            alone(Action::Down),
            either(Action::SlideLeft, Action::SlideRight).or(either(Action::Left, Action::Right)),
            either(Action::Cw, Action::Ccw).or(alone(Action::Flip)),
            alone(Action::Drop),
        ];
        let mut locks = false;
        for action in parts.into_iter().flatten() {
            match self.perform(action) {
                Due::Hold => return Due::Hold,
                due => locks |= due == Due::Lock,
            }
        }
        if locks && self.grounded() {
            Due::Lock
        } else {
            Due::Nothing
        }
    }

    fn perform(&mut self, action: Action) -> Due {
        match action {
            Action::Down => return self.soft_drop(),
            Action::Drop => return self.hard_drop(),
            Action::Hold if self.can_hold() => return Due::Hold,
            Action::Left | Action::Right => self.shift_by(action.sideways(), 1),
            Action::SlideLeft | Action::SlideRight => self.shift_by(action.sideways(), usize::MAX),
            _ => action.turn().into_iter().for_each(|turn| self.turn(turn)),
        }
        Due::Nothing
    }

    fn shift_by(&mut self, direction: i32, most: usize) {
        let steps = (0..most).take_while(|_| self.shift(direction)).count() as i32;
        if steps > 0 {
            self.report(|| Event::Shifted {
                columns: steps * direction,
            });
        }
    }

    fn shift(&mut self, dx: i32) -> bool {
        let moved = self
            .falling()
            .and_then(|(def, piece)| def.moved(&self.grid(), piece.pose, (dx, 0)));
        moved.map(|pose| self.steer(pose, None)).is_some()
    }

    fn turn(&mut self, turn: Turn) {
        let Some((def, piece)) = self.falling() else {
            return;
        };
        let Some(turned) = def.turned(&self.grid(), piece.pose, turn) else {
            return;
        };
        let kicked = turned.pose.x != piece.pose.x || turned.pose.y != piece.pose.y;
        self.steer(turned.pose, Some(turned.last_kick));
        self.report(|| Event::Turned { turn, kicked });
    }

    fn soft_drop(&mut self) -> Due {
        if self.drop_rows(1) == 0 {
            return if self.rules.soft_drop_locks {
                Due::Lock
            } else {
                Due::Nothing
            };
        }
        self.dropped_by_hand(self.rules.soft_drop_points);
        self.report(|| Event::Lowered);
        Due::Nothing
    }

    fn hard_drop(&mut self) -> Due {
        let rows = self.drop_rows(i32::MAX);
        if rows > 0 {
            self.dropped_by_hand(self.rules.hard_drop_points * i64::from(rows));
            if let Some((letter, cells)) = self
                .falling()
                .map(|(def, piece)| (def.letter, def.cells(piece.pose)))
            {
                self.report(|| Event::Dropped {
                    letter,
                    cells: cells.collect(),
                    rows,
                });
            }
        }
        if self.rules.hard_drop_locks {
            Due::Lock
        } else {
            Due::Nothing
        }
    }

    fn dropped_by_hand(&mut self, points: i64) {
        self.score = self.score.saturating_add(points);
        let gravity = self.rules.gravity;
        if let Some(piece) = self.piece_mut() {
            piece.fall = gravity;
        }
    }
}
