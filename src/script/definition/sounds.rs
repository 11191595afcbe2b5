//! Reading the `sounds` of a theme, a mode or a rule set.

use mlua::{Result, Value};

use crate::script::sandbox::values::{self, Fields, fail, list, number};
pub use crate::sound::Sounds;
use crate::sound::{Envelope, LONGEST_SOUND, Layer, Pitch, Sound, Source, Tone, WavName, Wave};

/// Those that the program plays by itself.
pub const SOUND_NAMES: [&str; 20] = [
    "move",
    "turn",
    "hold",
    "down",
    "drop",
    "lock",
    "clear",
    "quad",
    "all-clear",
    "pop",
    "spin",
    "combo",
    "attack",
    "incoming",
    "rise",
    "danger",
    "level",
    "win",
    "lose",
    "count",
];
pub const SOUND_KEYS: &[&str] = &[
    "wave", "notes", "length", "envelope", "slide", "file", "volume", "delay", "rise",
];
pub const ENVELOPE_KEYS: &[&str] = &["attack", "decay", "sustain", "release"];
const MOST_SOUNDS: usize = 100;
const MOST_LAYERS: usize = 4;
const MOST_NOTES: usize = 32;
const REST: &str = "-";
/// In seconds.
const USUAL_LENGTH: f32 = 0.08;
const USUAL_VOLUME: f32 = 0.6;

/// Adds those of one file, whose name is `script`.
pub fn read_into(sounds: &mut Sounds, value: &Value, script: &str) -> Result<()> {
    let read = |name: &str, sound: &Value| Ok((name.to_owned(), read_sound(sound, script)?));
    sounds.extend(values::map(value, read)?);
    if sounds.len() > MOST_SOUNDS {
        return fail(format!("there can be {MOST_SOUNDS} sounds"));
    }
    Ok(())
}

fn read_sound(value: &Value, script: &str) -> Result<Sound> {
    let read = |layer: &Value| read_layer(layer, script);
    let layers = match value {
        Value::Boolean(false) => Vec::new(),
        Value::Table(table) if table.raw_len() > 0 => list(value, 1..=MOST_LAYERS, read)?,
        _ => vec![read(value)?],
    };
    Ok(Sound { layers })
}

fn read_layer(value: &Value, script: &str) -> Result<Layer> {
    let fields = Fields::new(value, "key", SOUND_KEYS)?;
    let source = match fields.get("file", |file| read_file_name(file, script))? {
        Some(name) => Source::File(name),
        None => Source::Tone(read_tone(&fields)?),
    };
    let volume = fields.get("volume", |volume| within(volume, 0.0, 1.0))?;
    let rise = fields.get("rise", |rise| within(rise, -12.0, 12.0))?;
    Ok(Layer {
        source,
        volume: volume.unwrap_or(USUAL_VOLUME),
        delay: fields.get("delay", seconds)?.unwrap_or(0.0),
        rise: rise.unwrap_or(0.0),
    })
}

/// It cannot lead out of the folders that are searched.
fn read_file_name(value: &Value, script: &str) -> Result<WavName> {
    let file = values::string(value, 100)?;
    let is_plain = |step: &str| !step.is_empty() && step != ".." && !step.contains(['\\', ':']);
    if !file.split('/').all(is_plain) || !file.to_lowercase().ends_with(".wav") {
        return values::expected("the name of a .wav file beside the script", value);
    }
    let script = script.into();
    Ok(WavName { file, script })
}

fn read_tone(fields: &Fields) -> Result<Tone> {
    let wave = fields.get("wave", |wave| values::choice(wave, &Wave::NAMED))?;
    let length = fields.get("length", |length| within(length, 0.005, 5.0))?;
    let slide = fields.get("slide", |slide| within(slide, -48.0, 48.0))?;
    let tone = Tone {
        wave: wave.unwrap_or(Wave::Square),
        notes: fields.require("notes", read_notes)?,
        length: length.unwrap_or(USUAL_LENGTH),
        envelope: fields.get("envelope", read_envelope)?.unwrap_or_default(),
        slide: slide.unwrap_or(0.0),
    };
    if tone.length * tone.notes.len() as f32 > LONGEST_SOUND {
        return fail(format!("its notes can last {LONGEST_SOUND} seconds"));
    }
    Ok(tone)
}

/// Names with spaces between them, a list of names and frequencies, or one frequency.
fn read_notes(value: &Value) -> Result<Vec<Option<Pitch>>> {
    let notes: Vec<_> = match value {
        Value::Table(_) => list(value, 1..=MOST_NOTES, read_note)?,
        Value::String(_) => {
            let names = values::string(value, 200)?;
            names
                .split_whitespace()
                .map(note_named)
                .collect::<Result<_>>()?
        }
        _ => vec![read_note(value)?],
    };
    if !(1..=MOST_NOTES).contains(&notes.len()) {
        return values::expected(format_args!("1 to {MOST_NOTES} notes"), value);
    }
    Ok(notes)
}

fn read_note(value: &Value) -> Result<Option<Pitch>> {
    if value.is_string() {
        return note_named(&values::string(value, 20)?);
    }
    let hertz = within(value, 20.0, 8000.0)?;
    Ok(Some(Pitch { hertz }))
}

fn note_named(name: &str) -> Result<Option<Pitch>> {
    match Pitch::named(name) {
        None if name != REST => fail(format!(
            "'{name}' is no note; write one like C4, F#5 or Bb3, or {REST} for a rest"
        )),
        pitch => Ok(pitch),
    }
}

fn read_envelope(value: &Value) -> Result<Envelope> {
    let fields = Fields::new(value, "key", ENVELOPE_KEYS)?;
    let mut envelope = Envelope::default();
    fields.update("attack", &mut envelope.attack, seconds)?;
    fields.update("decay", &mut envelope.decay, seconds)?;
    fields.update("sustain", &mut envelope.sustain, |level| {
        within(level, 0.0, 1.0)
    })?;
    fields.update("release", &mut envelope.release, seconds)?;
    Ok(envelope)
}

fn seconds(value: &Value) -> Result<f32> {
    within(value, 0.0, 5.0)
}

fn within(value: &Value, least: f64, most: f64) -> Result<f32> {
    Ok(number(value, least..=most)? as f32)
}
