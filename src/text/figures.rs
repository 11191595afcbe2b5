//! Numbers, times and their labels, as panels and leaderboards show them.

/// The engine's own, which this module lies below.
const FRAMES_A_SECOND: u32 = 60;

/// "high_score" or "high-score" as "High score".
pub fn label(id: &str) -> String {
    let words = id.replace(['_', '-'], " ");
    let mut letters = words.chars();
    match letters.next() {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => String::new(),
    }
}

/// 1234567 as "1,234,567".
pub fn grouped(number: i64) -> String {
    let digits = number.unsigned_abs().to_string();
    let mut text = String::from(if number < 0 { "-" } else { "" });
    for (index, digit) in digits.chars().enumerate() {
        let digits_left = digits.len() - index;
        if index > 0 && digits_left.is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// Frames as "2:05", or "1:02:05" from an hour on.
pub fn clock(frames: u32) -> String {
    let all_seconds = frames / FRAMES_A_SECOND;
    let seconds = all_seconds % 60;
    let minutes = all_seconds / 60 % 60;
    match all_seconds / 3600 {
        0 => format!("{minutes}:{seconds:02}"),
        hours => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// Frames as "2:05.38".
pub fn stopwatch(frames: u32) -> String {
    let hundredths = frames % FRAMES_A_SECOND * 100 / FRAMES_A_SECOND;
    format!("{}.{hundredths:02}", clock(frames))
}

/// Milliseconds as "2:05.383".
pub fn exact_time(milliseconds: u32) -> String {
    let whole_seconds = clock(milliseconds / 1000 * FRAMES_A_SECOND);
    format!("{whole_seconds}.{:03}", milliseconds % 1000)
}

/// How long so many frames take, rounded down.
pub fn milliseconds_in(frames: i64) -> i64 {
    frames.saturating_mul(1000) / i64::from(FRAMES_A_SECOND)
}

/// Such as "1 room" or "2 rooms".
pub fn counted(count: usize, one: &str) -> String {
    format!("{count} {one}{}", if count == 1 { "" } else { "s" })
}

/// As in "2nd".
pub fn ordinal(place: usize) -> String {
    let suffix = match (place % 100, place % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{place}{suffix}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_times_and_labels_read_well() {
        assert_eq!(grouped(-1_234_567), "-1,234,567");
        assert_eq!(stopwatch(125 * 60 + 30), "2:05.50");
        assert_eq!(clock(3725 * 60), "1:02:05");
        assert_eq!(exact_time(125_007), "2:05.007");
        assert_eq!(label("all-time_best"), "All time best");
    }

    #[test]
    fn a_long_queue_has_the_right_ordinals() {
        let places = [1, 2, 3, 4, 11, 12, 13, 21, 22, 63].map(ordinal);
        assert_eq!(
            places.join(" "),
            "1st 2nd 3rd 4th 11th 12th 13th 21st 22nd 63rd"
        );
    }
}
