//! What players write and record for the game: modes, themes and sounds.

use std::sync::Arc;

use super::games::press_keys;
use super::home_with;
use crate::play::{DEFAULT_RULES, Plan};
use crate::script::{Catalog, Coverage, Review, Source as Script, Theme};
use crate::sound::{Clip, Layer, Mixer, Sound, Source};
use crate::text;

const FUZZED_ID: &str = "fuzzed";
/// A tenth of a second.
const SAMPLES_HEARD: usize = 4800;
/// Of a run of combos, so that `rise` counts.
const COUNT_HEARD: u32 = 5;

/// As a mode's file, which is read as `check` does and played.
pub fn mode(bytes: &[u8]) {
    let name = format!("modes/{FUZZED_ID}.lua");
    let catalog = home_with(&name, bytes).map(|home| Catalog::built_in().with_folder(home));
    let plan = catalog.and_then(|catalog| Plan::new(&catalog, FUZZED_ID, DEFAULT_RULES).ok());
    if let Some(Ok(mut game)) = plan.map(|plan| plan.start()) {
        press_keys(&mut game, bytes.len());
    }
    let text = text::decode(bytes);
    let (script, coverage) = (Script { name, text }, Coverage::default());
    if let Ok(review) = Review::new(&script, &coverage, false) {
        let _ = (review.warnings(), review.never_ran());
    }
}

/// As a theme's file.
pub fn theme(bytes: &[u8]) {
    let _ = load_theme(bytes);
}

fn load_theme(bytes: &[u8]) -> Option<Theme> {
    let home = home_with(&format!("themes/{FUZZED_ID}.lua"), bytes)?;
    Theme::load(&Catalog::built_in().with_folder(home), FUZZED_ID).ok()
}

/// As the description of a sound.
pub fn sound(bytes: &[u8]) {
    let file = [b"return { sounds = { fuzzed = ", bytes, b"\n} }"].concat();
    let theme = load_theme(&file);
    if let Some(sound) = theme.as_ref().and_then(|it| it.look.sounds.get(FUZZED_ID)) {
        listen_to(sound);
    }
}

pub fn wav(bytes: &[u8]) {
    if let Ok(clip) = Clip::decode(bytes) {
        let layers = vec![Layer {
            source: Source::Clip(Arc::new(clip)),
            volume: 1.0,
            delay: 0.0,
            rise: 1.0,
        }];
        listen_to(&Sound { layers });
    }
}

/// Nothing may clip, or be no number at all.
fn listen_to(sound: &Sound) {
    let mut mixer = Mixer::default();
    mixer.volume = 1.0;
    mixer.play(FUZZED_ID, sound, COUNT_HEARD);
    let mut samples = [0.0; SAMPLES_HEARD];
    mixer.fill(&mut samples);
    assert!(samples.iter().all(|sample| sample.abs() < 1.0));
}
