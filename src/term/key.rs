//! Keys, and their names.
//!
//! The `Inbox` makes a [`Key`] of what the terminal sends, and the settings `parse` one from its
//! name. The two are equal whatever the layout and the state of Caps Lock.

use std::fmt;

use super::keyboards::{OTHER_ALPHABETS, SHIFTED_SIGNS};
use crate::text;

pub(super) const LAST_FUNCTION_KEY: u8 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyCode {
    /// In lower case, and from the Latin layout where the key has a place there.
    Char(char),
    Function(u8),
    Left,
    Right,
    Up,
    Down,
    Enter,
    Esc,
    Tab,
    Backspace,
    Delete,
    Insert,
    Home,
    End,
    PageUp,
    PageDown,
}

/// The names that are shown.
const KEY_NAMES: &[(&str, KeyCode)] = &[
    ("Left", KeyCode::Left),
    ("Right", KeyCode::Right),
    ("Up", KeyCode::Up),
    ("Down", KeyCode::Down),
    ("Space", KeyCode::Char(' ')),
    ("Enter", KeyCode::Enter),
    ("Esc", KeyCode::Esc),
    ("Tab", KeyCode::Tab),
    ("Backspace", KeyCode::Backspace),
    ("Delete", KeyCode::Delete),
    ("Insert", KeyCode::Insert),
    ("Home", KeyCode::Home),
    ("End", KeyCode::End),
    ("PageUp", KeyCode::PageUp),
    ("PageDown", KeyCode::PageDown),
];

const KEY_ARROWS: &[(&str, KeyCode)] = &[
    ("←", KeyCode::Left),
    ("→", KeyCode::Right),
    ("↑", KeyCode::Up),
    ("↓", KeyCode::Down),
];

/// Other names that settings may use.
const KEY_ALIASES: &[(&str, KeyCode)] = &[
    ("Spacebar", KeyCode::Char(' ')),
    ("Spc", KeyCode::Char(' ')),
    ("Return", KeyCode::Enter),
    ("Ret", KeyCode::Enter),
    ("Escape", KeyCode::Esc),
    ("Bksp", KeyCode::Backspace),
    ("BS", KeyCode::Backspace),
    ("Del", KeyCode::Delete),
    ("Ins", KeyCode::Insert),
    ("PgUp", KeyCode::PageUp),
    ("PgDn", KeyCode::PageDown),
    ("PgDown", KeyCode::PageDown),
    ("Comma", KeyCode::Char(',')),
    ("Period", KeyCode::Char('.')),
    ("Slash", KeyCode::Char('/')),
    ("Minus", KeyCode::Char('-')),
    ("Plus", KeyCode::Char('+')),
    ("Semicolon", KeyCode::Char(';')),
];

impl KeyCode {
    /// The key that typed this, whatever the state of Caps Lock and the layout.
    pub fn typing(character: char) -> Self {
        let lower = character.to_lowercase().next().unwrap_or(character);
        if lower.is_ascii() {
            Self::Char(lower)
        } else {
            Self::Char(OTHER_ALPHABETS.plain(lower))
        }
    }

    /// The same for a press and a release between which Shift has changed.
    pub fn physical(self) -> Self {
        match self {
            Self::Char(character) => Self::Char(SHIFTED_SIGNS.plain(character)),
            _ => self,
        }
    }

    fn from_name(name: &str) -> Option<Self> {
        let mut known = KEY_NAMES.iter().chain(KEY_ARROWS).chain(KEY_ALIASES);
        let &(_, code) = known.find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Some(code)
    }

    /// "f1" to "f24".
    fn from_function_name(name: &str) -> Option<Self> {
        let number = name.strip_prefix('f')?.parse().ok()?;
        let exists = (1..=LAST_FUNCTION_KEY).contains(&number);
        exists.then_some(Self::Function(number))
    }

    fn from_character(name: &str) -> Option<Self> {
        let character: char = name.parse().ok()?;
        (!character.is_control()).then(|| Self::typing(character))
    }

    fn name_in(self, table: &[(&'static str, Self)]) -> Option<&'static str> {
        let &(name, _) = table.iter().find(|&&(_, code)| code == self)?;
        Some(name)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    pub code: KeyCode,
    /// Never set for a character, where Shift has already had its effect.
    pub shift: bool,
}

impl Key {
    pub fn new(code: KeyCode, shift: bool) -> Self {
        Self {
            code,
            shift: shift && !matches!(code, KeyCode::Char(_)),
        }
    }

    /// Reads a name however it is spaced and capitalised: "Shift+Left", or "shift left_arrow".
    pub fn parse(name: &str) -> Result<Self, String> {
        let squeezed = name
            .to_lowercase()
            .replace([' ', '_', '-', '+'], "")
            .replace("arrow", "");
        let after_shift = squeezed.strip_prefix("shift");
        let plain = after_shift.unwrap_or(&squeezed);
        let code = KeyCode::from_name(plain)
            .or_else(|| KeyCode::from_function_name(plain))
            // A key such as "-" does not survive the squeezing.
            .or_else(|| KeyCode::from_character(name))
            .or_else(|| KeyCode::from_character(plain));
        match code {
            Some(code) => Ok(Self::new(code, after_shift.is_some())),
            None => Err(text::unknown("key", name, &text::names(KEY_NAMES))),
        }
    }

    /// For legends: arrows as arrows.
    pub fn symbol(self) -> String {
        match self.code.name_in(KEY_ARROWS) {
            Some(arrow) => format!("{}{arrow}", self.prefix()),
            None => self.to_string(),
        }
    }

    fn prefix(self) -> &'static str {
        if self.shift { "Shift+" } else { "" }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.prefix())?;
        match self.code {
            KeyCode::Char(c) if c != ' ' => write!(f, "{}", c.to_ascii_uppercase()),
            KeyCode::Function(number) => write!(f, "F{number}"),
            code => f.write_str(code.name_in(KEY_NAMES).unwrap_or("?")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_is_shown_in_one_way() {
        for (spelling, shown) in [
            ("shift left_arrow", "Shift+Left"),
            ("→", "Right"),
            ("pg-dn", "PageDown"),
            (" ", "Space"),
            ("-", "-"),
            ("Shift+a", "A"),
            ("Я", "Z"),
            ("f", "F"),
            ("F24", "F24"),
        ] {
            assert_eq!(Key::parse(spelling).unwrap().to_string(), shown);
        }
        for wrong in ["", "F0", "F25", "ab", "\t"] {
            assert!(Key::parse(wrong).unwrap_err().starts_with("unknown key"));
        }
    }

    #[test]
    fn a_sign_is_on_the_same_key_with_and_without_shift() {
        assert_eq!(KeyCode::Char('?').physical(), KeyCode::Char('/'));
        assert_eq!(KeyCode::Char('/').physical(), KeyCode::Char('/'));
    }
}
