//! From the console's records of keys to keystrokes. The inbox has a [`KeyReader`] `take` each.
//!
//! A record has three names for its key: the scan code is its place, the virtual key is its name in
//! the layout, and the character is what it has typed.

use crate::engine::Stroke;
use crate::term::{Key, KeyCode, Keystroke, TerminalEvent};

/// A US keyboard's keys by scan code. A space stands for one that types nothing.
const BY_SCAN_CODE: &[u8] = br"  1234567890-=  qwertyuiop[]  asdfghjkl;'` \zxcvbnm,./";
const FIRST_KEYPAD_SCAN_CODE: u16 = 0x47;
const KEYPAD_BY_SCAN_CODE: &[u8] = b"789-456+1230.";
const FIRST_KEYPAD_VIRTUAL_KEY: u16 = 0x60;
const KEYPAD_BY_VIRTUAL_KEY: &[u8] = b"0123456789*+,-./";
const F1: u16 = 0x70;
const F24: u16 = 0x87;
const RETURN: u16 = 0x0d;

/// By virtual key. The four signs are on those keys in every layout.
const NAMED_KEYS: [(u16, KeyCode); 23] = [
    (0x08, KeyCode::Backspace),
    (0x09, KeyCode::Tab),
    (0x0c, KeyCode::Keypad('5')),
    (RETURN, KeyCode::Enter),
    (0x10, KeyCode::Shift),
    (0x11, KeyCode::Ctrl),
    (0x12, KeyCode::Alt),
    (0x1b, KeyCode::Esc),
    (0x20, KeyCode::Char(' ')),
    (0x21, KeyCode::PageUp),
    (0x22, KeyCode::PageDown),
    (0x23, KeyCode::End),
    (0x24, KeyCode::Home),
    (0x25, KeyCode::Left),
    (0x26, KeyCode::Up),
    (0x27, KeyCode::Right),
    (0x28, KeyCode::Down),
    (0x2d, KeyCode::Insert),
    (0x2e, KeyCode::Delete),
    (0xbb, KeyCode::Char('=')),
    (0xbc, KeyCode::Char(',')),
    (0xbd, KeyCode::Char('-')),
    (0xbe, KeyCode::Char('.')),
];

#[derive(Clone, Copy, Default)]
pub struct ConsoleKey {
    pub is_down: bool,
    pub virtual_key: u16,
    pub scan_code: u16,
    pub character: Option<char>,
    /// It is one of the keys that share their scan codes with the keypad's, or the keypad's Enter.
    pub is_enhanced: bool,
    pub shift: bool,
    pub ctrl: bool,
    pub alt: bool,
}

#[derive(Default)]
pub struct KeyReader {
    /// A held key goes down again and again, and only this tells that from a press.
    down: Vec<Keystroke>,
}

impl KeyReader {
    /// `events` are those that have come together with this record.
    pub fn take(&mut self, record: &ConsoleKey, events: &mut Vec<TerminalEvent>) {
        let key = record.keystroke();
        let was_down = self.down.iter().any(|down| down.is_same_key(&key));
        self.down.retain(|down| !down.is_same_key(&key));
        if record.is_down {
            self.down.push(key);
        } else if let Some(TerminalEvent::Key(last)) = events.last_mut()
            && last.stroke == Stroke::Press
            && last.is_same_key(&key)
            && !key.key.code.is_modifier()
        {
            // No finger is that quick. The console has made both up, of a paste or of what a
            // terminal without releases has sent, as over SSH.
            last.has_release = false;
            return;
        }
        let stroke = match (record.is_down, was_down) {
            (true, false) => Stroke::Press,
            (true, true) => Stroke::Repeat,
            (false, _) => Stroke::Release,
        };
        events.push(TerminalEvent::Key(Keystroke { stroke, ..key }));
    }
}

impl ConsoleKey {
    fn keystroke(&self) -> Keystroke {
        // Ctrl with Alt is how Windows reports AltGr.
        let is_typing = self.ctrl == self.alt;
        let printable = self.character.filter(|typed| !typed.is_control());
        let text = printable.filter(|_| is_typing);
        let plain = self.plain(text);
        // A letter of another alphabet goes by its key's name, which is a Latin one.
        let latin = text.map(KeyCode::typing).filter(|&code| is_latin(code));
        let key = Keystroke {
            key: Key::new(latin.unwrap_or(plain), self.shift),
            plain,
            place: self.place().unwrap_or(plain),
            stroke: Stroke::Press,
            text,
            with_ctrl: self.ctrl && !self.alt,
            has_release: true,
        };
        self.keypad_sign().map_or(key, |sign| key.on_keypad(sign))
    }

    fn plain(&self, text: Option<char>) -> KeyCode {
        let virtual_key = self.virtual_key;
        let named = NAMED_KEYS.iter().find(|&&(known, _)| known == virtual_key);
        let ascii = u8::try_from(virtual_key).ok();
        let is_letter_or_digit = |name: &u8| name.is_ascii_uppercase() || name.is_ascii_digit();
        if let Some(&(_, code)) = named {
            code
        } else if let Some(name) = ascii.filter(is_letter_or_digit) {
            KeyCode::typing(name.into())
        } else if (F1..=F24).contains(&virtual_key) {
            KeyCode::Function((virtual_key - F1 + 1) as u8)
        } else {
            let typed = text.map(KeyCode::typing);
            let unshifted = typed.filter(|_| !self.shift && !self.alt);
            let known = unshifted.or(self.place()).or(typed);
            known.unwrap_or(KeyCode::Unknown)
        }
    }

