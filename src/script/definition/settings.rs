//! The settings in a `rules` table: their names, what each may be, and where it goes.

use mlua::{Result, Value};

use super::shapes;
use crate::engine::{EarlyKeys, FRAME, Landing, Rules};
use crate::script::sandbox::values::{
    self, BIG, amount, boolean, choice, list, unless_false, whole,
};

/// An hour.
const MAX_FRAMES: i64 = 216_000;
pub const MAX_ATTACK: i64 = 1000;

pub enum Use {
    /// A value, or a function of the level, that goes to the engine.
    Engine(fn(&mut Rules, &Value) -> Result<()>),
    /// One of those that together make the pieces.
    Pieces(fn(&Value) -> Result<()>),
    /// A value, which this checks, or a function of the game that is asked each time.
    Question(fn(&Value) -> Result<()>),
}

macro_rules! engine {
    ($name:ident, $read:expr) => {
        (
            stringify!($name),
            Use::Engine(|rules, value| $read(value).map(|value| rules.$name = value)),
        )
    };
}

/// The settings that are looked up while playing. They come first in [`SETTINGS`], in this order.
#[derive(Clone, Copy)]
pub enum Known {
    Randomizer,
    Score,
    Attack,
    Levelling,
    GarbageRow,
    Rotation,
    Pieces,
    Kicks,
}

pub const SETTINGS: &[(&str, Use)] = &[
    (
        "randomizer",
        Use::Question(|value| Dealing::read(value).map(drop)),
    ),
    (
        "score",
        Use::Question(|value| by_lines(value, BIG).map(drop)),
    ),
    (
        "attack",
        Use::Question(|value| by_lines(value, MAX_ATTACK).map(drop)),
    ),
    (
        "levelling",
        Use::Question(|value| lines_a_level(value).map(drop)),
    ),
    (
        "garbage_row",
        Use::Question(|value| unless_false(value, |row| values::string(row, 32)).map(drop)),
    ),
    (
        "rotation",
        Use::Pieces(|value| shapes::system(value).map(drop)),
    ),
    ("pieces", Use::Pieces(shapes::check_pieces)),
    (
        "kicks",
        Use::Pieces(|value| unless_false(value, shapes::kicks).map(drop)),
    ),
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
    engine!(gravity, fixed_frames),
    engine!(landing, |value| choice(
        value,
        &[("contact", Landing::Contact), ("blocked", Landing::Blocked)]
    )),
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

pub fn index_of(name: &Value) -> Result<usize> {
    let bytes = name.as_string().map(mlua::LuaString::as_bytes);
    let found = SETTINGS
        .iter()
        .position(|(known, _)| bytes.as_deref() == Some(known.as_bytes()));
    found.map_or_else(
        || values::no_such("setting", name, &crate::text::names(SETTINGS)),
        Ok,
    )
}

pub fn frames(value: &Value) -> Result<u32> {
    amount(value, 0..=MAX_FRAMES)
}

fn points(value: &Value) -> Result<i64> {
    amount(value, 0..=1_000_000_000)
}

/// Rounding down keeps 1/20 at twenty rows a frame; the margin absorbs last-bit differences in `^`.
fn fixed_frames(value: &Value) -> Result<i64> {
    if value.as_number() == Some(f64::INFINITY) {
        return Ok(i64::from(u32::MAX) * FRAME);
    }
    Ok((values::number(value, 0.0..=MAX_FRAMES as f64)? * FRAME as f64 + 1e-4) as i64)
}

fn auto_shift(value: &Value) -> Result<(u32, u32)> {
    list(value, 2..=2, |frames| whole(frames, 0..=120)).map(|pair| (pair[0], pair[1]))
}

/// What one row is worth, then two, and so on; the last stands for any more.
pub fn by_lines(value: &Value, most: i64) -> Result<Vec<i64>> {
    list(value, 0..=64, |worth| whole(worth, 0..=most))
}

pub fn lines_a_level(value: &Value) -> Result<Option<i64>> {
    unless_false(value, |lines| whole(lines, 1..=1_000_000))
}

#[derive(Clone, Copy)]
pub enum Dealing {
    Bag,
    Random,
}

impl Dealing {
    pub fn read(value: &Value) -> Result<Option<Self>> {
        unless_false(value, |name| {
            choice(name, &[("bag", Self::Bag), ("random", Self::Random)])
        })
    }
}
