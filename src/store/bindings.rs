//! Which key does what.
//!
//! [`Bindings`] start as a preset, and `config.toml` and the key screen change them with `bind`.
//! Screens ask them for the command of each key. A new command is a variant, a row of `COMMANDS`,
//! and a line in the settings' template; its default key gives way wherever the player has used
//! that key.

use Action::{Ccw, Cw, Down, Drop, Flip, Hold, Left, Right, SlideLeft, SlideRight};
use Command::Play;

use crate::engine::Action;
use crate::term::{Key, KeyCode, Keystroke};
use crate::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Play(Action),
    Pause,
    GiveUp,
    Retry,
    Boss,
    Debug,
    Sound,
}

struct CommandRow {
    command: Command,
    label: &'static str,
    default_keys: &'static [&'static str],
}

const fn row(
    command: Command,
    label: &'static str,
    default_keys: &'static [&'static str],
) -> CommandRow {
    CommandRow {
        command,
        label,
        default_keys,
    }
}

/// In the order of the key screen.
const COMMANDS: &[CommandRow] = &[
    row(Play(Left), "Shift left", &["Left"]),
    row(Play(Right), "Shift right", &["Right"]),
    row(Play(Down), "Soft drop", &["Down"]),
    row(Play(Drop), "Hard drop", &["Space"]),
    row(Play(Cw), "Turn right", &["X", "Up"]),
    row(Play(Ccw), "Turn left", &["Z"]),
    row(Play(Flip), "Turn 180", &["A"]),
    row(Play(Hold), "Hold", &["C"]),
    row(Play(SlideLeft), "Slide left", &["Home", "Shift+Left"]),
    row(Play(SlideRight), "Slide right", &["End", "Shift+Right"]),
    row(Play(Action::Special1), "Mode action 1", &["V"]),
    row(Play(Action::Special2), "Mode action 2", &["G"]),
    row(Command::Pause, "Pause", &["Enter", "P"]),
    row(Command::GiveUp, "Give up", &["Esc"]),
    row(Command::Retry, "Retry", &["R"]),
    row(Command::Boss, "Boss screen", &["B"]),
    row(Command::Debug, "Debug panel", &["F3"]),
    row(Command::Sound, "Sound on, off", &["M", "F2"]),
    row(Play(Action::Special3), "Mode action 3", &["3"]),
    row(Play(Action::Special4), "Mode action 4", &["4"]),
    row(Play(Action::Special5), "Mode action 5", &["5"]),
    row(Play(Action::Special6), "Mode action 6", &["6"]),
    row(Play(Action::Special7), "Mode action 7", &["7"]),
    row(Play(Action::Special8), "Mode action 8", &["8"]),
];

impl Command {
    /// In the order of the key screen.
    pub fn all() -> impl Iterator<Item = Self> {
        COMMANDS.iter().map(|row| row.command)
    }

    /// The command that `config.toml` calls this.
    pub fn named(name: &str) -> Result<Self, String> {
        let by_name: Vec<_> = Self::all()
            .map(|command| (command.name(), command))
            .collect();
        text::choose("action", name, &by_name)
    }

    /// As in `config.toml`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Play(action) => action.name(),
            Self::Pause => "pause",
            Self::GiveUp => "give-up",
            Self::Retry => "retry",
            Self::Boss => "boss",
            Self::Debug => "debug",
            Self::Sound => "sound",
        }
    }

    /// As on the key screen.
    pub fn label(self) -> &'static str {
        let row = COMMANDS.iter().find(|row| row.command == self);
        row.map_or("", |row| row.label)
    }

    pub fn action(self) -> Option<Action> {
        match self {
            Self::Play(action) => Some(action),
            _ => None,
        }
    }

    /// Whether it shifts or turns the piece.
    pub fn steers(self) -> bool {
        matches!(self, Self::Play(action) if action.sideways() != 0 || action.turn().is_some())
    }
}

