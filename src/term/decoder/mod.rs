//! What a terminal sends for keys, in xterm's way and in kitty's.
//!
//! The `Inbox` feeds a [`Decoder`] whatever it has read. This file cuts the bytes into characters
//! and escape sequences, `sequence` says what a sequence means, and `kitty` knows kitty's numbers.

mod kitty;
mod sequence;
#[cfg(test)]
mod tests;

use super::{Key, KeyCode, Keystroke, TerminalEvent};
use crate::engine::Stroke;

const ESC: u8 = 0x1b;
const DEL: u8 = 0x7f;
/// What most escape sequences begin with.
const CSI: &[u8] = b"\x1b[";
const LONGEST_SEQUENCE: usize = 64;
/// Ctrl takes these bits out of a lower-case letter.
const CTRL_CLEARS: u8 = 0x60;

#[derive(Default)]
pub struct Decoder {
    /// The start of a sequence whose end has yet to come.
    pending: Vec<u8>,
}

impl Decoder {
    pub fn feed(&mut self, bytes: &[u8], events: &mut Vec<TerminalEvent>) {
        self.pending.extend(bytes);
        let mut used = 0;
        while let Some(Decoded { event, length }) = decode_first(&self.pending[used..]) {
            events.extend(event);
            used += length;
        }
        self.pending.drain(..used);
    }
}

/// Some bytes that belong together, and what they mean, if anything.
struct Decoded {
    event: Option<TerminalEvent>,
    length: usize,
}

impl Decoded {
    fn junk(length: usize) -> Self {
        Self {
            event: None,
            length,
        }
    }
}

/// What the bytes begin with, or `None` if that is not complete.
fn decode_first(bytes: &[u8]) -> Option<Decoded> {
    match *bytes {
        [] | [ESC, b'O'] | [ESC, b'[', b'['] => None,
        // The Linux console's F1 to F5.
        [ESC, b'[', b'[', letter @ b'A'..=b'E', ..] => {
            let key = press(KeyCode::Function(letter - b'A' + 1));
            Some(Decoded {
                event: Some(TerminalEvent::Key(key)),
                length: 4,
            })
        }
        [ESC, b'O', last @ b'@'..=b'~', ..] => Some(Decoded {
            event: sequence::meaning(&[], last),
            length: 3,
        }),
        [ESC, b'[', ref rest @ ..] => decode_after_csi(rest),
        [control @ (..b' ' | DEL), ..] => Some(Decoded {
            event: control_key(control),
            length: 1,
        }),
        _ => decode_character(bytes),
    }
}

fn decode_after_csi(rest: &[u8]) -> Option<Decoded> {
    let is_parameter = |byte: &u8| (b' '..=b'?').contains(byte);
    let Some(end) = rest.iter().position(|byte| !is_parameter(byte)) else {
        let is_too_long = rest.len() >= LONGEST_SEQUENCE;
        return is_too_long.then(|| Decoded::junk(CSI.len() + rest.len()));
    };
    let last = rest[end];
    if !last.is_ascii_graphic() {
        // It was broken off by another key.
        return Some(Decoded::junk(CSI.len() + end));
    }
    Some(Decoded {
        event: sequence::meaning(&rest[..end], last),
        length: CSI.len() + end + 1,
    })
}

fn decode_character(bytes: &[u8]) -> Option<Decoded> {
    // In UTF-8, the first byte tells the length.
    let length = (bytes[0].leading_ones() as usize).clamp(1, 4);
    let character = match str::from_utf8(&bytes[..length.min(bytes.len())]) {
        Ok(text) => text.chars().next()?,
        Err(error) => return error.error_len().map(Decoded::junk),
    };
    if character.is_control() {
        return Some(Decoded::junk(length));
    }
    let key = Keystroke {
        text: Some(character),
        ..press(KeyCode::typing(character))
    };
    Some(Decoded {
        event: Some(TerminalEvent::Key(key)),
        length,
    })
}

fn control_key(byte: u8) -> Option<TerminalEvent> {
    if let Some(code) = key_with_control_code(byte.into()) {
        return Some(TerminalEvent::Key(press(code)));
    }
    let letter = char::from(byte | CTRL_CLEARS);
    TerminalEvent::with_ctrl(press(KeyCode::Char(letter)))
}

/// The keys that send a control character without Ctrl.
fn key_with_control_code(character: char) -> Option<KeyCode> {
    match character {
        '\x08' | '\x7f' => Some(KeyCode::Backspace),
        '\t' => Some(KeyCode::Tab),
        '\n' | '\r' => Some(KeyCode::Enter),
        '\x1b' => Some(KeyCode::Esc),
        _ => None,
    }
}

fn press(code: KeyCode) -> Keystroke {
    Keystroke {
        key: Key::new(code, false),
        stroke: Stroke::Press,
        text: None,
    }
}
