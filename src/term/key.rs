//! Keys, and their names.

use std::fmt;

use crate::text;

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

/// The first name of each key is the one that is shown.
#[rustfmt::skip]
const NAMES: &[(&str, KeyCode)] = &[
    ("Left", KeyCode::Left), ("Right", KeyCode::Right), ("Up", KeyCode::Up), ("Down", KeyCode::Down),
    ("Space", KeyCode::Char(' ')), ("Enter", KeyCode::Enter), ("Esc", KeyCode::Esc), ("Tab", KeyCode::Tab),
    ("Backspace", KeyCode::Backspace), ("Delete", KeyCode::Delete), ("Insert", KeyCode::Insert),
    ("Home", KeyCode::Home), ("End", KeyCode::End), ("PageUp", KeyCode::PageUp), ("PageDown", KeyCode::PageDown),
    ("←", KeyCode::Left), ("→", KeyCode::Right), ("↑", KeyCode::Up), ("↓", KeyCode::Down),
    ("Spacebar", KeyCode::Char(' ')), ("Spc", KeyCode::Char(' ')), ("Return", KeyCode::Enter), ("Ret", KeyCode::Enter),
    ("Escape", KeyCode::Esc), ("Bksp", KeyCode::Backspace), ("BS", KeyCode::Backspace), ("Del", KeyCode::Delete),
    ("Ins", KeyCode::Insert), ("PgUp", KeyCode::PageUp), ("PgDn", KeyCode::PageDown), ("PgDown", KeyCode::PageDown),
    ("Comma", KeyCode::Char(',')), ("Period", KeyCode::Char('.')), ("Slash", KeyCode::Char('/')),
    ("Minus", KeyCode::Char('-')), ("Plus", KeyCode::Char('+')), ("Semicolon", KeyCode::Char(';')),
];

/// Letters of the Russian, Ukrainian and Greek layouts, over what the same keys carry on a US keyboard.
const OTHER_LAYOUTS: (&str, &str) = (
    "йцукенгшщзхъфывапролджэячсмитьбюёіїєςερτυθιοπασδφγηξκλζχψωβνμ",
    "qwertyuiop[]asdfghjkl;'zxcvbnm,.`s]'wertyuiopasdfghjklzxcvbnm",
);
const SHIFTED: (&str, &str) = ("!@#$%^&*()_+{}|:\"<>?~", "1234567890-=[]\\;',./`");

fn translate(c: char, (from, to): (&str, &str)) -> char {
    from.chars()
        .zip(to.chars())
        .find(|&(other, _)| other == c)
        .map_or(c, |(_, plain)| plain)
}

impl KeyCode {
    /// The key that typed this, whatever the state of Caps Lock and the layout.
    pub fn typing(c: char) -> Self {
        let lower = c.to_lowercase().next().unwrap_or(c);
        Self::Char(if lower.is_ascii() {
            lower
        } else {
            translate(lower, OTHER_LAYOUTS)
        })
    }

    /// The same for a press and a release between which Shift has changed.
    pub fn physical(self) -> Self {
        if let Self::Char(c) = self {
            Self::Char(translate(c, SHIFTED))
        } else {
            self
        }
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

    pub fn parse(name: &str) -> Result<Self, String> {
        let squeezed = name
            .to_lowercase()
            .replace([' ', '_', '-', '+'], "")
            .replace("arrow", "");
        let plain = squeezed.strip_prefix("shift").unwrap_or(&squeezed);
        let single = |text: &str| {
            text.chars()
                .next()
                .filter(|c| text.chars().count() == 1 && !c.is_control())
        };
        let named = NAMES
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(plain))
            .map(|&(_, code)| code);
        let function = || {
            plain
                .strip_prefix('f')?
                .parse()
                .ok()
                .filter(|n| (1..=24).contains(n))
                .map(KeyCode::Function)
        };
        let code = named
            .or_else(function)
            .or_else(|| single(name).or(single(plain)).map(KeyCode::typing));
        let shown = text::names(&NAMES[..15]);
        code.map(|code| Self::new(code, plain != squeezed))
            .ok_or_else(|| text::unknown("key", name, &shown))
    }

    /// For legends: arrows as arrows.
    pub fn symbol(self) -> String {
        let arrow = NAMES
            .iter()
            .find(|&&(name, code)| code == self.code && !name.is_ascii());
        arrow.map_or_else(
            || self.to_string(),
            |(arrow, _)| format!("{}{arrow}", if self.shift { "Shift+" } else { "" }),
        )
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.shift { "Shift+" } else { "" })?;
        match self.code {
            KeyCode::Char(c) if c != ' ' => write!(f, "{}", c.to_ascii_uppercase()),
            KeyCode::Function(number) => write!(f, "F{number}"),
            code => f.write_str(
                NAMES
                    .iter()
                    .find(|named| named.1 == code)
                    .map_or("?", |named| named.0),
            ),
        }
    }
}
