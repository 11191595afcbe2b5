//! Rebinding keys by pressing them. The menu opens it.
//!
//! The first row picks a preset, and each other row is a command. While a [`Rebinding`] is under
//! way, its dialog lies over the list and takes the keys. P goes on to the keys of the two
//! who share the keyboard, whose first row restores their defaults.

mod presets;
mod rebinding;

use self::presets::KeySets;
use self::rebinding::{OldKeys, Rebinding};
use crate::script::Role;
use crate::store::{Bindings, Command, Player};
use crate::term::{KeyCode, Keystroke, Rect};
use crate::ui::context::Context;
use crate::ui::painter::Painter;
use crate::ui::screen::{KeyUse, Next, Screen};
use crate::ui::widgets::{
    BACK, Dialog, Field, Hint, NEXT_PLAYER, Reply, Selection, sideways, title_for,
};

const KEY_LIST_WIDTH: i32 = 50;
/// Where a command's keys begin in its row.
const KEYS_COLUMN: i32 = 22;
static PRESET_HINTS: [Hint; 4] = [
    Hint::new("← →", "Preset"),
    Hint::new("↓", "Edit keys"),
    NEXT_PLAYER,
    BACK,
];
static RESTORE_HINTS: [Hint; 4] = [
    Hint::new("Enter", "Restore"),
    Hint::new("↓", "Edit keys"),
    NEXT_PLAYER,
    BACK,
];
static COMMAND_HINTS: [Hint; 5] = [
    Hint::new("Enter", "Set"),
    Hint::new("A", "Add"),
    Hint::new("Del", "Clear"),
    NEXT_PLAYER,
    BACK,
];

#[derive(Default)]
pub struct KeysScreen {
    player: Player,
    sets: KeySets,
    selection: Selection,
    rebinding: Option<Rebinding>,
    /// While the player is asked whether to give up their own keys.
    is_restoring: bool,
}

/// `None` for the first row.
fn command_in_row(player: Player, row: usize) -> Option<Command> {
    player.commands().nth(row.checked_sub(1)?)
}

impl KeysScreen {
    pub fn of(player: Player) -> Self {
        Self {
            player,
            ..Self::default()
        }
    }

    fn row_count(&self) -> usize {
        1 + self.player.commands().count()
    }

    fn key_on_first_row(&mut self, code: KeyCode, cx: &mut Context) {
        match sideways(code).or((code == KeyCode::Enter).then_some(1)) {
            Some(steps) if self.player == Player::Alone => self.sets.change(steps, cx),
            Some(_) => self.is_restoring = code == KeyCode::Enter,
            None => self.selection.key(code, self.row_count()),
        }
    }

    fn key_on_command(&mut self, code: KeyCode, command: Command, cx: &mut Context) {
        let player = self.player;
        let ask = |old_keys| Some(Rebinding::new(player, command, old_keys));
        match code {
            KeyCode::Enter => self.rebinding = ask(OldKeys::Replaced),
            KeyCode::Char('a' | '+') | KeyCode::Insert => self.rebinding = ask(OldKeys::Kept),
            KeyCode::Delete | KeyCode::Backspace => cx
                .home
                .configure(|config| config.keys_of_mut(player).clear(command)),
            _ => self.selection.key(code, self.row_count()),
        }
    }

    fn answer_about_restoring(&mut self, reply: Option<Reply>, cx: &mut Context) {
        self.is_restoring = reply.is_none();
        if reply == Some(Reply::Yes) {
            cx.home.configure(|config| config.restore_keys(self.player));
        }
    }

    fn hints(&self) -> &'static [Hint] {
        match command_in_row(self.player, self.selection.index) {
            Some(_) => &COMMAND_HINTS,
            None if self.player == Player::Alone => &PRESET_HINTS,
            None => &RESTORE_HINTS,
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
        match (code, command_in_row(self.player, self.selection.index)) {
            _ if self.is_restoring => self.answer_about_restoring(Reply::of(key, cx), cx),
            (KeyCode::Esc, _) => return Next::Back,
            (KeyCode::Char('p'), _) => {
                self.player = self.player.next();
                self.selection = Selection::default();
            }
            (_, Some(command)) => self.key_on_command(code, command, cx),
            (_, None) => self.key_on_first_row(code, cx),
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
        let player = self.player;
        let bindings = cx.home.config.keys_of(player);
        let body = painter.page(&title_for("Keys", player), self.hints());
        let preset = Field {
            label: "Preset",
            value: &self.sets.name_of(bindings),
            is_chosen: self.selection.index == 0,
        };
        let draw_row = |painter: &mut Painter, row: Rect, index| match command_in_row(player, index)
        {
            Some(command) => draw_command(painter, row, command, bindings),
            None if player == Player::Alone => preset.draw(painter, row),
            None => {
                painter.text(row.x + 2, row.y, "Restore the default keys", Role::Text);
            }
        };
        let (list, count) = (body.centred(KEY_LIST_WIDTH, body.height), self.row_count());
        self.selection.draw_list(painter, list, count, draw_row);
        if let Some(rebinding) = self.rebinding {
            rebinding.dialog(cx).draw(painter, body);
        } else if self.is_restoring {
            Dialog::yes_or_no("Restore the default keys?").draw(painter, body);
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
