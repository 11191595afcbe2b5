//! Rebinding keys by pressing them. The menu opens it.
//!
//! The first row picks a preset, and each other row is a command. While a [`Rebinding`] is under
//! way, its dialog lies over the list and takes the keys.

mod presets;
mod rebinding;

use self::presets::KeySets;
use self::rebinding::{OldKeys, Rebinding};
use crate::script::Role;
use crate::store::{Bindings, Command};
use crate::term::{KeyCode, Keystroke, Rect};
use crate::ui::context::Context;
use crate::ui::painter::Painter;
use crate::ui::screen::{KeyUse, Next, Screen};
use crate::ui::widgets::{BACK, Field, Hint, Selection, sideways};

const KEY_LIST_WIDTH: i32 = 50;
/// Where a command's keys begin in its row.
const KEYS_COLUMN: i32 = 22;
const PRESET_HINTS: [Hint; 3] = [
    Hint::new("← →", "Preset"),
    Hint::new("↓", "Edit keys"),
    BACK,
];
const COMMAND_HINTS: [Hint; 4] = [
    Hint::new("Enter", "Set"),
    Hint::new("A", "Add"),
    Hint::new("Del", "Clear"),
    BACK,
];

#[derive(Default)]
pub struct KeysScreen {
    sets: KeySets,
    selection: Selection,
    rebinding: Option<Rebinding>,
}

fn row_count() -> usize {
    1 + Command::all().count()
}

/// `None` for the preset's row.
fn command_in_row(row: usize) -> Option<Command> {
    Command::all().nth(row.checked_sub(1)?)
}

impl KeysScreen {
    fn key_on_preset(&mut self, code: KeyCode, cx: &mut Context) {
        match sideways(code).or((code == KeyCode::Enter).then_some(1)) {
            Some(steps) => self.sets.change(steps, cx),
            None => self.selection.key(code, row_count()),
        }
    }

    fn key_on_command(&mut self, code: KeyCode, command: Command, cx: &mut Context) {
        let ask = |old_keys| Some(Rebinding::new(command, old_keys));
        match code {
            KeyCode::Enter => self.rebinding = ask(OldKeys::Replaced),
            KeyCode::Char('a' | '+') | KeyCode::Insert => self.rebinding = ask(OldKeys::Kept),
            KeyCode::Delete | KeyCode::Backspace => {
                cx.home.configure(|config| config.keys.clear(command))
            }
            _ => self.selection.key(code, row_count()),
        }
    }
}

impl Screen for KeysScreen {
    fn enter(&mut self, cx: &mut Context) {
        self.sets = KeySets::load(cx);
    }

    fn key(&mut self, key: &Keystroke, cx: &mut Context) -> Next {
        let code = key.key.code;
        if let Some(rebinding) = self.rebinding {
            self.rebinding = rebinding.key(key, cx);
            return Next::Stay;
        }
        if code == KeyCode::Esc {
            return Next::Back;
        }
        match command_in_row(self.selection.index) {
            Some(command) => self.key_on_command(code, command, cx),
            None => self.key_on_preset(code, cx),
        }
        Next::Stay
    }

    fn release(&mut self, key: &Keystroke, cx: &mut Context) {
        self.rebinding = self.rebinding.and_then(|asking| asking.release(key, cx));
    }

    fn key_use(&self) -> KeyUse {
        if self.rebinding.is_some_and(Rebinding::is_listening) {
            KeyUse::Binding
        } else {
            KeyUse::Commands
        }
    }

    fn draw(&mut self, painter: &mut Painter, cx: &Context) {
        let bindings = &cx.home.config.keys;
        let is_on_preset = command_in_row(self.selection.index).is_none();
        let hints: &[Hint] = if is_on_preset {
            &PRESET_HINTS
        } else {
            &COMMAND_HINTS
        };
        let body = painter.page("Keys", hints);
        let preset = Field {
            label: "Preset",
            value: &self.sets.name_of(bindings),
            is_chosen: is_on_preset,
        };
        let list = body.centred(KEY_LIST_WIDTH, body.height);
        self.selection
            .draw_list(
                painter,
                list,
                row_count(),
                |painter, row, index| match command_in_row(index) {
                    Some(command) => draw_command(painter, row, command, bindings),
                    None => preset.draw(painter, row),
                },
            );
        if let Some(rebinding) = self.rebinding {
            rebinding.dialog(cx).draw(painter, body);
        }
    }
}

fn draw_command(painter: &mut Painter, row: Rect, command: Command, bindings: &Bindings) {
    let keys = bindings.names(command);
    painter.text(row.x + 2, row.y, command.label(), Role::Label);
    if keys.is_empty() {
        painter.verbatim(row.x + KEYS_COLUMN, row.y, "no key", Role::Danger);
    } else {
        painter.verbatim(row.x + KEYS_COLUMN, row.y, &keys.join("  "), Role::Key);
    }
}
