//! Noticing slips in the names of a theme's sounds.

use super::Findings;
use crate::script::{SOUND_NAMES, Sounds};
use crate::text;

/// A theme may have sounds under any name, for a mode to ask for, so only a near miss is a slip.
pub fn look_for_slips(sounds: &Sounds, played: &[String], findings: &mut Findings) {
    let is_used = |name: &&String| SOUND_NAMES.contains(&name.as_str()) || played.contains(name);
    for name in sounds.keys().filter(|name| !is_used(name)) {
        if let Some(near) = text::nearest(name, &SOUND_NAMES) {
            findings.warn(format!(
                "sounds: nothing plays '{name}'; did you mean '{near}'?"
            ));
        }
    }
    for name in played.iter().filter(|&name| !sounds.contains_key(name)) {
        let known = Vec::from_iter(sounds.keys().map(String::as_str));
        findings.warn(format!(
            "board:sound: {}",
            text::unknown("sound", name, &known)
        ));
    }
}