type KeysByAction = &'static [(Action, &'static [&'static str])];

/// For the left one of two on a keyboard. Neither side has a default key of Pause and the like.
pub(super) const LEFT_KEYS: KeysByAction = &[
    (Left, &["A"]),
    (Right, &["D"]),
    (Down, &["S"]),
    (Drop, &["W"]),
    (Cw, &["G"]),
    (Ccw, &["F"]),
    (Flip, &["V"]),
    (Hold, &["C"]),
    (SlideLeft, &["Q"]),
    (SlideRight, &["E"]),
    (Action::Special1, &["1"]),
    (Action::Special2, &["2"]),
    (Action::Special3, &["3"]),
    (Action::Special4, &["4"]),
    (Action::Special5, &["5"]),
    (Action::Special6, &["Z"]),
    (Action::Special7, &["X"]),
    (Action::Special8, &["T"]),
];

/// It needs neither a keypad nor Home and End, which a laptop may lack.
pub(super) const RIGHT_KEYS: KeysByAction = &[
    (Left, &["Left"]),
    (Right, &["Right"]),
    (Down, &["Down"]),
    (Drop, &["Up"]),
    (Cw, &["L"]),
    (Ccw, &["K"]),
    (Flip, &["I"]),
    (Hold, &["J"]),
    (SlideLeft, &[",", "Home"]),
    (SlideRight, &[".", "End"]),
    (Action::Special1, &["8"]),
    (Action::Special2, &["9"]),
    (Action::Special3, &["0"]),
    (Action::Special4, &["7"]),
    (Action::Special5, &["6"]),
    (Action::Special6, &["U"]),
    (Action::Special7, &["O"]),
    (Action::Special8, &["H"]),
];

pub struct Preset {
    pub name: &'static str,
    /// The actions whose keys are not the default ones.
    keys: KeysByAction,
}

pub const PRESETS: &[Preset] = &[
    Preset {
        name: "Default",
        keys: &[],
    },
    Preset {
        name: "Z/X and arrows",
        keys: &[(Drop, &["Up"]), (Cw, &["X"])],
    },
    Preset {
        name: "WASD",
        keys: &[
            (Left, &["A"]),
            (Right, &["D"]),
            (Down, &["S"]),
            (Drop, &["W", "Space"]),
            (Cw, &["K", "Right"]),
            (Ccw, &["J", "Left"]),
            (Flip, &["L", "Up"]),
            (Hold, &["I", "Down"]),
            (SlideLeft, &["Q"]),
            (SlideRight, &["E"]),
        ],
    },
    Preset {
        name: "vi",
        keys: &[
            (Left, &["H"]),
            (Right, &["L"]),
            (Down, &["J"]),
            (Cw, &["K", "F"]),
            (Ccw, &["D"]),
            (Flip, &["S"]),
            (Hold, &["A"]),
            (SlideLeft, &["0"]),
            (SlideRight, &["$"]),
        ],
    },
    Preset {
        name: "U I O 8 9 Space",
        keys: &[
            (Left, &["U"]),
            (Right, &["O"]),
            (Down, &["I"]),
            (Cw, &["9"]),
            (Ccw, &["8"]),
            (Flip, &["7"]),
            (SlideLeft, &["Home"]),
            (SlideRight, &["End"]),
            (Action::Special7, &["1"]),
            (Action::Special8, &["2"]),
        ],
    },
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Binding {
    key: Key,
    command: Command,
}

/// No key has two commands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings(Vec<Binding>);

impl Default for Bindings {
    fn default() -> Self {
        Self::preset(0)
    }
}

impl Bindings {
    /// The keys of one of [`PRESETS`].
    pub fn preset(index: usize) -> Self {
        let mut bindings = Vec::new();
        for &CommandRow {
            command,
            default_keys,
            ..
        } in COMMANDS
        {
            let own = PRESETS[index]
                .keys
                .iter()
                .find(|&&(action, _)| command == Play(action));
            let names = own.map_or(default_keys, |&(_, names)| names);
            for key in names.iter().flat_map(|name| Key::parse(name)) {
                bindings.push(Binding { key, command });
            }
        }
        Self(bindings)
    }

    /// These keys and no others.
    pub(super) fn of_actions(table: KeysByAction) -> Self {
        let mut bindings = Self(Vec::new());
        for &(action, names) in table {
            for key in names.iter().flat_map(|name| Key::parse(name)) {
                bindings.bind(key, Play(action));
            }
        }
        bindings
    }

    /// Shift makes a difference only where something is bound with it.
    pub fn command(&self, key: Key) -> Option<Command> {
        let without_shift = Key::new(key.code, false);
        self.owner(key).or_else(|| self.owner(without_shift))
    }

    /// A key that is not bound as it came counts as it does without Shift. That comes first while
    /// Shift is itself a key of the game, and the keypad's own binding comes before its digit's.
    pub fn command_of(&self, key: &Keystroke, is_shift_a_key: bool) -> Option<Command> {
        let bound = |code| self.owner(Key::new(code, false));
        let (plain, as_it_came) = (bound(key.plain), self.command(key.key));
        if is_shift_a_key {
            return plain.or(bound(key.key.code)).or(as_it_came);
        }
        if matches!(key.plain, KeyCode::Keypad(_)) {
            return plain.or(as_it_came);
        }
        // A terminal without releases does not tell the keypad from the main keys either.
        let on_keypad = key.key.code.on_keypad().filter(|_| !key.has_release);
        as_it_came.or(plain).or(on_keypad.and_then(bound))
    }

    /// The command of exactly this key.
    pub fn owner(&self, key: Key) -> Option<Command> {
        let binding = self.0.iter().find(|binding| binding.key == key)?;
        Some(binding.command)
    }

    pub fn keys(&self, command: Command) -> impl Iterator<Item = Key> {
        let own = self
            .0
            .iter()
            .filter(move |binding| binding.command == command);
        own.map(|binding| binding.key)
    }

    /// A command's keys, as the settings and the key screen spell them.
    pub fn names(&self, command: Command) -> Vec<String> {
        self.keys(command).map(|key| key.to_string()).collect()
    }

    /// In whatever order the commands were bound.
    pub fn is_same_as(&self, other: &Self) -> bool {
        Command::all().all(|command| self.keys(command).eq(other.keys(command)))
    }

    /// Adds a key, taking it from whichever command had it.
    pub fn bind(&mut self, key: Key, command: Command) {
        self.unbind(key);
        self.0.push(Binding { key, command });
    }

    pub fn unbind(&mut self, key: Key) {
        self.0.retain(|binding| binding.key != key);
    }

    pub fn clear(&mut self, command: Command) {
        self.0.retain(|binding| binding.command != command);
    }
}
