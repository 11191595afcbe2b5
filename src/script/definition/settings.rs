//! The settings in a `rules` table: their names, what each may be, and where it goes.
//!
//! A game's `Rulebook` goes by [`SETTINGS`]. docs/architecture.md has the steps for a new one.

use mlua::{LuaString, Result, Value};

use super::shapes;
use crate::engine::{AutoShift, EarlyKeys, FRAME, Landing, Rules};
use crate::script::sandbox::values::{
    self, BIG, amount, boolean, choice, list, unless_false, whole,
};

/// An hour, in frames.
const LONGEST_DELAY: i64 = 216_000;
pub const MAX_ATTACK: i64 = 1000;

pub struct SettingDef {
    pub name: &'static str,
    pub kind: SettingKind,
}

pub enum SettingKind {
    /// A value, or a function of the level. This puts it in the engine's rules.
    Engine(fn(&mut Rules, &Value) -> Result<()>),
    /// One of those that together make the pieces. This checks it.
    Pieces(fn(&Value) -> Result<()>),
    /// A function of the game that is asked each time, or else a value, which this checks.
    Asked(fn(&Value) -> Result<()>),
}

/// The row for the field of [`Rules`] with this name, and what reads a value for it.
macro_rules! engine {
    ($name:ident, $read:expr) => {
        SettingDef {
            name: stringify!($name),
            kind: SettingKind::Engine(|rules, value| {
                rules.$name = $read(value)?;
                Ok(())
            }),
        }
    };
}

/// The row for a setting that is kept as Lua has it, and what checks it.
macro_rules! kept {
    ($name:ident, $kind:ident, $read:expr) => {
        SettingDef {
            name: stringify!($name),
            kind: SettingKind::$kind(|value| $read(value).map(drop)),
        }
    };
}

/// Functions of the level are asked in this order, which old games rely on: add to the end.
pub const SETTINGS: &[SettingDef] = &[
    kept!(randomizer, Asked, Dealing::read),
    kept!(score, Asked, |value| by_lines(value, BIG)),
    kept!(attack, Asked, |value| by_lines(value, MAX_ATTACK)),
    kept!(levelling, Asked, lines_a_level),
    kept!(garbage_row, Asked, |value| unless_false(value, row)),
    kept!(rotation, Pieces, shapes::system),
    kept!(pieces, Pieces, shapes::check_pieces),
    kept!(kicks, Pieces, |value| unless_false(value, shapes::kicks)),
    engine!(width, |value| whole(value, 4..=32)),
    engine!(height, |value| whole(value, 4..=64)),
    engine!(buffer, |value| whole(value, 0..=32)),
    engine!(entry_rows, |value| whole(value, 0..=8)),
    engine!(zoom, |value| whole(value, 1..=4)),
    engine!(spawn_row, |value| whole(value, -3..=8)),
    engine!(spawn_drop, boolean),
    engine!(previews, |value| whole(value, 0..=7)),
    engine!(ghost, boolean),
    engine!(fade, |value| unless_false(value, frames)),
    engine!(turns, boolean),
    engine!(half_turns, boolean),
    engine!(hold, boolean),
    engine!(hold_cooldown, frames),
    engine!(hard_drop, boolean),
    engine!(hard_drop_locks, boolean),
    engine!(hard_drop_points, points),
    engine!(soft_drop_locks, boolean),
    engine!(soft_drop_carries, boolean),
    engine!(soft_drop_points, points),
    engine!(early_keys, |value| choice(value, EARLY_KEYS)),
    engine!(merge_frames, |value| whole(value, 0..=60)),
    engine!(auto_shift, |value| unless_false(value, auto_shift)),
    engine!(gravity, fixed_point_frames),
    engine!(landing, |value| choice(value, LANDINGS)),
    engine!(lock_delay, frames),
    engine!(lock_resets, |value| whole(value, 0..=1_000_000)),
    engine!(entry_delay, frames),
    engine!(clear_delay, frames),
    engine!(clears, boolean),
    engine!(lock_out, boolean),
    engine!(spins, |value| values::string(value, 64)),
    engine!(garbage_cancels, boolean),
    engine!(garbage_after_clear, boolean),
    engine!(garbage_delay, frames),
    engine!(garbage_batch, |value| whole(value, 1..=100)),
    engine!(garbage_limit, |value| whole(value, 0..=MAX_ATTACK)),
];

