//! The numbers that kitty's keyboard protocol gives keys. `sequence` makes a [`KittyKey`] of them,
//! and asks it which key it is and what it types.

use std::ops::RangeInclusive;

use super::key_with_control_code;
use crate::term::KeyCode;
use crate::term::key::LAST_FUNCTION_KEY;

/// A key that types nothing has a number from Unicode's private-use area.
const PRIVATE_USE: RangeInclusive<char> = '\u{e000}'..='\u{f8ff}';
const F13: u32 = 57376;
const FIRST_KEYPAD_CHARACTER: u32 = 57399;
const KEYPAD_CHARACTERS: &[u8] = b"0123456789./*-+\r=,";
const FIRST_KEYPAD_MOVE: u32 = 57417;
const KEYPAD_MOVES: [KeyCode; 10] = [
    KeyCode::Left,
    KeyCode::Right,
    KeyCode::Up,
    KeyCode::Down,
    KeyCode::PageUp,
    KeyCode::PageDown,
    KeyCode::Home,
    KeyCode::End,
    KeyCode::Insert,
    KeyCode::Delete,
];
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
    /// `None` for modifiers and media keys.
    pub fn code(&self) -> Option<KeyCode> {
        if let Some(code) = self.special() {
            return Some(code);
        }
        let typed = self.character()?;
        Some(KeyCode::typing(self.latin_stand_in().unwrap_or(typed)))
    }

    pub fn text(&self, is_capital: bool) -> Option<char> {
        if self.special().is_some() {
            return None;
        }
        let typed = self.character()?;
        if is_capital {
            typed.to_uppercase().next()
        } else {
            typed.to_lowercase().next()
        }
    }

    /// The number, with the keypad's digits, signs and Enter as those of the main keys.
    fn main_number(&self) -> u32 {
        match self.look_up(FIRST_KEYPAD_CHARACTER, KEYPAD_CHARACTERS) {
            Some(character) => character.into(),
            None => self.number,
        }
    }

    fn special(&self) -> Option<KeyCode> {
        char::from_u32(self.main_number())
            .and_then(key_with_control_code)
            .or_else(|| self.look_up(FIRST_KEYPAD_MOVE, &KEYPAD_MOVES))
            .or_else(|| self.function_key())
    }

    fn function_key(&self) -> Option<KeyCode> {
        let number = u8::try_from(self.number.checked_sub(F13)? + 13).ok()?;
        (number <= LAST_FUNCTION_KEY).then_some(KeyCode::Function(number))
    }

    fn character(&self) -> Option<char> {
        let character = char::from_u32(self.shifted.unwrap_or(self.main_number()))?;
        let is_text = !character.is_control() && !PRIVATE_USE.contains(&character);
        is_text.then_some(character)
    }

    /// A letter of another alphabet goes by the place of its key.
    fn latin_stand_in(&self) -> Option<char> {
        if self.main_number() <= LAST_LATIN {
            return None;
        }
        char::from_u32(self.base?).filter(char::is_ascii_graphic)
    }

    /// In a table of the keys that are numbered from `first`.
    fn look_up<T: Copy>(&self, first: u32, table: &[T]) -> Option<T> {
        let index = self.number.checked_sub(first)?;
        table.get(index as usize).copied()
    }
}
