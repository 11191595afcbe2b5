//! Rebinding keys by pressing them. The menu opens it.
//!
//! The first row picks a preset, and each other row is a command. While a [`Rebinding`] is under
//! way, its dialog lies over the list and takes the keys.

use crate::engine::Stroke;
use crate::script::Role;
use crate::store::{Bindings, Command, PRESETS};
use crate::term::{Key, KeyCode, Keystroke, Rect};
use crate::ui::context::Context;
use crate::ui::painter::Painter;
use crate::ui::screen::{Next, Screen};
use crate::ui::widgets::{BACK, Dialog, Field, Hint, Selection, cycled, sideways};

/// Adding another drops the oldest.
const MOST_KEYS_A_COMMAND: usize = 4;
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

/// What becomes of the keys that a command has.
#[derive(Clone, Copy)]
enum OldKeys {
    Replaced,
    Kept,
}

/// Asking for a command's new key.
#[derive(Clone, Copy)]
struct Rebinding {
    command: Command,
    old_keys: OldKeys,
    /// Set once the key has come, if another command has it.
    clash: Option<KeyClash>,
}

#[derive(Clone, Copy)]
struct KeyClash {
    key: Key,
    owner: Command,
}

impl Rebinding {
    fn dialog(self) -> Dialog {
        let dialog = Dialog::new(self.command.label(), Role::Accent);
        match self.clash {
            None => dialog.line("Press the key for it"),
            Some(KeyClash { key, owner }) => dialog
                .line(format!("{key} is the key for {}.", owner.label()))
                .hints([Hint::new("Y", "Use it here"), Hint::new("N", "Leave it")]),
        }
    }

    /// Returns what is still to be asked.
    fn key(self, key: Key, cx: &mut Context) -> Option<Self> {
        if let Some(clash) = self.clash {
            if matches!(key.code, KeyCode::Char('y') | KeyCode::Enter) {
                cx.home
                    .configure(|config| self.bind(clash.key, &mut config.keys));
            }
            return None;
        }
        if let Some(owner) = cx.home.config.keys.owner(key)
            && owner != self.command
        {
            let clash = Some(KeyClash { key, owner });
            return Some(Self { clash, ..self });
        }
        cx.home.configure(|config| self.bind(key, &mut config.keys));
        None
    }

    /// A command that would be left without a key gets those that this one gives up.
    fn bind(self, key: Key, bindings: &mut Bindings) {
        let old: Vec<Key> = bindings.keys(self.command).collect();
        let (given_up, kept) = old.split_at(match self.old_keys {
            OldKeys::Replaced => old.len(),
            OldKeys::Kept if old.len() >= MOST_KEYS_A_COMMAND => 1,
            OldKeys::Kept => 0,
        });
        let owner = bindings.owner(key);
        bindings.clear(self.command);
        for &key in kept.iter().chain([&key]) {
            bindings.bind(key, self.command);
        }
        if let Some(owner) = owner
            && bindings.keys(owner).next().is_none()
        {
            for &key in given_up {
                bindings.bind(key, owner);
            }
        }
    }
}

#[derive(Default)]
pub struct KeysScreen {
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

fn preset_in_use(bindings: &Bindings) -> Option<usize> {
    (0..PRESETS.len()).find(|&index| {
        let preset = Bindings::preset(index);
        Command::all().all(|command| preset.keys(command).eq(bindings.keys(command)))
    })
}

impl KeysScreen {
    fn key_on_preset(&mut self, code: KeyCode, cx: &mut Context) {
        let Some(steps) = sideways(code).or((code == KeyCode::Enter).then_some(1)) else {
            return self.selection.key(code, row_count());
        };
        let preset = match preset_in_use(&cx.home.config.keys) {
            Some(preset) => cycled(preset, steps, PRESETS.len()),
            None => 0,
        };
        cx.home
            .configure(|config| config.keys = Bindings::preset(preset));
    }

    fn key_on_command(&mut self, code: KeyCode, command: Command, cx: &mut Context) {
        let ask = |old_keys| {
            Some(Rebinding {
                command,
                old_keys,
                clash: None,
            })
        };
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
    fn key(&mut self, key: &Keystroke, cx: &mut Context) -> Next {
        let code = key.key.code;
        if let Some(rebinding) = self.rebinding {
            if key.stroke != Stroke::Repeat {
                self.rebinding = rebinding.key(key.key, cx);
            }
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

    fn takes_text(&self) -> bool {
        self.rebinding
            .is_some_and(|rebinding| rebinding.clash.is_none())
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
            value: preset_in_use(bindings).map_or("Your own", |index| PRESETS[index].name),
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
            rebinding.dialog().draw(painter, body);
        }
    }
}

fn draw_command(painter: &mut Painter, row: Rect, command: Command, bindings: &Bindings) {
    let keys: Vec<String> = bindings.keys(command).map(|key| key.to_string()).collect();
    painter.text(row.x + 2, row.y, command.label(), Role::Label);
    if keys.is_empty() {
        painter.verbatim(row.x + KEYS_COLUMN, row.y, "no key", Role::Danger);
    } else {
        painter.verbatim(row.x + KEYS_COLUMN, row.y, &keys.join("  "), Role::Key);
    }
}
