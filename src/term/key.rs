//! Keys, and their names.
//!
//! The `Inbox` makes a [`Key`] of what the terminal sends, and the settings `parse` one from its
//! name. The two are equal whatever the layout and the state of Caps Lock.

use std::fmt;

use super::keyboards::{OTHER_ALPHABETS, SHIFTED_SIGNS};
use crate::text;

pub(super) const LAST_FUNCTION_KEY: u8 = 24;
/// What the keys of the keypad type with Num Lock on, in the order of kitty's numbers for them.
pub(super) const KEYPAD_CHARACTERS: &str = "0123456789./*-+\r=,";
const KEYPAD_PREFIXES: [&str; 4] = ["keypad", "numpad", "num", "kp"];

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
    /// These three are on either side of the keyboard.
    Shift,
    Ctrl,
    Alt,
    /// By what it types with Num Lock on, whether or not that is on.
    Keypad(char),
    /// Such as Caps Lock or a media key. It cannot be bound.
    Unknown,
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
    ("Shift", KeyCode::Shift),
    ("Ctrl", KeyCode::Ctrl),
    ("Alt", KeyCode::Alt),
    ("KeypadEnter", KeyCode::Keypad('\r')),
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
    ("Control", KeyCode::Ctrl),
    ("Option", KeyCode::Alt),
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

    pub fn is_modifier(self) -> bool {
        matches!(self, Self::Shift | Self::Ctrl | Self::Alt)
    }

    /// The key of the keypad that types the same, if there is one.
    pub fn on_keypad(self) -> Option<Self> {
        match self {
            Self::Enter => Some(Self::Keypad('\r')),
            Self::Char(sign) if KEYPAD_CHARACTERS.contains(sign) => Some(Self::Keypad(sign)),
            _ => None,
        }
    }

    /// A guess at the key without Shift, for where the terminal sends only what was typed.
    pub(super) fn unshifted(self) -> Self {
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

    /// "Keypad5", "numpad +" or "KP_Enter".
    fn from_keypad_name(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        let after = |prefix| name.trim().strip_prefix(prefix);
        let rest = KEYPAD_PREFIXES.into_iter().find_map(after)?;
        Key::parse_main(rest.trim_start_matches([' ', '_']))?
            .code
            .on_keypad()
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
    /// Never set for a character, where Shift has already had its effect, for the keypad or for a
    /// modifier.
    pub shift: bool,
}

impl Key {
    pub fn new(code: KeyCode, shift: bool) -> Self {
        let is_typed = matches!(code, KeyCode::Char(_) | KeyCode::Keypad(_));
        Self {
            code,
            shift: shift && !is_typed && !code.is_modifier(),
        }
    }

    /// Reads a name however it is spaced and capitalised: "Shift+Left", or "shift left_arrow".
    pub fn parse(name: &str) -> Result<Self, String> {
        let on_keypad = || Some(Self::new(KeyCode::from_keypad_name(name)?, false));
        let key = Self::parse_main(name).or_else(on_keypad);
        key.ok_or_else(|| text::unknown("key", name, &text::names(KEY_NAMES)))
    }

    /// Any key but those of the keypad.
    fn parse_main(name: &str) -> Option<Self> {
        let squeezed = name
            .to_lowercase()
            .replace([' ', '_', '-', '+'], "")
            .replace("arrow", "");
        let after_shift = squeezed.strip_prefix("shift");
        // "Shift++" is a slip, and not Shift alone.
        let after_shift = after_shift.filter(|_| !name.trim().eq_ignore_ascii_case("shift"));
        let plain = after_shift.unwrap_or(&squeezed);
        let code = KeyCode::from_name(plain)
            .or_else(|| KeyCode::from_function_name(plain))
            // A key such as "-" does not survive the squeezing.
            .or_else(|| KeyCode::from_character(name))
            .or_else(|| KeyCode::from_character(plain))?;
        Some(Self::new(code, after_shift.is_some()))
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
            KeyCode::Keypad(sign) if sign != '\r' => write!(f, "Keypad{sign}"),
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
            ("shift", "Shift"),
            ("Control", "Ctrl"),
            ("Keypad5", "Keypad5"),
            ("numpad -", "Keypad-"),
            ("kp-0", "Keypad0"),
            ("Keypad+", "Keypad+"),
            ("num_plus", "Keypad+"),
            ("KP_Enter", "KeypadEnter"),
        ] {
            assert_eq!(Key::parse(spelling).unwrap().to_string(), shown);
        }
        for wrong in ["", "F0", "F25", "ab", "\t", "Shift+", "Keypad", "KeypadA"] {
            assert!(Key::parse(wrong).unwrap_err().starts_with("unknown key"));
        }
    }

    #[test]
    fn a_sign_is_on_the_same_key_with_and_without_shift() {
        assert_eq!(KeyCode::Char('?').unshifted(), KeyCode::Char('/'));
        assert_eq!(KeyCode::Char('/').unshifted(), KeyCode::Char('/'));
    }
}
