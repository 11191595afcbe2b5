//! Which key does what.

use crate::engine::Action;
use crate::term::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Play(Action),
    Pause,
    GiveUp,
    Retry,
    Boss,
    Debug,
}

impl Command {
    /// Each with its label, in the order of the key screen.
    pub const ALL: [(Self, &str); 17] = [
        (Self::Play(Action::Left), "Shift left"),
        (Self::Play(Action::Right), "Shift right"),
        (Self::Play(Action::Down), "Soft drop"),
        (Self::Play(Action::Drop), "Hard drop"),
        (Self::Play(Action::Cw), "Turn right"),
        (Self::Play(Action::Ccw), "Turn left"),
        (Self::Play(Action::Flip), "Turn 180"),
        (Self::Play(Action::Hold), "Hold"),
        (Self::Play(Action::SlideLeft), "Slide left"),
        (Self::Play(Action::SlideRight), "Slide right"),
        (Self::Play(Action::Special1), "Mode action 1"),
        (Self::Play(Action::Special2), "Mode action 2"),
        (Self::Pause, "Pause"),
        (Self::GiveUp, "Give up"),
        (Self::Retry, "Retry"),
        (Self::Boss, "Boss screen"),
        (Self::Debug, "Debug panel"),
    ];

    /// In the order of the key screen.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().map(|(command, _)| command)
    }

    /// The command that `config.toml` calls this.
    pub fn named(name: &str) -> Result<Self, String> {
        let by_name: Vec<_> = Self::all()
            .map(|command| (command.name(), command))
            .collect();
        crate::text::choose("action", name, &by_name)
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
        }
    }

    /// Whether it shifts or turns the piece.
    pub fn steers(self) -> bool {
        matches!(self, Self::Play(action) if action.sideways() != 0 || action.turn().is_some())
    }

    pub fn label(self) -> &'static str {
        Self::ALL
            .iter()
            .find(|entry| entry.0 == self)
            .map_or("", |entry| entry.1)
    }
}

/// The keys of the first twelve of [`Command::ALL`]: commas part the commands, spaces their keys.
pub const PRESETS: [(&str, &str); 5] = [
    (
        "Default",
        "Left,Right,Down,Space,X Up,Z,A,C,Home Shift+Left,End Shift+Right,V,G",
    ),
    (
        "Z/X and arrows",
        "Left,Right,Down,Up,X,Z,A,C,Home Shift+Left,End Shift+Right,V,G",
    ),
    ("WASD", "A,D,S,W Space,K Right,J Left,L Up,I Down,Q,E,V,G"),
    ("vi", "H,L,J,Space,K F,D,S,A,0,$,V,G"),
    ("U I O 8 9 Space", "U,O,I,Space,9,8,7,C,Home,End,V,G"),
];
const IN_EVERY_PRESET: &str = "Enter P,Esc,R,B,F3";

/// No key has two commands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings(Vec<(Key, Command)>);

impl Default for Bindings {
    fn default() -> Self {
        Self::preset(0)
    }
}

impl Bindings {
    pub fn preset(index: usize) -> Self {
        let groups = PRESETS[index]
            .1
            .split(',')
            .chain(IN_EVERY_PRESET.split(','))
            .zip(Command::ALL);
        Self(
            groups
                .flat_map(|(keys, (command, _))| {
                    keys.split(' ')
                        .flat_map(Key::parse)
                        .map(move |key| (key, command))
                })
                .collect(),
        )
    }

    /// Shift makes a difference only where something is bound with it.
    pub fn command(&self, key: Key) -> Option<Command> {
        self.owner(key)
            .or_else(|| self.owner(Key::new(key.code, false)))
    }

    pub fn owner(&self, key: Key) -> Option<Command> {
        self.0
            .iter()
            .find(|binding| binding.0 == key)
            .map(|binding| binding.1)
    }

    pub fn keys(&self, command: Command) -> impl Iterator<Item = Key> {
        self.0
            .iter()
            .filter(move |binding| binding.1 == command)
            .map(|binding| binding.0)
    }

    /// Adds a key, taking it from whichever command had it.
    pub fn bind(&mut self, key: Key, command: Command) {
        self.0.retain(|binding| binding.0 != key);
        self.0.push((key, command));
    }

    pub fn clear(&mut self, command: Command) {
        self.0.retain(|binding| binding.1 != command);
    }
}
