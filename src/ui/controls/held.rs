//! Auto-shift: repeating the keys that are down, where the terminal tells when they go up.
//!
//! `Controls` presses and releases keys, calls `frame` before each step, and `poll` whenever the
//! program wakes. A key's time is real time, so a repeat comes at its millisecond. But no call
//! takes more than a frame of it: frames that run late each get their share, and a stall none.

use std::time::{Duration, Instant};

use super::repeats;
use super::times::{RepeatTimes, has_cursor, pause_after};
use crate::engine::{Action, EarlyKeys, Engine, Stroke};
use crate::play::{FRAME_TIME, Game, Input};
use crate::store::{Handling, Player};
use crate::term::Keystroke;
use crate::ui::context::Context;
use crate::ui::keyboard::{DownKey, Keyboard};

#[derive(Default)]
pub struct HeldKeys {
    player: Player,
    /// Oldest first.
    keys: Vec<HeldKey>,
    /// Up to when their time has been counted.
    clock: Option<Instant>,
    /// From then until the next repeat that would do something.
    next_useful: Option<Duration>,
    /// The wait of the shift that last led, for rules under which a charge is handed on.
    last_wait: Option<Duration>,
    /// The piece did not follow a repeat, so they come once a frame until it does.
    is_unheeded: bool,
}

struct HeldKey {
    key: Keystroke,
    action: Action,
    /// Until its next repeat.
    wait: Duration,
    /// It was pressed between two pieces, and so is meant for the next.
    awaits_piece: bool,
}

impl HeldKeys {
    pub fn of(player: Player) -> Self {
        Self {
            player,
            ..Self::default()
        }
    }

    /// A key that is not in time is held without having been pressed.
    pub fn press(
        &mut self,
        key: &Keystroke,
        action: Action,
        is_in_time: bool,
        game: &mut Game,
        cx: &Context,
    ) {
        self.poll(game, cx);
        self.clock = Some(cx.now);
        self.is_unheeded = false;
        let handling = cx.home.config.handling_of(self.player);
        let pause = pause_after(action, &game.engine(), handling);
        for held in self.keys.iter_mut().filter(|held| held.is_shift()) {
            held.wait = held.wait.max(pause);
        }
        self.add(key, action, game, handling);
        if is_in_time {
            game.press(action);
        }
    }

    fn add(&mut self, key: &Keystroke, action: Action, game: &Game, handling: &Handling) {
        let engine = game.engine();
        let mut held = HeldKey {
            key: *key,
            action,
            wait: RepeatTimes::of(action, &engine, handling).delay,
            awaits_piece: engine.falling().is_none(),
        };
        if held.is_charge_frozen(&engine) {
            held.wait = self.last_wait.unwrap_or(held.wait);
        }
        held.charge_if_blocked(&engine);
        if held.is_shift() {
            self.last_wait = Some(held.wait);
        }
        self.keys.retain(|other| !other.key.is_same_key(key));
        self.keys.push(held);
    }

    pub fn release(&mut self, is_up: impl Fn(&Keystroke) -> bool, game: &mut Game) {
        for held in self.keys.extract_if(.., |held| is_up(&held.key)) {
            game.apply(Input::Key(held.action, Stroke::Release));
            self.next_useful = None;
        }
    }

    /// Presses a key that went down while the game took none, as in a countdown or a pause. It is
    /// as charged as it would have been, and if it is fully so the press is its first repeat.
    fn take_up(&mut self, down: &DownKey, game: &mut Game, cx: &Context) {
        let Some(action) = down.action_for(self.player) else {
            return;
        };
        let is_known = self.keys.iter().any(|held| held.key.is_same_key(&down.key));
        if is_known || !counts_while_held(action, &game.engine()) {
            return;
        }
        let handling = cx.home.config.handling_of(self.player);
        let times = RepeatTimes::of(action, &game.engine(), handling);
        let charges_early = game.engine().rules.early_charge;
        self.add(&down.key, action, game, handling);
        game.press(action);
        let added = self.keys.last_mut();
        if let Some(held) = added.filter(|held| held.is_shift() && charges_early) {
            let left = times.delay.saturating_sub(down.held_for(cx.now));
            // The press counts from the start of the frame that has just passed.
            let after_press = times.interval.saturating_sub(FRAME_TIME);
            held.wait = if left.is_zero() { after_press } else { left };
        }
    }

    pub fn frame(&mut self, game: &mut Game, cx: &Context) {
        self.release(|key| !cx.keyboard.is_down(key), game);
        self.repeat(game, cx);
        for down in cx.keyboard.down() {
            self.take_up(down, game, cx);
        }
    }