const EARLY_KEYS: &[(&str, EarlyKeys)] = &[
    ("keep", EarlyKeys::Keep),
    ("ignore", EarlyKeys::Ignore),
    ("held-turn", EarlyKeys::HeldTurn),
];
const LANDINGS: &[(&str, Landing)] =
    &[("contact", Landing::Contact), ("blocked", Landing::Blocked)];

// The places in `SETTINGS` of those that are looked up while playing.
pub const RANDOMIZER: usize = place_of("randomizer");
pub const SCORE: usize = place_of("score");
pub const ATTACK: usize = place_of("attack");
pub const LEVELLING: usize = place_of("levelling");
pub const GARBAGE_ROW: usize = place_of("garbage_row");
pub const ROTATION: usize = place_of("rotation");
pub const PIECES: usize = place_of("pieces");
pub const KICKS: usize = place_of("kicks");

/// A name that is not there fails to compile.
const fn place_of(name: &str) -> usize {
    let mut index = 0;
    while !SETTINGS[index].name.eq_ignore_ascii_case(name) {
        index += 1;
    }
    index
}

pub fn names() -> Vec<&'static str> {
    SETTINGS.iter().map(|setting| setting.name).collect()
}

/// The place in [`SETTINGS`] of one that a script has named.
pub fn index_of(name: &Value) -> Result<usize> {
    let bytes = name.as_string().map(LuaString::as_bytes);
    let is_named = |setting: &SettingDef| bytes.as_deref() == Some(setting.name.as_bytes());
    match SETTINGS.iter().position(is_named) {
        Some(index) => Ok(index),
        None => values::no_such("setting", name, &names()),
    }
}

pub fn frames(value: &Value) -> Result<u32> {
    amount(value, 0..=LONGEST_DELAY)
}

fn points(value: &Value) -> Result<i64> {
    amount(value, 0..=1_000_000_000)
}

fn row(value: &Value) -> Result<String> {
    values::string(value, 32)
}

/// Rounding down keeps 1/20 at twenty rows a frame; the margin absorbs last-bit differences in `^`.
fn fixed_point_frames(value: &Value) -> Result<i64> {
    if value.as_number() == Some(f64::INFINITY) {
        return Ok(i64::from(u32::MAX) * FRAME);
    }
    let frames = values::number(value, 0.0..=LONGEST_DELAY as f64)?;
    Ok((frames * FRAME as f64 + 1e-4) as i64)
}

fn auto_shift(value: &Value) -> Result<AutoShift> {
    let pair = list(value, 2..=2, |frames| whole(frames, 0..=120))?;
    Ok(AutoShift {
        delay: pair[0],
        interval: pair[1],
    })
}

/// What one row is worth, then two, and so on; the last stands for any more.
pub fn by_lines(value: &Value, most: i64) -> Result<Vec<i64>> {
    list(value, 0..=64, |worth| whole(worth, 0..=most))
}

pub fn lines_a_level(value: &Value) -> Result<Option<i64>> {
    unless_false(value, |lines| whole(lines, 1..=1_000_000))
}

/// The randomizers that need no script.
#[derive(Clone, Copy)]
pub enum Dealing {
    Bag,
    Random,
}

impl Dealing {
    /// `None` deals nothing.
    pub fn read(value: &Value) -> Result<Option<Self>> {
        let named = [("bag", Self::Bag), ("random", Self::Random)];
        unless_false(value, |name| choice(name, &named))
    }
}