    fn place(&self) -> Option<KeyCode> {
        let &sign = BY_SCAN_CODE.get(usize::from(self.scan_code))?;
        (sign != b' ' && !self.is_enhanced).then_some(KeyCode::Char(sign.into()))
    }

    fn keypad_sign(&self) -> Option<char> {
        let look_up = |table: &[u8], first, code: u16| {
            let &sign = table.get(usize::from(code.checked_sub(first)?))?;
            Some(char::from(sign))
        };
        let with_num_lock = look_up(
            KEYPAD_BY_VIRTUAL_KEY,
            FIRST_KEYPAD_VIRTUAL_KEY,
            self.virtual_key,
        );
        let without = look_up(KEYPAD_BY_SCAN_CODE, FIRST_KEYPAD_SCAN_CODE, self.scan_code);
        if self.is_enhanced {
            return with_num_lock.or((self.virtual_key == RETURN).then_some('\r'));
        }
        with_num_lock.or(without)
    }
}

fn is_latin(code: KeyCode) -> bool {
    matches!(code, KeyCode::Char(..='\u{24f}'))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn down(virtual_key: u16, scan_code: u16, character: char) -> ConsoleKey {
        ConsoleKey {
            is_down: true,
            virtual_key,
            scan_code,
            character: Some(character),
            ..ConsoleKey::default()
        }
    }

    fn changed(mut key: ConsoleKey, change: fn(&mut ConsoleKey)) -> ConsoleKey {
        change(&mut key);
        key
    }

    /// The keystrokes of records that come in these batches.
    fn read(batches: &[&[ConsoleKey]]) -> Vec<Keystroke> {
        let mut reader = KeyReader::default();
        let mut keys = Vec::new();
        for batch in batches {
            let mut events = Vec::new();
            batch.iter().for_each(|key| reader.take(key, &mut events));
            for event in events {
                let TerminalEvent::Key(key) = event else {
                    panic!("{event:?}");
                };
                keys.push(key);
            }
        }
        keys
    }

    #[test]
    fn keys_have_the_names_that_they_have_in_any_terminal() {
        let shifted = |key| changed(key, |key| key.shift = true);
        let enhanced = |key| changed(key, |key| key.is_enhanced = true);
        for (record, name, plain) in [
            (down(0x5a, 0x2c, 'z'), "Z", "Z"),
            (down(0x5a, 0x2c, 'ז'), "Z", "Z"),
            (down(0x5a, 0x15, 'z'), "Z", "Z"),
            (down(0xc0, 0x27, 'ö'), "ö", "ö"),
            (shifted(down(0xbc, 0x33, '<')), "<", ","),
            (shifted(down(0xbf, 0x35, '?')), "?", "/"),
            (
                shifted(enhanced(down(0x25, 0x4b, '\0'))),
                "Shift+Left",
                "Left",
            ),
            (shifted(down(0x10, 0x2a, '\0')), "Shift", "Shift"),
            (down(0x25, 0x4b, '\0'), "Left", "Keypad4"),
            (down(0x64, 0x4b, '4'), "4", "Keypad4"),
            (down(0x0c, 0x4c, '\0'), "Keypad5", "Keypad5"),
            (enhanced(down(0x6f, 0x35, '/')), "/", "Keypad/"),
            (down(0x0d, 0x1c, '\r'), "Enter", "Enter"),
            (enhanced(down(0x0d, 0x1c, '\r')), "Enter", "KeypadEnter"),
            (down(0x72, 0x3d, '\0'), "F3", "F3"),
            (down(0x14, 0x3a, '\0'), "?", "?"),
        ] {
            let key = record.keystroke();
            assert_eq!(key.key.to_string(), name);
            assert_eq!(Key::new(key.plain, false).to_string(), plain);
        }
    }

    #[test]
    fn ctrl_makes_a_shortcut_but_not_as_part_of_alt_gr() {
        let ctrl_c = changed(down(0x43, 0x2e, '\x03'), |key| key.ctrl = true).keystroke();
        assert!(ctrl_c.with_ctrl && ctrl_c.key.code == KeyCode::Char('c'));
        let alt_gr = |key: &mut ConsoleKey| (key.ctrl, key.alt) = (true, true);
        let at = changed(down(0x51, 0x10, '@'), alt_gr).keystroke();
        assert!(!at.with_ctrl && at.text == Some('@'));
    }

    #[test]
    fn a_key_that_goes_down_again_is_repeating() {
        let a = down(0x41, 0x1e, 'a');
        let up = changed(a, |key| key.is_down = false);
        let keys = read(&[&[a], &[a, a], &[up], &[a]]);
        let strokes = keys.iter().map(|key| key.stroke.name());
        assert!(strokes.eq(["press", "repeat", "repeat", "release", "press"]));
    }

    #[test]
    fn a_press_that_comes_with_its_release_is_a_key_without_one() {
        let a = down(0x41, 0x1e, 'a');
        let up = changed(a, |key| key.is_down = false);
        assert_eq!(read(&[&[a, up, a, up]]), [Keystroke::typing('a'); 2]);
    }
}
