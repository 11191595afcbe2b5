//! Asking for one command's new key. The key screen makes a [`Rebinding`], draws its `dialog`, and
//! gives it every `key` and `release` until it is over.

use crate::engine::Stroke;
use crate::script::Role;
use crate::store::{Command, Config, Player};
use crate::term::{Key, KeyCode, Keystroke};
use crate::ui::context::Context;
use crate::ui::widgets::{Dialog, Hint, Reply};

/// Adding another drops the oldest.
const MOST_KEYS_A_COMMAND: usize = 4;

/// What becomes of the keys that a command has.
#[derive(Clone, Copy)]
pub enum OldKeys {
    Replaced,
    Kept,
}

#[derive(Clone, Copy)]
pub struct Rebinding {
    player: Player,
    command: Command,
    old_keys: OldKeys,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Listening,
    /// Still listening, after a key that cannot be bound, or one with Ctrl.
    Refused,
    /// It is the key to bind if it goes up before another goes down.
    ModifierDown(KeyCode),
    /// Another command has the key, which may be the other player's or one for both.
    Clash {
        key: Key,
        owner: (Player, Command),
    },
}

impl Rebinding {
    pub fn new(player: Player, command: Command, old_keys: OldKeys) -> Self {
        Self {
            player,
            command,
            old_keys,
            stage: Stage::Listening,
        }
    }

    pub fn is_listening(self) -> bool {
        !matches!(self.stage, Stage::Clash { .. })
    }

    pub fn dialog(self, cx: &Context) -> Dialog {
        let dialog = Dialog::new(self.command.label(), Role::Accent);
        if let Stage::Clash { key, owner } = self.stage {
            return dialog
                .line(format!("{key} is the key for {}.", self.label_of(owner)))
                .line(self.what_is_left_to(owner, key, cx))
                .hints([Hint::new("Y", "Use it here"), Hint::new("N", "Leave it")]);
        }
        let dialog = dialog.line(match self.stage {
            Stage::Refused => "That key cannot be bound. Press another.",
            _ => "Press the key for it",
        });
        let dialog = dialog.hints([Hint::new("Esc", "Cancel")]);
        if cx.reports_releases {
            return dialog;
        }
        dialog
            .line("")
            .line("This terminal does not report Shift, Ctrl or")
            .line("Alt alone, nor tell the keypad from other keys.")
    }

    fn owner_of(self, key: Key, config: &Config) -> Option<(Player, Command)> {
        let common = config.keys.owner(key).filter(|it| it.action().is_none());
        let common = common.map(|command| (Player::Alone, command));
        config.owner_of(key, self.player).or(common)
    }

    fn label_of(self, (player, command): (Player, Command)) -> String {
        if Some(player) == self.player.neighbour() {
            format!("{} ({} player)", command.label(), player.side())
        } else {
            command.label().into()
        }
    }

    fn what_is_left_to(self, owner: (Player, Command), key: Key, cx: &Context) -> String {
        let (player, command) = owner;
        let mut after = cx.home.config.clone();
        self.bind(key, &mut after);
        let mut keys = after.keys_of(player).names(command);
        keys.retain(|name| *name != key.to_string());
        let keys = if keys.is_empty() {
            "no key".into()
        } else {
            keys.join(" and ")
        };
        let is_for_both = player == Player::Alone && self.player != Player::Alone;
        let when = if is_for_both {
            " in a game for two"
        } else {
            ""
        };
        format!("{} would have {keys}{when}.", command.label())
    }

    /// Returns what is still to be asked.
    pub fn key(self, key: &Keystroke, cx: &mut Context) -> Option<Self> {
        let at = |stage| Some(Self { stage, ..self });
        match (self.stage, key.key.code) {
            _ if key.stroke == Stroke::Repeat => Some(self),
            (Stage::Clash { key: wanted, .. }, _) => self.answer(wanted, key, cx),
            (_, KeyCode::Esc) => None,
            (_, code) if code.is_modifier() => at(Stage::ModifierDown(code)),
            (_, code) if code == KeyCode::Unknown || key.with_ctrl => at(Stage::Refused),
            _ if matches!(key.plain, KeyCode::Keypad(_)) => {
                self.choose(Key::new(key.plain, false), cx)
            }
            _ => self.choose(key.key, cx),
        }
    }

    pub fn release(self, key: &Keystroke, cx: &mut Context) -> Option<Self> {
        if self.stage == Stage::ModifierDown(key.key.code) {
            return self.choose(key.key, cx);
        }
        Some(self)
    }

    fn choose(self, key: Key, cx: &mut Context) -> Option<Self> {
        if let Some(owner) = self.owner_of(key, &cx.home.config)
            && owner != (self.player, self.command)
        {
            let stage = Stage::Clash { key, owner };
            return Some(Self { stage, ..self });
        }
        cx.home.configure(|config| self.bind(key, config));
        None
    }

    fn answer(self, wanted: Key, key: &Keystroke, cx: &mut Context) -> Option<Self> {
        let Some(reply) = Reply::of(key, cx) else {
            return Some(self);
        };
        if reply == Reply::Yes {
            cx.home.configure(|config| self.bind(wanted, config));
        }
        None
    }

    /// A command that would be left without a key gets those that this one gives up.
    fn bind(self, key: Key, config: &mut Config) {
        let old: Vec<Key> = config.keys_of(self.player).keys(self.command).collect();
        let (given_up, kept) = old.split_at(match self.old_keys {
            OldKeys::Replaced => old.len(),
            OldKeys::Kept if old.len() >= MOST_KEYS_A_COMMAND => 1,
            OldKeys::Kept => 0,
        });
        let owner = config.owner_of(key, self.player);
        config.keys_of_mut(self.player).clear(self.command);
        for &key in kept.iter().chain([&key]) {
            config.bind(self.player, key, self.command);
        }
        if let Some((player, command)) = owner
            && config.keys_of(player).keys(command).next().is_none()
        {
            for &key in given_up {
                config.bind(player, key, command);
            }
        }
    }
}
