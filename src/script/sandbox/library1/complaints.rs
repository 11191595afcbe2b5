//! How the first engine complained of an unknown name. A script can catch that, and read it.

const LONGEST_WORD: usize = 40;
const LEAST_LIKENESS: f64 = 0.5;
const SHORTEST_PART: usize = 3;

/// The lists of names that have grown since: `game`'s members, and the settings.
const FIRST_LISTS: [&str; 2] = [
    "win lose random deal insert wait set_timer timer add_garbage remember cell set_cell row board \
     set_board raise remove_row clear_rows placements path show say note mark state options rules \
     frame score lines level combo placed waiting width height stack_height letters piece next \
     held round",
    "randomizer score attack levelling garbage_row rotation pieces kicks width height buffer \
     entry_rows zoom spawn_row spawn_drop previews ghost fade turns half_turns hold hold_cooldown \
     hard_drop hard_drop_locks hard_drop_points soft_drop_locks soft_drop_carries soft_drop_points \
     early_keys merge_frames auto_shift gravity landing lock_delay lock_resets entry_delay \
     clear_delay clears lock_out spins garbage_cancels garbage_after_clear garbage_delay \
     garbage_batch garbage_limit",
];

pub fn unknown(kind: &str, word: &str, known: &[&str]) -> String {
    let mut first_lists = FIRST_LISTS
        .map(|list| Vec::from_iter(list.split(' ')))
        .into_iter();
    let grown = first_lists.find(|list| list.iter().all(|name| known.contains(name)));
    let known = grown.as_deref().unwrap_or(known);
    let complaint = format!("unknown {kind} '{word:.LONGEST_WORD$}'");
    match nearest(word, known) {
        Some(near) => format!("{complaint}; did you mean '{near}'?"),
        None if known.is_empty() => format!("{complaint}; there are none"),
        None => format!("{complaint}; choose from: {}", known.join(", ")),
    }
}

fn nearest<'a>(word: &str, known: &[&'a str]) -> Option<&'a str> {
    let word = format!("{word:.LONGEST_WORD$}").to_lowercase();
    let likeness = |name: &str| strsim::normalized_damerau_levenshtein(&word, &name.to_lowercase());
    let mut names = known.iter().copied();
    let likeliest = names
        .clone()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))?;
    if likeness(likeliest) >= LEAST_LIKENESS {
        return Some(likeliest);
    }
    names.find(|name| word.len() >= SHORTEST_PART && name.contains(&word))
}
