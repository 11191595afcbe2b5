//! Names that can be told apart, and that fit wherever they are shown.

use crate::net::message::MAX_NAME;
use crate::text;

/// The name that is wanted, or else that with a number in brackets.
pub fn free_name(wanted: &str, taken: &[&str]) -> String {
    let wanted = tidied(wanted);
    let is_taken = |name: &str| {
        taken
            .iter()
            .any(|it| it.to_lowercase() == name.to_lowercase())
    };
    let mut name = ending_in(&wanted, "");
    let mut number = 1;
    while is_taken(&name) {
        number += 1;
        name = ending_in(&wanted, &format!(" ({number})"));
    }
    name
}

/// What takes no room on a screen would make two names that look the same.
fn tidied(name: &str) -> String {
    let mut name = text::printable(name.trim(), MAX_NAME);
    name.retain(|character| text::width(character.encode_utf8(&mut [0; 4])) > 0);
    let words = Vec::from_iter(name.split_whitespace());
    match words[..] {
        [] => "Guest".into(),
        _ => words.join(" "),
    }
}

/// It takes no more columns than the longest name has characters.
fn ending_in(name: &str, ending: &str) -> String {
    let columns = (MAX_NAME - ending.len()) as i32;
    format!("{}{ending}", text::clip(name, columns).trim_end())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_would_look_alike_are_numbered_and_all_fit() {
        let mut taken: Vec<String> = Vec::new();
        let wide = "月見月見月見月見月見月見";
        let long = "Bartholomew-the-first";
        for wanted in ["Sam", "sam ", "S\u{200b}am", wide, wide, long, long, " "] {
            let others = Vec::from_iter(taken.iter().map(String::as_str));
            taken.push(free_name(wanted, &others));
        }
        let names = "Sam|sam (2)|Sam (3)|月見月見月見|月見月見 (2)|Bartholomew-|Bartholo (2)|Guest";
        assert_eq!(taken.join("|"), names);
    }
}
