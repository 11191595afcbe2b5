//! The numbers that kitty's keyboard protocol gives keys. `sequence` makes a [`KittyKey`] of them,
//! and asks for its `keystroke`.

use std::ops::RangeInclusive;

use super::tokens::{key_with_control_code, press};
use crate::term::key::{KEYPAD_CHARACTERS, LAST_FUNCTION_KEY};
use crate::term::{KeyCode, Keystroke};

/// A key that types nothing has a number from Unicode's private-use area.
const PRIVATE_USE: RangeInclusive<u32> = 0xe000..=0xf8ff;
const F13: u32 = 57376;
const FIRST_KEYPAD_CHARACTER: u32 = 57399;
const FIRST_KEYPAD_MOVE: u32 = 57417;
pub const KEYPAD_MIDDLE: u32 = 57427;
/// What each key does without Num Lock, and what it types with it.
const KEYPAD_MOVES: [(KeyCode, char); 11] = [
    (KeyCode::Left, '4'),
    (KeyCode::Right, '6'),
    (KeyCode::Up, '8'),
    (KeyCode::Down, '2'),
    (KeyCode::PageUp, '9'),
    (KeyCode::PageDown, '3'),
    (KeyCode::Home, '7'),
    (KeyCode::End, '1'),
    (KeyCode::Insert, '0'),
    (KeyCode::Delete, '.'),
    (KeyCode::Keypad('5'), '5'),
];
const LEFT_SHIFT: u32 = 57441;
const RIGHT_SHIFT: u32 = 57447;
const MODIFIERS: [KeyCode; 3] = [KeyCode::Shift, KeyCode::Ctrl, KeyCode::Alt];
/// The end of Unicode's Latin blocks.
const LAST_LATIN: u32 = 0x24f;

pub struct KittyKey {
    /// For most keys, their own character.
    pub number: u32,
    /// The character that Shift has made of it.
    pub shifted: Option<u32>,
    /// The character that the key has on a US keyboard.
    pub base: Option<u32>,
}

impl KittyKey {
    /// A press without modifiers.
    pub fn keystroke(&self, is_capital: bool) -> Option<Keystroke> {
        if PRIVATE_USE.contains(&self.number) {
            return Some(self.of_keypad().unwrap_or(press(self.functional_key())));
        }
        let own = char::from_u32(self.number)?;
        if own.is_control() {
            return key_with_control_code(own).map(press);
        }
        let typed = self.shifted.and_then(char::from_u32).unwrap_or(own);
        let text = if is_capital {
            typed.to_uppercase().next()
        } else {
            typed.to_lowercase().next()
        };
        // A letter of another alphabet goes by the place of its key.
        let base = self.base.and_then(char::from_u32);
        let stand_in = base.filter(|base| self.number > LAST_LATIN && base.is_ascii_graphic());
        Some(Keystroke {
            plain: KeyCode::typing(stand_in.unwrap_or(own)),
            place: KeyCode::typing(base.unwrap_or(own)),
            text: text.filter(|text| !text.is_control()),
            ..press(KeyCode::typing(stand_in.unwrap_or(typed)))
        })
    }

    fn of_keypad(&self) -> Option<Keystroke> {
        if let Some((code, sign)) = self.look_up(FIRST_KEYPAD_MOVE, &KEYPAD_MOVES) {
            return Some(press(code).on_keypad(sign));
        }
        let sign = self.look_up(FIRST_KEYPAD_CHARACTER, KEYPAD_CHARACTERS.as_bytes())?;
        let sign = char::from(sign);
        let key = key_with_control_code(sign).map_or(Keystroke::typing(sign), press);
        Some(key.on_keypad(sign))
    }

    fn functional_key(&self) -> KeyCode {
        let modifier = |first| self.look_up(first, &MODIFIERS);
        let known = modifier(LEFT_SHIFT).or(modifier(RIGHT_SHIFT));
        known.or(self.function_key()).unwrap_or(KeyCode::Unknown)
    }

    fn function_key(&self) -> Option<KeyCode> {
        let number = u8::try_from(self.number.checked_sub(F13)? + 13).ok()?;
        (number <= LAST_FUNCTION_KEY).then_some(KeyCode::Function(number))
    }

    /// In a table of the keys that are numbered from `first`.
    fn look_up<T: Copy>(&self, first: u32, table: &[T]) -> Option<T> {
        let index = self.number.checked_sub(first)?;
        table.get(index as usize).copied()
    }
}
