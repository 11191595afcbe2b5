//! Which keys reach the top screen, and as what.
//!
//! `App` has the window `preview` each batch of events, and `translate` each one. Keys then come to
//! `key`, which keeps back what was pasted, what may be a held key's repeat, and the keys for
//! the boss screen and for sound.

use std::time::Instant;

use super::Window;
use crate::engine::Stroke;
use crate::store::Command;
use crate::term::{KeyCode, Keystroke, Mouse, TerminalEvent};
use crate::ui::keyboard::{Guess, longest_repeat_gap};
use crate::ui::scene::RunningScene;
use crate::ui::screen::KeyUse;

/// It counts as a press unless the same key has come again by then.
pub struct DoubtfulKey {
    key: Keystroke,
    pub until: Instant,
}

impl Window {
    /// Looks at events that have come together, before any of them is handled.
    pub fn preview(&mut self, events: &[TerminalEvent]) {
        self.burst.add(events, &self.cx);
        self.cx.keyboard.may_be_pasting = self.burst.has_several_characters();
    }

    /// Ctrl+C, Ctrl+Z and Ctrl+L become events of their own, unless they are two keys of a game.
    pub fn translate(&self, event: TerminalEvent) -> TerminalEvent {
        let TerminalEvent::Key(key) = &event else {
            return event;
        };
        match key.key.code {
            _ if key.stroke != Stroke::Press || !self.is_shortcut(key) => event,
            KeyCode::Char('c') => TerminalEvent::Quit,
            KeyCode::Char('z') if cfg!(unix) => TerminalEvent::Suspend,
            KeyCode::Char('l') => TerminalEvent::Redraw,
            _ => event,
        }
    }

    fn is_shortcut(&self, key: &Keystroke) -> bool {
        let is_for_the_game = || {
            self.key_use() == KeyUse::Steering
                && self.cx.keyboard.is_playing_with(KeyCode::Ctrl)
                && self.cx.command_of(key).is_some()
        };
        key.with_ctrl && matches!(key.key.code, KeyCode::Char(_)) && !is_for_the_game()
    }

    fn key_use(&self) -> KeyUse {
        let top = self.screens.last().filter(|_| self.boss.is_none());
        top.map_or(KeyUse::Commands, |top| top.key_use())
    }

    pub fn paste(&mut self, text: &str) {
        self.settle_doubt();
        let screen = self.screens.last_mut().filter(|_| self.boss.is_none());
        if let Some(screen) = screen
            && (screen.key_use() == KeyUse::Text || screen.takes_any_paste())
        {
            screen.paste(text);
        }
    }

    pub fn uses_mouse(&self) -> bool {
        self.boss.is_none() && self.screens.last().is_some_and(|top| top.uses_mouse())
    }

    pub fn mouse(&mut self, mouse: Mouse) {
        if self.uses_mouse()
            && let Some(screen) = self.screens.last_mut()
        {
            screen.mouse(mouse);
        }
    }

    pub fn key(&mut self, key: &Keystroke) {
        let key_use = self.key_use();
        let is_shortcut = self.is_shortcut(key) && key_use != KeyUse::Binding;
        let is_unwanted = is_shortcut || self.burst.is_paste_for(key_use);
        if is_unwanted && key.stroke != Stroke::Release {
            return;
        }
        let now = self.cx.now;
        let guess = self.cx.keyboard.guess(key, now);
        if guess == Guess::Repeat {
            self.doubtful = None;
        }
        self.settle_doubt();
        let command = self.cx.command_of(key);
        let binding = self.cx.binding_of(key);
        self.cx.keyboard.note(key, binding, now);
        match guess {
            _ if self.takes_as_it_comes(key, command) => self.deliver(key),
            Guess::Press => self.deliver(key),
            Guess::Doubtful => {
                let until = now + longest_repeat_gap(key);
                self.doubtful = Some(DoubtfulKey { key: *key, until });
            }
            Guess::Repeat => self.deliver(&Keystroke {
                stroke: Stroke::Repeat,
                ..*key
            }),
        }
    }

    /// A game's controls make their own guesses, and an arrow does the same whether it is held.
    fn takes_as_it_comes(&self, key: &Keystroke, command: Option<Command>) -> bool {
        match command {
            Some(Command::Play(_)) if self.key_use() == KeyUse::Steering => true,
            Some(Command::Play(_)) | None => may_repeat(key.key.code),
            Some(_) => false,
        }
    }

    /// No repeat has followed the doubtful key, so it was a press.
    pub(super) fn settle_doubt(&mut self) {
        if let Some(doubtful) = self.doubtful.take() {
            self.deliver(&doubtful.key);
        }
    }

    fn deliver(&mut self, key: &Keystroke) {
        let key_use = self.key_use();
        let is_wanted = self.is_wanted(key, key_use);
        let Some(screen) = self.screens.last_mut() else {
            return;
        };
        self.is_key_left_over &= key.stroke != Stroke::Press;
        let command = self.cx.command_of(key);
        let is_boss_key = key.stroke == Stroke::Press && command == Some(Command::Boss);
        // In menus, letters have other uses.
        let is_sound_key = key.stroke == Stroke::Press
            && command == Some(Command::Sound)
            && key_use != KeyUse::Binding
            && (key_use == KeyUse::Steering || matches!(key.key.code, KeyCode::Function(_)));
        let is_function_key = matches!(key.key.code, KeyCode::Function(_));
        let is_taken = key_use == KeyUse::Binding || key_use == KeyUse::Text && !is_function_key;
        if key.stroke == Stroke::Release {
            screen.release(key, &mut self.cx);
        } else if self.boss.is_some() {
            if is_boss_key {
                self.boss = None;
                self.cx.speaker.muffle(false);
            }
        } else if is_boss_key && !is_taken {
            self.cx.speaker.muffle(true);
            screen.hide(&mut self.cx);
            self.boss = Some(RunningScene::open_or_built_in("boss", &self.cx));
        } else if is_sound_key {
            self.cx.toggle_sound();
        } else if is_wanted {
            let next = screen.key(key, &mut self.cx);
            self.go(next);
        }
    }

    fn is_wanted(&self, key: &Keystroke, key_use: KeyUse) -> bool {
        let code = key.key.code;
        if key.stroke == Stroke::Repeat {
            let is_typed = key_use == KeyUse::Text && key.text.is_some();
            return !self.is_key_left_over && (is_typed || may_repeat(code));
        }
        let is_mute = code.is_modifier() || code == KeyCode::Unknown;
        !is_mute || key_use == KeyUse::Binding || self.cx.command_of(key).is_some()
    }
}

/// Holding an arrow, an editing key or a key that steps repeats it. Holding any other would choose
/// again and again.
fn may_repeat(code: KeyCode) -> bool {
    use KeyCode::{Backspace, Char, Delete, Down, Left, PageDown, PageUp, Right, Tab, Up};
    let moves = matches!(code, Left | Right | Up | Down | PageUp | PageDown | Tab);
    moves || matches!(code, Backspace | Delete | Char(',' | '.' | '[' | ']'))
}
