//! What one whole escape sequence means. The decoder calls `meaning` with its parts.
//!
//! The fullest form is `CSI key:shifted:base ; modifiers:stroke ; ... last`. Any number may be left
//! out, and xterm sends none of those that follow a colon.

use super::kitty::KittyKey;
use crate::engine::Stroke;
use crate::term::{Key, KeyCode, Keystroke, TerminalEvent};

const SHIFT_BIT: u32 = 1;
const CTRL_BIT: u32 = 4;
const CAPS_LOCK_BIT: u32 = 64;

/// The last byte of Shift+Tab, which comes without a modifier.
const BACK_TAB: u8 = b'Z';
/// Of F1 to F20, in sequences that end with `~`.
const FUNCTION_KEY_NUMBERS: [u32; 20] = [
    11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24, 25, 26, 28, 29, 31, 32, 33, 34,
];

pub fn meaning(parameters: &[u8], last: u8) -> Option<TerminalEvent> {
    if last == b'O' && parameters.is_empty() {
        return Some(TerminalEvent::FocusLost);
    }
    let parameters = KeyParameters::read(str::from_utf8(parameters).ok()?)?;
    let mut text = None;
    let code = match last {
        b'u' => {
            let key = parameters.kitty_key()?;
            text = key.text(parameters.is_capital());
            key.code()?
        }
        b'~' => numbered_key(parameters.key?)?,
        _ => lettered_key(last)?,
    };
    let keystroke = Keystroke {
        key: Key::new(code, parameters.has(SHIFT_BIT) || last == BACK_TAB),
        stroke: parameters.stroke,
        text,
    };
    if parameters.has(CTRL_BIT) {
        TerminalEvent::with_ctrl(keystroke)
    } else {
        Some(TerminalEvent::Key(keystroke))
    }
}

struct KeyParameters {
    key: Option<u32>,
    shifted: Option<u32>,
    base: Option<u32>,
    modifiers: u32,
    stroke: Stroke,
}

impl KeyParameters {
    fn read(text: &str) -> Option<Self> {
        let number = |field: usize, part: usize| -> Option<u32> {
            let field = text.split(';').nth(field)?;
            field.split(':').nth(part)?.parse().ok()
        };
        Some(Self {
            key: number(0, 0),
            shifted: number(0, 1),
            base: number(0, 2),
            // The bits are sent with 1 added.
            modifiers: number(1, 0).unwrap_or(1).saturating_sub(1),
            stroke: match number(1, 1) {
                None | Some(1) => Stroke::Press,
                Some(2) => Stroke::Repeat,
                Some(3) => Stroke::Release,
                Some(_) => return None,
            },
        })
    }

    fn has(&self, modifier: u32) -> bool {
        self.modifiers & modifier != 0
    }

    fn is_capital(&self) -> bool {
        self.has(SHIFT_BIT) != self.has(CAPS_LOCK_BIT)
    }

    fn kitty_key(&self) -> Option<KittyKey> {
        Some(KittyKey {
            number: self.key?,
            shifted: self.shifted,
            base: self.base,
        })
    }
}

fn lettered_key(letter: u8) -> Option<KeyCode> {
    Some(match letter {
        b'A' => KeyCode::Up,
        b'B' => KeyCode::Down,
        b'C' => KeyCode::Right,
        b'D' => KeyCode::Left,
        b'F' => KeyCode::End,
        b'H' => KeyCode::Home,
        b'M' => KeyCode::Enter,
        b'P'..=b'S' => KeyCode::Function(letter - b'P' + 1),
        BACK_TAB => KeyCode::Tab,
        _ => return None,
    })
}

fn numbered_key(number: u32) -> Option<KeyCode> {
    Some(match number {
        1 | 7 => KeyCode::Home,
        2 => KeyCode::Insert,
        3 => KeyCode::Delete,
        4 | 8 => KeyCode::End,
        5 => KeyCode::PageUp,
        6 => KeyCode::PageDown,
        _ => {
            let index = FUNCTION_KEY_NUMBERS.iter().position(|&n| n == number)?;
            KeyCode::Function(index as u8 + 1)
        }
    })
}
