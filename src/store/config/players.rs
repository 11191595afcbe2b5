//! What each person at the keyboard has for their own: keys, handling, and a name.
//!
//! Somebody who plays alone has the file's top level and `[keys]`. Each of two who share the
//! keyboard has a table. Whatever reads or changes either kind names a [`Player`].

use super::Config;
use crate::store::bindings::{Bindings, Command, LEFT_KEYS, RIGHT_KEYS};
use crate::term::Key;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Player {
    #[default]
    Alone,
    Left,
    Right,
}

impl Player {
    /// Those who share the keyboard, in the order of their seats.
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// As in flags and messages.
    pub fn side(self) -> &'static str {
        match self {
            Self::Alone => "alone",
            Self::Left => "left",
            Self::Right => "right",
        }
    }

    /// The other one at the keyboard.
    pub fn neighbour(self) -> Option<Self> {
        match self {
            Self::Alone => None,
            Self::Left => Some(Self::Right),
            Self::Right => Some(Self::Left),
        }
    }

    /// Round all three, for the screens that edit them in turn.
    pub fn next(self) -> Self {
        match self {
            Self::Alone => Self::Left,
            Self::Left => Self::Right,
            Self::Right => Self::Alone,
        }
    }

    /// Pausing and the like are for both of two, and go by the keys for playing alone.
    pub fn commands(self) -> impl Iterator<Item = Command> {
        Command::all().filter(move |it| self == Self::Alone || it.action().is_some())
    }

    pub(super) fn table_name(self) -> String {
        format!("{}_player", self.side())
    }
}

/// How held keys repeat. `template.toml` says what each time means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handling {
    pub shift_delay_ms: u32,
    pub shift_rate_ms: u32,
    pub soft_drop_ms: u32,
    pub shift_pause_ms: u32,
}

impl Default for Handling {
    fn default() -> Self {
        Self {
            shift_delay_ms: 150,
            shift_rate_ms: 33,
            soft_drop_ms: 33,
            shift_pause_ms: 0,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct PlayerSettings {
    /// Empty unless one was chosen.
    pub name: String,
    pub handling: Handling,
    pub keys: Bindings,
}

impl PlayerSettings {
    pub fn default_for(player: Player) -> Self {
        Self {
            name: String::new(),
            handling: Handling::default(),
            keys: match player {
                Player::Alone => Bindings::default(),
                Player::Left => Bindings::of_actions(LEFT_KEYS),
                Player::Right => Bindings::of_actions(RIGHT_KEYS),
            },
        }
    }
}

/// The methods that lend one field of any player's settings.
macro_rules! by_player {
    ($field:ident: $type:ty, $get:ident, $get_mut:ident) => {
        pub fn $get(&self, player: Player) -> &$type {
            match player {
                Player::Alone => &self.$field,
                Player::Left => &self.left_player.$field,
                Player::Right => &self.right_player.$field,
            }
        }

        pub fn $get_mut(&mut self, player: Player) -> &mut $type {
            match player {
                Player::Alone => &mut self.$field,
                Player::Left => &mut self.left_player.$field,
                Player::Right => &mut self.right_player.$field,
            }
        }
    };
}

impl Config {
    by_player!(name: String, name_of, name_of_mut);
    by_player!(handling: Handling, handling_of, handling_of_mut);
    by_player!(keys: Bindings, keys_of, keys_of_mut);

    /// What one of two is called in a match.
    pub fn shown_name(&self, player: Player) -> String {
        match self.name_of(player).trim() {
            "" => crate::text::label(player.side()),
            name => name.into(),
        }
    }

    /// Adds a key, taking it from whichever command of this player or their neighbour had it.
    pub fn bind(&mut self, player: Player, key: Key, command: Command) {
        if let Some(neighbour) = player.neighbour() {
            self.keys_of_mut(neighbour).unbind(key);
        }
        self.keys_of_mut(player).bind(key, command);
    }

    /// Whose key this is already, and for what: this player's or their neighbour's.
    pub fn owner_of(&self, key: Key, player: Player) -> Option<(Player, Command)> {
        let mut both = [player].into_iter().chain(player.neighbour());
        both.find_map(|player| Some((player, self.keys_of(player).owner(key)?)))
    }

    /// The neighbour loses any of them that they had taken.
    pub fn restore_keys(&mut self, player: Player) {
        let usual = PlayerSettings::default_for(player).keys;
        for command in player.commands() {
            self.keys_of_mut(player).clear(command);
            for key in usual.keys(command) {
                self.bind(player, key, command);
            }
        }
    }
}
