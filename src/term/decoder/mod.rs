//! What a terminal sends for keys, in xterm's way and in kitty's.

use super::events::TerminalEvent;
use super::{Key, KeyCode};
use crate::engine::Stroke;

const ESC: u8 = 0x1b;
const LONGEST_SEQUENCE: usize = 64;
const SHIFT: u32 = 1;
const CTRL: u32 = 4;
const CAPS_LOCK: u32 = 64;
/// kitty numbers the keypad from here: its digits and signs, and then Enter and the keys that move.
const KEYPAD: u32 = 57399;
const KEYPAD_TEXT: &[u8] = b"0123456789./*-+\r=,";
#[rustfmt::skip]
const KEYPAD_MOVES: [KeyCode; 10] = [
    KeyCode::Left, KeyCode::Right, KeyCode::Up, KeyCode::Down, KeyCode::PageUp, KeyCode::PageDown,
    KeyCode::Home, KeyCode::End, KeyCode::Insert, KeyCode::Delete,
];
const F13: u32 = 57376;

#[derive(Default)]
pub struct Decoder {
    /// The start of a sequence whose end has yet to come.
    pending: Vec<u8>,
}

impl Decoder {
    pub fn feed(&mut self, bytes: &[u8], events: &mut Vec<TerminalEvent>) {
        self.pending.extend(bytes);
        let mut rest = &self.pending[..];
        while let Some((event, length)) = first_event(rest) {
            events.extend(event);
            rest = &rest[length..];
        }
        self.pending.drain(..self.pending.len() - rest.len());
    }
}

fn press(code: KeyCode) -> Option<TerminalEvent> {
    TerminalEvent::of_key(Key::new(code, false), Stroke::Press, None, false)
}

/// What the bytes begin with, if it means anything, and its length. `None` if it is not complete.
fn first_event(bytes: &[u8]) -> Option<(Option<TerminalEvent>, usize)> {
    Some(match *bytes {
        [] | [ESC, b'O'] | [ESC, b'[', b'['] => return None,
        // The Linux console's F1 to F5.
        [ESC, b'[', b'[', key @ b'A'..=b'E', ..] => (press(KeyCode::Function(key - b'A' + 1)), 4),
        [ESC, b'O', last @ b'@'..=b'~', ..] => (sequence(&[], last), 3),
        [ESC, b'[', ref rest @ ..] => {
            match rest.iter().position(|byte| !(b' '..=b'?').contains(byte)) {
                Some(end) if rest[end].is_ascii_graphic() => {
                    (sequence(&rest[..end], rest[end]), end + 3)
                }
                // Broken off by another key.
                Some(end) => (None, end + 2),
                None if rest.len() < LONGEST_SEQUENCE => return None,
                None => (None, bytes.len()),
            }
        }
        [control @ (..b' ' | 0x7f), ..] => (control_key(control), 1),
        _ => return character(bytes),
    })
}

fn control_key(byte: u8) -> Option<TerminalEvent> {
    named(byte.into()).map_or_else(
        || {
            TerminalEvent::of_key(
                Key::new(KeyCode::Char((byte | 0x60).into()), false),
                Stroke::Press,
                None,
                true,
            )
        },
        press,
    )
}

fn named(code: u32) -> Option<KeyCode> {
    match code {
        8 | 127 => Some(KeyCode::Backspace),
        9 => Some(KeyCode::Tab),
        10 | 13 => Some(KeyCode::Enter),
        27 => Some(KeyCode::Esc),
        _ => None,
    }
}

fn character(bytes: &[u8]) -> Option<(Option<TerminalEvent>, usize)> {
    let length = (bytes[0].leading_ones() as usize).clamp(1, 4);
    match std::str::from_utf8(&bytes[..length.min(bytes.len())]) {
        Ok(text) => {
            let typed = text.chars().next().filter(|c| !c.is_control());
            Some((
                typed.and_then(|c| {
                    TerminalEvent::of_key(
                        Key::new(KeyCode::typing(c), false),
                        Stroke::Press,
                        Some(c),
                        false,
                    )
                }),
                length,
            ))
        }
        Err(error) => error.error_len().map(|length| (None, length)),
    }
}

/// `CSI key:shifted:base ; modifiers:stroke ; ... last`
fn sequence(parameters: &[u8], last: u8) -> Option<TerminalEvent> {
    let parameters = std::str::from_utf8(parameters).ok()?;
    let field = |index: usize, part: usize| {
        parameters
            .split(';')
            .nth(index)?
            .split(':')
            .nth(part)?
            .parse::<u32>()
            .ok()
    };
    let modifiers = field(1, 0).unwrap_or(1).saturating_sub(1);
    let stroke = *[Stroke::Press, Stroke::Repeat, Stroke::Release]
        .get(field(1, 1).unwrap_or(1).checked_sub(1)? as usize)?;
    let (code, text) = match last {
        b'O' if parameters.is_empty() => return Some(TerminalEvent::FocusLost),
        b'u' => kitty_key([0, 1, 2].map(|part| field(0, part)), modifiers)?,
        b'~' => (numbered(field(0, 0)?)?, None),
        _ => (lettered(last)?, None),
    };
    TerminalEvent::of_key(
        Key::new(code, modifiers & SHIFT != 0 || last == b'Z'),
        stroke,
        text,
        modifiers & CTRL != 0,
    )
}

