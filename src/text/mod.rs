//! Text from outside: decoding it, making it safe to show, and helping with typos.

use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use unicode_width::UnicodeWidthChar;

/// The text of a file as editors save it: UTF-8, UTF-16 or Windows-1252, with any line ends.
pub fn decode(bytes: &[u8]) -> String {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| match bytes {
        [1..=255, 0, ..] => (UTF_16LE, 0),
        [0, 1..=255, ..] => (UTF_16BE, 0),
        _ if std::str::from_utf8(bytes).is_ok() => (UTF_8, 0),
        _ => (WINDOWS_1252, 0),
    });
    let text = encoding.decode_without_bom_handling(&bytes[mark..]).0;
    // Some old editors end a file with Ctrl+Z.
    text.trim_end_matches('\x1a')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

/// Reads a plain file, unless it is larger than `limit` bytes.
pub fn read_limited(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    // Opening a pipe could wait for ever.
    if !std::fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let mut bytes = Vec::new();
    std::fs::File::open(path)?
        .take(limit as u64 + 1)
        .read_to_end(&mut bytes)?;
    if bytes.len() > limit {
        let message = format!("it is larger than the limit of {} KiB", limit / 1024);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    Ok(bytes)
}

/// At most `limit` characters, on one line, with nothing that a terminal would obey.
pub fn printable(text: &str, limit: usize) -> String {
    let is_direction_mark = |c: char| matches!(c, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let safe = |c: char| match c {
        '\n' | '\t' => ' ',
        _ if c.is_control() || is_direction_mark(c) => '?',
        _ => c,
    };
    text.chars().take(limit).map(safe).collect()
}

/// The columns that text takes on a screen.
pub fn width(text: &str) -> i32 {
    text.chars().map(|c| c.width().unwrap_or(1) as i32).sum()
}

/// Breaks text into lines of at most `columns`, between words where it can.
pub fn wrap(text: &str, columns: i32) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in text.split_whitespace() {
        let last = lines.len() - 1;
        match width(&lines[last]) {
            0 => {}
            used if used + 1 + width(word) > columns => lines.push(String::new()),
            _ => lines[last].push(' '),
        }
        for c in word.chars() {
            match lines.last_mut() {
                Some(line) if width(line) < columns.max(1) => line.push(c),
                _ => lines.push(c.into()),
            }
        }
    }
    lines
}

/// The choice that `word` is most likely a slip for.
pub fn nearest<'a>(word: &str, choices: &[&'a str]) -> Option<&'a str> {
    let word: String = word.chars().take(40).collect::<String>().to_lowercase();
    let likeness =
        |choice: &str| strsim::normalized_damerau_levenshtein(&word, &choice.to_lowercase());
    let best = choices
        .iter()
        .copied()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))?;
    let contains = || {
        choices
            .iter()
            .copied()
            .find(|choice| word.len() > 2 && choice.contains(&word))
    };
    (likeness(best) >= 0.5).then_some(best).or_else(contains)
}

/// "unknown key 'x'", with the nearest right word or else all of them.
pub fn unknown(kind: &str, word: &str, choices: &[&str]) -> String {
    match nearest(word, choices) {
        Some(near) => format!("unknown {kind} '{word:.40}'; did you mean '{near}'?"),
        None => unknown_choice(kind, word, choices),
    }
}

/// "unknown mode 'x'", with all the valid choices.
pub fn unknown_choice(kind: &str, word: &str, choices: &[&str]) -> String {
    let hint =
        nearest(word, choices).map_or(String::new(), |near| format!(" (did you mean '{near}'?)"));
    match choices {
        [] => format!("unknown {kind} '{word:.40}'; there are none"),
        _ => format!(
            "unknown {kind} '{word:.40}'{hint}; choose from: {}",
            choices.join(", ")
        ),
    }
}

/// The value that goes with `word` in a table of names.
pub fn choose<T: Copy>(kind: &str, word: &str, table: &[(&str, T)]) -> Result<T, String> {
    let found = table
        .iter()
        .find(|(name, _)| *name == word)
        .map(|&(_, value)| value);
    found.ok_or_else(|| unknown_choice(kind, word, &names(table)))
}

pub fn names<'a, T>(table: &[(&'a str, T)]) -> Vec<&'a str> {
    table.iter().map(|&(name, _)| name).collect()
}

/// "high_score" or "high-score" as "High score".
pub fn label(id: &str) -> String {
    let mut letters = id
        .chars()
        .map(|c| if c == '_' || c == '-' { ' ' } else { c });
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

/// 1234567 as "1,234,567".
pub fn grouped(number: i64) -> String {
    let digits = number.unsigned_abs().to_string();
    let mut text = String::from(if number < 0 { "-" } else { "" });
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// Frames as "2:05", or "1:02:05" from an hour on.
pub fn clock(frames: u32) -> String {
    let seconds = frames / 60;
    match seconds / 3600 {
        0 => format!("{}:{:02}", seconds / 60, seconds % 60),
        hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
    }
}

/// Frames as "2:05.38".
pub fn stopwatch(frames: u32) -> String {
    format!("{}.{:02}", clock(frames), frames % 60 * 100 / 60)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_common_encoding_reads_alike() {
        let text = "name = \"Café\"\nx = 1\n";
        let crlf = text.replace('\n', "\r\n");
        let utf16 =
            |swap: fn(u16) -> [u8; 2]| crlf.encode_utf16().flat_map(swap).collect::<Vec<u8>>();
        for bytes in [
            [b"\xef\xbb\xbf", crlf.as_bytes()].concat(),
            [&b"\xff\xfe"[..], &utf16(u16::to_le_bytes)].concat(),
            [&b"\xfe\xff"[..], &utf16(u16::to_be_bytes)].concat(),
            utf16(u16::to_le_bytes),
            b"name = \"Caf\xe9\"\rx = 1\r".to_vec(),
        ] {
            assert_eq!(decode(&bytes), text);
        }
    }

    #[test]
    fn control_sequences_never_survive() {
        assert_eq!(printable("a\x1b[2J\u{9b}b\u{202e}\nc", 99), "a?[2J?b? c");
    }

    #[test]
    fn wrapping_breaks_between_words_and_inside_long_ones() {
        assert_eq!(
            wrap("one two three abcdefghij", 7),
            ["one two", "three", "abcdefg", "hij"]
        );
    }

    #[test]
    fn numbers_and_times_read_well() {
        assert_eq!(grouped(-1_234_567), "-1,234,567");
        assert_eq!(stopwatch(125 * 60 + 30), "2:05.50");
        assert_eq!(clock(3725 * 60), "1:02:05");
    }
}