    pub fn poll(&mut self, game: &mut Game, cx: &Context) {
        self.next_useful = None;
        if self.is_unheeded || !game.is_running() || game.view().prompt().is_some() {
            return;
        }
        self.repeat(game, cx);
        self.clock = Some(cx.now);
        let handling = cx.home.config.handling_of(self.player);
        self.next_useful = self.next_useful(&game.engine(), handling);
    }

    pub fn wake_at(&self) -> Option<Instant> {
        Some(self.clock? + self.next_useful?)
    }

    /// A key with no wait left repeats as soon as it can, and only a step or a key frees it.
    fn next_useful(&self, engine: &Engine, handling: &Handling) -> Option<Duration> {
        let leading = self.leading_shift();
        let mut waits = Vec::new();
        for (index, key) in self.keys.iter().enumerate() {
            let times = RepeatTimes::of(key.action, engine, handling);
            let repeats = key.is_upright(engine) || Some(index) == leading;
            if repeats && !key.wait.is_zero() && repeats::useful(key.action, times, engine) > 0 {
                waits.push(key.wait);
            }
        }
        waits.into_iter().min().filter(|_| !self.is_unheeded)
    }

    /// The direction pressed last wins, while the other goes on charging.
    fn leading_shift(&self) -> Option<usize> {
        self.keys.iter().rposition(HeldKey::is_shift)
    }

    fn advance_clock(&mut self, now: Instant) -> Duration {
        let from = self.clock.filter(|_| !self.keys.is_empty()).unwrap_or(now);
        let elapsed = now.saturating_duration_since(from).min(FRAME_TIME);
        self.clock = Some(from + elapsed);
        elapsed
    }

    fn repeat(&mut self, game: &mut Game, cx: &Context) {
        let handling = cx.home.config.handling_of(self.player);
        let elapsed = self.advance_clock(cx.now);
        let leading = self.leading_shift();
        self.is_unheeded = false;
        for (index, key) in self.keys.iter_mut().enumerate() {
            let is_upright = key.is_upright(&game.engine());
            if !(is_upright || key.is_shift()) || key.is_charge_frozen(&game.engine()) {
                continue;
            }
            key.press_for_new_piece(game);
            let times = RepeatTimes::of(key.action, &game.engine(), handling);
            let due = times.count_down(&mut key.wait, elapsed);
            let is_leading = Some(index) == leading;
            if due > 0 && (is_leading || is_upright) {
                key.charge_if_blocked(&game.engine());
                self.is_unheeded |= !repeats::make(key.action, due, times, game);
            }
            if is_leading {
                self.last_wait = Some(key.wait);
            }
        }
    }
}

pub fn is_any_repeating(keyboard: &Keyboard, player: Player) -> bool {
    let repeats = |down: &DownKey| down.action_for(player).is_some_and(repeats);
    keyboard.down().iter().any(repeats)
}

pub fn repeats(action: Action) -> bool {
    matches!(action, Action::Left | Action::Right | Action::Down)
}

/// A drop, a hold or a turn happens once. But some rules turn a new piece by the key that is held.
fn counts_while_held(action: Action, engine: &Engine) -> bool {
    let turns_new_pieces = engine.rules.early_keys == EarlyKeys::HeldTurn;
    repeats(action) || (action.turn().is_some() && turns_new_pieces && engine.falling().is_none())
}

impl HeldKey {
    fn is_shift(&self) -> bool {
        matches!(self.action, Action::Left | Action::Right)
    }

    /// It repeats up or down. The up arrow turns a piece clockwise, and so takes a cursor up.
    fn is_upright(&self, engine: &Engine) -> bool {
        self.action == Action::Down || (self.action == Action::Cw && has_cursor(engine))
    }

    fn is_charge_frozen(&self, engine: &Engine) -> bool {
        let is_between_pieces = engine.falling().is_none() && !has_cursor(engine);
        self.is_shift() && is_between_pieces && !engine.rules.early_charge
    }

    fn charge_if_blocked(&mut self, engine: &Engine) {
        let may_charge = self.is_shift() && engine.rules.wall_charge;
        if may_charge && repeats::room_to_move(engine, self.action) == Some(0) {
            self.wait = Duration::ZERO;
        }
    }

    /// Most rules heed a held soft drop only if it was pressed for the piece in play.
    fn press_for_new_piece(&mut self, game: &mut Game) {
        if self.action == Action::Down && self.awaits_piece && game.engine().falling().is_some() {
            self.awaits_piece = false;
            if !game.engine().takes_held_soft_drop() {
                game.press(self.action);
            }
        }
    }
}
