//! Words that have to be one of several: `choose` looks one up in a table of names, and `unknown`
//! and `unknown_choice` word the complaint when it is not there.

/// No more of a wrong word is quoted or compared.
const LONGEST_WORD: usize = 40;
/// How alike two words must be, from 0 to 1, for one to be taken as a slip for the other. Below
/// this, `layout` would pass for `about`.
const LEAST_LIKENESS: f64 = 0.7;
/// Anything shorter is a part of too many words.
const SHORTEST_PART: usize = 3;

/// The value that goes with `word` in a table of names.
pub fn choose<T: Copy>(kind: &str, word: &str, table: &[(&str, T)]) -> Result<T, String> {
    match table.iter().find(|(name, _)| *name == word) {
        Some(&(_, value)) => Ok(value),
        None => Err(unknown_choice(kind, word, &names(table))),
    }
}

pub fn names<'a, T>(table: &[(&'a str, T)]) -> Vec<&'a str> {
    table.iter().map(|&(name, _)| name).collect()
}

/// The choice that `word` is most likely a slip for, or else the start of a part of.
pub fn nearest<'a>(word: &str, choices: &[&'a str]) -> Option<&'a str> {
    let word = format!("{word:.LONGEST_WORD$}").to_lowercase();
    let likeness =
        |choice: &str| strsim::normalized_damerau_levenshtein(&word, &choice.to_lowercase());
    let mut choices = choices.iter().copied();
    let likeliest = choices
        .clone()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))?;
    // In a short word, one wrong letter is already a large share.
    let is_one_slip = likeliest.len() >= SHORTEST_PART
        && strsim::damerau_levenshtein(&word, &likeliest.to_lowercase()) == 1;
    if is_one_slip || likeness(likeliest) >= LEAST_LIKENESS {
        return Some(likeliest);
    }
    let starts_a_part = |choice: &&str| {
        let mut places = choice.match_indices(&word);
        places.any(|(at, _)| !choice[..at].ends_with(char::is_alphanumeric))
    };
    choices.find(|choice| word.len() >= SHORTEST_PART && starts_a_part(choice))
}

/// "unknown key 'x'", with the nearest right word or else all of them.
pub fn unknown(kind: &str, word: &str, choices: &[&str]) -> String {
    match nearest(word, choices) {
        Some(near) => format!("unknown {kind} '{word:.LONGEST_WORD$}'; did you mean '{near}'?"),
        None => unknown_choice(kind, word, choices),
    }
}

/// "unknown mode 'x'", with all the valid choices.
pub fn unknown_choice(kind: &str, word: &str, choices: &[&str]) -> String {
    let complaint = format!("unknown {kind} '{word:.LONGEST_WORD$}'");
    if choices.is_empty() {
        return format!("{complaint}; there are none");
    }
    let list = choices.join(", ");
    match nearest(word, choices) {
        Some(near) => format!("{complaint} (did you mean '{near}'?); choose from: {list}"),
        None => format!("{complaint}; choose from: {list}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_or_a_part_finds_its_word() {
        let modes = ["marathon", "rising-garbage"];
        assert_eq!(nearest("MARATON", &modes), Some("marathon"));
        assert_eq!(nearest("ris", &modes), Some("rising-garbage"));
        assert_eq!(nearest("ri", &modes), None);
        assert_eq!(nearest("garb", &modes), Some("rising-garbage"));
        assert_eq!(nearest("rat", &modes), None);
    }

    #[test]
    fn a_far_guess_gives_way_to_the_list() {
        let keys = ["about", "words", "colors", "win"];
        for far in ["layout", "sounds", "worth"] {
            let list = format!("unknown key '{far}'; choose from: about, words, colors, win");
            assert_eq!(unknown("key", far, &keys), list);
        }
        for (slip, near) in [("abuot", "about"), ("colours", "colors"), ("wni", "win")] {
            assert_eq!(nearest(slip, &keys), Some(near));
        }
    }
}
