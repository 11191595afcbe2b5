//! `config.toml`: the player's settings.
//!
//! [`Config::load`] takes whatever is sound in the file and reports the first fault.
//! [`Config::save`] writes only what has changed, and keeps the player's comments and spelling.
//!
//! A new setting is a field here with its default, a row in `table.rs`, and a line in
//! `template.toml`.

mod players;
mod read;
mod table;
#[cfg(test)]
mod tests;
mod write;

use std::io;

use self::players::PlayerSettings;
pub use self::players::{Handling, Player};
pub use self::table::LONGEST_DELAY_MS;
use super::bindings::Bindings;
use super::paths::Paths;
use crate::error::{Error, Result};
use crate::net::DEFAULT_PORT;
use crate::play::DEFAULT_RULES;
use crate::script::DEFAULT_THEME;
use crate::term::ColorChoice;
use crate::text;

/// What a new file holds.
const TEMPLATE: &str = include_str!("template.toml");
/// Raised only if a setting comes to mean something else. An older release does not write to a file
/// that has a setting which it does not know.
const VERSION: u64 = 1;
const MAX_SIZE: usize = 1 << 20;

/// `template.toml` says what each one means.
#[derive(Clone, Debug, PartialEq)]
pub struct Config {
    pub theme: String,
    pub rules: String,
    pub colors: ColorChoice,
    pub effects: bool,
    pub figures: bool,
    pub bell: bool,
    pub sound: bool,
    pub volume: u32,
    pub handling: Handling,
    pub name: String,
    pub port: u16,
    pub bind: String,
    pub discovery: String,
    pub outside_bot: String,
    pub keys: Bindings,
    pub left_player: PlayerSettings,
    pub right_player: PlayerSettings,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            theme: DEFAULT_THEME.into(),
            rules: DEFAULT_RULES.into(),
            colors: ColorChoice::Auto,
            effects: true,
            figures: false,
            bell: false,
            sound: false,
            volume: 70,
            handling: Handling::default(),
            name: String::new(),
            port: DEFAULT_PORT,
            bind: String::new(),
            discovery: "255.255.255.255".into(),
            outside_bot: String::new(),
            keys: Bindings::default(),
            left_player: PlayerSettings::default_for(Player::Left),
            right_player: PlayerSettings::default_for(Player::Right),
        }
    }
}

impl Config {
    /// Whatever is faulty has its default. The error is for the first fault.
    pub fn load(paths: &Paths) -> (Self, Option<Error>) {
        match read_file(paths) {
            Ok(bytes) => Self::parse(&text::decode(&bytes.unwrap_or_default())),
            Err(error) => (Self::default(), Some(error)),
        }
    }
}

/// `None` if there is no such file yet.
fn read_file(paths: &Paths) -> Result<Option<Vec<u8>>> {
    use io::ErrorKind::{NotADirectory, NotFound};
    match text::read_limited(&paths.config_file(), MAX_SIZE) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(error) if matches!(error.kind(), NotFound | NotADirectory) => Ok(None),
        Err(error) => Err(Error::new(error).within("config.toml")),
    }
}

/// `Shift-Delay ms` and `shift_delay_ms` are one name.
fn tidy(name: &str) -> String {
    name.trim().to_lowercase().replace(['-', ' '], "_")
}
