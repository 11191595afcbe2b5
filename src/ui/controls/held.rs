//! Auto-shift: repeating the keys that are down, where the terminal tells when they go up.
//!
//! `Controls` presses and releases keys, and calls `frame` before each step. A key's time runs with
//! the game's frames, and only repeats that would do something go on the tape.

use std::time::Duration;

use crate::engine::{Action, AutoShift, EarlyKeys, Engine, Stroke};
use crate::play::{FRAME_TIME, Game, Input};
use crate::store::{Command, Config};
use crate::term::Keystroke;
use crate::ui::context::Context;
use crate::ui::keyboard::{DownKey, Keyboard};

#[derive(Default)]
pub struct HeldKeys {
    /// Oldest first.
    keys: Vec<HeldKey>,
}

struct HeldKey {
    key: Keystroke,
    action: Action,
    time: Duration,
    repeats: u32,
    /// It was pressed between two pieces, and so is meant for the next.
    awaits_piece: bool,
}

/// How long a held key waits before its first repeat, and then between repeats.
#[derive(Clone, Copy)]
struct RepeatTimes {
    delay: Duration,
    interval: Duration,
}

impl HeldKeys {
    pub fn press(&mut self, key: &Keystroke, action: Action, game: &mut Game) {
        self.keys.retain(|held| !held.key.is_same_key(key));
        self.keys.push(HeldKey {
            key: *key,
            action,
            time: Duration::ZERO,
            repeats: 0,
            awaits_piece: game.engine().falling().is_none(),
        });
        game.press(action);
    }

    pub fn release(&mut self, is_up: impl Fn(&Keystroke) -> bool, game: &mut Game) {
        for held in self.keys.extract_if(.., |held| is_up(&held.key)) {
            game.apply(Input::Key(held.action, Stroke::Release));
        }
    }

    /// Presses a key that went down while the game took none, as in a countdown or a pause. It is
    /// as charged as it would have been, and if it is fully so the press is its first repeat.
    fn take_up(&mut self, down: &DownKey, shift: RepeatTimes, game: &mut Game, cx: &Context) {
        let Some(Command::Play(action)) = down.command else {
            return;
        };
        let is_known = self.keys.iter().any(|held| held.key.is_same_key(&down.key));
        if is_known || !counts_while_held(action, &game.engine()) {
            return;
        }
        self.press(&down.key, action, game);
        if let Some(held) = self.keys.last_mut().filter(|held| held.is_shift()) {
            held.time = down.held_for(cx.now).min(shift.delay);
            held.repeats = u32::from(held.time == shift.delay);
        }
    }

    pub fn frame(&mut self, game: &mut Game, cx: &Context) {
        let config = &cx.home.config;
        let shift = RepeatTimes::of_shift(&game.engine(), config);
        let soft_drop = RepeatTimes::of_soft_drop(config);
        self.release(|key| !cx.keyboard.is_down(key), game);
        for down in cx.keyboard.down() {
            self.take_up(down, shift, game, cx);
        }
        // The direction pressed last wins, while the other goes on charging.
        let leading = self.keys.iter().rposition(HeldKey::is_shift);
        for (index, key) in self.keys.iter_mut().enumerate() {
            if key.action == Action::Down {
                key.press_for_new_piece(game);
                repeat_soft_drop(game, key.advance(soft_drop), config);
            } else {
                let due = key.advance(shift);
                if Some(index) == leading {
                    repeat_shift(game, key.action, due);
                }
            }
        }
    }
}

pub fn is_any_repeating(keyboard: &Keyboard) -> bool {
    let repeats = |down: &DownKey| matches!(down.command, Some(Command::Play(it)) if repeats(it));
    keyboard.down().iter().any(repeats)
}

fn repeats(action: Action) -> bool {
    matches!(action, Action::Left | Action::Right | Action::Down)
}

/// A drop, a hold or a turn happens once. But some rules turn a new piece by the key that is held.
fn counts_while_held(action: Action, engine: &Engine) -> bool {
    let turns_new_pieces = engine.rules.early_keys == EarlyKeys::HeldTurn;
    repeats(action) || (action.turn().is_some() && turns_new_pieces && engine.falling().is_none())
}

impl RepeatTimes {
    /// A rule set's own auto-shift comes before the player's.
    fn of_shift(engine: &Engine, config: &Config) -> Self {
        match engine.rules.auto_shift {
            Some(AutoShift { delay, interval }) => Self {
                delay: FRAME_TIME * delay,
                interval: FRAME_TIME * interval,
            },
            None => Self {
                delay: Duration::from_millis(config.shift_delay_ms.into()),
                interval: Duration::from_millis(config.shift_rate_ms.into()),
            },
        }
    }

    fn of_soft_drop(config: &Config) -> Self {
        let interval = Duration::from_millis(config.soft_drop_ms.into());
        Self {
            delay: interval,
            interval,
        }
    }
}

impl HeldKey {
    fn is_shift(&self) -> bool {
        matches!(self.action, Action::Left | Action::Right)
    }

    /// Most rules heed a held soft drop only if it was pressed for the piece in play.
    fn press_for_new_piece(&mut self, game: &mut Game) {
        if self.awaits_piece && game.engine().falling().is_some() {
            self.awaits_piece = false;
            if !game.engine().takes_held_soft_drop() {
                game.press(self.action);
            }
        }
    }

    /// Lets a frame pass, and tells how many repeats fell due in it.
    fn advance(&mut self, times: RepeatTimes) -> u32 {
        // The key went down somewhere within the first frame: call it the middle.
        self.time += if self.time.is_zero() {
            FRAME_TIME / 2
        } else {
            FRAME_TIME
        };
        let Some(charged) = self.time.checked_sub(times.delay) else {
            return 0;
        };
        if times.interval.is_zero() {
            return u32::MAX;
        }
        let total = (charged.as_micros() / times.interval.as_micros()) as u32 + 1;
        let due = total.saturating_sub(self.repeats);
        self.repeats = total;
        due
    }
}

/// Several shifts that reach the wall go on the tape as one slide.
fn repeat_shift(game: &mut Game, action: Action, due: u32) {
    let room = room_to_move(&game.engine(), action).unwrap_or(0);
    if room > 1 && due >= room {
        let slide = if action == Action::Left {
            Action::SlideLeft
        } else {
            Action::SlideRight
        };
        repeat(game, slide, 1);
    } else {
        repeat(game, action, due.min(room));
    }
}

/// Where pushing a piece that has landed locks it, a held key does that too, unless it is instant.
fn repeat_soft_drop(game: &mut Game, due: u32, config: &Config) {
    let engine = game.engine();
    if !engine.takes_held_soft_drop() {
        return;
    }
    let may_lock = engine.rules.soft_drop_locks && config.soft_drop_ms > 0;
    let useful = match room_to_move(&engine, Action::Down) {
        Some(0) if may_lock => 1,
        Some(room) => room,
        None => 0,
    };
    drop(engine);
    repeat(game, Action::Down, due.min(useful));
}

fn repeat(game: &mut Game, action: Action, count: u32) {
    for _ in 0..count {
        game.apply(Input::Key(action, Stroke::Repeat));
    }
}

/// How far shifts or soft drops can take the piece, if there is one.
fn room_to_move(engine: &Engine, action: Action) -> Option<u32> {
    let (def, piece) = engine.falling()?;
    let upwards = if action == Action::Down { -1 } else { 0 };
    let end = def.slid(&engine.grid(), piece.pose, (action.sideways(), upwards));
    Some(end.x.abs_diff(piece.pose.x) + end.y.abs_diff(piece.pose.y))
}
