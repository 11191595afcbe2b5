//! Feeds a decoder the bytes that terminals send, and compares the events with their names.

use super::*;
use crate::engine::Random;

fn events_from(reads: &[&[u8]]) -> Vec<TerminalEvent> {
    let mut decoder = Decoder::default();
    let mut events = Vec::new();
    for bytes in reads {
        decoder.feed(bytes, &mut events);
    }
    events
}

fn describe(event: &TerminalEvent) -> String {
    let TerminalEvent::Key(Keystroke { key, stroke, .. }) = event else {
        return format!("{event:?}");
    };
    match stroke {
        Stroke::Press => key.to_string(),
        Stroke::Repeat => format!("{key} repeated"),
        Stroke::Release => format!("{key} released"),
    }
}

fn heard(reads: &[&[u8]]) -> Vec<String> {
    events_from(reads).iter().map(describe).collect()
}

/// Sends all the keys in one read, so that each has to end in the right place.
#[track_caller]
fn assert_heard(keys: &[(&str, &str)]) {
    let sent: String = keys.iter().map(|&(sent, _)| sent).collect();
    let names: Vec<&str> = keys.iter().map(|&(_, name)| name).collect();
    assert_eq!(heard(&[sent.as_bytes()]), names);
}

#[test]
fn xterm_and_the_linux_console_are_understood() {
    assert_heard(&[
        ("a", "A"),
        (" ", "Space"),
        ("Z", "Z"),
        ("\r", "Enter"),
        ("\x7f", "Backspace"),
        ("\x1b[D", "Left"),
        ("\x1bOC", "Right"),
        ("\x1b[1;2D", "Shift+Left"),
        ("\x1b[Z", "Shift+Tab"),
        ("\x1b[5~", "PageUp"),
        ("\x1b[1~", "Home"),
        ("\x1bOR", "F3"),
        ("\x1b[24~", "F12"),
        ("\x1b[[A", "F1"),
        ("\x03", "Quit"),
        ("\x1b", "Esc"),
    ]);
}

#[test]
fn kitty_is_understood() {
    assert_heard(&[
        ("\x1b[97;1:2u", "A repeated"),
        ("\x1b[1;2:3D", "Shift+Left released"),
        ("\x1b[99;5:3u", "C released"),
        ("\x1b[52:36;2u", "$"),
        ("\x1b[13~", "F3"),
        ("\x1b[57387u", "F24"),
        ("\x1b[57403u", "4"),
        ("\x1b[57414u", "Enter"),
        ("\x1b[57417u", "Left"),
        ("\x1b[O", "FocusLost"),
    ]);
}

#[test]
fn shift_alone_and_gaining_focus_mean_nothing() {
    assert_eq!(heard(&[b"\x1b[57441;2u\x1b[Ia"]), ["A"]);
}

#[test]
fn shift_or_caps_lock_types_a_capital_but_not_both() {
    for (modifiers, letter) in [(1, 'a'), (2, 'A'), (65, 'A'), (66, 'a')] {
        let typed = Keystroke {
            text: Some(letter),
            ..press(KeyCode::Char('a'))
        };
        let sent = format!("\x1b[97;{modifiers}u");
        assert_eq!(events_from(&[sent.as_bytes()]), [TerminalEvent::Key(typed)]);
    }
}

#[test]
fn other_layouts_go_by_the_place_of_the_key() {
    assert_heard(&[
        ("я", "Z"),
        ("Ч", "X"),
        ("\x1b[1494::122u", "Z"),
        ("\x1b[1489::99;5u", "Quit"),
        ("\x1b[233::50u", "é"),
    ]);
}

#[test]
fn half_a_sequence_waits_for_its_rest_and_holds_up_no_other_key() {
    assert_eq!(
        heard(&[b"\x1b[1;", b"2C\xd1", b"\x8f"]),
        ["Shift+Right", "Z"]
    );
    assert_eq!(heard(&[b"\x1b[1;", b"\x03\xff\x1b[\x1b[A"]), ["Quit", "Up"]);
}

#[test]
fn junk_is_survived_and_not_kept() {
    const OF_SEQUENCES: &[u8] = b"\x1b[[O;:01579u~";
    let mut random = Random::new(1, 1);
    let mut decoder = Decoder::default();
    for _ in 0..200_000 {
        let byte = if random.index(4) == 0 {
            random.bits() as u8
        } else {
            OF_SEQUENCES[random.index(OF_SEQUENCES.len())]
        };
        let read = &[byte, b'['][..=random.index(2)];
        decoder.feed(read, &mut Vec::new());
        assert!(decoder.pending.len() < 2 * LONGEST_SEQUENCE);
    }
}