fn lettered(letter: u8) -> Option<KeyCode> {
    Some(match letter {
        b'A' => KeyCode::Up,
        b'B' => KeyCode::Down,
        b'C' => KeyCode::Right,
        b'D' => KeyCode::Left,
        b'F' => KeyCode::End,
        b'H' => KeyCode::Home,
        b'M' => KeyCode::Enter,
        b'P'..=b'S' => KeyCode::Function(letter - b'P' + 1),
        b'Z' => KeyCode::Tab,
        _ => return None,
    })
}

fn numbered(number: u32) -> Option<KeyCode> {
    const FUNCTION_KEYS: [u32; 20] = [
        11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24, 25, 26, 28, 29, 31, 32, 33, 34,
    ];
    Some(match number {
        1 | 7 => KeyCode::Home,
        2 => KeyCode::Insert,
        3 => KeyCode::Delete,
        4 | 8 => KeyCode::End,
        5 => KeyCode::PageUp,
        6 => KeyCode::PageDown,
        _ => KeyCode::Function(FUNCTION_KEYS.iter().position(|&known| known == number)? as u8 + 1),
    })
}

/// From the key's own character, the one with Shift, and the one that it has on a US keyboard.
fn kitty_key(
    [own, shifted, base]: [Option<u32>; 3],
    modifiers: u32,
) -> Option<(KeyCode, Option<char>)> {
    let own = own?;
    let keypad = own.checked_sub(KEYPAD).map(|index| index as usize);
    let own = keypad
        .and_then(|index| KEYPAD_TEXT.get(index))
        .map_or(own, |&byte| byte.into());
    let moving = || {
        KEYPAD_MOVES
            .get(keypad?.checked_sub(KEYPAD_TEXT.len())?)
            .copied()
    };
    let function = || {
        (F13..F13 + 12)
            .contains(&own)
            .then(|| KeyCode::Function((own - F13) as u8 + 13))
    };
    if let Some(code) = named(own).or_else(moving).or_else(function) {
        return Some((code, None));
    }
    // The rest of the private-use area is modifiers and media keys.
    let typed = char::from_u32(shifted.unwrap_or(own))
        .filter(|c| !c.is_control() && !('\u{e000}'..='\u{f8ff}').contains(c))?;
    let latin = base
        .filter(|_| own > 0x24f)
        .and_then(char::from_u32)
        .filter(char::is_ascii_graphic)
        .unwrap_or(typed);
    let is_capital = (modifiers & SHIFT != 0) != (modifiers & CAPS_LOCK != 0);
    Some((
        KeyCode::typing(latin),
        if is_capital {
            typed.to_uppercase().next()
        } else {
            typed.to_lowercase().next()
        },
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn heard(reads: &[&[u8]]) -> String {
        let (mut decoder, mut events) = (Decoder::default(), Vec::new());
        reads
            .iter()
            .for_each(|bytes| decoder.feed(bytes, &mut events));
        let word = |event: &TerminalEvent| match event {
            TerminalEvent::Key(key) => {
                format!("{}{}", key.key, ["", "*", "^"][key.stroke as usize])
            }
            other => format!("{other:?}"),
        };
        events.iter().map(word).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn both_kinds_of_terminal_are_understood() {
        assert_eq!(
            heard(&[b"a Z\r\x7f\x1b[D\x1bOC\x1b[1;2D\x1b[5~\x1b[1~\x1bOR\x1b[24~\x1b[[A\x03\x1b"]),
            "A Space Z Enter Backspace Left Right Shift+Left PageUp Home F3 F12 F1 Quit Esc"
        );
        assert_eq!(
            heard(&[b"\x1b[97;1:2u\x1b[1;2:3D\x1b[52:36;2u\x1b[13~\x1b[57441;2u\x1b[57403u\x1b[57417u\x1b[O\x1b[I"]),
            "A* Shift+Left^ $ F3 4 Left FocusLost"
        );
    }

    #[test]
    fn other_layouts_go_by_the_place_of_the_key() {
        assert_eq!(
            heard(&[
                "яЧ".as_bytes(),
                b"\x1b[1494::122u\x1b[1489::99;5u\x1b[233::50u"
            ]),
            "Z X Z Quit é"
        );
    }

    #[test]
    fn half_a_sequence_waits_for_its_rest_and_holds_up_no_other_key() {
        assert_eq!(heard(&[b"\x1b[1;", b"2C\xd1", b"\x8f"]), "Shift+Right Z");
        assert_eq!(heard(&[b"\x1b[1;", b"\x03\xff\x1b[\x1b[A"]), "Quit Up");
    }

    #[test]
    fn junk_is_survived_and_not_kept() {
        let (mut random, mut decoder) = (crate::engine::Random::new(1, 1), Decoder::default());
        for _ in 0..200_000 {
            let byte = if random.index(4) == 0 {
                random.bits() as u8
            } else {
                b"\x1b[[O;:01579u~"[random.index(13)]
            };
            decoder.feed(&[byte, b'['][..=random.index(2)], &mut Vec::new());
            assert!(decoder.pending.len() < 2 * LONGEST_SEQUENCE);
        }
    }
}
