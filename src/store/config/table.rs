//! Each setting but the keys: its name in the file, and how it is read and written.
//!
//! `read` and `write` go through [`SETTINGS`] and [`OWN_SETTINGS`], so neither names a setting.

use toml::de::DeValue;
use toml_edit::Value;

use super::{Config, Player};
use crate::net::MAX_NAME;
use crate::sound::FULL_VOLUME;
use crate::term::ColorChoice;
use crate::text;

pub const LONGEST_DELAY_MS: u32 = 1000;

pub struct ConfigSetting {
    pub name: &'static str,
    pub read: fn(&mut Config, Given) -> Result<(), String>,
    pub write: fn(&Config) -> Value,
}

/// A row for the field of this name: the method of [`Given`] that reads it, and how it is written.
macro_rules! setting {
    ($field:ident, $read:ident, $write:expr) => {
        ConfigSetting {
            name: stringify!($field),
            read: |config, given| {
                config.$field = given.$read()?;
                Ok(())
            },
            write: |config| $write(config.$field.clone()).into(),
        }
    };
}

pub const SETTINGS: &[ConfigSetting] = &[
    setting!(theme, text, String::from),
    setting!(rules, text, String::from),
    setting!(colors, color_choice, ColorChoice::name),
    setting!(effects, flag, bool::from),
    setting!(figures, flag, bool::from),
    setting!(bell, flag, bool::from),
    setting!(sound, flag, bool::from),
    setting!(volume, volume, i64::from),
    setting!(port, port, i64::from),
    setting!(bind, text, String::from),
    setting!(discovery, text, String::from),
    setting!(outside_bot, text, String::from),
];

/// One that each player has: at the top level for playing alone, and in the tables of the two.
pub struct OwnSetting {
    pub name: &'static str,
    pub read: fn(&mut Config, Player, Given) -> Result<(), String>,
    pub write: fn(&Config, Player) -> Value,
}

/// A row for the field of `Handling` that has this name.
macro_rules! time {
    ($field:ident) => {
        OwnSetting {
            name: stringify!($field),
            read: |config, player, given| {
                config.handling_of_mut(player).$field = given.milliseconds()?;
                Ok(())
            },
            write: |config, player| i64::from(config.handling_of(player).$field).into(),
        }
    };
}

pub const OWN_SETTINGS: &[OwnSetting] = &[
    time!(shift_delay_ms),
    time!(shift_rate_ms),
    time!(soft_drop_ms),
    time!(shift_pause_ms),
    OwnSetting {
        name: "name",
        read: |config, player, given| {
            *config.name_of_mut(player) = given.player_name()?;
            Ok(())
        },
        write: |config, player| config.name_of(player).into(),
    },
];

/// What the file has for one setting.
#[derive(Clone, Copy)]
pub struct Given<'a> {
    pub name: &'a str,
    pub value: &'a DeValue<'a>,
}

impl Given<'_> {
    pub fn has_to_be(self, what: &str) -> String {
        format!("{} has to be {what}", self.name)
    }

    fn digits(self) -> Option<String> {
        self.value.as_integer().map(ToString::to_string)
    }

    pub fn number<T: std::str::FromStr>(self) -> Option<T> {
        self.digits()?.parse().ok()
    }

    /// A number will do, as in `colors = 256`.
    fn text(self) -> Result<String, String> {
        let text = self.value.as_str().map(String::from).or(self.digits());
        text.ok_or_else(|| self.has_to_be("text in quotes"))
    }

    fn flag(self) -> Result<bool, String> {
        self.value
            .as_bool()
            .ok_or_else(|| self.has_to_be("true or false"))
    }

    fn milliseconds(self) -> Result<u32, String> {
        let delay = self.number().filter(|&delay| delay <= LONGEST_DELAY_MS);
        delay.ok_or_else(|| self.has_to_be(&format!("0 to {LONGEST_DELAY_MS}")))
    }

    fn volume(self) -> Result<u32, String> {
        let volume = self.number().filter(|&volume| volume <= FULL_VOLUME);
        volume.ok_or_else(|| self.has_to_be(&format!("0 to {FULL_VOLUME}")))
    }

    fn port(self) -> Result<u16, String> {
        self.number().ok_or_else(|| self.has_to_be("0 to 65535"))
    }

    fn player_name(self) -> Result<String, String> {
        Ok(text::printable(&self.text()?, MAX_NAME))
    }

    fn color_choice(self) -> Result<ColorChoice, String> {
        text::choose(self.name, &self.text()?.to_lowercase(), &ColorChoice::NAMED)
    }
}
